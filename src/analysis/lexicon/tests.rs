use std::collections::{BTreeSet, HashMap};
use std::fs;

use parlor_base::Progress;
use parlor_engine::{Settings, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Cells, Pattern};

use super::*;

type Places = BTreeSet<(i64, i64)>;

/// By now every signal has left its circuit.
const SETTLED: u64 = 2000;

fn mains() -> impl Iterator<Item = Known> {
    let names = names::list().chain(PATTERNS.iter().map(|pattern| text(pattern.0)));
    names.map(|name| Known::first(|listed| listed == name).unwrap())
}

fn universe(known: &Known) -> Universe {
    let pattern = Pattern::new(Cells::Flat(known.cells().unwrap()), Rule::LIFE, Board::Plane);
    Universe::new(pattern, Settings::default()).unwrap()
}

/// Steps `universe`, and gives its cells.
fn after(universe: &mut Universe, generations: u64) -> Places {
    universe.step(&generations.into(), &mut Progress::none()).unwrap();
    universe.cells().unwrap().into_bitmap(Default::default()).unwrap().cells().collect()
}

fn at_origin(cells: impl Iterator<Item = (i64, i64)> + Clone) -> Places {
    let (left, top) = cells.clone().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    cells.map(|(x, y)| (x - left, y - top)).collect()
}

/// The same for cells however they are turned.
fn canonical(cells: &Places) -> Places {
    let turned = |turn: u8| {
        let swapped = cells.iter().map(move |&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        at_origin(
            swapped
                .map(move |(x, y)| (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y })),
        )
    };
    (0..8).map(turned).min().unwrap()
}

/// The class that it shows by coming back to its first shape within `limit` generations.
fn periodic_class(known: &Known, limit: u64) -> Option<Class> {
    let mut universe = universe(known);
    let start = after(&mut universe, 0);
    let shape = at_origin(start.iter().copied());
    (1..=limit).find_map(|period| match after(&mut universe, 1) {
        cells if cells == start => {
            Some(if period == 1 { Class::StillLife } else { Class::Oscillator(period) })
        }
        cells if cells.len() == shape.len() && at_origin(cells.iter().copied()) == shape => {
            Some(Class::Spaceship(period))
        }
        _ => None,
    })
}

/// Whether what lies in its first rectangle has just that period, once it has settled.
fn stands_with_period(known: &Known, period: u64) -> bool {
    let mut universe = universe(known);
    let start = after(&mut universe, 0);
    let (right, bottom) = start.iter().fold((0, 0), |most, cell| (most.0.max(cell.0), most.1.max(cell.1)));
    let inside = |(x, y): &(i64, i64)| (0..=right).contains(x) && (0..=bottom).contains(y);
    let mut part_after =
        |generations| Places::from_iter(after(&mut universe, generations).into_iter().filter(inside));
    let first = part_after(SETTLED);
    let mut shorter = (1..period).filter(|part| period.is_multiple_of(*part));
    part_after(period) == first
        && shorter.all(|part| [part_after(part) != first, part_after(period - part) == first] == [true; 2])
}

/// The cells that are farthest in one direction.
fn front(cells: &Places, (dx, dy): (i64, i64)) -> Places {
    let reach = |&(x, y): &(i64, i64)| x * dx + y * dy;
    let farthest = cells.iter().map(reach).max().unwrap();
    cells.iter().copied().filter(|cell| reach(cell) > farthest - 40).collect()
}

fn is_true_to_its_class(known: &Known) -> bool {
    let mut universe = universe(known);
    let start = after(&mut universe, 0);
    match known.class {
        Class::StillLife | Class::Oscillator(_) | Class::Spaceship(_) => {
            periodic_class(known, known.class.period().unwrap()) == Some(known.class)
        }
        Class::Gun(period) => {
            stands_with_period(known, period)
                && after(&mut universe, SETTLED).len() < after(&mut universe, period).len()
        }
        Class::Puffer(period) => {
            let [first, second, third] =
                [3 * SETTLED, period, SETTLED].map(|wait| after(&mut universe, wait));
            let has_moved_on = |way| {
                let (old, new) = (front(&first, way), front(&second, way));
                old != new && at_origin(old.iter().copied()) == at_origin(new.iter().copied())
            };
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(has_moved_on) && first.len() < third.len()
        }
        Class::Breeder => {
            3 * after(&mut universe, 2 * SETTLED).len() < after(&mut universe, 2 * SETTLED).len()
        }
        Class::Methuselah => start.len() <= 20 && after(&mut universe, 100) != after(&mut universe, 2),
        // A stable conduit's own output may wreck it later, where nothing is there to take that.
        Class::Circuit(period) => {
            let mut times = [45, 100, SETTLED].into_iter().map(|wait| wait.next_multiple_of(period));
            let stands =
                times.any(|wait| 3 * after(&mut universe, wait).intersection(&start).count() > start.len());
            stands
                && periodic_class(known, period).is_none()
                && (period == 1 || stands_with_period(known, period))
        }
        Class::Other => periodic_class(known, 30).is_none(),
    }
}

