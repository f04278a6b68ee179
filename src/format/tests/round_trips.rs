use num_bigint::{BigInt, BigUint};
use parlor_base::Kind;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Cells, Description, Grid, Tree};
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;

/// Runs of any length on a 200x40 board, so that some rows are dense and some sparse.
fn cells() -> impl Strategy<Value = Vec<(i64, i64)>> {
    let run = (-100i64..100, prop_oneof![0i64..2, -20i64..20], prop_oneof![9 => 1i64..3, 1 => 1i64..150]);
    prop::collection::vec(run, 0..120).prop_map(|runs| {
        runs.into_iter().flat_map(|(x, y, length)| (x..(x + length).min(100)).map(move |x| (x, y))).collect()
    })
}

fn flat(cells: &[(i64, i64)], board: Board) -> Pattern {
    Pattern::new(Cells::Flat(Bitmap::from_cells(cells.into()).unwrap()), Rule::LIFE, board)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rle_and_macrocell_keep_everything(
        cells in cells(),
        rule in prop::sample::select(vec!["B3/S23", "B2-a/S12:K200*,40", "B2/S34H:T201+3,41", "B0/S8:P300,90"]),
        generation: u128,
        comments in prop::collection::vec("([ -~é]{0,20}[!-~])?", 0..3),
        (format, gzip) in (prop::sample::select(vec![Format::Rle, Format::Macrocell]), any::<bool>()),
    ) {
        let rule = Rule::parse(rule).unwrap();
        let description = Description { name: Some("a name".into()), author: Some("Нет".into()), comments };
        let board = rule.board.unwrap_or(Board::Plane);
        let pattern = Pattern { rule: rule.rule, generation: generation.into(), description, ..flat(&cells, board) };
        let Loaded { pattern: back, notes, .. } = load(written(&pattern, format, gzip)?, &ReadOptions::default())?;
        prop_assert_eq!(notes, []);
        prop_assert_eq!((back.rule, back.board, back.generation), (pattern.rule, board, pattern.generation));
        prop_assert_eq!(back.description, pattern.description);
        prop_assert_eq!(back.cells.into_bitmap(BUDGET)?, pattern.cells.into_bitmap(BUDGET)?);
    }

    #[test]
    fn every_format_keeps_the_cells_of_a_board(cells in cells(), format in prop::sample::select(&Format::ALL)) {
        let pattern = flat(&cells, Board::Bounded(Grid::torus(200, 40)));
        let back = load(written(&pattern, format, false)?, &on("200x40"))?;
        if format == Format::MCell {
            // It holds no position.
            prop_assert_eq!(back.pattern.cells.shape_hash(BUDGET)?, pattern.cells.shape_hash(BUDGET)?);
            return Ok(());
        }
        prop_assert_eq!(back.notes, []);
        prop_assert_eq!(back.pattern.cells.into_bitmap(BUDGET)?, pattern.cells.into_bitmap(BUDGET)?);
    }

    #[test]
    fn a_grid_from_the_plane_keeps_its_shape(cells in cells(), spaced: bool) {
        let pattern = flat(&cells, Board::Plane);
        let text = written(&pattern, if spaced { Format::Matrix } else { Format::Cells }, false)?;
        let mut bitmap = pattern.cells.into_bitmap(BUDGET)?;
        bitmap.bounds().map_or(Ok(()), |area| bitmap.translate(-area.x, -area.y))?;
        prop_assert_eq!(load(text, &on("plane"))?.pattern.cells.into_bitmap(BUDGET)?, bitmap);
    }

    #[test]
    fn runs_of_any_length_are_read_wherever_their_lines_break(
        runs in prop::collection::vec((prop_oneof![30 => 1i64..10, 1 => 10i64..200], any::<bool>()), 0..300),
        width in 1usize..90,
    ) {
        let (mut text, mut cells, mut x) = (String::from("b"), Vec::new(), 1);
        for (length, alive) in runs {
            let count = if length > 1 { length.to_string() } else { String::new() };
            text += &format!("{count}{}", if alive { 'o' } else { 'b' });
            cells.extend((x..x + length).filter(|_| alive).map(|x| (x, 0)));
            x += length;
        }
        let lines: Vec<_> = text.as_bytes().chunks(width).collect();
        prop_assert_eq!(seen([b"x = 0, y = 0\n", &lines.join(&b'\n')[..], b"!"].concat()).cells, cells);
    }

    #[test]
    fn any_rule_comes_back_from_its_spelling(text in "B1?(2-?[aceikn]{1,5})?3?(4-?[acjkqtwyz]{1,9})?(7c)?8?/S0?(5-?[aeiqry]{1,6})?6?") {
        let rule = Rule::parse(&text)?.rule;
        prop_assert_eq!(Rule::parse(&rule.to_string())?.rule, rule);
    }
}

