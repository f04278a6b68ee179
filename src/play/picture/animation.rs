//! A run as a GIF.

use std::io::{BufWriter, Write};
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::Bounds;

use super::Style;
use super::framing::Framing;
use super::palette::Palette;

const USUAL_LIMIT: u32 = 1024;
const USUAL_STEPS: u32 = 400;
const MOST_STEPS: u32 = 100_000;
const USUAL_FRAME_RATE: u32 = 10;
/// Browsers slow down any GIF that asks for more.
const FASTEST_FRAME_RATE: u32 = 50;
/// In hundredths of a second: how long a run that does not loop rests on its last generation.
const FINAL_REST: u16 = 100;

/// Animates a copy of `universe`, from where it is to `generations` later. Writes nothing if it is too large.
pub fn write_gif(
    universe: &Universe,
    generations: &BigUint,
    style: &Style,
    output: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let frame_rate = style.frame_rate.unwrap_or(USUAL_FRAME_RATE);
    if frame_rate > FASTEST_FRAME_RATE {
        let message =
            format!("a GIF shows at most {FASTEST_FRAME_RATE} frames a second; skip generations instead");
        return Err(Error::new(Kind::Limit, message).with_option("frame_step"));
    }
    let film = Film::new(generations, style.frame_step.clone())?;

    // A rehearsal finds the frame that holds every generation shown.
    let mut bounds = None;
    let last = progress.part(0.0, 0.4, |progress| {
        film.run(universe, film.steps, progress, |universe, _| {
            bounds = bounds.take().into_iter().chain(universe.bounds()?).reduce(union);
            Ok(())
        })
    })?;
    let framing = Framing::new(universe, bounds, style, USUAL_LIMIT)?;
    let ends = [framing.values(universe)?, framing.values(&last)?];
    let loops = film.steps > 0 && ends[0] == ends[1];
    let palette = Palette::new(universe.rule(), framing.is_shaded(), &[&ends[0], &ends[1]]);
    drop((last, ends));

    let mut encoder = Encoder::new(
        BufWriter::new(output),
        framing.width() as u16,
        framing.height() as u16,
        &palette.colours,
    )
    .map_err(failure)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
    let delay = ((100 + frame_rate / 2) / frame_rate) as u16;
    let mut shown = Vec::new();
    // A last frame that is the first again would make the loop stutter.
    progress.part(0.4, 1.0, |progress| {
        film.run(universe, film.steps - u32::from(loops), progress, |universe, index| {
            let pixels = framing.paint(&framing.values(universe)?, &palette)?;
            let delay = if index == film.steps { delay.max(FINAL_REST) } else { delay };
            encoder
                .write_frame(&Frame {
                    delay,
                    ..changes(&shown, &pixels, framing.width(), palette.unchanged)?
                })
                .map_err(failure)?;
            shown = pixels;
            Ok(())
        })
    })?;
    Ok(encoder.into_inner().map_err(failure)?.flush()?)
}

/// The generations that are shown: every `step`th, and the last.
struct Film<'a> {
    generations: &'a BigUint,
    step: BigUint,
    steps: u32,
}

impl<'a> Film<'a> {
    fn new(generations: &'a BigUint, step: Option<BigUint>) -> Result<Self> {
        let divided_up = |divisor: &BigUint| (generations + divisor - 1u8) / divisor;
        let step = step.unwrap_or_else(|| {
            // Equal steps keep a loop smooth.
            let even = (USUAL_STEPS / 4..=USUAL_STEPS).rev().find(|&steps| (generations % steps).is_zero());
            divided_up(&even.unwrap_or(USUAL_STEPS).into()).max(1u8.into())
        });
        let steps = divided_up(&step).to_u32().filter(|&steps| steps <= MOST_STEPS).ok_or_else(|| {
            Error::new(
                Kind::Limit,
                format!("that is more than {MOST_STEPS} frames; put more generations between them"),
            )
            .with_option("frame_step")
        })?;
        Ok(Self { generations, step, steps })
    }

    /// Shows a copy of `universe` at the start and after each of the first `steps`, and returns it.
    fn run(
        &self,
        universe: &Universe,
        steps: u32,
        progress: &mut Progress,
        mut show: impl FnMut(&Universe, u32) -> Result<()>,
    ) -> Result<Universe> {
        let mut copy =
            Universe::in_pool(universe.to_pattern()?, universe.settings(), universe.pool().clone())?;
        show(&copy, 0)?;
        for index in 1..=steps {
            let step = (self.generations - &self.step * (index - 1)).min(self.step.clone());
            let [from, to] = [index - 1, index].map(|done| f64::from(done) / f64::from(steps));
            progress.poll(from)?;
            progress.part(from, to, |progress| copy.step(&step, progress))?;
            show(&copy, index)?;
        }
        Ok(copy)
    }
}

fn union(one: Bounds, other: Bounds) -> Bounds {
    let right = (&one.x + one.width).max(&other.x + other.width);
    let bottom = (&one.y + one.height).max(&other.y + other.height);
    let x = one.x.min(other.x);
    let y = one.y.min(other.y);
    Bounds { width: right - &x, height: bottom - &y, x, y }
}

/// A frame that turns the picture `shown`, which is empty at first, into `pixels`.
fn changes(shown: &[u8], pixels: &[u8], width: usize, unchanged: Option<u8>) -> Result<Frame<'static>> {
    let differs = |index: usize| shown.get(index) != Some(&pixels[index]);
    let changed_rows = (0..pixels.len() / width).filter_map(|y| {
        let row = y * width..(y + 1) * width;
        if shown.get(row.clone()) == Some(&pixels[row]) {
            return None;
        }
        let changed = |&x: &usize| differs(y * width + x);
        Some(((0..width).find(changed)?..(0..width).rfind(changed)? + 1, y..y + 1))
    });
    let around = |one: Range<usize>, other: Range<usize>| one.start.min(other.start)..one.end.max(other.end);
    let (columns, rows) = changed_rows
        .reduce(|one, other| (around(one.0, other.0), around(one.1, other.1)))
        .unwrap_or((0..1, 0..1));

    let mut buffer = memory::zeroed(columns.len() * rows.len())?;
    for (line, y) in buffer.chunks_mut(columns.len()).zip(rows.clone()) {
        for (pixel, index) in line.iter_mut().zip(y * width + columns.start..) {
            *pixel = unchanged.filter(|_| !differs(index)).unwrap_or(pixels[index]);
        }
    }
    Ok(Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: unchanged,
        dispose: DisposalMethod::Keep,
        buffer: buffer.into(),
        ..Frame::default()
    })
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        EncodingError::OutOfMemory => memory::out_of_memory(),
        other => Error::new(Kind::Internal, other.to_string()),
    }
}
