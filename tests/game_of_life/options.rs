use std::process::Command;

use crate::support::{root, run};
use crate::{GLIDER, fact, life};

#[test]
fn bad_command_lines_are_refused_in_one_line_that_names_the_fault() {
    for (arguments, cause) in [
        ("--colour", "unknown option '--colour'"),
        ("-x", "unknown option '-x'"),
        ("--info -g", "a value must follow '-g'"),
        ("--info=yes", "no value goes with the option in '--info=yes'"),
        ("a.rle b.rle", "second file, 'b.rle'"),
        ("--info --census", "--info does not go with --census"),
        ("--json", "--json needs --info or --identify or --census"),
        ("--populations", "--populations needs --generations"),
        ("--populations -g 5 --json", "--populations does not go with --json"),
        ("--limit 5", "--limit needs --identify or --census"),
        ("--census --soups 5", "--soups needs --random"),
        ("--census --random --soup 3", "--random does not go with --soup"),
        ("--completion csh", "--completion does not take 'csh'"),
        ("--seed 5", "--seed needs --random"),
        ("--random a.rle", "--random does not go with the file 'a.rle'"),
        ("--random --seed -1", "--seed does not take '-1'"),
        ("--random --seed 18446744073709551616", "--seed does not take"),
        ("--random --density 101", "--density does not take '101'"),
        ("--random --density nan", "--density does not take 'nan'"),
        ("--speed 0", "--speed does not take '0'"),
        ("--threads 1x", "--threads does not take '1x'"),
        ("--memory 10Q", "--memory does not take '10Q'"),
        ("--memory 0", "--memory does not take '0'"),
        ("--board 80", "--board: the board"),
        ("--rule B9", "--rule: "),
        ("--live OO", "not one character"),
        ("--read-as jpeg", "not a format to read"),
        ("--engine warp", "no engine"),
        ("--engine dense --info", "dense"),
        ("--format jpeg", "jpeg"),
        ("-g 1e3", "not a count of generations"),
        ("no-such-file", "no-such-file: no such file"),
        ("patterns", "patterns: this is a directory"),
    ] {
        let message = life(arguments, GLIDER).refused();
        assert!(message.starts_with("game_of_life: ") && message.contains(cause), "{arguments}: {message}");
        assert_eq!(message.lines().count(), 1, "{arguments}: {message}");
    }
}

#[test]
fn control_characters_in_an_argument_are_escaped() {
    for arguments in ["--\x1b[2J", "\x1b[2J", "--speed \x1b[2J", "-g \x1b[2J", "-o \x1b[2J/a.rle"] {
        assert!(!life(arguments, GLIDER).refused().contains('\x1b'), "{arguments:?}");
    }
}

#[test]
fn options_come_in_any_order_and_spelling() {
    let expected = life("-g 30 --info patterns/gun.txt", "").ok();
    for arguments in ["patterns/gun.txt --info -g30", "--generations=30 --info -- patterns/gun.txt"] {
        assert_eq!(life(arguments, "").ok(), expected);
    }
}

#[test]
fn help_and_version_win_over_other_options() {
    assert!(life("--json --speed 0 --help", "").ok().starts_with("Usage: game_of_life"));
    assert!(life("--version", "").ok().ends_with(concat!(" ", env!("CARGO_PKG_VERSION"), "\n")));
}

#[test]
fn sizes_count_in_1024s() {
    for size in ["1.5M", "1536k", "1.5MiB", "1.5mb", "1572864"] {
        let message = life(&format!("--random --board 65536x65536 --info --memory {size}"), "").refused();
        assert!(message.contains("1.5 MiB is allowed"), "{size}: {message}");
    }
}

#[test]
fn a_seed_that_the_program_chose_is_shown_and_repeats_the_soup() {
    let first = life("--random --format rle", "");
    let seed = first.stderr.split_whitespace().last().unwrap().to_owned();
    let again = life(&format!("--random --format rle --seed {seed}"), "");
    assert_eq!(again.stderr, "");
    assert_eq!(again.ok(), first.ok());
}

#[test]
fn density_is_a_percentage() {
    for (density, population) in [("0", "0"), ("100%", "2000")] {
        let info = life(&format!("--random --density {density} --info"), "").ok();
        assert_eq!(fact(&info, "population"), population);
    }
    assert!(life("--random --density 0.3 --info", "").stderr.contains("for 30%, write 30"));
}

#[test]
fn an_option_that_has_no_effect_gets_a_note() {
    for (arguments, note) in
        [("--paused", "--paused is for the player"), ("--engine hashlife", "dense engine")]
    {
        let run = life(&format!("--info patterns/gun.txt {arguments}"), "");
        assert!(run.stderr.contains(note), "{run:?}");
        run.ok();
    }
}

#[test]
fn any_flag_may_be_cut_short_while_it_is_unambiguous() {
    assert_eq!(life("--gen 4 --iden --dyn", GLIDER).ok(), life("-g 4 --identify --dynamics", GLIDER).ok());
    assert!(life("--ru B36/S23", GLIDER).refused().contains("may be short for --rule or --rules"));
}

/// What bash offers for the last of these words.
fn completions(words: &str) -> String {
    let script = format!(
        "eval \"$(./game_of_life --completion bash)\"; compopt() {{ :; }}; COMP_WORDS=(game_of_life {words})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _parlor_game_of_life game_of_life \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo ${{COMPREPLY[@]}}"
    );
    run(Command::new("bash").current_dir(root()).args(["-c", &script]), "").ok().trim().into()
}

#[test]
fn bash_completes_flags_and_their_values() {
    for (words, offered) in [
        ("--ru", "--rule --rules"),
        ("--engine h", "hashlife"),
        ("--format = m", "mc mc+rule matrix mcl"),
        ("-o p", ""),
    ] {
        assert_eq!(completions(words), offered, "{words}");
    }
}

#[test]
fn each_shell_is_told_of_every_flag_in_the_help() {
    let help = life("--help", "").ok();
    let flags = help.lines().filter_map(|line| line.get(6..)?.strip_prefix("--")?.split(' ').next());
    let scripts = [("bash", " --"), ("zsh", "--"), ("fish", "-l ")]
        .map(|(shell, before)| (life(&format!("--completion {shell}"), "").ok(), before));
    assert!(flags.clone().count() > 40);
    for flag in flags {
        assert!(scripts.iter().all(|(script, before)| script.contains(&format!("{before}{flag}"))), "{flag}");
    }
}
