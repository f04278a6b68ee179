//! Other people's patterns, against what their authors say of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::facts;
use crate::support::{bgolly, corpus, fact, root, run, table};

/// Never under valgrind, which would take hours over these.
fn identify(file: &Path) -> String {
    let identified = run(Command::new(root().join("game_of_life")).arg("--identify").arg(file), "");
    assert!(matches!(identified.code, Some(0 | 1)), "{}: {identified:?}", file.display());
    identified.stdout
}

/// The number after "p" or "period-" in a gun's file name.
fn period_in(name: &str) -> Option<u64> {
    let name = name.split_once("period-").map_or(name, |(_, rest)| rest);
    let words = name.split(['-', '.']).map(|word| word.trim_start_matches('p').trim_end_matches("mwss"));
    words.rev().filter(|word| word.len() > 1).find_map(|word| word.parse().ok())
}

/// Some guns come with an eater for their ships, and so are oscillators.
fn repeats_in_golly(file: &Path, report: &str) -> bool {
    let [start, period] = ["settles at", "period"].map(|key| fact(report, key).parse::<u64>().unwrap());
    let cells_at = |generation: u64| {
        let saved = bgolly(fs::read(file).unwrap(), &generation.to_string(), "rle");
        saved.lines().filter(|line| !line.starts_with('#')).collect::<String>()
    };
    cells_at(start + period) == cells_at(start + 2 * period)
}

#[test]
#[ignore = "needs golly"]
fn no_gun_puffer_or_breeder_of_gollys_is_classed_wrongly() {
    let mut verdicts = BTreeMap::<_, Vec<String>>::new();
    for (folder, kind) in
        [("Guns", "gun"), ("Puffers", "puffer"), ("Rakes", "puffer"), ("Breeders", "breeder")]
    {
        for entry in fs::read_dir(Path::new("/usr/share/golly/Patterns/Life").join(folder)).unwrap() {
            let file = entry.unwrap().path();
            let (name, report) = (file.file_name().unwrap().to_string_lossy(), identify(&file));
            let period = || fact(&report, "period").parse::<u64>().unwrap();
            let verdict = match fact(&report, "kind") {
                "undecided" => "undecided",
                "oscillator" if kind == "gun" && repeats_in_golly(&file, &report) => "right",
                // A name gives the stream's period. The cells of the p784 gun take two of those to repeat.
                "gun" if period_in(&name).is_some_and(|named| ![named, 2 * named].contains(&period())) => {
                    "wrong"
                }
                found if found == kind => "right",
                _ => "wrong",
            };
            verdicts
                .entry(verdict)
                .or_default()
                .push(format!("{name}: {}", facts(&report, &["kind", "period"])));
        }
    }
    println!("{verdicts:#?}");
    assert_eq!(verdicts.get("wrong"), None);
    assert!(verdicts["right"].len() >= 43, "{} are right", verdicts["right"].len());
}

/// The kind and period in a comment such as "A period 5 oscillator that was found in 1994".
fn claim(file: &str) -> Option<String> {
    let sentence = file.lines().find_map(|line| line.strip_prefix("#C A period "))?;
    let (period, rest) = sentence.split_once(' ')?;
    let kind = ["oscillator", "spaceship"].into_iter().find(|kind| rest.starts_with(kind))?;
    Some(format!("{kind}, {period}"))
}

#[test]
#[ignore = "needs ../shared"]
fn lifewikis_oscillators_and_ships_have_the_periods_in_their_comments() {
    let (mut checked, mut wrong) = (0, Vec::new());
    for row in table("lifewiki.tsv").iter().filter(|row| row[1] != "refuse") {
        let file = corpus().join("lifewiki").join(&row[0]);
        if let Some(claim) = claim(&String::from_utf8_lossy(&fs::read(&file).unwrap())) {
            let found = facts(&identify(&file), &["kind", "period"]);
            wrong.extend((found != claim).then(|| format!("{}: {found}, not {claim}", row[0])));
            checked += 1;
        }
    }
    assert!(checked > 50 && wrong.is_empty(), "{checked} checked: {wrong:#?}");
}
