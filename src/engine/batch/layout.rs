//! Which bands of a batch's soups go on the tape, and where.
//!
//! The tape starts each band half a band early, so a stretch of them takes one more than it has. The bands are listed, so
//! that copying them is one loop for each soup. A loop for each stretch would end where no processor can foresee.

use std::ops::Range;

use parlor_base::{Result, memory};

use super::strips::{BAND, BANDS, PITCH, PLANE, STRIPS, SoupField, ones};

/// A band of a field that nothing reads.
pub const NOWHERE: u16 = (PLANE / BAND - 1) as u16;

/// So many bands are listed at once, whether the stretch has them or not.
const AT_ONCE: usize = 16;

/// The number of each band of a field. Copying them is quicker than counting.
static PLACES: [u16; PLANE / BAND] = {
    let (mut places, mut place) = ([0; _], 0);
    while place < places.len() {
        places[place] = place as u16;
        place += 1;
    }
    places
};

/// Bands of one strip, one below another.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    /// The first one's place on the tape, and in the strip.
    pub laid: u16,
    pub band: u8,
    pub strip: u8,
    pub length: u8,
}

/// What one soup has.
#[derive(Clone, Default)]
pub struct SoupPart {
    pub bands: Range<usize>,
    pub stretches: Range<usize>,
}

pub struct Layout {
    /// For each band of the tape, that of its field which it comes from, and that which its future goes to.
    pub sources: Vec<u16>,
    pub targets: Vec<u16>,
    pub stretches: Vec<Stretch>,
    pub parts: Vec<SoupPart>,
}

impl Layout {
    pub fn new(soups: usize) -> Result<Self> {
        let bands = soups * STRIPS * BANDS;
        Ok(Self {
            sources: memory::zeroed(bands)?,
            targets: memory::zeroed(bands)?,
            stretches: memory::collected((0..bands / 2).map(|_| Stretch::default()))?,
            parts: memory::collected((0..soups).map(|_| SoupPart::default()))?,
        })
    }

    /// Lists the bands that are awake, and returns the length of the tape in bands.
    #[inline(always)]
    pub fn plan(&mut self, soups: &[SoupField]) -> usize {
        let (sources, targets, stretches) =
            (&mut self.sources[..], &mut self.targets[..], &mut self.stretches[..]);
        let (mut laid, mut listed) = (0, 0);
        for (soup, part) in soups.iter().zip(&mut self.parts) {
            let (first_laid, first_listed) = (laid, listed);
            for strip in ones(soup.awake_strips) {
                let mut rest = soup.awake[strip] | soup.awake[strip] << 1;
                while rest != 0 {
                    let band = rest.trailing_zeros() as usize;
                    let length = (rest >> band).trailing_ones() as usize;
                    rest &= rest.wrapping_add(1 << band);
                    let mut done = 0;
                    while done < length {
                        let places = &PLACES[strip * (PITCH / BAND) + band + done..][..AT_ONCE];
                        sources[laid + done..][..AT_ONCE].copy_from_slice(places);
                        targets[laid + done..][..AT_ONCE].copy_from_slice(places);
                        done += AT_ONCE;
                    }
                    stretches[listed] = Stretch {
                        laid: laid as u16,
                        band: band as u8,
                        strip: strip as u8,
                        length: length as u8 - 1,
                    };
                    listed += 1;
                    laid += length;
                    targets[laid - 1] = NOWHERE;
                }
            }
            *part = SoupPart { bands: first_laid..laid, stretches: first_listed..listed };
        }
        laid
    }
}
