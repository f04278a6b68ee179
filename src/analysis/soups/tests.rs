use parlor_base::{Budget, Progress};
use parlor_engine::{Settings, Universe};
use parlor_kernel::Simd;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Board, Cells, Pattern, SoupSymmetry, catagolue_soup};

use super::alone::Alone;
use super::batch::Batch;
use super::{Outcome, Searcher, Source};
use crate::census::census as census_of_one;
use crate::identify::{Doubt, Effort, Fate, Request, examine, identify};
use crate::run::World;
use crate::testing::universe_of;

fn plane(rule: &str) -> World {
    World::of(&universe_of(&format!("x = 0, y = 0, rule = {rule}\n!")))
}

fn outcomes(world: &World, source: Source, first: u64, count: u64) -> Vec<Outcome> {
    let mut searcher = Searcher::new(world, Effort::of_a_soup(Request::default()), source).unwrap();
    let mut outcomes = Vec::new();
    let mut each = |number, outcome: &Outcome| {
        assert_eq!(number, first + outcomes.len() as u64);
        outcomes.push(outcome.clone());
        Ok(())
    };
    searcher.run(first, count, &mut Progress::none(), &mut each).unwrap();
    outcomes
}

fn catagolue(root: &str, symmetry: &str) -> Source {
    Source::Catagolue { root: root.into(), symmetry: SoupSymmetry::parse(symmetry).unwrap() }
}

fn census(outcome: &Outcome) -> Vec<String> {
    outcome.objects.iter().map(|(label, count)| format!("{}={count}", label.apgcode)).collect()
}

const SEEDS: Source = Source::Seeds { density: 0.5 };
const BLOCK_LAYER: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const GLIDER_MAKER: &str = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

/// The census of one pattern as a soup, from a `generation`, in the order of its codes.
fn as_a_soup(cells: Bitmap, rule: &str, generation: u64) -> Vec<String> {
    let pattern = Pattern::new(Cells::Flat(cells), Rule::parse(rule).unwrap().rule, Board::Plane);
    let mut universe = Universe::new(pattern, Settings::default()).unwrap();
    universe.step(&generation.into(), &mut Progress::none()).unwrap();
    let request = Request { is_soup: true, ..Request::default() };
    let mut entries = census_of_one(&universe, request, &mut Progress::none()).unwrap().objects.unwrap();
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
        ("B3/S23", SEEDS, 100),
        ("B3/S23", catagolue("a", "D4_+1"), 30),
        ("B3/S23", catagolue("a", "1x256"), 10),
        ("B3678/S34678", SEEDS, 30),
        ("B2-a/S12", SEEDS, 10),
        ("B2/S34H", SEEDS, 30),
    ];
    for (rule, source, count) in searches {
        let (world, effort, progress) =
            (plane(rule), Effort::of_a_soup(Request::default()), &mut Progress::none());
        let mut alone = Alone::new(world.clone(), effort).unwrap();
        let expected =
            Vec::from_iter((0..count).map(|number| alone.outcome(&source, number, progress).unwrap()));
        for simd in Simd::available() {
            let (mut batch, mut numbers, mut settled) =
                (Batch::new(&world, effort, simd).unwrap().unwrap(), 0..count, 0);
            while !(numbers.is_empty() && batch.is_empty()) {
                while batch.has_room()
                    && let Some(number) = numbers.next()
                {
                    batch.add(number, &source.on_the_plane(number).unwrap());
                }
                let mut ended = |number: u64, objects: Option<_>| {
                    settled += u64::from(objects.is_some());
                    assert!(
                        objects.is_none_or(|objects| objects == expected[number as usize].objects),
                        "{rule} {simd:?} {number}"
                    );
                    Ok(())
                };
                batch.advance(progress, &mut ended).unwrap();
            }
            assert!(2 * settled > count, "{rule} {simd:?}: the batch settled only {settled}");
        }
    }
}

#[test]
fn an_outcome_is_the_same_on_any_threads_and_in_any_company() {
    let on = |threads| World { settings: Settings { threads, ..Settings::default() }, ..plane("B3/S23") };
    let whole = outcomes(&on(1), catagolue("b", "C1"), 0, 150);
    assert_eq!(outcomes(&on(3), catagolue("b", "C1"), 0, 150), whole);
    assert_eq!(outcomes(&on(1), catagolue("b", "C1"), 71, 2), whole[71..73]);
}

#[test]
fn a_long_life_is_noted_as_identify_gives_it() {
    let [short, long] = &outcomes(&plane("B3/S23"), catagolue("k_a", "C1"), 5254, 2)[..] else { panic!() };
    let soup = Cells::Flat(catagolue_soup("k_a5255", SoupSymmetry::C1).unwrap());
    let soup = Universe::new(Pattern::new(soup, Rule::LIFE, Board::Plane), Settings::default()).unwrap();
    let report = identify(&soup, Request::default(), &mut Progress::none()).unwrap().text();
    assert!(report.contains("settles at: 13348\n"), "{report}");
    assert_eq!([short.lifespan, long.lifespan], [None, Some(13348)]);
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
fn an_explosion_is_given_up_early_and_only_a_search_of_ids_names_it() {
    for rule in ["B2/S", "B3/S12345"] {
        let world = plane(rule);
        let start = catagolue_soup("c0", SoupSymmetry::C1).unwrap().into();
        let examined =
            examine(&world, &start, Effort::of_a_soup(Request::default()), &mut Progress::none()).unwrap();
        assert!(examined.populations.iter().sum::<u64>() < 1 << 24, "{rule}");
        assert_eq!(census(&outcomes(&world, catagolue("c", "C1"), 0, 1)[0]), ["zz_explosive=1"]);
        assert_eq!(census(&outcomes(&world, SEEDS, 1, 1)[0]), ["zz_undecided=1"]);
    }
    let start = SEEDS.on_the_plane(1).unwrap().into();
    let effort = Effort::of_a_soup(Request { limit: 300, ..Request::default() });
    let textured = examine(&plane("B2/S2345678"), &start, effort, &mut Progress::none()).unwrap();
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
