//! What `-o` does with its input, with descriptors, with an old file and with `.gz`.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use flate2::read::MultiGzDecoder;

use crate::support::{Run, root, run, scratch};
use crate::{GLIDER, command, fact, life};

/// Runs a script in `folder`, with the program in `$L`, and the glider on standard input.
fn sh(folder: &Path, script: &str) -> Run {
    run(
        Command::new("sh").current_dir(folder).env("L", root().join("game_of_life")).args(["-ec", script]),
        GLIDER,
    )
}

fn life_in(folder: &Path, arguments: &str) -> Run {
    run(command(arguments).current_dir(folder), GLIDER)
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn gunzip(path: &Path) -> Vec<u8> {
    let mut plain = Vec::new();
    MultiGzDecoder::new(File::open(path).unwrap()).read_to_end(&mut plain).unwrap();
    plain
}

#[test]
fn no_report_or_picture_replaces_its_input_under_any_name() {
    let folder = scratch();
    fs::write(folder.join("g.txt"), GLIDER).unwrap();
    symlink("g.txt", folder.join("soft")).unwrap();
    fs::hard_link(folder.join("g.txt"), folder.join("hard")).unwrap();
    for task in
        ["--info", "--identify", "--census", "--populations -g 3", "--format png", "--format gif -g 2"]
    {
        for files in
            ["-o g.txt g.txt", "-o soft ./g.txt", "-o g.txt soft", "-o hard g.txt", "-o g.txt <g.txt"]
        {
            let message = sh(&folder, &format!("\"$L\" {task} {files}")).refused();
            assert!(message.contains("this is the input"), "{task} {files}: {message}");
            assert_eq!(read(&folder, "g.txt"), GLIDER);
        }
    }
}

#[test]
fn a_pattern_replaces_its_input_while_the_report_is_printed() {
    let folder = scratch();
    fs::write(folder.join("g.rle"), GLIDER).unwrap();
    let info = life_in(&folder, "-g 4 --info -o g.rle g.rle").ok();
    assert_eq!(life_in(&folder, "--info g.rle").ok(), info);
}

#[test]
#[cfg(target_os = "linux")]
fn a_descriptor_is_written_to_and_the_file_behind_it_is_kept() {
    let (folder, info) = (scratch(), life("--info", GLIDER).ok());
    symlink("/dev/fd/3", folder.join("link")).unwrap();
    for (name, number) in [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/3", 3),
        ("//dev/./fd/3", 3),
        ("/proc/self/fd/7", 7),
        ("link", 3),
        ("log", 2),
    ] {
        // With no appending, the lines stay in order only if they share the descriptor's place in the file.
        let line = format!("echo line >&{number}");
        sh(&folder, &format!("exec {number}>log; {line}; \"$L\" --info -o {name}; {line}")).ok();
        assert_eq!(read(&folder, "log"), format!("line\n{info}line\n"), "{name}");
    }
    sh(&folder, "exec 3>log; echo line >&3; \"$L\" --info -o /proc/$$/fd/3; true").ok();
    assert_eq!(read(&folder, "log"), format!("line\n{info}"));
}

#[test]
fn a_descriptor_that_is_not_open_for_writing_is_refused() {
    let folder = scratch();
    fs::write(folder.join("kept"), "precious").unwrap();
    for redirection in ["9>&-", "9<kept"] {
        assert!(
            sh(&folder, &format!("\"$L\" -g 1 -o /dev/fd/9 {redirection}")).refused().contains("descriptor")
        );
    }
    assert_eq!(read(&folder, "kept"), "precious");
}

#[test]
fn a_save_keeps_the_owner_group_and_mode() {
    let folder = scratch();
    let path = folder.join("a.rle");
    fs::write(&path, "old").unwrap();
    // Only root can give a file away.
    chown(&path, Some(1234), Some(5678)).ok();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o2640)).unwrap();
    let standing = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = standing();
    life_in(&folder, "-g 4 -o a.rle").ok();
    assert_eq!((standing(), read(&folder, "a.rle")), (before, life("-g 4", GLIDER).ok()));
}

