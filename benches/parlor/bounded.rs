//! The dense engine, computing every generation. The time to load is measured apart and taken off.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::life::{self, bgolly, has_bgolly, parlor};
use crate::measure::{self, against, best, figure, heading, row, scratch, times};

/// Cells a second at 19 operations for 256 cells, four operations a cycle and 3.1 GHz: an AVX2 Zen 3's limit.
const AVX2_LIMIT: f64 = 166e9;

/// A command for some generations of a file.
pub type Runner<'a> = &'a dyn Fn(u64) -> Command;

pub fn dense(file: &Path, threads: u32) -> impl Fn(u64) -> Command {
    move |generations| {
        let mut command = parlor(file, generations);
        command.args(["--engine", "dense", "--threads", &threads.to_string()]);
        command
    }
}

fn quicklife(file: &Path) -> impl Fn(u64) -> Command {
    quiet_bgolly("QuickLife", file)
}

/// On a bounded board, bgolly prints every generation unless it is told twice to be quiet.
pub fn quiet_bgolly(algorithm: &str, file: &Path) -> impl Fn(u64) -> Command {
    let theirs = life::bgolly_population(&measure::once(&mut bgolly(algorithm, file, 8)));
    assert_eq!(life::parlor_population(&measure::once(&mut parlor(file, 8))), theirs, "{}", file.display());
    move |generations| {
        let mut command = Command::new("bgolly");
        command.args(["-q", "-q"]).args(bgolly(algorithm, file, generations).get_args());
        command
    }
}

/// The generations a second of each runner, over so many generations.
pub fn speeds<const N: usize>(runs: [(Runner, u64); N]) -> [f64; N] {
    let loaded = best(runs.map(|(runner, _)| runner(0)));
    let stepped = best(runs.map(|(runner, generations)| runner(generations)));
    std::array::from_fn(|index| runs[index].1 as f64 / (stepped[index].seconds - loaded[index].seconds))
}

pub fn classic() {
    if !has_bgolly() {
        return;
    }
    let band: String = ["bo3b", "2bo2b", "3o2b"].map(|cells| cells.repeat(16) + "$").concat();
    let file = scratch("gliders.rle");
    let text = format!(
        "x = 80, y = 25, rule = B3/S23:T80,25\n{}!\n",
        [band.as_str(); 5].join("2$").replace("$2$", "3$")
    );
    fs::write(&file, text).expect("the scratch folder is writable");
    assert_eq!(
        life::parlor_population(&measure::once(&mut parlor(&file, 1000))),
        "400",
        "80 gliders survive"
    );

    let [ours, theirs] = speeds([(&dense(&file, 1), 10_000_000), (&quicklife(&file), 20_000)]);
    heading(&["80x25 torus", "Parlor, generations/s", "bgolly", "Against bgolly"]);
    row(&[
        "80 gliders".into(),
        figure(ours / 1e6) + " M",
        figure(theirs / 1e3) + " k",
        against(ours / theirs, 200.0),
    ]);
}

pub fn tori() {
    if !has_bgolly() {
        return;
    }
    heading(&[
        "Torus, generations",
        "G cells/s",
        "Of the AVX2 limit",
        "bgolly",
        "Against bgolly",
        "Two threads",
        "Widths -1, +1, +37",
    ]);
    for (side, generations, target) in [(1024, 1024, 150.0), (4096, 256, 65.0), (16384, 64, 55.0)] {
        let (file, cells) = (life::soup(side, side, "B3/S23"), (side * side) as f64);
        let [ours, theirs] = speeds([(&dense(&file, 1), generations), (&quicklife(&file), generations)]);
        // Our own ratios come from longer runs, in which the time to load is less of a disturbance.
        let widths = [side - 1, side + 1, side + 37];
        let [a, b, c] = widths.map(|width| life::soup(width, side, "B3/S23"));
        let runners = [dense(&file, 1), dense(&file, 2), dense(&a, 1), dense(&b, 1), dense(&c, 1)];
        let [one, two, awkward @ ..] =
            speeds(runners.each_ref().map(|runner| (runner as Runner, 4 * generations)));
        let awkward = [0, 1, 2].map(|index| {
            format!("{:.0}%", 100.0 * awkward[index] * widths[index] as f64 / (one * side as f64))
        });
        row(&[
            format!("{side}², {generations}"),
            figure(ours * cells / 1e9),
            format!("{:.0}%", 100.0 * ours * cells / AVX2_LIMIT),
            figure(theirs * cells / 1e9),
            against(ours / theirs, target),
            if side >= 4096 { against(two / one, 1.3) } else { times(two / one) },
            awkward.join(", "),
        ]);
    }
}

pub fn rules() {
    if !has_bgolly() {
        return;
    }
    const SIDE: u64 = 1024;
    let conway = life::soup(SIDE, SIDE, "B3/S23");
    heading(&["Rule, on a 1024² torus", "G cells/s", "Slower than Life by", "Against bgolly"]);
    for rule in ["B36/S23", "B3678/S34678", "B2/S34H", "B13/S012V", "B2-a/S12", "B3/S2-i34q"] {
        let file = life::soup(SIDE, SIDE, rule);
        let [ours, life, theirs] =
            speeds([(&dense(&file, 1), 2048), (&dense(&conway, 1), 2048), (&quicklife(&file), 128)]);
        row(&[
            rule.into(),
            figure(ours * (SIDE * SIDE) as f64 / 1e9),
            times(life / ours),
            against(ours / theirs, 1.0),
        ]);
    }
}
