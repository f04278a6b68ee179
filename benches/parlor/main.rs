//! `make bench`: the programs that `make` built, timed in turns with their peers.
//!
//! Name sections to run only those: `make bench SECTIONS="plane yalda"`. `PARLOR_BASELINE` names the folder of
//! another build to compare with, and `APGSEARCH` that program.

mod apgsearch;
mod bounded;
mod collection;
mod collisions;
mod jobs;
mod life;
mod limit;
mod measure;
mod mpi;
mod plane;
mod search;
mod soups;
mod states;
mod streams;
mod yalda;

const SECTIONS: &[(&str, fn())] = &[
    ("classic", bounded::classic),
    ("tori", bounded::tori),
    ("rules", bounded::rules),
    ("plane", plane::stepping),
    ("reading", plane::reading),
    ("streams", streams::run),
    ("collection", collection::run),
    ("yalda", yalda::run),
    ("soups", soups::census),
    ("apgsearch", apgsearch::run),
    ("identify", soups::identify),
    ("collisions", collisions::collisions),
    ("boxes", collisions::boxes),
    ("search", search::run),
    ("mpi", mpi::run),
    ("states", states::tori),
    ("tables", states::tables),
    ("threads", jobs::by_threads),
    ("baseline", jobs::against_baseline),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no section {unknown}; there are {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            section();
        }
    }
}
