//! A long `-g N -o FILE` run that is stopped saves its last whole generation, and says which.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::{capped, open_terminal, run, scratch};
use crate::{GLIDER, command, fact, life};

const GROWING: &str = "--rule B1/S012345678";

/// Starts a run with no end, and waits until it is under way.
fn endless_run(saved: &Path, messages: impl Into<Stdio>) -> Child {
    let mut command = capped("game_of_life", &[]);
    command.args("patterns/gun.txt --engine dense -g 2^60 -o".split(' ')).arg(saved).stderr(messages);
    let mut child = command.spawn().unwrap();
    // The 14th field is the processor time used, in hundredths of a second.
    let stat = format!("/proc/{}/stat", child.id());
    while fs::read_to_string(&stat).unwrap().split(' ').nth(13).unwrap().parse::<u64>().unwrap() < 10 {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    child
}

fn send(child: &Child, signal: i32) {
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, signal) };
}

/// Checks that `saved` is a true generation of a run, past its start, and gives its number.
#[track_caller]
fn generation_in(saved: &Path, arguments: &str) -> String {
    let info = run(command("--info").arg(saved), "").ok();
    let generation = fact(&info, "generation");
    assert_ne!(generation, "0");
    assert_eq!(info, life(&format!("{arguments} --info -g {generation}"), GLIDER).ok());
    generation.into()
}

#[test]
fn a_signal_saves_the_generation_even_if_it_comes_twice() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGXCPU] {
        let saved = scratch().join("saved.rle");
        let child = endless_run(&saved, Stdio::piped());
        send(&child, signal);
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        let generation = generation_in(&saved, "patterns/gun.txt");
        let said = format!("game_of_life: stopped at generation {generation}, which is saved\n");
        assert_eq!(String::from_utf8(output.stderr).unwrap(), said);
    }
}

#[test]
fn it_is_saved_when_nobody_is_left_to_read_the_message() {
    let saved = scratch().join("saved.rle");
    let (screen, terminal) = open_terminal();
    let on_terminal = endless_run(&saved, terminal);
    drop(screen);
    let piped = saved.with_file_name("piped.rle");
    let mut into_pipe = endless_run(&piped, Stdio::piped());
    drop(into_pipe.stderr.take());
    for (mut child, path) in [(on_terminal, saved), (into_pipe, piped)] {
        send(&child, libc::SIGHUP);
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGHUP));
        generation_in(&path, "patterns/gun.txt");
    }
}

#[test]
fn a_run_that_outgrows_its_memory_saves_how_far_it_got() {
    for task in ["", "--populations"] {
        let saved = scratch().join("saved.rle");
        let arguments = format!("{GROWING} --engine tiles -g 2^20 --memory 256K {task} -o");
        let stopped = run(command(&arguments).arg(&saved), GLIDER);
        let said = format!("stopped at generation {}, which is saved\n", generation_in(&saved, GROWING));
        assert!(stopped.code == Some(2) && stopped.stderr.ends_with(&said), "{task}: {}", stopped.stderr);
        assert!(stopped.stderr.contains("--memory"), "{}", stopped.stderr);
    }
}

#[test]
fn what_the_named_format_cannot_hold_is_saved_beside_it() {
    let saved = scratch().join("saved.png");
    fs::write(&saved, "old").unwrap();
    let mut stopped = command(&format!("{GROWING} --engine tiles --memory 256K -g 2^20 --cell-size 4 -o"));
    let message = run(stopped.arg(&saved), GLIDER).refused();
    let beside = saved.with_extension("png.mc");
    let generation = generation_in(&beside, GROWING);
    let said = format!("stopped at generation {generation}, which is saved as {}\n", beside.display());
    assert!(message.ends_with(&said), "{message}");
    assert_eq!(fs::read_to_string(saved).unwrap(), "old");
}
