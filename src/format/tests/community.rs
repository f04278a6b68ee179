use parlor_base::Kind;
use parlor_pattern::rule::Rule;

use super::*;

fn with_rule(rule: &str) -> ReadOptions {
    ReadOptions { rule: Some(Rule::parse(rule).unwrap()), ..ReadOptions::default() }
}

#[test]
fn every_format_gives_the_glider_on_the_plane_with_no_note() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "bo$2bo$3o!",
        "b\no$2\nbo$\n3o!",
        "  #N Glider\n  X=3,Y=3,RULE=b3/s23\n  B O $ 2B O $ 3O !",
        "x = 1, y = 9000000000000\nbx$2by$3o! found by Guy\nin 1970!",
        "x = 3, y = 3\n.A$2.A$\n#C the last row\n3A!",
        "#Life 1.05\n#D a glider\n#N\n#P 0 0\n.*\n#P 0 1\n..*\n***",
        "#P 0 0\n.O\n..O\nOOO",
        "x\u{a0}=\u{a0}3,\u{a0}y = 3\nbo$2bo$\u{a0}3o!",
        "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n1 2",
        "!Name: Glider\n!\n.O\n..O\nOOO",
        "! old style\n.*.\n..*\n*O*",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D a glider\n#L .A$2\n#L .A$3A",
        "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    ] {
        assert_eq!(
            seen(text),
            Seen { cells: GLIDER.into(), board: "plane".into(), notes: String::new() },
            "{text}"
        );
    }
    assert_eq!(clean("xs4_33\n"), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(clean("5o!").len(), 5);
}

#[test]
fn rle_gives_its_position_rule_and_generation() {
    for tag in ["#CXRLE Pos=-7,20", "#CXRLE Gen=3 Pos = -7, 20", "#P -7 20", "#R -7 20"] {
        assert_eq!(clean(&format!("{tag}\nx = 3, y = 3\nbo$2bo$3o!")), moved(&GLIDER, -7, 20));
    }
    for header in [
        "#r 23/36\nx = 1, y = 1",
        "x = 1, y = 1, 23/36",
        "x = 1, y = 1\nrule = HighLife",
        "#R HighLife\nx = 1, y = 1",
        "rule = B36/S23:T9,9, x = 1, y = 1",
    ] {
        let text = format!("#CXRLE Gen=1,024\n{header}\no!");
        let pattern = load(text, &ReadOptions::default()).unwrap().pattern;
        assert_eq!((pattern.rule.to_string(), pattern.generation), ("B36/S23".into(), 1024u32.into()));
    }
}

#[test]
fn text_around_rle_is_set_aside_with_a_note() {
    assert_eq!(noted("Code: Select all\nx = 3, y = 3\nbo$2bo$3o!", "1: set aside"), GLIDER);
    assert_eq!(noted("A glider\nbo$2bo$3o!", "1: set aside"), GLIDER);
    assert_eq!(noted("x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!", "3: set aside a second"), GLIDER);
    assert_eq!(noted("x = 3, y = 3\nbo$2bo$3o!$3o!", "after the first '!'"), GLIDER);
}

#[test]
fn rle_with_no_end_is_read_only_if_it_reaches_its_last_row() {
    assert_eq!(noted("x = 3, y = 3\nbo$2bo$3o", "'!' is missing"), GLIDER);
    let whole = "#N Glider\nx = 4, y = 3\nbo$2bo$ob2o";
    for length in 0..whole.len() {
        assert!(refusal(&whole[..length]).line > 0);
    }
}

#[test]
fn a_stray_character_is_an_error_at_its_place() {
    assert_refused_at("x = 3, y = 3\nbo$2b?$3o!", (2, 6), "'?'");
    assert_refused_at("x = 3, y = 3, rule = B3/S23 bo$2b?$3o!", (1, 34), "'?'");
    assert_refused_at("bo$2bk$3o!", (1, 6), "'k'");
    assert_refused_at("x = 3, y = 3\nbo$2b#o$\n3o!", (2, 6), "'#'");
    assert_refused_at(&format!("x = 3, y = 3\n{}é!", "bo2b3o".repeat(30_000)), (2, 180_001), "'é'");
    assert_refused_at("x = 3, y = 3\n.A$2B!", (2, 5), "state 2");
    assert_refused_at("!Name: a\n.O.\n.?O\nOOO", (3, 2), "'?'");
    assert_refused_at("#Life 1.05\n.*\n.?*", (3, 2), "'?'");
    assert_refused_at("#Life 1.06\n1 2\n3", (3, 2), "missing");
    assert_refused_at("#MCell 4.20\n#L .A$o", (2, 7), "'o'");
    assert_refused_at("[M2]\n.*$.?$", (2, 5), "'?'");
    assert_refused_at(" xs4_3", (1, 2), "4 cells");
}

