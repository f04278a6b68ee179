//! The colours, as indices into one small table.

use parlor_pattern::rule::Rule;

// The indices in a palette of densities.
pub const BACKGROUND: u8 = 0;
pub const GRID: u8 = 1;
pub const UNCHANGED: u8 = 2;
/// A live cell, and the densest of the shades that follow it.
pub const LIVE: u8 = 3;
const SHADES: u8 = 29;

pub struct Palette {
    /// Red, green and blue for each index.
    pub colours: Vec<u8>,
    /// The index for each density or state.
    pub indices: [u8; 256],
    /// For the lines between cells.
    pub line: u8,
    /// In a GIF, for a pixel that stays as it was; unless the states take every index.
    pub unchanged: Option<u8>,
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
            line: GRID,
            unchanged: Some(UNCHANGED),
        }
    }

    /// Each state is its own index. If that leaves none for the lines, they have the colour of state 0.
    fn of_states(colours: &[[u8; 3]]) -> Self {
        let line = colours[0].map(|part| if part < 128 { part + 16 } else { part - 16 });
        Self {
            colours: colours.iter().chain([&line, &colours[0]]).take(256).flatten().copied().collect(),
            indices: std::array::from_fn(|state| state as u8),
            line: u8::try_from(colours.len()).unwrap_or(0),
            unchanged: u8::try_from(colours.len() + 1).ok(),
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
        let from = STOPS[stop];
        let to = STOPS[stop + 1];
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
    let occupied = densities.len() - counts[0];
    let mut denser = 0;
    let peak = (1..=u8::MAX).rev().find(|&density| {
        denser += counts[usize::from(density)];
        denser * 50 > occupied
    });
    peak.unwrap_or(1)
}
