//! What comes with a pattern: its rule file, its zip, and LifeViewer's scripts.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use parlor_base::Kind;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::*;

/// A lone cell in state 1 goes to `state`.
fn rule_file(name: &str, state: u8) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n")
}

/// With a rule of every name installed, which takes a lone cell to state 2.
fn installed() -> ReadOptions {
    let find = |name: &str| Ok(Some(rule_file(name, 2).into_bytes()));
    ReadOptions { rule_finder: Some(Arc::new(find)), ..ReadOptions::default() }
}

#[track_caller]
fn lone_cells_fate(file: impl AsRef<[u8]>, options: &ReadOptions) -> u8 {
    let Rule::Tree(tree) = load(file, options).unwrap().pattern.rule else { panic!("no rule file was used") };
    tree.next([0, 0, 0, 0, 1, 0, 0, 0, 0])
}

#[test]
fn a_files_own_rule_comes_before_any_other_of_its_name_and_is_saved_with_it() {
    for name in ["Mine", "WireWorld", "Life", "Snowflakes"] {
        let file =
            format!("x = 2, y = 1, rule = {name}:T9,9\nBA!\n\n{}#C [[ ZOOM 4 ]]\n", rule_file(name, 4));
        let quoted = format!("> {}", file.replace('\n', "\r\n> "));
        for text in [format!("[code]{}[/code]\n", file.trim_end()), quoted, file.clone()] {
            assert_eq!(lone_cells_fate(&text, &installed()), 4, "{text}");
        }
        let Loaded { pattern, notes, .. } = load(&file, &ReadOptions::default()).unwrap();
        assert_eq!((notes, &pattern.description.comments), (vec![], &vec!["[[ ZOOM 4 ]]".to_string()]));
        let rle = written(&pattern, Format::Rle, false).unwrap();
        assert!(rle.ends_with(format!("\nBA!\n\n{}", rule_file(name, 4)).as_bytes()));
        for format in [Format::Rle, Format::Macrocell, Format::MCell] {
            let back = load(written(&pattern, format, true).unwrap(), &installed()).unwrap().pattern;
            assert_eq!(written(&back, Format::Rle, false).unwrap(), rle, "{format:?}");
        }
    }
}

#[test]
fn a_rule_may_come_with_no_cells() {
    let file = format!("x = 0, y = 0, rule = Mine\n!\n{}", rule_file("Mine", 4));
    assert_eq!(lone_cells_fate(file, &ReadOptions::default()), 4);
}

#[test]
fn an_installed_rule_is_saved_when_that_is_asked_or_its_name_could_be_mistaken() {
    let saved = |name, format| {
        let pattern = load(format!("x = 1, y = 1, rule = {name}\nA!"), &installed()).unwrap().pattern;
        written(&pattern, format, false).unwrap()
    };
    assert!(saved("Mine", Format::Rle).ends_with(b"A!\n"));
    for (name, format) in
        [("Mine", Format::RleWithRule), ("Mine", Format::MacrocellWithRule), ("Worms", Format::Rle)]
    {
        assert_eq!(lone_cells_fate(saved(name, format), &ReadOptions::default()), 2);
    }
}

#[test]
fn a_rule_that_is_not_used_or_not_sound_is_told_of() {
    let head = "x = 1, y = 1, rule = Mine\nA!\n";
    assert_eq!(lone_cells_fate(format!("{head}@RULE Mine\n@COLORS\n1 2 3 4"), &installed()), 2);
    let other = format!("{head}{}", rule_file("Other", 4));
    assert!(seen_with(&other, &installed()).notes.starts_with("3: set aside the @RULE 'Other'"));
    assert_eq!(lone_cells_fate(other + &rule_file("Mine", 3), &installed()), 3);
    assert_refused_at(&format!("{head}{}", rule_file("Mine", 7)), (8, 1), "no state 7");
    let far = format!("{head}{}{}", " \n".repeat(1 << 20), rule_file("Mine", 3));
    assert_eq!(lone_cells_fate(&far, &installed()), 3);
    let error = read(far.as_bytes(), &installed(), Budget::new(1 << 20)).err().unwrap();
    assert!(error.message.contains("@RULE is too far"), "{error}");
}

