//! Tests of decomposition, through the public API.

#![expect(clippy::disallowed_methods, reason = "tests need not give the same bits everywhere")]

mod meshes;
mod models;
mod options;
mod outlines;
mod real_files;
mod referee;
mod strokes;

use quickcheck::{Gen, QuickCheck};

/// Runs a property on the same seeds every time. A failure names its seed.
fn for_seeds(count: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(count).quickcheck(property);
}

/// Numbers from 0 to 1.
fn dice(seed: u64) -> impl FnMut() -> f64 {
    let mut source = Gen::from_size_and_seed(100, seed);
    let faces: Vec<u16> = (0..10_007).collect();
    move || f64::from(*source.choose(&faces).unwrap()) / 10_007.0
}
