//! Agreement with Golly on what files and rules mean.

use crate::support::bgolly;
use crate::{life, without_comments};

/// The rule, board, generation and every cell's place.
fn meaning(file: &str) -> (String, String) {
    let cells = life(&["--format", "life106"], file).ok();
    (
        life(&["--info"], file).ok(),
        cells.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect(),
    )
}

fn soup(options: &[&str]) -> String {
    life(&[&["--random", "--seed", "1", "--format", "rle"], options].concat(), "").ok()
}

#[test]
#[ignore = "needs golly"]
fn golly_opens_what_is_written_with_the_cells_in_the_same_places() {
    for board in ["plane", "K31*,20", "P64,64"] {
        let saved = format!("#N a soup\n#C {}\n{}", "long ".repeat(9000), soup(&["--board", board]));
        for format in ["rle", "mc"] {
            let written = life(&["--format", format], &saved).ok();
            assert_eq!(meaning(&bgolly(written, "0", "mc")), meaning(&saved), "{board} {format}");
        }
    }
    for saved in [
        "x = 0, y = 0\n!",
        "#CXRLE Pos=-1000000000000,77 Gen=123456789012345678901\nx = 3, y = 3, rule = B2-a/S12\nbo$2bo$3o!",
        "#CXRLE Pos=-40,-12\nx = 80, y = 25, rule = B3/S23:T80+3,25\no78bo24$o78bo!",
        "#CXRLE Pos=-2,-2\nx = 5, y = 5, rule = B2/S34H:S5\no3bo4$o3bo!",
    ] {
        // bgolly's reader of RLE keeps positions in 32 bits.
        for format in ["mc", "rle"].into_iter().filter(|format| *format == "mc" || !saved.contains("Gen")) {
            let written = life(&["--format", format], saved).ok();
            assert_eq!(meaning(&bgolly(written, "0", "mc")), meaning(saved), "{saved} {format}");
        }
    }
    let saved = soup(&["--board", "plane"]);
    let written = |format| life(&["--format", format], &saved).ok();
    assert_eq!(meaning(&bgolly(written("life106"), "0", "mc")), meaning(&saved));
    assert_eq!(without_comments(&bgolly(written("cells"), "0", "rle")), without_comments(&saved));
}

#[test]
#[ignore = "needs golly"]
fn files_are_placed_as_golly_places_them() {
    for file in [
        "x = 3, y = 3\n2$3bbo$5bo$3b3o!",
        "x = 8, y = 5, rule = B3/S23:T21,10\nbo$2bo$3o!",
        "x = 0, y = 0, rule = B3/S23:P21,10\nbo$2bo$3o!",
        "#Life 1.05\n#R 23/36\n#P -4 7\n.*\n\n..*\n#P 9 -2\n***\n",
        "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#BOARD 20x11\n#WRAP 0\n#L .A$2.A$4A\n",
        "[M2] (golly 3.3)\n.*$..*$***$\n4 1 0 0 1\n",
        "[M2] (golly 3.3)\n.*$..*$***$\n4 1 0 0 1\n5 0 2 2 0\n6 3 0 0 0\n",
    ] {
        assert_eq!(meaning(file), meaning(&bgolly(file, "0", "mc")), "{file}");
    }
}

#[test]
#[ignore = "needs golly"]
fn every_hensel_letter_is_spelled_and_run_as_in_golly() {
    let letters = ["ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "ce"];
    let lone =
        (1..).zip(letters).flat_map(|(count, all)| all.chars().map(move |one| format!("B{count}{one}/S")));
    let several = (1..13).map(|length| format!("B3/S4{}", &letters[3][..length]));
    let others = ["B2-a3-cekq/S1e5-aij6ak", "b2/s34h", "013/2V", "B36/S23"].map(String::from);
    let cells = soup(&["--board", "64x64"]).split_once(":T64,64").unwrap().1.to_string();
    for rule in lone.chain(several).chain(others) {
        let file = format!("x = 64, y = 64, rule = {rule}{cells}");
        assert_eq!(
            without_comments(&life(&["-g", "1"], &file).ok()),
            without_comments(&bgolly(file, "1", "rle"))
        );
    }
}

#[test]
#[ignore = "needs golly"]
fn each_program_resumes_the_others_b0_file() {
    // Golly's HashLife runs only the rules whose space stays alive.
    for rule in ["B0123478/S01234678", "B013/S0126H"] {
        for generations in ["2", "3"] {
            let start = soup(&["--board", "20x20", "--rule", rule]);
            let saved = life(&["-g", generations, "--format", "mc", "--b0", "to-golly"], &start).ok();
            let resumed = life(&["--format", "cells", "--b0", "golly"], bgolly(saved, "7", "mc")).ok();
            assert_eq!(resumed, life(&["-g", "7", "--format", "cells"], &start).ok(), "{rule}");
        }
    }
}
