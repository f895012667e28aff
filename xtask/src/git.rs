//! Questions to the repository. Nothing here changes it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::results::Commit;

pub struct Repository {
    pub root: PathBuf,
}

impl Repository {
    pub fn open(root: &Path) -> Result<Self> {
        let repository = Self { root: root.into() };
        let at_top =
            repository.ask(&["rev-parse", "--show-prefix"]).is_some_and(|it| it.is_empty());
        ensure!(at_top, "this needs git, and a clone of the project in place of a copy");
        Ok(repository)
    }

    pub fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).arg("--no-optional-locks");
        git
    }

    /// Git's answer, or `None` if it fails.
    pub fn ask(&self, arguments: &[&str]) -> Option<String> {
        let output = self.git().args(arguments).output().ok().filter(|it| it.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim_end().into())
    }

    /// The hash of the commit that `revision` names.
    pub fn resolve(&self, revision: &str) -> Result<String> {
        let commit = format!("{revision}^{{commit}}");
        let hash = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]);
        hash.with_context(|| format!("cannot find the commit `{revision}` in this clone"))
    }

    pub fn file(&self, commit: &str, path: &str) -> Option<String> {
        self.ask(&["cat-file", "blob", &format!("{commit}:{path}")])
    }

    pub fn head(&self) -> Option<Commit> {
        let changes = self.ask(&["status", "--porcelain", "--", ".", ":!reports"])?;
        Some(Commit { hash: self.resolve("HEAD").ok()?, modified: !changes.is_empty() })
    }
}

/// A hash as people read it.
pub fn short(hash: &str) -> String {
    hash.chars().take(8).collect()
}

#[cfg(test)]
pub mod testing {
    use super::*;
    use crate::workspace::{output, replace_file};

    /// An empty repository on `main`, which lasts as long as the folder.
    pub fn repository() -> (tempfile::TempDir, Repository) {
        let folder = tempfile::tempdir().unwrap();
        let repository = Repository { root: folder.path().into() };
        repository.run("init --quiet --initial-branch=main");
        for setting in ["user.name test", "user.email test", "commit.gpgsign false"] {
            repository.run(&format!("config {setting}"));
        }
        (folder, repository)
    }

    impl Repository {
        pub fn run(&self, arguments: &str) -> String {
            output(self.git().args(arguments.split(' '))).unwrap()
        }

        /// Commits one file, and returns the hash.
        pub fn commit(&self, path: &str, contents: &str) -> String {
            replace_file(&self.root.join(path), contents).unwrap();
            self.run("add --all");
            self.run("commit --quiet --message=change");
            self.resolve("HEAD").unwrap()
        }
    }
}
