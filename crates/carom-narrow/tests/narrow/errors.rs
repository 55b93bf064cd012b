//! What `manifolds` refuses, and the extremes that it takes.

use crate::samples::*;
use carom_narrow::QueryError;

fn triangle<S: Dim>() -> Shape<S> {
    Shape::mesh([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(S::vector), [[0, 1, 2]]).unwrap()
}

fn a_bad_pose_or_margin_is_refused_by_its_value<S: Dim>() {
    let (block, good) = (cuboid::<S>([1.0; 3]), Pose::IDENTITY);
    let turned = |part: f32| Pose { rotation: Packed::from_fields(|_| part), ..good };
    for (pose, margin, words) in [
        (S::at([f32::NAN, 0.0, 0.0]), 0.0, ["position", "NaN"]),
        (S::at([0.0, f32::INFINITY, 0.0]), 0.0, ["position", "inf"]),
        (S::at([0.0, -3e38, 0.0]), 0.0, ["position", "-3e38"]),
        (turned(0.0), 0.0, ["rotation", "0.0"]),
        (turned(f32::NAN), 0.0, ["rotation", "NaN"]),
        (good, -0.5, ["margin", "-0.5"]),
        (good, f32::NAN, ["margin", "NaN"]),
        (good, f32::INFINITY, ["margin", "inf"]),
    ] {
        for [a, b] in [[pose, good], [good, pose]] {
            let message = manifolds(&block, a, &block, b, margin).unwrap_err().to_string();
            assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
        }
    }
}

fn half_spaces_that_cross_have_no_depth<S: Dim>() {
    let [floor, wall] =
        [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]].map(|normal| Shape::<S>::half_space(S::vector(normal)).unwrap());
    assert_eq!(manifolds(&floor, Pose::IDENTITY, &wall, Pose::IDENTITY, 0.0).unwrap_err(), QueryError::NoDepth);
}

fn shapes_at_the_ends_of_the_range_do_not_touch<S: Dim>() {
    let shapes = Dice::new(1).solids::<S>();
    for (a, b) in shapes.iter().chain([&triangle()]).flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for far in [1e5, 1e10, 1e15] {
            let found = manifolds(a, S::pose([-far; 3], [0.3; 3]), b, S::at([far; 3]), 1.0).unwrap();
            assert!(found.is_empty(), "{found:?}: {a:?} and {b:?} at {far}");
        }
    }
}

in_2d_and_3d!(
    a_bad_pose_or_margin_is_refused_by_its_value,
    half_spaces_that_cross_have_no_depth,
    shapes_at_the_ends_of_the_range_do_not_touch,
);
