//! The `cards` program.

mod evening;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use support::{Run, c_caller, corpus, program, root, run};

/// Runs it at the root, with arguments that `|` separates.
fn cards(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(program("cards").current_dir(root()).args(arguments.split('|')), input)
}

#[test]
fn each_function_takes_its_lists_in_any_spelling() {
    for (arguments, answer) in [
        ("rounds|-1", "-1 0 1"),
        ("rounds|۲۷", "27 28 29"),
        ("concat-rounds|(27 28 29)|[35, 36]", "27 28 29 35 36"),
        ("concat-rounds||", ""),
        ("contains-round|27,28,29|29", "true"),
        ("contains-round|27|28|29|30", "false"),
        ("contains-round||1", "false"),
        ("card-average|5|6|7", "6.0"),
        ("card-average|[A,|a,|2]", "1.3333333333333333"),
        (
            "card-average|9223372036854775807|9223372036854775807|-9223372036854775807|-9223372036854775805",
            "0.5",
        ),
        ("approx-average|2 3 4 8 8", "true"),
        ("approx-average|9007199254740992|9007199254740992|9007199254740993", "false"),
        ("average-even-odd|1|2|3|4", "false"),
        ("average-even-odd|J|q|K", "true"),
        ("maybe-double-last|5|9|j", "5 9 22"),
        ("maybe-double-last|5♥|TD|سرباز", "5 10 22"),
        ("card-average|0|56|-2", "18.0"),
        ("maybe-double-last|11|5", "11 5"),
        ("maybe-double-last", ""),
        ("get_rounds|27", "27 28 29"),
        ("concatenate_rounds|[27,|28],|[35,|36]", "27 28 35 36"),
        ("concat-rounds|[27,|28]|[35,|36]", "27 28 35 36"),
        ("concat-rounds|[]|(35|36)", "35 36"),
        ("list_contains_round|[27,|28],|28", "true"),
        ("card_average|5|6|7", "6.0"),
        ("approx_average_is_average|1|2|3", "true"),
        ("average_even_is_average_odd|1|2|3", "true"),
        ("maybe_double_last|J", "22"),
        ("approx-average?|1|2|4", "false"),
        ("--version", concat!("cards (Parlor) ", env!("CARGO_PKG_VERSION"))),
    ] {
        assert_eq!(cards(arguments, "").ok(), format!("{answer}\n"), "{arguments}");
    }
}

#[test]
fn a_list_may_come_from_standard_input() {
    assert_eq!(cards("card-average|-", "5\r\n6\r\n7").ok(), "6.0\n");
    assert_eq!(cards("concat-rounds|1,2|-", "\u{feff}[3, 4]\n").ok(), "1 2 3 4\n");
    assert!(cards("card-average|-", "5 6\n7 8\n").stderr.contains("read as one list"));
}

#[test]
fn each_fault_has_its_own_message() {
    for (arguments, cause) in [
        ("card-average", "the hand is empty"),
        ("approx-average|", "the hand is empty"),
        ("average-even-odd|7", "a single card"),
        ("rounds|9223372036854775806", "overflow 64 bits"),
        ("card-average|9223372036854775808", "overflows 64 bits"),
        ("card-average|5|joker\x1b", r"'joker\u{1b}' is not a card"),
        ("rounds|1,2", "rounds takes one round"),
        ("concat-rounds|1|2|3", "concat-rounds takes two lists"),
        ("average|1", "unknown command 'average'; did you mean card-average?"),
        ("concat-rounds|[1,|2]|[3]|[4]", "concat-rounds takes two lists"),
        ("concat-rounds|-|-", "cannot be both lists"),
        ("rounds|1|--csv", "--csv does not go with rounds"),
        ("rounds|--frob", "unknown option '--frob'"),
        ("track|missing.csv", "missing.csv: no such file"),
        ("track", "standard input: there are no hands"),
    ] {
        let message = cards(arguments, "").refused();
        assert!(message.starts_with("cards: ") && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn track_doubles_only_the_eleventh_hands_jack_and_names_the_best() {
    let table = cards("track", format!("K\n{}1 2 3\n6 8\n", "A 2 3 J\n\n".repeat(10))).ok();
    let lines = Vec::from_iter(table.lines());
    assert_eq!(
        [&lines[..2], &lines[10..]].concat(),
        [
            "hand  cards     average  distance  shortcuts",
            "1     13        13.0     6.0       approx-average",
            "10    1 2 3 11  4.25     2.75      none",
            "11    1 2 3 22  7.0      0.0       none  (bonus hand)",
            "12    1 2 3     2.0      5.0       approx-average, average-even-odd",
            "13    6 8       7.0      0.0       approx-average",
            "",
            "best hand: 11 (average 7.0, distance 0.0), tied with 13",
        ]
    );
}

#[test]
fn track_gives_one_table_however_a_spreadsheet_saves_the_evening() {
    let table = cards("track|samples/evening.csv", "").ok();
    let saved = fs::read_to_string(root().join("samples/evening.csv")).unwrap();
    let semicolons = format!("\u{feff}{}", saved.replace(',', ";").replace('\n', "\r\n;;;;;\r\n"));
    let unicode_text = format!("\u{feff}{}", saved.replace(',', "\t"));
    let unicode_text: Vec<u8> = unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bare: String =
        saved.split_inclusive('\n').skip(1).map(|row| row.split_once(',').unwrap().1).collect();
    for file in [semicolons.into_bytes(), unicode_text, bare.into_bytes()] {
        let tracked = cards("track|-", file);
        assert_eq!((tracked.stderr.clone(), tracked.ok()), (String::new(), table.clone()));
    }
}

#[test]
fn track_places_its_notes_and_errors() {
    let noted = cards("track", "date,cards\nFriday,5 9\n");
    assert!(noted.stderr.starts_with("cards: standard input:1: column 1 ('date') was left out"), "{noted:?}");
    assert!(noted.ok().ends_with("best hand: 1 (average 7.0, distance 0.0)\n"));
    assert!(
        cards("track", "5,6\n7,x\n").refused().starts_with("cards: standard input:2:3: 'x' is not a card")
    );
}

#[test]
fn the_c_example_scores_a_bonus_hand() {
    assert_eq!(
        run(&mut c_caller("c/examples/black_joe.c"), "").ok(),
        "hand 10 averages 4.25, which is 2.75 from 7\nhand 11 averages 7, which is 0 from 7\n"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn exercisms_values_come_out() {
    let table = fs::read_to_string(corpus().join("cards/exercism.tsv")).unwrap();
    assert!(table.lines().count() > 40);
    for row in table.lines().skip(1) {
        let [command, first, second, result] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let count = if ["concat-rounds", "contains-round"].contains(&command) { 3 } else { 2 };
        assert_eq!(
            cards(&[command, first, second][..count].join("|"), "").ok(),
            format!("{result}\n"),
            "{row}"
        );
    }
}
