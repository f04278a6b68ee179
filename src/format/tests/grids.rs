use super::*;

/// The rows of an 80x25 board with these cells.
fn rows(cells: &[(i64, i64)], dead: &str, live: &str, gap: &str) -> Vec<String> {
    let row =
        |y| (0..80).map(|x| if cells.contains(&(x, y)) { live } else { dead }).collect::<Vec<_>>().join(gap);
    (0..25).map(row).collect()
}

fn board(cells: &[(i64, i64)], dead: &str, live: &str, gap: &str) -> String {
    rows(cells, dead, live, gap).join("\n") + "\n"
}

const PAIRS: [(&str, &str); 13] = [
    ("0", "1"),
    (".", "*"),
    (".", "O"),
    (".", "o"),
    ("-", "*"),
    ("-", "#"),
    (".", "#"),
    ("0", "*"),
    ("0", "3"),
    (".", "0"),
    ("_", "X"),
    ("□", "■"),
    (".", "$"),
];

#[test]
fn two_symbols_are_read_with_any_separator_however_few_or_many_are_alive() {
    let crowd: Vec<_> =
        (0..25).flat_map(|y| (0..80).map(move |x| (x, y))).filter(|&(x, y)| x + y != 30).collect();
    let whole_row: Vec<_> = (0..80).map(|x| (x, 0)).collect();
    let last_column: Vec<_> = (0..25).map(|y| (79, y)).collect();
    for cells in [&GLIDER[..], &[(0, 0)], &[(79, 24)], &whole_row, &last_column, &crowd, &[]] {
        for (dead, live) in PAIRS {
            for gap in ["", " ", "  ", "\t", ",", ", ", ";"] {
                assert_eq!(clean(&board(cells, dead, live, gap)), cells);
            }
        }
    }
}

#[test]
fn small_and_ragged_grids_start_at_the_top_left_of_the_torus() {
    for text in
        ["010\n001\n111", "01\n001\n111", "0 1\n0 0 1\n1 1 1", ".#\n..#\n###", "0 1  0\n0 0 1 0 0\n1 1 1"]
    {
        assert_eq!(
            seen(text),
            Seen { cells: GLIDER.into(), board: "80x25 torus".into(), notes: String::new() }
        );
    }
    assert_eq!(clean("...\nOOO\n..."), [(0, 1), (1, 1), (2, 1)]);
    assert_eq!(clean("...\n.O.\n..."), [(1, 1)]);
    assert_eq!(clean("###\n#.#\n###").len(), 8);
}

#[test]
fn one_symbol_among_spaces_is_alive_and_an_empty_line_is_a_dead_row() {
    for live in ["*", "@", "X", "0", "#", "o", "1", "█"] {
        assert_eq!(clean(&"\n *\n  *\n***".replace('*', live)), moved(&GLIDER, 0, 1));
        assert_eq!(clean(&board(&moved(&GLIDER, 9, 4), " ", live, "")), moved(&GLIDER, 9, 4));
        assert_eq!(
            clean(&"  **\n  **\n\n  **".replace('*', live)),
            [(2, 0), (3, 0), (2, 1), (3, 1), (2, 3), (3, 3)]
        );
    }
    assert_eq!(clean(&" 00 00 00 00 00 00\n".repeat(2)).len(), 24);
    assert_eq!(noted("\t *\n\t  *\n\t***", "tabs"), moved(&GLIDER, 8, 0));
}

#[test]
fn a_drawing_is_one_however_regular_its_cells_happen_to_be() {
    let mut gliders: Vec<_> = (0..12).flat_map(|copy| moved(&GLIDER, 6 * copy, 1)).collect();
    gliders.sort_by_key(|&(x, y)| (y, x));
    let line = |left| (left..left + 10).map(|x| (x, 3)).collect::<Vec<_>>();
    for live in ["*", "0", "1"] {
        for cells in [&[(1, 1), (1, 2), (1, 3)][..], &line(0), &line(38), &gliders, &[(9, 9), (12, 9)]] {
            assert_eq!(clean(&board(cells, " ", live, "")), cells);
        }
    }
}

#[test]
fn a_space_in_place_of_a_packed_cell_is_dead_with_a_note() {
    for text in [" O.\n..O\nOOO", "!a\n.O\n. O\nOOO", "  010\n  0 1\n  111"] {
        assert_eq!(noted(text, "spaces among packed cells"), GLIDER);
    }
    assert_eq!(clean(" 010\n00 1\n111\n000\n000"), GLIDER);
}

#[test]
fn dead_rows_between_quotes_or_side_borders_are_no_lids() {
    for side in ["\"", "#"] {
        let rows = ["...", ".O.", "..O", "OOO", "..."].map(|row| format!("{side}{row}{side}\n"));
        assert_eq!(clean(&rows.concat()), GLIDER.map(|(x, y)| (x, y + 1)));
    }
}

