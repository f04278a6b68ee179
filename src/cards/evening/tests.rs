use super::*;

fn hands(evening: &Evening) -> Vec<(u64, Vec<i64>)> {
    (0..evening.count())
        .filter_map(|index| evening.hand(index))
        .map(|(number, cards)| (number, cards.to_vec()))
        .collect()
}

fn loaded(file: impl AsRef<[u8]>) -> Evening {
    let file = file.as_ref();
    Evening::load(file).unwrap_or_else(|error| panic!("{}: {error:?}", file.escape_ascii()))
}

fn two_hands() -> Vec<(u64, Vec<i64>)> {
    vec![(1, vec![5, 9, 11]), (2, vec![1, 13])]
}

#[test]
fn hands_are_read_however_they_are_saved() {
    for file in [
        "5 9 11\n1 13",
        "  5   9  J \r\r\n a  k\r",
        "5,9,11\n1,13,\n",
        "\u{feff}5;9;11;;\r\n;;;;\r\n;1;;13;\r\n",
        "5\t9\t11\n\n1\t\t13\n",
        "5, 9, 11\n1;13\n",
        "5,9,11\n1 13\n",
        "۵،۹،۱۱\n۱،۱۳\n",
        "[5, 9, 11]\n(1 13)\n",
        "\"5\",\"9\",\"J\"\n\"A\",\"K\",\"\"\n",
        "\"5,9,11\"\n\"1,13\"\n",
        "=\"5\",=\"9\",=\"11\"\n1,13\n",
        "5.0,9.0,11.0\n1.0,13.0,\n",
        "5,00;9,00;11,00\n1,0;13,0;\n",
        "sep=;\n5;9;11\n1;13\n",
        "5 9 11\n# after tea, 2 more\n1 13\n",
        "card1,card2,card3\n5,9,11\n1,13,\n",
        "Card 1;Card 2;Card 3\n5;9;11\nCard 1;Card 2;Card 3\n1;13\n",
        "\"Card\n1\",\"Card \"\"2\"\"\",3rd\n5,9,11\n1,13\n",
        "first,middle,last\n5,9,11\n1,,13\n",
        "card 10,card 2,card 1,hand\n11,9,5,1\n,13,1,2\n",
        "last,first,middle\n11,5,9\n13,1,\n",
        "first,second,middle,fourth\n5,,9,11\n,1,13\n",
        "card 2,card 1,card 2\n5,9,11\n1,13,\n",
        "cards\n5,9,11\n1,13\n",
        "5♥ 9♠ J♦\nAS KH\n",
        "5 ♥ 9 ♠ Jack of hearts\nace King\n",
        "۵ دل، ۹ پیک، سرباز\nآس، شاه خشت\n",
        "hand,card\n1,5\n1,9\n1,J\n2,A\n2,K\n",
        "card;round\n5;1\nA;2\n9;1\nK;2\nJ;1\n",
        "دست,کارت\n۱,۵\n,۹\n,سرباز\n۲,آس\n,شاه\n",
        r#"[{"hand": 1, "card": 5}, {"hand": 1, "card": 9}, {"hand": 1, "card": "J"},
            {"hand": 2, "card": 1}, {"hand": 2, "card": 13}]"#,
        "[5; 9; 11]\n[1; 13]\n",
        "[[5, 9, \"J\"], [1, 13, null]]",
        "[\n5,\n9,\n11\n]\n[1, 13]",
        r#"["5 9 J", "A K"]"#,
        r#"{"hands": [[5, 9, 11], [1, 13]]}"#,
        r#"{"1": [5, 9, 11], "2": [1, 13]}"#,
        r#"[{"0": 5, "1": 9, "2": 11.0}, {"0": 1, "1": 13, "2": null}]"#,
        r#"[{"cards": [5, 9, 11], "hand": 1}, {"hand": [1, 13]}]"#,
        "1. 5 9 11\n2) 1, 13\n",
        "Hand 1: 5 9 11\nHand 2: [1, 13]\n",
        "| card 1 | card 2 | card 3 |\n|---|---|---|\n| 5 | 9 | J |\n| A | K | |\n",
        "Hand,,\n5,9,11\n1,13,\n",
        "hand,c1,c2,c3\n1,5,9,11\n2,1,13\n3,,,\n",
        "Hand,1,2,3\n1,5,9,11\n2,1,13\n",
        "hand,a,b,c\n1,5,9,11\n2,1,13\n",
        "#,Cards\n#1,5 9 11\n#2,\"[1, 13]\"\n",
        "Round;Hand\n1;5,9,11\n2;1,13\n",
        "cards,HandNo\n5 9 11,1\n1 13,2\n",
        "Hand  Card 1  Card 2  Card 3\n1 5 9 11\n2 1 13\n",
        "دست،کارت ۱،کارت ۲،کارت ۳\n۱،۵،۹،۱۱\n۲،۱،۱۳\n",
    ] {
        let evening = loaded(file);
        assert_eq!((hands(&evening), evening.notes()), (two_hands(), &[][..]), "{file:?}");
    }
    let utf16: Vec<u8> = "\u{feff}5\t9\tJ\r\nA\tK\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hands(&loaded(utf16)), two_hands());
    assert_eq!(hands(&loaded(b"\xcf\xd3\xca,\x98 1,\x98 2\n1,5,9,11\n2,1,13\n")), two_hands());
}

