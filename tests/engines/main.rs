//! The engines through `game_of_life`: against bgolly and published figures, and within their memory.

mod golly;
mod memory;
mod published;
#[path = "../support/mod.rs"]
mod support;

const PLANE_ENGINES: [&str; 4] = ["auto", "tiles", "hashlife", "streamlife"];

/// The output of a run that must succeed.
#[track_caller]
fn life(arguments: &str, input: impl AsRef<[u8]>) -> String {
    support::life(arguments, input).ok()
}

/// A 50% soup of this size, as RLE for the plane.
fn plane_soup(size: &str, seed: usize, rule: &str) -> String {
    let soup = life(&format!("--random --seed {seed} --board {size} --rule {rule} --format rle"), "");
    life("--board plane --format rle", soup)
}

#[test]
fn a_macrocell_file_depends_on_neither_the_engine_nor_its_threads() {
    let saved = |options: &str, input: &str| life(&format!("--board plane --format mc {options}"), input);
    let soup = plane_soup("150x150", 1, "B3/S23");
    let expected = saved("-g 500 --engine tiles", &soup);
    for threads in [1, 2, 3, 8] {
        assert_eq!(saved(&format!("-g 500 --engine hashlife --threads {threads}"), &soup), expected);
    }
    // However far HashLife had to look, a blinker and a block need only the smallest square.
    let [near, far] = ["-g 2 --engine tiles", "-g 2^1000 --engine hashlife"].map(|options| {
        let file = saved(options, "x = 8, y = 2\n3o3b2o$6b2o!");
        file.lines().filter(|line| !line.starts_with("#G")).collect::<String>()
    });
    assert_eq!(near, far);
}

/// Never under valgrind, which would count the threads that a child lacks as leaks.
#[test]
fn a_forked_child_can_free_and_step_universes_that_have_threads() {
    let program = support::build_c_against("include", "tests/engines/fork.c");
    support::run(&mut std::process::Command::new(program), "").ok();
}
