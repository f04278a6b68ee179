//! Rules of many states: their files, and agreement with Golly on every cell.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{fact, run, scratch, table};
use crate::{life, life_on, without_comments};

const CLOCK: &str = "x = 5, y = 3, rule = WireWorld\n.BA$C2.2C$.2C!\n";

#[test]
fn states_come_back_from_every_format_that_holds_them() {
    let high = "x = 6, y = 3, rule = 23/3/256\n.A2pA$$XpX.yO2B!\n";
    let walled = "x = 4, y = 2, rule = LifeHistory\nABCD$E.2F!\n";
    let marked = "x = 4, y = 1, rule = B36/S23Super\nABpAX!\n";
    let wide = "x = 2, y = 1, rule = R2,C0,M1,S2..3,B3..3,NN:P8,9\n2o!\n";
    for file in [CLOCK, high, walled, marked, wide] {
        let expected = without_comments(&life(&["-g", "0"], file).ok());
        assert!(expected.ends_with(&file.lines().last().unwrap().replace("$$", "2$")), "{expected}");
        for format in ["rle", "mc", "mcl"] {
            let written = life(&["--format", format], file).ok();
            assert_eq!(without_comments(&life(&["-g", "0"], written).ok()), expected, "{format}");
        }
    }
}

#[test]
fn what_cannot_hold_the_states_is_refused_by_name() {
    for format in ["cells", "matrix", "life106"] {
        let message = life(&["--format", format], CLOCK).refused();
        assert!(message.contains(format) && message.contains("'WireWorld'"), "{message}");
    }
    let message = life(&["--info", "--rule", "Brian's Brain"], CLOCK).refused();
    assert!(message.contains(":2:5: a cell has state 3"), "{message}");
    assert!(life(&["--format", "mcl", "--board", "T0,7"], CLOCK).refused().contains("endless tube"));
}

#[test]
fn a_wall_acts_and_only_odd_states_are_alive() {
    let after =
        |cells: &str| life(&["-g", "1", "--info"], format!("x = 3, y = 3, rule = LifeHistory\n{cells}!"));
    let (open, walled) = (after("3A$3D"), after("3A$3F"));
    assert!(open.stderr.is_empty() && walled.stderr.is_empty());
    assert_eq!([fact(&open.ok(), "population"), fact(&walled.ok(), "population")], ["3", "1"]);
}

#[test]
fn a_rule_file_is_found_by_name_in_each_folder_and_beside_the_pattern() {
    let folder = scratch();
    let table = |next: u8| {
        format!(
            "@RULE Mine\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{next}\n"
        )
    };
    let [pattern, first, second] = ["one.rle", "first", "second"].map(|name| folder.join(name));
    let [first, second] = [&first, &second].map(|path| path.to_str().unwrap());
    fs::write(&pattern, "x = 1, y = 1, rule = Mine\nA!").unwrap();
    let step = || life_on(&pattern, &["-g", "1", "--rules", first, "--rules", second]);
    let missing = step().refused();
    assert!(
        [first, second, "Mine.rule", "/usr/share/golly/Rules"].iter().all(|place| missing.contains(place))
    );
    for (place, next, cell) in
        [(&*folder, 2, "B!"), (Path::new(second), 3, "C!"), (Path::new(first), 1, "A!")]
    {
        fs::create_dir_all(place).unwrap();
        fs::write(place.join("Mine.rule"), table(next)).unwrap();
        assert!(step().ok().trim_end().ends_with(cell));
    }
    fs::write(Path::new(first).join("Mine.rule"), table(7)).unwrap();
    assert!(step().refused().contains("'Mine.rule', line 6"));
    fs::write(&pattern, "x = 1, y = 1, rule = second/Mine\nA!").unwrap();
    assert!(!step().refused().contains("looked for"));
}

/// What bgolly saves after running `input` to `generation`.
fn bgolly(algorithm: &str, input: &Path, generation: &str, output: &Path) -> String {
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm, "-s", "/usr/share/golly/Rules/", "-m", generation, "-o"]);
    run(command.arg(output).arg(input), "").ok();
    fs::read_to_string(output).unwrap()
}

fn runs_of(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

#[test]
#[ignore = "needs ../shared and golly"]
fn all_of_gollys_collection_runs_as_in_golly() {
    let is_wrong = |row: &&Vec<String>| {
        let after = |generations| {
            life_on(&Path::new("/usr/share/golly/Patterns").join(&row[0]), &["--info", "-g", generations])
        };
        let first = after("0");
        !first.stderr.is_empty()
            || [fact(&first.stdout, "generation"), fact(&first.stdout, "population")] != row[3..5]
            || fact(&after("100").stdout, "population") != row[5]
    };
    let rows = table("golly-states.tsv");
    let wrong: Vec<_> = rows.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "needs golly"]
fn golly_opens_what_is_written_and_runs_it_to_the_same_states() {
    let folder = scratch();
    for (algorithm, rule, formats) in [
        ("Generations", "345/2/4:T40,30", &["rle", "mc", "mcl"][..]),
        ("Generations", "B2-a/S12/C200:K40*,30", &["rle", "mc"]),
        ("Generations", "34/2/3H:T0,12", &["rle", "mc"]),
        ("Generations", "13/1/5V:S30", &["rle", "mc"]),
        ("Larger than Life", "R3,C4,M1,S9..20,B9..14,NM:T40,30", &["rle", "mcl"]),
        ("Larger than Life", "R4,C0,M0,S12..25,B14..20,NC:P40,30", &["rle", "mcl"]),
        ("JvN", "Hutton32:C20,20", &["rle", "mc"]),
        ("RuleLoader", "Langtons-Loops:T40,30", &["rle", "mc", "mcl"]),
        ("RuleLoader", "Banks-I:T40,30", &["rle", "mc"]),
        ("QuickLife", "B013/S23:T0,0", &["rle"]),
    ] {
        let start = life(&["--random", "--seed", "1", "--rule", rule, "-g", "4"], "").ok();
        let ours = runs_of(&life(&["-g", "30"], &start).ok());
        for format in formats {
            let input = folder.join("in").with_extension(format);
            fs::write(&input, life(&["--format", format], &start).ok()).unwrap();
            let last = if *format == "mcl" { "30" } else { "34" };
            assert_eq!(
                runs_of(&bgolly(algorithm, &input, last, &folder.join("out.rle"))),
                ours,
                "{rule} {format}"
            );
            if *format == "mc" {
                let theirs = bgolly(algorithm, &input, last, &folder.join("out.mc"));
                assert_eq!(
                    life(&["--info"], theirs).ok(),
                    life(&["-g", "30", "--info"], &start).ok(),
                    "{rule}"
                );
            }
        }
    }
}
