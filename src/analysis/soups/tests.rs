use parlor_base::{Budget, Progress};
use parlor_engine::{Settings, Universe};
use parlor_format::ReadOptions;
use parlor_kernel::Simd;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Board, Cells, Pattern, SoupSymmetry, catagolue_soup};

use super::worker::SoupWorker;
use super::workers::Workers;
use super::{Outcome, Soups, Tally};
use crate::fate::{Doubt, Effort, Fate, Request, examine};
use crate::testing::universe_of;
use crate::world::World;
use crate::{census as census_of_one, identify};

fn plane(rule: &str) -> World {
    let universe = universe_of(&format!("x = 0, y = 0, rule = {rule}\n!"));
    World::new(universe.rule().clone(), &universe)
}

fn effort(limit: u64, max_population: u64) -> Effort {
    Effort::new(Request { limit, max_population, is_soup: true, ..Request::default() })
}

fn outcomes(world: &World, soups: Soups, first: u64, count: u64) -> Vec<Outcome> {
    let mut workers = Workers::new(world.clone(), effort(0, 0), soups).unwrap();
    let mut outcomes = Vec::new();
    let mut each = |number, outcome: &Outcome| {
        assert_eq!(number, first + outcomes.len() as u64);
        outcomes.push(outcome.clone());
        Ok(())
    };
    workers.run(first, count, &mut Progress::none(), &mut each).unwrap();
    outcomes
}

fn catagolue(root: &str, symmetry: &str) -> Soups {
    Soups::Catagolue { root: root.into(), symmetry: SoupSymmetry::parse(symmetry).unwrap() }
}

fn census(outcome: &Outcome) -> Vec<String> {
    outcome.objects.iter().map(|(label, count)| format!("{}={count}", label.apgcode)).collect()
}

const SEEDS: Soups = Soups::Seeds { density: 0.5 };
const BLOCK_LAYER: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const GLIDER_MAKER: &str = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

/// The census of one pattern as a soup, from a `generation`, in the order of its codes.
fn as_a_soup(cells: Bitmap, rule: &str, generation: u64) -> Vec<String> {
    let pattern = Pattern::new(Cells::Flat(cells), Rule::parse(rule).unwrap().rule, Board::Plane);
    let mut universe = Universe::new(pattern, Settings::default()).unwrap();
    universe.step(&generation.into(), &mut Progress::none()).unwrap();
    let request = Request { is_soup: true, ..Request::default() };
    let mut entries =
        census_of_one(&universe, request, &mut Progress::none()).unwrap().entries().unwrap().to_vec();
    entries.sort_by_key(|entry| entry.apgcode.clone());
    entries.iter().map(|entry| format!("{}={}", entry.apgcode, entry.count)).collect()
}

/// Each part is RLE, with the place of its top-left corner.
fn built(parts: &[(i64, i64, &str)]) -> Bitmap {
    let cells = |&(left, top, rle): &(i64, i64, &str)| {
        let cells = universe_of(&format!("x = 0, y = 0\n{rle}")).cells().unwrap();
        let cells = cells.into_bitmap(Budget::UNLIMITED).unwrap();
        cells.cells().map(|(x, y)| (left + x, top + y)).collect::<Vec<_>>()
    };
    Bitmap::from_cells(parts.iter().flat_map(cells).collect()).unwrap()
}

