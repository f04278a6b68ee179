//! Advancing all the soups of a batch by four generations.
//!
//! The bands that are awake, in all the soups, are laid end to end on a tape, a row to each lane of a vector. Each
//! has its halo: columns from the strips on either side, and rows above and below, which bands in a stretch share.
//! The tape is stepped as if it were one tall strip. What leaks from one stretch into the next stays in their halos.

use parlor_base::{Result, memory};
use parlor_kernel::{Job, Line, Logic, Vector};

use super::strips::{BAND, BANDS, HALO, OWN, PITCH, STRIPS, Strips, WIDTH, ones};

/// The rows in the widest vector, and their bytes.
const CHUNK: usize = 16;
const ALIGNMENT: usize = CHUNK * size_of::<u32>();

/// Whom a band's changes wake. The index has a bit for each byte of a row that changed: four bits for the upper half
/// of the band, and four for the lower. The first and last bytes have just the columns that the strips beside it see.
///
/// For the strip to its left, its own and the one to its right, an entry has bits for the band above, the band level
/// with it, and the band below. It ends with a bit for each of those strips that has any.
const WOKEN: [[u8; 4]; 256] = {
    let (mut woken, mut changed) = ([[0; 4]; 256], 0);
    while changed < 256 {
        let mut side = 0;
        while side < 3 {
            let seen = changed & [0x11, 0xff, 0x88][side];
            woken[changed][side] =
                (seen & 0x0f != 0) as u8 | ((seen != 0) as u8) << 1 | ((seen > 0x0f) as u8) << 2;
            woken[changed][3] |= ((seen != 0) as u8) << side;
            side += 1;
        }
        changed += 1;
    }
    woken
};

pub struct Tape {
    /// Three tapes, for the generations in turn.
    rows: Vec<u32>,
    /// A bit for each byte of the tape that changed, which makes a word for each band.
    changed: Vec<u32>,
    /// For each band that is awake: its place on the tape, its strip, and its place in that.
    bands: Vec<(u16, u8, u8)>,
    /// Where each soup's bands end.
    ends: Vec<usize>,
}

impl Tape {
    pub fn new(soups: usize) -> Result<Self> {
        let bands = soups * STRIPS * BANDS;
        Ok(Self {
            rows: memory::zeroed(3 * bands * BAND + CHUNK)?,
            changed: memory::zeroed(bands)?,
            bands: memory::zeroed(bands)?,
            ends: memory::zeroed(soups)?,
        })
    }
}

pub struct Step<'a> {
    pub soups: &'a mut [Strips],
    pub tape: &'a mut Tape,
    /// Whether to count each soup's `changes`.
    pub is_counting: bool,
}

impl Job for Step<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Tape { rows, changed, bands, ends } = self.tape;
        let skipped = rows.as_ptr().align_offset(ALIGNMENT).min(CHUNK);
        let (first, rest) = rows[skipped..].split_at_mut(bands.len() * BAND);
        let (second, third) = rest.split_at_mut(bands.len() * BAND);

        let (mut laid, mut listed) = (0, 0);
        for (soup, end) in self.soups.iter().zip(ends.iter_mut()) {
            (laid, listed) = lay_out(soup, first.as_chunks_mut().0, bands, (laid, listed));
            *end = listed;
        }
        let length = (laid * BAND).next_multiple_of(CHUNK);
        let (mut from, mut to, mut spare) = (first, second, third);
        for _ in 0..HALO {
            generation::<V>(logic, from, &mut to[..length]);
            (from, to, spare) = (to, spare, from);
        }
        let (now, before, changes) = (&from[..length], &to[HALO / 2..], spare);
        compare::<V>(now, before, changes, changed);

        let mut start = 0;
        for (soup, &end) in self.soups.iter_mut().zip(ends.iter()) {
            let bands = &bands[start..end];
            put_back(soup, now.as_chunks().0, changed, bands);
            if self.is_counting {
                soup.changes = count(changes.as_chunks().0, bands);
            }
            start = end;
        }
    }
}

