//! One soup's cells, on a small field that is cut into upright strips.
//!
//! A strip has a 32-bit word for each row, of which the middle 24 bits are its own. Eight rows make a band, and
//! only the bands that are awake are stepped. A band may sleep if it will be the same two and four generations on.
//!
//! The first plane has a bit for each cell that is not dead. Under Generations, further planes count in binary how
//! long each has been dying, which is 0 while it lives.

use std::iter;
use std::ops::Range;

use parlor_base::Result;
use parlor_base::memory::Pages;
use parlor_pattern::{Area, Snapshot};

/// The generations in a step, and so the halo that a step needs.
pub const HALO: usize = 4;
pub const WIDTH: usize = 32 - 2 * HALO;
/// The bits of a word that are the strip's own.
pub const OWN: u32 = ((1 << WIDTH) - 1) << HALO;
pub const BAND: usize = 8;
pub const STRIPS: usize = 32;
pub const BANDS: usize = 64;
/// From one strip to the next. With a power of two, their middles would compete for the same lines of the cache.
pub const PITCH: usize = (BANDS + 3) * BAND;
/// From one plane to the next.
pub const PLANE: usize = (STRIPS + 1) * PITCH;

/// Where cells may be. The rest is a rim that a step reads, and wakes.
pub const FIELD: Area = area_of(1..STRIPS - 1, 1..BANDS - 2);

/// The longest side of a soup that can be loaded.
const LARGEST_SOUP: i64 = 400;

pub fn planes(states: usize) -> usize {
    1 + (usize::BITS - (states - 2).leading_zeros()) as usize
}

#[inline]
const fn area_of(strips: Range<usize>, bands: Range<usize>) -> Area {
    Area {
        x: (strips.start * WIDTH) as i64,
        y: (bands.start * BAND) as i64,
        width: ((strips.end - strips.start) * WIDTH) as i64,
        height: ((bands.end - bands.start) * BAND) as i64,
    }
}

#[inline]
fn strips_of(area: Area) -> Range<usize> {
    area.x as usize / WIDTH..(area.right() as usize).div_ceil(WIDTH)
}

#[inline]
fn bands_of(area: Area) -> Range<usize> {
    area.y as usize / BAND..(area.bottom() as usize).div_ceil(BAND)
}

/// A bit for each strip, and for each band, that lies wholly within an area of the field.
#[inline]
pub fn within(area: Area) -> (u64, u64) {
    let bits = |start: i64, end: i64, size: usize| {
        ((1 << (end as usize / size)) - 1) & u64::MAX << (start as usize).div_ceil(size)
    };
    (bits(area.x, area.right(), WIDTH), bits(area.y, area.bottom(), BAND))
}

/// From the lowest bit that is set to the highest.
#[inline]
fn span(bits: u64) -> Range<usize> {
    bits.trailing_zeros() as usize..(u64::BITS - bits.leading_zeros()) as usize
}

/// The places of the bits that are set.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub struct SoupField {
    pub rows: Pages<u32>,
    /// For each strip, a bit for each band that is awake.
    pub awake: [u64; STRIPS],
    /// The strips that have a band awake, and the bands that are awake in any strip.
    pub awake_strips: u64,
    pub awake_bands: u64,
    /// How many cells were unlike two generations before, when a step last counted them.
    pub changes: u32,
}

impl SoupField {
    pub fn new(planes: usize) -> Result<Self> {
        let rows = Pages::zeroed(planes * PLANE)?;
        Ok(Self { rows, awake: [0; STRIPS], awake_strips: 0, awake_bands: 0, changes: 0 })
    }

    pub fn bytes(planes: usize) -> usize {
        planes * PLANE * size_of::<u32>()
    }

    /// Puts a soup in the middle of an empty field, and returns an area that holds it for the first step. `None` if it
    /// is too large.
    pub fn load(&mut self, soup: &Snapshot) -> Option<Area> {
        let own = soup.bounds().unwrap_or(Area::of_word(0, 0, 1));
        if own.width.max(own.height) > LARGEST_SOUP {
            return None;
        }
        let placed = Area { x: (FIELD.right() - own.width) / 2, y: (FIELD.bottom() - own.height) / 2, ..own };
        let (dx, dy) = (placed.x - own.x, placed.y - own.y);
        for (x, y, word) in soup.bits.words() {
            self.toggle_rows(0, x + dx, y + dy, &[word as u32]);
            self.toggle_rows(0, x + dx + 32, y + dy, &[(word >> 32) as u32]);
        }
        for (x, y, state) in soup.states.cells() {
            let planes = 1 | u64::from(state - 1) << 1;
            ones(planes).for_each(|plane| self.toggle_rows(plane, x + dx, y + dy, &[1]));
        }
        let bounds = placed.grown(HALO as i64);
        self.wake(bounds);
        Some(bounds)
    }

