//! Which cells a picture shows, and at what scale.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::{Area, Bounds, Viewport};

use super::Style;
use super::palette::{GRID, has_colours};

/// The most pixels along a side.
const LARGEST: u32 = 16384;
/// A small pattern's cells are enlarged towards a picture of this side, but only up to a size.
const COMFORTABLE_SIDE: u32 = 1000;
const LARGEST_DEFAULT_CELL: u32 = 24;
/// Cells of this size or more have lines between them.
const SMALLEST_RULED_CELL: usize = 5;

pub struct Layout {
    /// Each of its pixels is a square of `scale` pixels in the picture.
    pub viewport: Viewport,
    scale: usize,
}

impl Layout {
    /// Around a bounded board, or else around `bounds` with a margin. `usual_limit` is the longest side
    /// where `style` sets no size.
    pub fn new(universe: &Universe, bounds: Option<Bounds>, style: &Style, usual_limit: u32) -> Result<Self> {
        let shown = universe.board().grid().map_or_else(|| with_margin(bounds), |grid| grid.area().into());
        let limit =
            style.picture_size.unwrap_or(if style.cell_size.is_some() { LARGEST } else { usual_limit });
        if limit > LARGEST {
            return Err(Error::new(
                Kind::Limit,
                format!("a picture is at most {LARGEST} pixels a side; ask for less"),
            ));
        }
        let longest = (&shown.width).max(&shown.height);
        let scale = match style.cell_size {
            Some(size) if longest * size > limit.into() => {
                let message = format!(
                    "{} by {} cells of {size} pixels each do not fit in {limit} pixels a side; give no \
                     size to have it shaded by density, or a smaller one",
                    shown.width, shown.height
                );
                return Err(Error::new(Kind::Limit, message).with_option("cell_size"));
            }
            Some(size) => size,
            None => {
                let cells = longest.to_u32().unwrap_or(u32::MAX);
                let usual = || (COMFORTABLE_SIDE / cells).min(LARGEST_DEFAULT_CELL);
                style.picture_size.map_or_else(usual, |side| side / cells).max(1)
            }
        };
        let layout = Self { viewport: fitted(&shown, universe.pixel_anchor(), limit), scale: scale as usize };
        // Densities and their counts, and two frames with what is packed of them.
        let bytes = 5 * layout.viewport.width * layout.viewport.height + 4 * layout.width() * layout.height();
        universe.settings().budget.check(bytes as u128, "the picture")?;
        Ok(layout)
    }

    pub fn width(&self) -> usize {
        self.viewport.width * self.scale
    }

    pub fn height(&self) -> usize {
        self.viewport.height * self.scale
    }

    pub fn is_shaded(&self) -> bool {
        self.viewport.zoom > 0
    }

    /// For each of the viewport's pixels, its highest state if the rule has colours, or else its density.
    pub fn values(&self, universe: &Universe) -> Result<Vec<u8>> {
        let mut densities = memory::zeroed(self.viewport.width * self.viewport.height)?;
        let mut states = memory::zeroed(if has_colours(universe.rule()) { densities.len() } else { 0 })?;
        universe.draw_states(&self.viewport, &mut densities, &mut states)?;
        Ok(if states.is_empty() { densities } else { states })
    }

    /// The picture's colour indices, row by row. `indices` has one for each value.
    pub fn paint(&self, values: &[u8], indices: &[u8; 256]) -> Result<Vec<u8>> {
        let (width, scale) = (self.width(), self.scale);
        let inside = scale - usize::from(scale >= SMALLEST_RULED_CELL);
        let mut pixels = memory::zeroed(width * self.height())?;
        pixels.fill(GRID);
        for (band, row) in pixels.chunks_mut(width * scale).zip(values.chunks(self.viewport.width)) {
            for (cell, &value) in band.chunks_mut(scale).zip(row) {
                cell[..inside].fill(indices[usize::from(value)]);
            }
            (1..inside).for_each(|line| band.copy_within(..width, line * width));
        }
        Ok(pixels)
    }
}

fn with_margin(bounds: Option<Bounds>) -> Bounds {
    let Bounds { x, y, width, height } = bounds.unwrap_or(Area { x: 0, y: 0, width: 1, height: 1 }.into());
    let margin = ((&width).max(&height) / 50u8).max(2.into());
    Bounds { x: x - &margin, y: y - &margin, width: width + 2 * &margin, height: height + 2 * margin }
}

/// The closest view of `shown` that is at most `limit` pixels a side.
fn fitted(shown: &Bounds, anchor: (i64, i64), limit: u32) -> Viewport {
    let mut zoom =
        (&shown.width).max(&shown.height).bits().saturating_sub(u64::from(limit.ilog2()) + 2) as u32;
    loop {
        let pixels = |start: BigInt, length: &BigInt| {
            let spanned = ((&start + length - 1u8) >> zoom) - (start >> zoom) + 1u8;
            // Two pixels that meet at the anchor never become one.
            spanned.to_usize().filter(|&pixels| pixels <= limit.max(2) as usize)
        };
        if let Some(width) = pixels(&shown.x - anchor.0, &shown.width)
            && let Some(height) = pixels(&shown.y - anchor.1, &shown.height)
        {
            return Viewport { x: shown.x.clone(), y: shown.y.clone(), zoom, width, height };
        }
        zoom += 1;
    }
}
