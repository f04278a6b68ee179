//! One job of each kind: against another build of Parlor, and on more and more threads.

use std::path::Path;
use std::process::Command;

use crate::life::{self, GOLLY_PATTERNS};
use crate::measure::{self, Sample, best, figure, heading, root, row, times};
use crate::plane::{STRUCTURED, plane_soup};

const FROM_FLAGS: [(&str, &str); 8] = [
    ("A 1024² torus", "--random --seed 1 --board 1024x1024 --engine dense -g 32768 --info"),
    ("A 2048² torus", "--random --seed 1 --board 2048x2048 --engine dense -g 16384 --info"),
    ("A 4096² torus", "--random --seed 1 --board 4096x4096 --engine dense -g 4096 --info"),
    ("A 16384² torus", "--random --seed 1 --board 16384x16384 --engine dense -g 1024 --info"),
    ("Star Wars on a 2048² torus", "--random --seed 1 --board 2048x2048 --rule 345/2/4 -g 4096 --info"),
    (
        "Bosco's rule on a 2048² torus",
        "--random --seed 1 --board 2048x2048 --rule R5,C0,M1,S34..58,B34..45,NM -g 256 --info",
    ),
    ("50,000 soups", "--census --soup k_bench --soups 50000"),
    ("Five soups that explode", "--census --soup k_bench --soups 5 --rule B2/S"),
];

const RULE_FILES: [(&str, u64); 2] =
    [("Self-Rep/Devore/Devore-rep.rle", 1 << 24), ("Self-Rep/Codd/golly-constructor.rle.gz", 1 << 19)];

const IN_THE_CORPUS: [(&str, u64); 6] = [
    ("camelship-p3948264.mc.gz", 1 << 20),
    ("gemini.mc.gz", 1 << 15),
    ("waterbear.mc.gz", 1 << 13),
    ("pi.mc.gz", 1 << 30),
    ("linear-propagator-p237228340.mc.gz", 1 << 24),
    ("0hd-demonoid-p438852.mc.gz", 1 << 17),
];

struct Job {
    name: String,
    command: Command,
}

impl Job {
    /// By the build in `folder`.
    fn on(&self, folder: &Path, threads: usize) -> Command {
        let mut command = Command::new(folder.join("game_of_life"));
        command.args(self.command.get_args()).args(["--threads", &threads.to_string()]);
        command
    }
}

/// All whose files are there.
fn jobs() -> Vec<Job> {
    let from_flags = FROM_FLAGS.map(|(name, flags)| {
        let mut command = life::game_of_life();
        command.args(flags.split(' '));
        Job { name: name.into(), command }
    });
    let soups = [1024, 8192].map(|side| (plane_soup(side, "rle"), 8192));
    let golly =
        STRUCTURED.iter().chain(&RULE_FILES).map(|job| (Path::new(GOLLY_PATTERNS).join(job.0), job.1));
    let corpus = IN_THE_CORPUS.map(|job| (root().join("../shared/corpus/large").join(job.0), job.1));
    let (found, missing): (Vec<_>, Vec<_>) =
        soups.into_iter().chain(golly).chain(corpus).partition(|(file, _)| file.exists());
    if !missing.is_empty() {
        println!("{} jobs are left out, which need Golly's patterns or ../shared/corpus.\n", missing.len());
    }
    let from_files = found.into_iter().map(|(file, generations)| Job {
        name: format!("{}, 2^{}", file.file_name().unwrap_or_default().display(), generations.ilog2()),
        command: life::parlor(&file, generations),
    });
    from_flags.into_iter().chain(from_files).collect()
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn against_baseline() {
    let Some(baseline) = life::baseline() else { return println!("Skipped: {}", life::NO_BASELINE) };
    let jobs = jobs();
    heading(&[
        "Job",
        "The baseline on one thread, s (MB)",
        "Speed (memory) against it",
        "Both on every core",
    ]);
    for job in jobs {
        let [theirs, ours, theirs_on_all, ours_on_all] = best([
            job.on(&baseline, 1),
            job.on(root(), 1),
            job.on(&baseline, cores()),
            job.on(root(), cores()),
        ]);
        // Versions may word a census differently.
        let population = |sample: &Sample| {
            sample.stdout.lines().find(|line| line.starts_with("population: ")).map(str::to_owned)
        };
        assert_eq!(population(&ours), population(&theirs), "{}", job.name);
        let compared = |ours: &Sample, theirs: &Sample| {
            format!(
                "{} ({:.0}%)",
                times(theirs.seconds / ours.seconds),
                100.0 * ours.peak_mb / theirs.peak_mb
            )
        };
        row(&[job.name, theirs.cost(), compared(&ours, &theirs), compared(&ours_on_all, &theirs_on_all)]);
    }
}

/// Each power of two up to the number of cores, and that number.
pub fn by_threads() {
    let counts: Vec<_> = (2..=cores()).filter(|&count| count.is_power_of_two() || count == cores()).collect();
    let jobs = jobs();
    let gains: Vec<_> = counts.iter().map(|count| format!("Gain from {count}")).collect();
    heading(
        &["Job", "One thread, s"].into_iter().chain(gains.iter().map(String::as_str)).collect::<Vec<_>>(),
    );
    for job in jobs {
        let mut commands: Vec<_> = [1].iter().chain(&counts).map(|&count| job.on(root(), count)).collect();
        let samples = measure::all_in_turns(commands.len(), &mut |index| measure::once(&mut commands[index]));
        assert!(samples.iter().all(|sample| sample.stdout == samples[0].stdout), "{}", job.name);
        let gains = samples[1..].iter().map(|sample| times(samples[0].seconds / sample.seconds));
        row(&[job.name, figure(samples[0].seconds)].into_iter().chain(gains).collect::<Vec<_>>());
    }
}