    pub fn clear(&mut self) {
        self.rows.fill(0);
        self.sleep();
    }

    #[inline]
    pub fn wake(&mut self, area: Area) {
        let bands = bands_of(area);
        let bands = (1 << bands.end) - (1 << bands.start);
        for strip in strips_of(area) {
            self.awake[strip] |= bands;
            self.awake_strips |= 1 << strip;
        }
        self.awake_bands |= bands;
    }

    #[inline]
    pub fn sleep(&mut self) {
        self.awake = [0; STRIPS];
        self.awake_strips = 0;
        self.awake_bands = 0;
    }

    /// Around all that the next step may change.
    #[inline]
    pub fn awake_area(&self) -> Option<Area> {
        (self.awake_strips != 0).then(|| area_of(span(self.awake_strips), span(self.awake_bands)))
    }

    /// Each stretch of bands of a strip that are awake, between two that sleep.
    pub fn stretches(&self) -> impl Iterator<Item = Area> + use<> {
        let awake = self.awake;
        ones(self.awake_strips).flat_map(move |strip| {
            let bands = awake[strip];
            let firsts = bands & !(bands << 1);
            let lasts = bands & !(bands >> 1);
            ones(firsts).zip(ones(lasts)).map(move |(first, last)| area_of(strip..strip + 1, first..last + 1))
        })
    }

    /// Each band that meets `area` and has live cells.
    pub fn occupied_bands(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        let mut occupied = [0; STRIPS];
        strips_of(area).for_each(|strip| occupied[strip] = self.survey(strip, bands_of(area)).0);
        strips_of(area).flat_map(move |strip| {
            ones(occupied[strip]).map(move |band| area_of(strip..strip + 1, band..band + 1))
        })
    }

    /// Around the live cells, all of which are within `area`. Its top and bottom are those of bands.
    pub fn live_area(&self, area: Area) -> Option<Area> {
        let of_strip = |strip| {
            let (bands, columns) = self.survey(strip, bands_of(area));
            let whole = || area_of(strip..strip + 1, span(bands));
            let columns = u64::from(columns >> HALO);
            (bands != 0)
                .then(whole)
                .map(|whole| Area { height: whole.height, ..Area::of_word(whole.x, whole.y, columns) })
        };
        strips_of(area).filter_map(of_strip).reduce(Area::union)
    }

    /// Which of these bands of a strip have live cells, and which columns.
    fn survey(&self, strip: usize, bands: Range<usize>) -> (u64, u32) {
        let all = self.rows[strip * PITCH..].as_chunks::<BAND>().0;
        all[bands.clone()].iter().zip(bands).fold((0, 0), |(occupied, columns), (rows, band)| {
            let live = rows.iter().fold(0, |live, row| live | row);
            (occupied | u64::from(live != 0) << band, columns | live)
        })
    }

    pub fn population(&self, area: Area) -> u64 {
        let rows = |strip| &self.rows[strip * PITCH..][area.y as usize..area.bottom() as usize];
        strips_of(area).flat_map(rows).map(|row| u64::from(row.count_ones())).sum()
    }

    /// The first live cell in some bands of one strip.
    #[inline]
    pub fn first_cell(&self, bands: Area) -> Option<(usize, usize)> {
        let rows = &self.rows[bands.x as usize / WIDTH * PITCH..][bands.y as usize..bands.bottom() as usize];
        let (y, row) = (bands.y as usize..).zip(rows).find(|(_, row)| **row != 0)?;
        Some((bands.x as usize + (row >> HALO).trailing_zeros() as usize, y))
    }

    /// Takes away or puts back the words of a `Patch`. It wakes nothing.
    #[inline]
    pub fn toggle(&mut self, area: Area, words: &[u32]) {
        let mut rest = words;
        for plane in 0.. {
            let Some((rows, later)) = rest.split_at_checked(area.height as usize) else { return };
            self.toggle_rows(plane, area.x, area.y, rows);
            rest = later;
        }
    }

    #[inline]
    fn toggle_rows(&mut self, plane: usize, x: i64, y: i64, cells: &[u32]) {
        let (strip, column) = (x as usize / WIDTH, x as usize % WIDTH);
        let strips = &mut self.rows[plane * PLANE + strip * PITCH..][..3 * PITCH];
        for (y, &cells) in (y as usize..).zip(cells) {
            for next in 0..3 {
                strips[next * PITCH + y] ^=
                    ((u64::from(cells) << column >> (next * WIDTH)) as u32) << HALO & OWN;
            }
        }
    }
}
