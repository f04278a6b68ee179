//! The tuner's decisions, on made-up measurements.

use super::timings::Measurement;
use super::tuner::Algorithm::{HashLife, StreamLife, Tiles};
use super::tuner::{Algorithm, Challenge, Decision, Tuner};

/// Records a turn at a steady `speed`, which on the tree is a whole leap.
fn ran(tuner: &mut Tuner, algorithm: Algorithm, seconds: f64, speed: f64) {
    let turn = tuner.turn(algorithm, seconds);
    let generations = speed * seconds;
    tuner.record(Measurement {
        turn,
        seconds,
        work: generations,
        generations,
        has_landed: algorithm != Tiles,
    });
}

/// After `algorithm` has led for a second.
fn led_by(algorithm: Algorithm, speed: f64) -> Tuner {
    let mut tuner = Tuner::new(1);
    ran(&mut tuner, algorithm, 1.0, speed);
    tuner.carried_out(Decision::RunLeader(1.0), 1.0);
    tuner
}

/// Plays out a run of tiles at 1,000 generations a second, against a HashLife whose speed is a function of the
/// time that it has had. Gives the seconds to the end or to the hand-over, and whether that came.
fn simulate(mut left: f64, cores: usize, hashlife: impl Fn(f64) -> f64) -> (f64, bool) {
    let mut tuner = Tuner::new(cores);
    let mut left_of_copy = None::<f64>;
    let mut hashed = 0.0;
    let mut clock = 0.0;
    while left > 0.0 {
        let challenge =
            left_of_copy.map(|of_copy| Challenge { left: of_copy, has_caught_up: of_copy <= left });
        let decision = tuner.while_tiles_lead(left, 100.0, challenge, false);
        let (for_tiles, for_hashlife) = match decision {
            Decision::HandOver => return (clock, true),
            Decision::RunLeader(time) => (time.min(left / 1000.0), 0.0),
            Decision::RunChallenger(time) => (0.0, time),
            Decision::Race(time) => (time, time),
            _ => {
                tuner.challenger_started();
                left_of_copy = Some(left);
                continue;
            }
        };
        hashed += for_hashlife;
        for (algorithm, seconds, speed) in
            [(Tiles, for_tiles, 1000.0), (HashLife, for_hashlife, hashlife(hashed))]
        {
            if seconds > 0.0 {
                ran(&mut tuner, algorithm, seconds, speed);
            }
        }
        left_of_copy = left_of_copy.map(|left| (left - hashlife(hashed) * for_hashlife).max(0.0));
        left -= 1000.0 * for_tiles + 1e-9;
        tuner.carried_out(decision, for_tiles.max(for_hashlife));
        clock += for_tiles.max(for_hashlife);
    }
    (clock, false)
}

#[test]
fn a_hashlife_that_never_pays_costs_little() {
    let [alone, raced] = [1, 2].map(|cores| simulate(10_000.0, cores, |_| 20.0));
    assert!(!alone.1 && alone.0 < 10.7, "{alone:?}");
    assert!(!raced.1 && raced.0 < 10.02, "{raced:?}");
}

#[test]
fn a_hashlife_that_starts_slowly_takes_over_soon_after_it_has_learnt() {
    for cores in [1, 2] {
        let (seconds, has_won) = simulate(1e12, cores, |time| if time < 1.0 { 10.0 } else { 1e9 });
        assert!(has_won && seconds < 1.5, "{seconds}");
    }
}

#[test]
fn a_spare_core_lets_hashlife_win_a_short_run_almost_as_soon_as_it_would_alone() {
    let (seconds, has_won) = simulate(200.0, 2, |time| if time < 0.05 { 10.0 } else { 1e9 });
    assert!(has_won && seconds < 0.07, "{seconds}");
}

#[test]
fn a_pattern_that_has_calmed_down_gets_a_new_copy() {
    let decision_at = |speed| {
        let mut tuner = led_by(Tiles, 100.0);
        tuner.challenger_started();
        ran(&mut tuner, Tiles, 1.0, speed);
        tuner.while_tiles_lead(1e9, 10.0, Some(Challenge { left: 1e9, has_caught_up: false }), false)
    };
    assert!(matches!(decision_at(200.0), Decision::RunChallenger(_)));
    assert_eq!(decision_at(1000.0), Decision::StartChallenger);
}

#[test]
fn a_pattern_that_keeps_growing_is_copied_while_it_is_small() {
    let decision_at = |size| {
        let mut tuner = Tuner::new(1);
        tuner.while_tiles_lead(16_000.0, 200.0, None, false);
        ran(&mut tuner, Tiles, 0.0005, 1.5e6);
        tuner.carried_out(Decision::RunLeader(0.0005), 0.0005);
        tuner.while_tiles_lead(15_000.0, size, None, false)
    };
    assert!(matches!(decision_at(380.0), Decision::RunLeader(_)));
    assert_eq!(decision_at(800.0), Decision::StartChallenger);
}

