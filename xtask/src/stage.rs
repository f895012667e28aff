//! One folder in which every version is built in turn.
//!
//! Versions thus share their dependencies, only changed crates are compiled again, and equal
//! sources give equal programs. The stage has its own index and object store, so the user's
//! working tree, index and repository stay as they are.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result};

use crate::git::Repository;
use crate::workspace::{Workspace, output};

pub struct Stage<'a> {
    pub workspace: &'a Workspace,
    pub repository: Repository,
    objects: String,
    _lock: File,
}

impl<'a> Stage<'a> {
    /// Waits for any other task that is using the stage.
    pub fn open(workspace: &'a Workspace) -> Result<Self> {
        let repository = Repository::open(&workspace.root)?;
        let objects =
            repository.ask(&["rev-parse", "--path-format=absolute", "--git-path", "objects"]);
        for folder in ["stage", "objects"] {
            fs::create_dir_all(workspace.scratch(folder))?;
        }
        let lock = File::create(workspace.scratch("stage.lock"))?;
        lock.lock()?;
        Ok(Self { workspace, repository, objects: objects.context("git is too old")?, _lock: lock })
    }

    /// Names the working tree as it is now, with its uncommitted and new files.
    pub fn snapshot(&self) -> Result<String> {
        output(self.git("snapshot.index").args(["read-tree", "HEAD"]))?;
        output(self.git("snapshot.index").args(["add", "--all"]))?;
        output(self.git("snapshot.index").arg("write-tree"))
    }

    /// Puts a commit or a snapshot on the stage, and starts a cargo command on it.
    pub fn cargo(&self, verb: &str, version: &str) -> Result<Command> {
        let (tree, mut git) = (self.workspace.scratch("stage"), self.git("stage.index"));
        output(git.env("GIT_WORK_TREE", &tree).args(["read-tree", "--reset", "-u", version]))?;
        let mut cargo = self.workspace.cargo(verb, &tree);
        cargo.env("CARGO_TARGET_DIR", self.workspace.scratch("build"));
        Ok(cargo)
    }

    fn git(&self, index: &str) -> Command {
        let mut git = self.repository.git();
        git.env("GIT_INDEX_FILE", self.workspace.scratch(index))
            .env("GIT_OBJECT_DIRECTORY", self.workspace.scratch("objects"))
            .env("GIT_ALTERNATE_OBJECT_DIRECTORIES", &self.objects);
        git
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::git::testing;

    #[test]
    fn versions_take_turns_on_the_stage_and_the_users_work_is_left_alone() {
        let (_folder, repository) = testing::repository();
        repository.commit(".gitignore", "target/");
        let old = repository.commit("kernel", "old");
        for (path, contents) in [("kernel", "edited"), ("new", "untracked")] {
            fs::write(repository.root.join(path), contents).unwrap();
        }
        let state = || ["status --porcelain", "count-objects", "diff"].map(|it| repository.run(it));
        let (before, workspace) = (state(), Workspace { root: repository.root.clone() });

        let stage = Stage::open(&workspace).unwrap();
        let staged = |path| workspace.scratch("stage").join(path);
        let read = || ["kernel", "new"].map(|path| fs::read_to_string(staged(path)).ok());
        let touched = || fs::metadata(staged(".gitignore")).unwrap().modified().unwrap();
        stage.cargo("build", &stage.snapshot().unwrap()).unwrap();
        assert_eq!(read(), [Some("edited".into()), Some("untracked".into())]);
        let first = touched();
        stage.cargo("build", &old).unwrap();
        assert_eq!(read(), [Some("old".into()), None]);
        assert_eq!(touched(), first, "cargo would rebuild for an unchanged file");
        assert_eq!(state(), before);
    }
}
