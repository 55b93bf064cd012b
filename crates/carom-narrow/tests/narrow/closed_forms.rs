//! Contacts that can be worked out by hand.

use crate::samples::*;
use carom_math::D3;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

/// The second shape is at `pose`, and touches at just these points, all with this gap.
#[track_caller]
fn assert_touches<S: Dim>([a, b]: [&Shape<S>; 2], pose: Pose<S>, normal: [f32; 3], gap: f32, points: &[[f32; 3]]) {
    let found = manifolds(a, Pose::IDENTITY, b, pose, 0.01).unwrap();
    let is_at = |point: S::Vector, place: &[f32; 3]| (point - S::vector(*place)).length() < 1e-5;
    assert!(found.len() == 1 && is_at(found[0].normal, &normal), "{found:?}");
    assert!(points.iter().all(|place| found[0].points().iter().any(|point| is_at(point.position, place))), "{found:?}");
    for point in found[0].points() {
        assert!(points.iter().any(|place| is_at(point.position, place)), "{found:?}");
        assert_near(point.gap, gap, 1e-5);
    }
}

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// A cuboid, and a hull of the same form.
fn blocks<S: Dim>([x, y, z]: [f32; 3]) -> [Shape<S>; 2] {
    let corners = [-x, x].into_iter().flat_map(|x| [[x, y, z], [x, y, -z], [x, -y, z], [x, -y, -z]]);
    [cuboid([x, y, z]), Shape::hull(corners.map(S::vector)).unwrap()]
}

fn two_balls_touch_on_the_line_between_their_centers<S: Dim>() {
    let (a, b) = (Shape::<S>::ball(2.0).unwrap(), Shape::ball(3.2).unwrap());
    assert_touches([&a, &b], S::at([3.0, 4.0, 0.0]), [0.6, 0.8, 0.0], -0.2, &[[1.14, 1.52, 0.0]]);
}

fn a_ball_touches_a_capsule_at_its_side_or_its_cap<S: Dim>() {
    let shapes = [&Shape::<S>::capsule(1.0, 0.5).unwrap(), &Shape::ball(0.6).unwrap()];
    assert_touches(shapes, S::at([1.0, 0.7, 0.0]), [1.0, 0.0, 0.0], -0.1, &[[0.45, 0.7, 0.0]]);
    assert_touches(shapes, S::at([0.6, 1.8, 0.0]), [0.6, 0.8, 0.0], -0.1, &[[0.27, 1.36, 0.0]]);
}

fn a_ball_touches_a_block_on_a_face_at_an_edge_or_from_inside<S: Dim>() {
    for block in blocks::<S>([2.0, 1.0, 3.0]) {
        let shapes = [&block, &Shape::ball(0.6).unwrap()];
        assert_touches(shapes, S::at([0.3, 1.5, 0.2]), UP, -0.1, &[[0.3, 0.95, 0.2]]);
        assert_touches(shapes, S::at([2.3, 1.4, 0.2]), [0.6, 0.8, 0.0], -0.1, &[[1.97, 0.96, 0.2]]);
        assert_touches(shapes, S::at([0.3, 0.8, 0.2]), UP, -0.8, &[[0.3, 0.6, 0.2]]);
    }
}

fn a_lying_capsule_touches_at_both_ends_of_the_part_that_is_supported<S: Dim>() {
    let (capsule, lying) = (Shape::<S>::capsule(1.0, 0.5).unwrap(), [0.0, 0.0, FRAC_PI_2]);
    for block in blocks::<S>([2.0, 1.0, 3.0]) {
        let pose = |x| S::pose([x, 1.48, 0.0], lying);
        assert_touches([&block, &capsule], pose(0.0), UP, -0.02, &[[-1.0, 0.99, 0.0], [1.0, 0.99, 0.0]]);
        assert_touches([&block, &capsule], pose(1.5), UP, -0.02, &[[0.5, 0.99, 0.0], [2.0, 0.99, 0.0]]);
    }
    let points = [[0.49, -0.6, 0.0], [0.49, 1.0, 0.0]];
    assert_touches([&capsule, &capsule], S::at([0.98, 0.4, 0.0]), [1.0, 0.0, 0.0], -0.02, &points);
}

