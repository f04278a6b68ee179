//! The dense engine, computing every generation. The time to load is measured apart and taken off.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::life::{self, bgolly, has_bgolly, parlor};
use crate::limit::Instructions;
use crate::measure::{self, Sample, against, best, figure, heading, in_turns, root, row, scratch, times};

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
    row(&[
        "80 gliders".into(),
        figure(ours / 1e6) + " M",
        figure(theirs / 1e3) + " k",
        against(ours / theirs, 200.0),
    ]);
}

/// A 50% soup on a torus, made by the program in `folder`, which is far sooner than it is read.
fn random(folder: &Path, width: u64, height: u64, threads: u32) -> impl Fn(u64) -> Command + use<> {
    let program = folder.join("game_of_life");
    move |generations| {
        let mut command = Command::new(&program);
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
    if let Some(release) = life::release() {
        heading(&[
            "Torus, generations",
            "Vectors",
            "G cells/s",
            "Limit",
            "Of the limit",
            "Against 1.0.0",
            "Two threads",
        ]);
        for instructions in Instructions::available() {
            TORI.iter().for_each(|&(side, generations)| {
                against_the_limit(&release, &instructions, side, 4 * generations)
            });
        }
        println!();
    }
    if !has_bgolly() {
        return;
    }
    heading(&["Torus, generations", "bgolly, G cells/s", "Against bgolly", "Widths -1, +1, +37"]);
    for ((side, generations), target) in TORI.into_iter().zip([150.0, 65.0, 55.0]) {
        let widths = [side, side - 1, side + 1, side + 37];
        let [a, b, c, d] = widths.map(|width| random(root(), width, side, 1));
        let file = life::soup(side, side, "B3/S23");
        let runners: [Runner; 5] = [&quicklife(&file), &a, &b, &c, &d];
        let [theirs, square, awkward @ ..] = speeds(runners.map(|runner| (runner, generations)));
        let share = |index: usize| awkward[index] * widths[index + 1] as f64 / (square * side as f64);
        row(&[
            format!("{side}², {generations}"),
            figure(theirs * (side * side) as f64 / 1e9),
            against(square / theirs, target),
            [0, 1, 2].map(|index| format!("{:.0}%", 100.0 * share(index))).join(", "),
        ]);
    }
}

fn against_the_limit(release: &Path, instructions: &Instructions, side: u64, generations: u64) {
    let cells = side * side * generations;
    let runners =
        [(root(), 1), (root(), 2), (release, 1)].map(|(folder, threads)| random(folder, side, side, threads));
    let time = |index: usize, generations| {
        measure::once(runners[index](generations).env("PARLOR_SIMD", instructions.name))
    };
    let loaded: [Sample; 3] = in_turns(|index| time(index, 0));
    let [stepped @ .., limit]: [Sample; 4] = in_turns(|index| match index {
        3 => Sample { seconds: instructions.seconds_for(cells), peak_mb: 0.0, stdout: String::new() },
        _ => time(index, generations),
    });
    assert!(
        stepped.iter().all(|sample| life::parlor_population(sample) == life::parlor_population(&stepped[2]))
    );
    let [one, two, theirs] = [0, 1, 2].map(|index| stepped[index].seconds - loaded[index].seconds);
    let percent = 100.0 * limit.seconds / one;
    row(&[
        format!("{side}², {generations}"),
        instructions.name.into(),
        figure(cells as f64 / one / 1e9),
        figure(cells as f64 / limit.seconds / 1e9),
        format!("{percent:.1}% (target 65%{})", if percent < 65.0 { ", MISSED" } else { "" }),
        against(theirs / one, 1.5),
        if side >= 4096 { against(one / two, 1.7) } else { times(one / two) },
    ]);
}

pub fn rules() {
    if !has_bgolly() {
        return;
    }
    const SIDE: u64 = 1024;
    let conway = life::soup(SIDE, SIDE, "B3/S23");
    heading(&["Rule, on a 1024² torus", "G cells/s", "Slower than Life by", "Against bgolly"]);
    let totalistic = ["B36/S23", "B3678/S34678", "B2/S34H", "B13/S012V"].map(|rule| (rule, 1.3));
    for (rule, target) in totalistic.into_iter().chain([("B2-a/S12", 8.0), ("B3/S2-i34q", 8.0)]) {
        let file = life::soup(SIDE, SIDE, rule);
        let [ours, life, theirs] =
            speeds([(&dense(&file, 1), 4096), (&dense(&conway, 1), 4096), (&quicklife(&file), 128)]);
        let verdict = if life / ours > target { ", MISSED" } else { "" };
        row(&[
            rule.into(),
            figure(ours * (SIDE * SIDE) as f64 / 1e9),
            format!("{} (target {target}x{verdict})", times(life / ours)),
            against(ours / theirs, 1.0),
        ]);
    }
}
