//! Making puzzles. A seed gives the same puzzle in every release, so nothing here may change what is drawn
//! from the generator, or in what order.

use std::io::{BufWriter, Write};

use parlor_base::memory::{collected, copied};
use parlor_base::{Error, Random, Result, mix};

use super::Text;

/// Shuffles `verse` and writes the log, a line a round. With no `rounds`, the seed picks 80 to 100.
pub fn scramble(verse: &Text, seed: &[u8], rounds: Option<u64>, log: impl Write) -> Result<Text> {
    if verse.0.is_empty() {
        return Err(Error::input("the text is empty; give a verse to scramble"));
    }
    let mut random = Random::new(seed.iter().fold(0, |hash, &byte| mix(hash ^ (byte as u64 + 1))));
    let rounds = rounds.unwrap_or(80 + below(&mut random, 21) as u64);
    let mut log = BufWriter::with_capacity(1 << 16, log);
    let puzzle = play(verse, &mut random, rounds, &mut log);
    // Dropping the writer would call the caller's callback again after a failure.
    drop(log.into_parts());
    puzzle
}

fn play(verse: &Text, random: &mut Random, rounds: u64, log: &mut impl Write) -> Result<Text> {
    let (mut old, mut new) = (copied(&verse.0)?, copied(&verse.0)?);
    let mut indices = collected(0..old.len() as u32)?;
    for round in 1..=rounds {
        if round < rounds {
            shuffle(&mut indices, random);
        } else {
            shuffle_last(&mut indices, random, &old, &verse.0);
        }
        for (position, &index) in indices.iter().enumerate() {
            new[position] = old[index as usize];
            write_index(log, index, if position + 1 < indices.len() { b' ' } else { b'\n' })?;
        }
        std::mem::swap(&mut old, &mut new);
    }
    log.flush()?;
    Ok(Text(old))
}

/// From 0 up to `bound`. The bias is under `bound` in 2^64.
fn below(random: &mut Random, bound: usize) -> usize {
    ((random.word() as u128 * bound as u128) >> 64) as usize
}

/// Fisher and Yates's shuffle.
fn shuffle(indices: &mut [u32], random: &mut Random) {
    for last in (1..indices.len()).rev() {
        indices.swap(last, below(random, last + 1));
    }
}

/// The last round decides how the puzzle looks: its ends should survive copying, and it should not be the
/// verse itself. A very short verse may leave no choice.
fn shuffle_last(indices: &mut [u32], random: &mut Random, old: &[char], verse: &[char]) {
    const TRIES: usize = 32;
    let last = indices.len() - 1;
    for _ in 0..TRIES {
        shuffle(indices, random);
        let safest = |among: &[u32], worst: char| {
            let risks = among.iter().map(|&index| old[index as usize]).map(|end| (end == worst, risk(end)));
            risks.enumerate().min_by_key(|&(_, risk)| risk).map_or(0, |(position, _)| position)
        };
        // A file would take a first U+FEFF for its mark, and a last CR for part of its line end.
        indices.swap(last, safest(indices, '\r'));
        indices.swap(0, safest(&indices[..last], '\u{feff}'));
        let (first_end, last_end) = (old[indices[0] as usize], old[indices[last] as usize]);
        if first_end == '\u{feff}' && last_end != '\r' {
            indices.swap(0, last);
        }
        if !indices.iter().map(|&index| &old[index as usize]).eq(verse) {
            return;
        }
    }
}

/// How likely a character at an end is to be lost in copying or taken for packaging. The lists are spelled
/// out so that neither a new Unicode nor a change to the readers alters a puzzle.
fn risk(end: char) -> u8 {
    match end {
        '\0'..=' ' | '\u{7f}'..='\u{a0}' | '\u{61c}' | '\u{1680}' | '\u{2000}'..='\u{200f}' => 2,
        '\u{2028}'..='\u{202f}' | '\u{205f}'..='\u{206f}' | '\u{3000}' | '\u{feff}' => 2,
        '"' | '\'' | '`' | '«' | '»' | '‘'..='‟' => 1,
        _ => 0,
    }
}

/// `write!` would take most of a long scramble's time.
fn write_index(log: &mut impl Write, mut index: u32, separator: u8) -> std::io::Result<()> {
    let mut bytes = [separator; 11];
    let start = bytes.len() - 2 - index.max(1).ilog10() as usize;
    for byte in bytes[start..10].iter_mut().rev() {
        *byte = b'0' + (index % 10) as u8;
        index /= 10;
    }
    log.write_all(&bytes[start..])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn puzzle(verse: &str, seed: impl ToString, rounds: Option<u64>) -> (String, String) {
        let mut log = Vec::new();
        let verse = Text::from_utf8(verse.as_bytes()).unwrap();
        let text = scramble(&verse, seed.to_string().as_bytes(), rounds, &mut log).unwrap();
        (text.to_utf8().unwrap(), String::from_utf8(log).unwrap())
    }

    #[test]
    fn seeds_pick_every_count_from_80_to_100_rounds() {
        let counts: BTreeSet<_> = (0..300).map(|seed| puzzle("شب", seed, None).1.lines().count()).collect();
        assert_eq!(counts, (80..=100).collect());
    }

    #[test]
    fn each_seed_has_its_own_puzzle() {
        let seeds = ["", "\0", "\0\0", "\u{1}", "ab", "ba", "سارا", "سارا "];
        assert_eq!(BTreeSet::from(seeds.map(|seed| puzzle("شب یلدا", seed, None).1)).len(), seeds.len());
    }

    #[test]
    fn spaces_and_quotes_stay_off_the_ends_and_the_verse_is_not_given_away() {
        for seed in 0..100 {
            let text = puzzle("a \"  \"\u{200c}b", seed, Some(1)).0;
            assert!(text.starts_with(['a', 'b']) && text.ends_with(['a', 'b']), "{text:?}");
            assert_eq!(puzzle("a b", seed, None).0, "b a");
        }
    }

    #[test]
    fn a_verse_that_leaves_no_choice_is_still_scrambled() {
        assert_eq!(puzzle("   ", 1, None).0, "   ");
        assert_eq!(puzzle("ش", 1, Some(2)), ("ش".into(), "0\n0\n".into()));
    }
}
