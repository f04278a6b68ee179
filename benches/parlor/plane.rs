//! Whole runs on the plane, with no flags.

use std::fs;
use std::path::{Path, PathBuf};

use crate::life::{self, GOLLY_PATTERNS, bgolly, has_bgolly, parlor};
use crate::measure::{self, Sample, best, figure, heading, in_turns, row, scratch, times};

pub const STRUCTURED: [(&str, u64); 4] = [
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
    ("HashLife/metacatacryst.mc", 1 << 30),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 21),
];

/// A soup with no board, saved with this extension.
pub fn plane_soup(side: u64, extension: &str) -> PathBuf {
    let file = scratch(&format!("plane-soup-{side}.{extension}"));
    measure::once(
        life::game_of_life()
            .args(["--board", "plane", "-o"])
            .arg(&file)
            .arg(life::soup(side, side, "B3/S23")),
    );
    file
}

/// Prints a row, and returns the ratios to bgolly and, if it is installed, to lifelib.
fn compare(file: &Path, generations: u64) -> (f64, Option<f64>) {
    let (algorithm, _) = life::faster_bgolly(file, generations, 120.0).expect("bgolly runs it");
    let sample = |contender| match contender {
        0 => measure::once(&mut parlor(file, generations)),
        1 => measure::once(&mut bgolly(algorithm, file, generations)),
        _ => life::lifelib(file, generations).expect("lifelib runs it"),
    };
    let (ours, golly, lifelib) = if life::lifelib(file, 0).is_some() {
        let [ours, golly, lifelib] = in_turns(sample);
        (ours, golly, Some(lifelib))
    } else {
        let [ours, golly] = in_turns(sample);
        (ours, golly, None)
    };

    let population = life::parlor_population(&ours);
    assert_eq!(life::bgolly_population(&golly), population, "{}", file.display());
    assert!(lifelib.iter().all(|lifelib| lifelib.stdout == population), "{}", file.display());

    let ratios =
        (golly.seconds / ours.seconds, lifelib.as_ref().map(|lifelib| lifelib.seconds / ours.seconds));
    row(&[
        format!("{}, {generations}", file.file_name().unwrap_or_default().display()),
        ours.cost(),
        format!("{} {algorithm}", golly.cost()),
        lifelib.as_ref().map(Sample::cost).unwrap_or_default(),
        times(ratios.0),
        ratios.1.map(times).unwrap_or_default(),
    ]);
    ratios
}

pub fn stepping() {
    if !has_bgolly() {
        return;
    }
    let patterns = Path::new(GOLLY_PATTERNS);
    heading(&[
        "Pattern, generations",
        "Parlor, s (MB)",
        "bgolly",
        "lifelib",
        "Against bgolly",
        "Against lifelib",
    ]);
    let structured = STRUCTURED.map(|(file, generations)| compare(&patterns.join(file), generations));
    compare(&plane_soup(1024, "rle"), 10_000);
    compare(&patterns.join("Life/Methuselahs/lidka-predecessor.rle"), 30_000);

    let mean = |product: f64| product.powf(1.0 / structured.len() as f64);
    let to_lifelib: Option<f64> = structured.iter().map(|ratios| ratios.1).product();
    let to_bgolly = structured.iter().map(|ratios| ratios.0).product();
    let means = [Some(to_bgolly), to_lifelib].map(|product| product.map(mean).map(times).unwrap_or_default());
    row(&[&["The first four, geometric mean", "", "", ""].map(String::from)[..], &means].concat());
    if to_lifelib.is_none() {
        println!("\n{}", life::NO_LIFELIB);
    }
}

pub fn reading() {
    if !has_bgolly() {
        return;
    }
    heading(&["File", "MB", "Parlor, s", "bgolly", "Against bgolly"]);
    for (name, file, algorithm) in [
        ("RLE of a 4096² soup", life::soup(4096, 4096, "B3/S23"), "QuickLife"),
        ("Macrocell of the same", plane_soup(4096, "mc"), "HashLife"),
        ("The demonoid's macrocell", Path::new(GOLLY_PATTERNS).join(STRUCTURED[3].0), "HashLife"),
    ] {
        let [ours, theirs] = best([parlor(&file, 0), bgolly(algorithm, &file, 0)]);
        assert_eq!(life::parlor_population(&ours), life::bgolly_population(&theirs), "{name}");
        let megabytes = fs::metadata(&file).map_or(0, |facts| facts.len()) as f64 / 1e6;
        row(&[
            name.into(),
            figure(megabytes),
            figure(ours.seconds),
            figure(theirs.seconds),
            times(theirs.seconds / ours.seconds),
        ]);
    }
    let [fill] = best([life::game_of_life().args("--random --seed 1 --board 65536x65536 --info".split(' '))]);
    println!("\n`--random --info` fills and counts 65536² cells (512 MiB) in {} s.", figure(fill.seconds));
}
