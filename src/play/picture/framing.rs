//! Which cells a picture shows, and at what scale.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::rule::Lattice;
use parlor_pattern::{Area, Bounds, Viewport};

use super::Style;
use super::palette::{Palette, has_colours};
use super::tiling::{LINE, Tiling};

/// The most pixels along a side.
const LARGEST: u32 = 16384;
/// A small pattern's cells are enlarged towards a picture of this side, but only up to a size.
const COMFORTABLE_SIDE: u32 = 1000;
const LARGEST_DEFAULT_CELL: u32 = 24;

pub struct Framing {
    /// Each of its pixels is a cell of the tiling.
    viewport: Viewport,
    tiling: Tiling,
    /// The tiling's, unless it is of squares, which are quicker to paint without one.
    map: Vec<u32>,
}

impl Framing {
    /// Around a bounded board, or else around `bounds` with a margin. `usual_limit` is the longest side
    /// where `style` sets no size.
    pub fn new(universe: &Universe, bounds: Option<Bounds>, style: &Style, usual_limit: u32) -> Result<Self> {
        let board = universe.board();
        let shown = board.grid().map_or_else(|| with_margin(bounds), |grid| grid.area().into());
        let limit =
            style.picture_size.unwrap_or(if style.cell_size.is_some() { LARGEST } else { usual_limit });
        if limit > LARGEST {
            return Err(Error::new(
                Kind::Limit,
                format!("a picture is at most {LARGEST} pixels a side; ask for less"),
            ));
        }
        let corner = board.extent().map_or(0, |grid| grid.area().x + grid.area().y);
        let tiling_of = |viewport: &Viewport, scale: u32| Tiling {
            lattice: universe.rule().lattice(),
            columns: viewport.width,
            rows: viewport.height,
            scale: scale as usize,
            starts_up: (&shown.x + &shown.y - corner).bit(0),
            goes_on: board.grid().is_none(),
        };
        let fits = |viewport: &Viewport, scale, side: u32| {
            tiling_of(viewport, scale).longest_side() <= side as usize
        };
        let viewport = fitted(&shown, universe.pixel_anchor(), limit, |viewport| fits(viewport, 1, limit));
        let scale = match style.cell_size {
            Some(size) if viewport.zoom > 0 || !fits(&viewport, size, limit) => {
                let message = format!(
                    "{} by {} cells of {size} pixels each do not fit in {limit} pixels a side; give no \
                     size to have it shaded by density, or a smaller one",
                    shown.width, shown.height
                );
                return Err(Error::new(Kind::Limit, message).with_option("cell_size"));
            }
            Some(size) => size,
            None if viewport.zoom > 0 => 1,
            None => {
                let side = style.picture_size.unwrap_or(COMFORTABLE_SIDE);
                let largest = style.picture_size.unwrap_or(LARGEST_DEFAULT_CELL);
                (1..=largest).rev().find(|&scale| fits(&viewport, scale, side)).unwrap_or(1)
            }
        };
        let tiling = tiling_of(&viewport, scale);
        let is_mapped = tiling.lattice != Lattice::Square;
        // Densities and their counts, two frames with what is packed of them, and the map.
        let pixels = tiling.size().0 * tiling.size().1;
        let bytes = 5 * viewport.width * viewport.height + (4 + 4 * usize::from(is_mapped)) * pixels;
        universe.settings().budget.check(bytes as u128, "the picture")?;
        Ok(Self { viewport, tiling, map: if is_mapped { tiling.map()? } else { Vec::new() } })
    }

    pub fn width(&self) -> usize {
        self.tiling.size().0
    }

    pub fn height(&self) -> usize {
        self.tiling.size().1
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

    /// The picture's colour indices, row by row.
    pub fn paint(&self, values: &[u8], palette: &Palette) -> Result<Vec<u8>> {
        let indices = &palette.indices;
        if self.tiling.lattice != Lattice::Square {
            return memory::collected(self.map.iter().map(|&cell| match cell {
                LINE => palette.line,
                _ => indices[usize::from(values.get(cell as usize).copied().unwrap_or(0))],
            }));
        }
        let width = self.width();
        let scale = self.tiling.scale;
        let inside = scale - usize::from(self.tiling.is_ruled());
        let mut pixels = memory::zeroed(width * self.height())?;
        pixels.fill(palette.line);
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

/// The closest view of `shown` that `fits`, as none does that is over `limit` pixels a side.
fn fitted(shown: &Bounds, anchor: (i64, i64), limit: u32, fits: impl Fn(&Viewport) -> bool) -> Viewport {
    let mut zoom =
        (&shown.width).max(&shown.height).bits().saturating_sub(u64::from(limit.ilog2()) + 2) as u32;
    loop {
        let pixels = |start: BigInt, length: &BigInt| {
            let spanned = ((&start + length - 1u8) >> zoom) - (start >> zoom) + 1u8;
            spanned.to_usize().filter(|&pixels| pixels <= LARGEST as usize)
        };
        if let Some(width) = pixels(&shown.x - anchor.0, &shown.width)
            && let Some(height) = pixels(&shown.y - anchor.1, &shown.height)
        {
            let viewport = Viewport { x: shown.x.clone(), y: shown.y.clone(), zoom, width, height };
            // Two pixels that meet at the anchor never become one.
            if fits(&viewport) || width.max(height) <= 2 {
                return viewport;
            }
        }
        zoom += 1;
    }
}
