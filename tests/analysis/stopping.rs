//! An analysis that is stopped keeps what it had done.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{root, run, scratch};
use crate::{GUN, command, life};

/// What a run that would not end has saved, and what it says, once `signal` has stopped it.
fn stopped(arguments: &str, signal: i32) -> (String, String) {
    let file = scratch().join(format!("stopped-{signal}.out"));
    // Not `program`: valgrind has signal handlers of its own.
    let mut program = Command::new(root().join("game_of_life"));
    let child =
        program.args(arguments.split(' ')).arg("-o").arg(&file).stderr(Stdio::piped()).spawn().unwrap();
    // Its own time, in ticks, shows that it is under way however busy the machine is.
    let ticks =
        || fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().split(' ').nth(13)?.parse().ok();
    while ticks() < Some(20u64) {
        std::thread::sleep(Duration::from_millis(10));
    }
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, signal) };
    let output = child.wait_with_output().unwrap();
    assert!(!output.status.success());
    (fs::read_to_string(file).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn number_after(words: &str, message: &str) -> u64 {
    message.split_once(words).expect(message).1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_stopped_search_saves_the_census_of_its_first_soups() {
    let (saved, message) = stopped("--census --random --seed 5 --soups 1000000000", libc::SIGTERM);
    let soups = number_after("of the first ", &message);
    assert_eq!(number_after("--seed ", &message), 5 + soups);
    assert_eq!(saved, life(&format!("--census --random --seed 5 --soups {soups}"), "").ok());
}

#[test]
fn a_stopped_search_resumes_from_its_tally() {
    let tally = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stopped.tally");
    let _ = fs::remove_file(&tally);
    let search = format!("--census --soup k_stop --tally {}", tally.display());
    let (_, message) = stopped(&format!("{search} --soups 1000000000"), libc::SIGINT);
    let soups = format!("--soups {}", 1_000_000_000 - number_after("stopped with ", &message) + 20);
    let whole = life(&format!("--census --soup k_stop {soups}"), "").ok();
    assert_eq!(life(&format!("{search} {soups}"), "").ok(), whole);
}

#[test]
fn stopped_populations_are_saved_up_to_the_generation_that_is_named() {
    let (saved, message) = stopped("--populations --random --seed 5 -g 2^60", libc::SIGHUP);
    let last = number_after("up to generation ", &message);
    assert_eq!(saved, life(&format!("--populations --random --seed 5 -g {last}"), "").ok());
}

#[test]
fn populations_that_run_out_of_memory_are_saved() {
    let file = scratch().join("starved.csv");
    let starved =
        run(command("--populations --rule B1/S1 --engine tiles --memory 1M -g 100000 -o").arg(&file), GUN);
    let last = number_after("up to generation ", &starved.stderr);
    let saved = fs::read_to_string(file).unwrap();
    assert_eq!((starved.code, saved.lines().count() as u64), (Some(2), last + 2));
}

#[test]
fn a_refusal_gives_the_users_own_limit() {
    let message = life("--board 2000x2000 --memory 2M --identify", GUN).refused();
    assert!(message.contains("2 MiB is allowed"), "{message}");
}
