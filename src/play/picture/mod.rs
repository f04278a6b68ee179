//! Pictures of a universe: a PNG of one generation, or a GIF of many.

mod animation;
mod framing;
mod palette;
mod still;
#[cfg(test)]
mod tests;
mod tiling;

use num_bigint::BigUint;

pub use self::animation::write_gif;
pub use self::still::write_png;

/// What a caller may choose. `None` leaves it to suit the pattern.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// In pixels.
    pub cell_size: Option<u32>,
    /// The most pixels along either side.
    pub picture_size: Option<u32>,
    /// The generations from one frame to the next.
    pub frame_step: Option<BigUint>,
    /// Frames a second.
    pub frame_rate: Option<u32>,
}
