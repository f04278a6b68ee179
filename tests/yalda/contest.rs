//! A whole contest: a roster's messages, their way through the mail, and the results.

use std::fs;
use std::path::Path;

use crate::support::{Run, program, root, run, scratch};

const VERSE: &str = "درخت دوستی بنشان که کام دل به بار آرد *** نهال دشمنی برکن که رنج بی\u{200c}شمار آرد";

/// Runs it in `folder`, which is given the verse.
fn yalda(folder: &Path, arguments: &str, input: &str) -> Run {
    fs::write(folder.join("verse.txt"), VERSE).unwrap();
    run(program("yalda").current_dir(folder).args(arguments.split(' ')), input)
}

const SEND: &str = "scramble verse.txt --roster - --folder out";

#[test]
fn each_name_gets_the_puzzle_of_its_seed_in_a_message_that_survives_the_mail() {
    let folder = scratch();
    let listed =
        yalda(&folder, &format!("{SEND} --seed 1402"), "email,name\na@example.org,Sara\n,../علی رضا\n").ok();
    assert_eq!(listed, "out/Sara.txt\nout/علی_رضا.txt\n");
    let alone = yalda(&folder, "scramble verse.txt --message --seed 1402Sara", "").ok();
    assert_eq!(fs::read_to_string(folder.join("out/Sara.txt")).unwrap(), format!("برای Sara\n\n{alone}"));
    let bare = yalda(&folder, "scramble verse.txt --log log --seed 1402Sara", "").ok();
    assert_eq!(
        yalda(&folder, "decode --trace", &alone).ok(),
        yalda(&folder, "decode --trace log", &bare).ok()
    );
    for file in listed.lines() {
        let sent = Vec::from_iter(fs::read_to_string(folder.join(file)).unwrap().replace('\n', " ").chars());
        let wrapped: String =
            sent.chunks(72).map(|line| format!("> {}\r\n", String::from_iter(line).trim())).collect();
        fs::write(folder.join("reply"), format!("Is this right?\n{wrapped}")).unwrap();
        let decoded = yalda(&folder, "decode reply", "");
        assert_eq!((decoded.stderr.clone(), decoded.ok()), (String::new(), format!("{VERSE}\n")));
    }
}

#[test]
fn a_short_message_fits_a_chat_and_decodes_with_the_log_beside_it() {
    let folder = scratch();
    let long = yalda(&folder, "scramble verse.txt --roster - --folder long", "Sara\n");
    assert!(
        long.stderr.contains("Telegram takes 4096") && long.stderr.ends_with(" with --short\n"),
        "{long:?}"
    );
    let short = yalda(&folder, &format!("{SEND} --short --language en"), "Sara\n");
    assert_eq!(short.stderr, "yalda: standard input: read 1 person from a list\n");
    assert_eq!(short.ok(), "out/Sara.txt\nout/Sara.log\n");
    let message = fs::read_to_string(folder.join("out/Sara.txt")).unwrap();
    assert!(message.starts_with("For Sara\n") && message.len() < 4096);
    let steps = yalda(&folder, "decode --trace out/Sara.log out/Sara.txt", "").ok();
    assert_eq!(steps, yalda(&folder, "decode --trace long/Sara.txt", "").ok());
    assert!(steps.ends_with(&format!("\n{VERSE}\n")));
}

#[test]
fn a_message_of_version_1_opens() {
    let frozen = |name| fs::read_to_string(root().join("tests/library/frozen").join(name)).unwrap();
    assert_eq!(yalda(&scratch(), "decode", &frozen("message.txt")).ok(), frozen("verse.txt"));
}

#[test]
fn a_sheet_in_doubt_names_the_flag_that_settles_it() {
    let (folder, roster) = (scratch(), "name,hobby\nSara Ahmadi,chess\n");
    assert!(yalda(&folder, SEND, roster).refused().ends_with(" with --roster-columns name\n"));
    assert_eq!(
        yalda(&folder, &format!("{SEND} --roster-columns name"), roster).ok(),
        "out/Sara_Ahmadi.txt\n"
    );
    let sheet = format!("Ali,Nouri,{VERSE}.,9:05\nAli,Rezaei,{VERSE},9:00\n");
    assert!(yalda(&folder, "judge verse.txt", &sheet).refused().ends_with(" with --answer-column\n"));
    let judged = yalda(&folder, "judge verse.txt --answer-column 3", &sheet);
    let read = "read 2 people from columns 1 and 2, with answers in column 3, and times in column 4\n";
    assert!(judged.stderr.ends_with(read), "{judged:?}");
    assert!(judged.ok().ends_with("2 of 2 correct\nwinner: Ali Rezaei\n"));
}

