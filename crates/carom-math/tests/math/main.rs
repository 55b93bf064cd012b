//! Lanes against single values, and single values against closed forms, glam and double precision.

#![expect(clippy::disallowed_methods, reason = "the platform's own functions are the independent reference")]

mod aligned;
mod batches;
mod geometry;
mod growth;
mod interop;
mod lanes;
mod matrices;
mod rotations;
mod samples;
mod table;
mod vectors;

use quickcheck::{Gen, QuickCheck, Testable};

/// Runs a property on the same cases every time.
fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(300).quickcheck(property);
}

/// Calls a generic function for each type of lanes, and for single values.
macro_rules! at_every_width {
    ($test:ident) => {
        $test::<f32>();
        $test::<f64>();
        $test::<carom_math::F32x4>();
        $test::<carom_math::F32x8>();
        $test::<carom_math::F32x16>();
        $test::<carom_math::F64x4>();
        $test::<carom_math::F64x8>();
    };
}
use at_every_width;
