//! Which engine runs a rule on a board.

use parlor_base::{Error, Kind, Result};
use parlor_kernel::{ByteKernel, Kernel};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Cells};
use parlor_text::quote;

use crate::auto::{Auto, Tiled};
use crate::byte_tiles::ByteTiles;
use crate::dense::Dense;
use crate::tiles::Tiles;
use crate::{Engine, EngineChoice, Settings, b0};

/// Life-like rules have a bit to a cell wherever they can, and all others a byte.
pub fn new(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    // StreamLife keeps no markings. Where it could run the base rule, HashLife stands in for it.
    if settings.engine == EngineChoice::StreamLife && rule.markings().is_some() && board == Board::Plane {
        return new(cells, rule, board, Settings { engine: EngineChoice::HashLife, ..settings });
    } else if settings.engine == EngineChoice::StreamLife {
        return Ok(Box::new(streamlife(cells, rule, board, settings)?));
    }
    let (kernel, has_b0) = match (rule.life_like(), board) {
        (Some(rule), Board::Bounded(grid)) => return Ok(Box::new(Dense::new(cells, rule, grid, settings)?)),
        (Some(rule), Board::Plane) if !rule.has_b0() => {
            return on_the_plane::<Tiles>(cells, Kernel::new(rule, settings.simd), settings);
        }
        (Some(rule), _) if rule.has_b0() => match b0::emulated(rule) {
            [even, odd] if even == odd => return new(cells, &Rule::LifeLike(even), board, settings),
            rules => (ByteKernel::alternating(rules, settings.simd), false),
        },
        (_, Board::Plane | Board::Tube(_)) if rule.has_b0() && !rule.is_inverted_at(true) => {
            let message = format!(
                "the rule {} brings empty space to life, and would fill an endless board; give it a bounded one",
                quote(rule.to_string())
            );
            return Err(Error::new(Kind::Unsupported, message).with_setting("board", "80x25"));
        }
        _ => {
            let is_endless = board.grid().is_none();
            (ByteKernel::new(rule, is_endless, settings.simd)?, rule.has_b0() && !is_endless)
        }
    };
    match (board, settings.engine) {
        (Board::Plane, choice) if kernel.can_hash() || choice == EngineChoice::Dense => {
            on_the_plane::<ByteTiles>(cells, kernel, settings)
        }
        (Board::Plane, EngineChoice::HashLife) => {
            let message =
                format!("HashLife cannot run the rule {}; choose another engine", quote(rule.to_string()));
            Err(Error::new(Kind::Unsupported, message).with_setting("engine", "auto"))
        }
        _ => Ok(Box::new(ByteTiles::on(
            board,
            &cells.into_bytemap(settings.budget)?,
            kernel,
            has_b0,
            settings,
        )?)),
    }
}

fn streamlife(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Auto<Tiles>> {
    let refusal = match (rule.life_like(), board) {
        (Some(rule), Board::Plane) if !rule.has_b0() => {
            return Auto::new(cells, Kernel::new(rule, settings.simd), settings);
        }
        (_, Board::Plane) => {
            format!("runs only Life-like rules without B0, and not {}", quote(rule.to_string()))
        }
        _ => "runs only on the plane, and this board has edges".into(),
    };
    let message = format!("StreamLife {refusal}; choose another engine");
    Err(Error::new(Kind::Unsupported, message).with_setting("engine", "auto"))
}

fn on_the_plane<T: Tiled + 'static>(
    cells: Cells,
    kernel: T::Kernel,
    settings: Settings,
) -> Result<Box<dyn Engine>> {
    Ok(Box::new(Auto::<T>::new(cells, kernel, settings)?))
}
