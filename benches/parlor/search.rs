//! Finding patterns: `life_search` with no flags on the public searches, against rlifesrc and qfind.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use crate::measure::{figure, heading, root, row, scratch, times, with_time_limit};

const NO_RLIFESRC: &str = "rlifesrc is missing. Get it with `cargo install rlifesrc --no-default-features \
    --root build/bench`, or let RLIFESRC name it. QFIND may name qfind.";
const OWN_LIMIT: f64 = 60.0;
const PEER_LIMIT: f64 = 30.0;
/// Shorter times are mostly those of starting a process.
const LEAST_COMPARED: f64 = 0.1;

/// The median of three runs, or one that is slow, and its exit status. `None` if it could not run, or was
/// stopped.
fn timed(command: Command, limit: f64) -> Option<(f64, i32)> {
    let mut command = with_time_limit(command, limit);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut samples = Vec::new();
    while samples.len() < 3 && samples.iter().all(|&(seconds, _)| seconds < 3.0) {
        let start = Instant::now();
        let status = command.status().ok()?.code()?;
        samples.push((start.elapsed().as_secs_f64(), status));
    }
    samples.sort_by(|one, other| one.0.total_cmp(&other.0));
    Some(samples[samples.len() / 2])
}

struct Task<'a>(Vec<&'a str>);

impl Task<'_> {
    fn value(&self, flag: &str) -> Option<&str> {
        self.0.iter().position(|word| *word == flag).map(|at| self.0[at + 1])
    }

    fn rlifesrc(&self) -> Option<Command> {
        let (width, height) = self.value("--box").filter(|_| self.0[0] != "still-life")?.split_once('x')?;
        let (shift, period) = match self.value("--velocity") {
            Some(velocity) => velocity
                .split_once("c/")
                .map(|(shift, period)| (if shift.is_empty() { "1" } else { shift }, period))?,
            None => ("0", self.value("--period")?),
        };
        let mut command =
            Command::new(env::var_os("RLIFESRC").map_or(scratch("bin/rlifesrc"), PathBuf::from));
        command.args([width, height, period, "0", shift, "-s", self.value("--symmetry").unwrap_or("C1")]);
        Some(command)
    }

    /// It counts half of a mirrored ship's width.
    fn qfind(&self) -> Option<Command> {
        let width: u32 = self.value("--width")?.parse().ok()?;
        let (width, symmetry) = match self.value("--symmetry") {
            Some(_) => (width.div_ceil(2), if width % 2 == 1 { "odd" } else { "even" }),
            None => (width, "asymmetric"),
        };
        let mut command = Command::new(env::var_os("QFIND")?);
        command.current_dir(scratch("")).args([
            "-v",
            self.value("--velocity")?,
            "-w",
            &width.to_string(),
            "-s",
            symmetry,
        ]);
        command.args(["-t", "1", "-f", "1", "--dump-mode", "disabled"]);
        Some(command)
    }
}

pub fn run() {
    let corpus = root().join("../shared/corpus");
    let Ok(table) = fs::read_to_string(corpus.join("searches.tsv")) else {
        return println!("This needs the public test files in ../shared/corpus.");
    };
    if env::var_os("RLIFESRC").is_none() && !scratch("bin/rlifesrc").exists() {
        println!("{NO_RLIFESRC}\n");
    }
    heading(&[
        "Search",
        "Answer",
        "Parlor, s",
        "rlifesrc",
        "qfind",
        "Best peer, as recorded",
        "Against the best",
    ]);
    let mut ratios = Vec::new();
    for fields in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let task = Task(fields[0].split(' ').map(|word| word.trim_matches('\'')).collect());
        let mut own = Command::new(root().join("life_search"));
        own.current_dir(&corpus).args(&task.0);
        let own = timed(own, OWN_LIMIT);
        assert!(
            own.is_none_or(|(_, status)| status == i32::from(fields[1] == "none")),
            "{} is wrong",
            fields[0]
        );
        let own = own.map(|(seconds, _)| seconds);
        // A peer that was stopped counts as if it had answered then.
        let recorded: Vec<Option<f64>> =
            fields[2..6].iter().map(|time| time.trim_start_matches('>').parse().ok()).collect();
        let peers = [(task.rlifesrc(), recorded[1]), (task.qfind(), recorded[2])].map(|(peer, recorded)| {
            let peer = peer.filter(|_| recorded.is_some_and(|seconds| seconds < PEER_LIMIT))?;
            timed(peer, PEER_LIMIT).map(|(seconds, _)| seconds)
        });
        let least = |times: &[Option<f64>]| times.iter().flatten().copied().reduce(f64::min);
        let best = least(&[recorded[0], peers[0].or(recorded[1]), peers[1].or(recorded[2]), recorded[3]]);
        let ratio = best.filter(|&best| best >= LEAST_COMPARED).map(|best| best / own.unwrap_or(OWN_LIMIT));
        ratios.extend(ratio);
        let shown = |seconds: Option<f64>| seconds.map_or(String::new(), figure);
        let own = own.map_or(format!("over {OWN_LIMIT}"), figure);
        let name = format!("`{}`", fields[0].replace('|', "\\|"));
        row(&[
            name,
            fields[1].into(),
            own,
            shown(peers[0]),
            shown(peers[1]),
            shown(least(&recorded)),
            ratio.map_or(String::new(), times),
        ]);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nThe geometric mean is {}, and the least {}.", times(mean), times(worst));
}