#[test]
fn a_matrix_that_ends_in_the_middle_of_a_row_gets_a_note() {
    assert_eq!(noted(&board(&GLIDER, "0", "1", " ")[..1000], "7: the last row is short"), GLIDER);
}

#[test]
fn a_lone_symbol_is_alive_unless_it_is_a_dead_one() {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    for text in ["OO\nOO", "11\n11", "1 1\n1 1", "##\n##", "**\n**", "oo\noo", "xx\nxx"] {
        assert_eq!(clean(text), block);
    }
    assert_eq!(noted("* *\n* *", "--live"), block);
    for text in ["0", "0 0\n0 0", "...", &"0 0 0 0 0   0 0 0 0 0\n".repeat(5)] {
        assert_eq!(clean(text), []);
    }
}

#[test]
fn of_two_unusual_symbols_the_commoner_is_dead_unless_told() {
    assert_eq!(noted("o*oo\noo*o\n***o", "--live o"), GLIDER);
    let live = |symbol| ReadOptions { live: Some(symbol), ..ReadOptions::default() };
    let swapped = seen_with("o*oo\noo*o\n***o", &live('o'));
    assert_eq!((swapped.cells.len(), &*swapped.notes), (7, ""));
    assert_eq!(seen_with("101\n110\n000", &live('0')).cells, GLIDER);
    assert_eq!(seen_with("* *\n* *", &live('*')).cells, [(0, 0), (2, 0), (0, 1), (2, 1)]);
    assert_eq!(seen_with("0 1 2\n0 2 1\n1 1 1", &live('1')).cells, GLIDER);
    assert!(load(".*\n*.", &live('X')).is_err());
}

#[test]
fn arrays_and_spreadsheets_are_grids() {
    for text in [
        "{\n  {0, 1, 0},\n  {0, 0, 1},\n  {1, 1, 1}\n};",
        "[[0,1,0],\n [0,0,1],\n [1,1,1]]",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "int field[3][3] = {{0, 1, 0},\n{0, 0, 1}, {1, 1, 1}};",
        ",x,\n,,x\nx,x,x",
        "\t1\n\t\t1\n1\t1\t1",
        "\"0\";\"1\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"",
    ] {
        assert_eq!(clean(text), GLIDER);
    }
}

#[test]
fn a_board_with_no_line_breaks_is_laid_out_80_to_a_row() {
    let cells = moved(&GLIDER, 77, 22);
    for (gap, end) in [("", ""), (" ", " "), (",", ","), ("\n", "\n")] {
        assert_eq!(clean(&rows(&cells, "0", "1", gap).join(end)), cells);
    }
    assert_eq!(noted(&board(&cells, "0", "1", " ").replacen('\n', " ", 1), "uneven"), cells);
    assert_eq!(noted(&(rows(&cells, "0", "1", "").concat() + "0"), "long line"), cells);
    assert_eq!(clean(&rows(&GLIDER, " ", "*", "").concat()), GLIDER);
    assert_eq!(seen_with("010000101110", &on("4x3")).cells, GLIDER);
}

#[test]
fn empty_lines_are_spacing_in_a_full_matrix_and_dead_rows_in_a_ragged_one() {
    assert_eq!(clean(&rows(&GLIDER, "0", "1", " ").join("\n\n")), GLIDER);
    assert_eq!(clean(&format!("\n\n{}", board(&GLIDER, "0", "1", "").replacen('\n', "\n\n", 2))), GLIDER);
    assert_eq!(noted("010\n001\n\n111", "--read-as cells"), GLIDER);
    assert_eq!(clean("O\n\n.O\n..O"), [(0, 0), (1, 2), (2, 3)]);
}

#[test]
fn titles_sizes_numbers_and_prose_are_set_aside_with_a_note() {
    let captions = [
        "Glider",
        "Глайдер",
        "80 25",
        "25x80",
        "x = 80, y = 25",
        "1",
        "2",
        "10",
        "100",
        "-1",
        "10 10",
        "--- Gun ---",
        "Gun\n===",
        "Hi",
        "See it go!",
    ];
    for (dead, live, gap) in
        [("0", "1", " "), ("0", "1", ""), ("-", "#", " "), (".", "O", ""), (" ", "*", "")]
    {
        for cells in [&GLIDER[..], &moved(&GLIDER, 3, 2)] {
            let grid = board(cells, dead, live, gap);
            for caption in captions {
                assert_eq!(noted(&format!("{caption}\n{grid}"), "1: set aside"), cells);
                assert_eq!(noted(&format!("{grid}\n{caption}"), "27: set aside"), cells);
            }
        }
    }
    assert_eq!(noted(&format!("80 25\n{}", board(&[], "0", "1", " ")), "'80 25'"), []);
    assert_eq!(noted("3 3\n0 1 0\n0 0 1\n1 1 1", "'3 3'"), GLIDER);
    assert_eq!(noted("4 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n0 0 0 0", "'4 4'"), GLIDER);
}

