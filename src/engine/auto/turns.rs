//! Running the engines in turns, against the clock.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Progress, Result, Task};

use super::timings::Measurement;
use super::tuner::{Algorithm, TimedTurn, Tuner};
use crate::hashlife::{BaseCase, HashLife};
use crate::{Engine, EngineChoice, Run};

/// How often, in a race, tiles look whether the challenger has finished.
const LOOKS_IN_A_RACE: f64 = 8.0;

pub fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

/// An engine that fails on a copy has merely lost.
pub fn unless_cancelled(error: Error) -> Result<()> {
    if error.kind == Kind::Cancelled { Err(error) } else { Ok(()) }
}

/// Sets the run's limits for a turn, and returns its start.
fn begin(turn: TimedTurn, run: &mut Run) -> Instant {
    let start = Instant::now();
    run.threads = turn.threads;
    run.deadline = Some(start + Duration::from_secs_f64(turn.seconds));
    start
}

fn turn_of_tiles(tiles: &mut dyn Engine, turn: TimedTurn, run: &mut Run) -> Result<Measurement> {
    let left = run.left.clone();
    let start = begin(turn, run);
    tiles.step(run)?;
    let generations = float(&(left - &run.left));
    Ok(Measurement {
        turn,
        seconds: start.elapsed().as_secs_f64(),
        work: generations,
        generations,
        has_landed: false,
    })
}

fn turn_of_tree<K: BaseCase>(
    hashlife: &mut HashLife<K>,
    turn: TimedTurn,
    run: &mut Run,
) -> Result<Measurement> {
    hashlife.set_streaming(turn.algorithm == Algorithm::StreamLife);
    let generations = float(&hashlife.next_leap(run));
    let computed = hashlife.computed();
    let start = begin(turn, run);
    let has_landed = hashlife.leap(run)?;
    let work = hashlife.computed().saturating_sub(computed) as f64;
    Ok(Measurement { turn, seconds: start.elapsed().as_secs_f64(), work, generations, has_landed })
}

/// Takes turns, given the seconds that are left, until they or the run are over. `take` gives the seconds of each.
fn for_seconds(
    mut seconds: f64,
    run: &mut Run,
    take: &mut dyn FnMut(f64, &mut Run) -> Result<f64>,
) -> Result<()> {
    while !run.is_done() {
        seconds -= take(seconds, run)?;
        if seconds <= 0.0 || run.is_done() {
            break;
        }
        run.poll()?;
    }
    Ok(())
}

pub fn run_tiles(tuner: &mut Tuner, tiles: &mut dyn Engine, seconds: f64, run: &mut Run) -> Result<()> {
    for_seconds(seconds, run, &mut |seconds, run| {
        let measurement = turn_of_tiles(tiles, tuner.turn(Algorithm::Tiles, seconds), run)?;
        tuner.record(measurement);
        Ok(measurement.seconds)
    })?;
    if run.is_done() { Ok(()) } else { tuner.watch_tiles(|| Ok(float(&tiles.population()?))) }
}

pub fn run_tree<K: BaseCase>(
    tuner: &mut Tuner,
    hashlife: &mut HashLife<K>,
    choice: EngineChoice,
    seconds: f64,
    run: &mut Run,
) -> Result<()> {
    for_seconds(seconds, run, &mut |seconds, run| {
        let algorithm = match choice {
            EngineChoice::HashLife => Algorithm::HashLife,
            EngineChoice::StreamLife => Algorithm::StreamLife,
            _ => algorithm_for(tuner, hashlife, &run.left),
        };
        match turn_of_tree(hashlife, tuner.turn(algorithm, seconds), run) {
            Ok(measurement) => {
                tuner.record(measurement);
                Ok(measurement.seconds)
            }
            Err(error) if choice == EngineChoice::Auto && algorithm == Algorithm::StreamLife => {
                unless_cancelled(error)?;
                tuner.streamlife_lost();
                Ok(0.0)
            }
            Err(error) => Err(error),
        }
    })
}

fn algorithm_for<K: BaseCase>(tuner: &mut Tuner, hashlife: &mut HashLife<K>, left: &BigUint) -> Algorithm {
    let algorithm = tuner.on_the_tree(float(left), || hashlife.passing_part(left));
    if !tuner.has_streamed() {
        hashlife.forget_streams();
    }
    algorithm
}

/// Runs tiles beside the tree, which has so many generations `left` and one thread, and gives the outcome of each.
/// Whichever stops first stops the other.
pub fn race<K: BaseCase>(
    tuner: &mut Tuner,
    tiles: &mut dyn Engine,
    hashlife: &mut HashLife<K>,
    left: &mut BigUint,
    seconds: f64,
    run: &mut Run,
) -> [Result<()>; 2] {
    let pool = run.pool;
    let is_over = AtomicBool::new(false);
    let turn =
        TimedTurn { algorithm: algorithm_for(tuner, hashlife, left), threads: 1, seconds: 2.0 * seconds };
    let mut measurements = Vec::new();
    let mut of_tree = Ok(());
    let mut task = || {
        let total = left.clone();
        let mut progress = Progress::none();
        let mut run = Run::new(&total, false, pool, &mut progress);
        run.is_called_off = Some(&is_over);
        of_tree = for_seconds(turn.seconds, &mut run, &mut |_, run| {
            let measurement = turn_of_tree(hashlife, turn, run)?;
            measurements.push(measurement);
            Ok(if run.is_late() { turn.seconds } else { measurement.seconds })
        });
        *left = run.left;
        is_over.store(true, Relaxed);
    };
    let of_tiles = pool.beside([&mut task as Task], || {
        let outcome = for_seconds(seconds, run, &mut |_, run| {
            let measurement = turn_of_tiles(tiles, tuner.turn_in_a_race(seconds / LOOKS_IN_A_RACE), run)?;
            tuner.record(measurement);
            Ok(if is_over.load(Relaxed) { seconds } else { measurement.seconds })
        });
        is_over.store(true, Relaxed);
        outcome
    });
    measurements.into_iter().for_each(|measurement| tuner.record(measurement));
    [of_tiles.and_then(|()| tuner.watch_tiles(|| Ok(float(&tiles.population()?)))), of_tree]
}
