//! Pictures are decoded again, and compared with the universe.

use std::io::Cursor;

use parlor_base::{Kind, Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::count;

use super::palette::{BACKGROUND, GRID, LIVE, UNCHANGED};
use super::*;
use crate::testing::universe_of;

const GUN: &str = include_str!("../../../patterns/gun.txt");
const GLIDER: &str = "bo$2bo$3o!";

#[derive(Clone, Debug, PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<u8>,
}

impl Picture {
    fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    fn live(&self) -> Vec<(usize, usize)> {
        (0..self.pixels.len())
            .filter(|&at| self.pixels[at] >= LIVE)
            .map(|at| (at % self.width, at / self.width))
            .collect()
    }
}

fn png(universe: &Universe, style: &Style) -> Result<Picture> {
    let mut bytes = Vec::new();
    write_png(universe, style, &mut bytes, &mut Progress::none())
        .inspect_err(|_| assert!(bytes.is_empty()))?;
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    Ok(Picture { width, pixels })
}

/// Each frame as it is seen, and its delay.
fn gif(universe: &Universe, generations: &str, style: &Style) -> Result<Vec<(Picture, u16)>> {
    let mut bytes = Vec::new();
    write_gif(universe, &count::parse(generations)?, style, &mut bytes, &mut Progress::none())?;
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![UNCHANGED; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.iter().enumerate().filter(|(_, pixel)| **pixel != UNCHANGED) {
            screen[(top + at / across) * width + left + at % across] = pixel;
        }
        frames.push((Picture { width, pixels: screen.clone() }, frame.delay));
    }
    Ok(frames)
}

fn cells_of(pixels: u32) -> Style {
    Style { cell_size: Some(pixels), ..Style::default() }
}

fn step(universe: &mut Universe, generations: &str) {
    universe.step(&count::parse(generations).unwrap(), &mut Progress::none()).unwrap();
}

#[test]
fn a_pattern_on_the_plane_is_drawn_with_a_margin() {
    let picture = png(&universe_of(GLIDER), &cells_of(1)).unwrap();
    assert_eq!((picture.size(), picture.live()), ((7, 7), vec![(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)]));
    assert_eq!(png(&universe_of("x = 0, y = 0\n!"), &Style::default()).unwrap().live(), []);
}

#[test]
fn a_board_is_drawn_whole_with_lines_between_its_cells() {
    let picture = png(&universe_of(GUN), &Style::default()).unwrap();
    assert_eq!((picture.size(), picture.live().len()), ((960, 300), 43 * 11 * 11));
    assert_eq!(picture.pixels[10..13], [BACKGROUND, GRID, BACKGROUND]);
}

#[test]
fn a_pattern_too_large_to_flatten_is_shaded_and_loses_nothing() {
    let mut universe = universe_of(include_str!("../../../patterns/acorn.rle"));
    step(&mut universe, "2^80");
    let picture = png(&universe, &Style { picture_size: Some(200), ..Style::default() }).unwrap();
    let (width, height) = picture.size();
    assert!((100..=200).contains(&width.max(height)));
    // The debris, and gliders in all four directions.
    assert!((5..=20).contains(&picture.live().len()), "{:?}", picture.live());
}

#[test]
fn denser_places_are_brighter() {
    let universe = universe_of("x = 64, y = 2, rule = B3/S23:T64,2\n2o2bo$2o!");
    let picture = png(&universe, &Style { picture_size: Some(32), ..Style::default() }).unwrap();
    assert!(matches!(picture.pixels[..3], [LIVE, BACKGROUND, sparse] if sparse > LIVE), "{picture:?}");
}

#[test]
fn sizes_that_cannot_be_met_are_refused_before_anything_is_written() {
    for style in [
        cells_of(300),
        Style { picture_size: Some(100), ..cells_of(2) },
        Style { picture_size: Some(u32::MAX), ..Style::default() },
    ] {
        assert_eq!(png(&universe_of(GUN), &style).unwrap_err().kind, Kind::Limit);
    }
    let every_generation = Style { frame_step: Some(1u8.into()), ..Style::default() };
    assert_eq!(gif(&universe_of(GUN), "2^40", &every_generation).unwrap_err().kind, Kind::Limit);
}

#[test]
fn a_whole_period_loops_with_no_frame_twice() {
    let mut universe = universe_of(GUN);
    step(&mut universe, "60");
    let frames = gif(&universe, "30", &cells_of(5)).unwrap();
    assert_eq!(frames.len(), 30);
    for frame in frames {
        assert_eq!(frame, (png(&universe, &cells_of(5)).unwrap(), 10));
        step(&mut universe, "1");
    }
}

