//! Running the program.

use std::process::{Command, Output};

/// The program, with arguments that are split at spaces.
pub fn texel13(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_texel13"));
    command.args(arguments.split_whitespace());
    command
}

/// What the command writes to standard output.
pub fn succeeds(command: &mut Command) -> Vec<u8> {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    stdout
}

/// The command exits with `code`, says `words`, and writes nothing to standard output.
pub fn fails(command: &mut Command, code: i32, words: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(message.contains(words), "{command:?}: {message}");
    assert_eq!((status.code(), stdout.len()), (Some(code), 0), "{command:?}");
}