#[test]
fn a_roster_writes_nothing_if_names_clash_or_a_file_would_be_lost() {
    let folder = scratch();
    assert!(
        yalda(&folder, SEND, "Sara\nAli\nsara\n").refused().contains("'Sara' (line 1) and 'sara' (line 3)")
    );
    assert!(!folder.join("out").exists());
    yalda(&folder, SEND, "Sara\n").ok();
    assert_eq!(yalda(&folder, SEND, "Sara\nAli\n").ok(), "out/Sara.txt\nout/Ali.txt\n");
    fs::write(folder.join("out/Ali.txt"), "his answer").unwrap();
    assert!(
        yalda(&folder, SEND, "Mina\nAli\n").refused().contains("out/Ali.txt: this file holds something else")
    );
    assert_eq!(fs::read_to_string(folder.join("out/Ali.txt")).unwrap(), "his answer");
    assert!(!folder.join("out/Mina.txt").exists());
}

#[test]
fn a_bare_text_that_mail_would_change_has_a_warning() {
    let folder = scratch();
    let warned = (0..8).map(|seed| {
        let made = yalda(&folder, &format!("scramble --log log --seed {seed}"), "ab cd ef");
        assert_eq!(made.stderr.contains("two spaces in a row"), made.stdout.contains("  "), "{made:?}");
        !made.stderr.is_empty()
    });
    assert!((1..8).contains(&warned.filter(|&warned| warned).count()));
}

#[test]
fn a_folder_of_answers_is_judged_even_if_one_is_no_text() {
    let folder = scratch();
    fs::write(folder.join("Sara.txt"), format!("«{}»\r\n", VERSE.replace('ی', "ى"))).unwrap();
    fs::write(folder.join("Ali\x1b.txt"), VERSE.replace("آرد", "ارد")).unwrap();
    fs::write(folder.join("Mina"), b"\xd4\xc8 \xed\xe1\xcf\xc7").unwrap();
    fs::write(folder.join(".hidden"), "").unwrap();
    let table = yalda(&folder, "judge verse.txt .", "").ok();
    let lines = Vec::from_iter(table.lines());
    assert!(lines[1].starts_with("Ali<U+001B>  wrong       the answer has 'ارد' where the verse has 'آرد'"));
    assert!(lines[2].starts_with("Mina         unreadable") && lines[2].contains("Windows-1256"));
    assert_eq!(lines[3..], ["Sara         correct", "", "1 of 3 correct"]);
    assert!(yalda(&folder, "judge --lenient verse.txt .", "").ok().ends_with("2 of 3 correct\n"));
    assert!(yalda(&folder, "judge --exact verse.txt .", "").ok().ends_with("0 of 3 correct\n"));
    let listed = yalda(&folder, "judge --roster - verse.txt .", "sara\nMina\nKian\n").ok();
    assert!(listed.ends_with("did not answer: Kian\nnot on the roster: Ali<U+001B>\n"), "{listed}");
}

#[test]
fn names_and_answers_stay_text_in_the_csv() {
    let table =
        yalda(&scratch(), "judge --csv verse.txt", &format!("name;answer\n=1+1;{VERSE}\n\"Ali, Jr\";@x\n"))
            .ok();
    assert!(table.starts_with("\u{feff}name,"));
    let rows = Vec::from_iter(csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap));
    let cells = |row: usize| [0, 1, 3].map(|column| &rows[row][column]);
    assert_eq!([cells(0), cells(1)], [["'=1+1", "correct", VERSE], ["Ali, Jr", "wrong", "'@x"]]);
}

#[test]
fn check_says_where_a_wrong_answer_first_differs() {
    let judged = yalda(&scratch(), "check --exact verse.txt", &VERSE.replacen("دل", "د\u{200d}ل", 1));
    assert_eq!((judged.code, &*judged.stdout), (Some(1), "wrong\n"));
    assert!(
        judged.stderr.starts_with("yalda: standard input:1:26: the answer has 'د<U+200D>ل'"),
        "{judged:?}"
    );
}

#[test]
fn a_log_sent_to_a_descriptor_is_added_to_its_file() {
    let folder = scratch();
    fs::write(folder.join("run.log"), "earlier\n").unwrap();
    let appended = fs::File::options().append(true).open(folder.join("run.log")).unwrap();
    let arguments = "scramble --log /dev/stderr --seed 1 --rounds 1 --text ab".split(' ');
    assert_eq!(program("yalda").args(arguments).stderr(appended).output().unwrap().stdout, b"ba\n");
    assert_eq!(fs::read_to_string(folder.join("run.log")).unwrap(), "earlier\n1 0\n");
}
