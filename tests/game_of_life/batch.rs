use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::support::{root, run, scratch};
use crate::{GLIDER, command, fact, life};

#[test]
fn info_gives_five_facts_and_a_clean_file_no_note() {
    let run = life("-g 4 --info", GLIDER);
    assert_eq!(run.stderr, "");
    assert_eq!(run.ok(), "generation: 4\npopulation: 5\nbounds: 1 1 3 3\nrule: B3/S23\nboard: plane\n");
}

#[test]
fn json_holds_numbers_of_any_size_as_strings() {
    let expected = concat!(
        r#"{"generation":"1180591620717411303424","population":"5","bounds":{"x":"295147905179352825856","#,
        r#""y":"295147905179352825856","width":"3","height":"3"},"rule":"B3/S23","board":"plane"}"#,
        "\n"
    );
    assert_eq!(life("-g 2^70 --info --json", GLIDER).ok(), expected);
}

#[test]
fn a_dead_board_has_no_bounds() {
    assert_eq!(fact(&life("-g 130 --info patterns/diehard.txt", "").ok(), "bounds"), "none");
    assert!(life("-g 130 --info --json patterns/diehard.txt", "").ok().contains(r#""bounds":null,"#));
}

#[test]
fn a_count_may_be_longer_than_any_buffer() {
    let count = format!("1{}", "0".repeat(1000));
    let info = life(&format!("-g {count} --info patterns/still_lifes.txt"), "").ok();
    assert_eq!(fact(&info, "generation"), count);
}

#[test]
fn a_bare_grid_comes_back_as_a_grid_and_anything_else_as_rle() {
    let gun = fs::read_to_string(root().join("patterns/gun.txt")).unwrap();
    assert_eq!(life("-g 0", &gun).ok(), gun);
    assert!(life("-g 0", GLIDER).ok().ends_with("bo$2bo$3o!\n"));
}

#[test]
fn the_corners_of_the_torus_are_neighbours() {
    let edge = format!("1{}1\n", "0".repeat(78));
    let board = format!("{edge}{}{edge}", format!("{}\n", "0".repeat(80)).repeat(23));
    assert_eq!(life("-g 1 --format matrix", &board).ok().replace(' ', ""), board);
}

#[test]
fn a_saved_run_resumes_where_it_stopped() {
    let folder = scratch();
    let expected = life("-g 90 --info patterns/gun.txt", "").ok();
    for name in ["a.rle", "a.mc", "a.rle.gz", "A.MC.GZ"] {
        let saved = folder.join(name);
        assert_eq!(run(command("-g 40 patterns/gun.txt -o").arg(&saved), "").ok(), "");
        assert_eq!(fs::read(&saved).unwrap().starts_with(&[0x1f, 0x8b]), name.len() > 5);
        assert_eq!(run(command("-g 50 --info").arg(&saved), "").ok(), expected, "{name}");
    }
}

#[test]
fn a_file_may_be_its_own_output() {
    let path = scratch().join("glider.rle");
    fs::write(&path, GLIDER).unwrap();
    run(command("-g 4 -o").arg(&path).arg(&path), "").ok();
    assert_eq!(fact(&run(command("--info").arg(&path), "").ok(), "generation"), "4");
}

#[test]
fn format_wins_over_the_extension() {
    let path = scratch().join("board.rle");
    run(command("patterns/gun.txt --format matrix -o").arg(&path), "").ok();
    assert!(fs::read_to_string(path).unwrap().starts_with("0 0 0"));
}

#[test]
fn saving_in_a_format_that_loses_the_rule_gets_a_note() {
    let saved = run(command("--rule HighLife -o").arg(scratch().join("a.cells")), GLIDER);
    assert!(saved.stderr.contains("B36/S23"), "{saved:?}");
    assert!(life("--rule HighLife --format cells", GLIDER).stderr.contains("B36/S23"));
}

#[test]
fn facts_go_to_the_output_unless_it_is_named_as_a_pattern() {
    let (folder, info) = (scratch(), life("-g 4 --info", GLIDER).ok());
    assert_eq!(run(command("-g 4 --info -o").arg(folder.join("facts.txt")), GLIDER).ok(), "");
    assert_eq!(fs::read_to_string(folder.join("facts.txt")).unwrap(), info);
    assert_eq!(run(command("-g 4 --info -o").arg(folder.join("a.rle")), GLIDER).ok(), info);
    assert_eq!(run(command("--info").arg(folder.join("a.rle")), "").ok(), info);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    for output in ["-o no/such/folder.rle", "--format jpeg"] {
        life(&format!("patterns/gun.txt --engine dense -g 2^60 {output}"), "").refused();
    }
}

#[test]
fn unreadable_input_is_refused_with_its_place() {
    for (input, place) in
        [(&b""[..], "standard input"), (b"\x7fELF\0\x01\x02", ":1:"), (b"x = 3, y = 1\nbo?o!", ":2:3: ")]
    {
        let message = life("", input).refused();
        assert!(message.contains(place), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for arguments in ["", "--info", "-g 1", "--help", "-g 1 -o /dev/full"] {
        let mut command = command(arguments);
        let output =
            command.arg("patterns/gun.txt").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    // Not under valgrind, which would list what the signal left in use.
    let mut command = std::process::Command::new(root().join("game_of_life"));
    command.arg(root().join("patterns/gun.txt")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stderr), (Some(libc::SIGPIPE), vec![]));
}

#[test]
fn with_no_format_asked_for_a_run_reads_back_as_the_same_run() {
    let folder = scratch();
    for terms in ["--rule B36/S23", "--board 90x30", "--board P80,25", "--board plane", "--rule 345/2/4"] {
        let start = format!("patterns/acorn.txt {terms}");
        let expected = life(&format!("{start} -g 130 --info"), "").ok();
        let piped = life(&format!("{start} -g 100"), "").ok();
        assert_eq!(life("-g 30 --info", &piped).ok(), expected, "{terms}");
        for name in ["later.txt", "later"] {
            run(command(&format!("{start} -g 100 -o")).arg(folder.join(name)), "").ok();
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), piped, "{terms} to {name}");
        }
    }
}

#[test]
fn a_name_an_author_and_comments_are_saved_or_refused() {
    let credits = "patterns/gun.txt --name Gun --author Gosper --comment one --comment two";
    for format in ["", "--format cells", "--format mc", "--format life106", "--format mcl"] {
        let saved = life(&format!("{credits} {format}"), "").ok();
        let again = life("--format rle", saved).ok();
        assert!(again.contains("#N Gun\n#O Gosper\n#C one\n#C two\n"), "{format}: {again}");
    }
    for output in ["--format matrix", "--info", "-o /dev/null --format png"] {
        assert!(life(&format!("{credits} {output}"), "").refused().contains("would hold a name"), "{output}");
    }
    let renamed = life("--name New --comment=", format!("#N Old\n#O Kept\n#C gone\n{GLIDER}")).ok();
    assert!(renamed.contains("#N New\n#O Kept\nx = "), "{renamed}");
}

#[test]
fn a_stream_of_patterns_has_one_census_which_never_replaces_it() {
    let folder = scratch();
    fs::write(folder.join("soups.txt"), "3o!\n2o$2o!\n2o$o!\n").unwrap();
    let census =
        |rest| run(command(&format!("--census --soups-from soups.txt {rest}")).current_dir(&folder), "");
    let counted = census("--tally t").ok();
    assert!(counted.starts_with("2 xs4_33 ") && counted.contains("\n1 xp2_7 "), "{counted}");
    assert_eq!(census("--tally t").ok(), counted);
    assert!(census("-o soups.txt").refused().contains("this is the input"));
}
