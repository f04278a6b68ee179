//! Fitting the board to the terminal; panning, zooming and following.

use std::fs;

use crate::session::{DOWN, LEFT, RIGHT, Session, UP};
use crate::support::{life, scratch};
use crate::{Live, batch, live, shape};

const SOUP: &str = "--random --seed 1";

/// The cells that are drawn two to a character.
fn unpacked(game: &Session) -> Live {
    let halves = [('\'', 0), (':', 0), (':', 1), ('.', 1)];
    halves
        .iter()
        .flat_map(|&(glyph, half)| game.find(glyph).into_iter().map(move |(x, y)| (x, 2 * y + half)))
        .collect()
}

fn play_rle(cells: &str, arguments: &str) -> Session {
    let path = scratch().join("pattern.rle");
    fs::write(&path, format!("x = 0, y = 0, rule = B3/S23\n{cells}")).unwrap();
    let mut game = Session::start(crate::session::player(arguments).arg(path), 80, 24);
    game.expect("gen ");
    game
}

#[test]
fn every_cell_of_the_classic_board_shows_at_each_usual_size() {
    let soup = batch(SOUP);
    let mut game = Session::play_at(&format!("{SOUP} --paused"), 82, 28);
    game.expect_cells(&soup.iter().map(|(x, y)| (x + 1, y + 1)).collect());
    assert_eq!(game.find('+'), [(0, 0), (81, 0), (0, 26), (81, 26)].into());
    game.resize(80, 26).expect_cells(&soup).until("no border", |game| game.find('-').is_empty());
    for rows in [24, 14] {
        game.resize(80, rows).until("packed cells", |game| {
            shape(&unpacked(game)) == soup && game.rows()[usize::from(rows) - 1].starts_with("gen 0 ")
        });
    }
    game.quit("q");
}

#[test]
fn with_no_row_to_spare_the_status_line_comes_over_the_board_for_a_moment() {
    let soup = life(&format!("{SOUP} --format cells"), "").ok().replace('.', " ");
    let is_whole =
        |game: &Session| game.rows().iter().map(|row| row.trim_end()).eq(soup.lines().map(str::trim_end));
    let mut game = Session::play_at(&format!("{SOUP} --paused"), 80, 25);
    game.until("the whole board", is_whole).press("a").expect("15/s paused");
    game.until("the whole board again", is_whole).quit("q");
}

#[test]
fn a_board_that_fits_has_a_character_for_each_cell_in_unicode_too() {
    let soup = batch(SOUP);
    Session::play(&format!("{SOUP} --paused --unicode"))
        .until("full blocks", |game| game.find('█') == soup)
        .quit("q");
}

#[test]
fn the_rows_that_a_packed_board_leaves_go_to_the_keys_and_the_graph() {
    let mut game = Session::play_at("patterns/gun.txt --paused", 80, 24);
    game.expect("population 43 to 43").expect("b back").expect("s save").press("y").expect_no("population");
    game.press("y").expect("population").press("]").expect_no("b back").press("f").expect("b back").quit("q");
}

#[test]
fn any_size_draws_and_a_resize_never_changes_the_board() {
    let mut game = Session::play(&format!("{SOUP} --paused"));
    game.press("   ").expect("gen 3 ");
    for (columns, rows) in [(20, 5), (200, 60), (21, 50), (150, 5), (59, 9), (60, 10)] {
        let status = usize::from(rows) - if columns < 60 { 2 } else { 1 };
        game.resize(columns, rows).until("the status", |game| game.rows()[status].starts_with("gen 3  pop "));
        game.expect("10/s paused").press("y?").expect("TIME").press("x").expect("gen 3 ");
        game.press("e").expect("editing").press("ey").expect("paused");
    }
    game.resize(2, 2)
        .press("yee?x")
        .resize(80, 26)
        .press("y")
        .expect_cells(&batch(&format!("{SOUP} -g 3")))
        .quit("q");
}

#[test]
fn arrows_pan_and_f_fits_again() {
    let mut game = play_rle("2o$2o!", "--paused");
    let block = |x: usize, y: usize| Live::from([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
    game.expect_cells(&block(39, 10)).press(RIGHT).expect_cells(&block(29, 10));
    game.press(DOWN)
        .expect_cells(&block(29, 8))
        .press(&[LEFT, LEFT, UP, UP].concat())
        .expect_cells(&block(49, 12));
    game.press("\x1b[1;2C").expect_cells(&block(9, 12)).press("f").expect_cells(&block(39, 10)).quit("q");
}

#[test]
fn zooming_out_shades_by_density_and_zooming_in_comes_back() {
    let mut game = play_rle(&format!("{}{}!", "16o$".repeat(16), "o3bo3bo3bo4$".repeat(4)), "--paused");
    game.until("packed cells", |game| unpacked(game).len() == 272).press("[[").expect("zoom 1:4");
    game.until("dark above light", |game| !game.find('@').is_empty() && !game.find(':').is_empty());
    game.press(&"[".repeat(20)).expect("zoom 1:2^22");
    game.press(&"]".repeat(22)).until("packed cells", |game| unpacked(game).len() == 272).quit("q");
}

#[test]
fn a_spaceship_is_followed_to_any_distance() {
    let mut game = play_rle("bo$2bo$3o!", "--speed 2000");
    game.until("a long flight", |game| game.generation() > 400).press("p").expect("paused");
    game.until("the glider", |game| game.find('O').len() == 5);
    game.press("g2^200\r")
        .expect("gen 1.60e60 ")
        .until("the glider", |game| shape(&game.find('O')) == live(".O\n..O\nOOO"));
    game.press("e").expect("cannot be edited").quit("q");
}

#[test]
fn t_keeps_a_breeder_in_view_and_zooms_in_again_on_reset() {
    let mut game = Session::play("patterns/breeder.rle --paused");
    game.press("t").press(&"a".repeat(24)).expect("2^20/frame").press("p").expect("fit 1:2^");
    game.press("pr").expect("gen 0 ").expect_no("1:2^").quit("q");
}

#[test]
fn a_pattern_that_outgrows_the_view_says_how_to_fit_it() {
    play_rle("b2o$2o$bo!", "--speed 500").expect("f fits it").press("pf").expect_no("f fits it").quit("q");
}
