use super::*;
use crate::rule::Lattice;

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
fn a_suffix_gives_the_board() {
    let parsed = Rule::parse("Life:T80,25").unwrap();
    assert_eq!(parsed, ParsedRule { rule: Rule::LIFE, board: Some(Board::CLASSIC) });
}

#[test]
fn markings_follow_any_life_like_rule() {
    all_give(&["B3/S23History", "life history", "23/3HISTORY"], "LifeHistory");
    all_give(&["HighLifeSuper", "b36s23super"], "B36/S23Super");
    all_give(&["LifeHInvestigator"], "B3/S23HInvestigator");
    all_give(&["AntiLifeHistory"], "B0123478/S01234678History");
    assert_eq!(Rule::parse("AntiLifeHistory").unwrap().rule.base(), Rule::LIFE);
    // Letters could spell this table, but then walls would act across corners too.
    assert!(canonical("MAPACBAAA").starts_with('B'));
    all_give(&[], "MAPACBAAAHistory");
}

#[test]
fn a_count_that_comes_twice_has_the_letters_of_both() {
    all_give(&["B2-a2-e/S1", "B2-e2-a/S11"], "B2-ae/S1");
    all_give(&["B2e32a/S"], "B2ae3/S");
    for text in ["B2a2-e/S", "B2-a2a/S", "B22a/S", "B3/S2-a2", "B2o2-m/SH"] {
        assert!(Rule::parse(text).unwrap_err().message.contains("give each count once"), "{text}");
    }
}

#[test]
fn catagolues_spellings_are_read_and_written() {
    for (text, usual) in [
        ("b3s23", "B3/S23"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("b2s", "B2/S"),
        ("b2-ps2m34h", "B2mo/S2m34H"),
        ("g4b2s345", "345/2/4"),
        ("g3b2os24h", "24/2o/3H"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g7r2b3t4s5t6", "R2,C7,M1,S5..6,B3..4,NM"),
        ("r2b0000c4s000016z", "R2,C2,S0,2-3,5,B3,7-8"),
        ("g3r2b800001s000000", "R2,C3,S,B1,24"),
    ] {
        assert_eq!(canonical(text), usual);
        assert_eq!(Rule::parse(usual).unwrap().rule.catagolue().unwrap(), text);
    }
    for text in ["W30", "R2,C2,S2,B3,NN", "R6,C2,S2,4,B3", "WireWorld"] {
        assert_eq!(Rule::parse(text).unwrap().rule.catagolue(), None, "{text}");
    }
}

#[test]
fn every_shape_is_written_as_it_was_read() {
    let masks =
        ["@891891", "@629c9eH", "@b5b293L", "W1111111111110111111111119", "W0111111111111111111111110,0f1L"];
    for shape in "N C 2 B D + X * # H A 3 L G".split(' ').chain(masks) {
        all_give(
            &[&format!("r2, c3, s1,3, b2, n{}", shape.to_lowercase())],
            &format!("R2,C3,S1,3,B2,N{shape}"),
        );
    }
    all_give(&["R1,C0,S1,3,B2,NW0810080A850A081008"], "R1,C2,S1,3,B2,NW0810080a850a081008");
    let lattice = |text| Rule::parse(text).unwrap().rule.lattice();
    assert_eq!(["B2/S34H", "B2o/SH", "R2,C2,S,B2,N3", "LifeHSuper"].map(lattice), [Lattice::Hexagonal; 4]);
    assert_eq!(["R1,C2,S,B2,NL", "R2,C2,S,B2,N@b5b293L"].map(lattice), [Lattice::Triangular; 2]);
    assert_eq!(["B2a/S", "B1/SV", "W30", "Bosco"].map(lattice), [Lattice::Square; 4]);
}

#[test]
fn what_golly_would_not_run_alike_is_told() {
    let is_objected_to = |text| {
        let parsed = Rule::parse(text).unwrap();
        parsed.rule.golly_objection(parsed.board.unwrap_or(Board::Plane)).is_some()
    };
    assert_eq!(
        ["Bosco:T10,10", "B03/S23:T9,9", "R2,C2,S2,B0", "LifeSuper:K9*,9"].map(is_objected_to),
        [false; 4]
    );
    assert_eq!(
        ["Bosco:T9,10", "Bosco:T0,99", "Bosco:S99", "B03/S23:P9,9", "1/0/3"].map(is_objected_to),
        [true; 5]
    );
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
    all_give(&["R2,C3,M1,S0..0,B3..3,NN"], "R2,C3,S,B3,NN");
    all_give(&["R2,C0,M1,S0..4,B3..3,NN"], "R2,C0,M1,S1..4,B3..3,NN");
    all_give(&["R2,C0,M1,S3..5,B0..1,NC"], "R2,C0,M0,S2..4,B0..1,NC");
    all_give(&[], "R2,C2,S2-4,B,NC");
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
    all_give(&["B2omp/S3m3op4H"], "B2/S34H");
    all_give(&["b2os2m34h", "B2-mp/S2m34H"], "B2o/S2m34H");
    let rule = Rule::parse("B2o/S2m34H").unwrap().rule;
    assert!(rule.spelled_on(Board::Plane).starts_with("MAP"), "Golly has no letters for hexagons");
    assert_eq!(Rule::parse(&rule.spelled_on(Board::Plane)).unwrap().rule, rule);
}

#[test]
fn what_parlor_does_not_run_is_refused_by_name() {
    for (text, cause) in [
        ("W23", "odd"),
        ("B03/S23History", "flash"),
        ("StarWarsHistory", "markings"),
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
                 R1,C0,3,S1,B1 R1,S1,B1,S2 R1,M2,S1,B1 R1,é,S1,B1 R1,S1,B99999999999 R1,S1,B1,NQ R1,S1,B1,N@f \
                 R1,S1,B1,NW1111 R1,S1,B1,NW111111111,012 R51,S1,B1,NG R251,S1,B1,NL R1,S1,B5,N+ r2b00004s000016";
    for text in texts.split(' ').chain([""]) {
        assert!(Rule::parse(text).is_err(), "{text}");
    }
}
