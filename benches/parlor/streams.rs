//! Self-constructing patterns: StreamLife against gol_engines', and how well `auto` chooses between it and HashLife.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::life::{self, parlor};
use crate::measure::{self, Sample, best, figure, heading, in_turns, root, row, scratch, times};

/// Each with the power of two that it runs to.
const DEMONOID: (&str, u32) = ("0hd-demonoid-p438852.mc.gz", 17);
const OTHERS: [(&str, u32); 4] = [
    ("linear-propagator-p237228340.mc.gz", 24),
    ("camelship-p3948264.mc.gz", 20),
    ("gemini.mc.gz", 15),
    ("waterbear.mc.gz", 13),
];

const NO_GOL_ENGINES: &str = "gol_engines is missing. Get it with `cargo install gol_engines --features cli_deps \
    --root build/bench`, or let GOL_ENGINES name its gol_engines_cli.";

fn large(name: &str) -> PathBuf {
    root().join("../shared/corpus/large").join(name)
}

/// The time of its StreamLife's step alone, on every core. `stdout` is the population.
fn gol_engines(file: &Path, power: u32) -> Option<Sample> {
    let program = env::var_os("GOL_ENGINES").map_or(scratch("bin/gol_engines_cli"), PathBuf::from);
    let mut command = Command::new(program);
    // A table of 1 GiB is enough, and faster than a larger one.
    let options =
        format!("-e streamlife -m 1 -p -g {power} -w {}", std::thread::available_parallelism().ok()?);
    command.arg("update").arg(file).args(options.split(' ')).arg("-o").arg(scratch("gol_engines.mc"));
    let mut child = command.stdout(Stdio::piped()).spawn().ok()?;
    // It prints tenths of a second, so the step is timed by when its lines arrive.
    let lines = BufReader::new(child.stdout.take()?).lines().map_while(Result::ok);
    let lines: Vec<_> = lines.map(|line| (Instant::now(), line)).collect();
    child.wait().ok()?;
    let find = |start: &str| lines.iter().find(|(_, line)| line.starts_with(start));
    let seconds = (find("Updated pattern")?.0 - find("Loaded pattern")?.0).as_secs_f64();
    let stdout = find("Population")?.1.chars().filter(char::is_ascii_digit).collect();
    Some(Sample { seconds, peak_mb: f64::NAN, stdout })
}

fn against_peers((name, power): (&str, u32)) {
    let file = large(name);
    if gol_engines(&file, 0).is_none() {
        return println!("{NO_GOL_ENGINES}");
    }
    let [ours, theirs] = in_turns(|contender| match contender {
        0 => measure::once(&mut parlor(&file, 1 << power)),
        _ => gol_engines(&file, power).expect("gol_engines runs it"),
    });
    assert_eq!(life::parlor_population(&ours), theirs.stdout, "{name}");
    heading(&["Pattern, generations", "Parlor, s (MB)", "gol_engines' step", "Against that"]);
    row(&[
        format!("{name}, 2^{power}"),
        ours.cost(),
        figure(theirs.seconds),
        times(theirs.seconds / ours.seconds),
    ]);
}

pub fn run() {
    if !large(DEMONOID.0).exists() {
        return println!("Skipped: this needs the public test files in ../shared/corpus.");
    }
    against_peers(DEMONOID);
    println!();
    heading(&["Pattern, generations", "auto, s (MB)", "hashlife", "streamlife", "auto against the faster"]);
    for (name, power) in [DEMONOID].into_iter().chain(OTHERS) {
        let samples = best(["auto", "hashlife", "streamlife"].map(|engine| {
            let mut command = parlor(&large(name), 1 << power);
            command.args(["--engine", engine]);
            command
        }));
        assert!(samples.iter().all(|sample| sample.stdout == samples[0].stdout), "{name}");
        let ratio = times(samples[1].seconds.min(samples[2].seconds) / samples[0].seconds);
        row(&[&[format!("{name}, 2^{power}")], &samples.each_ref().map(Sample::cost)[..], &[ratio]].concat());
    }
}
