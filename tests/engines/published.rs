//! Figures that others have published, on each of the plane's engines.

use crate::support::{GUN, fact, table};
use crate::{PLANE_ENGINES, life};

fn numbers(text: &str) -> Vec<i64> {
    text.split(['(', ')', ',', ' ', '/']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn well_known_objects_live_and_move_as_the_lexicon_says() {
    for (row, engine) in table("objects.tsv").iter().flat_map(|row| PLANE_ENGINES.map(|engine| (row, engine)))
    {
        let [name, population, span, outcome, cells] = &row[..] else { panic!("{row:?}") };
        let after = |generations: i64, key: &str| {
            numbers(fact(&life(&format!("--info --engine {engine} -g {generations}"), cells), key))
        };
        let (span, figures) = (numbers(span)[0], numbers(outcome));
        assert_eq!(after(0, "population"), numbers(population), "{name} on {engine}");
        if outcome.starts_with('(') {
            let mut bounds = after(0, "bounds");
            (bounds[0], bounds[1]) = (bounds[0] + 1000 * figures[0], bounds[1] + 1000 * figures[1]);
            assert_eq!(after(1000 * span, "bounds"), bounds, "{name} on {engine}");
        } else {
            let populations = [span, span + 1].map(|generations| after(generations, "population")[0]);
            assert_eq!(populations[..], figures, "{name} on {engine}");
        }
    }
}

/// bgolly and lifelib agree on this figure.
#[test]
fn the_gosper_gun_has_its_population_after_2_to_the_40() {
    assert_eq!(fact(&life("--info -g 2^40", GUN), "population"), "183251938004");
}
