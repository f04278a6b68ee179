//! Stamps, selections, descriptions and unsaved edits.

use std::collections::BTreeSet;

use super::*;
use crate::testing::universe_of;
use crate::{Unsaved, View};

type Live = BTreeSet<(i64, i64)>;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const CREDITED: &str = "#N Pair\n#O Ada\n#C Found in a soup.\nx = 2, y = 2\n2o$2o!";
const OR: Option<Logical> = Some(Logical::Or);

fn live(universe: &Universe) -> Live {
    let cells = universe.live_cells().unwrap().into_bitmap(universe.settings().budget).unwrap();
    cells.cells().collect()
}

fn area(x: i64, y: i64, width: i64, height: i64) -> Area {
    Area { x, y, width, height }
}

struct Desk {
    editor: Editor,
    history: History,
    present: Universe,
}

impl Desk {
    fn new(text: &str) -> Self {
        let (history, present) = History::begin(&universe_of(text)).unwrap();
        Self { editor: Editor::default(), history, present }
    }

    fn blank(rule: &str) -> Self {
        Self::new(&format!("x = 0, y = 0, rule = {rule}\n!"))
    }

    fn hold(&mut self, text: &str, x: i64, y: i64) -> &mut Self {
        self.editor.hold(&universe_of(text), "stamp").unwrap();
        self.editor.move_to(&self.present, x, y);
        self
    }

    fn put(&mut self, logical: Option<Logical>) -> &mut Self {
        self.editor.put(&mut self.history, &mut self.present, logical).unwrap();
        self
    }

    fn advance(&mut self, generations: i64) -> &mut Self {
        self.editor
            .advance(&mut self.history, &mut self.present, generations, &mut Progress::none())
            .unwrap();
        self
    }

    fn go_to(&mut self, generation: u32) -> &mut Self {
        self.history.go_to(&mut self.present, &generation.into(), &mut Progress::none()).unwrap();
        self
    }

    fn undo(&mut self) -> &mut Self {
        self.history.undo(&mut self.present, &mut Progress::none()).unwrap();
        self
    }

    fn heading(&mut self) -> String {
        self.editor.heading(&self.present).unwrap().unwrap_or_default()
    }

    fn name(&self) -> Option<&str> {
        self.present.description.name.as_deref()
    }

    fn unsaved(&self) -> [bool; 3] {
        let Unsaved { in_present, later, left_behind } = self.history.unsaved(&self.present);
        [in_present, later, left_behind]
    }
}

#[test]
fn each_way_of_pasting_gives_its_cells_and_gives_them_again_on_a_replay() {
    let modes: [(_, &[i64]); 3] =
        [(OR, &[-1, 0, 1, 2]), (Some(Logical::Xor), &[-1, 0, 2]), (None, &[-1, 1, 2])];
    for (logical, row) in modes {
        for rule in ["B3/S23", "B3/S23:T8,8", "LifeHistory"] {
            let mut desk = Desk::blank(rule);
            desk.go_to(3).hold("3o!", 1, 0).put(OR).hold("obo!", 0, 0).put(logical);
            let expected = Live::from_iter(row.iter().map(|&x| (x, 0)));
            assert_eq!(live(&desk.present), expected, "{logical:?} {rule}");
            assert_eq!(
                live(&desk.go_to(9).go_to(0).go_to(3).go_to(3).present),
                expected,
                "{logical:?} {rule}"
            );
        }
    }
}

#[test]
fn markings_are_pasted_but_hide_and_cancel_no_live_cell() {
    let states = |desk: &Desk| [-1, 0, 1].map(|x| desk.present.state(x, 0).unwrap());
    for (logical, expected) in [(OR, [1, 3, 4]), (Some(Logical::Xor), [1, 3, 4]), (None, [2, 3, 4])] {
        let mut desk = Desk::blank("LifeHistory");
        desk.hold("x = 3, y = 1, rule = LifeHistory\nABB!", 0, 0).put(OR);
        desk.hold("x = 3, y = 1, rule = LifeHistory\nBCD!", 0, 0).put(logical);
        assert_eq!(states(&desk), expected);
    }
    let mut desk = Desk::blank("B3/S23");
    assert_eq!(states(desk.hold("x = 3, y = 1, rule = LifeHistory\nBCD!", 0, 0).put(OR)), [0, 1, 0]);
}