#[test]
fn every_pattern_is_of_its_kind_and_period_when_it_is_run() {
    let untrue = mains().filter(|known| !is_true_to_its_class(known));
    assert_eq!(Vec::from_iter(untrue.map(|known| (known.name, known.class))), []);
}

#[test]
fn no_pattern_is_stored_twice_in_any_turn_or_phase() {
    let mut seen = HashMap::new();
    for known in mains() {
        let mut universe = universe(&known);
        let phases = match known.class {
            Class::Oscillator(period) | Class::Spaceship(period) => period,
            _ => 1,
        };
        let phases = Vec::from_iter((0..phases).map(|phase| after(&mut universe, phase.min(1))));
        let least = phases.iter().map(Places::len).min();
        let smallest = phases.iter().filter(|cells| Some(cells.len()) == least).map(canonical).min();
        assert_eq!(seen.insert(smallest, known.name), None, "{}", known.name);
    }
}

#[test]
fn every_listed_name_is_its_own_in_any_case_and_spacing() {
    let names = Vec::from_iter((0..).map_while(listed).map(text));
    assert!(names.iter().copied().eq(all_names()));
    assert_eq!(
        BTreeSet::from_iter(names.iter().map(|name| String::from_iter(letters(name)))).len(),
        names.len()
    );
    for (alias, main) in ALIASES {
        assert_eq!(Known::find(&text(alias).to_uppercase().replace([' ', '-'], "_")).unwrap().name, *main);
    }
}

#[test]
fn the_usual_names_give_the_usual_patterns() {
    for (name, class, population) in [
        ("lwss", Class::Spaceship(4), 12),
        ("pi-heptomino", Class::Methuselah, 7),
        ("fishhook", Class::StillLife, 7),
        ("eater", Class::StillLife, 7),
        ("century", Class::Methuselah, 6),
        ("buckaroo", Class::Circuit(30), 28),
        ("syringe", Class::Circuit(1), 77),
        ("space rake", Class::Puffer(20), 65),
        (" gosper  GliderGun", Class::Gun(30), 36),
        ("simkin glider gun", Class::Gun(120), 36),
    ] {
        let known = Known::find(name).unwrap();
        assert_eq!((known.class, known.cells().unwrap().population()), (class, population), "{name}");
    }
}

#[test]
fn a_near_miss_suggests_the_name() {
    assert_eq!(Known::find("pulsra").err().unwrap().message, "no object is called 'pulsra'; try 'pulsar'");
    assert_eq!(["buckeroo", "gun simkin"].map(nearest), [Some("buckaroo"), Some("Simkin gun")]);
    assert_eq!(["", "---", "results.rle"].map(nearest), [None; 3]);
}

#[test]
#[ignore = "needs golly"]
fn every_entry_that_the_lexicon_illustrates_opens_as_its_diagram() {
    // These open as the object that is usually meant, or have a diagram that is no grid.
    const UNLIKE: [&str; 5] = ["eater", "macrocell", "rle", "Simkin glider gun", "Snark"];
    let pages =
        fs::read_dir("/usr/share/golly/Help/Lexicon").unwrap().map(|page| fs::read(page.unwrap().path()));
    let lexicon = String::from_iter(pages.map(|page| String::from_utf8_lossy(&page.unwrap()).into_owned()));
    let mut count = 0;
    for entry in lexicon.split(":</a><b>").skip(1) {
        let Some((_, diagram)) = entry.split_once("\"lexpatt:\">") else { continue };
        let name = entry.split_once("</b>").unwrap().0;
        let known = Known::find(name).unwrap();
        let rows = diagram.split_once("</a>").unwrap().0.lines().zip(0..);
        let row = |(row, y): (&str, i64)| {
            Vec::from_iter(row.bytes().zip(0..).filter(|cell| cell.0 != b'.').map(|cell| (cell.1, y)))
        };
        let (drawn, mut universe) = (canonical(&rows.flat_map(row).collect()), universe(&known));
        let mut phases =
            (0..known.class.period().unwrap_or(1)).map(|phase| after(&mut universe, phase.min(1)));
        assert!(UNLIKE.contains(&name) || phases.any(|cells| canonical(&cells) == drawn), "{name}");
        count += 1;
    }
    assert_eq!(count, 685);
}
