//! The population at each generation, as CSV.

use std::io::{BufWriter, Write};

use num_bigint::BigUint;

use crate::error::Result;
use crate::life::count::fraction;
use crate::life::universe::Universe;
use crate::progress::Progress;

/// Advances `universe`, with a row for where it starts and for each generation. Only whole rows are written,
/// and after a failure all that were computed are.
pub fn write_populations(
    universe: &mut Universe,
    generations: &BigUint,
    output: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let mut output = BufWriter::new(output);
    let outcome = write_rows(universe, generations, &mut output, progress);
    output.flush()?;
    outcome
}

fn write_rows(
    universe: &mut Universe,
    generations: &BigUint,
    output: &mut impl Write,
    progress: &mut Progress,
) -> Result<()> {
    output.write_all(b"generation,population\n")?;
    let (one, mut done) = (BigUint::from(1u8), BigUint::ZERO);
    loop {
        output.write_all(format!("{},{}\n", universe.generation(), universe.population()?).as_bytes())?;
        if done == *generations {
            return Ok(());
        }
        let part = fraction(&done, generations);
        progress.poll(part)?;
        progress.part(part, part, |progress| universe.step(&one, progress))?;
        done += 1u8;
    }
}
