//! What the tests of the programs share. They run what `make` has built.
#![allow(dead_code)] // Each test file uses its own part of this.

mod c_caller;
mod system;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

#[allow(unused_imports)]
pub use self::{c_caller::*, system::*};

/// Gosper's glider gun.
pub const GUN: &str = "x = 36, y = 9\n\
    24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files in a folder and below it, as sorted paths from the root.
pub fn files_under(folder: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        files.extend(if entry.path().is_dir() { files_under(&path) } else { vec![path] });
    }
    files.sort();
    files
}

/// An empty folder for the test that is running.
pub fn scratch() -> PathBuf {
    let name = thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The public test files, which lie beside the checkout. Tests that read them are `#[ignore]`d.
pub fn corpus() -> PathBuf {
    root().join("../shared/corpus")
}

/// The rows of one of the corpus's tables, without its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(corpus().join(name)).unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// A command for a program that `make` built. With `PARLOR_MEMCHECK` set it runs `under_valgrind`.
pub fn program(path: impl AsRef<Path>) -> Command {
    let path = root().join(path);
    assert!(path.exists(), "{} is not built; use `make test`", path.display());
    if std::env::var_os("PARLOR_MEMCHECK").is_none() { Command::new(path) } else { under_valgrind(path) }
}

/// A command whose exit status is 99 after any memory error, or with any byte in use at exit.
pub fn under_valgrind(path: PathBuf) -> Command {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["-q", "--error-exitcode=99", "--leak-check=full"]);
    valgrind.args(["--show-leak-kinds=all", "--errors-for-leak-kinds=all"]).arg(path);
    valgrind
}

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// Standard error, of a run that must have failed with status 2 and printed no result.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{self:?}");
        self.stderr
    }
}

/// Runs `command` to its end, with `input` as its standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A program may exit without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// `game_of_life` at the root, with arguments that spaces separate.
pub fn command(arguments: &str) -> Command {
    let mut command = program("game_of_life");
    command.current_dir(root()).args(arguments.split_whitespace());
    command
}

pub fn life(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input)
}

/// The value on the line `key: value`.
#[track_caller]
pub fn fact<'a>(info: &'a str, key: &str) -> &'a str {
    let value = info.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
    value.unwrap_or("none given")
}

/// What bgolly saves, as `extension`, after running `file`.
pub fn bgolly(file: impl AsRef<[u8]>, generations: &str, extension: &str) -> String {
    let folder = scratch();
    let (input, output) = (folder.join("in"), folder.join("out").with_extension(extension));
    fs::write(&input, file).unwrap();
    run(Command::new("bgolly").args(["-a", "HashLife", "-m", generations, "-o"]).arg(&output).arg(input), "")
        .ok();
    fs::read_to_string(output).unwrap()
}
