//! Boards as spreadsheets and programs save them.

use super::*;

const ROWS: [[u8; 3]; 3] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];

fn spelled(values: [&str; 2], gap: &str, end: &str) -> String {
    ROWS.map(|row| row.map(|cell| values[usize::from(cell)]).join(gap)).join(end)
}

#[test]
fn a_cell_is_a_number_or_a_truth_in_any_spelling() {
    for values in [
        ["0.0", "1.0"],
        ["0.", "1."],
        ["0.000e+00", "1.000e+00"],
        ["False", "TRUE"],
        ["۰", "۱"],
        ["'.'", "'#'"],
        ["0", "1.00"],
    ] {
        for gap in [" ", ",", ", ", ";", "\t", " | "] {
            assert_eq!(clean(&spelled(values, gap, "\n")), GLIDER);
        }
        assert_eq!(clean(&format!("array([[{}]])", spelled(values, ", ", "],\n ["))), GLIDER);
        assert_eq!(clean(&format!("A = [{}];", spelled(values, " ", "; "))), GLIDER);
    }
    for gap in [";", "\t", " "] {
        assert_eq!(clean(&spelled(["0,0", "1,0"], gap, "\n")), GLIDER);
    }
    for text in [
        &spelled(["[ ]", "[X]"], "", "\n"),
        &spelled(["\"0,0\"", "\"1,0\""], ",", "\n"),
        "[\n [\n  0,\n  1\n ],\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  1,\n  1\n ]\n]",
        r#"["010", "001", "111"]"#,
        r#"[" \u2588", "  \u2588", "\u2588\u2588\u2588"]"#,
        "[ * ]\n[  *]\n[***]",
        "[[' ', '#'], [' ', ' ', '#'], ['#', '#', '#']]",
    ] {
        assert_eq!(clean(text), GLIDER);
    }
}

#[test]
fn a_header_an_index_and_other_members_are_set_aside() {
    for text in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "Glider\n,A,B,C\n1,,x,\n2,,,x\n3,x,x,x",
        "10,10\n0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        "0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 0 | 1 | 0 |\n| 1 | 0 | 0 | 1 |\n| 2 | 1 | 1 | 1 |",
        r#"{"width": 3, "name": "glider", "cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}"#,
        r#"{"columns":[0,1,2],"index":[0,1,2],"data":[[0,1,0],[0,0,1],[1,1,1]]}"#,
    ] {
        assert_eq!(noted(text, "set aside"), GLIDER);
    }
}

#[test]
fn a_heading_or_keys_name_a_lists_columns() {
    let rows = |row: fn(usize, i64, i64) -> String| -> Vec<_> {
        GLIDER.iter().enumerate().map(|(index, &(x, y))| row(index, x, y)).collect()
    };
    for text in [
        format!("age,y,x\n{}", rows(|_, x, y| format!("7,{y},{x}")).join("\n")),
        format!(",x,y\n{}", rows(|index, x, y| format!("{index},{x}.0,{y}.0")).join("\n")),
        format!("   X  Y\n{}", rows(|index, x, y| format!("{index}  {x}  {y}")).join("\n")),
        format!("x;y\n{}", rows(|_, x, y| format!("{x},0;{y},0")).join("\n")),
        format!("# x y\n{}", rows(|_, x, y| format!("{x}.00e+00 {y}.00e+00")).join("\n")),
        format!("x,y,alive\n0,0,False\n{}", rows(|_, x, y| format!("{x},{y},True")).join("\n")),
        format!("[{}]", rows(|_, x, y| format!(r#"{{"col": {x}, "id": "a", "row": {y}}}"#)).join(", ")),
    ] {
        assert_eq!(clean(&text), GLIDER);
    }
}

#[test]
fn a_list_counts_from_1_when_told() {
    let options = ReadOptions { count_from: Some(1), ..ReadOptions::default() };
    let Seen { cells, notes, .. } = seen_with("x,y\n1,1\n3,2", &options);
    assert_eq!((cells, &*notes), (vec![(0, 0), (2, 1)], ""));
    assert_eq!(
        seen_with("1 1\n3 2", &ReadOptions { count_from: Some(1), ..told("x-y") }).cells,
        [(0, 0), (2, 1)]
    );
}

#[test]
fn a_value_that_is_no_cell_is_an_error_wherever_it_stands() {
    for value in ["#N/A", "#DIV/0!", "NaN", "null"] {
        for gap in [",", " ", "\t"] {
            for line in 1..=3 {
                let mut rows = ["0 1 0 0", "0 0 1 0", "1 1 1 0"].map(String::from);
                rows[line - 1].replace_range(..1, value);
                assert_eq!(refusal(rows.join("\n").replace(' ', gap)).line, line as u64, "{rows:?}");
                let mut pairs = ["3 4", "5 6", "7 8"].map(String::from);
                pairs[line - 1].replace_range(..1, value);
                assert_eq!(refusal(pairs.join("\n").replace(' ', gap)).line, line as u64, "{pairs:?}");
            }
        }
    }
    assert_refused_at("0,1,0,0\n0,10,1,0\n1,1,1,0", (2, 3), "'10'");
    assert_refused_at("0.0 1.0 0.0\n0.0 0.5 1.0", (2, 5), "'0.5'");
    assert_refused_at("[[0 1 ... 0]\n [0 0 ... 1]]", (1, 7), "'...'");
    assert_refused_at("[[0, 1, 0],\n [0, 0", (2, 2), "cut off");
    assert_refused_at(r#"{"0":{"0":0,"1":1},"1":{"0":0,"1":0}}"#, (1, 11), "by columns");
    assert_refused_at("     [,1] [,2]\n[1,]    0    1\n[2,]    1    1", (1, 6), "write.csv");
}

#[test]
fn what_can_be_read_two_ways_has_a_note_that_names_the_other() {
    let blocks = spelled(["  ", "██"], "", "\n");
    assert_eq!(noted(&blocks, "--read-as grid"), GLIDER);
    assert_eq!(seen_with(&blocks, &told("grid")).cells.len(), 10);
    let hashes = spelled(["..", "##"], "", "\n");
    assert_eq!(noted(&hashes, "--read-as wide-grid").len(), 10);
    assert_eq!(seen_with(&hashes, &told("wide-grid")).cells, GLIDER);
    assert_eq!(noted(&spelled(["⬜", "⬛"], "", "\n"), "--live ⬜"), GLIDER);
    assert_eq!(noted(&spelled(["⬛", "⬜"], "", "⬛⬛⬛⬛\n"), "--live ⬛"), GLIDER);
}

#[test]
fn netpbm_is_read_whole_or_not_at_all() {
    assert_eq!(clean("P1\n# a glider\n3 3\n0 1 00\n01111"), GLIDER);
    assert_eq!(seen(b"P4 3 3\n\x5f\x20\xe0").cells, GLIDER);
    // These bytes are a carriage return and a NUL.
    assert_eq!(seen(b"P4\n9 1\n\r\0").cells, [(4, 0), (5, 0), (7, 0)]);
    assert!(refusal(b"P4 3 3\n\x40\x20").message.contains("cut off"));
    assert_refused_at("P1 3 1 0101", (1, 11), "past its size");
}
