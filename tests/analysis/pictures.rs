//! The picture files that the program writes, read back by decoders.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use crate::support::{root, run, scratch};
use crate::{GLIDER, command, life};

fn draw(arguments: &str, file: &Path, input: &str) {
    let drawn = run(command(arguments).arg("-o").arg(file), input);
    assert_eq!((drawn.code, &*drawn.stdout, &*drawn.stderr), (Some(0), "", ""));
}

/// The picture on show after each frame, as colour indices.
fn frames(file: &Path) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(File::open(file).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut shown, mut frames) = (vec![0; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (line, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let pixels = shown[y * width + usize::from(frame.left)..].iter_mut().zip(line);
            pixels.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(old, new)| *old = *new);
        }
        frames.push(shown.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

/// A picture of one pixel a cell, whose first is dead, as `--format cells` prints it.
fn as_cells(pixels: &[u8], width: usize) -> String {
    let symbol = |pixel: &u8| if *pixel == pixels[0] { '.' } else { 'O' };
    pixels.chunks(width).flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect()
}

#[test]
fn a_png_shows_the_board_at_the_generation_asked_for() {
    let file = scratch().join("board.PNG");
    draw("patterns/gun.txt -g 45 --cell-size 1", &file, "");
    let mut reader = png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; 80 * 25];
    reader.next_frame(&mut pixels).unwrap();
    assert_eq!(as_cells(&pixels, 80), life("patterns/gun.txt -g 45", "").ok());
}

#[test]
fn a_gif_shows_every_step_and_the_last_generation() {
    let file = scratch().join("run.gif");
    draw("--board 9x9 -g 7 --frame-step 3 --cell-size 1", &file, GLIDER);
    let shown: Vec<_> = frames(&file).iter().map(|pixels| as_cells(pixels, 9)).collect();
    assert_eq!(
        shown,
        [0, 3, 6, 7].map(|at| life(&format!("--board 9x9 --format cells -g {at}"), GLIDER).ok())
    );
}

#[test]
fn the_readme_shows_what_the_manuals_command_draws() {
    let manual = fs::read_to_string(root().join("docs/pictures.md")).unwrap();
    let given =
        manual.lines().find_map(|line| line.strip_prefix("$ ")?.strip_suffix("docs/gun.gif")).unwrap();
    let file = scratch().join("gun.gif");
    run(Command::new("sh").current_dir(root()).args(["-c", &format!("{given} \"$0\"")]).arg(&file), "").ok();
    assert_eq!(frames(&file).len(), 30);
    assert!(frames(&file) == frames(&root().join("docs/gun.gif")));
}

#[test]
fn a_picture_that_cannot_be_drawn_leaves_the_old_file() {
    let file = scratch().join("old.gif");
    fs::write(&file, "old").unwrap();
    for (arguments, advice) in [
        ("-g 4 --cell-size 9000", "a smaller one with --cell-size"),
        ("-g 2^20 --frame-step 1", "between them with --frame-step"),
        ("-g 4 --frame-rate 60", "at most 50"),
    ] {
        let message = run(command(arguments).arg("-o").arg(&file), GLIDER).refused();
        assert!(message.contains(advice), "{message}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    }
}
