//! `life_mpi search` against `life_search`.

use crate::support::{program, run, scratch};
use crate::{mpirun, on_ranks};

#[test]
#[ignore = "needs MPI"]
fn ranks_find_each_solution_once_and_prove_none_together() {
    let question = "oscillator --period 2 --box 7x6 --all --method backtracking";
    let alone = run(program("life_search").args(question.split(' ')), "");
    let shared = on_ranks(3, &format!("search {question}"));
    assert_eq!(shared.stderr, alone.stderr.replace("life_search", "life_mpi search"));
    assert_eq!(shared.ok().matches("rule = ").count(), alone.ok().matches("rule = ").count());
    assert_eq!(on_ranks(3, "search spaceship --velocity c/4 --width 8").code, Some(1));
}

#[test]
#[ignore = "needs MPI"]
fn one_process_goes_on_from_where_the_ranks_stopped() {
    let file = scratch().join("saved.json");
    let arguments =
        "search spaceship --velocity 2c/5 --width 15 --symmetry mirror --time-limit 0.05 --checkpoint";
    assert!(matches!(run(mpirun(3, arguments).arg(&file), "").code, Some(0 | 3)));
    assert!(run(program("life_search").arg("--checkpoint").arg(&file), "").ok().contains("2c/5 spaceship"));
}

#[test]
#[ignore = "needs MPI"]
fn a_mistake_is_told_once_and_ends_every_rank() {
    for arguments in
        ["search oscillator --period x", "search oscillator --rule x", "search oscillator --colour"]
    {
        assert_eq!(on_ranks(3, arguments).refused().lines().count(), 1, "{arguments}");
    }
}
