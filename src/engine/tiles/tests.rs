//! Ships leaving the tiles and coming back, against HashLife, which knows nothing of them.

use parlor_base::{Pool, Progress};
use parlor_pattern::count::power_of_two;
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Board, Soup, Viewport};
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::{EngineChoice, choice};

const GLIDER: &str = ".o./..o/ooo";
const LWSS: &str = ".o..o/o..../o...o/oooo.";
const BLOCK: &str = "oo/oo";
const R_PENTOMINO: &str = ".oo/oo./.o.";
/// A ship of period 7, which never leaves the tiles.
const LOAFER: &str = ".oo..o.oo/o..o..oo./.o.o/..o/........o/......ooo/.....o/......o/.......oo";

/// `turn` is one of the square's eight symmetries.
fn placed(picture: &str, (left, top): (i64, i64), turn: u8) -> Vec<(i64, i64)> {
    let rows = (0..).zip(picture.split('/'));
    let cells = rows.flat_map(|(y, row)| row.match_indices('o').map(move |(x, _)| (x as i64, y)));
    let signed = |value: i64, bit: u8| if turn & bit == 0 { value } else { -value };
    cells
        .map(|(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) })
        .map(|(x, y)| (left + signed(x, 1), top + signed(y, 2)))
        .collect()
}

fn step(engine: &mut dyn Engine, generations: impl Into<BigUint>) -> Result<()> {
    engine.step(&mut Run::new(&generations.into(), false, &Pool::default(), &mut Progress::none()))
}

struct Pair {
    tiles: Tiles,
    hashlife: Box<dyn Engine>,
}

impl Pair {
    fn new(cells: Vec<(i64, i64)>) -> Self {
        let cells = Bitmap::from_cells(cells).unwrap();
        let settings = Settings { engine: EngineChoice::HashLife, threads: 1, ..Settings::default() };
        let tiles = Tiles::new(&cells, Kernel::new(LifeLike::LIFE, settings.simd), settings).unwrap();
        Self {
            tiles,
            hashlife: choice::new(Cells::Flat(cells), &Rule::LIFE, Board::Plane, settings).unwrap(),
        }
    }

    /// Searches for ships first.
    fn step(&mut self, generations: u64) {
        self.tiles.work = usize::MAX;
        step(&mut self.tiles, generations).unwrap();
        step(&mut *self.hashlife, generations).unwrap();
        let [ours, theirs] = [&self.tiles as &dyn Engine, &*self.hashlife].map(|engine| {
            let cells = engine.cells().unwrap().into_bitmap(Budget::UNLIMITED).unwrap();
            (cells.cells().collect::<Vec<_>>(), engine.population().unwrap(), engine.bounds().unwrap())
        });
        assert_eq!(ours, theirs);
        for (x, y) in ours.0 {
            assert_eq!([self.tiles.get(x, y), self.tiles.get(x + 1, y)], [1, self.hashlife.get(x + 1, y)]);
        }
    }

    fn set(&mut self, cells: Vec<(i64, i64)>, state: u8) {
        for (x, y) in cells {
            self.tiles.set(x, y, state).unwrap();
            self.hashlife.set(x, y, state).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// They lie near a diagonal and an axis, so that many are on course to meet.
    #[test]
    fn scattered_ships_and_chaos_run_as_on_hashlife(
        objects in prop::collection::vec(
            (
                prop::sample::select(vec![GLIDER, GLIDER, GLIDER, LWSS, LWSS, BLOCK, LOAFER, R_PENTOMINO]),
                (-300..300i64, -1..=1i64, -12..12i64, 0..8u8),
            ),
            1..7,
        ),
        steps in prop::collection::vec(prop_oneof![1..8u64, 1..600u64], 10),
    ) {
        let cells = objects.into_iter().flat_map(|(picture, (x, slope, aside, turn))| {
            placed(picture, (x, slope * x + aside), turn)
        });
        let mut pair = Pair::new(cells.collect());
        steps.into_iter().for_each(|generations| pair.step(generations));
    }
}

#[test]
fn the_r_pentomino_leaves_six_gliders_that_cost_nothing() {
    let mut pair = Pair::new(placed(R_PENTOMINO, (0, 0), 0));
    pair.step(2001);
    pair.step(1 << 50);
    assert_eq!((pair.tiles.ships.population(), pair.tiles.tiling.population()), (30, 86));
    assert_eq!(step(&mut pair.tiles, power_of_two(70)).unwrap_err().kind, Kind::Overflow);
}

#[test]
fn a_ship_lands_when_tiles_come_into_its_way() {
    let mut pair = Pair::new(placed(GLIDER, (0, 0), 0));
    pair.step(2);
    pair.step(1);
    assert_eq!(pair.tiles.ships.population(), 5);
    let block = placed(BLOCK, (300, 300), 0);
    pair.tiles.tiling.toggle(block.iter().copied()).unwrap();
    block.into_iter().for_each(|(x, y)| pair.hashlife.set(x, y, 1).unwrap());
    step(&mut pair.tiles, 2000u32).unwrap();
    step(&mut *pair.hashlife, 2000u32).unwrap();
    pair.step(1);
    assert_ne!(pair.tiles.population().unwrap(), 9u8.into(), "they have collided");
}

#[test]
fn a_ship_in_flight_can_be_drawn_and_edited() {
    let mut pair = Pair::new(placed(GLIDER, (0, 0), 0));
    pair.step(400);
    assert_eq!(pair.tiles.ships.population(), 5);
    let mut shades = [0; 6];
    let viewport = Viewport { x: 100.into(), y: 101.into(), zoom: 0, width: 3, height: 2 };
    let mut canvas = Canvas::new(&viewport, (0, 0), &mut shades, &mut []).unwrap();
    pair.tiles.draw(&mut canvas).unwrap();
    canvas.finish();
    assert_eq!(shades, [0, 0, 255, 255, 255, 255]);
    pair.set(vec![(101, 100)], 0);
    pair.step(9);
}

#[test]
fn any_number_of_threads_give_the_same_cells() {
    let soup = Soup::new(5, 0.4).unwrap().over(Area { x: 0, y: 0, width: 2800, height: 2700 }).unwrap();
    let [alone, others @ ..] = [1, 2, 64].map(|threads| {
        let mut tiles =
            Tiles::new(&soup, Kernel::new(LifeLike::LIFE, Default::default()), Settings::default()).unwrap();
        let generations = 13u8.into();
        let pool = Pool::default();
        let mut progress = Progress::none();
        let mut run = Run::new(&generations, false, &pool, &mut progress);
        run.threads = threads;
        tiles.step(&mut run).unwrap();
        assert_eq!(tiles.tiling.threads > 1, threads > 1);
        tiles.cells().unwrap()
    });
    assert!(others.iter().all(|cells| cells.is_same_flat(&alone)));
}
