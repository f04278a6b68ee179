//! Advancing all the soups of a batch by four generations.
//!
//! The bands that are awake, in all the soups, are laid end to end on a tape, a row to each lane of a vector. Each
//! has its halo: columns from the strips on either side, and rows above and below, which bands in a stretch share.
//! The tape is stepped as if it were one tall strip. What leaks from one stretch into the next stays in their halos.
//! Under Generations, a tape has as many planes as the soups have.

use parlor_base::{Result, memory};
use parlor_kernel::{Job, Line, Logic, Vector};

use super::layout::{Layout, NOWHERE, Stretch};
use super::strips::{BAND, BANDS, HALO, OWN, PITCH, PLANE, STRIPS, SoupField, WIDTH};

/// The rows in the widest vector, and their bytes.
const CHUNK: usize = 16;
const ALIGNMENT: usize = CHUNK * size_of::<u32>();

pub struct Tape {
    /// Three tapes, for the generations in turn, each a plane after another.
    rows: Vec<u32>,
    planes: usize,
    /// A bit for each byte of the tape that changed, which makes a word for each band.
    changed: Vec<u32>,
    layout: Layout,
}

impl Tape {
    pub fn new(soups: usize, planes: usize) -> Result<Self> {
        let bands = soups * STRIPS * BANDS;
        Ok(Self {
            rows: memory::zeroed(3 * planes * bands * BAND + CHUNK)?,
            planes,
            changed: memory::zeroed(bands)?,
            layout: Layout::new(soups)?,
        })
    }

    pub fn bytes(soups: usize, planes: usize) -> usize {
        soups * STRIPS * BANDS * (3 * planes * BAND + 3) * size_of::<u32>()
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
        let Tape { rows, planes, changed, layout } = self.tape;
        let planes = *planes;
        let pitch = changed.len() * BAND;
        let skipped = rows.as_ptr().align_offset(ALIGNMENT).min(CHUNK);
        let (mut from, rest) = rows[skipped..].split_at_mut(planes * pitch);
        let (mut to, mut spare) = rest.split_at_mut(planes * pitch);

        let length = (layout.plan(self.soups) * BAND).next_multiple_of(CHUNK);
        for plane in 0..planes {
            let tape = from[plane * pitch..].as_chunks_mut().0;
            for (soup, part) in self.soups.iter().zip(&layout.parts) {
                lay_out(
                    &soup.rows[plane * PLANE..],
                    &layout.sources[part.bands.clone()],
                    &mut tape[part.bands.clone()],
                );
            }
        }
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

        for (soup, part) in self.soups.iter_mut().zip(&layout.parts) {
            let (targets, first) = (&layout.targets[part.bands.clone()], part.bands.start * BAND);
            for plane in 0..planes {
                put_back(&now[plane * pitch + first..], targets, &mut soup.rows[plane * PLANE..]);
            }
            wake::<V>(soup, &layout.stretches[part.stretches.clone()], changed);
            if self.is_counting {
                soup.changes = count(&changes[first..], targets);
            }
        }
    }
}

/// Copies bands from a plane of a field, each from half a band early, and with the columns that it sees on either side.
#[inline(always)]
fn lay_out(field: &[u32], sources: &[u16], tape: &mut [[u32; BAND]]) {
    const SPAN: usize = 2 * PITCH + BAND;
    let field = &field[..PLANE];
    for (&source, laid) in sources.iter().zip(tape) {
        let start = usize::from(source) * BAND - HALO - PITCH;
        // Without this test of bounds, the compiler gathers many bands lane by lane, which is far slower.
        let rows = &field[start..start + SPAN];
        let mut joined = [0; BAND];
        for row in 0..BAND {
            joined[row] = rows[row] >> WIDTH | rows[PITCH + row] | rows[2 * PITCH + row] << WIDTH;
        }
        *laid = joined;
    }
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

#[inline(always)]
fn put_back(tape: &[u32], targets: &[u16], field: &mut [u32]) {
    let bands = field.as_chunks_mut::<BAND>().0;
    for (&target, &laid) in targets.iter().zip(tape.as_chunks::<BAND>().0) {
        let mut own = laid;
        for row in &mut own {
            *row &= OWN;
        }
        bands[usize::from(target)] = own;
    }
}

/// From any place before the middle, so many lanes of ones and then zeros.
const ONES_THEN_ZEROS: [[u32; CHUNK]; 2] = [[u32::MAX; CHUNK], [0; CHUNK]];

/// Leaves awake whatever is within a halo of a change.
#[inline(always)]
fn wake<V: Vector>(soup: &mut SoupField, stretches: &[Stretch], changed: &[u32]) {
    soup.sleep();
    let (mut all_strips, mut all_bands) = (0, 0);
    for stretch in stretches {
        let (strip, length) = (usize::from(stretch.strip), usize::from(stretch.length));
        let changed = &changed[stretch.laid.into()..];
        let awake = &mut soup.awake[strip - 1..][..3];
        let mut done = 0;
        while done < length {
            let is_own = V::load(&ONES_THEN_ZEROS.as_flattened()[CHUNK - (length - done).min(CHUNK)..]);
            let bytes = V::load(&changed[done..]).and(is_own);
            // A row's first and last bytes have just the columns that the strips beside it see.
            for (side, seen) in [0x1111, 0xffff, 0x8888].into_iter().enumerate() {
                let upper = u64::from(bytes.and(in_each_lane(seen)).occupied_lanes());
                let lower = u64::from(bytes.and(in_each_lane(seen << 16)).occupied_lanes());
                let woken =
                    (upper | (upper | lower) << 1 | lower << 2) << (usize::from(stretch.band) - 1 + done);
                awake[side] |= woken;
                all_strips |= u64::from(woken != 0) << (strip - 1 + side);
                all_bands |= woken;
            }
            done += V::LANES;
        }
    }
    soup.awake_strips = all_strips;
    soup.awake_bands = all_bands;
}

#[inline(always)]
fn count(changes: &[u32], targets: &[u16]) -> u32 {
    let mut count = 0;
    for (&target, &band) in targets.iter().zip(changes.as_chunks::<BAND>().0) {
        let mut in_band = 0;
        for word in bytemuck::cast::<_, [u64; BAND / 2]>(band) {
            in_band += word.count_ones();
        }
        count += in_band * u32::from(target != NOWHERE);
    }
    count
}
