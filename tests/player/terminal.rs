//! However the game ends or is interrupted, the terminal is as it was.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::batch;
use crate::session::{Session, player};
use crate::support::{root, scratch};

#[test]
fn a_signal_restores_the_terminal_and_then_ends_the_program() {
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        let mut game = Session::play("patterns/gun.txt");
        assert!(!game.press("e").expect("editing").is_restored());
        assert_eq!(game.signal(signal).end().signal(), Some(signal));
    }
}

#[test]
fn ctrl_c_ends_it_even_in_a_long_step() {
    let mut game = Session::play("patterns/gun.txt --engine dense");
    assert_eq!(
        game.press("g2^60\r").expect("any key stops it").press("\x03").end().signal(),
        Some(libc::SIGINT)
    );
}

#[test]
fn it_ends_when_the_terminal_goes_away() {
    let status = Session::play("patterns/gun.txt --paused").hang_up();
    assert!(status.success() || status.signal() == Some(libc::SIGHUP), "{status}");
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_draws_the_game_again() {
    // Only a job of a shell can be stopped.
    let script = "./game_of_life --paused patterns/gun.txt; echo at the prompt; read line </dev/tty; fg";
    let mut shell = Command::new("sh");
    shell.args(["-mc", script]).current_dir(root()).env("TERM", "xterm").stdin(Stdio::null());
    let mut game = Session::start(&mut shell, 80, 26);
    game.expect("gen 0 ").press(" ").expect("gen 1 ");
    assert!(game.press("\x1a").expect("at the prompt").is_restored());
    game.press("\n").expect("gen 1 ").expect_cells(&batch("patterns/gun.txt -g 1"));
    game.press(" ").expect("gen 2 ").quit("q");
}

#[test]
fn under_a_wrapper_script_one_fg_continues_the_game() {
    // A signal stops the wrapper at once. Whether the shell has the terminal before the player acts is a race.
    let script = "sh -c './game_of_life --paused patterns/gun.txt; exit'; \
                  while [ $? -gt 128 ]; do read line </dev/tty; fg >/dev/null; done";
    let mut shell = Command::new("sh");
    shell.args(["-mc", script]).current_dir(root()).env("TERM", "xterm").stdin(Stdio::null());
    let mut game = Session::start(&mut shell, 80, 26);
    for generation in 0..20 {
        game.expect(&format!("gen {generation} "));
        if generation % 4 == 0 {
            game.press("\x1a")
        } else {
            game.signal_job(libc::SIGTSTP)
        };
        game.until("it let go", Session::is_restored).press("\n").expect("paused").press(" ");
    }
    game.expect("gen 20 ").quit("q");
}

#[test]
fn bad_input_leaves_the_terminal_untouched() {
    let path = scratch().join("bad.rle");
    fs::write(&path, "x = 3, y = 1\no?o!").unwrap();
    let mut game = Session::start(player("").stdin(File::open(path).unwrap()), 200, 24);
    assert_eq!(game.end().code(), Some(2));
    assert!(game.words().contains(":2:2: ") && !game.output.contains(&0x1b), "{}", game.words());
}

#[test]
fn unknown_sequences_are_not_taken_for_keys() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("\x1bOQ\x1b[15~\x1b[[A\x1b[?1;2q\x1b[99999999999999999999;;;;;;;;r\0é ")
        .expect("gen 1 ")
        .quit("q");
}

#[test]
#[cfg(target_os = "linux")]
fn a_paused_game_sleeps_and_writes_nothing() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("g100\r").expect("period 30").press("y").expect("population");
    // The state, and the number of times that it has been woken.
    let activity = |id: u32| -> Vec<String> {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        status
            .lines()
            .filter(|line| line.starts_with("State") || line.contains("ctxt"))
            .map(Into::into)
            .collect()
    };
    game.until("it sleep through a second", |game| {
        let before = activity(game.id());
        std::thread::sleep(std::time::Duration::from_secs(1));
        before[0].contains("sleeping") && before == activity(game.id())
    });
    while game.read() {}
    let written = game.output.len();
    game.press("\x1b[I").read();
    assert_eq!(game.output.len(), written, "a frame that changes nothing is not sent");
    game.quit("q");
}
