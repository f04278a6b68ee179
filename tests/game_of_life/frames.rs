use crate::{GLIDER, life};

/// Each frame's status line and cells.
fn frames(arguments: &str, input: &str) -> Vec<(String, String)> {
    let split = |frame: &str| frame.split_once('\n').map(|(status, cells)| (status.into(), cells.into()));
    life(arguments, input).ok().split("\n\n").map(|frame| split(frame).unwrap()).collect()
}

#[test]
fn frames_end_when_the_board_repeats() {
    let frames = frames("patterns/gun.txt", "");
    assert_eq!(frames.len(), 60);
    assert_eq!(frames[0].0, "gen 0  pop 43");
    assert!(frames[59].0.ends_with("repeats with period 30"));
    assert_eq!(frames[59].1, life("-g 59 patterns/gun.txt", "").ok());
}

#[test]
fn frames_follow_a_glider_for_100_generations() {
    let frames = frames("", GLIDER);
    assert_eq!(frames.len(), 101);
    assert!(frames.iter().all(|(_, cells)| cells.matches('O').count() == 5));
}

#[test]
fn a_pattern_larger_than_the_window_is_zoomed_out() {
    let frames = frames("", "x = 0, y = 0\n2o1000000b2o$2o1000000b2o!");
    assert!(frames[0].0.starts_with("gen 0  pop 8  zoom 1:2^"), "{}", frames[0].0);
    assert_eq!(frames[0].1.lines().map(str::len).collect::<Vec<_>>(), [80; 25]);
}
