//! Netpbm's bitmaps: a width and a height, then digits (P1) or rows of packed bits (P4). Black is alive.

use parlor_base::{Error, Note, Result};
use parlor_pattern::{Bitmap, Cells};

use super::draft::{Draft, number};
use super::input::{Input, quote_first};
use super::place::Anchor;

/// How far a header may reach, with its comments.
pub const MAX_HEADER: usize = 4096;

pub struct Header {
    pub is_packed: bool,
    width: i64,
    height: i64,
    /// In bytes.
    length: usize,
}

pub fn header(file: &[u8]) -> Option<Header> {
    let file = &file[..file.len().min(MAX_HEADER)];
    let [b'P', kind @ (b'1' | b'4'), rest @ ..] = file else { return None };
    let mut rest = rest;
    let mut side = || {
        rest.first().filter(|next| next.is_ascii_whitespace() || **next == b'#')?;
        while let comment @ [b'#', ..] = rest.trim_ascii_start() {
            rest = &comment[comment.iter().position(|byte| b"\r\n".contains(byte))?..];
        }
        let (start, digits) = (rest.trim_ascii_start(), |byte: &&u8| byte.is_ascii_digit());
        let word;
        (word, rest) = start.split_at(start.iter().take_while(digits).count());
        number(word).filter(|_| word[0] != b'0' && word.len() < 10)
    };
    let (width, height) = (side()?, side()?);
    let length = file.len() - rest.len() + 1;
    rest.first()?.is_ascii_whitespace().then_some(Header { is_packed: *kind == b'4', width, height, length })
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let Some(Header { is_packed, width, height, length }) = header(input.peek(MAX_HEADER)?) else {
        return Err(Error::input("a PBM file starts with P1 or P4, a width and a height; add them").at(1, 1));
    };
    input.consume(length);
    let mut bitmap = Bitmap::default();
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let count = (width - x).min(64) as usize;
            let word = if is_packed { bits(input, count) } else { digits(input, count) }?;
            bitmap.push_word(x, y, word & u64::MAX >> (64 - count))?;
            input.allowance().check(bitmap.bytes())?;
        }
    }
    match input.skip_space()? {
        [] | [b'#', ..] => {}
        [b'P', b'1'..=b'6', ..] => {
            draft.note(Note::new(0, "set aside a second picture; put it in a file of its own"))
        }
        _ => {
            let message = format!("the picture goes on past its size, {width}x{height}; correct the size");
            return Err(input.locate(Error::input(message)));
        }
    }
    Ok((Cells::Flat(bitmap), Anchor::Corner { width, height }))
}

fn cut_off() -> Error {
    Error::input("the picture ends before its last row, so it may be cut off; get a whole copy of it")
}

/// The first cell is a byte's highest bit, and a row ends on a whole byte.
fn bits(input: &mut Input, count: usize) -> Result<u64> {
    let (mut bytes, length) = ([0; 8], count.div_ceil(8));
    bytes[..length].copy_from_slice(input.peek(length)?.get(..length).ok_or_else(cut_off)?);
    input.consume(length);
    Ok(u64::from_be_bytes(bytes).reverse_bits())
}

fn digits(input: &mut Input, count: usize) -> Result<u64> {
    let (mut word, mut filled) = (0, 0);
    while filled < count {
        let (text, mut at) = (input.peek(4)?, 0);
        while filled < count
            && let Some(&byte @ (b'0' | b'1' | b' ' | b'\t' | b'\n')) = text.get(at)
        {
            word |= u64::from(byte == b'1') << filled;
            filled += usize::from(byte > b' ');
            at += 1;
        }
        match text {
            _ if at > 0 => input.consume(at),
            [b'#', ..] => _ = input.line()?,
            [] => return Err(input.locate(cut_off())),
            _ => {
                let message = format!("{} has no place in a PBM file; use 0 and 1", quote_first(text));
                return Err(input.locate(Error::input(message)));
            }
        }
    }
    Ok(word)
}
