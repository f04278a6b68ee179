//! Peak memory, which valgrind would swamp, so these runs are never under it.

use std::fs;
use std::process::Command;

use crate::support::{Run, build_c_against, corpus, fact, root, run, scratch};

/// What a run may use beyond its budget or its board, in MiB.
const ALLOWANCE: u64 = 16;

/// A run, and the most memory that it held, in MiB.
fn measured(arguments: &str) -> (Run, u64) {
    let mut command = Command::new(build_c_against("include", "tests/engines/peak.c"));
    let ended = run(command.current_dir(root()).arg("./game_of_life").args(arguments.split_whitespace()), "");
    let (stderr, kibibytes) = ended.stderr.rsplit_once('\n').unwrap();
    let (stderr, peak) = (stderr.to_owned(), kibibytes.parse::<u64>().unwrap() / 1024);
    (Run { stderr, ..ended }, peak)
}

#[track_caller]
fn assert_keeps_to(budget: u64, arguments: &str) {
    let (free, needed) = measured(arguments);
    assert!(needed > budget + ALLOWANCE, "{arguments} takes only {needed} MiB, which tests nothing");
    let (capped, peak) = measured(&format!("{arguments} --memory {budget}M"));
    assert_eq!(capped.ok(), free.ok(), "{arguments}");
    assert!(peak <= budget + ALLOWANCE, "{arguments} took {peak} MiB of {budget}");
}

#[test]
fn hashlife_collects_garbage_to_stay_within_its_budget() {
    let soup = scratch().join("soup.rle");
    measured(&format!("--random --seed 1 --board 800x800 -o {}", soup.display())).0.ok();
    for threads in [1, 8] {
        let options = format!("--info -g 3000 --engine hashlife --board plane --threads {threads}");
        assert_keeps_to(4, &format!("{options} {}", soup.display()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn streamlife_runs_a_demonoid_within_a_fraction_of_its_usual_memory() {
    let file = corpus().join("large/0hd-demonoid-p438852.mc.gz");
    let arguments = format!("--info -g 2^17 --engine streamlife {}", file.display());
    assert_keeps_to(32, &arguments);
    let (run, peak) = measured(&arguments.replace("streamlife", "auto"));
    assert_eq!(fact(&run.ok(), "population"), "27573");
    assert!(peak < 200, "auto took {peak} MiB, as HashLife alone would");
}

#[test]
#[ignore = "needs golly"]
fn structured_patterns_finish_within_a_fraction_of_their_usual_memory() {
    for (budget, arguments) in
        [(24, "metacatacryst.mc -g 2^30"), (50, "demonoid-c512-hashlife-friendly.mc.gz -g 2^20")]
    {
        assert_keeps_to(budget, &format!("--info /usr/share/golly/Patterns/HashLife/{arguments}"));
    }
}

#[test]
fn a_pattern_that_outgrows_its_budget_is_an_error_within_it() {
    let seeds = scratch().join("seeds.rle");
    fs::write(&seeds, "x = 4, y = 4, rule = B2/S\n2obo$o2bo$b2o$3bo!").unwrap();
    for engine in crate::PLANE_ENGINES {
        let (run, peak) =
            measured(&format!("--info -g 2^20 --memory 200K --engine {engine} {}", seeds.display()));
        assert!(run.refused().contains("--memory"), "{engine}");
        assert!(peak <= ALLOWANCE, "{engine} took {peak} MiB");
    }
}

#[test]
fn a_run_that_its_budget_would_make_endless_is_refused() {
    let run = |options| measured(&format!("patterns/breeder.rle --board plane --info {options}")).0;
    assert!(
        run("-g 2^200 --memory 1M --engine hashlife")
            .refused()
            .contains("a run this long does not fit in 1 MiB")
    );
    assert!(run("-g 2^200 --memory 4M").refused().contains("does not fit in 4 MiB"));
    assert_eq!(run("-g 2^17 --memory 1M --engine hashlife").ok(), run("-g 2^17").ok());
}

#[test]
fn more_threads_than_the_budget_has_room_for_change_nothing() {
    let soup = scratch().join("soup.rle");
    measured(&format!("--random --seed 1 --board 1200x1200 -o {}", soup.display())).0.ok();
    for engine in crate::PLANE_ENGINES {
        let arguments = format!("--info -g 100 --board plane --engine {engine} {}", soup.display());
        let (run, peak) = measured(&format!("{arguments} --threads 64 --memory 20M"));
        assert_eq!(run.ok(), measured(&arguments).0.ok(), "{engine}");
        assert!(peak <= 20 + ALLOWANCE, "{engine} took {peak} MiB");
    }
}

#[test]
fn a_bounded_board_takes_two_and_a_half_bits_a_cell() {
    let saved = scratch().join("soup.rle");
    for (width, height, options) in [
        (16384, 16384, "--random --seed 1 -g 40 --info".to_owned()),
        (100, 2_000_000, "--random --seed 1 -g 40 --info".to_owned()),
        (12001, 12001, format!("--random --seed 1 -g 2 -o {}", saved.display())),
        (12001, 12001, format!("-g 2 --info {}", saved.display())),
    ] {
        let (run, peak) = measured(&format!("--board {width}x{height} {options}"));
        run.ok();
        assert!(
            peak <= ((width * height * 5 / 16) >> 20) + ALLOWANCE,
            "{width}x{height} {options}: {peak} MiB"
        );
    }
    fs::remove_file(saved).unwrap();
}

#[test]
fn a_bounded_board_is_stepped_in_place() {
    let (run, peak) = measured("--board 16384x16384 --random --seed 1 -g 40 --info --memory 36M");
    run.ok();
    assert!(peak <= 36 + ALLOWANCE, "{peak} MiB");
}

#[test]
fn a_huge_board_that_is_nearly_empty_costs_only_its_live_regions() {
    let (run, peak) =
        measured("patterns/acorn.rle --board 65536x65536 --memory 2G --engine dense -g 5206 --info");
    assert_eq!(fact(&run.ok(), "population"), "633");
    assert!(peak < 128, "{peak} MiB");
}
