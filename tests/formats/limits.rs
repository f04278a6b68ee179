//! The limit on gzip, in each way that a reader takes memory. `tests/game_of_life/limits.rs` has the others.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Cap, capped, run};

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_gzip_bomb_stops_at_the_limit() {
    for (head, body) in
        [("x = 1, y = 1\n", "o$"), ("x = 1, y = 1\n", "bbbb"), ("", "0 1\n"), ("[M2]\n", ".*$\n")]
    {
        let megabyte = gzipped(&body.repeat((1 << 20) / body.len()));
        let mut command = capped("game_of_life", &[Cap::Mebibytes(256), Cap::ProcessorSeconds(20)]);
        let message = run(command.arg("--info"), [gzipped(head), megabyte.repeat(500)].concat()).refused();
        assert!(message.contains("expands past the limit"), "{body}: {message}");
    }
}
