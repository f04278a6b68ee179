//! Soups that never settle, or leave nothing, through the program.

use crate::life;

/// The count and the code on each line of a census.
fn objects(arguments: &str) -> Vec<String> {
    let census = life(&format!("--census {arguments}"), "").ok();
    census.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_soup_that_grows_has_the_same_census_alone_as_in_a_search() {
    // The first soup of the root k_a628 is k_a6280.
    let alone = objects("--soup k_a6280");
    assert_eq!(alone[1], "9 xs4_33");
    assert_eq!(alone.last().unwrap(), "1 yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    assert_eq!(objects("--soup k_a628 --soups 1"), alone);
    for soup in ["--soup k_a0", "--soup k_a --soups 1"] {
        assert_eq!(objects(&format!("{soup} --rule B2/S")), ["1 zz_explosive"]);
    }
}

#[test]
fn a_seed_that_explodes_has_the_same_census_alone_as_in_a_search() {
    for soup in ["--random --seed 1 --board plane", "--random --seed 1 --soups 1"] {
        assert_eq!(objects(&format!("{soup} --rule B2/S")), ["1 zz_explosive"]);
    }
}

#[test]
fn a_stream_of_soups_has_the_census_of_their_search() {
    let stream: String =
        (0..3).map(|number| life(&format!("--soup k_s{number} --format rle"), "").ok()).collect();
    let census = life("--census --soups-from -", stream).ok();
    let lines = census.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" "));
    assert_eq!(Vec::from_iter(lines), objects("--soup k_s --soups 3"));
}

#[test]
fn a_soup_that_dies_out_says_so() {
    for soup in ["--soup k_a1", "--random --seed 1 --board plane"] {
        let census = life(&format!("--census {soup} --rule B35678/S5678"), "");
        assert_eq!((census.code, &*census.stdout), (Some(0), ""));
        assert!(census.stderr.contains("the soup dies out"), "{}", census.stderr);
    }
}
