//! Cheap looks at a history of populations. They choose which proof is worth trying, and decide nothing.

/// Whether the very latest populations repeat, as they do once all has settled.
pub fn is_calm(history: &[u64]) -> bool {
    (1..=60).any(|lag| {
        let latest = history.len().checked_sub(8 + 2 * lag).map(|start| &history[start..]);
        latest.is_some_and(|latest| latest.iter().zip(&latest[lag..]).all(|(one, other)| one == other))
    })
}

/// Whether the last two quarters have much the same mean, as a sum of oscillators has and chaos has not.
pub fn is_steady(history: &[u64]) -> bool {
    let quarter = history.len() / 4;
    let half = &history[history.len() - 2 * quarter..];
    let range = half.iter().max().unwrap_or(&0) - half.iter().min().unwrap_or(&0);
    let [before, after] = [&half[..quarter], &half[quarter..]].map(|part| part.iter().sum::<u64>());
    16 * before.abs_diff(after) <= range * quarter as u64
}

/// Whether the last quarter lies wholly above the second.
pub fn is_rising(history: &[u64]) -> bool {
    let quarter = history.len() / 4;
    quarter > 0 && history[3 * quarter..].iter().min() > history[quarter..2 * quarter].iter().max()
}

/// Whether the population grew clearly faster than time, while that doubled.
pub fn outgrows_time(history: &[u64]) -> bool {
    2 * history[history.len() - 1] > 5 * history[history.len() / 2]
}
