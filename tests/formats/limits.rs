//! Files that claim or expand to far more than they hold, under a cap on memory.

use std::io::Write;
use std::process::Command;

use flate2::{Compression, write::GzEncoder};

use crate::fact;
use crate::support::{Run, root, run};

/// Runs with 256 MB of address space, and with CPU time enough for an unoptimised build.
fn capped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let script = format!("ulimit -v 262144; ulimit -t 20; exec ./game_of_life --info {arguments}");
    run(Command::new("sh").args(["-c", &script]).current_dir(root()), input)
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_vast_header_or_a_vast_gap_costs_nothing() {
    let claimed = capped("-g 4", "x = 4000000000, y = 4000000000\nbo$2bo$3o!").ok();
    assert_eq!(fact(&claimed, "bounds"), "1 1 3 3");
    let apart = capped("", "o1000000000000$1000000000000bo!").ok();
    assert_eq!(fact(&apart, "bounds"), "0 0 1000000000001 1000000000001");
}

#[test]
fn endless_zeros_are_refused() {
    assert!(capped("/dev/zero", "").refused().contains("binary"));
}

#[test]
fn a_gzip_bomb_stops_at_the_limit() {
    for (head, body) in
        [("x = 1, y = 1\n", "o$"), ("x = 1, y = 1\n", "bbbb"), ("", "0 1\n"), ("[M2]\n", ".*$\n")]
    {
        let megabyte = gzipped(&body.repeat((1 << 20) / body.len()));
        let message = capped("", [gzipped(head), megabyte.repeat(500)].concat()).refused();
        assert!(message.contains("expands past the limit"), "{body}: {message}");
    }
}