#[test]
fn a_batch_gives_each_soup_the_census_that_it_has_alone_on_every_vector() {
    let searches = [
        ("B3/S23", SEEDS, 40, 0),
        ("B3/S23", SEEDS, 20, 300),
        ("B3/S23", catagolue("a", "D4_+1"), 10, 0),
        ("B3/S23", catagolue("a", "1x256"), 5, 0),
        ("B3678/S34678", SEEDS, 30, 0),
        ("B2-a/S12", SEEDS, 10, 0),
        ("B2/S34H", SEEDS, 30, 0),
        ("23/3/3", SEEDS, 30, 0),
        ("12/34/3", catagolue("a", "D2_+1"), 20, 0),
        ("3/24/4", SEEDS, 3, 0),
        ("125/36/5", SEEDS, 20, 0),
        ("23/3/11", SEEDS, 20, 0),
    ];
    let progress = &mut Progress::none();
    for (rule, soups, count, cap) in searches {
        let on = |simd| {
            let world = World { settings: Settings { simd, ..Settings::default() }, ..plane(rule) };
            let limit = if world.is_life_like() { 0 } else { 700 };
            SoupWorker::new(world, effort(limit, cap), soups.clone()).unwrap()
        };
        let mut alone = on(Simd::best());
        let expected =
            Vec::from_iter((0..count).map(|number| (number, alone.alone(number, progress).unwrap())));
        for simd in Simd::available() {
            let mut worker = on(simd);
            worker.deal(0, 0..count);
            let mut batched = 0;
            while !worker.is_idle() {
                let is_batch = worker.unusual.is_empty();
                let before = worker.done.len();
                worker.work(progress).unwrap();
                batched += if is_batch { (worker.done.len() - before) as u64 } else { 0 };
            }
            worker.done.sort_by_key(|done| done.0);
            assert_eq!(worker.done, expected, "{rule} {simd:?}");
            assert!(4 * batched >= count, "{rule} {simd:?}: the batch settled only {batched}");
        }
    }
}

#[test]
fn an_outcome_is_the_same_on_any_threads_and_in_any_company() {
    let on = |threads| World { settings: Settings { threads, ..Settings::default() }, ..plane("B3/S23") };
    let whole = outcomes(&on(1), catagolue("b", "C1"), 0, 150);
    assert_eq!(outcomes(&on(3), catagolue("b", "C1"), 0, 150), whole);
    assert_eq!(outcomes(&on(1), catagolue("b", "C1"), 71, 2), whole[71..73]);
    let settings = Settings { threads: 64, budget: Budget::new(5 << 20), ..Settings::default() };
    assert_eq!(outcomes(&World { settings, ..on(1) }, catagolue("b", "C1"), 0, 150), whole);
}

