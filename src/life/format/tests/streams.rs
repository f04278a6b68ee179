//! Encodings, line ends, gzip, and input that comes in pieces or never ends.

use std::io;

use flate2::{Compression, write::GzEncoder};

use super::*;
use crate::error::Kind;

const SAMPLES: [&str; 9] = [
    "#N Глайдер\nx = 3, y = 3\nbo$2bo$\n3o!\n",
    "!Name: a\n.O\n\n..O\n",
    "Title\n0 1 0\n0 0 1\n1 1 1\n",
    "\n *\n\n  *\n***\n",
    "3 4\n3 5\n-1 -1\n",
    "#Life 1.05\n#P -1 -1\n.*\n*\n",
    "[M2]\n.*$\n4 0 1 0 1\n",
    "#MCell 4.20\n#RULE 23/3\n#L .A$\n#L 2A\n",
    "xq4_153\n",
];

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in SAMPLES {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let (head, tail) = text.as_bytes().split_at(3);
        for variant in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \t \n").into_bytes(),
            text.trim_end().into(),
            format!("{text}\n\n").into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            utf16(&format!("\u{feff}{text}").replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            gzipped(text.as_bytes()),
            [gzipped(head), gzipped(tail), vec![0; 9]].concat(),
        ] {
            assert_eq!(seen(variant), seen(text));
        }
    }
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_file_reads_the_same_a_byte_at_a_time() {
    let long = format!("{}x = 1, y = 1\n{}!", "#C a comment\n".repeat(20_000), "bo12b3o$2o\n".repeat(30_000));
    for text in SAMPLES.into_iter().chain([&*long]).map(|text| text.replace('\n', "\r\n")) {
        let cells = |loaded: Result<Loaded>| loaded.unwrap().pattern.cells.into_bitmap(BUDGET).unwrap();
        let options = ReadOptions::default();
        assert_eq!(cells(read(Trickle(text.as_bytes()), &options, BUDGET)), cells(load(text, &options)));
    }
}

#[test]
fn gzip_that_is_cut_anywhere_or_damaged_is_refused() {
    let mut whole = gzipped(SAMPLES[0].as_bytes());
    for length in 2..whole.len() {
        assert!(refusal(&whole[..length]).message.contains("cut off"), "{length}");
    }
    let checksum = whole.len() - 6;
    whole[checksum] ^= 1;
    assert!(refusal(whole).message.contains("damaged"));
}

#[test]
fn binary_input_is_refused_even_if_it_never_ends() {
    let error = read(io::repeat(0), &ReadOptions::default(), BUDGET).err().unwrap();
    assert!(error.message.contains("binary"), "{error}");
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").message.contains("binary"));
    assert!(refusal(b"PK\x03\x04\x14\0").message.contains("zip"));
}

#[test]
fn rle_is_streamed_and_a_grid_keeps_to_the_budget() {
    let options = ReadOptions::default();
    let padded = b"x = 1, y = 1\n".chain(io::repeat(b'b').take(4 << 20)).chain(&b"o!"[..]);
    assert!(read(padded, &options, Budget::new(1 << 20)).is_ok());
    assert_eq!(read(io::repeat(b'0'), &options, Budget::new(1 << 20)).err().unwrap().kind, Kind::Memory);
}
