//! Finding, replacing, rewinding and outlining, on known patterns.

use super::*;

const BLOCK: &str = "x = 2, y = 2\n2o$2o!";
const PENTADECATHLON: &str = "x = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!";

fn after(universe: &Universe, generations: u64) -> Universe {
    universe.after(generations, &mut Progress::none()).unwrap()
}

/// Each pattern, turned and moved, on one universe.
fn scene(header: &str, parts: &[(&Universe, usize, i64, i64)]) -> Universe {
    let mut scene = universe_of(&format!("x = 0, y = 0, rule = {header}\n!"));
    for &(part, symmetry, dx, dy) in parts {
        let cells = part.cells().unwrap().transformed(Symmetry::ALL[symmetry], scene.budget()).unwrap();
        let cells = cells.shifted(&dx.into(), &dy.into(), scene.budget()).unwrap();
        scene.paste(cells, &Paste::By(Logical::Or)).unwrap();
    }
    scene
}

fn anyhow(pattern: &Universe) -> Sought<'_> {
    Sought { pattern, dead: None, any_orientation: true, any_phase: true }
}

fn phases(universe: &Universe, sought: Sought) -> Result<Vec<u64>> {
    Ok(universe.find(sought, &mut Progress::none())?.iter().map(|found| found.phase).collect())
}

#[test]
fn too_little_memory_is_an_error_and_never_a_shorter_list() {
    let sought = universe_of(PENTADECATHLON);
    let mut outcomes = Vec::new();
    for bytes in (10..24).map(|power| 1 << power) {
        let settings = Settings { budget: Budget::new(bytes), ..Settings::default() };
        let later = Universe::new(after(&sought, 13).to_pattern().unwrap(), settings);
        outcomes.push(later.and_then(|later| phases(&later, anyhow(&sought))).map_err(|error| error.kind));
    }
    outcomes.dedup();
    assert_eq!(outcomes, [Err(Kind::Memory), Ok(vec![13])]);
}

#[test]
fn every_phase_of_a_long_period_is_found() {
    // The periods are 15, 8 and 14.
    let parts = [
        PENTADECATHLON,
        "x = 6, y = 6\n3o$3o$3o$3b3o$3b3o$3b3o!",
        "x = 9, y = 5\nbo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
    ]
    .map(universe_of);
    let sought = scene("Life", &[(&parts[0], 0, 0, 0), (&parts[1], 0, 30, 0), (&parts[2], 0, 60, 0)]);
    assert_eq!(sought.motion(&mut Progress::none()).unwrap().unwrap().period, 840);
    let search = Sought { any_orientation: false, ..anyhow(&sought) };
    assert_eq!(phases(&after(&sought, 839), search), Ok(vec![839]));
}

#[test]
fn a_ship_is_found_in_every_generation_of_a_rule_with_b0() {
    // Life, with live and dead changing places.
    for board in ["", ":T30,30"] {
        let mut run = scene(&format!("B0123478/S01234678{board}"), &[]);
        let glider = universe_of(GLIDER);
        run.paste(glider.cells().unwrap(), &Paste::By(Logical::Xor)).unwrap();
        for generation in 0..4 {
            let search = Sought { any_orientation: false, ..anyhow(&glider) };
            assert_eq!(phases(&after(&run, generation), search), Ok(vec![generation]), "{board}");
        }
    }
}

#[test]
fn on_triangles_only_what_points_the_same_way_is_found() {
    const RULE: &str = "R1,C2,S0-12,B12,NL";
    let hook = universe_of(&format!("x = 3, y = 2, rule = {RULE}\n3o$o!"));
    for board in ["", ":P62,60", ":P60,60"] {
        let is_odd = board == ":P62,60";
        for (symmetry, turn) in Symmetry::ALL.into_iter().enumerate() {
            for dx in [10, 11] {
                let found = scene(&format!("{RULE}{board}"), &[(&hook, symmetry, dx, 4)]);
                let is_turned_over = ((dx % 2 == 1) != is_odd) != turn.flips_y;
                let expected = usize::from(!turn.transposes && !is_turned_over);
                assert_eq!(phases(&found, anyhow(&hook)).unwrap().len(), expected, "{board} {symmetry} {dx}");
            }
        }
    }
}

#[test]
fn a_long_tube_and_a_solid_pattern_take_no_longer_than_their_cells() {
    let block = universe_of(BLOCK);
    let tube = scene("B3/S23:T0,12", &[(&block, 0, 0, 5), (&block, 0, 1 << 50, 0)]);
    assert_eq!(phases(&tube, anyhow(&block)), Ok(vec![0, 0]));

    let solid = |side: usize| universe_of(&format!("x = 0, y = 0\n{}!", format!("{side}o$").repeat(side)));
    let (sought, large) = (solid(200), solid(1000));
    let both = scene("Life", &[(&large, 0, 0, 0), (&sought, 0, -300, 0)]);
    let search = Sought { any_phase: false, ..anyhow(&sought) };
    let found = Progress::none().rationed(100, |progress| both.find(search, progress));
    assert_eq!(found.unwrap().len(), 1);
}

