//! What was released is kept. `frozen/` holds the header, callers and files of the last release, and
//! `make freeze` renews the header and callers.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::declarations::{HEADER, declarations, functions};
use crate::support::{SYSTEM_LIBRARIES, build_c_against, compiler, files_under, program, root, run, scratch};

const FROZEN: &str = "tests/library/frozen";

#[test]
fn all_that_the_frozen_header_declares_is_still_declared() {
    let code = |header: &str| -> BTreeSet<_> {
        declarations(header).into_iter().map(|(code, _)| code.replace("( ", "(")).collect()
    };
    let (frozen, today) = (code(&format!("{FROZEN}/parlor.h")), code(HEADER));
    assert!(frozen.iter().any(|code| code.contains("parlor_universe_step(")));
    let may_rise = |code: &&String| code.contains("VERSION_MINOR") || code.contains("VERSION_PATCH");
    let gone: Vec<_> = frozen.difference(&today).filter(|code| !may_rise(code)).collect();
    assert!(gone.is_empty(), "changed or removed: {gone:#?}");
}

#[test]
fn frozen_callers_build_against_the_frozen_header_and_run_on_todays_archive() {
    let callers: Vec<_> = files_under(FROZEN).into_iter().filter(|path| path.ends_with(".c")).collect();
    assert!(!callers.is_empty());
    for caller in callers {
        run(&mut program(build_c_against(FROZEN, &caller)), "").ok();
    }
}

