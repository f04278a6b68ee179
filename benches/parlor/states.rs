//! Many-state rules and Larger than Life, with no flags.

use std::path::Path;

use crate::bounded::{Runner, dense, quiet_bgolly, speeds};
use crate::life::{self, GOLLY_PATTERNS, bgolly, has_bgolly, parlor};
use crate::measure::{self, Sample, against, best, figure, heading, row, times};

const SIDE: u64 = 1024;
const CELLS: f64 = (SIDE * SIDE) as f64;
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

const MACHINES: [(&str, &str, u64); 5] = [
    ("WireWorld/primes.mc", "RuleLoader", 1 << 20),
    ("Self-Rep/Devore/Devore-rep.rle", "RuleLoader", 1 << 24),
    ("Self-Rep/JvN/sphinx.mc.gz", "JvN", 1 << 22),
    ("Loops/Evoloop.rle", "RuleLoader", 20_000),
    ("Loops/Langtons-Loops.rle", "RuleLoader", 20_000),
];

/// Bosco's neighbourhood at any range. With his own shares of it, a soup dies or freezes at once at long
/// ranges, and costs nothing. With these, every cell of a soup changes in every generation.
fn restless(range: u64) -> String {
    let cells = (2 * range + 1).pow(2);
    format!("R{range},C0,M1,S0..0,B{}..{},NM", cells / 4, 3 * cells / 4)
}

pub fn tori() {
    if !has_bgolly() {
        return;
    }
    heading(&["A soup on a 1024² torus, generations", "Parlor, M cells/s", "bgolly", "Against bgolly"]);
    for (name, rule, algorithm, generations, target) in [
        ("Star Wars", "345/2/4", "Generations", 32, 300.0),
        ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 64, 5.0),
    ] {
        let file = life::soup(SIDE, SIDE, rule);
        let ours = |generations| parlor(&file, generations);
        let [ours, theirs] = speeds([(&ours, generations), (&quiet_bgolly(algorithm, &file), generations)]);
        row(&[
            format!("{name}, {generations}"),
            figure(ours * CELLS / 1e6),
            figure(theirs * CELLS / 1e6),
            against(ours / theirs, target),
        ]);
    }
    println!();
    ranges();
}

/// The dense engine is named so that no repeats are skipped.
fn ranges() {
    const RANGES: [u64; 3] = [5, 50, 500];
    const GENERATIONS: u64 = 64;
    let files = RANGES.map(|range| life::soup(SIDE, SIDE, &restless(range)));
    let runners = files.each_ref().map(|file| dense(file, 1));
    let rates = speeds(runners.each_ref().map(|runner| (runner as Runner, GENERATIONS)));
    heading(&["Range", "ns a cell, on one thread", "Against range 5", "Population at the end"]);
    for ((range, rate), runner) in RANGES.iter().zip(rates).zip(&runners) {
        let population = life::parlor_population(&measure::once(&mut runner(GENERATIONS)));
        row(&[range.to_string(), figure(1e9 / (rate * CELLS)), times(rates[0] / rate), population]);
    }
}

pub fn tables() {
    if !has_bgolly() {
        return;
    }
    heading(&["Pattern, generations", "Parlor, s (MB)", "bgolly", "Against bgolly", "Of bgolly's memory"]);
    let ratios = MACHINES.map(|(name, algorithm, generations)| {
        let file = Path::new(GOLLY_PATTERNS).join(name);
        let mut golly = std::process::Command::new("bgolly");
        golly.args(["-s", GOLLY_RULES]).args(bgolly(algorithm, &file, generations).get_args());
        let [ours, theirs] = best([parlor(&file, generations), golly]);
        assert_eq!(life::parlor_population(&ours), life::bgolly_population(&theirs), "{name}");

        let shown = |sample: &Sample| format!("{} ({:.0})", figure(sample.seconds), sample.peak_mb);
        let (ratio, memory) = (theirs.seconds / ours.seconds, ours.peak_mb / theirs.peak_mb);
        row(&[
            format!("{}, {generations}", file.file_name().unwrap_or_default().display()),
            shown(&ours),
            shown(&theirs),
            against(ratio, 1.0),
            format!("{:.0}%{}", 100.0 * memory, if memory < 1.0 { "" } else { " (MISSED)" }),
        ]);
        ratio
    });
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("\nThe geometric mean is {}.", against(mean, 3.0));
}
