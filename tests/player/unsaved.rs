//! However the game ends, no edit is lost unless the user says so.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};

use crate::editing::play_in;
use crate::session::{RIGHT, Session, player};
use crate::support::{capped, fact, run, scratch};

const CTRL_C: &str = "\x03";

fn play(arguments: &str, folder: &Path) -> Session {
    Session::start(player(arguments).current_dir(folder).env("XDG_STATE_HOME", folder), 80, 26)
}

fn recovery_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("parlor")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn info(file: &Path) -> String {
    run(capped("game_of_life", &[]).arg(file).arg("--info"), "").ok()
}

#[test]
fn ctrl_c_copies_a_selection_and_otherwise_asks() {
    let folder = scratch();
    let mut game = play("--new", &folder);
    game.expect("editing").press("\t vv").press(CTRL_C).expect("copy:");
    assert!(String::from_utf8_lossy(&game.output).contains("\x1b]52;c;"));
    game.press(CTRL_C)
        .expect("unsaved edits")
        .press("n")
        .expect("pop 5 ")
        .press(CTRL_C)
        .expect("unsaved edits");
    assert_eq!(game.press(CTRL_C).end().signal(), Some(libc::SIGINT));
    assert_eq!(fact(&info(&recovery_files(&folder)[0]), "population"), "5");
}

#[test]
fn quitting_asks_about_edits_that_only_undo_leads_back_to() {
    for leave in ["lglider\r", "%", "r", "ece", "g0\rk"] {
        let folder = scratch();
        let mut game = play_in(&folder);
        game.press("g30\re e").expect("pop 49 ").press(leave).expect("gen 0 ");
        game.press("sother\r")
            .expect("saved other.rle")
            .press("q")
            .expect("unsaved edits that u would bring back");
        game.press("s").expect("gen 30 pop 49 ").press("mine\r").expect("saved mine.rle").quit("q");
        assert_eq!(fact(&info(&folder.join("mine.rle")), "population"), "49", "{leave}");
    }
}

#[test]
fn saving_before_an_edit_offers_the_generation_that_has_it() {
    let folder = scratch();
    let mut game = play_in(&folder);
    game.press("g90\re eg0\r").expect("gen 0 ").press("searly\r").expect("edits at later generations");
    game.press("n").expect("are not in it").press("q").expect("unsaved edits at later").press("n");
    game.press("slate\r\r").expect("saved late.rle").expect("gen 90 pop 49 ").quit("q");
    assert_eq!(fact(&info(&folder.join("early.rle")), "generation"), "0");
    assert_eq!(fact(&info(&folder.join("late.rle")), "generation"), "90");
}

#[test]
fn what_is_saved_reads_back_as_the_same_run_or_stays_unsaved() {
    let folder = scratch();
    let mut game = play("--new --rule B36/S23 --board K30*,20", &folder);
    game.expect("editing").press("\t sa.cells\r").expect("saved a.cells").press("q").expect("unsaved edits");
    game.press("nsa.txt\r").expect("saved a.txt").press("sa\r").expect("saved a.rle").quit("q");
    assert_eq!(fact(&info(&folder.join("a.txt")), "rule"), "B36/S23");
    assert_eq!(info(&folder.join("a.txt")), info(&folder.join("a.rle")));
}

#[test]
fn a_game_that_must_end_leaves_its_edits_for_the_next() {
    for signal in [None, Some(libc::SIGTERM), Some(libc::SIGQUIT)] {
        let folder = scratch();
        let mut game = play("--new --rule LifeHistory --board plane", &folder);
        game.expect("editing").press("g7\r6 ").press(&RIGHT.repeat(9)).press("\t eg100\r").expect("gen 100 ");
        match signal {
            Some(signal) => assert_eq!(game.signal(signal).end().signal(), Some(signal)),
            None => drop(game.hang_up()),
        }
        play("glider", &folder).expect("recover them?").press("n").expect("they stay in").quit("q");
        let mut game = play("glider", &folder);
        game.expect("recover them?")
            .press("y")
            .expect("gen 7 pop 5 ")
            .until("the wall", |game| game.find('#').len() == 1);
        game.press("q").expect("unsaved edits").press("n");
        assert_eq!(recovery_files(&folder).len(), 1);
        game.press("sback\r").expect("saved back.rle").quit("q");
        assert_eq!(recovery_files(&folder).len(), 0);
        assert!(!fs::read_to_string(folder.join("back.rle")).unwrap().contains("recovery"));
    }
}

#[test]
fn each_run_with_unsaved_edits_gets_a_file_and_giving_them_up_leaves_none() {
    let folder = scratch();
    let mut game = play("--new", &folder);
    game.expect("editing").press(" c\t e%").expect("--seed").hang_up();
    let populations =
        recovery_files(&folder).into_iter().map(|file| fact(&info(&file), "population").to_owned());
    assert_eq!(std::collections::BTreeSet::from_iter(populations), ["1".into(), "5".into()].into());
    for left in [1, 0] {
        play("glider", &folder).expect("recover them?").press("y").expect("recovered").quit("qy");
        assert_eq!(recovery_files(&folder).len(), left);
    }
}

#[test]
fn a_recovery_file_of_version_1_opens_and_a_later_one_is_left_alone() {
    for (version, outcome, left) in [(1, "gen 12 pop 3 ", 0), (2, "a later Parlor", 1)] {
        let folder = scratch();
        let text = format!(
            "#C Parlor recovery file, version {version}\n#C Edits to /gone/mine.rle\n\
             #CXRLE Pos=0,0 Gen=12\nx = 3, y = 1, rule = B36/S23\n3o!\n"
        );
        fs::create_dir(folder.join("parlor")).unwrap();
        fs::write(folder.join("parlor/unsaved-20270101-000000-1-1.recovery.rle"), text).unwrap();
        play("glider --paused", &folder).expect("recover them?").press("y").expect(outcome).quit("qy");
        assert_eq!(recovery_files(&folder).len(), left);
    }
}
