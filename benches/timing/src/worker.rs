//! Timing in another process: the Python peers, or another commit's benchmarks. Each request and
//! each answer is a line of JSON.
//!
//! `cargo xtask compare` speaks this to older commits, so it may grow but not change.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Size;

/// What a worker can be asked.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Request {
    /// What it has: the benchmarks answer with operations and sizes, the peers with versions.
    List,
    /// Sets a case up. The answer lists its contestants as [`Offer`]s.
    Open {
        /// The workload's name.
        operation: String,
        /// The frame's size.
        size: Size,
        /// For peers: a folder with the input, and our output to compare theirs with.
        folder: Option<PathBuf>,
    },
    /// Runs one contestant of the open case. The answer is the nanoseconds that it took.
    Time {
        /// Its place among the offers.
        contestant: usize,
        /// How many frames to draw.
        frames: u64,
    },
}

/// A contestant that a worker has ready.
#[derive(Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Its name.
    pub label: String,
    /// The share of its pixels that equal the reference's.
    pub equal: f64,
    /// The most threads that it may use.
    pub threads: usize,
    /// For an encoder, the length of its file.
    pub file_bytes: Option<usize>,
}

/// A running worker. It ends when this is dropped.
#[derive(Debug)]
pub struct Worker {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    /// Starts `command`. Its errors go to our standard error.
    pub fn start(command: &mut Command) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, answers })
    }

    /// Sends a request and waits for its answer.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let (line, mut answer) = (serde_json::to_string(request)? + "\n", String::new());
        let sent = self.child.stdin.as_mut().expect("it is piped").write_all(line.as_bytes());
        let answered = sent.is_ok() && self.answers.read_line(&mut answer)? > 0;
        ensure!(answered, "a timing process stopped; its message is above");
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes its input, at whose end a worker exits.
        let _ = self.child.wait();
    }
}
