//! The population at each generation, as CSV.

use std::io::{BufWriter, Write};

use num_bigint::BigUint;

use crate::error::Result;
use crate::life::count::fraction;
use crate::life::universe::Universe;
use crate::progress::Progress;

/// Advances `universe`, with a row for where it starts and for each generation. Only whole rows are written.
pub fn write_populations(
    universe: &mut Universe,
    generations: &BigUint,
    output: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let mut output = BufWriter::new(output);
    output.write_all(b"generation,population\n")?;
    let (one, mut done) = (BigUint::from(1u8), BigUint::ZERO);
    loop {
        output.write_all(format!("{},{}\n", universe.generation(), universe.population()?).as_bytes())?;
        if done == *generations {
            return Ok(output.flush()?);
        }
        let share = fraction(&done, generations);
        progress.poll(share)?;
        progress.part(share, share, |progress| universe.step(&one, progress))?;
        done += 1u8;
    }
}
