//! Soups that are dealt out give the census that one process does.

use std::fs;

use crate::support::{life, scratch};
use crate::{EndlessJob, assert_shared_alike, mpirun, on_ranks};

#[test]
#[ignore = "needs MPI"]
fn one_to_five_ranks_print_the_same_census() {
    for ranks in 1..=5 {
        assert_shared_alike(ranks, "--census --soup k_ranks --soups 401 --json", "");
    }
    assert_shared_alike(4, "--census --soup k_few --symmetry D4_+2 --soups 3", "");
    assert_shared_alike(3, "--census --random --seed 9 --soups 200 --board 32x32 --rule B36/S23", "");
}

/// The (first, count) of each stretch of soups.
fn counted(tally: &[u8]) -> Vec<(u64, u64)> {
    let tally: serde_json::Value = serde_json::from_slice(tally).unwrap();
    let number = |stretch: &serde_json::Value, key: &str| stretch[key].as_u64().unwrap();
    let stretches = tally["counted"].as_array().unwrap().iter();
    stretches.map(|stretch| (number(stretch, "first"), number(stretch, "count"))).collect()
}

#[test]
#[ignore = "needs MPI"]
fn a_search_whose_rank_is_killed_or_stopped_resumes_with_each_soup_once() {
    for signal in [libc::SIGKILL, libc::SIGTERM] {
        let file = scratch().join("k.tally");
        let search = format!("--census --soup k_kill --tally {} --save-every 1", file.display());
        let endless = mpirun(3, &format!("{search} --soups 1000000000"));
        EndlessJob::start(endless, &file, |tally| !counted(tally).is_empty()).signal_a_rank(signal);
        let (first, count) = counted(&fs::read(&file).unwrap()).pop().unwrap();
        let soups = format!("--soups {}", first + count + 50);
        let expected = life(&format!("--census --soup k_kill {soups}"), "").ok();
        assert_eq!(on_ranks(2, &format!("{search} {soups}")).ok(), expected);
    }
}

#[test]
#[ignore = "needs MPI"]
fn every_rank_finds_a_rule_file() {
    let folder = scratch();
    let table = "n_states:2\nneighborhood:Moore\nsymmetries:permute\n1,0,0,0,0,0,0,0,0,0\n";
    fs::write(folder.join("Lonely.rule"), format!("@RULE Lonely\n@TABLE\n{table}")).unwrap();
    let rule = format!("--rule Lonely --rules {}", folder.display());
    assert_shared_alike(3, &format!("--census --random --seed 1 --density 5 --soups 100 {rule}"), "");
}