#[test]
fn markings_are_kept_unless_another_rule_replaces_theirs() {
    let life = ReadOptions { rule: Some(Rule::parse("Life").unwrap()), ..ReadOptions::default() };
    let history = "x = 3, y = 3, rule = LifeHistory\nBAD$D.C$AEA!";
    let kept = load(history, &ReadOptions::default()).unwrap().pattern;
    assert_eq!((kept.rule.to_string(), kept.cells.highest_state()), ("LifeHistory".into(), Ok(5)));
    assert_eq!(seen_with(history, &life).cells, GLIDER);
    assert_eq!(seen_with("x = 3, y = 3, rule = LifeSuper\n.M$2.A$2AQ!", &life).cells, GLIDER);
    let macrocell = "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4";
    assert_eq!(seen_with(macrocell, &life).cells, moved(&GLIDER, -2, -1));
}

#[test]
fn another_rule_is_refused_by_name_unless_it_is_replaced() {
    assert_refused_at("x = 1, y = 1, rule = Nonesuch:T9,9\nA!", (1, 22), "'Nonesuch'");
    assert_refused_at(
        "#MCell\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A",
        (3, 7),
        "'R1/T3/C3/NM' is in MCell's",
    );
    assert_eq!(seen_with("x = 1, y = 1, rule = Nonesuch:T9,9\nA!", &with_rule("Life")).board, "9x9 torus");
    assert!(load("x = 1, y = 1, rule = Nonesuch\nAB!", &with_rule("Life")).is_err());
}

#[test]
fn the_board_comes_from_the_options_and_then_from_the_rule() {
    let text = "x = 3, y = 3, rule = B3/S23:P10,8\nbo$2bo$3o!";
    assert_eq!(clean(text), moved(&GLIDER, 4, 3));
    assert_eq!(seen_with(text, &with_rule("B36/S23")).board, "10x8 with dead edges");
    assert_eq!(seen_with(text, &with_rule("B36/S23:T7,7")).board, "7x7 torus");
    assert_eq!(seen_with(text, &on("plane")).cells, GLIDER);
    assert_eq!(seen_with("x = 3, y = 3, rule = B3/S23:T0,8\n3o!", &on("9x9")).board, "9x9 torus");
    assert_eq!(seen("#MCell\n#BOARD 20x10\n#WRAP 1\n#L A").board, "20x10 torus");
}

#[test]
fn a_pattern_off_its_board_is_centred_and_one_too_large_is_refused() {
    for text in ["#CXRLE Pos=500,0\nbo$2bo$3o!", "[M2]\n.*$..*$***$\n4 1 0 0 0\n5 2 0 0 0"] {
        let Seen { cells, notes, .. } = seen_with(text, &on("9x9"));
        assert_eq!((cells, notes.contains("centred")), (moved(&GLIDER, 3, 3), true));
    }
    let error = load("o98bo29$o!", &on("80x25")).err().unwrap();
    assert!(error.message.contains("100x30") && error.message.contains("80x25"), "{error}");
}

#[test]
fn cells_far_apart_cost_no_more_than_cells_together() {
    let far = [(0, 0), (1_000_000_000_000, 1_000_000_000_000)];
    for text in ["o1000000000000$1000000000000bo!", "#Life 1.06\n0 0\n1000000000000 1000000000000"] {
        assert_eq!(clean(text), far);
    }
}

#[test]
fn impossible_runs_and_nodes_are_refused() {
    assert_eq!(refusal("18446744073709551616o!").kind, Kind::Overflow);
    assert_eq!(refusal("18446744073709551615bo!").kind, Kind::Limit);
    assert_eq!(refusal("1000000000000o!").kind, Kind::Memory);
    assert_refused_at("[M2]\n*$\n4 1 2 0 0", (3, 5), "does not come before");
    assert_refused_at("[M2]\n*$\n5 1 0 0 0", (3, 3), "level 3");
    assert_refused_at("[M2]\n*$\n4 1 0 0", (3, 8), "four children");
    assert_refused_at("[M2]\n*$\n4 1 0 0 0\n.*$", (4, 1), "cut off");
    let deep: String = (4..200_000).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_eq!(refusal(format!("[M2]\n*$\n{deep}")).kind, Kind::Limit);
}
