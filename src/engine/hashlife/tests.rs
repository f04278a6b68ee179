//! Any number of threads give the cells that tiles do.

use parlor_base::{Pool, Progress};
use parlor_kernel::{ByteKernel, Kernel, Simd};
use parlor_pattern::count::power_of_two;
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Area, Board, Bytemap, Soup};

use super::*;
use crate::{EngineChoice, Settings, choice};

/// The last is far more than there are cores, so that some lose theirs in the middle of any stage.
const THREADS: [usize; 4] = [1, 2, 3, 64];
const ROOMY: Budget = Budget::new(1 << 30);

fn soup(side: i64) -> Cells {
    Cells::Flat(Soup::new(7, 0.4).unwrap().over(Area { x: -20, y: 5, width: side, height: side }).unwrap())
}

fn hashlife<K: BaseCase>(side: i64, kernel: K, budget: Budget) -> HashLife<K> {
    HashLife::new(Form::tree_of(soup(side), budget).unwrap(), kernel, budget)
}

fn life(side: i64, budget: Budget) -> HashLife<Kernel> {
    hashlife(side, Kernel::new(LifeLike::LIFE, Simd::best()), budget)
}

/// Gives the outcome, and the generations that were done.
fn step(
    engine: &mut dyn Engine,
    generations: BigUint,
    threads: usize,
    progress: &mut Progress,
) -> (Result<()>, BigUint) {
    let pool = Pool::default();
    let mut run = Run::new(&generations, false, &pool, progress);
    run.threads = threads;
    (engine.step(&mut run), &generations - run.left)
}

fn states(engine: &dyn Engine) -> Bytemap {
    engine.cells().unwrap().into_bytemap(ROOMY).unwrap()
}

fn after(engine: &mut dyn Engine, generations: impl Into<BigUint>, threads: usize) -> Bytemap {
    step(engine, generations.into(), threads, &mut Progress::none()).0.unwrap();
    states(engine)
}

fn on_tiles(side: i64, rule: &Rule, generations: impl Into<BigUint>) -> Bytemap {
    let settings = Settings { engine: EngineChoice::Tiles, ..Settings::default() };
    after(&mut *choice::new(soup(side), rule, Board::Plane, settings).unwrap(), generations, 1)
}

#[test]
fn threads_give_the_same_cells_with_or_without_collections() {
    let expected = on_tiles(250, &Rule::LIFE, 1234u32);
    for (threads, budget) in
        THREADS.into_iter().flat_map(|threads| [(threads, ROOMY), (threads, Budget::new(1 << 20))])
    {
        let mut engine = life(250, budget);
        assert!(after(&mut engine, 1234u32, threads) == expected, "{threads} threads in {budget:?}");
        let expected_bytes = if budget == ROOMY { 2 << 20..ROOMY.bytes() } else { 0..budget.bytes() };
        assert!(expected_bytes.contains(&engine.bytes()), "{} in {budget:?}", engine.bytes());
    }
}

#[test]
fn threads_give_the_same_states() {
    let rule = Rule::parse("345/2/4").unwrap().rule;
    let expected = on_tiles(100, &rule, 99u32);
    for threads in THREADS {
        let mut engine = hashlife(100, ByteKernel::new(&rule, true, Simd::best()).unwrap(), ROOMY);
        assert!(after(&mut engine, 99u32, threads) == expected, "{threads} threads");
    }
}

#[test]
fn a_cancelled_leap_leaves_a_whole_generation_and_another_can_follow() {
    for threads in THREADS {
        let mut engine = life(300, ROOMY);
        let mut calls = 0..4;
        let (outcome, done) =
            step(&mut engine, power_of_two(40), threads, &mut Progress::new(&mut |_| calls.next().is_some()));
        assert_eq!(outcome.unwrap_err().kind, Kind::Cancelled);
        assert!(states(&engine) == on_tiles(300, &Rule::LIFE, done.clone()), "{threads} threads");
        assert!(
            after(&mut engine, 37u8, threads) == on_tiles(300, &Rule::LIFE, done + 37u8),
            "{threads} threads"
        );
    }
}
