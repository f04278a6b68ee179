//! Advancing all the soups of a batch by four generations.
//!
//! The bands that are awake, in all the soups, are laid end to end on a tape, a row to each lane of a vector. Each
//! has its halo: columns from the strips on either side, and rows above and below, which bands in a stretch share.
//! The tape is stepped as if it were one tall strip. What leaks from one stretch into the next stays in their halos.
//! Under Generations, a tape has as many planes as the soups have.

use parlor_base::{Result, memory};
use parlor_kernel::{Job, Line, Logic, Vector};

use super::strips::{BAND, BANDS, HALO, OWN, PITCH, PLANE, STRIPS, SoupField, WIDTH, ones};

/// The rows in the widest vector, and their bytes.
const CHUNK: usize = 16;
const ALIGNMENT: usize = CHUNK * size_of::<u32>();

/// Whom a band's changes wake. The index has a bit for each byte of a row that changed: four bits for the upper half
/// of the band, and four for the lower. The first and last bytes have just the columns that the strips beside it see.
///
/// For the strip to its left, its own and the one to its right, an entry has bits for the band above, the band level
/// with it, and the band below. It ends with a bit for each of those strips that has any.
const WOKEN: [[u8; 4]; 256] = {
    let mut woken = [[0; 4]; 256];
    let mut changed = 0;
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
    /// Three tapes, for the generations in turn, each a plane after another.
    rows: Vec<u32>,
    planes: usize,
    /// A bit for each byte of the tape that changed, which makes a word for each band.
    changed: Vec<u32>,
    /// For each band that is awake: its place on the tape, its strip, and its place in that.
    bands: Vec<(u16, u8, u8)>,
    /// Where each soup's bands end.
    ends: Vec<usize>,
}

impl Tape {
    pub fn new(soups: usize, planes: usize) -> Result<Self> {
        let bands = soups * STRIPS * BANDS;
        Ok(Self {
            rows: memory::zeroed(3 * planes * bands * BAND + CHUNK)?,
            planes,
            changed: memory::zeroed(bands)?,
            bands: memory::zeroed(bands)?,
            ends: memory::zeroed(soups)?,
        })
    }

    pub fn bytes(soups: usize, planes: usize) -> usize {
        soups * STRIPS * BANDS * (3 * planes * BAND + 2) * size_of::<u32>()
    }
}

pub struct BatchStep<'a> {
    pub soups: &'a mut [SoupField],
    pub tape: &'a mut Tape,
    pub states: usize,
    /// Whether to count each soup's `changes`.
    pub is_counting: bool,
}

impl Job for BatchStep<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Tape { rows, planes, changed, bands, ends } = self.tape;
        let planes = *planes;
        let pitch = bands.len() * BAND;
        let skipped = rows.as_ptr().align_offset(ALIGNMENT).min(CHUNK);
        let (mut from, rest) = rows[skipped..].split_at_mut(planes * pitch);
        let (mut to, mut spare) = rest.split_at_mut(planes * pitch);

        let mut lengths = Lengths::default();
        for plane in 0..planes {
            lengths = Lengths::default();
            let tape = from[plane * pitch..].as_chunks_mut().0;
            for (soup, end) in self.soups.iter().zip(ends.iter_mut()) {
                lengths = lay_out(soup, plane, tape, bands, lengths);
                *end = lengths.listed;
            }
        }
        let length = (lengths.laid * BAND).next_multiple_of(CHUNK);
        for _ in 0..HALO {
            match planes {
                1 => generation::<V>(logic, from, &mut to[..length]),
                _ => generation_with_ages::<V>(logic, self.states, from, to, (pitch, length)),
            }
            (from, to, spare) = (to, spare, from);
        }
        let now = &*from;
        let before = &mut to[HALO / 2..];
        let changes = spare;
        for plane in 1..planes {
            note_ageing(&now[..length], before, &now[plane * pitch..], plane * pitch);
        }
        compare::<V>(&now[..length], before, changes, changed);

        let mut start = 0;
        for (soup, &end) in self.soups.iter_mut().zip(ends.iter()) {
            let bands = &bands[start..end];
            put_back(soup, now[..length].as_chunks().0, changed, bands);
            for plane in 1..planes {
                put_back_ages(&mut soup.rows[plane * PLANE..], now[plane * pitch..].as_chunks().0, bands);
            }
            if self.is_counting {
                soup.changes = count(changes.as_chunks().0, bands);
            }
            start = end;
        }
    }
}