/// Adds a soup to the tape and to the list of bands, and returns their new lengths. The tape starts each band half
/// a band early, so a stretch takes one more than it has.
#[inline(always)]
fn lay_out(
    soup: &Strips,
    tape: &mut [[u32; BAND]],
    bands: &mut [(u16, u8, u8)],
    (mut laid, mut listed): (usize, usize),
) -> (usize, usize) {
    for strip in ones(soup.awake_strips) {
        let (awake, rows) = (soup.awake[strip], &soup.rows[(strip - 1) * PITCH..][..3 * PITCH]);
        for band in ones((awake | awake << 1) >> 1) {
            let rows = &rows[band * BAND + HALO..];
            let (left, own, right) = (&rows[..BAND], &rows[PITCH..][..BAND], &rows[2 * PITCH..][..BAND]);
            let mut joined = [0; BAND];
            for row in 0..BAND {
                joined[row] = left[row] >> WIDTH | own[row] | right[row] << WIDTH;
            }
            tape[laid] = joined;
            bands[listed] = (laid as u16, strip as u8, band as u8 + 1);
            (laid, listed) = (laid + 1, listed + (awake >> 1 >> band & 1) as usize);
        }
    }
    (laid, listed)
}

/// Each row moves up by one, so four generations undo the half band by which the tape was early.
#[inline(always)]
fn generation<V: Vector>(logic: &impl Logic, from: &[u32], to: &mut [u32]) {
    let rows = |skipped: usize| from[skipped..].chunks_exact(V::LANES);
    for (((next, above), own), below) in to.chunks_exact_mut(V::LANES).zip(rows(0)).zip(rows(1)).zip(rows(2))
    {
        logic.next_in_lanes(Line::new(V::load(above), V::load(own), V::load(below))).store(next);
    }
}

#[inline(always)]
fn in_each_lane<V: Vector>(bits: u32) -> V {
    V::splat(u64::from(bits) * 0x1_0000_0001)
}

/// Finds the cells that changed, and the bytes that they are in.
#[inline(always)]
fn compare<V: Vector>(now: &[u32], before: &[u32], changes: &mut [u32], changed: &mut [u32]) {
    let chunks = now.as_chunks::<CHUNK>().0.iter().zip(before.as_chunks::<CHUNK>().0);
    let results = changes.as_chunks_mut::<CHUNK>().0.iter_mut().zip(changed.as_chunks_mut::<2>().0);
    for ((now, before), (changes, changed)) in chunks.zip(results) {
        let mut bytes = 0;
        for row in (0..CHUNK).step_by(V::LANES) {
            let cells = V::load(&now[row..]).xor(V::load(&before[row..])).and(in_each_lane(OWN));
            cells.store(&mut changes[row..]);
            bytes |= cells.occupied_bytes() << (4 * row);
        }
        *changed = bytemuck::cast(bytes);
    }
}

/// Copies a soup's bands from the tape, and wakes whatever is within a halo of a change.
#[inline(always)]
fn put_back(soup: &mut Strips, tape: &[[u32; BAND]], changed: &[u32], bands: &[(u16, u8, u8)]) {
    soup.sleep();
    let (rows, changed) = (soup.rows.as_chunks_mut::<BAND>().0, &changed[..tape.len()]);
    let (mut strips, mut all_bands) = (0, 0);
    for &(laid, strip, band) in bands {
        let (laid, strip, band) = (usize::from(laid), usize::from(strip), usize::from(band));
        let mut own = tape[laid];
        for row in &mut own {
            *row &= OWN;
        }
        rows[strip * (PITCH / BAND) + band] = own;
        let pairs = changed[laid] | changed[laid] >> 8;
        let halves = (pairs | pairs >> 4) & 0x000f_000f;
        let woken = &WOKEN[usize::from((halves | halves >> 12) as u8)];
        for (awake, &woken) in soup.awake[strip - 1..][..3].iter_mut().zip(woken) {
            *awake |= u64::from(woken) << (band - 1);
        }
        all_bands |= u64::from(woken[1]) << (band - 1);
        strips |= u64::from(woken[3]) << (strip - 1);
    }
    (soup.awake_strips, soup.awake_bands) = (strips, all_bands);
}

#[inline(always)]
fn count(changes: &[[u32; BAND]], bands: &[(u16, u8, u8)]) -> u32 {
    let mut count = 0;
    for &(laid, ..) in bands {
        for word in bytemuck::cast::<_, [u64; BAND / 2]>(changes[usize::from(laid)]) {
            count += word.count_ones();
        }
    }
    count
}
