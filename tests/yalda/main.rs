//! The `yalda` program, as participants and organisers use it.

mod contest;
mod corpus;
mod decode;
mod organise;
#[path = "../support/mod.rs"]
mod support;

use support::{Run, c_caller, program, root, run};

/// Runs it at the root.
fn yalda(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(program("yalda").current_dir(root()).args(arguments), input)
}

#[test]
fn a_mistaken_command_line_says_what_to_do() {
    for (arguments, advice) in [
        ("--trace", "give a command"),
        ("unscramble log", "unknown command 'unscramble'; use decode, scramble or check"),
        ("decode", "decode needs the log"),
        ("decode -", "standard input cannot be both"),
        ("decode a b --text c", "a second text, 'b'"),
        ("decode a --seed 1", "--seed does not go with decode"),
        ("decode missing.log", "missing.log: no such file"),
        ("scramble", "add --log LOG"),
        ("scramble --log a --rounds 0", "from 1 to a billion"),
        ("scramble --roster a", "--roster and --folder go together"),
        ("scramble --message --log a", "--log does not go with --message"),
        ("scramble --message --short", "--short needs --roster"),
        ("scramble --message --language de --text a", "use fa or en"),
        ("check --exact --lenient a", "--exact does not go with --lenient"),
        ("judge --roster - a", "standard input cannot be both"),
        ("judge", "the verse's file first"),
        ("check a --frob", "unknown option '--frob'"),
    ] {
        let message = yalda(&Vec::from_iter(arguments.split(' ')), "").refused();
        assert!(message.starts_with("yalda: ") && message.contains(advice), "{arguments}: {message}");
    }
}

#[test]
fn the_version_is_the_librarys() {
    assert_eq!(yalda(&["--version"], "").ok(), concat!("yalda (Parlor) ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn the_c_example_prints_the_verse() {
    assert_eq!(run(&mut c_caller("c/examples/verse.c"), "").ok(), "مهمانی\n");
}
