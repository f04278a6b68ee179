use super::{Outcome, Searcher, Source};
use crate::budget::Budget;
use crate::life::analysis::identify::{Effort, Request};
use crate::life::analysis::run::World;
use crate::life::pattern::Bitmap;
use crate::life::soup::{SoupSymmetry, catagolue_soup};
use crate::life::testing::universe_of;
use crate::progress::Progress;

fn plane(rule: &str) -> World {
    World::of(&universe_of(&format!("x = 0, y = 0, rule = {rule}\n!")))
}

fn outcomes(world: &World, source: Source, first: u64, count: u64) -> Vec<Outcome> {
    let mut searcher = Searcher::new(world, Effort::new(Request::default()).brief(), source).unwrap();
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

#[test]
#[ignore = "needs ../shared"]
fn catagolues_soups_have_apgsearchs_cells_and_censuses() {
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/soups.tsv");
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