#[test]
fn comments_are_kept_and_get_no_note() {
    for grid in ["010\n# row 2\n001\n111", ".#.\n..#\n###", " *\n  *\n***"] {
        let text = format!("#N Glider\n# found in 1970\n// by Guy\n{grid}");
        assert_eq!(clean(&text), GLIDER);
        let description = load(text, &ReadOptions::default()).unwrap().pattern.description;
        assert_eq!(
            (description.name.unwrap(), &description.comments[..2]),
            ("Glider".into(), &["found in 1970".into(), "by Guy".into()][..])
        );
    }
}

#[test]
fn a_frame_is_not_cells() {
    let cells = moved(&GLIDER, 4, 2);
    let framed = |inside: Vec<String>, corner: &str, top: &str, side: &str| {
        let rule = format!("{corner}{}{corner}\n", top.repeat(80));
        format!("{rule}{}{rule}", inside.iter().map(|row| format!("{side}{row}{side}\n")).collect::<String>())
    };
    for (corner, top, side) in
        [("+", "-", "|"), ("-", "-", "|"), ("#", "#", "#"), ("*", "*", "*"), ("+", "=", ":"), ("┼", "─", "│")]
    {
        for (dead, live) in [(" ", "@"), (" ", "0"), (".", "O"), ("0", "1"), ("-", "X")] {
            assert_eq!(clean(&framed(rows(&cells, dead, live, ""), corner, top, side)), cells);
        }
    }
    assert_eq!(noted(&framed(rows(&cells, " ", "*", ""), "*", "*", "*"), "frame"), cells);
    assert_eq!(clean(&framed(rows(&[], " ", "*", ""), "+", "-", "|")), []);
    for (dead, live) in [(" ", "*"), (" ", "0"), ("-", "O")] {
        let lid = "#".repeat(80);
        assert_eq!(clean(&format!("{lid}\n{}{lid}", board(&cells, dead, live, ""))), cells);
        for side in [".\n", ";\n", "#\n", "$\n"] {
            assert_eq!(clean(&board(&cells, dead, live, "").replace('\n', side)), cells);
        }
    }
    assert_eq!(clean("--------\n *\n  *\n***\n--------"), GLIDER);
    assert_eq!(clean("+-+-+-+\n| |*| |\n+-+-+-+\n| | |*|\n+-+-+-+\n|*|*|*|\n+-+-+-+"), GLIDER);
}

#[test]
fn a_stray_character_is_an_error_at_its_place() {
    for (dead, live, gap) in [("0", "1", " "), ("0", "1", ""), (".", "#", ""), (" ", "*", ""), (" ", "0", "")]
    {
        for (line, stray) in [(1, "?"), (2, "2"), (3, "q"), (3, "é")] {
            let mut rows = rows(&[GLIDER.into(), moved(&GLIDER, 20, 0)].concat(), dead, live, gap);
            rows[line - 1].replace_range(10..11, stray);
            assert_refused_at(&rows.join("\n"), (line as u64, 11), stray);
        }
    }
    assert_refused_at(&board(&GLIDER, "0", "1", ",").replacen('0', "NaN", 1), (1, 1), "'NaN'");
    assert_refused_at("0 1 0\n0 2 1\n1 1 1", (2, 3), "'2'");
    assert_refused_at("0 1 0 0\n0 0 1 0\n1 1 1 0\n0 0 2 0", (4, 5), "'2'");
    assert_refused_at("010\nnext part\n001\n111", (2, 1), "'n'");
}

#[test]
fn prose_and_empty_files_are_errors() {
    for text in [
        "",
        "\n \n",
        "hi",
        "42",
        "hello, world",
        "# only a comment",
        "Notes\n=====\n\nSee below.\n...\n",
        "int main() {\n    return 0;\n}\n",
        "Chapter one\n12 34\nIt was dark.\n",
        "Title\n---\ntext\n",
        "{\"a\": 1}",
    ] {
        assert!(refusal(text).line > 0, "{text}");
    }
}

#[test]
fn the_torus_grows_only_for_live_cells() {
    let tall = |last: &str| seen(format!("{}{last}\n000\n", "000\n".repeat(25)));
    assert_eq!(tall("000"), Seen { cells: vec![], board: "80x25 torus".into(), notes: String::new() });
    let grown = tall("010");
    assert_eq!((grown.cells, &*grown.board), (vec![(1, 25)], "80x27 torus"));
    assert!(grown.notes.contains("grew to 80x27"));
}
