//! The population at each generation, as CSV.

use std::io::{BufWriter, Write};

use num_bigint::BigUint;
use parlor_base::{Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::count::fraction;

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
    let one = BigUint::from(1u8);
    let mut done = BigUint::ZERO;
    write_row(universe, output)?;
    while done < *generations {
        let part = fraction(&done, generations);
        let before = universe.generation().clone();
        progress.poll(part)?;
        let outcome = progress.part(part, part, |progress| universe.step(&one, progress));
        // An engine may finish the generation in which it is stopped.
        if *universe.generation() != before {
            write_row(universe, output)?;
        }
        outcome?;
        done += 1u8;
    }
    Ok(())
}

fn write_row(universe: &Universe, output: &mut impl Write) -> Result<()> {
    Ok(output.write_all(format!("{},{}\n", universe.generation(), universe.population()?).as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::universe_of;

    #[test]
    fn the_rows_end_at_the_universes_generation_wherever_it_is_stopped() {
        for (rule, polls) in (0..12).flat_map(|polls| [("B3/S23:T80,25", polls), ("B3/S23", polls)]) {
            let mut universe = universe_of(&format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
            let mut rows = Vec::new();
            let write =
                |progress: &mut Progress| write_populations(&mut universe, &99u8.into(), &mut rows, progress);
            assert!(Progress::none().rationed(polls, write).is_err());
            let last = format!("\n{},5\n", universe.generation());
            assert!(rows.ends_with(last.as_bytes()), "{rule}, after {polls} polls");
        }
    }
}