#[test]
fn every_name_of_a_file_gets_what_is_saved() {
    let folder = scratch();
    fs::write(folder.join("a.rle"), "").unwrap();
    fs::hard_link(folder.join("a.rle"), folder.join("hard.rle")).unwrap();
    symlink("a.rle", folder.join("soft.rle")).unwrap();
    for old in ["short", &"long".repeat(9000)] {
        fs::write(folder.join("a.rle"), old).unwrap();
        life_in(&folder, "-g 4 -o soft.rle").ok();
        assert_eq!(read(&folder, "hard.rle"), life("-g 4", GLIDER).ok());
    }
    assert!(folder.join("soft.rle").is_symlink());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn a_report_or_picture_named_gz_is_gzip() {
    let folder = scratch();
    // Its rows are long, so that a few make megabytes.
    fs::write(folder.join("late.rle"), format!("#CXRLE Gen={}\n{GLIDER}", "1".repeat(1000))).unwrap();
    for (task, name) in [
        ("--info", "facts.txt"),
        ("--identify --json", "it.json"),
        ("--census", "census"),
        ("--populations -g 9", "pop.csv"),
        ("--populations -g 5000 late.rle", "several_members.csv"),
        ("-g 4", "a.png"),
        ("-g 4", "a.gif"),
        ("-g 4 --format png", "picture"),
        ("-g 4", "a.rle"),
    ] {
        life_in(&folder, &format!("{task} -o {name}")).ok();
        assert_eq!(life_in(&folder, &format!("{task} -o {name}.gz")).ok(), "");
        assert!(gunzip(&folder.join(format!("{name}.gz"))) == fs::read(folder.join(name)).unwrap(), "{name}");
    }
}

#[test]
fn a_report_is_compressed_on_a_small_stack() {
    let folder = scratch();
    sh(&folder, "ulimit -s 128; exec env -i \"$L\" --info -o facts.gz").ok();
    assert_eq!(fact(&String::from_utf8(gunzip(&folder.join("facts.gz"))).unwrap(), "population"), "5");
}

#[test]
fn a_name_in_a_message_cannot_act_on_a_terminal() {
    use std::os::unix::ffi::OsStrExt;
    let name = ["a\x1b[2J\u{9b}\u{202e}\u{2066}می\u{200c}ش".as_bytes(), b"\x9b\xc0\x9b\xed\xa0\x80\xe2\x80"]
        .concat();
    let shown = "a\\u{1b}[2J\\u{9b}\\u{202e}\\u{2066}می\u{200c}ش\\x9b\\xc0\\x9b\\xed\\xa0\\x80\\xe2\\x80";
    for before in ["", "--", "--speed=", "--output=no/"] {
        let argument = [before.as_bytes(), &name].concat();
        let message = run(command("--info").arg(std::ffi::OsStr::from_bytes(&argument)), GLIDER).refused();
        assert!(message.contains(shown), "{message}");
    }
}

#[test]
#[ignore = "needs acl"]
fn a_new_file_takes_its_folders_default_access_list_and_an_old_one_keeps_its_own() {
    let folder = scratch();
    let lists = "getfacl -c old.rle new.rle";
    let before =
        sh(&folder, &format!("umask 077; : >old.rle; setfacl -d -m u:1234:rw .; : >new.rle; {lists}")).ok();
    let save = "umask 077; rm new.rle; \"$L\" glider -o old.rle; \"$L\" glider -o new.rle";
    assert_eq!(sh(&folder, &format!("{save}; {lists}")).ok(), before);
    assert_eq!(before.matches("user:1234:rw-").count(), 1);
}

#[test]
fn a_tally_that_one_run_is_counting_into_is_refused_to_another_under_any_name() {
    let folder = scratch();
    let count = "--census --soup k_lock --threads 1 --tally";
    life_in(&folder, &format!("{count} a.tally --soups 1")).ok();
    symlink("a.tally", folder.join("soft")).unwrap();
    fs::hard_link(folder.join("a.tally"), folder.join("hard")).unwrap();
    let mut first = Command::new(root().join("game_of_life"));
    first.current_dir(&folder).args(format!("{count} a.tally --soups 1000000000").split(' '));
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // It says how many soups the tally has.
    first.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let rivals =
        ["a.tally", "soft", "hard"].map(|name| life_in(&folder, &format!("{count} {name} --soups 2")));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(rivals.into_iter().all(|rival| rival.refused().contains("another run is using this file")));

    // A run that was killed keeps nobody out.
    life_in(&folder, &format!("{count} b.tally --soups 1").replace("k_lock", "k_other")).ok();
    life_in(&folder, "--merge b.tally --tally a.tally").ok();
    assert_eq!(fs::read_dir(folder).unwrap().count(), 4);
}

#[test]
fn a_text_file_that_is_saved_over_keeps_its_comments() {
    let folder = scratch();
    fs::write(folder.join("mine.txt"), "!Name: Mine\n!three weeks of notes\nOOO\n").unwrap();
    life_in(&folder, "mine.txt --board 80x25 -g 1 -o mine.txt").ok();
    assert!(read(&folder, "mine.txt").contains("#N Mine\n#C three weeks of notes\n"));
}
