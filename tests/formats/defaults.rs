//! With no flags, the program's output reads back as the same run, and what cannot be told is refused.

use crate::support::{fact, scratch};
use crate::{life, life_on};

const ACORN: &str = ".O.....\n...O...\nOO..OOO\n";

#[test]
fn a_run_through_a_pipe_or_a_text_file_goes_on_as_the_same_run() {
    let file = scratch().join("later.txt");
    for options in
        [["--rule", "B36/S23"], ["--board", "P30,20"], ["--rule", "AntiLife"], ["--board", "80x25"]]
    {
        let run = |more: &[&str]| life(&[&options, more].concat(), ACORN).ok();
        let whole = run(&["-g", "90", "--format", "cells"]);
        assert_eq!(life(&["-g", "50", "--format", "cells"], run(&["-g", "40"])).ok(), whole, "{options:?}");
        run(&["-g", "40", "-o", file.to_str().unwrap()]);
        assert_eq!(life_on(&file, &["-g", "50", "--format", "cells"]).ok(), whole, "{options:?}");
    }
    assert!(life(&["-g", "40"], ACORN).ok().lines().map(str::len).eq([80; 25]));
}

#[test]
fn an_old_b0_file_is_refused_with_both_ways_to_open_it() {
    let old = "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B0123478/S01234678:T20,20\nbo$2bo$3o!\n";
    let message = life(&["--info"], old).refused();
    assert!(["B0", "--b0 true", "--b0 golly"].iter().all(|words| message.contains(words)), "{message}");
    let populations = ["true", "golly"].map(|way| life(&["--info", "--b0", way], old).ok());
    assert_eq!(populations.each_ref().map(|info| fact(info, "population")), ["5", "395"]);
}
