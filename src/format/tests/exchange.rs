//! Files that come from forums, and that go to and from Golly.

use num_bigint::{BigInt, BigUint};
use parlor_base::Kind;
use parlor_pattern::{Bitmap, Cells, Tree};
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;

#[test]
fn rle_keeps_its_rule_and_place_through_a_forum() {
    let file = "#CXRLE Pos=7,0\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2b\no$3o!";
    let (joined, quoted) = (file.replace('\n', " "), format!("> {}", file.replace('\n', "\n> ")));
    for text in [
        format!("Bob wrote:\n{quoted}\n\nNice find!"),
        file.replace('\n', "\n>>"),
        format!("[code]{file}[/code]"),
        format!("[code]\n{file}\n[/code]"),
        format!("```\n{file}\n```"),
        format!("Code: Select all {file}"),
        format!("Code: Select all {joined}"),
        quoted.replace('\n', " "),
        joined,
    ] {
        assert_eq!(seen(&text).cells, moved(&GLIDER, 7, 0), "{text}");
        assert_eq!(
            load(&text, &ReadOptions::default()).unwrap().pattern.rule.to_string(),
            "B36/S23",
            "{text}"
        );
    }
    assert_eq!(noted("try this: x = 3, y = 3 bo$2bo$3o!", "set aside 'try this:'"), GLIDER);
    assert_eq!(noted("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "took the header to end"), GLIDER);
    assert_refused_at("x = 5, y = 1, rule = B3/S234bo!", (1, 22), "header's line");
}

#[test]
fn gollys_other_spellings_are_read() {
    assert_eq!(clean("! a glider\n.O\n2.O\n3O"), GLIDER);
    assert_eq!(clean("#MCell 4.20\n#GAME Life\n#CCOLORS 9\n#L .B$..C$3A"), GLIDER);
    for text in ["[M2]\n#Rb36/s23\n*$", "#Life 1.05\n#Rb36/s23\n*", "#Rb36/s23\nx = 1, y = 1\no!"] {
        assert_eq!(load(text, &ReadOptions::default()).unwrap().pattern.rule.to_string(), "B36/S23");
    }
    let timeline = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n";
    assert_eq!(noted(timeline, "timeline"), [(0, 1), (1, 1)]);
    assert!(refusal(&timeline[..timeline.find("**").unwrap()]).message.contains("cut off"));
}

#[test]
fn ordinary_files_that_are_a_little_irregular_are_read() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbz$2bz$3z!",
        "bz$2bo$3z!",
        ".A$2.A$3A!",
        "#C a glider\n.A$2.\nA$3A! the end",
        "! a glider\n4k9h@!\n.O\n..O\nOOO....",
    ] {
        let cells = clean(text);
        assert_eq!(moved(&cells, 0, -cells[0].1), GLIDER, "{text}");
    }
    for spare in ["$3.$", "$3.", "$\n", "3$\n"] {
        assert_eq!(noted(&format!("x = 3, y = 3\n.A.$2.A$3A{spare}"), "'!' is missing"), GLIDER);
    }
    assert!(refusal("x = 3, y = 2\nbo$2bo$3o$").message.contains("cut off"));
    let stars = ReadOptions { rule: Some(Rule::parse("345/2/4").unwrap()), ..ReadOptions::default() };
    for text in [".A$BC!", "3A.B2C!"] {
        assert_eq!(load(text, &stars).unwrap().pattern.cells.highest_state(), Ok(3));
    }
    assert_eq!(noted("GLIDER!\n.O.\n..O\nOOO", "set aside"), GLIDER);
}

#[test]
fn a_header_places_the_cells_on_its_board_even_if_its_size_is_wrong() {
    for (size, corner) in
        [("3, y = 1", (3, 4)), ("1, y = 3", (4, 3)), ("30, y = 3", (0, 0)), ("3, y = 0", (0, 0))]
    {
        let file = format!("x = {size}, rule = B3/S23:P9,9\nbo$2bo$3o!");
        assert_eq!(clean(&file), moved(&GLIDER, corner.0, corner.1), "{size}");
    }
}

