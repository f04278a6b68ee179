//! Encodings, line ends, gzip, and input that comes in pieces or never ends.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use parlor_base::Kind;

use super::*;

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
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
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

#[test]
fn bytes_after_gzips_end_are_set_aside_with_a_note() {
    let member = gzipped(b"bo$2bo$3o!");
    for trailer in [b"junk".to_vec(), [vec![0; 9], member.clone()].concat()] {
        let Seen { cells, notes, .. } = seen([member.clone(), trailer].concat());
        assert_eq!((cells, notes.contains("after the end of the gzip")), (GLIDER.into(), true));
    }
}

#[test]
fn every_reader_keeps_to_the_budget() {
    for (head, body) in [
        ("xp2_", "7z"),
        ("!\n", "OOOOOOOOO"),
        ("", "0,1,"),
        ("[", "true,"),
        ("", "1\n"),
        ("x,y\n", "3,4\n"),
        ("!\n2.O\n", "O\n"),
        ("P1 1 999999\n", "1"),
    ] {
        let text = format!("{head}{}", body.repeat(100_000));
        let outcome = read(text.as_bytes(), &ReadOptions::default(), Budget::new(1 << 20));
        assert_eq!(outcome.err().map(|error| error.kind), Some(Kind::Memory), "{head}{body}");
    }
}

#[test]
fn the_deepest_tree_is_read_and_written_with_gzip_on_a_small_stack() {
    let levels: String = (4..=1100).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    let (nodes, file) = (levels.clone(), gzipped(format!("[M2]\n*$\n{levels}").as_bytes()));
    let round_trip = move || {
        let saved = written(&load(file, &ReadOptions::default())?.pattern, Format::Macrocell, true)?;
        written(&load(saved, &ReadOptions::default())?.pattern, Format::Macrocell, false)
    };
    // Some of the 128 KiB is the caller's.
    let saved = std::thread::Builder::new().stack_size(112 << 10).spawn(round_trip).unwrap().join().unwrap();
    assert!(saved.unwrap().ends_with(nodes.as_bytes()));
}

proptest::proptest! {
    #![proptest_config(parlor_seeded::seeded(4000))]

    #[test]
    fn a_mutated_file_gives_cells_or_an_error_that_names_no_flag(
        sample in proptest::sample::select([&SAMPLES[..], &TABLES].concat()),
        edits in proptest::collection::vec((0usize..80, 0usize..3, proptest::sample::select(PIECES.split('~').collect::<Vec<_>>())), 1..5),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, length, piece) in edits {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), piece.bytes());
        }
        let notes = load(&bytes, &ReadOptions::default()).map_or_else(|error| vec![*error.note], |loaded| loaded.notes);
        proptest::prop_assert!(notes.iter().all(|note| !note.message.contains(" --") || note.message.contains('\'')));
    }
}

const TABLES: [&str; 10] = [
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "\"x\";\"y\";\"state\"\n1,0;2,0;1\n3;4;0",
    r#"{"w": 3, "cells": [{"x": 1, "y": 2}, {"x": 2, "y": 2}]}"#,
    "array([[0., 1.],\n [1., 0.]])",
    "[\".O\", \"O.\"]",
    "[ ][X]\n[X][ ]",
    "P1\n2 2\n0110",
    "!a\n2.O\n3O",
    "> [code]x = 3, y = 1, rule = B0/S8:T9,9 3o![/code]",
    "[M2]\n#FRAMES 1 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2",
];

const PIECES: &str = "~\n~ ~\t~,~;~\"~'~[~]~{~}~:~|~#~!~$~=~>~x~0~1~2~-1~.~é~██~#N/A~\\~99999999999999999999";
