//! Many-state rules and Larger than Life.

use std::path::Path;

use crate::bounded::{Runner, dense, quiet_bgolly, speeds};
use crate::life::{self, GOLLY_PATTERNS, bgolly, has_bgolly, parlor};
use crate::measure::{self, Sample, best, figure, heading, row, times};

const SIDE: u64 = 1024;
const CELLS: f64 = (SIDE * SIDE) as f64;
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

const MACHINES: [(&str, &str, u64); 6] = [
    ("Self-Rep/Codd/golly-constructor.rle.gz", "RuleLoader", 1 << 19),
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
    against_life();
    println!();
    markings();
    if !has_bgolly() {
        return;
    }
    println!();
    heading(&["A soup on a 1024² torus, generations", "Parlor, M cells/s", "bgolly", "Against bgolly"]);
    for (name, rule, algorithm, generations) in [
        ("Star Wars", "345/2/4", "Generations", 32),
        ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 64),
    ] {
        let file = life::soup(SIDE, SIDE, rule);
        let ours = |generations| parlor(&file, generations);
        let [ours, theirs] = speeds([(&ours, generations), (&quiet_bgolly(algorithm, &file), generations)]);
        row(&[
            format!("{name}, {generations}"),
            figure(ours * CELLS / 1e6),
            figure(theirs * CELLS / 1e6),
            times(ours / theirs),
        ]);
    }
}

/// The dense engine is named so that no repeats are skipped.
fn against_life() {
    const SIDE: u64 = 2048;
    let [five, ten, fifty, most] = [5, 10, 50, 500].map(restless);
    let rules = [
        ("Life", "B3/S23", 1 << 13),
        ("Star Wars, 4 states", "345/2/4", 1 << 11),
        ("Bombers, 25 states", "345/24/25", 1 << 10),
        ("Range 2", "R2,C2,S6-11,B7-9", 1 << 10),
        ("Range 2, with ten ranges of counts", "R2,C2,S2-3,5,7,9-10,13,B3,5,7-8,11,14", 1 << 9),
        ("Range 2, a circle", "R2,C2,S5-9,B6-8,NC", 1 << 10),
        ("Range 2, a diamond", "R2,C2,S2-4,B3-4,NN", 1 << 10),
        ("Range 5", &five, 1 << 9),
        ("Range 10", &ten, 1 << 8),
        ("Range 50", &fifty, 64),
        ("Range 500", &most, 32),
    ];
    let files = rules.map(|(_, rule, _)| life::soup(SIDE, SIDE, rule));
    let runners = files.each_ref().map(|file| dense(file, 1));
    let rates: [f64; 11] = speeds(std::array::from_fn(|index| (&runners[index] as Runner, rules[index].2)));
    heading(&["A soup on a 2048² torus, one thread", "G cells/s", "Of Life's cost a cell"]);
    for ((name, ..), rate) in rules.into_iter().zip(rates) {
        row(&[name.into(), figure(rate * (SIDE * SIDE) as f64 / 1e9), times(rates[0] / rate)]);
    }
}

fn markings() {
    const RULES: [&str; 3] = ["B3/S23", "LifeHistory", "LifeSuper"];
    let file = life::soup(SIDE, SIDE, RULES[0]);
    let samples = best(RULES.map(|rule| {
        let mut command = life::game_of_life();
        command.args(["--board", "plane", "--threads", "1", "-g", "2000", "--rule", rule, "-o"]);
        command.arg(measure::scratch("marked.rle")).arg(&file);
        command
    }));
    heading(&["A 1024² soup on the plane for 2,000 generations, and saved", "s", "Of Life's time"]);
    for (rule, sample) in RULES.into_iter().zip(&samples) {
        row(&[rule.into(), figure(sample.seconds), times(sample.seconds / samples[0].seconds)]);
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
            times(ratio),
            format!("{:.0}%", 100.0 * memory),
        ]);
        ratio
    });
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("\nThe geometric mean is {}.", times(mean));
}
