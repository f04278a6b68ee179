//! The search of all two-glider collisions, against the table in the Life Lexicon's "2-glider collision".

use std::process::Command;

use crate::support::{c_caller, root, run};

fn from_c() -> String {
    run(&mut c_caller("c/examples/collisions.c"), "").ok()
}

#[test]
fn two_gliders_collide_in_the_lexicons_71_ways() {
    let printed = from_c();
    assert!(printed.ends_with("\n71 collisions, of which 28 leave nothing\n"), "{printed}");
    // Four beehives are a honey farm, and four blinkers a traffic light.
    for line in [
        " 6 leave 1 block",
        " 3 leave 1 blinker",
        " 2 leave 1 glider",
        " 2 leave 1 pond",
        " 1 leave 1 boat",
        " 1 leave 1 loaf",
        " 5 leave 4 beehive",
        " 1 leave 8 blinker, 4 glider, 4 block, 1 ship, 1 beehive",
    ] {
        assert!(printed.lines().any(|each| each == line), "{line} is not in:\n{printed}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_prints_what_the_c_one_does() {
    let mut python = Command::new("python3");
    python.current_dir(root()).env("PYTHONPATH", "python").arg("python/examples/collisions.py");
    assert_eq!(run(&mut python, "").ok(), from_c());
}
