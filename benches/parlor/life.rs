//! Calling `game_of_life` and its peers.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{self, Sample, root, scratch};

pub const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
pub const NO_LIFELIB: &str = "lifelib is missing. Get it with `python3 -m venv build/bench/venv` and \
    `build/bench/venv/bin/pip install python-lifelib numpy`, or let PYTHON name an interpreter that has it.";

pub fn game_of_life() -> Command {
    Command::new(root().join("game_of_life"))
}

pub fn parlor(file: &Path, generations: u64) -> Command {
    let mut command = game_of_life();
    command.args(["--info", "-g", &generations.to_string()]).arg(file);
    command
}

pub fn parlor_population(sample: &Sample) -> String {
    let population = sample.stdout.lines().find_map(|line| line.strip_prefix("population: "));
    population.expect("--info gives the population").to_owned()
}

/// Writes a 50% soup that fills a torus, and returns its path.
pub fn soup(width: u64, height: u64, rule: &str) -> PathBuf {
    let file = scratch(&format!("soup-{width}x{height}-{}.rle", rule.replace('/', "")));
    let board = format!("{width}x{height}");
    measure::once(
        game_of_life().args(["--random", "--seed", "1", "--board", &board, "--rule", rule, "-o"]).arg(&file),
    );
    file
}

pub const NO_BASELINE: &str =
    "let PARLOR_BASELINE name the folder of another Parlor, in which `make` has run.";

pub fn baseline() -> Option<PathBuf> {
    env::var_os("PARLOR_BASELINE").map(PathBuf::from)
}

/// Says how to get bgolly if it is missing.
pub fn has_bgolly() -> bool {
    let found = Path::new(GOLLY_PATTERNS).exists() && Command::new("bgolly").output().is_ok();
    if !found {
        println!("Skipped: this needs bgolly and its patterns. Get them with `apt-get install golly`.");
    }
    found
}

/// QuickLife is fastest when told to take all the generations in one step.
pub fn bgolly(algorithm: &str, file: &Path, generations: u64) -> Command {
    let mut command = Command::new("bgolly");
    let generations = generations.to_string();
    command.args(["-a", algorithm, "-M", "4000", "-m", &generations]);
    if algorithm == "QuickLife" && generations != "0" {
        command.args(["-i", &generations]);
    }
    command.arg(file);
    command
}

/// From its last line, `generation: population`.
pub fn bgolly_population(sample: &Sample) -> String {
    let last = sample.stdout.lines().last().and_then(|line| line.split_once(": "));
    last.expect("bgolly gives the population").1.trim().replace(',', "")
}

/// The faster of bgolly's two algorithms, unless both take longer than `limit` seconds.
pub fn faster_bgolly(file: &Path, generations: u64, mut limit: f64) -> Option<(&'static str, Sample)> {
    let is_macrocell = file.to_string_lossy().trim_end_matches(".gz").ends_with(".mc");
    let mut faster = None;
    for algorithm in &["HashLife", "QuickLife"][..if is_macrocell { 1 } else { 2 }] {
        let mut command = measure::with_time_limit(bgolly(algorithm, file, generations), limit);
        if let Some(sample) = measure::try_once(&mut command).filter(|sample| sample.seconds < limit) {
            limit = sample.seconds;
            faster = Some((*algorithm, sample));
        }
    }
    faster
}

/// lifelib's own time to load and step, and its memory, without Python's. `stdout` is the population.
pub fn lifelib(file: &Path, generations: u64) -> Option<Sample> {
    self_timed(python("time_lifelib.py").arg(file).arg(generations.to_string()))
}

/// A script in `benches/peers`, run by `PYTHON`, or else by the environment that has lifelib.
pub fn python(script: &str) -> Command {
    let prepared = Some(scratch("venv/bin/python")).filter(|python| python.exists());
    let mut command =
        Command::new(env::var_os("PYTHON").or(prepared.map(Into::into)).unwrap_or("python3".into()));
    command.env("PYTHONPATH", root().join("python")).arg(root().join("benches/peers").join(script));
    command
}

/// Runs a script whose last line is its own seconds, megabytes and result.
pub fn self_timed(command: &mut Command) -> Option<Sample> {
    let report = measure::try_once(command)?.stdout;
    let [seconds, peak_mb, result] = report.lines().last()?.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Sample { seconds: seconds.parse().ok()?, peak_mb: peak_mb.parse().ok()?, stdout: result.into() })
}
