use parlor_base::Random;
use proptest::prelude::*;

use super::*;

fn origins(log: &str) -> Result<Vec<u32>> {
    Log::read(log.as_bytes(), false).map(|log| log.origins)
}

fn shuffles(length: usize, rounds: usize, seed: u64) -> Vec<Vec<u32>> {
    let mut random = Random::new(seed);
    let shuffle = |_| {
        let mut indices: Vec<u32> = (0..length as u32).collect();
        indices.sort_by_cached_key(|_| random.word());
        indices
    };
    (0..rounds).map(shuffle).collect()
}

/// The contest's definition, applied to the text 0, 1, 2...
fn composed(shuffles: &[Vec<u32>]) -> Vec<u32> {
    let start = (0..shuffles[0].len() as u32).collect();
    shuffles.iter().fold(start, |old: Vec<u32>, line| line.iter().map(|&index| old[index as usize]).collect())
}

fn words(shuffles: &[Vec<u32>]) -> Vec<Vec<String>> {
    shuffles.iter().map(|line| line.iter().map(u32::to_string).collect()).collect()
}

fn joined(words: &[Vec<String>], between: &str, line_end: &str) -> String {
    words.iter().map(|line| line.join(between)).collect::<Vec<_>>().join(line_end)
}

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

#[test]
fn a_log_may_be_written_in_many_ways() {
    for log in [
        "3 0 2 1 5 4 \n0 4 2 3 5 1 ",
        "\u{feff}\r\n3\t0\t2\t1\t5\t4\r\n\r\n0\t4\t2\t3\t5\t1\r\n",
        "3 0 2 1 5 4\r0 4 2 3 5 1\r",
        "3 0 2 1 5 4 0 4 2 3 5 1",
        "3 0 2 1\n5 4 0 4\n2 3 5 1",
        "۳، ۰، ۲، ۱، ۵، ۴\n٠؛٤؛٢؛٣؛٥؛١",
        "\u{202b}3 0\u{200f} 2\u{a0}1 5 \u{200e}4\u{202c}\n\u{feff}0 4 2 3 5 1",
        "[[3, 0, 2, 1, 5, 4], [0, 4, 2, 3, 5, 1]]",
        "\"3\";\"0\";\"2\";\"1\";\"5\";\"4\";;\n;;;\n00,04,02,03,05,01",
        "log file:\n```\n3 0 2 1 5 4\n0 4 2 3 5 1\n```",
    ] {
        assert_eq!(origins(log), Ok(vec![3, 5, 2, 1, 4, 0]), "{log:?}");
    }
}

#[test]
fn a_fault_in_a_short_log_is_named_with_its_place() {
    for (log, fault, line, column) in [
        ("3 0 2 1 5 5", "index 5 is repeated", 1, 11),
        ("3 0 2 1 5 9", "index 9 is out of range", 1, 11),
        ("3 0 2 1 5", "index 4 is missing", 1, 10),
        ("3 0 2 1 4\n0 4 2 3 5 1", "index 5 is missing", 1, 10),
        ("3 0 2 1 4\n5 4 2 3 0 1", "index 5 is missing", 1, 10),
        ("3 0 2 1 5 4\n0 4 2 3 6 1", "index 6 is out of range", 2, 9),
        ("3 0 2 1 5 4 4\n0 4 2 3 5 1", "index 4 is repeated", 1, 13),
        ("3 0 2 1 5 4 0 4 2 3 5", "index 1 is missing", 1, 22),
        ("۳ ۰ ۲ ۱ ۵ ۴\r\n\r\n۰ ۴ ۲ ۲ ۵ ۱", "index 2 is repeated", 3, 7),
        ("4 1 3 2\n1 2 4 3", "from 0, not 1", 1, 1),
        ("0 1\n1 -1", "'-1' is not an index", 2, 3),
        ("0 1\n1.0 0", "'1.0' is not an index", 2, 1),
        ("1: 0 1\n2: 1 0", "'1:' is not an index", 1, 1),
        ("0 99999999999999999999", "'99999999999999999999' is out of range", 1, 3),
        ("0 16000000", "index 16000000 is out of range", 1, 3),
        ("شب یلدا", "is this the text", 1, 1),
        (" \n", "no indices", 0, 0),
    ] {
        let error = origins(log).unwrap_err();
        assert!(error.message.contains(fault), "{log:?}: {error}");
        assert_eq!((error.line, error.column), (line, column), "{log:?}: {error}");
    }
}