fn two_blocks_touch_at_the_corners_of_what_their_faces_share<S: Dim>() {
    for (a, b) in blocks::<S>([1.0; 3]).iter().flat_map(|a| blocks([0.5; 3]).map(|b| (a, b))) {
        let points = [[0.3, 0.99, -0.4], [1.0, 0.99, -0.4], [0.3, 0.99, 0.6], [1.0, 0.99, 0.6]];
        assert_touches([a, &b], S::at([0.8, 1.48, 0.1]), UP, -0.02, &points);
        let on_edge = S::pose([0.2, 0.98 + 0.5 * SQRT_2, 0.0], [0.0, 0.0, FRAC_PI_4]);
        assert_touches([a, &b], on_edge, UP, -0.02, &[[0.2, 0.99, -0.5], [0.2, 0.99, 0.5]]);
    }
}

fn a_point_keeps_its_id_while_the_same_features_touch<S: Dim>() {
    let [cuboid, hull] = blocks::<S>([0.5; 3]);
    let log = Shape::capsule(0.4, 0.5).unwrap();
    // In the middle of the face, and over its edge.
    for (table, x) in blocks::<S>([2.0, 1.0, 2.0]).iter().flat_map(|table| [(table, 0.0), (table, 1.8)]) {
        for shape in [&cuboid, &hull, &log] {
            let [before, after] = [0.003, 0.005].map(|shift| {
                let pose = S::pose([x + 5.0 * shift, 1.49 - shift, shift], [shift, 0.0, FRAC_PI_2 + shift]);
                manifolds(table, Pose::IDENTITY, shape, pose, 0.02).unwrap()[0].points().to_vec()
            });
            assert_eq!(before.len(), after.len());
            for (old, new) in before.iter().flat_map(|old| after.iter().map(move |new| (old, new))) {
                assert_eq!(old.id == new.id, (old.position - new.position).length() < 0.05, "{before:?} {after:?}");
            }
        }
    }
}

fn contacts_scale_with_the_shapes<S: Dim>() {
    for scale in [1e-5, 1e-2, 1e3, 1e5] {
        let [cuboid, hull] = blocks::<S>([scale; 3]);
        for shape in
            [Shape::ball(scale), Shape::capsule(0.5 * scale, 0.5 * scale), Ok(cuboid.clone()), Ok(hull.clone())]
        {
            for block in [&cuboid, &hull] {
                let pose = S::at([0.3, 1.9, 0.2].map(|part| part * scale));
                let found = manifolds(block, Pose::IDENTITY, shape.as_ref().unwrap(), pose, 0.0).unwrap();
                assert_near(found[0].normal[1], 1.0, 1e-5);
                assert_near(deepest(&found) / scale, -0.1, 1e-5);
            }
        }
    }
}

in_2d_and_3d!(
    two_balls_touch_on_the_line_between_their_centers,
    a_ball_touches_a_capsule_at_its_side_or_its_cap,
    a_ball_touches_a_block_on_a_face_at_an_edge_or_from_inside,
    a_lying_capsule_touches_at_both_ends_of_the_part_that_is_supported,
    two_blocks_touch_at_the_corners_of_what_their_faces_share,
    a_point_keeps_its_id_while_the_same_features_touch,
    contacts_scale_with_the_shapes,
);

#[test]
fn crossed_edges_and_crossed_capsules_touch_at_one_point() {
    for block in blocks::<D3<f32>>([1.0; 3]) {
        let [below, above] =
            [D3::pose([0.0; 3], [FRAC_PI_4, 0.0, 0.0]), D3::pose([0.3, 2.8, 0.2], [0.0, 0.0, FRAC_PI_4])];
        let found = manifolds(&block, below, &block, above, 0.0).unwrap();
        assert_near(found[0].normal.y, 1.0, 1e-5);
        assert_near(deepest(&found), 2.8 - 2.0 * SQRT_2, 1e-5);
        for point in found[0].points() {
            assert_near((point.position - D3::vector([0.3, 1.4, 0.0])).length(), 0.0, 0.03);
        }
    }
    let (capsule, across) = (Shape::capsule(1.0, 0.5).unwrap(), D3::pose([0.2, 0.3, 0.9], [0.0, 0.0, FRAC_PI_2]));
    assert_touches([&capsule, &capsule], across, [0.0, 0.0, 1.0], -0.1, &[[0.0, 0.3, 0.45]]);
}
