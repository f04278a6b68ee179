//! The Yalda Code contest: a verse is shuffled many times, and each shuffle is logged as a line of indices,
//! `new[k] = old[line[k]]`. The unit is the code point, and only judging normalises.
//!
//! - A contestant has a [`Text`] and a [`Log`], or a [`Message`] with both, and [`decode`] gives the verse.
//! - An organiser makes one puzzle with [`scramble`] or [`write_message`], or a [`Contest`] from a roster.
//! - A [`Judge`] compares an answer with the verse, and [`Results`] ranks everybody's.
//!
//! Rosters and answers come as people keep them. The module `sheet` tells how they are read.

mod check;
mod contest;
mod edges;
mod fit;
mod log;
mod message;
mod mismatch;
mod scramble;
mod sheet;
mod show;
mod text;

use parlor_base::memory::copied;
use parlor_base::{Error, Result};

pub use self::check::{Judge, Strictness};
pub use self::contest::{Contest, Mailing, Results};
pub use self::log::Log;
pub use self::message::{Language, Message, mailing_hazard, write_message};
pub use self::scramble::scramble;
pub use self::sheet::ColumnChoice;
pub use self::show::{printable, shown};
pub use self::text::Text;

/// The most code points in a text.
const LONGEST_TEXT: usize = 1 << 24;

/// The verse, and a note if the way that `scrambled` was read is in doubt.
pub fn decode(scrambled: &Text, log: &Log) -> Result<(Text, Option<fit::Doubt>)> {
    let (characters, note) = shuffled_part(scrambled, log)?;
    Ok((unshuffled(&characters, log)?, note))
}

/// What was shuffled, out of a short message or of whatever else a contestant saved.
fn shuffled_part(saved: &Text, log: &Log) -> Result<(Vec<char>, Option<fit::Doubt>)> {
    match message::text_in_message(saved, log)? {
        Some(text) => Ok((text.0, None)),
        None => fit::fit(&saved.0, log.origins().len()),
    }
}

/// `characters` has the log's length.
fn unshuffled(characters: &[char], log: &Log) -> Result<Text> {
    let mut verse = copied(characters)?;
    undo(log.origins(), characters, &mut verse);
    Ok(Text(verse))
}

/// Undoes the shuffles, last first. `step` gets each one's number from 1, its indices and the text after.
pub fn steps(
    scrambled: &Text,
    log: &Log,
    mut step: impl FnMut(u64, &[u32], Text) -> Result<()>,
) -> Result<()> {
    let shuffles = log.shuffles().ok_or_else(|| Error::argument("the log was read without `keep_steps`"))?;
    let mut before = shuffled_part(scrambled, log)?.0;
    let mut after = copied(&before)?;
    for (index, shuffle) in shuffles.enumerate().rev() {
        undo(shuffle, &before, &mut after);
        step(index as u64 + 1, shuffle, Text(copied(&after)?))?;
        std::mem::swap(&mut before, &mut after);
    }
    Ok(())
}

fn undo(shuffle: &[u32], new: &[char], old: &mut [char]) {
    for (&index, &character) in shuffle.iter().zip(new) {
        old[index as usize] = character;
    }
}

/// "1 character", "2 characters".
fn characters(count: usize) -> String {
    format!("{count} character{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text(text: &str) -> Text {
        Text::from_utf8(text.as_bytes()).unwrap()
    }

    #[test]
    fn the_contests_first_example_decodes() {
        let log = Log::read(&b"3 0 2 1 5 4\n0 4 2 3 5 1"[..], false).unwrap();
        assert_eq!(decode(&text("ایمهنم"), &log).unwrap(), (text("مهمانی"), None));
    }

    #[test]
    fn the_contests_second_example_has_its_published_steps() {
        let log = "1 5 4 6 3 2 0 6 5 1 3 2 0 4 0 2 3 5 4 6 1 0 6 3 2 4 5 1 6 2 3 1 5 4 0";
        let mut seen = Vec::new();
        steps(&text("دبا یلش"), &Log::read(log.as_bytes(), true).unwrap(), |round, _, after| {
            seen.push((round, after.to_utf8()?));
            Ok(())
        })
        .unwrap();
        let published = [(5, "ش بالید"), (4, "شدابلی "), (3, "ش دالبی"), (2, "بدلای ش"), (1, "شب یلدا")];
        assert_eq!(seen, published.map(|(round, after)| (round, after.to_string())));
    }

    proptest! {
        #![proptest_config(parlor_seeded::seeded(300))]

        #[test]
        fn decode_undoes_scramble_for_any_text(
            verse in prop::collection::vec(any::<char>(), 1..150),
            seed: Vec<u8>,
            rounds in prop::option::of(1..200u64),
        ) {
            let (verse, mut log) = (Text(verse), Vec::new());
            let puzzle = scramble(&verse, &seed, rounds, &mut log).unwrap();
            prop_assert_eq!(decode(&puzzle, &Log::read(&log[..], false).unwrap()).unwrap().0, verse);
        }

        #[test]
        fn a_puzzle_survives_being_saved_as_a_line(verse in "[ab\"\r\n \u{feff}\u{200f}]{0,6}[a\" \n]", seed: Vec<u8>) {
            let (verse, mut log) = (text(&verse), Vec::new());
            let file = scramble(&verse, &seed, None, &mut log).unwrap().to_utf8().unwrap() + "\n";
            let puzzle = Text::load(file.as_bytes()).unwrap();
            prop_assert_eq!(decode(&puzzle, &Log::read(&log[..], false).unwrap()).unwrap().0, verse);
        }
    }
}
