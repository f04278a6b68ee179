use parlor_base::{Budget, Kind};

use super::*;

const SOURCE: [&str; 4] = ["kind", "period", "speed", "emits"];

/// The periods, speeds and outputs are the Life Lexicon's.
#[test]
fn a_source_has_its_period_speed_and_output() {
    let gun =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let space_rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$\
                      11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    let pufferfish = "3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$\
                      3bobo3bobo$4bo5bo!";
    for (rle, expected) in [
        (gun, "gun, 30, -, 1 glider flying south-east every 30 generations"),
        (space_rake, "puffer, 20, c/2 orthogonal, 1 glider flying north-east every 20 generations"),
        (pufferfish, "puffer, 12, c/2 orthogonal, 2 block every 12 generations"),
    ] {
        assert_eq!(facts(&identified(&life(&[at(0, 0, rle)]), 0), &SOURCE), expected);
    }
    let blinkers = identified(&life(&[named("blinker puffer")]), 0);
    assert_eq!(facts(&blinkers, &SOURCE), "puffer, 8, c/2 orthogonal, 1 blinker every 8 generations");
}

#[test]
fn a_switch_engine_has_the_name_of_its_census() {
    let ten_cells = life(&[at(0, 0, "6bo$4bob2o$4bobo$4bo$2bo$obo!")]);
    assert_eq!(
        facts(&identified(&ten_cells, 0), &["name", "period", "speed", "emits"]),
        "block-laying switch engine, 288, c/12 diagonal, 8 block every 288 generations"
    );
}

#[test]
fn short_memory_fails_or_changes_nothing() {
    for rle in ["6bo$4bob2o$4bobo$4bo$2bo$obo!", "b2o$2o$bo!"] {
        let within = |bytes: usize| {
            let pattern = life(&[at(0, 0, rle)]).to_pattern().unwrap();
            let universe =
                Universe::new(pattern, Settings { budget: Budget::new(bytes), ..Settings::default() })?;
            identify(&universe, Request::default(), &mut Progress::none()).map(|report| report.text())
        };
        let whole = within(1 << 30).unwrap();
        assert_eq!(within(1 << 15).unwrap_err().kind, Kind::Memory);
        for bytes in [1 << 18, 1 << 20, 1 << 22] {
            assert!(
                within(bytes).map_or_else(|error| error.kind == Kind::Memory, |text| text == whole),
                "{bytes}"
            );
        }
    }
}
