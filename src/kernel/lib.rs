//! One generation of cells on vectors, for all the engines, and the choice of instructions to run it with.
//!
//! - A [`Kernel`] is a two-state rule as a circuit, which treats every bit of a vector as a cell.
//! - A [`PlaneKernel`] runs more states or a longer range, on a plane of bits for each bit of the states.
//! - A [`ByteKernel`] has a byte to a cell: for rule tables, weights and great ranges, and for HashLife's many-state leaves.
//!
//! An engine writes its inner loop once, as a [`Job`] that is generic over the [`Vector`] and the rule's [`Logic`].
//! [`Kernel::run`] compiles it for each of both, and picks one at run time. Everything that a job calls must be
//! `#[inline(always)]`, or it is compiled without the vector instructions.

mod bytes;
mod column;
mod function;
mod logic;
mod planes;
mod table;
mod totalistic;
mod transpose;
#[allow(unsafe_code)] // SIMD.
mod vector;
mod window;

use std::sync::Arc;

use parlor_pattern::rule::{LifeLike, Neighbourhood};

pub use self::bytes::{ByteKernel, Changes, Rectangle, Scratch};
use self::column::Column;
pub use self::column::{VectorRow, VectorRows};
use self::logic::Life;
pub use self::logic::{Line, Logic};
pub use self::planes::{HALO_ROWS, Plane, PlaneKernel, TILE_ROWS, WindowBatch, WindowPlane};
use self::table::LookUp;
use self::totalistic::Totalistic;
pub use self::transpose::{from_natural_order, to_natural_order, transpose_bits};
pub use self::vector::{Simd, Vector};
pub use self::window::Window;

pub trait Job {
    type Output;
    /// Whether its `Line`s are columns, and not rows.
    const HAS_COLUMNS: bool = false;
    fn run<V: Vector>(self, logic: &impl Logic) -> Self::Output;
}

#[derive(Clone)]
enum Circuit {
    Life,
    Totalistic(Totalistic<true>),
    /// On the hexagonal and von Neumann neighbourhoods.
    Sparse(Totalistic<false>),
    /// For lines that are rows, and for columns.
    LookUp(Arc<[LookUp; 2]>),
}

#[derive(Clone)]
pub struct Kernel {
    simd: Simd,
    circuit: Circuit,
}

impl Kernel {
    pub fn new(rule: LifeLike, simd: Simd) -> Self {
        let circuit = match rule {
            LifeLike::LIFE => Circuit::Life,
            LifeLike::Totalistic(counts) if counts.neighbourhood == Neighbourhood::Moore => {
                Circuit::Totalistic(Totalistic::new(counts))
            }
            LifeLike::Totalistic(counts) => Circuit::Sparse(Totalistic::new(counts)),
            LifeLike::Isotropic(_) => {
                Circuit::LookUp(Arc::new([false, true].map(|for_columns| LookUp::new(rule, for_columns))))
            }
        };
        Self { simd, circuit }
    }

    /// The 64-bit words in a vector.
    pub fn words(&self) -> usize {
        self.simd.words()
    }

    /// For a job that only moves cells, and so need not be compiled for each circuit.
    pub fn run_without_rule<J: Job>(&self, job: J) -> J::Output {
        self.simd.run(job, &Life)
    }

    #[inline(always)]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.circuit {
            Circuit::Life => self.simd.run(job, &Life),
            Circuit::Totalistic(logic) => self.simd.run(job, logic),
            Circuit::Sparse(logic) => self.simd.run(job, logic),
            Circuit::LookUp(tables) => self.simd.run(job, &tables[usize::from(J::HAS_COLUMNS)]),
        }
    }
}
