//! What is saved reads back as the same run, and with all that was said of it.

use num_bigint::BigUint;
use parlor_base::Random;
use parlor_pattern::{Bitmap, Bytemap, Description};

use super::*;

fn way(b0: &str) -> ReadOptions {
    ReadOptions { b0: Some(B0Cells::parse(b0).unwrap()), ..ReadOptions::default() }
}

fn saved(file: &str, format: Format, options: &ReadOptions) -> String {
    let Loaded { pattern, default_format, .. } = load(file, options).unwrap();
    let saving = Saving { format: default_format.when_asked(format), gzip: false, b0: options.b0 };
    let mut bytes = Vec::new();
    saving.save(pattern, &mut bytes, BUDGET, &mut Progress::none()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn loss(format: Format, rule: &str) -> String {
    let ParsedRule { rule, board } = Rule::parse(rule).unwrap();
    Saving { format, gzip: false, b0: None }
        .loss(&rule, board.unwrap_or(Board::Plane), &BigUint::ZERO, None)
        .unwrap()
}

#[test]
fn a_bare_grid_is_chosen_only_for_life_on_the_classic_board() {
    let seeds = Rule::parse("Seeds").unwrap().rule;
    for (path, rule, board, format) in [
        ("", &Rule::LIFE, Board::CLASSIC, (Format::Cells, false)),
        ("", &seeds, Board::CLASSIC, (Format::Rle, false)),
        ("out.gz", &Rule::LIFE, Board::parse("81x25").unwrap(), (Format::Rle, true)),
        ("out.txt", &Rule::LIFE, Board::CLASSIC, (Format::Matrix, false)),
        ("out.TXT.gz", &seeds, Board::CLASSIC, (Format::Rle, true)),
        ("out.cells", &seeds, Board::Plane, (Format::Cells, false)),
    ] {
        assert_eq!(Format::for_path(path, Format::Cells, rule, board), format, "{path}");
    }
}

#[test]
fn each_format_that_has_comments_keeps_the_name_the_author_and_the_comments() {
    let file =
        "!Name: Mine\n!Author: Me\n!three weeks of notes\n!\n!   x = 3, y = 1 3o!\n!..O\n.O.\n..O\nOOO\n";
    let comments = ["three weeks of notes", "", "  x = 3, y = 1 3o!", "..O"].map(String::from).into();
    let description = Description { name: Some("Mine".into()), author: Some("Me".into()), comments };
    assert_eq!(saved(file, Format::Cells, &ReadOptions::default()), file);
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Matrix) {
        for options in [ReadOptions::default(), on("8x8")] {
            let back = load(saved(file, format, &options), &options).unwrap().pattern;
            assert_eq!(
                (&back.description, back.cells.population()),
                (&description, Ok(5u8.into())),
                "{format:?}"
            );
        }
    }
    let untitled = saved("o!", Format::Cells, &ReadOptions::default());
    assert_eq!(
        saved(&untitled, Format::Rle, &ReadOptions::default()),
        saved("o!", Format::Rle, &ReadOptions::default())
    );
}

#[test]
fn life_106_keeps_another_rule() {
    let file = "#Life 1.06\n#D mine\n#R B36/S23:T9,9\n1 2\n";
    assert_eq!(saved(file, Format::Life106, &ReadOptions::default()), file);
}

#[test]
fn markings_are_saved_where_they_can_be_and_otherwise_the_live_cells_are() {
    for (rule, runs) in [("LifeHistory", "BAD$D.C$AEA!"), ("B36/S23Super", ".M$BXA$2AQ!")] {
        let file = format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\n{runs}\n");
        let saved = |file: &str, format| saved(file, format, &ReadOptions::default());
        for format in [Format::Rle, Format::Macrocell, Format::MCell] {
            assert_eq!(saved(&saved(&file, format), Format::Rle), file, "{format:?}");
        }
        for format in [Format::Cells, Format::Life106] {
            assert_eq!(clean(&saved(&file, format)), GLIDER);
            assert!(loss(format, rule).contains("markings"));
        }
    }
}

#[test]
fn b0_cells_are_gollys_unless_the_file_or_the_user_says_otherwise() {
    for (rule, generation, inverts) in
        [("B0/S8", 0, true), ("B0/S2", 1, true), ("B0/S2", 2, false), ("B0/S6H", 0, true)]
    {
        let gollys = format!("[M2] (golly 5.0)\n#R {rule}:T70,20\n#G {generation}\n*$\n");
        let count = if inverts { 1399 } else { 1 };
        assert_eq!(clean(&gollys).len(), count);
        assert_eq!(seen_with(&gollys, &way("true")).cells.len(), 1);
        for format in [Format::Rle, Format::Macrocell, Format::Life106] {
            for writing in [ReadOptions::default(), way("from-golly")] {
                let file = saved(&gollys, format, &writing);
                let is_true = format == Format::Life106 || writing.b0.is_some();
                assert_eq!(
                    file.matches(if is_true { "B0 cells: true" } else { "B0 cells: Golly's" }).count(),
                    1
                );
                for reading in [ReadOptions::default(), way("true"), way("golly")] {
                    assert_eq!(seen_with(&file, &reading), seen(&gollys), "{file}");
                }
                assert_eq!(saved(&file, format, &writing), file);
            }
        }
        assert_eq!(clean(&saved(&gollys, Format::MCell, &ReadOptions::default())).len(), count);
    }
}

#[test]
fn a_b0_file_that_an_old_parlor_could_have_written_is_not_guessed_at() {
    // As 1.1.0 writes them.
    for old in [
        "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B0/S8:T20,20\nbo$2bo$3o!\n",
        "[M2] (parlor 1.1.0)\n#R B0/S8:T20,20\n$$$$$$$.*$\n4 1 0 0 0\n",
        "#MCell 4.20\n#GAME Life\n#RULE 8/0\n#BOARD 20x20\n#WRAP 1\n#L .A$2.A$3A\n",
    ] {
        assert_eq!(refusal(old).remedy.as_ref().unwrap().option, "b0");
        let whole = seen_with(old, &way("true")).cells;
        assert!(whole.len() <= 5 && seen_with(old, &way("golly")).cells.len() == 400 - whole.len());
        assert_eq!(seen(saved(old, Format::Rle, &way("to-golly"))).cells, whole);
    }
    // Both readings agree on these.
    assert_eq!(clean("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B0/S2:T20,20\no!").len(), 1);
    assert_eq!(seen_with("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B0/S8\no!", &on("20x20")).cells.len(), 399);
}

#[test]
fn only_what_would_run_otherwise_here_or_in_golly_is_a_loss() {
    for (format, rule, words) in [
        (Format::Cells, "B3/S23:T80,25", ""),
        (Format::Life106, "B3/S23", ""),
        (Format::Rle, "B0/S8:T80,25", ""),
        (Format::Matrix, "B3/S23", "the board (plane) is not saved"),
        (Format::Cells, "B2/S:T80,25", "the rule (B2/S) is not saved"),
        (Format::Life106, "B0/S8:T80,25", "Golly will invert"),
        (Format::Macrocell, "Bosco", "Golly opens no macrocell"),
        (Format::Macrocell, "B0/S2", "Golly opens no macrocell"),
        (Format::Rle, "Bosco:K80*,25", "Golly runs Larger than Life only"),
    ] {
        let loss = loss(format, rule);
        assert!(loss.contains(words) && loss.is_empty() == words.is_empty(), "{format:?} {rule}: {loss}");
    }
}

#[test]
fn macrocell_is_written_a_row_at_a_time_where_a_tree_would_not_fit() {
    let mut random = Random::new(1);
    let mut place = || (random.word() % 3000) as i64 - 1100;
    let cells: Vec<_> = (0..60_000).map(|_| (place(), place(), 1 + (place() & 1) as u8)).collect();
    let states = Bytemap::from_cells(cells).unwrap();
    let live: Bitmap = states.live_cells().unwrap();
    for (cells, rule) in [(Cells::Flat(live), "B3/S23"), (Cells::FlatStates(states), "/2/3")] {
        let pattern = Pattern::new(cells, Rule::parse(rule).unwrap().rule, Board::Plane);
        let mut short = Vec::new();
        write(&pattern, Format::Macrocell, false, &mut short, Budget::new(1), &mut Progress::none()).unwrap();
        assert_ne!(short, written(&pattern, Format::Macrocell, false).unwrap());
        let back = load(short, &ReadOptions::default()).unwrap().pattern;
        assert!(back.cells.equals(pattern.cells, BUDGET).unwrap());
    }
}
