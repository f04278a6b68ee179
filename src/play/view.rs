//! A window on a universe that pans, zooms, fits and follows, at coordinates of any size.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::count::fraction;
use parlor_pattern::{Area, Bounds, Grid, Viewport, tree};

/// The longest side of a window, in pixels.
const MAX_SIDE: usize = 1 << 15;

/// A board no larger than this is always fitted whole. On a larger one, only the live cells are.
const SMALL_BOARD: (i64, i64) = (128, 64);

/// The age of a pixel whose past is not known: neither newborn nor old.
const UNKNOWN_AGE: u8 = 2;

/// One of the view's two directions.
struct Axis {
    /// The cell in the middle of the window.
    centre: BigInt,
    /// The window's length in pixels, where the board is no shorter.
    room: usize,
    /// A cell at the edge of a pixel. On a bounded board, it is the first cell.
    anchor: i64,
    /// The board's first cell and its length, if it is bounded this way.
    board: Option<(i64, i64)>,
}

impl Axis {
    fn pixel_of(&self, cell: &BigInt, zoom: u32) -> BigInt {
        (cell - self.anchor) >> zoom
    }

    fn cell_of(&self, pixel: &BigInt, zoom: u32) -> BigInt {
        (pixel << zoom) + self.anchor
    }

    /// The window's first pixel and its length. It never reaches beyond a bounded board.
    fn window(&self, zoom: u32) -> (BigInt, usize) {
        let first = self.pixel_of(&self.centre, zoom) - self.room / 2;
        let Some((start, pixels)) = self.board_span(zoom) else { return (first, self.room) };
        let length = pixels.to_usize().map_or(self.room, |pixels| pixels.min(self.room));
        (first.clamp(start.clone(), start + pixels - length), length)
    }

    fn board_span(&self, zoom: u32) -> Option<(BigInt, BigInt)> {
        self.board.map(|(start, length)| self.span((&start.into(), &length.into()), zoom))
    }

    fn pan(&mut self, pixels: i64, zoom: u32) {
        // From where the window really is, which a board's edge may have held back.
        let (first, length) = self.window(zoom);
        if pixels != 0 && length == self.room {
            self.centre =
                self.cell_of(&(first + pixels + self.room / 2), zoom) + (BigInt::from(1) << zoom >> 1);
        }
    }

    /// The first pixel that some cells touch, and how many they do.
    fn span(&self, (start, length): Extent, zoom: u32) -> (BigInt, BigInt) {
        let first = self.pixel_of(start, zoom);
        let count = self.pixel_of(&(start + length - 1u8), zoom) - &first + 1u8;
        (first, count)
    }

    /// The pixels that some cells need, with a margin to move in if the board has one.
    fn need(&self, cells: Extent, zoom: u32) -> BigInt {
        let count = self.span(cells, zoom).1;
        let with_margin = &count + (&count >> 3u8);
        self.board_span(zoom).map_or(with_margin.clone(), |(_, pixels)| with_margin.min(pixels))
    }

    fn shows(&self, cells: Extent, zoom: u32) -> bool {
        let (first, count) = self.span(cells, zoom);
        let (start, length) = self.window(zoom);
        first >= start && first + count <= start + length
    }

    fn centre_on(&mut self, cells: Extent, zoom: u32) {
        let (first, count) = self.span(cells, zoom);
        let middle = self.cell_of(&(first + (count >> 1)), zoom);
        // The cell nearest to their true middle that keeps the window there, for when it zooms in again.
        let last = &middle + (BigInt::from(1) << zoom) - 1u8;
        self.centre = (cells.0 + (cells.1 >> 1u8)).clamp(middle, last);
    }
}

/// The first of some cells along an axis, and their number.
type Extent<'a> = (&'a BigInt, &'a BigInt);

fn extents(bounds: &Bounds) -> [Extent<'_>; 2] {
    [(&bounds.x, &bounds.width), (&bounds.y, &bounds.height)]
}

