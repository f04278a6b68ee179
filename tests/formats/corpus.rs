//! Real files and their right results.

use std::fs;
use std::path::Path;

use crate::support::{Run, command, corpus, run, scratch, table};
use crate::{fact, life_on, without_comments};

/// The live cells of a board, from the corner of their bounding box.
fn shape(board: &str) -> Vec<(usize, usize)> {
    let rows = board.lines().enumerate();
    let cells: Vec<_> = rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x, y))).collect();
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - cells[0].1)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn students_boards_are_read_as_their_authors_meant_with_a_note_only_where_one_is_due() {
    for row in table("students.tsv") {
        let file = corpus().join("students").join(&row[0]);
        let expected = fs::read_to_string(file.with_extension("cells")).unwrap();
        let run = life_on(&file.with_extension("txt"), &["--format", "cells"]);
        assert_eq!(
            run.stderr.lines().any(|note| !note.contains("not saved")),
            row[2] == "yes",
            "{row:?} {}",
            run.stderr
        );
        match &*row[1] {
            "exact" => assert_eq!(run.ok(), expected, "{row:?}"),
            _ => assert_eq!(shape(&run.ok()), shape(&expected), "{row:?}"),
        }
    }
}

fn check_collection(name: &str, folder: &Path) {
    let is_wrong = |row: &&Vec<String>| {
        let after = |generations| life_on(&folder.join(&row[0]), &["--info", "-g", generations]);
        let first = after("0");
        let is_noted = first.stderr.lines().any(|note| !note.contains("a second pattern"));
        is_noted
            || fact(&first.stdout, "population") != row[1]
            || fact(&after("100").stdout, "population") != row[2]
    };
    // The rows marked "refuse" have more than two states, and their results in another table.
    let rows = table(name);
    let wrong: Vec<_> = rows.iter().filter(|row| row[1] != "refuse").filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn lifewikis_patterns_run_as_in_golly() {
    check_collection("lifewiki.tsv", &corpus().join("lifewiki"));
}

#[test]
#[ignore = "needs ../shared and golly"]
fn gollys_patterns_run_as_in_golly() {
    check_collection("golly.tsv", Path::new("/usr/share/golly/Patterns"));
}

#[test]
#[ignore = "needs ../shared"]
fn faults_reported_in_other_programs_are_absent() {
    let report = |name: &str, arguments: &[&str]| life_on(&corpus().join("reports").join(name), arguments);
    for (name, generations, population) in [
        ("01.rle", "0", "7"),
        ("02.rle", "0", "5"),
        ("02.rle", "6", "12"),
        ("04.rle", "1", "48"),
        ("04.rle", "2", "0"),
        ("06.rle", "0", "16"),
        ("07.rle", "9", "4"),
        ("11.rle", "1", "2"),
        ("11.rle", "2", "0"),
        ("12.txt", "0", "4"),
    ] {
        assert_eq!(
            fact(&report(name, &["--info", "-g", generations]).ok(), "population"),
            population,
            "{name}"
        );
    }
    assert!(without_comments(&report("01.rle", &["-g", "1"]).ok()).ends_with("S232o$2o2$4bo$4bo$4bo!"));
    assert!(without_comments(&report("14.rle", &["-g", "12"]).ok()).ends_with(",83o6$8bo$9bo!"));
    let coordinates = fs::read_to_string(corpus().join("reports/03.lif")).unwrap();
    assert_eq!(report("03.lif", &["--format", "life106"]).ok(), coordinates);
    let too_wide = report("06.rle", &["--info", "--board", "80x25"]).refused();
    assert!(too_wide.contains("100x30") && too_wide.contains("80x25"), "{too_wide}");
    assert!(report("12.txt", &["--info"]).stderr.contains("grew"));
    assert!(report("13.rle", &["--info"]).refused().contains(":2:6: '?'"));
}

#[test]
#[ignore = "needs ../shared"]
fn boards_are_read_by_their_values_however_they_were_saved() {
    for row in table("habits.tsv") {
        let run = life_on(&corpus().join("habits").join(&row[0]), &["--format", "rle", "--board", "plane"]);
        match row[1].strip_prefix("error at line ") {
            Some(line) => assert!(run.refused().contains(&format!("{}:{line}:", row[0])), "{row:?}"),
            None => assert!(run.ok().ends_with(&format!("\n{}\n", row[1])), "{row:?}"),
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn gollys_formats_and_spellings_run_as_in_golly() {
    for row in table("golly-exchange.tsv") {
        let info = life_on(&corpus().join("golly-exchange").join(&row[0]), &["--info", "-g", &row[1]]).ok();
        assert_eq!(fact(&info, "population"), row[2], "{row:?}");
    }
}

/// The cells in any state but 0, of an RLE file that Parlor wrote.
fn cells_in(rle: &str) -> String {
    let runs: String = rle.lines().skip_while(|line| !line.starts_with("x =")).skip(1).collect();
    let runs =
        runs.split('!').next().unwrap().split_inclusive(|tag: char| !matches!(tag, '0'..='9' | 'p'..='y'));
    let count = |run: &str| run.trim_end_matches(char::is_alphabetic).parse().unwrap_or(1);
    runs.filter(|run| !run.ends_with(['b', '.', '$'])).map(count).sum::<u64>().to_string()
}

#[test]
#[ignore = "needs ../shared and golly"]
fn golly_5s_patterns_and_zips_run_as_in_golly() {
    for row in table("golly5.tsv") {
        let after = |generations| {
            cells_in(
                &life_on(&corpus().join("golly5").join(&row[0]), &["--format", "rle", "-g", generations])
                    .ok(),
            )
        };
        assert_eq!([after("0"), after("20")], row[1..], "{row:?}");
    }
}

/// Runs a row's command in a copy of its table's folder.
fn in_copy(table_name: &str) -> impl Fn(&str) -> Run {
    let (folder, rows) = (scratch(), table(&format!("{table_name}.tsv")));
    for entry in fs::read_dir(corpus().join(table_name)).unwrap().map(Result::unwrap) {
        fs::write(folder.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    move |words| {
        let row = rows.iter().find(|row| row[0].contains(words));
        let arguments = row.map_or(words, |row| row[0].strip_prefix("game_of_life").unwrap());
        run(command(arguments).current_dir(&folder), "")
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_defaults_read_rightly_and_lose_nothing() {
    let row = in_copy("defaults");
    for (file, population) in [
        ("short-header", "5"),
        ("no-bang", "5"),
        ("headerless", "12"),
        ("dblife", "7"),
        ("letter-z", "5"),
        ("Bound3", "0"),
    ] {
        assert_eq!(fact(&row(file).ok(), "population"), population, "{file}");
    }
    assert_eq!(fact(&row("conway-minus").ok(), "rule"), "B3/S2-ei3");
    assert!(row("list-empty-y").refused().contains("list-empty-y.csv:2:"));
    for file in ["notes.cells", "notes.lif", "b0-golly"] {
        row(file).ok();
    }
    assert!(row("notes.cells --format rle").ok().contains("#N Mine\n#O Me\n#C three weeks of notes\n"));
    assert!(row("notes.lif --format rle").ok().contains("#C my notes\n"));
    assert_eq!(cells_in(&row("later.rle --format rle").ok()), "5");
}

#[test]
#[ignore = "needs ../shared"]
fn the_communitys_files_run_by_their_own_rules() {
    let row = in_copy("community");
    for (file, population) in [("inline-rule", "8"), ("wide", "2"), ("range-b0", "56"), ("viewer-paste", "4")]
    {
        assert_eq!(fact(&row(file).ok(), "population"), population, "{file}");
    }
    for (file, text) in [
        ("inline-shadow", "\nD!\n"),
        ("older", "\nB!\n"),
        ("brace", "\nB!\n"),
        ("no-survival", "R2,C2,S,B2\n"),
    ] {
        assert!(row(file).ok().contains(text), "{file}");
    }
    assert!(row("inline-rule.rle --format rle").ok().contains("!\n\n@RULE Creep\n@TABLE\n"));
    row("history").ok();
    assert!(row("history.rle --format rle").ok().ends_with("rule = LifeHistory\n.A.2B$2.A.D$3A!\n"));
}
