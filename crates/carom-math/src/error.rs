//! Why input was refused.

use core::fmt::{self, Display, Formatter};

/// Input from which no camera or batch can be made. Plain arithmetic is not checked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MathError {
    /// A number is out of range.
    #[error("{what} must be {expected}, but is {}", Short(*value))]
    #[non_exhaustive]
    Invalid {
        /// Which number.
        what: &'static str,
        /// What it has to be.
        expected: &'static str,
        /// What it is.
        value: f64,
    },
    /// Two batches that are taken item by item differ in length.
    #[error("the batches must have the same length, but have {first} and {second} items")]
    #[non_exhaustive]
    UnequalLengths {
        /// The length of the batch whose method was called.
        first: usize,
        /// The length of the other.
        second: usize,
    },
}

/// Shows a number as it was typed: without the digits that widening an `f32` adds, and without rows of zeros.
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (double, single) = (self.0, self.0 as f32);
        let plain = double == 0.0 || (1e-4..1e6).contains(&double.abs());
        match (f64::from(single) == double, plain) {
            (true, true) => write!(out, "{single}"),
            (true, false) => write!(out, "{single:e}"),
            (false, true) => write!(out, "{double}"),
            (false, false) => write!(out, "{double:e}"),
        }
    }
}