#[test]
fn the_frame_is_what_the_file_declares_where_it_was_put() {
    let frame = |text| load(text, &ReadOptions::default()).unwrap().frame;
    assert_eq!(frame("#CXRLE Pos=7,-2\nx = 5, y = 4\n$bo!"), Some(Area { x: 7, y: -2, width: 5, height: 4 }));
    assert_eq!(frame("...\n.O.\n"), Some(Area { x: -40, y: -12, width: 3, height: 2 }));
    assert_eq!(frame("bo!"), None);
}

fn planted(cells: &[(i64, i64)], x: &BigInt, y: &BigInt) -> Tree {
    Tree::from_flat(&Bitmap::from_cells(cells.into()).unwrap(), (x, y), BUDGET).unwrap()
}

fn on_plane(tree: Tree) -> Pattern {
    Pattern::new(Cells::Tree(tree), Rule::LIFE, Board::Plane)
}

#[test]
fn cells_beyond_32_bits_get_a_note_for_golly() {
    for (x, is_far) in [((1i64 << 31) - 3, false), ((1 << 31) - 2, true), (-(1 << 31) - 1, true)] {
        let bounds = planted(&GLIDER, &x.into(), &BigInt::ZERO).bounds().unwrap();
        let loss = |format| {
            Saving { format, gzip: false, b0: None }.loss(
                &Rule::LIFE,
                Board::Plane,
                &BigUint::ZERO,
                bounds.as_ref(),
            )
        };
        assert_eq!(
            [Format::Rle, Format::Life106, Format::Macrocell]
                .map(|format| loss(format).unwrap().contains("32 bits")),
            [is_far, is_far, false]
        );
    }
}

#[test]
fn gzip_of_a_huge_empty_board_reads_back() {
    let board = Board::parse("11000x10000").unwrap();
    let saved = written(&Pattern::new(Cells::default(), Rule::LIFE, board), Format::Cells, true).unwrap();
    assert!(gzip::expansion_limit(saved.len() as u64) > 11001 * 10000 + (1 << 20));
}

/// Near each power of two at which some format or type ends.
fn edge() -> impl Strategy<Value = BigInt> {
    (prop::sample::select(vec![0u32, 31, 60, 61, 62, 63, 64, 1090]), any::<bool>(), -70i64..70).prop_map(
        |(power, is_negative, near)| (BigInt::from(if is_negative { -1 } else { 1 }) << power) + near,
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_is_written_reads_back_and_the_rest_is_refused_first(
        (x, y) in (edge(), edge()),
        far in prop::sample::select(vec![(9, 9), (1 << 33, 0), ((1 << 61) - 64, 0), (0, (1 << 61) - 1)]),
        digits in prop::sample::select(vec![1u32, 1, 1, 20_000, 20_001]),
        (format, gzip) in (prop::sample::select(&Format::ALL), any::<bool>()),
    ) {
        let tree = planted(&[(-2, -1), (0, 0), (1, 0), far], &x, &y);
        let pattern = Pattern { generation: BigUint::from(10u8).pow(digits) - 1u8, ..on_plane(tree) };
        let mut saved = Vec::new();
        match write(&pattern, format, gzip, &mut saved, BUDGET, &mut Progress::none()) {
            Err(error) => {
                prop_assert!(matches!(error.kind, Kind::Limit | Kind::Overflow) && saved.is_empty(), "{error}");
                prop_assert!(format != Format::Macrocell || digits > 20_000);
            }
            Ok(()) => {
                let back = load(saved, &on("plane"))?.pattern;
                prop_assert_eq!(back.cells.population()?, 4u8.into());
                if !matches!(format, Format::Cells | Format::Plaintext | Format::Matrix | Format::MCell) {
                    prop_assert_eq!(back.cells.bounds()?, pattern.cells.bounds()?);
                }
            }
        }
    }

    #[test]
    fn the_same_cells_give_the_same_macrocell_file(cells in prop::collection::vec((-99i64..99, -99i64..99), 0..60)) {
        let mut grown = Tree::new(BUDGET)?;
        cells.iter().try_for_each(|&(x, y)| grown.set(x, y, 1))?;
        (0..20).try_for_each(|_| grown.expand())?;
        let saved = |tree| written(&on_plane(tree), Format::Macrocell, false);
        prop_assert_eq!(saved(grown)?, saved(planted(&cells, &BigInt::ZERO, &BigInt::ZERO))?);
    }
}
