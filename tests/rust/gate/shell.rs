//! A folder to run the command in.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

pub const PASSBAND: &str = env!("CARGO_BIN_EXE_passband");

pub struct Shell(pub PathBuf);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub complaint: String,
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// In the output or the complaint.
    #[track_caller]
    pub fn says(&self, code: i32, phrases: &[&str]) -> &Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.complaint);
        crate::support::assert_says(&format!("{}{}", self.out, self.complaint), phrases);
        self
    }

    pub fn flags(&self) -> Vec<&str> {
        self.out.lines().map(str::trim).filter(|line| line.starts_with("--")).collect()
    }
}

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let name = format!("gate-{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let shell = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        std::fs::create_dir_all(&shell.0).unwrap();
        files.iter().for_each(|(name, text)| shell.write(name, text));
        shell
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// A line for `sh`, with `passband` on its path and no say in colour from outside.
    pub fn command(&self, line: &str) -> Command {
        let path = format!("{}:{}", Path::new(PASSBAND).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.0).env("PATH", path).env("TERM", "xterm");
        ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"].iter().for_each(|name| _ = command.env_remove(name));
        command
    }

    pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, complaint }
    }

    pub fn run(&self, line: &str) -> Ran {
        Self::finish(&mut self.command(line), b"")
    }

    pub fn check(&self, arguments: &str) -> Ran {
        self.run(&format!("passband check {arguments}"))
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

/// Rows of tasks `t0`, `t1`…, each starting with `prefix`. Those in `failing` fail.
pub fn tasks(prefix: &str, count: usize, failing: std::ops::Range<usize>) -> String {
    (0..count)
        .map(|task| format!("{prefix}t{task},{}\n", if failing.contains(&task) { "fail" } else { "pass" }))
        .collect()
}

/// A table with a row for each number below `count`.
pub use crate::support::table;

pub fn results(count: usize, failing: std::ops::Range<usize>) -> String {
    format!("task,outcome\n{}", tasks("", count, failing))
}

/// 180 of 200 pass, for which Wilson's interval is 85.06% to 93.43%.
pub fn ninety() -> String {
    results(200, 0..20)
}

/// 95% in normal use, and half under attack.
pub fn attacked() -> String {
    format!("circumstance,task,outcome\n{}{}", tasks("ordinary,", 200, 0..10), tasks("prompt injection,", 200, 0..100))
}