/// The last frame drawn, from which the next one's ages follow.
struct Frame {
    viewport: Viewport,
    generation: BigUint,
    ages: Vec<u8>,
}

pub struct View {
    axes: [Axis; 2],
    /// A pixel is 2 to this power cells a side.
    zoom: u32,
    last: Option<Frame>,
}

impl View {
    /// Fitted to `universe`.
    pub fn new(universe: &Universe, width: usize, height: usize) -> Result<Self> {
        let anchor = universe.pixel_anchor();
        let board = universe.board();
        let area = board.extent().map(|grid| grid.area());
        let is_bounded = |&(_, length): &(i64, i64)| board.grid().is_some() || length < Grid::MAX_SIDE;
        let axis = |anchor, cells: Option<_>| Axis {
            centre: BigInt::ZERO,
            room: 1,
            anchor,
            board: cells.filter(is_bounded),
        };
        let axes = [
            axis(anchor.0, area.map(|area| (area.x, area.width))),
            axis(anchor.1, area.map(|area| (area.y, area.height))),
        ];
        let mut view = Self { axes, zoom: 0, last: None };
        view.resize(width, height)?;
        view.fit(universe)?;
        Ok(view)
    }

    pub fn resize(&mut self, width: usize, height: usize) -> Result<()> {
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(Error::argument(format!("a view's width and height must be from 1 to {MAX_SIDE}")));
        }
        self.axes[0].room = width;
        self.axes[1].room = height;
        Ok(())
    }

    pub fn pan(&mut self, right: i64, down: i64) {
        self.axes[0].pan(right, self.zoom);
        self.axes[1].pan(down, self.zoom);
    }

    /// Zooms about the middle, no further out than makes a bounded board one pixel, or any pattern two.
    pub fn set_zoom(&mut self, zoom: u32) {
        let side = self.axes[0].board.zip(self.axes[1].board).map(|(across, down)| across.1.max(down.1));
        self.zoom =
            zoom.min(side.map_or(tree::MAX_LEVEL as u32, |side| (side as u64).next_power_of_two().ilog2()));
    }

    /// The window as it is drawn: smaller than its room where a bounded board is.
    pub fn viewport(&self) -> Viewport {
        let [(x, width), (y, height)] = self.axes.each_ref().map(|axis| {
            let (first, length) = axis.window(self.zoom);
            (axis.cell_of(&first, self.zoom), length)
        });
        Viewport { x, y, zoom: self.zoom, width, height }
    }

    /// The first cell of a pixel, which may lie outside the window.
    pub fn cell_at(&self, column: i64, row: i64) -> Result<(i64, i64)> {
        let cell = |axis: &Axis, pixel: i64| {
            let cell = axis.cell_of(&(axis.window(self.zoom).0 + pixel), self.zoom);
            cell.to_i64()
                .ok_or_else(|| Error::new(Kind::Overflow, "the cell is too far out to name in 64 bits"))
        };
        Ok((cell(&self.axes[0], column)?, cell(&self.axes[1], row)?))
    }

    /// Gives the index of the pixel that holds a cell, row by row, if that is in the window.
    pub(super) fn locator(&self) -> impl Fn(i64, i64) -> Option<usize> {
        let Viewport { x: left, y: top, zoom, width, height } = self.viewport();
        let corner = left.to_i128().zip(top.to_i128());
        move |x, y| {
            let pixel = |cell: i64, first: i128, length: usize| {
                usize::try_from(i128::from(cell).checked_sub(first)? >> zoom.min(127))
                    .ok()
                    .filter(|&at| at < length)
            };
            Some(pixel(y, corner?.1, height)? * width + pixel(x, corner?.0, width)?)
        }
    }

    /// Centres the pattern, at the closest zoom that shows all of it.
    pub fn fit(&mut self, universe: &Universe) -> Result<()> {
        self.fit_to(subject(universe)?);
        Ok(())
    }

    /// Centres some cells, or else the origin, at the closest zoom that shows them all.
    pub fn fit_to(&mut self, subject: Option<Bounds>) {
        let subject = subject.unwrap_or(Area { x: 0, y: 0, width: 1, height: 1 }.into());
        let cells = extents(&subject);
        let fits = |zoom| (0..2).all(|i| self.axes[i].need(cells[i], zoom) <= self.axes[i].room.into());
        // Cells on both sides of the anchor take two pixels at any zoom, so a window of one may never do.
        let widest = cells[0].1.max(cells[1].1).bits() as u32;
        self.zoom =
            (widest.saturating_sub(MAX_SIDE.ilog2() + 1)..widest).find(|&zoom| fits(zoom)).unwrap_or(widest);
        self.axes.iter_mut().zip(cells).for_each(|(axis, cells)| axis.centre_on(cells, self.zoom));
    }

    /// Brings the pattern back to the middle if some has left the window and all of it fits. Returns the
    /// fraction of the window's width or height that it takes: over 1 if it does not fit, and 0 if it is empty.
    pub fn follow(&mut self, universe: &Universe) -> Result<f64> {
        let Some(subject) = subject(universe)? else { return Ok(0.0) };
        let cells = extents(&subject);
        let zoom = self.zoom;
        let taken =
            |i: usize| fraction(self.axes[i].span(cells[i], zoom).1.magnitude(), &self.axes[i].room.into());
        let filled = taken(0).max(taken(1));
        if filled <= 1.0 && !(0..2).all(|i| self.axes[i].shows(cells[i], zoom)) {
            self.axes.iter_mut().zip(cells).for_each(|(axis, cells)| axis.centre_on(cells, zoom));
        }
        Ok(filled)
    }

    /// Fills `shades` as `Universe::draw` does. Returns each pixel's age: for how many of the generations
    /// drawn it has been lit, up to 255.
    pub fn draw(&mut self, universe: &Universe, shades: &mut [u8]) -> Result<&[u8]> {
        let viewport = self.viewport();
        let generation = universe.generation().clone();
        universe.draw(&viewport, shades)?;
        let mut ages = memory::zeroed(shades.len())?;
        let last =
            self.last.take().filter(|last| last.viewport.zoom == self.zoom && last.generation <= generation);
        let past = last.as_ref().and_then(|last| {
            let moved = |now: &BigInt, then: &BigInt| ((now - then) >> self.zoom).to_i32().map(i64::from);
            Some((last, moved(&viewport.x, &last.viewport.x)?, moved(&viewport.y, &last.viewport.y)?))
        });
        for (index, age) in ages.iter_mut().enumerate().filter(|(index, _)| shades[*index] != 0) {
            let column = (index % viewport.width) as i64;
            let row = (index / viewport.width) as i64;
            let later = |(last, right, down): (&Frame, i64, i64)| {
                let age = last.age_at(column + right, row + down)?;
                Some(age.saturating_add((last.generation < generation).into()).max(1))
            };
            *age = past.and_then(later).unwrap_or(UNKNOWN_AGE);
        }
        Ok(&self.last.insert(Frame { viewport, generation, ages }).ages)
    }
}

impl Frame {
    fn age_at(&self, column: i64, row: i64) -> Option<u8> {
        let Viewport { width, height, .. } = self.viewport;
        let is_inside = (0..width as i64).contains(&column) && (0..height as i64).contains(&row);
        is_inside.then(|| self.ages[row as usize * width + column as usize])
    }
}

/// What the view tries to show.
fn subject(universe: &Universe) -> Result<Option<Bounds>> {
    match universe.board().grid() {
        Some(grid) if grid.width <= SMALL_BOARD.0 && grid.height <= SMALL_BOARD.1 => {
            Ok(Some(grid.area().into()))
        }
        _ => universe.bounds(),
    }
}
