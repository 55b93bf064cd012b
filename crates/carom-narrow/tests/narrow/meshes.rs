//! A mesh collides as the surface that it describes, however that is cut into triangles.

use crate::brute_force::{Point, Solid};
use crate::samples::*;

/// Ground of the given height over x and z from -4 to 4, in cells of 0.5. In 2D it is the top of a region. No two
/// triangles share a vertex, and every other one is wound the other way, as in a careless export.
fn ground<S: Dim>(height: fn(f32) -> f32) -> Shape<S> {
    let corner = |i: i8, k: i8| {
        let (x, z) = (0.5 * f32::from(i), 0.5 * f32::from(k));
        S::vector([x, if S::DIM == 2 && k != 0 { -9.0 } else { height(x) }, z])
    };
    let rows = if S::DIM == 2 { 0..1 } else { -8..8 };
    let cells = rows.flat_map(|k| (-8..8).map(move |i| (i, k)));
    let corners = cells.flat_map(|(i, k)| [(i, k), (i + 1, k), (i, k + 1), (i + 1, k + 1), (i + 1, k), (i, k + 1)]);
    let vertices: Vec<_> = corners.map(|(i, k)| corner(i, k)).collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]);
    Shape::mesh(vertices, triangles).unwrap()
}

fn a_flat_mesh_has_one_manifold_with_the_normal_of_its_plane<S: Dim>() {
    for_seeds(1500, |seed| {
        let (mut dice, floor) = (Dice::new(seed), ground::<S>(|_| 0.0));
        for shape in dice.solids::<S>() {
            // A shell has two sides.
            let (side, gap) = ([1.0, -1.0][dice.below(2) as usize], dice.between(-0.05, 0.015));
            let mut pose = dice.pose::<S>(1.5);
            if dice.below(3) == 0 {
                pose.position = Vector::ZERO;
            }
            pose.position[1] += side * (gap + Solid::new(&shape, pose).extent(Point::Y * f64::from(-side)) as f32);

            let common = dice.pose::<S>(5.0);
            let found = manifolds(&floor, common, &shape, common * pose, 0.02).unwrap();
            let normal = common.rotation * S::Vector::along(1, side);
            assert!(found.len() == 1 && (found[0].normal - normal).length() < 3e-3, "{found:?}: {shape:?} {pose:?}");
            assert!((deepest(&found) - gap).abs() < 2e-3, "{found:?}, not {gap}: {shape:?} {pose:?}");

            let swapped = manifolds(&shape, common * pose, &floor, common, 0.02).unwrap();
            assert!(swapped[0].normal == -found[0].normal && swapped[0].points() == found[0].points());
        }
    });
}

fn a_box_on_many_triangles_stands_on_its_own_corners<S: Dim>() {
    let (floor, block) = (ground::<S>(|_| 0.0), cuboid([1.3, 0.5, 0.9]));
    let found = manifolds(&floor, Pose::IDENTITY, &block, S::at([0.1, 0.49, 0.2]), 0.0).unwrap();
    assert_eq!((found.len(), found[0].points().len()), (1, 2 * (S::DIM - 1)));
    for point in found[0].points() {
        let from_middle = (point.position - S::vector([0.1, -0.005, 0.2])).abs();
        assert_near((from_middle - S::vector([1.3, 0.0, 0.9])).length(), 0.0, 1e-5);
    }
}

/// The slopes rise by 3 in 4, so their normals are (±0.6, 0.8).
fn a_ball_in_a_valley_touches_both_slopes<S: Dim>() {
    let (valley, ball) = (ground::<S>(|x| 0.75 * x.abs()), Shape::ball(0.81).unwrap());
    let found = manifolds(&valley, Pose::IDENTITY, &ball, S::at([0.0, 1.0, 0.1]), 0.02).unwrap();
    assert_eq!(found.len(), 2, "{found:?}");
    assert_near((found[0].normal + found[1].normal - S::vector([0.0, 1.6, 0.0])).length(), 0.0, 1e-5);
    found.iter().for_each(|manifold| assert_near(deepest(&[*manifold]), -0.01, 1e-5));
}

fn a_ridge_and_a_rim_push_a_ball_away_from_their_edge<S: Dim>() {
    let ball = Shape::<S>::ball(0.51).unwrap();
    let (roof, floor) = (ground::<S>(|x| -0.75 * x.abs()), ground::<S>(|_| 0.0));
    for (mesh, edge, normal) in [(&roof, 0.0, [0.28, 0.96, 0.0]), (&floor, 4.0, [0.8, 0.6, 0.0])] {
        for z in [0.0, 0.03, 0.25] {
            let center = S::at([edge + 0.5 * normal[0], 0.5 * normal[1], z]);
            let found = manifolds(mesh, Pose::IDENTITY, &ball, center, 0.02).unwrap();
            assert!(found.len() == 1 && (found[0].normal - S::vector(normal)).length() < 1e-4, "{found:?} at {z}");
            assert_near(deepest(&found), -0.01, 1e-5);
        }
    }
}

/// The same surface as a hull has.
fn skin<S: Dim>(shape: &Shape<S>) -> Shape<S> {
    let ShapeView::Hull(hull) = shape.view() else { unreachable!() };
    let polygons: Vec<Vec<u32>> = match S::DIM {
        2 => vec![(0..hull.vertices().len() as u32).collect()],
        _ => (0..hull.face_count()).map(|face| hull.face(face).to_vec()).collect(),
    };
    let fans = polygons.iter().flat_map(|corners| corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]]));
    Shape::mesh(hull.vertices().iter().copied(), fans).unwrap()
}

fn the_skin_of_a_hull_keeps_shapes_out_as_the_hull_does<S: Dim>() {
    for_seeds(1500, |seed| {
        let mut dice = Dice::new(seed);
        let [.., hull] = dice.solids::<S>();
        let (mesh, solid) = (skin(&hull), Solid::new(&hull, Pose::IDENTITY));
        for shape in dice.solids::<S>() {
            let mut pose = dice.pose::<S>(2.0);
            let (gap, direction) = solid.separation(&Solid::new(&shape, pose));
            pose.position += S::vector(direction.to_array().map(|part| part as f32)) * (-0.01 - gap as f32);

            let other = Solid::new(&shape, pose);
            let found = manifolds(&mesh, Pose::IDENTITY, &shape, pose, 0.02).unwrap();
            let gap = solid.separation(&other).0 as f32;
            // At a corner a facet's own normal may stand in for the true one, and the way out along that is longer.
            let depths = 2.0 * gap - 0.021..gap + 0.01;
            assert!(depths.contains(&deepest(&found)), "{found:?}, not {gap}: {hull:?} {shape:?} {pose:?}");
        }
    });
}

in_2d_and_3d!(
    a_flat_mesh_has_one_manifold_with_the_normal_of_its_plane,
    a_box_on_many_triangles_stands_on_its_own_corners,
    a_ball_in_a_valley_touches_both_slopes,
    a_ridge_and_a_rim_push_a_ball_away_from_their_edge,
    the_skin_of_a_hull_keeps_shapes_out_as_the_hull_does,
);