#[test]
fn a_mask_says_which_cells_must_be_dead_and_turns_with_the_pattern() {
    let block = universe_of(BLOCK);
    let near = scene("Life", &[(&block, 0, 0, 0), (&block, 0, 0, 3), (&block, 0, 20, 0)]);
    let below = scene("Life", &[(&block, 0, 0, 2)]);
    let mut wide = scene("Life", &[(&universe_of("x = 5, y = 5\n5o$5o$5o$5o$5o!"), 0, -2, -2)]);
    wide.convolve(block.cells().unwrap(), &mut Progress::none()).unwrap();
    let count = |dead, any_orientation| {
        phases(&near, Sought { dead, any_orientation, ..anyhow(&block) }).unwrap().len()
    };
    assert_eq!([count(None, true), count(Some(&wide), true), count(Some(&below), false)], [3, 1, 2]);
    assert_eq!(count(Some(&below), true), 10);
}

#[test]
fn a_replacement_is_advanced_turned_and_moved_as_the_pattern_was() {
    let glider = universe_of(GLIDER);
    let pair = scene("Life", &[(&glider, 0, 0, 0), (&universe_of(PENTADECATHLON), 0, 20, 0)]);
    let block = universe_of(BLOCK);
    let with = |part: &Universe| {
        scene("Life", &[(part, 1, -50, 7), (&after(part, 1), 0, 50, 90), (&block, 0, 0, 0)])
    };
    let mut replaced = with(&glider);
    replaced.replace(anyhow(&glider), &pair, &mut Progress::none()).unwrap();
    assert_eq!(model_of(&replaced), model_of(&with(&pair)));
}

#[test]
fn ships_that_have_not_met_go_back_and_those_that_would_have_do_not() {
    let glider = universe_of(GLIDER);
    let lwss = universe_of("x = 5, y = 4\nbo2bo$o$o3bo$4o!");
    let pulsing = universe_of(PENTADECATHLON);
    let parts = [(&glider, 0, -30, -30), (&glider, 4, 31, -29), (&lwss, 0, 60, 8), (&pulsing, 0, 0, 40)];
    for rule in ["Life", "B3/S23:T200,200", "LifeHistory"] {
        let start = scene(rule, &parts);
        for generations in [1, 30, 101] {
            let mut rewound = after(&start, generations);
            rewound.rewind(generations, &mut Progress::none()).unwrap();
            assert!(rewound.live_cells().unwrap().equals(start.cells().unwrap(), start.budget()).unwrap());
            assert_eq!(*rewound.generation(), 0u8.into());
        }
    }
    let mut parting = scene("Life", &[(&glider, 0, 5, 5), (&glider, 2, -5, -5)]);
    assert!(parting.rewind(40, &mut Progress::none()).unwrap_err().to_string().contains("would have met"));
    let mut chaos = universe_of("x = 3, y = 3\nb2o$2o$bo!");
    assert!(chaos.rewind(1, &mut Progress::none()).unwrap_err().to_string().contains("do not repeat"));

    let mut far = universe_of(GLIDER);
    far.rewind(1 << 60, &mut Progress::none()).unwrap();
    assert_eq!(far.bounds().unwrap().unwrap().x, glider.bounds().unwrap().unwrap().x - (1i64 << 58));
}

#[test]
fn the_envelope_is_every_cell_that_has_lived() {
    let start = universe_of("x = 3, y = 3\nb2o$2o$bo!");
    let mut lived = Model::new();
    for generations in 0..20 {
        lived.extend(model_of(&after(&start, generations)));
        assert_eq!(model_of(&start.envelope(generations, &mut Progress::none()).unwrap()), lived);
    }
}

#[test]
fn pieces_join_at_their_distance_and_across_a_torus_edge() {
    let block = universe_of(BLOCK);
    let torus = scene("B3/S23:T20,20", &[(&block, 0, 9, 9), (&block, 0, 0, 0), (&block, 0, 3, 0)]);
    let sizes = |distance| -> Vec<_> {
        torus.components(distance).unwrap().map(|piece| model_of(&piece.unwrap()).len()).collect()
    };
    assert_eq!([sizes(1), sizes(2)], [vec![4, 4, 4], vec![4, 8]]);
}

#[test]
fn the_canonical_hash_ignores_turns_and_nothing_else() {
    let glider = universe_of(GLIDER);
    let hash = |universe: &Universe| universe.canonical_hash().unwrap();
    for symmetry in 0..8 {
        assert_eq!(hash(&scene("Life", &[(&glider, symmetry, 7, -100)])), hash(&glider));
    }
    assert_ne!(hash(&after(&glider, 1)), hash(&glider));
}
