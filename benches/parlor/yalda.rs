//! Decoding logs of a million lines, beside a plain `strtol` loop in C.

use std::fs;
use std::process::Command;

use crate::measure::{best, figure, heading, once, root, row, scratch, times};

const LINES: &str = "1000000";

/// The contest's second example, then half of Hafez's first verse, and all of it.
const VERSES: [&str; 3] = [
    "شب یلدا",
    "الا یا ایها الساقی ادر کاسا و ناولها",
    "الا یا ایها الساقی ادر کاسا و ناولها *** که عشق آسان نمود اول ولی افتاد مشکل\u{200c}ها",
];

pub fn run() {
    let [peer, log, text] = ["yalda_strtol", "yalda.log", "yalda.txt"].map(scratch);
    once(Command::new("cc").arg("-O2").arg(root().join("benches/peers/yalda_strtol.c")).arg("-o").arg(&peer));
    let yalda = || Command::new(root().join("yalda"));
    heading(&["Characters", "Log, MB", "Parlor, s", "strtol loop, s", "Against strtol", "Peak, MB"]);
    for verse in VERSES {
        let scramble = ["scramble", "--seed", "bench", "--rounds", LINES, "--text", verse, "--log"];
        fs::write(&text, once(yalda().args(scramble).arg(&log)).stdout).expect("the text can be written");
        let [ours, theirs] =
            best([yalda().arg("decode").args([&log, &text]), Command::new(&peer).args([&log, &text])]);
        assert_eq!([ours.stdout.trim_end(), theirs.stdout.trim_end()], [verse; 2]);
        row(&[
            verse.chars().count().to_string(),
            figure(fs::metadata(&log).expect("the log was written").len() as f64 / 1e6),
            figure(ours.seconds),
            figure(theirs.seconds),
            times(theirs.seconds / ours.seconds),
            figure(ours.peak_mb),
        ]);
    }
    fs::remove_file(log).expect("the log can be removed");
}
