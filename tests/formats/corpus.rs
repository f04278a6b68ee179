//! Real files and their right results.

use std::fs;
use std::path::Path;

use crate::support::{corpus, table};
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
        let run = life_on(&file.with_extension("txt"), &["-g", "0"]);
        assert_eq!(!run.stderr.is_empty(), row[2] == "yes", "{row:?} {}", run.stderr);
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
        let is_noted =
            first.stderr.lines().any(|note| !note.contains("markings") && !note.contains("a second pattern"));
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
