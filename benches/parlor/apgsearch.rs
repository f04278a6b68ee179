//! Catagolue's soups on one thread, against the apgsearch that `APGSEARCH` names.

use std::process::Command;
use std::{env, fs};

use crate::life::game_of_life;
use crate::measure::{best, figure, heading, row, scratch, times};

const SOUPS: u32 = 40_000;
const ROOT: &str = "k_bench";

pub fn run() {
    let Some(program) = env::var_os("APGSEARCH") else {
        return println!("Skipped: let APGSEARCH name an apgluxe that is built for b3s23 and C1.");
    };
    let mut theirs = Command::new(fs::canonicalize(program).expect("APGSEARCH is the path of a program"));
    // Without `-t 1` it sends its results to Catagolue, and without `-v 0` it fetches others' to verify.
    theirs.args(format!("-t 1 -v 0 -i 1 -n {SOUPS} -s {ROOT}").split(' ')).current_dir(scratch(""));
    let mut ours = game_of_life();
    ours.args(format!("--census --soup {ROOT} --soups {SOUPS} --threads 1").split(' '));
    let [ours, theirs] = best([ours, theirs]).map(|sample| f64::from(SOUPS) / sample.seconds);
    heading(&["Soups", "Parlor, a second", "apgsearch", "Against apgsearch"]);
    row(&["Life's, C1".into(), figure(ours), figure(theirs), times(ours / theirs)]);
}
