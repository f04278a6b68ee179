//! The numbers that each parameter takes, as the header and the manual give them.

use std::ops::RangeInclusive;

use crate::declarations::Function;

type Range = RangeInclusive<i128>;

const ANY: Range = i128::MIN..=i128::MAX;

/// Numbers to try for a C type, from the ordinary to the absurd.
pub fn samples(kind: &str) -> Option<&'static [i128]> {
    Some(match kind {
        "uint8_t" => &[0, 1, 255],
        "uint32_t" => &[0, 1, 64, (1 << 32) - 1],
        "size_t" => &[0, 1 << 15, (1 << 63) - 1, (1 << 64) - 1],
        "uint64_t" => &[0, 2, (1 << 63) - 1, (1 << 64) - 1],
        "int64_t" => &[0, 1, -(1 << 63), (1 << 63) - 1],
        _ => return None,
    })
}

/// The range on the 12x12 torus and on the plane, while the other arguments are sound.
pub fn ranges(function: &Function, parameter: &str) -> [Range; 2] {
    let range = match (&function.name["parlor_".len()..], parameter) {
        // It has no way to refuse, and must only survive.
        _ if function.result != "parlor_status" => ANY,
        ("universe_get_cell" | "universe_get_state", "x" | "y") => return [-6..=5, ANY],
        ("universe_set_cell" | "universe_set_state", "x" | "y") => return [-6..=5, ANY],
        ("editor_move", "x" | "y") => ANY,
        // A glider is in hand.
        (_, "amount") => -(1 << 61)..=1 << 61,
        (_, "dx" | "dy") => return [-(1 << 61)..=1 << 61, ANY],
        (_, "seed" | "limit" | "max_population" | "threads" | "bytes" | "distance") => ANY,
        (_, "right" | "down" | "zoom" | "turns" | "from" | "population") => ANY,
        ("band_step_inside", "generations") => 0..=4,
        (_, "generations") => ANY,
        ("universe_list_cells", "state") => ANY,
        (_, "state") => 0..=1,
        (_, "width" | "height") => 1..=1 << 15,
        // The answer must fit 64 bits. A pixel is two cells wide on the torus, and the view starts before (0, 0).
        (_, "column" | "row") => return [-(1 << 61)..=1 << 61, -(1 << 62)..=i128::MAX],
        // These are judged when a picture is drawn.
        (_, "cell_size" | "picture_size" | "frame_rate") => ANY,
        (_, "extras") => 0..=15,
        (_, "rounds") => 0..=1_000_000_000,
        ("cards_rounds", "round") => -(1 << 63)..=(1 << 63) - 3,
        (_, "round" | "ways") => ANY,
        ("options_set_count_from", "first") => 0..=1,
        (_, "first" | "first_seed") => 0..=(1 << 64) - 3,
        ("tally_from_root", "count") => 1..=i128::MAX,
        (_, "count") => 1..=(1 << 64) - 3,
        ("tally_news", "index") => ANY,
        (_, "index" | "stamp") => 0..=0,
        (_, "band") => 0..=1,
        // Its input, which is no checkpoint, is refused first.
        ("band_read_checkpoint", "bands") => 1..=i128::MAX,
        (_, "bands") => 1..=12,
        _ => panic!("give the range of `{parameter}` in {}", function.name),
    };
    [range.clone(), range]
}
