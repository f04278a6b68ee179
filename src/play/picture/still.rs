//! One generation as a PNG.

use std::io::Write;

use parlor_base::{Error, Kind, Progress, Result};
use parlor_engine::Universe;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use super::Style;
use super::framing::Framing;
use super::palette::Palette;

const USUAL_LIMIT: u32 = 2048;

/// Writes nothing if the picture is too large.
pub fn write_png(
    universe: &Universe,
    style: &Style,
    output: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let framing = Framing::new(universe, universe.bounds()?, style, USUAL_LIMIT)?;
    let values = framing.values(universe)?;
    let palette = Palette::new(universe.rule(), framing.is_shaded(), &[&values]);
    let pixels = framing.paint(&values, &palette)?;

    let mut encoder = Encoder::new(output, framing.width() as u32, framing.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette.colours);
    encoder.set_filter(Filter::NoFilter);
    let mut file = encoder.write_header().map_err(failure)?;
    let mut image = file.stream_writer_with_size(1 << 16).map_err(failure)?;
    for (index, row) in pixels.chunks(framing.width()).enumerate() {
        progress.poll(index as f64 / framing.height() as f64)?;
        image.write_all(row)?;
    }
    image.finish().map_err(failure)?;
    file.finish().map_err(failure)
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => Error::new(Kind::Internal, other.to_string()),
    }
}
