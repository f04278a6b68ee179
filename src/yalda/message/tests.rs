use proptest::prelude::*;

use super::*;
use crate::decode;

/// The contest's second example, of "شب یلدا".
const TEXT: &str = "دبا یلش";
const LOG: &str = "1 5 4 6 3 2 0\n6 5 1 3 2 0 4\n0 2 3 5 4 6 1\n0 6 3 2 4 5 1\n6 2 3 1 5 4 0";

fn text(text: &str) -> Text {
    Text::from_utf8(text.as_bytes()).unwrap()
}

fn decoded(file: impl AsRef<[u8]>) -> Result<String> {
    let message = Message::read(file.as_ref(), false)?.unwrap();
    decode(&message.text.unwrap(), &message.log)?.0.to_utf8()
}

fn written(verse: &str, seed: &[u8], rounds: u64) -> String {
    let mut message = Vec::new();
    write_message(
        &text(verse),
        seed,
        Some(rounds),
        Language::choose(None, &text(verse)).unwrap(),
        &mut message,
    )
    .unwrap();
    String::from_utf8(message).unwrap()
}

fn quoted(message: &str, quoting: &str) -> String {
    message.lines().map(|line| format!("{quoting}{line}").trim_end().to_owned() + "\r\n").collect()
}

#[test]
fn an_informal_message_is_read_in_either_order_and_when_quoted() {
    for layout in [
        "TEXT\nLOG",
        "LOG\nTEXT\n",
        "متن ایمیل:\n\"TEXT\"\n\nlog file:\nLOG\n",
        "text: \"TEXT\"\nlog: LOG",
        "Log:\nLOG\n\nText:\nTEXT\n\nGood luck",
        "```\nTEXT\n```\n```\nLOG\n```",
        "From: a\nTo: b\nDate: 21 Dec 2022\nA: 1\nB: c\nC: d\nD: e\nE: f\n\nHi Sara\n\n«TEXT»\nLOG\n-- \nGoodbye\n+98 912 345 6789",
    ] {
        let message = layout.replace("TEXT", TEXT).replace("LOG", LOG);
        let reply = |quoting| format!("On Friday, Ali wrote:\n{}\nThanks!", quoted(&message, quoting));
        for saved in [reply("> "), reply(">"), reply("> > "), message.replace('\n', "\r"), message.clone()] {
            assert_eq!(decoded(&saved), Ok("شب یلدا".into()), "{saved}");
        }
    }
}

#[test]
fn quoting_takes_nothing_of_the_text() {
    assert_eq!(decoded(">  >a\n> 2 1 0\n"), Ok("a> ".into()));
}

#[test]
fn an_informal_message_that_could_be_misread_is_refused() {
    for (layout, cause, line) in [
        ("\"دبایلش\"\nLOG\nGoodbye", "but the log is for 7: spaces", 0),
        ("TEXT\nLOG\nGoodbye", "more than one part", 0),
        ("\"TEXT\"\nLOG\nBot, [21.12.22]\n0 1 2 3 4 5 6", "a part of the log", 8),
        ("> \"TEXT\"\n> 0 1 2 3 4 5 x\nLOG", "'x' is not an index", 2),
        ("log file:\n0 1 2 3 4 5 5\nLOG", "repeated", 2),
        ("TEXT", "is this the text", 1),
    ] {
        let error = decoded(layout.replace("TEXT", TEXT).replace("LOG", LOG)).unwrap_err();
        assert!(error.message.contains(cause) && error.line == line, "{layout}: {error:?}");
    }
}

#[test]
fn a_bare_log_has_no_text_and_an_empty_file_has_nothing() {
    assert_eq!(Message::read(format!("log file:\n{LOG}").as_bytes(), false).unwrap().unwrap().text, None);
    assert!(Message::read(&b""[..], false).unwrap().is_none());
    assert_eq!(Message::read(io::repeat(b'x'), false).unwrap_err().kind, Kind::Limit);
}

