//! Every engine, on every kind of vector that this machine has, against the naive stepper.

mod many_states;
mod rules;
mod streams;
mod two_states;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Kind, Progress, Random, mix};
use parlor_kernel::Simd;
use parlor_pattern::count::power_of_two;
use parlor_pattern::rule::{Counts, LifeLike, Neighbourhood, Rule};
use parlor_pattern::{Area, Bitmap, Board, Bounds, Bytemap, Cells, Edges, Grid, Pattern, Topology, Viewport};
use parlor_reference::Naive;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::{EngineChoice, Settings};
use crate::universe::Universe;

const PLANE_ENGINES: [EngineChoice; 3] = [EngineChoice::Tiles, EngineChoice::HashLife, EngineChoice::Auto];
const LIFE_LIKE_ENGINES: [EngineChoice; 4] =
    [EngineChoice::Tiles, EngineChoice::HashLife, EngineChoice::StreamLife, EngineChoice::Auto];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn settings(engine: EngineChoice) -> Settings {
    Settings { engine, threads: 1, budget: Budget::new(1 << 30), simd: Simd::best() }
}

fn soup(area: Area, seed: u64) -> Vec<(i64, i64)> {
    let mut random = Random::new(seed);
    let all = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
    all.filter(|_| random.word() % 8 < 3).collect()
}

fn square(side: i64) -> Area {
    Area { x: -side / 2, y: -side / 2, width: side, height: side }
}

fn bitmap(cells: &[(i64, i64)]) -> Bitmap {
    Bitmap::from_cells(cells.to_vec()).unwrap()
}

fn universe(cells: &[(i64, i64)], rule: LifeLike, board: Board, settings: Settings) -> Universe {
    Universe::new(Pattern::new(Cells::Flat(bitmap(cells)), Rule::LifeLike(rule), board), settings).unwrap()
}

fn step(universe: &mut Universe, generations: impl Into<BigUint>) {
    universe.step(&generations.into(), &mut Progress::none()).unwrap();
}

fn states_of(universe: &Universe) -> Bytemap {
    universe.cells().unwrap().into_bytemap(Budget::new(1 << 30)).unwrap()
}

#[track_caller]
fn assert_holds(universe: &Universe, expected: &Bytemap) {
    let context = format!("{:?} at {}", universe.settings(), universe.generation());
    assert!(states_of(universe) == *expected, "{context}");
    let population = expected.cells().filter(|cell| universe.is_alive(cell.2)).count();
    assert_eq!(universe.population().unwrap(), population.into(), "{context}");
    assert_eq!(universe.bounds().unwrap(), expected.bounds().map(Bounds::from), "{context}");
}

/// Runs the universes beside the naive stepper, and toggles a cell after every third step.
fn race(mut universes: Vec<Universe>, steps: &[u32]) {
    let first = &universes[0];
    let mut naive = Naive::of(&states_of(first), first.rule().clone(), first.board());
    for (index, &generations) in steps.iter().enumerate() {
        (0..generations).for_each(|_| naive.step());
        let expected = naive.bytemap();
        for universe in &mut universes {
            step(universe, generations);
            assert_holds(universe, &expected);
            if index % 3 == 2 {
                let state = u8::from(!universe.get(0, 0).unwrap());
                universe.set_state(0, 0, state).unwrap();
                naive.set(0, 0, state);
            }
        }
    }
}

/// A table with no symmetry at all.
fn random_table(seed: u64) -> LifeLike {
    let mut random = Random::new(seed);
    LifeLike::Isotropic([(); 8].map(|()| random.word() & (random.word() | random.word())))
}

fn any_rule() -> impl Strategy<Value = LifeLike> {
    let neighbourhood =
        prop::sample::select(vec![Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]);
    let counts = (0..512u16, 0..512u16, neighbourhood).prop_map(|(birth, survival, neighbourhood)| {
        LifeLike::Totalistic(Counts { birth, survival, neighbourhood })
    });
    prop_oneof![2 => Just(LifeLike::LIFE), 3 => counts, 1 => any::<u64>().prop_map(random_table)]
}

fn any_grid(
    width: impl Strategy<Value = i64>,
    height: impl Strategy<Value = i64>,
) -> impl Strategy<Value = Grid> {
    let edges = || prop::sample::select(vec![Edges::TopAndBottom, Edges::LeftAndRight]);
    let topology = prop_oneof![
        prop::sample::select(vec![
            Topology::Torus,
            Topology::Dead,
            Topology::Cross,
            Topology::Sphere,
            Topology::Torus
        ]),
        (edges(), -300..300i64).prop_map(|(edges, shift)| Topology::Shifted(edges, shift)),
        (edges(), any::<bool>()).prop_map(|(twisted, shifted)| Topology::Klein { twisted, shifted }),
        Just(Topology::Dead),
    ];
    (width, height, topology).prop_map(|(width, height, topology)| match topology {
        Topology::Sphere => Grid { width: height, height, topology },
        _ => Grid { width, height, topology },
    })
}

fn on_every_simd(cells: &[(i64, i64)], rule: LifeLike, board: Board, settings: Settings) -> Vec<Universe> {
    Simd::available().map(|simd| universe(cells, rule, board, Settings { simd, ..settings })).collect()
}
