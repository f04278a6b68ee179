//! Large patterns on HashLife, with one thread and with two, against the release.

use std::path::Path;
use std::process::Command;

use crate::life::{self, GOLLY_PATTERNS, parlor};
use crate::measure::{Sample, against, best, figure, heading, root, row, times};
use crate::plane::STRUCTURED;

const IN_THE_CORPUS: [(&str, u64); 5] = [
    ("camelship-p3948264.mc.gz", 1 << 20),
    ("gemini.mc.gz", 1 << 15),
    ("waterbear.mc.gz", 1 << 13),
    ("pi.mc.gz", 1 << 30),
    ("linear-propagator-p237228340.mc.gz", 1 << 24),
];

/// Prints a row, and returns the speeds with one thread and with two, as multiples of the release's.
fn compare(release: &Path, file: &Path, generations: u64) -> [f64; 2] {
    let with_threads = |mut command: Command, threads: &str| {
        command.args(["--threads", threads]);
        command
    };
    let mut old = Command::new(release.join("game_of_life"));
    old.args(parlor(file, generations).get_args());
    let [old, one, two] = best([
        with_threads(old, "2"),
        with_threads(parlor(file, generations), "1"),
        with_threads(parlor(file, generations), "2"),
    ]);
    let compared = |ours: &Sample| {
        assert_eq!(life::parlor_population(ours), life::parlor_population(&old), "{}", file.display());
        let memory = ours.peak_mb / old.peak_mb;
        let note = if memory > 1.0 { ", MISSED" } else { "" };
        format!("{} ({:.0}%{note})", times(old.seconds / ours.seconds), 100.0 * memory)
    };
    row(&[
        format!("{}, 2^{}", file.file_name().unwrap_or_default().display(), generations.ilog2()),
        format!("{} ({:.0})", figure(old.seconds), old.peak_mb),
        compared(&one),
        compared(&two),
    ]);
    [one, two].map(|ours| old.seconds / ours.seconds)
}

pub fn run() {
    let (golly, corpus) = (Path::new(GOLLY_PATTERNS), root().join("../shared/corpus/large"));
    if !golly.exists() || !corpus.exists() {
        return println!("Skipped: this needs Golly's patterns, and those in ../shared/corpus/large.");
    }
    let Some(release) = life::release() else { return };
    heading(&["Pattern, generations", "1.0.0, s (MB)", "Speed (memory) with one thread", "With two"]);
    let files = STRUCTURED.map(|(name, generations)| (golly.join(name), generations)).into_iter();
    let files = files.chain(IN_THE_CORPUS.map(|(name, generations)| (corpus.join(name), generations)));
    let ratios: Vec<_> = files.map(|(file, generations)| compare(&release, &file, generations)).collect();
    let mean =
        |at: usize| ratios.iter().map(|ratio| ratio[at]).product::<f64>().powf(1.0 / ratios.len() as f64);
    row(&["Geometric mean".into(), String::new(), times(mean(0)), against(mean(1), 2.0)]);
}
