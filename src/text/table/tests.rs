use super::*;

/// Rows end in `/`, values in `|`, and a key or label in `=`.
fn cut(text: &str) -> Result<String> {
    let (mut table, mut row, mut rows) = (Table::new(text).with_labels(), Row::default(), Vec::new());
    while table.next_filled(&mut row)? {
        let named = |name: Option<&&str>| name.map_or(String::new(), |name| format!("{name}="));
        let values =
            row.values.iter().enumerate().map(|(at, value)| named(row.keys.get(at)) + &unescaped(value));
        rows.push(named(row.label.as_ref()) + &values.collect::<Vec<_>>().join("|"));
    }
    Ok(rows.join("/"))
}

#[test]
fn the_same_values_come_from_any_way_of_saving_them() {
    for text in [
        "5 9 J\n1 13",
        "  5   9  J \r\r\n 1  13\r",
        "5;9;J;;\r\n;;;;\r\n1;13;\r\n",
        "5, 9, J\n1;13\n",
        "5،9،J\n1،13",
        "sep=;\n5;9;J\n1;13",
        "\"5\",=\"9\", \"J\"\n\"1\",13,\"\"",
        "\"5\" 9 \"J\"\n1 13",
        "| 5 | 9 | J |\n|---|:-:|--:|\n| 1 | 13 | |",
        "[5, 9, J]\n(1 13)",
        "[\n  [\n    5,\n    9,\n    \"\\u004a\"\n  ],\n  [\n    1,\n    13\n  ]\n]",
        "a = np.array([[5, 9,\n 'J'],  # first\n [1, 13]], dtype=object)",
        "int a[2][3] = {{5, 9, J}, // first\n{1, 13}};",
        "[5 9 J; 1 13]",
        "[5 9 J\n 1 13]",
    ] {
        assert_eq!(cut(text).unwrap(), "5|9|J/1|13", "{text}");
    }
}

#[test]
fn values_keep_their_keys_labels_and_gaps() {
    for (text, rows) in [
        (r#"[{"name": "Sara", "cards": [5, 6]}, {"name": "Ali"}]"#, "name=Sara|cards=5|cards=6/name=Ali"),
        (r#"{"Sara": [5, 6], "Ali": [7]}"#, "Sara=5|Sara=6/Ali=7"),
        ("1. 5 6\n2) Sara: 7 8\nAli Reza: [9, 1]", "1=5|6/Sara=7|8/Ali Reza=9|1"),
        ("5. 6. 7.", "5.|6.|7."),
        ("1,0 0,0\n0,0 1,0", "1,0|0,0/0,0|1,0"),
        (",\"a,\n\"\"b\"\"\",c\n1,,2", "|a,\n\"b\"|c/1||2"),
        ("[ ][X][ ]\n[X] [ ] [X]", "|X|/X||X"),
    ] {
        assert_eq!(cut(text).unwrap(), rows);
    }
}

#[test]
fn an_open_quote_or_bracket_is_an_error_at_its_place() {
    for (text, place) in [("5,6\n7,\"8\n9,10\n", (2, 3)), ("[[5, 6],\n [7, 8", (2, 2))] {
        let error = cut(text).unwrap_err();
        assert_eq!((error.line, error.column), place);
    }
}

#[test]
fn numbers_are_exact_in_any_spelling() {
    for value in ["12", "+12.", "12,0", "1.200e+01", "120E-1", "۱۲", "١٢٫٠", "012"] {
        assert_eq!(number(value), Some(Number::Whole(12)), "{value}");
    }
    assert_eq!(number("-9223372036854775808"), Some(Number::Whole(i64::MIN)));
    assert_eq!(
        ["1e19", "1.5", "1e-1"].map(number),
        [Number::TooLarge, Number::Fraction, Number::Fraction].map(Some)
    );
    assert_eq!(["", "-", ".", "1e", "1.0.0", "0x1", "inf"].map(number), [None; 7]);
}

#[test]
fn headers_and_indexes_count_from_the_start() {
    for (labels, counts) in
        [("0 1 2", true), ("V1 V2", true), ("A B C", true), ("2 3 4", false), ("0 1 0", false)]
    {
        assert_eq!(counts_off(&labels.split(' ').collect::<Vec<_>>()), counts);
    }
}

proptest::proptest! {
    #![proptest_config(parlor_seeded::seeded(1000))]

    #[test]
    fn any_text_gives_slices_of_itself_or_an_error(text in "(sep=|a=|[01Jé#:(){}\\[\\]'\"\"\n\r ,,;|\t.۵،\u{feff}\\\\]){0,24}") {
        let (mut table, mut row) = (Table::new(&text).with_labels(), Row::default());
        while let Ok(true) = table.next_row(&mut row) {
            for value in &row.values {
                proptest::prop_assert!(locate(&text, value, Error::input("")).line > 0);
            }
        }
    }
}
