//! The census of soups, and the time to identify a methuselah.

use std::fs;
use std::process::Command;

use crate::life::{self, game_of_life, has_bgolly};
use crate::measure::{self, Sample, against, figure, heading, row, scratch, times};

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

/// A search by `program`, on so many threads.
fn search(mut program: Command, soups: &str, count: u32, threads: u32) -> Command {
    program.args(format!("--census {soups} --soups {count} --threads {threads}").split(' '));
    program
}

/// The release has no ids, so their soups are set against its seeds, which are just as large and dense.
pub fn census() {
    let Some(release) = life::release() else { return };
    let release = || Command::new(release.join("game_of_life"));
    let [released, seeds, seeds_on_two, ids, ids_on_two] = measure::best([
        search(release(), SEEDS, SOUPS, 1),
        search(game_of_life(), SEEDS, SOUPS, 1),
        search(game_of_life(), SEEDS, SOUPS, 2),
        search(game_of_life(), IDS, SOUPS, 1),
        search(game_of_life(), IDS, SOUPS, 2),
    ]);
    assert_eq!(seeds.stdout, released.stdout);
    let rate = |sample: &Sample| figure(f64::from(SOUPS) / sample.seconds);
    heading(&[
        "Soups of Life",
        "A second (peak MB)",
        "1.0.0",
        "Against 1.0.0",
        "On two threads",
        "Gain from two",
    ]);
    for (name, one, two) in [("Seeds", seeds, seeds_on_two), ("Catagolue's, C1", ids, ids_on_two)] {
        assert_eq!(one.stdout, two.stdout);
        row(&[
            name.into(),
            format!("{} ({:.0})", rate(&one), one.peak_mb),
            rate(&released),
            against(released.seconds / one.seconds, 3.0),
            rate(&two),
            against(one.seconds / two.seconds, 1.8),
        ]);
    }

    println!();
    heading(&["Soups that explode", "Milliseconds each", "1.0.0", "Against 1.0.0"]);
    for (name, rule) in [("Seeds", "B2/S"), ("Maze", "B3/S12345")] {
        let soups = format!("{SEEDS} --rule {rule}");
        let [ours, theirs] = [game_of_life(), release()]
            .map(|program| measure::once(&mut search(program, &soups, EXPLOSIONS, 1)));
        assert_eq!(ours.stdout, theirs.stdout);
        let each = |sample: &Sample| figure(1000.0 * sample.seconds / f64::from(EXPLOSIONS));
        row(&[
            format!("{name} (`{rule}`)"),
            each(&ours),
            each(&theirs),
            times(theirs.seconds / ours.seconds),
        ]);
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
