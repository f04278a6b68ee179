//! `docs/limits.md`. These runs are capped in memory and processor time, and so are not under valgrind.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Cap, Run, capped, root, run, scratch};
use crate::{GLIDER, fact};

fn command(arguments: &str, mebibytes: u64, seconds: u64) -> Command {
    let mut command = capped("game_of_life", &[Cap::Mebibytes(mebibytes), Cap::ProcessorSeconds(seconds)]);
    command.args(arguments.split_whitespace());
    command
}

fn within_2s_and_256mb(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments, 256, 2), input)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_header_that_claims_billions_of_cells_costs_nothing() {
    let info = within_2s_and_256mb("-g 4 --info", "x = 4000000000, y = 4000000000\nbo$2bo$3o!").ok();
    assert_eq!(fact(&info, "bounds"), "1 1 3 3");
}

#[test]
fn cells_a_million_million_apart_run_on_every_engine() {
    let blinkers = "x = 0, y = 0\n3o1000000000000$1000000000000b3o!";
    for engine in ["auto", "tiles", "hashlife", "streamlife"] {
        let info = within_2s_and_256mb(&format!("-g 101 --info --engine {engine}"), blinkers).ok();
        assert_eq!(fact(&info, "bounds"), "1 -1 1000000000001 1000000000003", "{engine}");
    }
    for two_cells in ["#Life 1.06\n0 0\n1000000000000 0\n", "0 0\n1000000000000 1000000000000\n"] {
        assert_eq!(fact(&within_2s_and_256mb("--info --board plane", two_cells).ok(), "population"), "2");
    }
}

#[test]
fn what_passes_a_limit_is_refused_with_its_cause() {
    let deep: String = (4..200_004).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    for (arguments, input, cause) in [
        ("--info", "x = 1, y = 1\n18446744073709551616o!", ":2:"),
        ("--info", "x = 1, y = 1\n1000000000000000o!", "memory"),
        ("--info", "[M2]\n*$\n4 2 0 0 0\n", ":3:"),
        ("--info", &format!("[M2]\n*$\n{deep}"), "level"),
        ("--info /dev/zero", "", "/dev/zero:1:"),
        ("--info --random --board 1000000000x1000000000", "", "needs"),
        ("--info --random --board 65536x65536", "", "memory"),
        ("--info --board 2000000000000000000x1", GLIDER, "2^60"),
        ("-g 2^999999999", GLIDER, "the most is 2^65536"),
        ("-g 2^1025", GLIDER, "at most 2^1024"),
        ("-g 2^30 --format cells patterns/breeder.rle", "", "--format mc"),
        ("-g 2^30 --format rle patterns/breeder.rle", "", "--format mc"),
    ] {
        let message = within_2s_and_256mb(arguments, input).refused();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_largest_steps_are_taken() {
    assert_eq!(fact(&within_2s_and_256mb("-g 2^1024 --info", GLIDER).ok(), "population"), "5");
    // 2^65536 and 2^8 are both 16 past a multiple of the gun's period.
    let gun = |count: &str| within_2s_and_256mb(&format!("patterns/gun.txt -g {count}"), "").ok();
    assert_eq!(gun("2^65536"), gun("2^8"));
}

#[test]
fn gzip_that_is_cut_off_anywhere_is_refused() {
    let whole = gzip(GLIDER.as_bytes());
    assert_eq!(fact(&within_2s_and_256mb("--info", &whole).ok(), "population"), "5");
    for length in 0..whole.len() {
        within_2s_and_256mb("--info", &whole[..length]).refused();
    }
}

#[test]
fn gzip_that_expands_without_end_stops_at_a_limit() {
    for (start, filling) in [("x = 1, y = 1\n", "\n"), ("", " "), ("", "#C\n"), ("", ".\n"), ("", "0 0\n")] {
        let mut child =
            command("--info", 256, 20).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut input, member) = (child.stdin.take().unwrap(), gzip(filling.repeat(1 << 20).as_bytes()));
        input.write_all(&gzip(start.as_bytes())).unwrap();
        while input.write_all(&member).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{filling:?}: {output:?}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("expands past the limit"),
            "{filling:?}: {output:?}"
        );
    }
}

#[test]
fn with_little_memory_a_small_job_is_answered_and_a_large_one_refused() {
    for arguments in [
        "--random --seed 1 --board 2048x2048 -g 8 --threads 4 --info",
        "patterns/breeder.rle -g 2^14 --engine hashlife --info",
        "patterns/breeder.rle -g 2000 --engine tiles --threads 4 --info",
    ] {
        let answer = run(&mut command(arguments, 4096, 10), "").ok();
        for mebibytes in [16, 20, 24, 32, 48] {
            assert_eq!(
                run(&mut command(arguments, mebibytes, 10), "").ok(),
                answer,
                "{arguments} in {mebibytes} MiB"
            );
        }
    }
    for arguments in ["--board 16384x16384 -g 8", "--board plane --rule Seeds --engine tiles -g 2^20"] {
        for mebibytes in [14, 16, 20] {
            let mut command = command(&format!("--random --seed 1 --info {arguments}"), mebibytes, 20);
            let message = run(&mut command, "").refused();
            assert!(
                message.contains("the system has no more memory"),
                "{arguments} in {mebibytes} MiB: {message}"
            );
        }
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = scratch();
    fs::write(folder.join("saved.rle"), GLIDER).unwrap();
    let mut command = capped("game_of_life", &[Cap::FileBytes(10_000)]);
    command.args("--random --seed 1 --board 1000x1000 -o".split(' ')).arg(folder.join("saved.rle"));
    assert!(run(&mut command, "").refused().contains("saved.rle"));
    assert_eq!(fs::read_to_string(folder.join("saved.rle")).unwrap(), GLIDER);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file() {
    for (signal, files_left) in [(libc::SIGINT, 1), (libc::SIGTERM, 1), (libc::SIGKILL, 2)] {
        let folder = scratch();
        let saved = folder.join("saved.rle.gz");
        fs::write(&saved, GLIDER).unwrap();
        let mut command = Command::new(root().join("game_of_life"));
        let mut child =
            command.args("--random --seed 1 --board 8000x8000 -o".split(' ')).arg(&saved).spawn().unwrap();
        let is_growing = |entry: fs::DirEntry| entry.metadata().is_ok_and(|file| file.len() > 1000);
        while !fs::read_dir(&folder).unwrap().flatten().any(is_growing) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as i32, signal) };
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read_to_string(&saved).unwrap(), GLIDER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), files_left);
    }
}

/// Work by the square of any of these sizes would take minutes.
#[test]
fn inputs_of_ten_times_the_usual_size_and_more_stay_within_the_caps() {
    let list: String = (0..200_000).rev().map(|at| format!("{} {}\n", at * 7 % 1000, at)).collect();
    let blocks: String =
        (0..50_000).rev().map(|at| format!("#P {} {}\n**\n**\n", at % 200 * 4, at / 200 * 4)).collect();
    for (input, population) in [
        (format!("{}\n", "0 0 1 1 ".repeat(500)).repeat(1000), "1000000"),
        (format!("x = 0, y = 0\n{}!", "2o2b".repeat(500_000)), "1000000"),
        (format!("{}x = 1, y = 1\no!", "#C a comment\n".repeat(500_000)), "1"),
        (format!("#Life 1.06\n{list}"), "200000"),
        (format!("#Life 1.05\n{blocks}"), "200000"),
    ] {
        assert_eq!(fact(&within_2s_and_256mb("--info", input).ok(), "population"), population);
    }
}