#[test]
fn a_rewound_stamp_comes_to_where_it_was() {
    for rule in ["B3/S23", "LifeHistory"] {
        let mut expected = Desk::blank(rule);
        let mut desk = Desk::blank(rule);
        desk.hold(GLIDER, 5, 5).advance(-6).advance(-1).put(OR);
        assert_eq!(desk.present.cells().unwrap().population().unwrap(), 5u8.into(), "it leaves no envelope");
        assert_eq!(live(&desk.go_to(7).present), live(&expected.hold(GLIDER, 5, 5).put(OR).present));
    }
    let mut desk = Desk::blank("B3/S23");
    desk.hold("b2o$2o$bo!", 0, 0).advance(20).advance(-20).put(OR);
    assert_eq!(live(&desk.present).len(), 5, "what has run on can go back, though it never repeats");
    assert!(desk.editor.advance(&mut desk.history, &mut desk.present, -1, &mut Progress::none()).is_err());
}

#[test]
fn only_the_selection_advances_and_it_keeps_up() {
    let mut desk = Desk::blank("B3/S23");
    desk.hold(GLIDER, 1, 1).put(OR).hold("3o!", 30, 0).put(OR);
    let before = live(&desk.present);
    desk.editor.select(&desk.present, area(0, 0, 3, 3));
    (0..8).for_each(|_| _ = desk.advance(1));
    let moved = Live::from_iter(before.iter().map(|&(x, y)| if x < 9 { (x + 2, y + 2) } else { (x, y) }));
    assert_eq!((live(&desk.present), desk.editor.selection()), (moved, Some(area(2, 2, 3, 3))));
    assert_eq!(live(&desk.advance(-8).present), before);
}

#[test]
fn a_ship_keeps_its_lane_and_timing_as_it_flies_whichever_way_it_faces() {
    for (ship, speed) in [(GLIDER, "c/4"), ("o2bo$4bo$o3bo$b4o!", "c/2")] {
        let mut directions = BTreeSet::new();
        for symmetry in Symmetry::ALL {
            let mut desk = Desk::blank("B3/S23");
            desk.hold(ship, 7, -3);
            desk.editor.transform(&mut desk.history, &mut desk.present, symmetry).unwrap();
            let heading = desk.heading();
            assert!(heading.contains(speed), "{heading}");
            directions.insert(heading.split(' ').next().unwrap().to_owned());
            desk.put(OR);
            for generation in 1..10 {
                desk.go_to(generation);
                desk.editor.select(&desk.present, area(-50, -50, 100, 100));
                desk.editor.copy(&desk.present).unwrap();
                assert_eq!(desk.heading(), heading);
            }
        }
        assert_eq!(directions.len(), 4);
    }
}

#[test]
fn lane_and_timing_count_cells_and_generations() {
    let mut desk = Desk::blank("B3/S23");
    let numbers = |desk: &mut Desk| -> Vec<i64> {
        desk.heading().split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
    };
    let [lane, timing] = numbers(desk.hold(GLIDER, 0, 0))[..] else { panic!() };
    assert!(desk.heading().starts_with("SE c/4, lane ") && lane.abs() <= 1 && timing.abs() <= 4);
    assert_eq!(numbers(desk.hold(GLIDER, 5, 0)), [lane + 5, timing]);
    assert_eq!(numbers(desk.hold(GLIDER, 5, 5)), [lane, timing - 20]);
    assert_eq!(numbers(desk.advance(-3)), [lane, timing - 17]);
    assert_eq!(desk.hold("3o!", 0, 0).heading(), "");
}

#[test]
fn the_path_runs_ahead_of_a_ship_and_both_wrap_round_a_torus() {
    let mut desk = Desk::blank("B3/S23:T10,10");
    let view = View::new(&desk.present, 10, 10).unwrap();
    let mut pixels = [0; 100];
    desk.hold(GLIDER, 4, 0);
    desk.editor.draw(&desk.present, &view, &mut pixels).unwrap();
    let marked = |mark: Mark| {
        Live::from_iter(
            (0..100).filter(|&at| pixels[at as usize] == mark as u8).map(|at| (at % 10 - 5, at / 10 - 5)),
        )
    };
    assert_eq!(marked(Mark::Stamp), live(&desk.put(OR).present));
    let passed = Live::from_iter((0..40).flat_map(|generation| live(&desk.go_to(generation).present)));
    assert!(marked(Mark::Path).len() >= 7 && marked(Mark::Path).is_subset(&passed));
}

#[test]
fn a_preview_is_what_putting_and_running_gives_and_changes_nothing() {
    let mut desk = Desk::new(GLIDER);
    let before = live(&desk.present);
    desk.hold("2o$2o!", 6, 6);
    let preview = desk.editor.preview(&desk.present, OR, 50, &mut Progress::none()).unwrap();
    assert_eq!((live(&desk.present), desk.unsaved()), (before, [false; 3]));
    assert_eq!(live(&preview), live(&desk.put(OR).go_to(50).present));
}

