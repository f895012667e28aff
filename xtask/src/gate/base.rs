//! Which commit the gate compares with.

use anyhow::{Context, Result, ensure};

use crate::counts::HARNESS;
use crate::git::{Repository, short};
use crate::results::history;

/// The base's hash, and why it is the base.
pub fn choose(repository: &Repository, given: Option<&str>) -> Result<(String, &'static str)> {
    let countable = |commit: &str| repository.file(commit, HARNESS).is_some();
    if let Some(revision) = given {
        let commit = repository.resolve(revision)?;
        ensure!(countable(&commit), "`{revision}` is older than the instruction benchmark");
        return Ok((commit, "the base that was given"));
    }
    ensure!(
        repository.ask(&["rev-parse", "--is-shallow-repository"]).is_some_and(|it| it == "false"),
        "cannot find the base in a shallow clone. Run `git fetch --unshallow`, or give --base"
    );
    let candidates = [
        (merge_base(repository), "the merge base with main"),
        (last_recorded(repository), "the last recorded run"),
        (repository.resolve("HEAD^").ok(), "the parent commit, for want of a recorded run"),
        (repository.resolve("HEAD").ok(), "the first commit that can be counted"),
    ];
    let mut found = candidates.into_iter().filter_map(|(commit, why)| Some((commit?, why)));
    let usable = found.find(|(commit, why)| {
        if !countable(commit) {
            eprintln!("{}, {why}, is older than the instruction benchmark", short(commit));
        }
        countable(commit)
    });
    usable.context("cannot find a base that has the instruction benchmark")
}

/// `None` on main, where the merge base is no earlier than the commit under test.
fn merge_base(repository: &Repository) -> Option<String> {
    let main = ["refs/heads/main", "refs/remotes/origin/main"];
    let base = main.into_iter().find_map(|main| repository.ask(&["merge-base", "HEAD", main]))?;
    let on_branch = repository.ask(&["symbolic-ref", "HEAD"]).is_some_and(|it| it != main[0]);
    (on_branch || base != repository.resolve("HEAD").ok()?).then_some(base)
}

/// The commit that the last recorded run measured. If a rebase has replaced it, or the run had
/// uncommitted changes, the commit that stored the record stands in.
fn last_recorded(repository: &Repository) -> Option<String> {
    let histories = format!("reports/*/{}", history::FILE);
    let log = ["log", "-1", "--diff-filter=d", "--format=%H", "--name-only", "--", &histories];
    let log = repository.ask(&log)?;
    let (stored, path) = (log.lines().next()?, log.lines().last()?);
    let measured = || {
        let commit = history::parse(&repository.file(stored, path)?).ok()?.pop()?.commit?;
        let hash = repository.resolve(&commit.hash).ok().filter(|_| !commit.modified)?;
        repository.ask(&["merge-base", "--is-ancestor", &hash, "HEAD"]).map(|_| hash)
    };
    Some(measured().unwrap_or(stored.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::git::testing;

    fn base(repository: &Repository) -> String {
        choose(repository, None).unwrap().0
    }

    fn record(repository: &Repository, hash: &str) -> String {
        let sample = include_str!("../../tests/version-1/history.jsonl").lines().next().unwrap();
        let mut record: serde_json::Value = serde_json::from_str(sample).unwrap();
        record["commit"] = serde_json::json!({"hash": hash, "modified": false});
        repository.commit("reports/machine/history.jsonl", &record.to_string())
    }

    #[test]
    fn a_branch_is_held_to_its_merge_base() {
        let (_folder, repository) = testing::repository();
        let fork = repository.commit(HARNESS, "");
        repository.commit("kernel", "main moves on");
        repository.run(&format!("switch --quiet --create topic {fork}"));
        assert_eq!(base(&repository), fork);
        repository.commit("kernel", "1");
        repository.commit("kernel", "2");
        assert_eq!(base(&repository), fork);
        repository.run("switch --quiet --detach");
        assert_eq!(base(&repository), fork);
    }

    #[test]
    fn main_is_held_to_the_last_recorded_run() {
        let (_folder, repository) = testing::repository();
        let measured = repository.commit(HARNESS, "");
        repository.commit("kernel", "1");
        record(&repository, &measured);
        repository.commit("kernel", "2");
        assert_eq!(base(&repository), measured);

        let stored = record(&repository, &"0".repeat(40));
        repository.commit("kernel", "3");
        repository.commit("kernel", "4");
        assert_eq!(base(&repository), stored);
        repository.run("switch --quiet --detach");
        assert_eq!(base(&repository), stored);
    }

    #[test]
    fn commits_that_cannot_be_counted_are_passed_over_unless_given() {
        let (_folder, repository) = testing::repository();
        repository.commit("kernel", "1");
        assert!(choose(&repository, None).is_err());
        repository.run("switch --quiet --detach");
        let first = repository.commit(HARNESS, "");
        assert_eq!(base(&repository), first);
        repository.commit("kernel", "2");
        assert_eq!(base(&repository), first);

        let error = |given| choose(&repository, Some(given)).unwrap_err().to_string();
        assert_eq!(error("main"), "`main` is older than the instruction benchmark");
        assert_eq!(error("--all"), "cannot find the commit `--all` in this clone");
    }

    #[test]
    fn a_shallow_clone_has_no_default_base() {
        let (_folder, repository) = testing::repository();
        repository.commit(HARNESS, "");
        let head = repository.commit("kernel", "1");
        std::fs::write(repository.root.join(".git/shallow"), head + "\n").unwrap();
        assert!(choose(&repository, None).unwrap_err().to_string().contains("shallow"));
    }
}