#[test]
fn a_large_rule_file_counts_against_the_budget() {
    let file =
        format!("x = 1, y = 1, rule = Mine\nA!\n{}{}", rule_file("Mine", 3), "000000\n".repeat(40_000));
    assert_eq!(read(file.as_bytes(), &installed(), Budget::new(2 << 20)).err().unwrap().kind, Kind::Memory);
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Cursor::new(Vec::new()));
    for (path, text) in members {
        let (mut entry, config) =
            archive.new_file(*path).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut member = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        member.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = member.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_zip_opens_with_its_rule_in_any_folder_and_of_any_age() {
    let (rule, pattern) = (rule_file("Mine", 4), "x = 1, y = 1, rule = Mine\nA!");
    for rule in [("Rules/Mine.rule", &*rule), ("mine.table", rule.split_once("@TABLE").unwrap().1)] {
        let zip = zipped(&[
            ("README.txt", "o!"),
            ("__MACOSX/._a.rle", "?"),
            ("a b/a.rle", pattern),
            rule,
            ("a.lua", ""),
        ]);
        assert_eq!(lone_cells_fate(&zip, &installed()), 4);
        let saved = written(&load(zip, &installed()).unwrap().pattern, Format::Rle, false).unwrap();
        assert_eq!(lone_cells_fate(saved, &installed()), 4);
    }
}

#[test]
fn a_zip_of_several_patterns_lists_them_and_takes_a_name() {
    let zip =
        zipped(&[("ships/glider.rle", "bo$2bo$3o!"), ("dot.cells", "!\nO"), ("bad.rle", "x = 1, y = 1\n?!")]);
    let member = |name: &str| ReadOptions { member: Some(name.into()), ..ReadOptions::default() };
    for options in [ReadOptions::default(), member("gun.rle")] {
        let message = shown_with_flag(&load(&zip, &options).err().unwrap());
        assert!(
            message.contains("'ships/glider.rle', 'dot.cells', 'bad.rle'; name one with --member"),
            "{message}"
        );
    }
    assert_eq!(seen_with(&zip, &member("ships/glider.rle")).cells, GLIDER);
    assert_eq!(seen_with(&zip, &member("Glider.rle")).cells, GLIDER);
    let error = load(&zip, &member("bad.rle")).err().unwrap();
    assert!(error.line == 2 && error.message.starts_with("in 'bad.rle': '?'"), "{error}");
    assert!(refusal(zipped(&[("xl/workbook.xml", "")])).message.contains("save the sheet as CSV"));
}

#[test]
fn a_damaged_zip_is_never_misread_and_a_swollen_one_is_refused() {
    let zip = zipped(&[("a.rle", "x = 3, y = 3\nbo$2bo$3o!\n#C a glider")]);
    for at in 0..zip.len() {
        let mut damaged = zip.clone();
        damaged[at] ^= 0x11;
        if load(&damaged, &ReadOptions::default()).is_ok() {
            assert_eq!(seen(damaged).cells, GLIDER, "{at}");
        }
        assert!(at < 4 || refusal(&zip[..at]).message.contains("cut off"), "{at}");
    }
    // The highest byte of the member's size, in the central directory.
    let mut swollen = zip.clone();
    swollen[zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 27] = 0x40;
    assert!(refusal(swollen).message.contains("expands past the limit"));
}

#[test]
fn a_paste_at_the_start_adds_its_cells_once() {
    for (script, cells) in [
        ("[[ RLE dot o! PASTE dot 5 -1 ]]", vec![(5, -1), (0, 0)]),
        ("[[ ZOOM 8 PASTE 2o 3 0 RCW STEP 2 ]]", vec![(0, 0), (3, 0), (3, 1)]),
        (
            "[[ RLE bar 2o$\n#C o! 1 0 FLIPX ]] [[ PASTET 0 PASTEMODE OR PASTE bar 9 0 ]]",
            vec![(0, 0), (9, 0), (10, 0), (10, 1)],
        ),
    ] {
        let file = format!("x = 1, y = 1, rule = B3/S23\no!\n#C {script}");
        assert_eq!(noted(&file, "PASTE"), cells, "{script}");
        let saved =
            written(&load(&file, &ReadOptions::default()).unwrap().pattern, Format::Rle, false).unwrap();
        assert_eq!(clean(str::from_utf8(&saved).unwrap()), cells);
    }
    for harmless in ["PASTE o! 5 5", "[[ \"PASTE o! here\" ]]", "[[ COLOR PASTE 9 9 9 ]]", "[[ RLE dot o! ]]"]
    {
        assert_eq!(clean(&format!("#C {harmless}\no!")), [(0, 0)]);
    }
}

#[test]
fn any_other_script_that_adds_cells_is_refused_unless_the_format_is_named() {
    for file in [
        "#C [[ PASTET 10 PASTE o! 5 5 ]]\no!",
        "#C [[ PASTET 0 8 PASTE o! 5 5 ]]\no!",
        "#C [[ PASTET EVERY 4 PASTE o! 5 5 ]]\no!",
        "#C [[ PASTEMODE XOR PASTE o! ]]\no!",
        "#C [[ PASTE o! 5 5 XT 3 3 ]]\no!",
        "#C [[ RLE g bo$2bo$3o! PASTE g[2] 5 5 ]]\no!",
        "#C [[ PASTE RANDCELLS 8 8 ]]\no!",
        "#C [[ PASTE missing ]]\no!",
        "#CXRLE Pos=0,0 Gen=9\n#C [[ PASTE o! 5 5 ]]\no!",
    ] {
        assert!(shown_with_flag(&refusal(file)).contains("[[ PASTE"), "{file}");
        let Seen { cells, notes, .. } = seen_with(file, &told("rle"));
        assert!(cells == [(0, 0)] && notes.contains("left out"), "{file}");
    }
}
