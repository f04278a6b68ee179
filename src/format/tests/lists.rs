use super::*;

const ROW_COLUMN: &str = "0 1\n1 2\n2 0\n2 1\n2 2\n";

#[test]
fn pairs_are_row_then_column_however_they_are_laid_out() {
    for text in [
        ROW_COLUMN.into(),
        ROW_COLUMN.replace(' ', ", "),
        ROW_COLUMN.replace('\n', " "),
        ROW_COLUMN.replace('\n', "\n\n"),
        format!("5\n{ROW_COLUMN}"),
        format!("5 {}", ROW_COLUMN.replace('\n', " ")),
        format!("{ROW_COLUMN}-1 -1"),
        format!("5\n{ROW_COLUMN}-1"),
        format!("# a glider\n{ROW_COLUMN}"),
        "(0,1) (1,2)\n(2,0) (2,1) (2,2)".into(),
    ] {
        assert_eq!(noted(&text, "row then column, counted from 0"), GLIDER);
    }
    assert_eq!(noted("10 10\n10 11\n11 10\n11 11", "row then"), [(10, 10), (11, 10), (10, 11), (11, 11)]);
    assert_eq!(noted("5 7", "row then"), [(7, 5)]);
}

#[test]
fn the_values_or_a_heading_show_the_order() {
    assert_eq!(noted("40 3\n41 4", "x then y"), [(40, 3), (41, 4)]);
    assert_eq!(noted("25 80 1 1", "counted from 1"), [(0, 0), (79, 24)]);
    let nearly_all: String = (30..40).map(|x| format!("{x} 0\n")).collect();
    assert_eq!(noted(&(nearly_all + "0 25"), "x then y")[0], (30, 0));
    assert_eq!(clean("x,y\n4,3\n5,3"), [(4, 3), (5, 3)]);
    let swapped = seen_with("3 4\n3 5", &told("x-y"));
    assert_eq!((swapped.cells, &*swapped.notes), (vec![(3, 4), (3, 5)], ""));
}

#[test]
fn a_title_a_size_or_a_stray_number_is_set_aside() {
    for caption in ["Glider", "25 80", "2", "20 20\n5", "1\n5", "25 80 5"] {
        assert_eq!(noted(&format!("{caption}\n{ROW_COLUMN}"), "1: set aside"), GLIDER);
    }
}

#[test]
fn pairs_of_0_and_1_are_a_grid_with_a_note() {
    assert_eq!(noted("0 1\n1 0\n1 1", "--read-as row-col"), [(1, 0), (0, 1), (0, 2), (1, 2)]);
}

#[test]
fn no_cell_is_lost_off_the_board() {
    let far = seen("3 4\n30 90");
    assert_eq!((far.cells, &*far.board), (vec![(4, 3), (90, 30)], "91x31 torus"));
    assert_eq!(noted("-1 0\n0 1\n1 -1\n1 0\n1 1", "centred"), moved(&GLIDER, 39, 11));
    assert_eq!(seen_with("-1 -1\n3 4", &on("plane")).cells, [(-1, -1), (4, 3)]);
}

#[test]
fn a_damaged_list_is_an_error_at_its_place() {
    assert_refused_at("x,y\nNaN,4\n3,5\n3,6", (2, 1), "'NaN'");
    assert_refused_at("3 4\n3 q\n3 6\n4 4", (2, 3), "'q'");
    assert_refused_at("3 4\n3 5\n3 6\n4 q", (4, 3), "'q'");
    assert_refused_at("3 4\n3\n3 6\n7\n4 4", (2, 1), "pair");
    assert_refused_at("3 4\n3 5\n3 6\n7", (4, 1), "no pair");
    assert_refused_at("3 4 3 5 3 6 7 8 9", (1, 17), "no pair");
    assert_refused_at("9\n3 4\n3 5\n3 6", (1, 1), "cut off");
}

#[test]
fn the_numbers_of_one_column_are_never_paired_up() {
    for (text, line) in [
        ("x,y\n1,\n2,\n5,\n7,\n", 2),
        ("x;y\n;1\n;2\n;5\n;7\n", 2),
        ("x y\n1\n2\n5\n7\n", 2),
        ("x,y\n1,\n2,3\n4,5\n6,7\n8,\n", 2),
        ("x,y\n1,2\n3,\n5,\n", 3),
        ("11,\n22,\n35,\n47,\n", 2),
        ("11,\n22,33\n45,\n47,\n50,\n12,13\n", 3),
        ("1,\n2,3\n4,5\n6,7\n8,\n", 5),
    ] {
        let error = refusal(text);
        assert!(error.line == line && error.message.contains("pair"), "{error:?} in\n{text}");
    }
}
