//! `life_mpi` on one rank and on two, and from its costs a model of many.

use std::fs;
use std::process::Command;

use crate::life::game_of_life;
use crate::measure::{self, figure, heading, root, row, scratch, times};

const JOBS: [(&str, &str); 2] = [
    ("A search of 200,000 soups", "--census --soup k_bench --soups 200000"),
    ("A 40000² torus, 512 generations", "--random --seed 1 --board 40000x40000 -g 512 --info"),
];

/// The model's network: a link of 10 Gbit/s for each node, and the time for a message to cross it.
const BYTES_A_SECOND: f64 = 1.25e9;
const LATENCY: f64 = 20e-6;
const WIDTH: u64 = 200_000;

fn mpirun(ranks: u32, arguments: &str) -> Command {
    let mut command = Command::new("mpirun");
    command.env("OMPI_ALLOW_RUN_AS_ROOT", "1").env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    command.args(["--use-hwthread-cpus", "-n", &ranks.to_string()]).arg(root().join("life_mpi"));
    command.args(arguments.split(' '));
    command
}

fn alone(arguments: &str) -> Command {
    let mut command = game_of_life();
    command.args(arguments.split(' ')).args(["--threads", "1"]).current_dir(scratch(""));
    command
}

pub fn run() {
    if measure::try_once(Command::new("make").arg("-C").arg(root()).arg("mpi")).is_none() {
        println!("Skipped: this needs MPI. Get it with `apt-get install libopenmpi-dev openmpi-bin`.");
        return;
    }
    heading(&["Job", "game_of_life, s", "One rank, s (MB)", "Two ranks, s (MB)", "Gain"]);
    for (job, arguments) in JOBS {
        let [plain, one, two] = measure::best([alone(arguments), mpirun(1, arguments), mpirun(2, arguments)]);
        assert!(one.stdout == plain.stdout && two.stdout == plain.stdout, "{job}");
        row(&[job.into(), figure(plain.seconds), one.cost(), two.cost(), times(one.seconds / two.seconds)]);
    }
    model_torus();
    model_search();
}

/// Seconds a generation for one rank, with the time to start taken off.
fn band_cost(rows: u64) -> f64 {
    let generations = 500_000 / rows;
    let job =
        |generations| mpirun(1, &format!("--random --seed 1 --board {WIDTH}x{rows} -g {generations} --info"));
    let [whole, start] = measure::best([job(generations), job(0)]);
    (whole.seconds - start.seconds) / generations as f64
}

/// A band costs a rank the same however many others there are. The model adds the halos and a reduction over all the
/// ranks, as if they hid behind no computing.
fn model_torus() {
    println!("\nA model of 1,000 nodes, with a board {WIDTH} wide:\n");
    let ideal_row = band_cost(15_625) / 15_625.0;
    heading(&["Rows a rank", "A generation, ms", "Efficiency, one rank a node", "64 ranks a node"]);
    for rows in [200_u64, 1000, 5000] {
        let computing = band_cost(rows);
        let depth = (rows / 64).clamp(8, 32) as f64;
        // Only the first and the last rank of a node have a neighbour on another.
        let waiting = |ranks: f64| 2.0 * WIDTH as f64 / 8.0 / BYTES_A_SECOND + ranks.log2() * LATENCY / depth;
        let efficiency =
            |ranks| format!("{:.0}%", 100.0 * ideal_row * rows as f64 / (computing + waiting(ranks)));
        row(&[rows.to_string(), figure(1e3 * computing), efficiency(1e3), efficiency(64e3)]);
    }
}

/// The dealer reads and merges a tally for each order, which takes time by the kinds of object in it.
fn model_search() {
    const TALLIES: usize = 100;
    let names: Vec<_> = (0..TALLIES).map(|index| format!("order-{index}.tally")).collect();
    let mut kinds = 0;
    for (index, name) in names.iter().enumerate() {
        let _ = fs::remove_file(scratch(name));
        let census =
            measure::once(&mut alone(&format!("--census --soup k_{index}_ --soups 5000 --tally {name}")));
        kinds += census.stdout.lines().count();
    }
    let [merging] = measure::best([alone(&format!("--merge {}", names.join(" ")))]);
    println!(
        "\nAn order costs the dealer {} µs for each kind of object in it.",
        figure(1e6 * merging.seconds / kinds as f64)
    );
}
