use parlor_base::{Kind, Random};
use parlor_engine::Settings;
use parlor_pattern::SoupSymmetry;

use super::soup_set::SoupSet;
use super::*;
use crate::testing::universe_of;

fn planned(rule: &str, soups: Soups, first: u64, count: u64) -> Tally {
    let universe = universe_of(&format!("x = 0, y = 0, rule = {rule}\n!"));
    Tally::new(&universe, soups, Request::default(), first, count).unwrap()
}

fn ids(root: &str, symmetry: &str) -> Soups {
    Soups::Catagolue { root: root.into(), symmetry: SoupSymmetry::parse(symmetry).unwrap() }
}

fn finished(tally: Tally) -> Tally {
    tally.run(&mut Progress::none()).unwrap();
    tally
}

fn saved(tally: &Tally) -> String {
    let mut file = Vec::new();
    tally.write(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn opened(file: &str) -> Result<Tally> {
    Tally::read(file.as_bytes(), &ReadOptions::default(), Settings::default())
}

#[test]
fn a_tally_that_is_stopped_holds_exactly_its_first_soups() {
    let tally = planned("B3/S23", Soups::Seeds { density: 0.5 }, 7, 1 << 40);
    let stopped = tally.run(&mut Progress::new(&mut |_| opened(&saved(&tally)).unwrap().soups() < 20));
    assert_eq!(stopped.unwrap_err().kind, Kind::Cancelled);
    assert_eq!(tally.next_gap(0), Some((7 + tally.soups(), (1 << 40) - tally.soups())));
    let at_once = finished(tally.part(7, tally.soups()).unwrap());
    assert_eq!(tally.report().unwrap().json(), at_once.report().unwrap().json());
}

#[test]
fn parts_that_come_in_any_order_through_files_make_the_same_tally() {
    for (rule, soups) in [("B3/S23", ids("k_a", "D2_+1")), ("B36/S23:T12,9", Soups::Seeds { density: 0.3 })] {
        let whole = finished(planned(rule, soups.clone(), 0, 60));
        let mut parts = planned(rule, soups, 0, 60);
        for (first, count) in [(45, 5), (8, 12), (20, 10)] {
            parts.merge(&opened(&saved(&finished(parts.part(first, count).unwrap()))).unwrap()).unwrap();
        }
        assert_eq!((parts.soups(), parts.soups_left()), (27, 33));
        assert_eq!(
            [0, 8, 59, 60].map(|from| parts.next_gap(from)),
            [Some((0, 8)), Some((30, 15)), Some((59, 1)), None]
        );
        assert_eq!(saved(&finished(opened(&saved(&parts)).unwrap())), saved(&whole));
    }
}

#[test]
fn an_overlap_or_another_search_is_refused_and_changes_nothing() {
    let mut tally = planned("B3/S23", ids("a", "C1"), 0, 200);
    tally.merge(&finished(tally.part(10, 4).unwrap())).unwrap();
    let before = saved(&tally);
    for (rule, soups, first, cause) in [
        ("B3/S23", ids("a", "C1"), 12, "a12 to a13 would be counted twice"),
        ("B3/S23", ids("a1", "C1"), 50, "a150 to a152 would be counted twice"),
        ("B36/S23", ids("b", "C1"), 0, "with rule B36/S23 and not rule B3/S23"),
        ("B3/S23", ids("b", "D8_1"), 0, "with symmetry D8_1 and not symmetry C1"),
        ("B3/S23", Soups::Seeds { density: 0.5 }, 0, "with density 0.5 and not symmetry C1"),
    ] {
        let refusal = tally.merge(&finished(planned(rule, soups, first, 3))).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
    assert_eq!(saved(&tally), before);
}

#[test]
fn roots_clash_just_when_they_share_an_id() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let mut set = SoupSet::default();
        let mut ids = Vec::new();
        for root in [
            ["a", "a1"][random.word() as usize % 2],
            ["a0", "a12", "a2", "a+1", "a10"][random.word() as usize % 5],
        ] {
            let first = u128::from(random.word() % 10u64.pow(1 + random.word() as u32 % 3));
            let numbers = first..first + 1 + u128::from(random.word() % 40);
            ids.push(numbers.clone().map(|number| format!("{root}{number}")).collect::<Vec<_>>());
            set.insert(root, numbers);
        }
        assert_eq!(set.check_roots().is_err(), ids[0].iter().any(|id| ids[1].contains(id)), "{ids:?}");
    }
}

#[test]
fn a_damaged_or_later_file_is_refused_with_the_cause() {
    let file = saved(&finished(planned("B3/S23", ids("a", "C1"), 0, 3)));
    let mut unchecked: serde_json::Value = serde_json::from_str(&file).unwrap();
    unchecked["version"] = 1.into();
    unchecked.as_object_mut().unwrap().remove("checksum");
    let unchecked = format!("{unchecked:#}");
    assert_eq!(saved(&opened(&unchecked).unwrap()), file);
    for (changed, cause) in [
        (file[..file.len() / 2].into(), "cut short"),
        (file.replace("\"version\": 2", "\"version\": 3"), "of version 3"),
        (file.replace("xs4_33", "xs4_32"), "changed since it was saved"),
        (unchecked.replace("xs4_33", "\\u001b[2J"), "\"apgcode\" is missing or wrong"),
        (unchecked.replace("\"count\": 3,", "\"count\": -3,"), "\"count\" is missing or wrong"),
        ("726 xs4_33 1 block\n".into(), "not a Parlor tally"),
        (String::new(), "not a Parlor tally"),
    ] {
        let refusal = opened(&changed).err().unwrap();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn a_rare_object_is_told_once_and_a_long_life_when_it_is_a_record() {
    use crate::object::Label;
    use crate::soups::Outcome;
    let mut sum = Sum::default();
    for (number, code, lifespan) in
        [(0, "xs4_33", 9_999), (1, "xp3_a", 20_000), (2, "xp3_a", 15_000), (3, "xp2_7", 0)]
    {
        let objects = vec![(Label { apgcode: code.into(), name: None }, 1)];
        sum.add_soup(&ids("a", "C4_1"), number, &Outcome { objects, lifespan: Some(lifespan) }).unwrap();
    }
    assert_eq!(
        sum.finds,
        ["soup C4_1/a1 gives xp3_a", "soup C4_1/a1 lasts 20000 generations, the longest yet"]
    );
    assert_eq!(Vec::from_iter(sum.long_lived.iter().map(|soup| soup.lifespan)), [20_000, 15_000]);
}

#[test]
fn a_switch_engine_keeps_its_code_and_name_through_a_file_and_a_merge() {
    let mut tally = finished(planned("B3/S23", ids("k_a", "C1"), 0, 1));
    tally.merge(&opened(&saved(&finished(tally.part(6280, 1).unwrap()))).unwrap()).unwrap();
    let line = "1 yl144_1_16_afb5f3db909e60548f086e22ee3353ac k_a6280 block-laying switch engine\n";
    assert!(opened(&saved(&tally)).unwrap().report().unwrap().text().contains(line));
}
