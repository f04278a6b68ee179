//! `docs/tutorial.md`, key for key.

use std::fs;

use crate::session::{DOWN, Session, player};
use crate::support::{capped, fact, root, run, scratch};

/// What a cell of the tutorial's tables says to press.
fn keys_of(cell: &str) -> Vec<String> {
    let named = |word| match word {
        "⏎" => "\r",
        "Space" => " ",
        "Down" => DOWN,
        "Shift-Tab" => "\x1b[Z",
        _ => panic!("{word} is no key"),
    };
    let parts = cell.split('`').enumerate();
    parts
        .map(
            |(index, part)| {
                if index % 2 == 1 { part.into() } else { part.split_whitespace().map(named).collect() }
            },
        )
        .collect()
}

#[test]
fn the_tutorial_builds_the_oscillator_in_its_picture() {
    let folder = scratch();
    let tutorial = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
    let mut game = Session::start(player("--new --rule LifeHistory").current_dir(&folder), 110, 40);
    game.expect("editing");
    for row in tutorial.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| Keys")) {
        game.press(&keys_of(row.split('|').nth(1).unwrap()).concat());
        if let Some((_, verdict)) = row.split_once("says `") {
            game.expect(verdict.split('`').next().unwrap());
        }
    }
    game.quit("");
    let life =
        |arguments: &[&str]| run(capped("game_of_life", &[]).args(arguments).current_dir(&folder), "").ok();
    let report = life(&["--identify", "guns.rle"]);
    assert_eq!([fact(&report, "kind"), fact(&report, "period")], ["oscillator", "30"]);
    assert!(fs::read_to_string(folder.join("guns.rle")).unwrap().contains("#N Three guns\n"));
    life(&["guns.rle", "--cell-size", "8", "-o", "guns.png"]);
    let pixels = |path| {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    };
    assert!(pixels(folder.join("guns.png")) == pixels(root().join("docs/tutorial.png")));
}
