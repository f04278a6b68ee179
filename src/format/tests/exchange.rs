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
fn b0_cells_are_inverted_only_where_golly_inverts_them_and_only_when_asked() {
    let way = |name| ReadOptions { b0: Some(B0Cells::parse(name).unwrap()), ..ReadOptions::default() };
    for (rule, generation, inverts) in [
        ("B0/S8", 0, true),
        ("B0/S2", 1, true),
        ("B0/S2", 2, false),
        ("B0/S6H", 0, true),
        ("B3/S8", 1, false),
    ] {
        let file = format!("#CXRLE Pos=0,0 Gen={generation}\nx = 1, y = 1, rule = {rule}:T70,3\no!");
        let Seen { cells, notes, .. } = seen(&file);
        assert_eq!((cells.len(), notes.contains("--b0 golly")), (1, inverts));
        assert_eq!(seen_with(&file, &way("true")).notes, "");
        assert_eq!(seen_with(&file, &way("golly")).cells.len(), if inverts { 209 } else { 1 });
        let mut pattern = load(&file, &way("golly")).unwrap().pattern;
        let loss = golly_loss(Format::Rle, (&pattern.rule, pattern.board, &pattern.generation), None, None);
        assert_eq!(loss.is_some(), inverts);
        prepare(&mut pattern, Format::Rle, way("golly").b0, BUDGET).unwrap();
        assert_eq!(seen(written(&pattern, Format::Rle, false).unwrap()).cells, cells);
    }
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
        let loss =
            |format| golly_loss(format, (&Rule::LIFE, Board::Plane, &BigUint::ZERO), bounds.as_ref(), None);
        assert_eq!(
            [Format::Rle, Format::Life106, Format::Macrocell].map(|format| loss(format).is_some()),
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
                if !matches!(format, Format::Cells | Format::Matrix | Format::MCell) {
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