#[test]
fn each_functions_comment_gives_ownership_errors_thread_safety_and_version() {
    let released = fs::read_to_string(root().join(FROZEN).join("parlor.h")).unwrap();
    let since = concat!("Since ", env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"), ".");
    let mut lacking = Vec::new();
    for function in functions() {
        let needs = [
            (since, !released.contains(&format!("{}(", function.name))),
            ("Threads: ", true),
            ("Errors: ", function.result == "parlor_status"),
            ("_free", function.parameters.iter().any(|(_, name)| name == "out")),
        ];
        let missing =
            needs.into_iter().filter(|(words, needed)| *needed && !function.comment.contains(words));
        lacking.extend(missing.map(|(words, _)| format!("{}: {words}", function.name)));
    }
    assert!(lacking.is_empty(), "{lacking:#?}");
}

#[test]
fn the_header_compiles_as_c99() {
    run(compiler(false).args(["-std=c99", "-fsyntax-only", "-xc"]).arg(root().join(HEADER)), "").ok();
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_cpp_program_compiles_and_links() {
    let folder = scratch();
    fs::write(
        folder.join("main.cpp"),
        "#include \"parlor.h\"\nint main() { return *parlor_version() == 0; }\n",
    )
    .unwrap();
    let mut command = compiler(true);
    command.current_dir(root()).args(["-std=c++11", "-Iinclude"]).arg(folder.join("main.cpp"));
    run(command.arg("build/libparlor.a").args(SYSTEM_LIBRARIES).arg("-o").arg(folder.join("main")), "").ok();
    run(&mut Command::new(folder.join("main")), "").ok();
}

#[test]
#[ignore = "needs GNU binutils"]
fn the_archive_exports_exactly_the_header_and_names_its_inner_functions() {
    let archive = root().join("build/libparlor.a");
    let listing = run(Command::new("nm").args(["--extern-only", "--defined-only"]).arg(&archive), "").ok();
    let exported: BTreeSet<_> =
        listing.lines().filter_map(|line| line.split(' ').nth(2)).map(str::to_owned).collect();
    assert_eq!(exported, functions().into_iter().map(|function| function.name).collect());
    assert!(exported.iter().all(|name| name.starts_with("parlor_")));
    assert!(run(Command::new("nm").arg("--demangle").arg(&archive), "").ok().contains("Universe::step"));
}

#[test]
#[ignore = "needs GNU binutils"]
fn the_archive_links_beside_another_rust_library() {
    const OTHER: &str = r#"#[unsafe(no_mangle)] pub extern "C" fn other() -> bool {
        std::panic::set_hook(Box::new(|_| {}));
        std::panic::catch_unwind(|| panic!("{}", String::from("caught"))).is_err()
    }"#;
    const MAIN: &str = "#include \"parlor.h\"\nbool other(void);\nint main(void) {\n\
        parlor_universe *none;\n\
        return !other() || parlor_universe_load(NULL, \"\", 0, &none, NULL) != PARLOR_ERROR_INPUT;\n}\n";
    let folder = scratch();
    fs::write(folder.join("other.rs"), OTHER).unwrap();
    fs::write(folder.join("main.c"), MAIN).unwrap();
    let (ours, theirs) = (root().join("build/libparlor.a"), folder.join("libother.a"));
    for lto in ["-Clto=off", "-Clto=fat"] {
        let mut rustc = Command::new("rustc");
        run(
            rustc.current_dir(&folder).args(["--edition=2024", "--crate-type=staticlib", lto, "other.rs"]),
            "",
        )
        .ok();
        for archives in [[&ours, &theirs], [&theirs, &ours]] {
            let mut command = compiler(false);
            command.current_dir(&folder).arg("-I").arg(root().join("include")).arg("main.c").args(archives);
            run(command.args(SYSTEM_LIBRARIES).args(["-o", "main"]), "").ok();
            run(&mut Command::new(folder.join("main")), "").ok();
        }
    }
}

/// A program's output, run among the frozen files with arguments that spaces separate.
fn output(name: &str, arguments: &str) -> String {
    run(program(name).current_dir(root().join(FROZEN)).args(arguments.split(' ')), "").ok()
}

fn frozen(name: &str) -> String {
    fs::read_to_string(root().join(FROZEN).join(name)).unwrap()
}

#[test]
fn frozen_saved_runs_resume_as_they_did() {
    for (file, facts) in [
        ("klein.rle", "140\npopulation: 99\nbounds: -12 -12 19 25\nrule: B36/S23\nboard: 40x30 Klein"),
        ("breeder.mc", "400\npopulation: 506\nbounds: 118 -27 217 68\nrule: B3/S23\nboard: plane"),
        (
            "far.rle",
            "1180591620717411303524\npopulation: 5\nbounds: 295147905179352825881 295147905179352825881",
        ),
    ] {
        let info = output("game_of_life", &format!("-g 100 --info {file}"));
        assert!(info.starts_with(&format!("generation: {facts}")), "{file}: {info}");
    }
}

#[test]
fn the_frozen_tallies_open_with_all_that_they_hold() {
    let parsed = |json: String| serde_json::from_str::<serde_json::Value>(&json).unwrap();
    for tally in ["search.tally", "search-2.tally"] {
        let merged = output("game_of_life", &format!("--merge {tally} --json"));
        assert_eq!(parsed(merged), parsed(frozen("search.json")), "{tally}");
    }
}

#[test]
fn seeds_give_the_frozen_soups() {
    for (board, arguments) in [
        ("plane", "--seed 1"),
        ("80x25", "--seed 2026"),
        ("70x3", "--seed 18446744073709551615 --density 30"),
    ] {
        let soup = output("game_of_life", &format!("--random --format cells --board {board} {arguments}"));
        let rows = soup.split_inclusive('\n').filter(|line| !line.starts_with('!'));
        assert_eq!(rows.collect::<String>(), frozen(&format!("soup-{board}.cells")), "{board}");
    }
}

#[test]
fn a_seed_gives_the_frozen_puzzle_and_that_decodes() {
    let puzzle = output("yalda", "scramble --seed سارا --log - verse.txt");
    assert_eq!(puzzle, frozen("puzzle.log") + &frozen("puzzle.txt"));
    assert_eq!(output("yalda", "decode puzzle.log puzzle.txt"), frozen("verse.txt"));
}