#[test]
fn a_stream_has_the_sum_of_its_patterns_however_they_are_laid_out() {
    let census = |stream: &str| {
        let options = ReadOptions::default();
        let tally = Tally::of_stream(stream.as_bytes(), &options, Settings::default(), Request::default())?;
        tally.run(&mut Progress::none())?;
        tally.report().map(|report| report.text())
    };
    let tidy =
        census("x = 3, y = 2\n3o$bo!\nx = 2, y = 2, rule = B3/S23\n2o$2o!\nx = 3, y = 1\n3o!\n").unwrap();
    assert!(
        tidy.starts_with("5 xp2_7 ")
            && tidy.contains(":1 blinker\n1 xs4_33 ")
            && tidy.ends_with(":2 block\n")
    );
    for same in ["#C Look!\r\n3o$\r\nbo!\r\n\r\nxs4_33\r\n3o!\r\n#C The end", "3o$bo! 2o$2o! 3o!"] {
        assert_eq!(census(same).unwrap(), tidy);
    }
    for (stream, line, cause) in [
        ("3o!\n\nx = 3, y = 1\no?o!\n", 4, "'?'"),
        ("3o!\nx = 3, y = 1, rule = B36/S23\n3o!\n", 2, "the rule B36/S23"),
        ("3o!\n2o$2o", 2, "ends before"),
        ("#C Nothing\n", 0, "no patterns"),
    ] {
        let error = census(stream).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_long_life_is_noted_as_identify_gives_it() {
    let [short, long] = &outcomes(&plane("B3/S23"), catagolue("k_a", "C1"), 5254, 2)[..] else { panic!() };
    let soup = Cells::Flat(catagolue_soup("k_a5255", SoupSymmetry::C1).unwrap());
    let soup = Universe::new(Pattern::new(soup, Rule::LIFE, Board::Plane), Settings::default()).unwrap();
    let report = identify(&soup, Request::default(), &mut Progress::none()).unwrap().text();
    assert!(report.contains("settles at: 13349\n"), "{report}");
    assert_eq!([short.lifespan, long.lifespan], [None, Some(13349)]);
}

#[test]
fn a_soup_with_a_switch_engine_has_one_census_in_a_search_and_alone_from_any_generation() {
    let found = census(&outcomes(&plane("B3/S23"), catagolue("k_a", "C1"), 6280, 1)[0]);
    assert!(found.len() > 1 && found.contains(&format!("{BLOCK_LAYER}=1")), "{found:?}");
    for generation in [0, 3001] {
        assert_eq!(
            as_a_soup(catagolue_soup("k_a6280", SoupSymmetry::C1).unwrap(), "B3/S23", generation),
            found
        );
    }
}

#[test]
fn each_growing_part_is_named_and_what_it_makes_is_not_counted() {
    // Paul Callahan's ten cells that grow for ever.
    let ten_cells = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
    let one = as_a_soup(built(&[(0, 0, ten_cells)]), "B3/S23", 0);
    let two = as_a_soup(built(&[(0, 0, ten_cells), (3000, 0, ten_cells)]), "B3/S23", 0);
    let doubled = |line: &String| {
        line.split_once('=').map(|(code, count)| format!("{code}={}", 2 * count.parse::<u64>().unwrap()))
    };
    assert_eq!(one.last().unwrap(), &format!("{BLOCK_LAYER}=1"));
    assert_eq!(Some(two), one.iter().map(doubled).collect());
    let found = census(&outcomes(&plane("B3/S23"), catagolue("k_a", "C1"), 106_374, 1)[0]);
    assert_eq!(found.last().unwrap(), &format!("{GLIDER_MAKER}=1"));

    let gun =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let found = as_a_soup(built(&[(0, 0, gun), (0, -8, "2o$2o!"), (-20, -20, "3o$o$bo!")]), "B3/S23", 0);
    assert!(
        matches!(&found[..], [glider, block, gun] if glider == "xq4_153=1" && block == "xs4_33=1" && gun.starts_with("yl30_1_5_")),
        "{found:?}"
    );
}

#[test]
fn an_explosion_is_given_up_early_however_its_soup_was_named() {
    for rule in ["B2/S", "B3/S12345"] {
        let world = plane(rule);
        let start = catagolue_soup("c0", SoupSymmetry::C1).unwrap().into();
        let examined = examine(&world, &start, effort(0, 0), &mut Progress::none()).unwrap();
        assert!(examined.populations.iter().sum::<u64>() < 1 << 24, "{rule}");
        assert_eq!(census(&outcomes(&world, catagolue("c", "C1"), 0, 1)[0]), ["zz_explosive=1"]);
        assert_eq!(census(&outcomes(&world, SEEDS, 1, 1)[0]), ["zz_explosive=1"]);
    }
    let start = SEEDS.cells_of(1, &plane("B3/S23")).unwrap();
    let textured = examine(&plane("B2/S2345678"), &start, effort(300, 0), &mut Progress::none()).unwrap();
    assert!(matches!(textured.fate, Fate::Undecided { doubt: Doubt::NoPattern, .. }), "its front is orderly");
    assert_eq!(census(&outcomes(&plane("B12345678/S012345678"), SEEDS, 1, 1)[0]), ["zz_breeder=1"]);
}

#[test]
#[ignore = "needs ../shared"]
fn catagolues_soups_have_apgsearchs_cells_and_censuses() {
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/soups.tsv");
    let shape = |cells: Bitmap| {
        let (left, top) = cells.cells().next().unwrap();
        cells.cells().map(|(x, y)| (x - left, y - top)).collect::<Vec<_>>()
    };
    for row in std::fs::read_to_string(table).unwrap().lines().skip(1) {
        let [symmetry, id, rle, objects] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let cells = universe_of(&format!("x = 0, y = 0\n{rle}")).cells().unwrap();
        let soup = catagolue_soup(id, SoupSymmetry::parse(symmetry).unwrap()).unwrap();
        assert!(shape(soup) == shape(cells.into_bitmap(Budget::UNLIMITED).unwrap()), "{symmetry} {id}");
        let (root, number) = id.split_at(id.len() - 1);
        let outcome = outcomes(&plane("B3/S23"), catagolue(root, symmetry), number.parse().unwrap(), 1);
        let mut objects: Vec<_> = objects.split_whitespace().collect();
        objects.sort_by_key(|object| object.split('=').next());
        assert_eq!(census(&outcome[0]), objects, "{symmetry} {id}");
    }
}
