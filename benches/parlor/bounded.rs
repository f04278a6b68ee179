//! The dense engine, computing every generation. The time to load is measured apart and taken off.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::life::{self, bgolly, has_bgolly, parlor};
use crate::limit::Instructions;
use crate::measure::{self, Sample, best, figure, heading, in_turns, row, scratch, times};

/// The side of each torus, and its generations.
const TORI: [(u64, u64); 3] = [(1024, 1024), (4096, 256), (16384, 64)];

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
    row(&["80 gliders".into(), figure(ours / 1e6) + " M", figure(theirs / 1e3) + " k", times(ours / theirs)]);
}

/// A 50% soup on a torus, which is made far sooner than it is read.
fn random(width: u64, height: u64, threads: u32) -> impl Fn(u64) -> Command {
    move |generations| {
        let mut command = life::game_of_life();
        command.args(["--random", "--seed", "1", "--board", &format!("{width}x{height}"), "--info"]);
        command.args([
            "--engine",
            "dense",
            "--threads",
            &threads.to_string(),
            "-g",
            &generations.to_string(),
        ]);
        command
    }
}

pub fn tori() {
    heading(&["Torus, generations", "Vectors", "G cells/s", "Limit", "Of the limit", "Two threads"]);
    for instructions in Instructions::available() {
        TORI.iter().for_each(|&(side, generations)| against_the_limit(&instructions, side, 4 * generations));
    }
    println!();
    if !has_bgolly() {
        return;
    }
    heading(&["Torus, generations", "bgolly, G cells/s", "Against bgolly", "Widths -1, +1, +37"]);
    for (side, generations) in TORI {
        let widths = [side, side - 1, side + 1, side + 37];
        let [a, b, c, d] = widths.map(|width| random(width, side, 1));
        let file = life::soup(side, side, "B3/S23");
        let runners: [Runner; 5] = [&quicklife(&file), &a, &b, &c, &d];
        let [theirs, square, awkward @ ..] = speeds(runners.map(|runner| (runner, generations)));
        let share = |index: usize| awkward[index] * widths[index + 1] as f64 / (square * side as f64);
        row(&[
            format!("{side}², {generations}"),
            figure(theirs * (side * side) as f64 / 1e9),
            times(square / theirs),
            [0, 1, 2].map(|index| format!("{:.0}%", 100.0 * share(index))).join(", "),
        ]);
    }
}

fn against_the_limit(instructions: &Instructions, side: u64, generations: u64) {
    let cells = side * side * generations;
    let runners = [1, 2].map(|threads| random(side, side, threads));
    let time = |index: usize, generations| {
        measure::once(runners[index](generations).env("PARLOR_SIMD", instructions.name))
    };
    let loaded: [Sample; 2] = in_turns(|index| time(index, 0));
    let [stepped @ .., limit]: [Sample; 3] = in_turns(|index| match index {
        2 => Sample { seconds: instructions.seconds_for(cells), peak_mb: 0.0, stdout: String::new() },
        _ => time(index, generations),
    });
    assert_eq!(stepped[0].stdout, stepped[1].stdout);
    let [one, two] = [0, 1].map(|index| stepped[index].seconds - loaded[index].seconds);
    row(&[
        format!("{side}², {generations}"),
        instructions.name.into(),
        figure(cells as f64 / one / 1e9),
        figure(cells as f64 / limit.seconds / 1e9),
        format!("{:.0}%", 100.0 * limit.seconds / one),
        times(one / two),
    ]);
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
            speeds([(&dense(&file, 1), 4096), (&dense(&conway, 1), 4096), (&quicklife(&file), 128)]);
        row(&[
            rule.into(),
            figure(ours * (SIDE * SIDE) as f64 / 1e9),
            times(life / ours),
            times(ours / theirs),
        ]);
    }
}