#[test]
fn earlier_stamps_are_kept_as_they_were_left() {
    let mut desk = Desk::blank("B3/S23");
    let heading = desk.hold(GLIDER, 0, 0).advance(1).heading();
    desk.hold("3o!", 0, 0);
    (0..30).for_each(|_| desk.editor.browse_stock(&desk.present, 1).unwrap());
    desk.editor.release();
    (0..3).for_each(|_| desk.editor.recall().unwrap());
    assert_eq!(desk.heading(), heading);
}

#[test]
fn lifted_cells_leave_their_place_only_if_they_are_still_there() {
    for (generation, population) in [(0, 3), (1, 6)] {
        let mut desk = Desk::new("3o!");
        desk.editor.select(&desk.present, area(-5, -5, 10, 10));
        desk.editor.lift(&desk.present).unwrap();
        desk.go_to(generation);
        desk.editor.move_to(&desk.present, 20, 20);
        assert_eq!(live(&desk.put(OR).present).len(), population);
    }
}

#[test]
fn descriptions_follow_the_cells() {
    let mut desk = Desk::blank("B3/S23");
    assert_eq!(desk.hold(CREDITED, 0, 0).put(OR).present.description, universe_of(CREDITED).description);
    desk.hold(CREDITED, 9, 0).put(OR).hold("#N glider\n3o!", 20, 0).put(OR);
    assert_eq!(desk.name(), None);
    assert_eq!(desk.present.description.comments, ["Includes Pair by Ada", "Found in a soup."]);
    assert_eq!(desk.undo().undo().name(), Some("Pair"));

    let mut desk = Desk::new(CREDITED);
    desk.go_to(5);
    desk.editor.select(&desk.present, area(-9, -9, 20, 20));
    desk.editor.cut(&mut desk.history, &mut desk.present).unwrap();
    assert_eq!(desk.present.description, Description::default());
    assert_eq!(desk.put(OR).present.description, universe_of(CREDITED).description);
    assert_eq!(desk.undo().go_to(0).name(), Some("Pair"));
    desk.history.randomize(&mut desk.present, 0, 0.0).unwrap();
    assert_eq!(desk.hold(GLIDER, 0, 0).put(OR).present.description, Description::default());
}

#[test]
fn a_typed_description_holds_at_every_generation_and_can_be_undone() {
    let mut desk = Desk::blank("B3/S23");
    let mine = Description { name: Some("Mine".into()), ..Description::default() };
    desk.go_to(50);
    desk.history.describe(&mut desk.present, mine);
    assert_eq!(desk.go_to(0).unsaved(), [true, false, false]);
    assert_eq!(desk.hold(CREDITED, 0, 0).put(OR).name(), Some("Mine"));
    assert_eq!(desk.present.description.comments.len(), 2);
    assert_eq!(desk.undo().undo().name(), None);
    assert_eq!(desk.unsaved(), [false; 3]);
}

#[test]
fn an_edit_is_unsaved_until_a_generation_that_shows_it_is_saved() {
    let mut desk = Desk::new(GLIDER);
    assert_eq!(desk.go_to(90).hold("2o$2o!", -9, 9).put(OR).unsaved(), [true, false, false]);
    desk.go_to(0);
    desk.history.mark_saved(&desk.present);
    assert_eq!(desk.unsaved(), [false, true, false]);
    desk.history.reset(&mut desk.present).unwrap();
    desk.history.mark_saved(&desk.present);
    assert_eq!(desk.unsaved(), [false, false, true]);
    desk.history.go_to_unsaved(&mut desk.present, &mut Progress::none()).unwrap();
    assert_eq!((desk.present.generation(), live(&desk.present).len()), (&90u8.into(), 9));
    let present = desk.present.to_pattern().unwrap();
    desk.history.go_on_from(&mut desk.present, present).unwrap();
    assert_eq!(desk.unsaved(), [true, false, false]);
    desk.history.mark_saved(&desk.present);
    assert_eq!([desk.unsaved(), desk.undo().unsaved()], [[false; 3]; 2]);
}

#[test]
fn no_number_of_new_starts_drops_the_way_back_to_unsaved_edits() {
    let mut desk = Desk::blank("B3/S23:T8,8");
    desk.hold(GLIDER, 0, 0).put(OR);
    let drawn = live(&desk.present);
    (0..10_010).for_each(|_| desk.history.randomize(&mut desk.present, 0, 0.0).unwrap());
    desk.history.go_to_unsaved(&mut desk.present, &mut Progress::none()).unwrap();
    assert_eq!(live(&desk.present), drawn);
}
