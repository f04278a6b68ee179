//! Saving a run, and going on from it.

use crate::support::{c_caller, run, scratch};
use crate::{life, life_on};

const ACORN: &str = "#N Acorn\n#O Charles Corderman\n#C Runs for 5206 generations.\nbo$3bo$2o2b3o!";

#[test]
fn saving_at_40_and_running_50_more_equals_running_90() {
    let folder = scratch();
    for options in [["--rule", "HighLife"], ["--board", "K20*,15"]] {
        let whole = life(&[&options[..], &["-g", "90"]].concat(), ACORN).ok();
        assert!(whole.contains(" Gen=90\n#N Acorn\n#O Charles Corderman\n#C Runs for"), "{whole}");
        for name in ["saved.rle", "saved.rle.gz", "saved.mc", "saved.MC.GZ"] {
            let file = folder.join(name);
            life(&[&options[..], &["-g", "40", "-o", file.to_str().unwrap()]].concat(), ACORN).ok();
            assert_eq!(life_on(&file, &["-g", "50"]).ok(), whole, "{name}");
        }
    }
}

#[test]
fn each_format_is_written_as_documented() {
    let written = |format, board| life(&["--format", format, "--board", board], "#N Glider\nbo$2bo$3o!").ok();
    assert_eq!(written("cells", "plane"), "!Name: Glider\n.O.\n..O\nOOO\n");
    assert_eq!(written("cells", "5x4"), ".....\n..O..\n...O.\n.OOO.\n");
    assert_eq!(written("matrix", "plane"), "0 1 0\n0 0 1\n1 1 1\n");
    assert_eq!(written("life106", "5x4"), "#Life 1.06\n#D Name: Glider\n0 -1\n1 0\n-1 1\n0 1\n1 1\n");
    assert_eq!(
        written("rle", "5x4"),
        "#CXRLE Pos=-1,-1\n#N Glider\nx = 3, y = 3, rule = B3/S23:T5,4\nbo$2bo$3o!\n"
    );
}

#[test]
fn c_programs_save_through_a_callback() {
    run(&mut c_caller("tests/formats/saving.c"), "").ok();
}