#[test]
fn tiles_are_tried_when_that_could_pay_and_wait_after_losing() {
    let is_tried =
        |tuner: &mut Tuner, size| matches!(tuner.while_tree_leads(1e20, || size), Decision::TryTiles(_));
    assert!(!is_tried(&mut led_by(HashLife, 100.0), 1e9) && !is_tried(&mut led_by(HashLife, 1e12), 1e3));
    let after_losing = || {
        let mut tuner = led_by(HashLife, 100.0);
        assert!(is_tried(&mut tuner, 1e3));
        ran(&mut tuner, Tiles, 0.01, 25.0);
        assert!(!tuner.have_tiles_won());
        tuner.tiles_lost(0.0);
        tuner
    };
    let [mut slowed, mut waited] = [after_losing(), after_losing()];
    assert!(!is_tried(&mut waited, 1e3));
    ran(&mut slowed, HashLife, 0.1, 10.0);
    waited.carried_out(Decision::RunLeader(1.0), 1.0);
    assert!(is_tried(&mut slowed, 1e3) && is_tried(&mut waited, 1e3));
}

#[test]
fn streamlife_is_not_tried_without_streams() {
    let mut tuner = led_by(HashLife, 1000.0);
    assert_eq!(tuner.on_the_tree(1e12, || 0.1), HashLife);
    ran(&mut tuner, HashLife, 0.2, 1000.0);
    assert_eq!(tuner.on_the_tree(1e12, || 0.9), HashLife, "no survey is due yet");
    ran(&mut tuner, HashLife, 1.0, 1000.0);
    assert_eq!(tuner.on_the_tree(1e12, || 0.9), StreamLife);
}

#[test]
fn fewer_streams_are_enough_in_a_longer_run() {
    let algorithm = |left, part| led_by(HashLife, 1000.0).on_the_tree(left, || part);
    assert_eq!(
        [algorithm(1e5, 0.6), algorithm(1e5, 0.3), algorithm(2e7, 0.3)],
        [StreamLife, HashLife, StreamLife]
    );
}

#[test]
fn streamlife_may_start_slowly_and_hashlife_looks_again_later() {
    let mut tuner = led_by(HashLife, 1000.0);
    for (seconds, speed) in [(1.0, 10.0), (1.0, 100.0), (1.0, 5000.0), (100.0, 5000.0)] {
        assert_eq!(tuner.on_the_tree(1e12, || 0.9), StreamLife);
        ran(&mut tuner, StreamLife, seconds, speed);
    }
    assert_eq!(tuner.on_the_tree(1e12, || 0.9), HashLife);
    ran(&mut tuner, HashLife, 1.0, 1000.0);
    assert_eq!(tuner.on_the_tree(1e12, || 0.1), StreamLife, "staying takes less than coming");
    assert_eq!(led_by(HashLife, 1000.0).on_the_tree(1e12, || 0.1), HashLife);
}

#[test]
fn a_streamlife_that_stays_slower_loses_and_waits() {
    let mut tuner = led_by(HashLife, 1000.0);
    for speed in [500.0, 550.0] {
        assert_eq!(tuner.on_the_tree(1e12, || 0.9), StreamLife);
        ran(&mut tuner, StreamLife, 1.0, speed);
    }
    ran(&mut tuner, HashLife, 15.0, 1000.0);
    assert!(tuner.on_the_tree(1e12, || 0.9) == HashLife && !tuner.has_streamed());
    ran(&mut tuner, HashLife, 1.0, 1000.0);
    assert_eq!(tuner.on_the_tree(1e12, || 0.9), StreamLife);
}

#[test]
fn the_number_of_threads_follows_the_best_and_loses_little_to_trials() {
    for limit in [2, 12, 64] {
        let mut tuner = Tuner::new(limit);
        assert_eq!(tuner.turn(HashLife, 1.0).threads, 1);
        for best in [limit, 1, limit.div_ceil(4), limit] {
            // Each thread gains until there are enough, and then costs.
            let speed =
                |threads: usize| threads.min(best) as f64 * (best as f64 / threads.max(best) as f64).sqrt();
            let mut work = 0.0;
            for _ in 0..1000 {
                let turn = tuner.turn(HashLife, 1.0);
                assert!((1..=limit).contains(&turn.threads));
                ran(&mut tuner, HashLife, turn.seconds, speed(turn.threads));
                work += speed(turn.threads);
            }
            assert!(work > 880.0 * speed(best), "{work} with {best} of {limit}");
        }
    }
}
