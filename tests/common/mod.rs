//! Runs the real binary in a fresh folder.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod news;

use std::path::PathBuf;

pub struct Workspace(tempfile::TempDir);

pub struct Run {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The command for `arguments`, which are separated by spaces.
    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_unstem"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str, stdin: &str) -> Run {
        let output = assert_cmd::Command::from_std(self.command(arguments)).write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run { success: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(!run.stderr.contains("panicked"), "`unstem {arguments}` panicked:\n{}", run.stderr);
        run
    }

    /// The standard output of a command that must succeed.
    pub fn ok(&self, arguments: &str, stdin: &str) -> String {
        let run = self.run(arguments, stdin);
        assert!(run.success, "`unstem {arguments}` failed:\n{}", run.stderr);
        run.stdout
    }

    /// Checks that a command fails with a message that holds all of `expected`.
    pub fn fails(&self, arguments: &str, stdin: &str, expected: &[&str]) {
        let run = self.run(arguments, stdin);
        assert!(!run.success, "`unstem {arguments}` succeeded:\n{}", run.stdout);
        for part in expected {
            assert!(run.stderr.contains(part), "`unstem {arguments}` did not say {part:?}:\n{}", run.stderr);
        }
    }
}

/// A workspace with `news.txt`, `dev.txt`, and a basic, untuned model `m` of the first.
pub fn trained() -> Workspace {
    let work = Workspace::new();
    work.write("news.txt", news::news(400, 1));
    work.write("dev.txt", news::news(60, 2));
    work.ok("train news.txt --features basic --no-tune --output m", "");
    work
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
