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
    assert_shared_alike(5, "--board 90x61 -g 300", GUN);
}

#[test]
#[ignore = "needs MPI"]
fn a_board_may_be_larger_than_the_memory_of_one_rank() {
    let board = "--random --seed 1 --board 8192x16384 -g 2 --info";
    life(&format!("{board} --memory 12M"), "").refused();
    assert_eq!(on_ranks(4, &format!("{board} --memory 12M")).ok(), life(board, "").ok());
}