#[test]
fn whatever_is_left_out_has_a_note() {
    for (file, note) in [
        ("Black Joe\n5 9 11\n1 13\n", "line 1: 'Black' was taken to start a heading"),
        ("Evening of 21 December\n5 9 11\n1 13\n", "line 1: 'Evening'"),
        ("```\n5,9,11\n1,13\n```\n", "line 1: '```'"),
        ("A,B,C\n5,9,11\n1,13\n", "line 1: 'A'"),
        ("Black Joe, Friday,\nTable,3,\n,,\ncard 1,card 2,card 3\n5,9,11\n1,13,\n", "down to line 4"),
        ("hand,rank,suit\n1,5,hearts\n1,9,♠\n1,J,C\n2,A,S\n2,K,D\n", "column 3 ('suit')"),
        ("card1,card2,card3,Card total\n5,9,11,25\n1,13,,14\n", "column 4 ('Card total')"),
        ("date,cards,notes\n2024-12-21,5 9 11,\"good; very, good\"\n2024-12-21,A K,\n", "column 3 ('notes')"),
        (",0,1,2\n0,5,9,11.0\n1,1,13,\n", "column 1 ('')"),
        ("0,1,2\n5,9,11.0\n1,13,\n", "line 1: '0' was taken to start a heading"),
        ("|0|1|2\n0|5|9|11\n1|1|13|\n", "column 1 ('')"),
        ("0,1,2\n0,5,9,11\n1,1,13,NaN\n", "column 1 ('')"),
        ("0,5,9,11.0\n1,1,13,\n", "counts up from 0"),
        (",0,1,2\n7,5,9,11.0\n3,1,13,\n", "column 1 ('')"),
        ("Unnamed: 0,0,1,2\n0,5,9,11.0\n1,1,13,\n", "column 1 ('Unnamed: 0')"),
        ("   0   1     2\n0  5   9  11.0\n1  1  13\n", "column 1 ('')"),
        ("Black Joe night: 21\n5 9 11\n1 13\n", "line 1: 'Black'"),
        ("Date: 21 December\n1. 5 9 11\n2. 1 13\nTotal: 39\n", "line 4: the row 'Total'"),
        (r#"{"columns":[0,1,2],"index":[0,1],"data":[[5,9,11],[1,13,null]]}"#, "the key 'index'"),
        (r#"[{"stake": 50, "cards": [5, 9, 11]}, {"cards": [1, 13]}]"#, "the key 'stake'"),
        ("hand,cards\nHand 1,5 9 11\nHand 2,1 13\n", "column 1 ('hand')"),
        ("hand,c1,c2,c3\n1,5,9,11\n2,1,13\nTotal,6,22,11\n", "line 4: the row 'Total'"),
    ] {
        let evening = loaded(file);
        assert_eq!(hands(&evening), two_hands(), "{file:?}");
        assert!(
            evening
                .notes()
                .iter()
                .any(|given| format!("line {}: {}", given.line, given.message).contains(note)),
            "{file:?}: {:?}",
            evening.notes()
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    for (file, cause, line, column) in [
        ("5,x,7\n1,2,3\n", "'x' is not a card", 1, 3),
        ("x,5\n1,2,3\n", "'x' is not a card", 1, 1),
        ("x 5 7\n1 2 3\n", "'x' is not a card", 1, 1),
        ("5x\n1 2 3\n", "'5x' is not a card", 1, 1),
        ("5.5,6.5\n1,2\n", "'5.5' is not a card", 1, 1),
        ("1,2,3\r\nfive,six\r\n", "'five' is not a card", 2, 1),
        ("card1,card2\nfive,six\n1,2\n", "'five' is not a card", 2, 1),
        ("cards\nfive six\n1 2\n", "'five' is not a card", 2, 1),
        ("card1,card2\n5,6,x\n", "'x' is not a card", 2, 5),
        ("۵ ۶\n۷ #N/A\n", "'#N/A' is not a card", 2, 3),
        ("Ali,5,6\nSara,7,8\n", "'Ali' is not a card", 1, 1),
        ("Sara: 5 x\nAli: 1 2\n", "'x' is not a card", 1, 9),
        (r#"{"Sara": [5, "x"]}"#, "'x' is not a card", 1, 15),
        (r#"{"0":{"0":5,"1":1},"1":{"0":9,"1":13}}"#, "in columns", 1, 11),
        (r#"{"card1": [5, 1], "card2": [9, 13]}"#, "in columns", 1, 12),
        (r#"{"player": ["Sara", "Ali"], "cards": [[5], [1]]}"#, "in columns", 1, 22),
        ("5;6,5;7\n", "fraction or two cards", 1, 3),
        ("5,6\n7,\"8\n9,10\n", "not closed", 2, 3),
        ("stake,card1,card2\n50,5,6\n20,7,8\n", "column 'stake'", 1, 1),
        ("Hand 1,Hand 2\n5,6\n7,8\n", "in columns", 1, 8),
        ("hand,cards\n0,5 6\n", "from 1", 2, 1),
        ("5 99999999999999999999\n", "overflows", 1, 3),
        ("5 6 7\n56 7\n", "no card '56'", 2, 1),
        ("0 7 14\n", "no card '0'", 1, 1),
        ("[[7, 14]]", "no card '14'", 1, 6),
        ("Sara: -3 7\n", "no card '-3'", 1, 7),
        ("5 22\n", "no card '22'", 1, 3),
        ("hand,cards\n1,5 22\n", "no card '22'", 2, 5),
        ("1,5,6,7\n2,7,7,7\n3,6,7,8\n", "header 'hand,cards'", 0, 0),
        ("1 9 10\n2 7 7\n", "header 'hand,cards'", 0, 0),
        ("Friday\n7;5\n8;5\n9;6\n10;5\n", "header 'hand,cards'", 0, 0),
        ("1,5\n1,6\n2,7\n2,7\n", "header 'hand,cards'", 0, 0),
        ("player,card\nSara,5\nSara,6\nAli,7\n", "parts of hands", 0, 0),
        ("hand,card\n,5\n1,6\n2,7\n", "parts of hands", 0, 0),
        ("round,hand,card\n1,1,5\n1,2,6\n", "parts of hands", 0, 0),
        (r#"[{"player": "Sara", "card": 5}, {"player": "Sara", "card": 6}]"#, "parts of hands", 0, 0),
        ("Sara,Ali\n5,7\n6,7\n", "column 'Sara'", 1, 1),
        ("5 6 7,7 7 7\n", "one hand a row", 1, 7),
        ("card1,card2\n,\n", "no hands follow", 1, 1),
        ("\n,,\n", "no hands", 0, 0),
        ("PK\x03\x04", "save the sheet as CSV", 1, 1),
    ] {
        let error = Evening::load(file.as_bytes()).expect_err(file);
        assert!(error.message.contains(cause), "{file:?}: {error}");
        assert_eq!((error.line, error.column), (line, column), "{file:?}: {error}");
    }
}

#[test]
fn players_keep_their_hands_however_they_are_named() {
    for file in [
        "Sara: 5 9 J\nAli Reza: 1, 13\n",
        "Black Joe, Friday\nSara: 5, 9, J\nAli Reza: 1, 13\n",
        "Player,Hand\nSara,5,9,11\nAli Reza,1,13\n",
        "round,player,card\n1,Sara,5\n2,Ali Reza,A\n1,Sara,9\n,,J\n2,Ali Reza,K\n",
        "player,cards\nSara: 5 9 J\nAli Reza: A K\n",
        "Friday\n1. Sara: [5, 9, 11]\n2. Ali  Reza: A K\n",
        "hand,player id,player,cards\n1,7,Sara,5 9 11\n2,8,Ali Reza,1 13\n",
        ",player,0,1,2\n0,Sara,5,9,11.0\n1,Ali Reza,1,13,\n",
        "cards;first name;last name\n5 9 11;Sara\n1 13;Ali;Reza\n",
        "| Wer | Karten |\n|--|--|\n| Sara | 5 9 J |\n| Ali Reza | A K |\n",
        r#"{"Sara": [5, 9, 11], "Ali\u0020Reza": [[1, 13]]}"#,
        r#"{"Sara": "5 9 11", "Ali Reza": "A K"}"#,
        r#"[{"player": "Sara", "hands": [[5, 9, 11]]}, {"cards": [1, 13], "name": "Ali Reza"}]"#,
        "{\"cards\": [5, 9, 11], \"player\": \"Sara\"}\n{\"cards\": [1, 13], \"player\": \"Ali Reza\"}\n",
    ] {
        let evening = loaded(file);
        assert_eq!(hands(&evening), two_hands(), "{file}");
        assert_eq!(evening.players, ["Sara", "Ali Reza"], "{file}");
        assert_eq!(
            Vec::from_iter(evening.hands.iter().map(|hand| hand.player)),
            [Some(0), Some(1)],
            "{file}"
        );
    }
}

#[test]
fn what_is_written_as_csv_or_json_reads_back() {
    let evening = loaded(format!("Ali: J\n{}A 2\n", "Sara: 5 9 J\n".repeat(11)));
    for format in ["csv", "json"] {
        let mut file = Vec::new();
        evening.write(format, false, &mut file).unwrap();
        let again = loaded(file);
        assert_eq!((hands(&again), &again.players), (hands(&evening), &evening.players), "{format}");
    }
}

#[test]
fn what_1_1_0_saved_opens_whole_with_cards_that_do_not_exist() {
    for file in [
        r#"{"version":1,"hands":[{"average":31.5,"bonus":false,"cards":[56,7],"distance":24.5,"hand":1,"player":"Sara",
"shortcuts":["approx-average"]},
{"average":6.333333333333333,"bonus":false,"cards":[-3,0,22],"distance":0.6666666666666666,"hand":2,"player":"Ali",
"shortcuts":[]}],
"best":[2],"standings":[{"best_hand":2,"mean_distance":0.6666666666666666,"played":1,"player":"Ali","rank":1},
{"best_hand":1,"mean_distance":24.5,"played":1,"player":"Sara","rank":2}]}"#,
        "hand,player,cards,average,distance,shortcuts,bonus\n\
1,Sara,56 7,31.5,24.5,approx-average,false\n\
2,Ali,-3 0 22,6.333333333333333,0.6666666666666666,,false",
    ] {
        let evening = loaded(file);
        assert_eq!(hands(&evening), [(1, vec![56, 7]), (2, vec![-3, 0, 22])]);
        assert!(evening.notes().last().unwrap().message.starts_with("hand 1 was saved with 56"));
    }
}

#[test]
fn a_typed_mistake_is_never_a_title_and_a_typed_hand_never_a_header() {
    let typed = |lines: &str| Evening::load_typed(lines.as_bytes()).map(|evening| evening.count());
    for lines in ["joker\n", "five six 7\n", "Ali Reza: 5 x\n", "5 6\nfive\n"] {
        assert!(typed(lines).unwrap_err().message.contains("is not a card"), "{lines}");
    }
    assert_eq!(["\n", "hand,cards\n", "1,5,2\n2,6,7\n", "Ali Reza: 5\n6\n"].map(typed), [0, 0, 2, 2].map(Ok));
}

#[test]
fn every_eleventh_hand_doubles_a_final_jack_and_empty_rows_do_not_count() {
    let evening = loaded(format!("cards\n{}", "J,5,J\n,,\n".repeat(23)));
    let doubled: Vec<_> = hands(&evening).into_iter().filter(|(_, cards)| cards != &[11, 5, 11]).collect();
    assert_eq!(doubled, [(11, vec![11, 5, 22]), (22, vec![11, 5, 22])]);
}

#[test]
fn the_files_own_numbers_decide_the_bonus() {
    let evening = loaded("hand,cards\n10,J\n11,J\n,2 J\n");
    assert_eq!(hands(&evening), [(10, vec![11]), (11, vec![22]), (12, vec![2, 11])]);
    assert!(evening.notes()[0].line == 2 && evening.notes()[0].message.starts_with("this is hand 10"));
}

#[test]
fn the_bonus_falls_on_each_players_own_eleventh_hand() {
    let bonuses = |file: String| {
        let doubled = hands(&loaded(file)).into_iter().filter(|(_, cards)| cards.ends_with(&[22]));
        Vec::from_iter(doubled.map(|(number, _)| number))
    };
    assert_eq!(bonuses("Sara: 2 J\nAli: 2 J\n".repeat(12)), [21, 22]);
    assert_eq!(bonuses("Sara: 2 J\nSara: 2 J\nAli: 2 J\n".repeat(11)), [16, 32, 33]);
    let rounds = |rounds: &mut dyn Iterator<Item = u32>| {
        let rows = String::from_iter(rounds.map(|round| format!("{round},Sara,2 J\n{round},Ali,2 J\n")));
        bonuses(format!("round,player,cards\n{rows}"))
    };
    assert_eq!([rounds(&mut (1..=12).rev()), rounds(&mut (10..=12))], [[11, 11]; 2]);
}

#[test]
fn a_first_column_that_counts_up_is_read_where_only_one_reading_matters() {
    let cards = loaded("1 2 3\n2 7 7\n");
    assert_eq!(hands(&cards)[0], (1, vec![1, 2, 3]));
    assert!(cards.notes()[0].message.contains("read as cards"));
    let numbered = loaded(String::from_iter((1..=14).map(|number| format!("{number},5,J\n"))));
    assert_eq!(hands(&numbered)[10], (11, vec![5, 22]));
    assert!(numbered.notes()[0].message.contains("the hands' numbers"));
    assert_eq!(hands(&loaded("A 5\n2 6\n3 7\n")).len(), 3);
}

#[test]
fn the_best_hands_are_all_those_exactly_nearest_seven() {
    assert_eq!(loaded("1 2\n6 7 7\n9\n7 7 8\n").best(), Ok(vec![1, 3]));
}

proptest::proptest! {
    #![proptest_config(parlor_seeded::seeded(3000))]

    #[test]
    fn any_sheet_gives_hands_or_an_error(file in "(hand|Card|total|sep=|[01Jxé#=:{}\\[\\](\"\"\n\r ,,;\t.۵]){0,24}") {
        if let Ok(evening) = Evening::load(file.as_bytes()) {
            proptest::prop_assert!(!evening.best().unwrap().is_empty());
        }
    }
}
