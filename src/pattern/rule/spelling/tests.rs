use super::*;

fn canonical(text: &str) -> String {
    Rule::parse(text).unwrap().rule.to_string()
}

#[test]
fn the_usual_spellings_give_one_rule() {
    for text in ["B36/S23", "b36s23", "23/36", "S23/B36", "s32b63", " B36 / S23 ", "High Life", "23/36/2"] {
        assert_eq!(canonical(text), "B36/S23", "{text}");
    }
    assert_eq!(Rule::parse("Conway's Life").unwrap().rule, Rule::LIFE);
    assert_eq!([canonical("B2"), canonical("/2"), canonical("B2/S")], ["B2/S"; 3]);
    assert_eq!([canonical("34/2h"), canonical("b13s04v")], ["B2/S34H", "B13/S04V"]);
}

#[test]
fn letters_are_sorted_and_negated_where_that_is_shorter() {
    assert_eq!(canonical("B2nkiec/S12"), "B2-a/S12");
    assert_eq!(canonical("B2-ace4-qrtwyz/S5-a"), "B2ikn4aceijkn/S5-a");
    assert_eq!(Rule::parse("B3/S2aceikn3").unwrap().rule, Rule::LIFE);
}

#[test]
fn a_suffix_gives_the_board_and_history_is_told() {
    let parsed = Rule::parse("LifeHistory:T80,25").unwrap();
    assert_eq!(parsed, ParsedRule { rule: Rule::LIFE, board: Some(Board::CLASSIC), history: true });
}

fn all_give(texts: &[&str], expected: &str) {
    for text in texts.iter().chain([&expected]) {
        assert_eq!(canonical(text), expected, "{text}");
    }
}

fn life_like(text: &str) -> LifeLike {
    Rule::parse(text).unwrap().rule.life_like().unwrap()
}

#[test]
fn a_minus_with_no_letters_leaves_nothing_out() {
    all_give(&["B2-3/S", "B2-3-/S"], "B23/S");
    all_give(&["LeapLife"], "B2n3/S23-q");
}

#[test]
fn generations_is_written_with_survival_first() {
    let texts = ["B2/S345/C4", "b2/s345/4", "S345/B2/G4", "g4b2s345", "C4/B2/S345", "B2S345G4", "B2S345/C4"];
    all_give(&texts, "345/2/4");
    all_give(&["Star Wars", "345_2_4"], "345/2/4");
    all_give(&["Brian's Brain", "B2/S/C3", "g3b2s"], "/2/3");
    all_give(&["B2/S34H/C256", "B2/S34/256H", "g256b2s34h"], "34/2/256H");
    all_give(&["B2ceikn/S1c/C5"], "1c/2-a/5");
    all_give(&["B1/S/C3V"], "/1/3V");
}

#[test]
fn larger_than_life_is_written_as_golly_3_does_where_it_can_be() {
    let texts = ["Bosco's Rule", "5,34,45,34,58", "r5b34t45s34t58", "r5, c2, m1, s34..58, b34..45"];
    all_give(&texts, "R5,C0,M1,S34..58,B34..45,NM");
    all_give(&["R5,C2,S33-57,B34-45", "R5,C0,S40-57,33-39,B34-45,40,NM"], "R5,C0,M0,S33..57,B34..45,NM");
    all_give(&["g7r2b3t4s5t6"], "R2,C7,M1,S5..6,B3..4,NM");
    all_give(&["R2,C3,S,B3,NN"], "R2,C3,M1,S0..0,B3..3,NN");
    all_give(&["R2,C2,S2-4,B,NC"], "R2,C0,M1,S3..5,B21..21,NC");
    all_give(&["R2,C0,M1,S0,3..4,6,B3,7..8,25"], "R2,C2,S2-3,5,B3,7-8");
    all_give(&[], "R500,C256,S,B3,7-8,NC");
}

#[test]
fn a_map_is_written_by_counts_where_it_can_be() {
    let life = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    all_give(&[life, &format!("{life}=="), &format!("{life}/2")], "B3/S23");
    all_give(&[&format!("{life}==/9")], "23/3/9");
    all_give(&["MAPAAD//w=="], "MAPAAD//w");
    all_give(&[], "MAPAAD//w/3");
    assert!(
        life_like("MAPAAAAAAAAAAD//////////w").agrees_with(|block| block & 0o200 != 0),
        "south comes first"
    );
    assert!(
        life_like("MAPAAAAAAAAAAD//////////w/2").agrees_with(|block| block & 0o001 != 0),
        "or north-west"
    );
    assert!(life_like("MAPAAD//w").agrees_with(|block| block & 0o002 != 0), "each cell copies the one above");
}

#[test]
fn wolframs_rules_grow_downwards() {
    all_give(&["w110"], "W110");
    let births = [0o7, 0o3, 0o5, 0o1, 0o6, 0o2, 0o4, 0o0].map(|block| u8::from(life_like("W30").next(block)));
    assert_eq!(births, [0, 0, 0, 1, 1, 1, 1, 0]);
    assert!(life_like("W30").next(LifeLike::CENTRE));
}

#[test]
fn hexagonal_letters_name_the_isomers_of_benzene() {
    let blocks = [0o003, 0o041, 0o401, 0o043, 0o403, 0o241, 0o053, 0o243, 0o603];
    let names = ["2o", "2m", "2p", "3o", "3m", "3p", "4o", "4m", "4p"];
    for name in names {
        let rule = life_like(&format!("B{name}/SH"));
        assert_eq!(blocks.map(|block| rule.next(block)), names.map(|other| other == name), "{name}");
        assert_eq!(life_like(&rule.to_string()), rule);
    }
    all_give(&["B2omp/S3-o3o4H"], "B2/S34H");
}

#[test]
fn what_parlor_does_not_run_is_refused_by_name() {
    for (text, cause) in [
        ("W23", "odd"),
        ("R2,C2,S2,B3,N+", "neighbourhood"),
        ("B2a/SV", "von Neumann"),
        ("Snowflake", "unknown"),
    ] {
        let error = Rule::parse(text).unwrap_err();
        assert_eq!(error.kind, Kind::Unsupported, "{text}");
        assert!(error.message.contains(text) && error.message.contains(cause), "{error}");
    }
}

#[test]
fn impossible_rules_are_errors() {
    let texts = "B9/S23 B5/S2V B2z/S B2--/S B0c/S 23 B3/B3 S2/S3 B3/S23:Q 2/3/1 2/3/257 2/3/4/5 B2a/SH B1o/SH \
                 W256 MAPAAD//w/1 R0,C0,S1,B1 R501,C0,S1,B1 R1,C257,S1,B1 R1,C0,S9,B1 R1,C0,S3-2,B1 R1,C0,S1 \
                 R1,C0,3,S1,B1 R1,S1,B1,S2 R1,M2,S1,B1 R1,é,S1,B1 R1,S1,B99999999999 StarWarsHistory";
    for text in texts.split(' ').chain([""]) {
        assert!(Rule::parse(text).is_err(), "{text}");
    }
}
