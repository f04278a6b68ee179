//! The manual is true: its commands give what it shows, its C compiles, and it leaves no option out.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{build_c_against, compiler, files_under, program, root, run, scratch};

const PROGRAMS: [&str; 4] = ["game_of_life", "life_search", "yalda", "cards"];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

fn pages() -> Vec<String> {
    let all = [vec!["README.md".into()], files_under("docs"), files_under("patterns"), files_under("tests")]
        .concat();
    all.into_iter().filter(|path| path.ends_with(".md")).collect()
}

/// The fenced blocks that are marked `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = read(page);
    let fenced = text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(mark, _)| *mark == language).map(|(_, lines)| format!("{lines}\n")).collect()
}

/// A folder that looks like the root, but where a command may write.
fn stand_in_for_root() -> PathBuf {
    let folder = scratch();
    for name in PROGRAMS.into_iter().chain(["build"]) {
        symlink(root().join(name), folder.join(name)).unwrap();
    }
    let is_source = |name: &str| !name.starts_with('.') && name != "target" && name != "fuzz";
    for entry in fs::read_dir(root()).unwrap().map(Result::unwrap) {
        if is_source(&entry.file_name().to_string_lossy()) && !folder.join(entry.file_name()).exists() {
            run(Command::new("cp").arg("-R").arg(entry.path()).arg(&folder), "").ok();
        }
    }
    folder
}

/// A script that shows each command of a session and then runs it, so that it prints the session again.
fn replay(session: &str) -> String {
    let (mut script, mut command) = (String::from("exec 2>&1 </dev/null\n"), String::new());
    for line in session.lines() {
        if line.starts_with("$ ") || !command.is_empty() {
            command += &format!("{line}\n");
        }
        if !command.is_empty() && !line.ends_with('\\') {
            let shown = command.replace('\'', r"'\''");
            script += &format!("status=$?; printf %s '{shown}'; (exit $status)\n{}", &command[2..]);
            command.clear();
        }
    }
    script
}

#[test]
fn each_console_block_prints_what_it_shows() {
    let mut wrong = Vec::new();
    for page in pages() {
        let folder = stand_in_for_root();
        for session in blocks(&page, "console") {
            let printed =
                run(Command::new("sh").current_dir(&folder).arg("-c").arg(replay(&session)), "").stdout;
            if printed != session {
                wrong.push(format!("{page} shows:\n{session}but it prints:\n{printed}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_c_block_compiles_and_each_whole_program_runs() {
    let source = scratch().join("snippet.c");
    for (page, code) in
        pages().iter().flat_map(|page| blocks(page, "c").into_iter().map(move |code| (page, code)))
    {
        println!("{page}:\n{code}");
        fs::write(&source, &code).unwrap();
        if code.contains("int main(") {
            run(program(build_c_against("include", &source)).current_dir(root()), "").ok();
        } else {
            let mut command = compiler(false);
            command.current_dir(root()).args(["-std=c11", "-fsyntax-only", "-Wno-unused-function"]);
            run(command.args(["-Iinclude", "-include", "stdio.h", "-include", "parlor.h"]).arg(&source), "")
                .ok();
        }
    }
}

#[test]
fn each_link_leads_to_a_file_and_the_readme_links_each_page() {
    for page in pages() {
        let text = read(&page);
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(
                root().join(&page).with_file_name(target).exists() || target.is_empty(),
                "{page}: {target}"
            );
        }
        assert!(!page.starts_with("docs/") || read("README.md").contains(&format!("]({page})")), "{page}");
    }
}

fn long_options(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic))
        .map(Into::into)
        .collect()
}

#[test]
fn help_the_man_page_and_the_manual_name_the_same_options() {
    for name in PROGRAMS {
        let help = run(program(name).arg("--help"), "").ok();
        assert!(
            help.lines().all(|line| line.chars().count() <= 80),
            "{name} --help is wider than a terminal"
        );
        let offered = long_options(&help);
        assert_eq!(long_options(&read(format!("docs/man/{name}.1")).replace("\\-", "-")), offered, "{name}");
        let page = read(format!("docs/{}.md", name.trim_start_matches("life_")));
        let explained = long_options(&format!("--help --version --completion {page}"));
        assert!(offered.is_subset(&explained), "{name}: {:?}", offered.difference(&explained));
    }
}

#[test]
#[ignore = "needs groff"]
fn the_man_pages_format_with_no_warning() {
    for page in files_under("docs/man") {
        let formatted = run(
            Command::new("groff").args(["-man", "-ww", "-t", "-z", "-Tutf8"]).arg(root().join(&page)),
            "",
        );
        assert_eq!((formatted.code, formatted.stderr.as_str()), (Some(0), ""), "{page}");
    }
}
