//! The census of soups, and the time to identify a methuselah.

use std::fs;
use std::thread::available_parallelism;

use crate::life::{self, game_of_life, has_bgolly};
use crate::measure::{self, figure, heading, row, scratch, times};

const SOUPS: u32 = 10_000;

/// Each with its lifespan.
const METHUSELAHS: [(&str, u64, &str); 3] = [
    ("acorn", 5206, "bo$3bo$2o2b3o!"),
    ("rabbits", 17331, "o3b3o$3o2bo$bo!"),
    ("Lidka", 29053, "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!"),
];

pub fn census() {
    let mut threads = vec![1, available_parallelism().map_or(1, usize::from)];
    threads.dedup();
    heading(&["Threads", "Soups a second", "Peak MB"]);
    for threads in threads {
        let arguments = format!("--census --random --seed 1 --soups {SOUPS} --threads {threads}");
        let [sample] = measure::best([game_of_life().args(arguments.split(' '))]);
        row(&[threads.to_string(), figure(f64::from(SOUPS) / sample.seconds), figure(sample.peak_mb)]);
    }
}

/// bgolly cannot tell when a pattern has settled, so it is told the lifespan and only runs that far.
pub fn identify() {
    if !has_bgolly() {
        return;
    }
    heading(&["Pattern", "--identify, s", "bgolly's run alone, s", "Against bgolly"]);
    for (name, lifespan, rle) in METHUSELAHS {
        let file = scratch(&format!("{name}.rle"));
        fs::write(&file, format!("x = 0, y = 0, rule = B3/S23\n{rle}\n")).expect("build/bench takes a file");
        let [ours, theirs] = measure::best([
            game_of_life().arg("--identify").arg(&file),
            &mut life::bgolly("QuickLife", &file, lifespan),
        ]);
        assert!(ours.stdout.contains(&format!("settles at: {lifespan}\n")), "{}", ours.stdout);
        assert_eq!(life::parlor_population(&ours), life::bgolly_population(&theirs));
        row(&[
            name.into(),
            figure(ours.seconds),
            figure(theirs.seconds),
            times(theirs.seconds / ours.seconds),
        ]);
    }
}