#[test]
fn the_frame_holds_every_generation_and_the_last_is_shown_longer() {
    let style = Style { frame_step: Some(8u8.into()), frame_rate: Some(25), ..cells_of(1) };
    let frames = gif(&universe_of(GLIDER), "20", &style).unwrap();
    let seen: Vec<_> =
        frames.iter().map(|(picture, delay)| (picture.size(), picture.live()[0], *delay)).collect();
    let size = (12, 12);
    assert_eq!(seen, [(size, (3, 2), 4), (size, (5, 4), 4), (size, (7, 6), 4), (size, (8, 7), 100)]);
}

#[test]
fn a_long_run_takes_equal_steps_where_it_can() {
    let style = Style { picture_size: Some(16), ..Style::default() };
    for (generations, frames) in [("0", 1), ("400", 401), ("402", 202), ("1103", 369), ("2^70", 257)] {
        assert_eq!(gif(&universe_of(GLIDER), generations, &style).unwrap().len(), frames, "{generations}");
    }
}

/// The indices of the pixels that lie beside, above or below one of `index`.
fn touching(picture: &Picture, index: u8) -> Vec<u8> {
    let at = |x: usize, y: usize| picture.pixels[y * picture.width + x];
    let pairs = (1..picture.size().1).flat_map(|y| {
        (1..picture.width).flat_map(move |x| [[at(x, y), at(x - 1, y)], [at(x, y), at(x, y - 1)]])
    });
    let mut others =
        Vec::from_iter(pairs.filter(|pair| pair.contains(&index)).flatten().filter(|&one| one != index));
    others.sort_unstable();
    others.dedup();
    others
}

/// Three rows of three cells, in states 1 to 9.
fn numbered(rule: &str) -> Universe {
    universe_of(&format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\nABC$DEF$GHI!"))
}

#[test]
fn a_hexagon_touches_just_the_six_neighbours_of_its_rule() {
    for size in 2..=4 {
        assert_eq!(touching(&png(&numbered("34/2/10H"), &cells_of(size)).unwrap(), 5), [1, 2, 4, 6, 8, 9]);
    }
    let picture = png(&numbered("34/2/10H"), &cells_of(40)).unwrap();
    let rows =
        picture.pixels.chunks(picture.width).map(|row| row.iter().filter(|&&index| index == 5).count());
    let widths = Vec::from_iter(rows.filter(|&width| width > 0));
    assert!(
        widths[0] < 5 && widths[widths.len() / 2] == 39 && (43..=47).contains(&widths.len()),
        "{widths:?}"
    );
}

#[test]
fn a_triangle_touches_three_others_and_points_by_its_parity() {
    let picture = png(&numbered("R1,C10,S2-3,B3,NL"), &cells_of(4)).unwrap();
    // At this size its corners meet dead cells too.
    assert_eq!(touching(&picture, 5), [0, 2, 4, 6]);
    assert!(touching(&picture, 4).contains(&7) && !touching(&picture, 4).contains(&1));
}

#[test]
fn every_cell_shows_on_each_lattice_at_the_smallest_size() {
    for rule in ["34/2/10", "34/2/10H", "R1,C10,S2-3,B3,NL"] {
        let picture = png(&numbered(rule), &cells_of(1)).unwrap();
        assert!((1..=9).all(|state| picture.pixels.contains(&state)), "{rule}");
        let shrunk = png(&numbered(rule), &Style { picture_size: Some(6), ..Style::default() }).unwrap();
        assert!(shrunk.size().0.max(shrunk.size().1) <= 6 && shrunk.pixels.contains(&9), "{rule}");
    }
}

#[test]
fn each_of_256_states_has_its_own_colour() {
    let mut universe = universe_of("x = 0, y = 0, rule = /2/256\n!");
    (1..=255).for_each(|state| universe.set_state(state.into(), 0, state).unwrap());
    let mut bytes = Vec::new();
    write_png(&universe, &cells_of(1), &mut bytes, &mut Progress::none()).unwrap();
    let palette = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().info().palette.clone().unwrap();
    let drawn = png(&universe, &cells_of(1)).unwrap().pixels.into_iter().filter(|&index| index != 0);
    let colours = Vec::from_iter(drawn.map(|index| palette.as_chunks::<3>().0[usize::from(index)]));
    assert_eq!(colours, universe.rule().colours()[1..]);
}
