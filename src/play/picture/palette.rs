//! The colours, as indices into one small table.

use parlor_pattern::rule::Rule;

pub const BACKGROUND: u8 = 0;
pub const GRID: u8 = 1;
/// In a GIF, a pixel that stays as it was.
pub const UNCHANGED: u8 = 2;
/// A live cell, and the densest of the shades that follow it.
pub const LIVE: u8 = 3;
const SHADES: u8 = 29;

pub struct Palette {
    /// Red, green and blue for each index.
    pub colours: Vec<u8>,
    /// The index for each density or state.
    pub indices: [u8; 256],
}

impl Palette {
    /// For frames like `samples`, which hold states if the rule `has_colours`, and otherwise densities.
    pub fn new(rule: &Rule, shaded: bool, samples: &[&[u8]]) -> Self {
        if has_colours(rule) {
            return Self::of_states(&rule.colours());
        }
        Self {
            colours: colours(shaded),
            indices: indices(samples.iter().map(|sample| peak(sample)).max().unwrap_or(1)),
        }
    }

    /// The last two of 256 states have no index of their own, and take the nearest colour that has.
    fn of_states(colours: &[[u8; 3]]) -> Self {
        let own = &colours[1..colours.len().min(257 - usize::from(LIVE))];
        let nearest = |colour: &[u8; 3]| {
            let distance =
                |&at: &usize| (0..3).map(|part| u32::from(own[at][part].abs_diff(colour[part]))).sum::<u32>();
            LIVE + (0..own.len()).min_by_key(distance).unwrap_or(0) as u8
        };
        let line = colours[0].map(|part| if part < 128 { part + 16 } else { part - 16 });
        Self {
            colours: [colours[0], line, colours[0]].iter().chain(own).flatten().copied().collect(),
            indices: std::array::from_fn(|state| {
                colours.get(state).filter(|_| state > 0).map_or(BACKGROUND, nearest)
            }),
        }
    }
}

/// Whether a rule is drawn in its own colours.
pub fn has_colours(rule: &Rule) -> bool {
    rule.states() > 2 || matches!(rule, Rule::Tree(_))
}

/// Without `shaded` there are only four, which packs better.
fn colours(shaded: bool) -> Vec<u8> {
    const NIGHT: [u8; 3] = [0x10, 0x14, 0x1c];
    const LINE: [u8; 3] = [0x1e, 0x25, 0x32];
    // Dense to sparse. Even the last stands out from the background, so a lone glider is never lost.
    const STOPS: [[f64; 3]; 3] = [[255.0, 214.0, 102.0], [64.0, 190.0, 170.0], [48.0, 92.0, 168.0]];
    let ramp = (0..if shaded { SHADES } else { 1 }).flat_map(|shade| {
        let along = f64::from(shade) / f64::from(SHADES - 1) * 2.0;
        let stop = usize::from(along >= 1.0);
        let (from, to) = (STOPS[stop], STOPS[stop + 1]);
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * (along - stop as f64)) as u8)
    });
    [NIGHT, LINE, NIGHT].into_iter().flatten().chain(ramp).collect()
}

/// The index for each density out of 255. The shades are spread up to `peak`, since most patterns are far
/// sparser than they could be.
fn indices(peak: u8) -> [u8; 256] {
    std::array::from_fn(|density| match density {
        0 => BACKGROUND,
        _ if density >= peak.into() => LIVE,
        _ => {
            let brightness = ((density - 1) as f64 / f64::from(peak - 1)).sqrt();
            LIVE + ((1.0 - brightness) * f64::from(SHADES - 1)).round() as u8
        }
    })
}

/// The density that only one in fifty occupied pixels exceeds.
fn peak(densities: &[u8]) -> u8 {
    let mut counts = [0usize; 256];
    densities.iter().for_each(|&density| counts[usize::from(density)] += 1);
    let (occupied, mut denser) = (densities.len() - counts[0], 0);
    let peak = (1..=u8::MAX).rev().find(|&density| {
        denser += counts[usize::from(density)];
        denser * 50 > occupied
    });
    peak.unwrap_or(1)
}