#[test]
fn endless_input_that_is_no_log_is_refused_at_once() {
    for byte in [0, b'0', b'9', b'x', 0xff] {
        assert_eq!(Log::read(std::io::repeat(byte), false).unwrap_err().kind, Kind::Input);
    }
}

#[test]
fn a_shuffle_may_be_longer_than_the_buffer() {
    let shuffles = shuffles(120_000, 3, 1);
    assert_eq!(origins(&joined(&words(&shuffles), " ", "\n")), Ok(composed(&shuffles)));
}

proptest! {
    #![proptest_config(parlor_seeded::seeded(200))]

    #[test]
    fn any_layout_gives_the_composition_of_its_shuffles(
        length in prop_oneof![1..130usize, 990..1100usize],
        seed: u64,
        between in prop::sample::select(vec![" ", ", ", "\t", "   ", "، ", " 0", " 00000000", "\n", ";"]),
        line_end in prop::sample::select(vec!["\n", " \n", "\r\n", " ", "\n\n\u{200e}"]),
        piece in prop_oneof![1..400usize, Just(1 << 20)],
    ) {
        let shuffles = shuffles(length, 9000 / length, seed);
        let log = joined(&words(&shuffles), between, line_end);
        prop_assert_eq!(Log::read(Trickle(log.as_bytes(), piece), false).unwrap().origins, composed(&shuffles));
    }

    #[test]
    fn one_fault_anywhere_is_found_at_its_line_and_column(
        (length, place) in (8..120usize).prop_flat_map(|length| (Just(length), 1..length)),
        line in prop_oneof![0..3usize, 0..150usize, Just(149)],
        fault in 0..6,
        seed: u64,
    ) {
        let mut words = words(&shuffles(length, 150, seed));
        let damaged = &mut words[line];
        let column_of = |words: &[String]| words.join(" ").len() as u64 + 2;
        let mut column = column_of(&damaged[..place]);
        let mut replace = |word: String, cause| {
            damaged[place] = word;
            cause
        };
        let cause = match fault {
            0 => replace(length.to_string(), "out of range"),
            1 => replace(format!("1000{place}"), "out of range"),
            2 => replace(format!("{place}x"), "not an index"),
            3 => {
                damaged[place] = damaged[0].clone();
                "repeated"
            }
            4 => {
                damaged.remove(place);
                column = column_of(damaged) - 1;
                "missing"
            }
            _ => {
                column = column_of(damaged);
                damaged.push(place.to_string());
                "repeated"
            }
        };
        let error = origins(&joined(&words, " ", "\n")).unwrap_err();
        prop_assert!(error.message.contains(cause), "{}", error);
        prop_assert_eq!((error.line, error.column), (line as u64 + 1, column), "{}", error);
    }

    /// Keeping the steps turns the fast path off.
    #[test]
    fn the_fast_path_changes_no_result_and_no_blame(
        length in 1..12usize,
        seed: u64,
        line_end in prop::sample::select(vec!["\n", " \n", "\r\n", "\r", "\n\r\n", "\r \n"]),
        edits in prop::collection::vec((0..400usize, 0..3usize, "[0-9 \n\r۱x]{0,2}"), 0..4),
    ) {
        let mut log = Vec::from_iter(joined(&words(&shuffles(length, 5000 / length, seed)), " ", line_end).chars());
        for (from_end, removed, added) in edits {
            let at = log.len() - 2 - from_end;
            log.splice(at..at + removed, added.chars());
        }
        let log = String::from_iter(log);
        prop_assert_eq!(origins(&log), Log::read(log.as_bytes(), true).map(|log| log.origins));
    }
}