/// Every release must read this. The checksum is zlib's CRC-32 of "شب *".
#[test]
fn version_1_is_read() {
    let message =
        "Yalda puzzle, version 1\ntext:\n[U+002A]␣بش\nlog:\n3,2,1,0;\nend of puzzle, checksum d05ce1ef\n";
    assert_eq!(decoded(message), Ok("شب *".into()));
    assert_eq!(decoded(message.replace("version 1", "version 3")).unwrap_err().kind, Kind::Unsupported);
}

/// Every release must read this too.
#[test]
fn version_2_is_read_with_its_own_log_only() {
    let message =
        "Yalda puzzle, version 2\ntext:\n[U+002A]␣بش\nlog:\nSara.log\nend of puzzle, checksum d05ce1ef\n";
    let with = |log: &str| decode(&text(&quoted(message, "> ")), &Log::read(log.as_bytes(), false).unwrap());
    assert_eq!(with("3 2 1 0"), Ok((text("شب *"), None)));
    for other in ["3 2 0 1", "1 0"] {
        assert!(with(other).unwrap_err().message.contains("do not go together"));
    }
    assert!(decoded(message).unwrap_err().message.contains("in a file beside it"));
}

#[test]
fn a_message_is_in_the_verses_language_and_names_no_command() {
    let [persian, english] = ["شب یلدا", "longest night"].map(|verse| written(verse, b"", 1));
    assert!(persian.contains("برای یافتن بیت") && english.contains("To find the verse"));
    assert!(!persian.contains("decode") && !english.contains("decode"));
    assert_eq!(Language::choose(Some("EN"), &text("شب")), Ok(Language::English));
    assert_eq!(Language::choose(Some("de"), &text("شب")).unwrap_err().kind, Kind::Argument);
}

#[test]
fn damage_to_a_versioned_message_never_gives_a_verse() {
    let message = written("شب یلدا *** شب چله", b"Sara", 5);
    let shuffle = message.lines().find(|line| line.ends_with(';')).unwrap();
    for (saved, cause) in [
        (message.replace(shuffle, ""), "checksum"),
        (message.replace('ی', "ي"), "checksum"),
        (message.replace('چ', ""), "damaged text"),
        (message.replace(",1", ","), "damaged log"),
        (message[..message.len() - 40].into(), "cut short"),
        (message.clone() + &written("شب یلدا", b"Ali", 5), "more than one puzzle"),
    ] {
        assert!(decoded(&saved).unwrap_err().message.contains(cause), "{saved}");
    }
    assert_eq!(
        decoded(quoted(&message[..message.len() - 40], "> ") + &message + &message),
        Ok("شب یلدا *** شب چله".into())
    );
}

#[test]
fn a_message_too_large_to_read_is_not_written() {
    assert_eq!(
        write_message(&text("شب"), b"", Some(1 << 29), Language::English, io::sink()).unwrap_err().kind,
        Kind::Limit
    );
}

#[test]
fn only_a_text_that_mail_would_change_has_a_hazard() {
    assert_eq!(mailing_hazard(&text("a b\u{200c}c")), None);
    for fragile in ["a  b", " a", "a ", "a\nb", "a\u{a0}b"] {
        assert!(mailing_hazard(&text(fragile)).is_some(), "{fragile:?}");
    }
}

proptest! {
    #![proptest_config(parlor_seeded::seeded(200))]

    #[test]
    fn a_versioned_message_survives_mail_and_chat(
        verse in "(text:|log:|[ \n>␣*_\\[\\]اآ\u{653}\u{200c}\u{200f}\u{fefb}U+0-9]|\\PC){1,60}",
        seed: Vec<u8>,
        width in 1..80usize,
    ) {
        use unicode_normalization::UnicodeNormalization;
        let message = written(&verse, &seed, 4);
        let reflowed = Vec::from_iter(message.split_whitespace()).join(" ");
        let wrapped = Vec::from_iter(reflowed.as_bytes().chunks(width)).join(&b"\r\n> "[..]);
        prop_assert_eq!(decoded(wrapped), Ok(verse.clone()));
        let marked_up = String::from_iter(message.nfkc().filter(|character| !"*_~`".contains(*character)));
        prop_assert_eq!(decoded(quoted(&marked_up, "\u{200f}> > ")), Ok(verse));
    }
}
