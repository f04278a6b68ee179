//! Many-state rules and Larger than Life, with no flags.

use std::path::Path;

use crate::bounded::{Runner, dense, quiet_bgolly, speeds};
use crate::life::{self, GOLLY_PATTERNS, bgolly, has_bgolly, parlor};
use crate::measure::{self, Sample, against, best, figure, heading, row, scratch, times};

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

/// Bosco's rule at range 5, and elsewhere the same shares of the neighbourhood.
fn bosco(range: u64) -> String {
    let [a, b, c] = [34, 45, 58].map(|count| count * (2 * range + 1).pow(2) / 121);
    format!("R{range},C0,M1,S{a}..{c},B{a}..{b},NM")
}

pub fn tori() {
    if !has_bgolly() {
        return;
    }
    heading(&["A soup on a 1024² torus, generations", "Parlor, M cells/s", "bgolly", "Against bgolly"]);
    for (name, rule, algorithm, generations, target) in [
        ("Star Wars", "345/2/4", "Generations", 32, 300.0),
        ("Bosco's rule", &bosco(5), "Larger than Life", 64, 5.0),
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

/// At long ranges a half-full soup dies at once, so these are 40% full, and the dense engine skips no repeats.
fn ranges() {
    const RANGES: [u64; 3] = [5, 50, 500];
    const GENERATIONS: u64 = 64;
    let files = RANGES.map(|range| {
        let file = scratch(&format!("bosco-{range}.rle"));
        let arguments =
            format!("--random --seed 1 --density 40 --board {SIDE}x{SIDE} --rule {} -o", bosco(range));
        measure::once(life::game_of_life().args(arguments.split(' ')).arg(&file));
        file
    });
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
