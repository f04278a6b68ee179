//! Batch runs at a terminal: the progress line, Ctrl-C and the built-in gun.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{capped, open_terminal, root, run, scratch};
use crate::{command, fact, life};

#[test]
fn a_long_run_shows_progress_and_ctrl_c_saves_a_whole_generation() {
    let (saved, (mut screen, terminal)) = (scratch().join("saved.rle"), open_terminal());
    let mut child =
        command("patterns/gun.txt --engine dense -g 2^60 -o").arg(&saved).stderr(terminal).spawn().unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"Ctrl-C stops") {
        shown.push(0);
        screen.read_exact(std::slice::from_mut(shown.last_mut().unwrap())).unwrap();
    }
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    // Linux ends a terminal's output with an error.
    screen.read_to_end(&mut shown).ok();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));

    let info = run(command("--info").arg(&saved), "").ok();
    let generation = fact(&info, "generation");
    assert_eq!(info, life(&format!("patterns/gun.txt --info -g {generation}"), "").ok());
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.contains(&format!("stopped at generation {generation}")), "{shown}");
    assert_eq!(shown.lines().count(), 1, "{shown}");
}

#[test]
#[cfg(target_os = "linux")]
fn into_a_pipe_there_is_no_progress_and_ctrl_c_gives_no_half_result() {
    let mut command = capped("game_of_life", &[]);
    command.args("--random --seed 1 --board plane --rule B2/S -g 2^40 --threads 1".split(' '));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The 14th field is the processor time used, in hundredths of a second.
    let stat = || fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    while stat().split(' ').nth(13).unwrap().parse::<u64>().unwrap() < 130 && !stat().contains(") Z ") {
        thread::sleep(Duration::from_millis(20));
    }
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stdout), (Some(libc::SIGINT), vec![]));
    let said = String::from_utf8(output.stderr).unwrap();
    let generation = said.trim_end().strip_prefix("game_of_life: stopped at generation ").unwrap();
    assert!(generation.parse::<u64>().unwrap() > 0);
}

#[test]
fn with_no_file_and_a_terminal_it_runs_the_gun_and_says_so() {
    let (_screen, terminal) = open_terminal();
    let output = command("--format cells").stdin(terminal).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(output.stdout, fs::read(root().join("patterns/gun.txt")).unwrap());
    assert!(String::from_utf8_lossy(&output.stderr).contains("game_of_life FILE"));
}
