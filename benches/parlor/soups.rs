//! The census of soups, and the time to identify a methuselah.

use std::fs;
use std::process::Command;

use crate::life::{self, game_of_life, has_bgolly};
use crate::measure::{self, Sample, figure, heading, row, scratch, times};

const SOUPS: u32 = 50_000;
const EXPLOSIONS: u32 = 5;
const SEEDS: &str = "--random --seed 1";
const IDS: &str = "--soup k_bench";

/// Each with its lifespan.
const METHUSELAHS: [(&str, u64, &str); 3] = [
    ("acorn", 5206, "bo$3bo$2o2b3o!"),
    ("rabbits", 17331, "o3b3o$3o2bo$bo!"),
    ("Lidka", 29053, "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!"),
];

fn search(soups: &str, count: u32, threads: u32) -> Command {
    let mut program = game_of_life();
    program.args(format!("--census {soups} --soups {count} --threads {threads}").split(' '));
    program
}

pub fn census() {
    let rate = |sample: &Sample| figure(f64::from(SOUPS) / sample.seconds);
    heading(&["Soups of Life", "A second (peak MB)", "On two threads", "Gain from two"]);
    for (name, soups) in [("Seeds", SEEDS), ("Catagolue's, C1", IDS)] {
        let [one, two] = measure::best([1, 2].map(|threads| search(soups, SOUPS, threads)));
        assert_eq!(one.stdout, two.stdout);
        row(&[
            name.into(),
            format!("{} ({:.0})", rate(&one), one.peak_mb),
            rate(&two),
            times(one.seconds / two.seconds),
        ]);
    }

    println!();
    heading(&["Soups that explode", "Milliseconds each"]);
    for (name, rule) in [("Seeds", "B2/S"), ("Maze", "B3/S12345")] {
        let sample = measure::once(&mut search(&format!("{SEEDS} --rule {rule}"), EXPLOSIONS, 1));
        row(&[format!("{name} (`{rule}`)"), figure(1000.0 * sample.seconds / f64::from(EXPLOSIONS))]);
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