/// In bands: those on the tape, and those in the list of what is awake.
#[derive(Clone, Copy, Default)]
struct Lengths {
    laid: usize,
    listed: usize,
}

/// Adds a plane of a soup to the tape and to the list of bands. The tape starts each band half a band early, so a
/// stretch takes one more than it has.
#[inline(always)]
fn lay_out(
    soup: &SoupField,
    plane: usize,
    tape: &mut [[u32; BAND]],
    bands: &mut [(u16, u8, u8)],
    Lengths { mut laid, mut listed }: Lengths,
) -> Lengths {
    for strip in ones(soup.awake_strips) {
        let awake = soup.awake[strip];
        let rows = &soup.rows[plane * PLANE + (strip - 1) * PITCH..][..3 * PITCH];
        for band in ones((awake | awake << 1) >> 1) {
            let rows = &rows[band * BAND + HALO..];
            let (left, own, right) = (&rows[..BAND], &rows[PITCH..][..BAND], &rows[2 * PITCH..][..BAND]);
            let mut joined = [0; BAND];
            for row in 0..BAND {
                joined[row] = left[row] >> WIDTH | own[row] | right[row] << WIDTH;
            }
            tape[laid] = joined;
            bands[listed] = (laid as u16, strip as u8, band as u8 + 1);
            laid += 1;
            listed += (awake >> 1 >> band & 1) as usize;
        }
    }
    Lengths { laid, listed }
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

/// `generation` for tapes of several planes, `pitch` apart, of which so many rows are in use. A cell that is not
/// dead and does not survive grows one older, unless it is in the last state.
#[inline(always)]
fn generation_with_ages<V: Vector>(
    logic: &impl Logic,
    states: usize,
    from: &[u32],
    to: &mut [u32],
    (pitch, length): (usize, usize),
) {
    let planes = from.len() / pitch;
    for row in (0..length).step_by(V::LANES) {
        let occupied = V::load(&from[row + 1..]);
        let mut alive = [V::load(&from[row..]), occupied, V::load(&from[row + 2..])];
        let mut is_last = occupied;
        for plane in 1..planes {
            for (line, cells) in alive.iter_mut().enumerate() {
                *cells = cells.and(V::load(&from[plane * pitch + row + line..]).not());
            }
            let digit = V::load(&from[plane * pitch + row + 1..]);
            is_last = is_last.and(if (states - 2) >> (plane - 1) & 1 == 1 { digit } else { digit.not() });
        }
        let is_dying = occupied.xor(alive[1]);
        let lives = logic.next_in_lanes(Line::new(alive[0], alive[1], alive[2])).and(is_dying.not());
        let ages = occupied.and(lives.not()).and(is_last.not());
        lives.or(ages).store(&mut to[row..]);
        let mut carry = ages;
        for plane in 1..planes {
            let digit = V::load(&from[plane * pitch + row + 1..]);
            digit.xor(carry).and(ages).store(&mut to[plane * pitch + row..]);
            carry = carry.and(digit);
        }
    }
}

/// Makes the first plane of `before` differ from `now` wherever the plane at `start` differs from `ages` too.
#[inline(always)]
fn note_ageing(now: &[u32], before: &mut [u32], ages: &[u32], start: usize) {
    let (first, ages_before) = before.split_at_mut(start);
    for (((before, now), age), age_before) in first.iter_mut().zip(now).zip(ages).zip(&*ages_before) {
        *before = now ^ ((*before ^ now) | (age ^ age_before));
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
fn put_back(soup: &mut SoupField, tape: &[[u32; BAND]], changed: &[u32], bands: &[(u16, u8, u8)]) {
    soup.sleep();
    let rows = soup.rows.as_chunks_mut::<BAND>().0;
    let changed = &changed[..tape.len()];
    let mut strips = 0;
    let mut all_bands = 0;
    for &(laid, strip, band) in bands {
        let laid = usize::from(laid);
        let strip = usize::from(strip);
        let band = usize::from(band);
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
    soup.awake_strips = strips;
    soup.awake_bands = all_bands;
}

#[inline(always)]
fn put_back_ages(plane: &mut [u32], tape: &[[u32; BAND]], bands: &[(u16, u8, u8)]) {
    let rows = plane.as_chunks_mut::<BAND>().0;
    for &(laid, strip, band) in bands {
        let place = usize::from(strip) * (PITCH / BAND) + usize::from(band);
        rows[place] = tape[usize::from(laid)].map(|row| row & OWN);
    }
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
