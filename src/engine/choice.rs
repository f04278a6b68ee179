//! Which engine runs a rule on a board.

use parlor_base::{Error, Kind, Result};
use parlor_kernel::{ByteKernel, Kernel, PlaneKernel};
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Board, Cells};
use parlor_text::quote;

use crate::auto::{Auto, Tiled};
use crate::byte_tiles::ByteTiles;
use crate::dense::Dense;
use crate::planes::BitPlanes;
use crate::tiles::Tiles;
use crate::{Engine, EngineChoice, Settings};

/// Life-like rules have engines of their own. The others run on bit planes, or where those do not suit them on bytes.
pub fn new(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    // StreamLife keeps no markings. Where it could run the base rule, HashLife stands in for it.
    if settings.engine == EngineChoice::StreamLife && rule.markings().is_some() && board == Board::Plane {
        return new(cells, rule, board, Settings { engine: EngineChoice::HashLife, ..settings });
    } else if settings.engine == EngineChoice::StreamLife {
        return Ok(Box::new(streamlife(cells, rule, board, settings)?));
    }
    let (is_endless, simd) = (board.grid().is_none(), settings.simd);
    match (rule, board) {
        (&Rule::LifeLike(rule), Board::Bounded(grid)) => {
            Ok(Box::new(Dense::new(cells, rule, grid, settings)?))
        }
        (&Rule::LifeLike(rule), Board::Plane) if !flashes(rule) => {
            on_the_plane::<Tiles>(cells, Kernel::new(rule.without_b0().unwrap_or(rule), simd), settings)
        }
        _ if is_endless && rule.has_b0() && !rule.is_inverted_at(true) => {
            let message = format!(
                "the rule {} brings empty space to life, and would fill an endless board; give it a bounded one",
                quote(rule.to_string())
            );
            Err(Error::new(Kind::Unsupported, message).with_setting("board", "80x25"))
        }
        (Rule::Generations(_) | Rule::Marked(_), Board::Plane) => {
            on_the_plane::<BitPlanes>(cells, ByteKernel::new(rule, true, simd)?, settings)
        }
        (Rule::Tree(_), Board::Plane) => {
            on_the_plane::<ByteTiles>(cells, ByteKernel::new(rule, true, simd)?, settings)
        }
        (_, Board::Plane) if matches!(settings.engine, EngineChoice::Dense | EngineChoice::HashLife) => {
            let engine = if settings.engine == EngineChoice::Dense { "the dense engine" } else { "HashLife" };
            let message = format!(
                "{engine} cannot run the rule {} on the plane; choose another engine",
                quote(rule.to_string())
            );
            Err(Error::new(Kind::Unsupported, message).with_setting("engine", "auto"))
        }
        _ => tiles_alone(cells, rule, board, settings),
    }
}

/// Whether empty space is alive at every other generation.
fn flashes(rule: LifeLike) -> bool {
    rule.without_b0().is_none()
}

fn tiles_alone(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    let is_endless = board.grid().is_none();
    let has_b0 = rule.has_b0() && !is_endless;
    let mut engine: Box<dyn Engine> = match PlaneKernel::new(rule, is_endless, settings.simd) {
        Some(kernel) => Box::new(BitPlanes::on(board, kernel, has_b0, settings)?),
        None => Box::new(ByteTiles::on(
            board,
            ByteKernel::new(rule, is_endless, settings.simd)?,
            has_b0,
            settings,
        )),
    };
    engine.replace(cells)?;
    Ok(engine)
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
