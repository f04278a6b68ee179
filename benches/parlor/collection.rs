//! Every Life pattern on the plane in Golly's collection, run until bgolly takes over 0.1 s.

use std::fs;
use std::path::{Path, PathBuf};

use crate::life::{self, GOLLY_PATTERNS, has_bgolly, parlor};
use crate::measure::{self, Sample, figure, heading, row, times};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The generation that a file was saved at, if it is Life on the plane.
fn starting_generation(file: &Path) -> Option<u64> {
    let info = measure::try_once(&mut parlor(file, 0))?.stdout;
    let is_life = info.contains("rule: B3/S23\n") && info.contains("board: plane");
    info.lines().find_map(|line| line.strip_prefix("generation: ")).filter(|_| is_life)?.parse().ok()
}

/// The first power of 4 for which the faster of bgolly's algorithms takes over 0.1 s, and that run.
fn long_run(file: &Path, start: u64) -> Option<(u64, &'static str, Sample)> {
    for generations in (4..=20).map(|power| 1 << (2 * power)) {
        // bgolly counts from generation 0, whatever the file was saved at.
        let (algorithm, sample) = life::faster_bgolly(file, start + generations, 10.0)?;
        if sample.seconds > 0.1 {
            return Some((generations, algorithm, sample));
        }
    }
    None
}

pub fn run() {
    if !has_bgolly() {
        return;
    }
    let mut files = files_under(Path::new(GOLLY_PATTERNS));
    // Some scripts hold a piece of RLE.
    files.retain(|file| file.extension().is_none_or(|extension| extension != "lua" && extension != "py"));
    files.sort();
    let mut results = Vec::new();
    for file in &files {
        let Some(start) = starting_generation(file) else { continue };
        let Some((generations, algorithm, theirs)) = long_run(file, start) else { continue };
        let first = measure::once(&mut parlor(file, generations));
        assert_eq!(life::parlor_population(&first), life::bgolly_population(&theirs), "{}", file.display());
        // Each gets the better of two runs, in turns.
        let again = measure::once(&mut life::bgolly(algorithm, file, start + generations));
        let theirs = theirs.seconds.min(again.seconds);
        let ours = first.seconds.min(measure::once(&mut parlor(file, generations)).seconds);
        let name = format!("{}, 2^{}", file.file_name().unwrap_or_default().display(), generations.ilog2());
        results.push((theirs / ours, [name, figure(ours), format!("{} {algorithm}", figure(theirs))]));
    }
    results.sort_by(|a, b| a.0.total_cmp(&b.0));
    let median = results.get(results.len() / 2).map_or(f64::NAN, |result| result.0);
    let count = results.len();
    let slower = results.iter().filter(|result| result.0 < 1.0).count();
    println!(
        "{count} patterns, with a median of {}; slower on {slower}. The least favourable:\n",
        times(median)
    );
    heading(&["Pattern, generations", "Parlor, s", "bgolly", "Against bgolly"]);
    for (ratio, cells) in results.into_iter().take(5) {
        row(&[&cells[..], &[times(ratio)]].concat());
    }
}
