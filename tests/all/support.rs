//! Helpers shared by the tests.

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// The program, with no display and no saved data.
pub fn process() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ironroll"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("IRONROLL_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/never-saved-in"));
    command
}

/// [`process`], ready for assertions.
pub fn ironroll() -> Command {
    Command::from_std(process())
}

/// What a successful run printed.
pub fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// What a successful run printed, given `--json`.
pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command.arg("--json"))).unwrap()
}

/// The message of a run that must exit 2 and print no result.
pub fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(2).stdout("").get_output().stderr.clone()).unwrap()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

/// The entries of a file in `tests/cases`.
pub fn cases(file: &str) -> Vec<Value> {
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(format!("tests/cases/{file}")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    cases
}

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A temporary folder in which commands are run.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, line: &str) -> Command {
        let mut command = ironroll();
        command.current_dir(self.0.path()).args(shlex::split(line).unwrap());
        command
    }

    pub fn json(&self, line: &str) -> Value {
        json(&mut self.run(line))
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
