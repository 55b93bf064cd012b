//! A saved shape is the same shape.

use crate::kinds::*;
use crate::samples::{Dice, for_seeds};

fn assert_comes_back<S: Any>(shape: &Shape<S>) {
    let loaded = Shape::<S>::from_bytes(&shape.to_bytes()).unwrap_or_else(|error| panic!("{error}: {shape:?}"));
    assert_eq!(format!("{loaded:?}"), format!("{shape:?}"));
    let mass = |shape: &Shape<S>| format!("{:?}", (shape.mass_properties(Scalar::ONE), shape.is_solid()));
    assert_eq!(mass(&loaded), mass(shape));
}

fn every_kind<S: Any>(seed: u64) {
    let dice = &mut Dice::new(seed);
    let size = [0.1, 1.0, 300.0][dice.below(3) as usize];
    (0..KINDS).for_each(|kind| assert_comes_back(&shape::<S>(kind, size, seed.is_multiple_of(2), dice)));
}

#[test]
fn every_kind_of_shape_comes_back_to_the_bit() {
    [every_kind::<D2<f32>>, every_kind::<D3<f32>>, every_kind::<D2<f64>>, every_kind::<D3<f64>>]
        .into_iter()
        .for_each(|property| for_seeds(40, property));
}

/// Needles, sheets and noisy boxes, turned and far from their origin.
fn awkward_hull<S: Any>(seed: u64) {
    let dice = &mut Dice::new(seed);
    let sizes = [(); 3].map(|()| [1e-3, 0.03, 1.0, 1.0, 200.0][dice.below(5) as usize]);
    let (noise, reach) =
        ([0.0, 1e-7, 1e-6, 1e-5, 1e-3, 1.0][dice.below(6) as usize], [0.0, 3.0, 1e3][seed as usize % 3]);
    let pose = Pose::<S>::new(S::point(dice.within(reach)), S::turned(dice.within(2.0)));
    let points = Vec::from_iter((0..4 + dice.below(200)).map(|_| {
        let xyz = sizes.map(|size| size * (dice.below(3) as f32 - 1.0 + dice.between(-noise, noise)));
        pose.position + pose.rotation * S::point(xyz)
    }));
    Shape::<S>::hull(points).iter().for_each(assert_comes_back);
}

#[test]
fn every_hull_that_can_be_built_passes_the_readers_checks() {
    let cases = std::env::var("CAROM_CASES").map_or(500, |cases| cases.parse().unwrap());
    [awkward_hull::<D2<f32>>, awkward_hull::<D3<f32>>, awkward_hull::<D3<f64>>]
        .into_iter()
        .for_each(|property| for_seeds(cases, property));
}
