//! A torus in bands gives what it does whole.

use std::fs;

use crate::support::{GUN, life, scratch};
use crate::{assert_shared_alike, on_ranks};

#[test]
#[ignore = "needs MPI"]
fn one_to_five_ranks_print_the_same_cells() {
    for ranks in 1..=5 {
        assert_shared_alike(ranks, "--random --seed 1 --board 201x331 -g 100", "");
        assert_shared_alike(
            ranks,
            "--random --seed 2 --density 30 --board 70x7 --rule B2-a/S12 -g 33 --info",
            "",
        );
    }
}

#[test]
#[ignore = "needs MPI"]
fn every_batch_option_prints_the_same() {
    for option in [
        "--info --json",
        "--populations",
        "--identify",
        "--census",
        "--find block",
        "--format mc",
        "--format matrix",
        "--rule B013/S01 --b0 golly",
        "--rule B013/S01",
        "--name soup --author me",
        "--threads 2",
    ] {
        assert_shared_alike(3, &format!("--random --seed 3 --board 66x47 -g 41 {option}"), "");
    }
}

#[test]
#[ignore = "needs MPI"]
fn a_board_loads_from_a_file_and_saves_to_one() {
    let folder = scratch();
    let path = |name: &str| folder.join(name).display().to_string();
    life(&format!("--random --seed 4 --board 1500x1001 -g 3 -o {}", path("start.rle.gz")), "").ok();
    for (ranks, name) in [(2, "end.rle"), (4, "end.rle.gz"), (3, "end.png")] {
        let arguments = format!("{} -g 40 -o {}", path("start.rle.gz"), path(name));
        life(&arguments, "").ok();
        let expected = fs::read(path(name)).unwrap();
        fs::remove_file(path(name)).unwrap();
        assert_eq!(on_ranks(ranks, &arguments).stderr, "");
        assert!(fs::read(path(name)).unwrap() == expected, "{name}");
    }
    assert_shared_alike(4, "patterns/gun.txt -g 300", "");
    assert_shared_alike(2, "patterns/gun.txt -g 30 --rule B36/S23", "");
    assert_shared_alike(5, "--board 90x61 -g 300", GUN);
}

#[test]
#[ignore = "needs MPI"]
fn a_board_may_be_larger_than_the_memory_of_one_rank() {
    let board = "--random --seed 1 --board 8192x16384 -g 2 --info";
    life(&format!("{board} --memory 12M"), "").refused();
    assert_eq!(on_ranks(4, &format!("{board} --memory 12M")).ok(), life(board, "").ok());
}

#[test]
#[ignore = "needs MPI"]
fn the_ranks_on_one_machine_share_its_memory() {
    let allowed = |ranks| {
        let message = on_ranks(ranks, "--random --seed 1 --board 100000000x100000000 --info").refused();
        let words: Vec<_> = message.split(" is allowed").next().unwrap().rsplit(' ').take(2).collect();
        let unit = ["MiB", "GiB", "TiB"].iter().position(|&unit| unit == words[0]).unwrap();
        words[1].parse::<f64>().unwrap() * 1024f64.powi(unit as i32)
    };
    assert_eq!((allowed(1) / allowed(4)).round(), 4.0);
}

#[test]
#[ignore = "needs MPI"]
fn a_board_under_b0_that_is_too_large_to_invert_is_saved_and_reads_back() {
    let start = "--random --seed 1 --board 4096x8192 --rule B0123478/S01234678 --density 0.01% -g 1";
    let saved = on_ranks(4, &format!("{start} --memory 6M")).ok();
    assert!(saved.contains("B0 cells: true"));
    assert_eq!(life("--info", saved).ok(), life(&format!("{start} --info"), "").ok());
}