#[test]
fn a_glider_far_beyond_64_bits_keeps_its_place() {
    let far = BigInt::from(1) << 98;
    let tree = Tree::from_flat(&Bitmap::from_cells(GLIDER.into()).unwrap(), (&far, &-&far), BUDGET).unwrap();
    let pattern = Pattern {
        cells: Cells::Tree(tree),
        generation: BigUint::from(1u8) << 100,
        ..flat(&[], Board::Plane)
    };
    let rle = String::from_utf8(written(&pattern, Format::Rle, false).unwrap()).unwrap();
    let generation = &pattern.generation;
    assert_eq!(
        rle,
        format!("#CXRLE Pos={far},-{far} Gen={generation}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    );
    for format in [Format::Rle, Format::Macrocell] {
        let back = load(written(&pattern, format, false).unwrap(), &ReadOptions::default()).unwrap();
        assert_eq!(written(&back.pattern, Format::Rle, false).unwrap(), rle.as_bytes());
    }
}

#[test]
fn a_comment_cannot_leave_its_line_or_reach_the_terminal() {
    let text = format!("a\nx = 9, y = 9\r\u{1b}[2J\u{9b}\u{2028}{}", "long ".repeat(9000));
    let description = Description { name: Some(text.clone()), author: None, comments: vec![text] };
    let pattern = Pattern { description, ..flat(&GLIDER, Board::Plane) };
    for format in [Format::Rle, Format::Macrocell, Format::Cells] {
        let saved = String::from_utf8(written(&pattern, format, false).unwrap()).unwrap();
        assert!(
            saved
                .split('\n')
                .all(|line| line.len() < 2010 && line.bytes().all(|byte| (32..127).contains(&byte)))
        );
        assert_eq!(clean(&saved), GLIDER);
    }
}

#[test]
fn a_rule_of_any_length_comes_back_with_its_board() {
    let weights: String = (0..301 * 301).map(|at| char::from(b'0' + (at % 7) as u8)).collect();
    let ParsedRule { rule, board } = Rule::parse(&format!("R150,C2,S2,B3,NW{weights}:T900,900")).unwrap();
    let pattern = Pattern { rule, ..flat(&GLIDER, board.unwrap()) };
    for format in [Format::Rle, Format::Macrocell, Format::MCell, Format::Life106] {
        let back = load(written(&pattern, format, false).unwrap(), &ReadOptions::default()).unwrap().pattern;
        assert!(back.rule == pattern.rule && back.board == pattern.board, "{format:?}");
        assert_eq!(back.cells.population(), Ok(5u8.into()));
    }
}

#[test]
fn a_comment_that_is_not_utf8_is_latin1() {
    let loaded = load(b"#O G\xf6del\no!", &ReadOptions::default()).unwrap();
    assert_eq!(loaded.pattern.description.author.unwrap(), "Gödel");
}

#[test]
fn absurd_output_is_refused_before_it_starts_and_macrocell_is_not() {
    let levels: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let pattern = load(format!("[M2]\n**$**$\n{levels}"), &ReadOptions::default()).unwrap().pattern;
    for format in [Format::Cells, Format::Matrix, Format::Rle, Format::Life106] {
        let mut sink = Vec::new();
        let error = write(&pattern, format, true, &mut sink, BUDGET, &mut Progress::none()).unwrap_err();
        assert!(
            error.kind == Kind::Limit && shown_with_flag(&error).contains("--format mc") && sink.is_empty(),
            "{error}"
        );
    }
    assert!(written(&pattern, Format::Macrocell, false).unwrap().ends_with(levels.as_bytes()));
}
