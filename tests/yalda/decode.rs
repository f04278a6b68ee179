//! Decoding, from files as participants have them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

use crate::support::{Cap, capped, open_terminal, program, root, run, scratch};
use crate::yalda;

const FIRST_LOG: &str = "samples/yalda-1.log";
const SECOND_LOG: &str = "samples/yalda-2.log";

#[test]
fn the_text_may_be_a_file_an_option_or_standard_input() {
    assert_eq!(yalda(&["decode", FIRST_LOG, "samples/yalda-1.txt"], "").ok(), "مهمانی\n");
    assert_eq!(yalda(&["decode", FIRST_LOG], "ایمهنم").ok(), "مهمانی\n");
    assert_eq!(yalda(&["decode", "--text", "ایمهنم", "-"], "3 0 2 1 5 4 \n0 4 2 3 5 1 ").ok(), "مهمانی\n");
}

#[test]
fn the_trace_has_the_contests_published_steps() {
    assert_eq!(
        yalda(&["decode", "--trace", SECOND_LOG, "samples/yalda-2.txt"], "").ok(),
        "undo 5: 6 2 3 1 5 4 0 -> \"ش بالید\"\n\
         undo 4: 0 6 3 2 4 5 1 -> \"شدابلی \"\n\
         undo 3: 0 2 3 5 4 6 1 -> \"ش دالبی\"\n\
         undo 2: 6 5 1 3 2 0 4 -> \"بدلای ش\"\n\
         undo 1: 1 5 4 6 3 2 0 -> \"شب یلدا\"\n\
         شب یلدا\n"
    );
}

#[test]
fn the_trace_shows_invisible_characters_and_the_verse_keeps_them() {
    let printed = yalda(&["decode", "--trace", "-", "--text", " \u{200c}ی"], "2 1 0").ok();
    assert_eq!(printed, "undo 1: 2 1 0 -> \"ی<U+200C> \"\nی\u{200c} \n");
}

#[test]
fn the_bots_message_decodes_as_notepad_saves_it_in_any_locale() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let log = scratch().join("log.txt");
    fs::write(&log, utf16("\u{feff}۳، ۰، ۲، ۱، ۵، ۴\r\n\r\n0\t4\t2\t3\t5\t1 ")).unwrap();
    for locale in ["C", "C.UTF-8", "fa_IR.CP1256"] {
        let message = utf16("\u{feff}متن ایمیل:\r\n\u{200f}\" یمهن \"\r\n");
        let decoded = run(program("yalda").env("LC_ALL", locale).arg("decode").arg(&log), message);
        assert_eq!((decoded.stderr.clone(), decoded.ok()), ("".into(), " هم نی\n".into()));
    }
}

#[test]
fn quotes_that_the_length_needs_are_kept_with_a_note() {
    let decoded = yalda(&["decode", FIRST_LOG], "\"abcd\"\n");
    assert!(decoded.stderr.starts_with("yalda: standard input: the text is in quotes"), "{decoded:?}");
    assert_eq!(decoded.ok(), "\"cb\"da\n");
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause() {
    let trimmed = yalda(&["decode", SECOND_LOG], "شدابلی\n").refused();
    assert!(
        trimmed.contains("6 characters, but the log is for 7: spaces were probably trimmed"),
        "{trimmed}"
    );
    let legacy = yalda(&["decode", SECOND_LOG], b"\xcf\xc8\xc7 \xed\xe1\xd4").refused();
    assert!(legacy.starts_with("yalda: standard input:1:1: ") && legacy.contains("Windows-1256"), "{legacy}");
    let repeated = yalda(&["decode", "-", "--text", "abc"], "0 1 2\n2 2 0\n").refused();
    assert!(repeated.starts_with("yalda: standard input:2:3: index 2 is repeated"), "{repeated}");
    let swapped = yalda(&["decode", "samples/yalda-1.txt", FIRST_LOG], "").refused();
    assert!(swapped.contains("is this the text instead?"), "{swapped}");
}

#[test]
fn a_log_larger_than_memory_streams_by_lines_or_on_one() {
    // Each shuffle moves the text one place along, so 64 n + 1 of them move it one place in all.
    let text: String = ('0'..).take(64).collect();
    let shuffle: String = (1..=64).map(|index| format!("{} ", index % 64)).collect();
    for line_end in ["\n", ""] {
        let log = format!("{shuffle}{line_end}").repeat(64 * 3200 + 1);
        assert!(log.len() > 32 << 20);
        let decoded = run(capped("yalda", &[Cap::Mebibytes(32)]).args(["decode", "-", "--text", &text]), log);
        assert_eq!(decoded.ok(), format!("{}{}\n", &text[63..], &text[..63]));
    }
}

#[test]
fn a_failed_write_is_an_error() {
    let mut command = program("yalda");
    command.current_dir(root()).args(["decode", FIRST_LOG, "samples/yalda-1.txt"]);
    let output = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"yalda: standard output: "));
}

#[test]
fn a_terminal_is_asked_for_the_text() {
    let (mut keyboard, terminal) = open_terminal();
    keyboard.write_all("ایمهنم\n\x04".as_bytes()).unwrap();
    let output =
        program("yalda").current_dir(root()).args(["decode", FIRST_LOG]).stdin(terminal).output().unwrap();
    assert!(
        output.status.success() && output.stderr.starts_with(b"yalda: type or paste the text"),
        "{output:?}"
    );
    assert_eq!(output.stdout, "مهمانی\n".as_bytes());
}

#[test]
fn escape_sequences_reach_a_pipe_but_not_a_terminal() {
    let arguments = ["decode", FIRST_LOG, "--text", "Ja2[\u{9b}\x1b"];
    assert_eq!(yalda(&arguments, "").ok(), "\x1b[2J\u{9b}a\n");
    let (screen, terminal) = open_terminal();
    let mut command = program("yalda");
    assert!(command.current_dir(root()).args(arguments).stdout(terminal).status().unwrap().success());
    assert_eq!(BufReader::new(screen).lines().next().unwrap().unwrap(), "<U+001B>[2J<U+009B>a");
}

#[test]
fn one_quoted_message_may_hold_the_text_and_the_log() {
    let message = scratch().join("message.txt");
    let reply = "Bot wrote:\n> متن ایمیل:\n> ایمهنم \n>\n> log file:\n> 3 0 2 1 5 4\n> 0 4 2 3 5 1\n";
    fs::write(&message, reply).unwrap();
    for decoded in [yalda(&["decode", message.to_str().unwrap()], ""), yalda(&["decode"], reply)] {
        assert!(decoded.stderr.contains("white space after the text was set aside"), "{decoded:?}");
        assert_eq!(decoded.ok(), "مهمانی\n");
    }
}
