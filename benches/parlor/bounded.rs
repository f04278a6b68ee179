//! The dense engine, computing every generation. The time to load is measured apart and taken off.

use std::fs;
use std::path::Path;

use crate::life::{self, bgolly, has_bgolly, parlor};
use crate::measure::{self, against, best, figure, heading, row, scratch, times};

/// Cells a second at 19 operations for 256 cells, four operations a cycle and 3.1 GHz: an AVX2 Zen 3's limit.
const AVX2_LIMIT: f64 = 166e9;

/// Generations a second.
fn our_speed(file: &Path, generations: u64, threads: u32) -> f64 {
    let [loaded, stepped] = [0, generations].map(|generations| {
        best(parlor(file, generations).args(["--engine", "dense", "--threads", &threads.to_string()])).seconds
    });
    generations as f64 / (stepped - loaded)
}

/// Generations a second, once the cells have been checked against ours.
fn bgollys_speed(file: &Path, generations: u64) -> f64 {
    let [loaded, stepped] = [0, generations]
        .map(|generations| best(bgolly("QuickLife", file, generations).args(["-q", "-q"])).seconds);
    let theirs = life::bgolly_population(&measure::once(&mut bgolly("QuickLife", file, 8)));
    assert_eq!(life::parlor_population(&measure::once(&mut parlor(file, 8))), theirs, "{}", file.display());
    generations as f64 / (stepped - loaded)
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

    let (ours, theirs) = (our_speed(&file, 20_000_000, 1), bgollys_speed(&file, 50_000));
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
        let (theirs, ours) = (bgollys_speed(&file, generations), our_speed(&file, generations, 1));
        // Our own ratios come from longer runs, in which the time to load is less of a disturbance.
        let [one, two] = [1, 2].map(|threads| our_speed(&file, 8 * generations, threads));
        let awkward = [side - 1, side + 1, side + 37].map(|width| {
            let speed = our_speed(&life::soup(width, side, "B3/S23"), 8 * generations, 1);
            format!("{:.0}%", 100.0 * speed * width as f64 / (one * side as f64))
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
    let life = our_speed(&life::soup(SIDE, SIDE, "B3/S23"), 4096, 1);
    heading(&["Rule, on a 1024² torus", "G cells/s", "Slower than Life by", "Against bgolly"]);
    for rule in ["B36/S23", "B3678/S34678", "B2/S34H", "B13/S012V", "B2-a/S12", "B3/S2-i34q"] {
        let file = life::soup(SIDE, SIDE, rule);
        let (ours, theirs) = (our_speed(&file, 4096, 1), bgollys_speed(&file, 256));
        row(&[
            rule.into(),
            figure(ours * (SIDE * SIDE) as f64 / 1e9),
            times(life / ours),
            against(ours / theirs, 1.0),
        ]);
    }
}
