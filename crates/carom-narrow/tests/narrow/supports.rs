//! GJK, EPA, casts and separating axes on types that are not shapes.

use crate::samples::{Dice, Dim, assert_near, for_seeds};
use carom_math::{D3, Packed};
use carom_narrow::d3::*;

/// The points with `|x| + |y| + |z| <= 1`.
struct Octahedron;

impl Support<Vec3> for Octahedron {
    fn support(&self, direction: Vec3) -> Vec3 {
        let axis = (0..3).find(|&axis| direction[axis].abs() == direction.abs().max_element()).unwrap();
        Vec3::along(axis, direction[axis].signum())
    }
}

impl Polytope<Vec3> for Octahedron {
    fn face_normals(&self) -> impl Iterator<Item = Vec3> {
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().map(|[x, y]| Vec3::new(x, y, 1.0))
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vec3> {
        (0..6).map(|edge| Vec3::along(edge % 3, 1.0) + Vec3::along((edge + 1) % 3, if edge < 3 { 1.0 } else { -1.0 }))
    }
}

#[test]
fn a_type_of_the_users_gets_the_answers_of_the_same_hull() {
    for_seeds(300, |seed| {
        let mut dice = Dice::new(seed);
        let (scale, half_extents) = (Vec3::new(1.5, -0.5, 1.0), Vec3::from_fields(|_| dice.between(0.2, 1.0)));
        let [pose_a, pose_b] = [(); 2].map(|()| dice.pose::<D3<f32>>(1.2));
        let (a, b) = (
            Transformed::new(Octahedron, pose_a).scale(scale),
            Transformed::new(Cuboid::new(half_extents).unwrap(), pose_b),
        );
        let corners = (0..6).map(|corner| Vec3::along(corner % 3, if corner < 3 { 1.0 } else { -1.0 }).scale(scale));
        let (hull, block) = (Shape::hull(corners).unwrap(), Shape::cuboid(half_extents).unwrap());

        let distance = separation(&hull, pose_a, &block, pose_b).unwrap().distance;
        assert_near(epa(&a, &b).unwrap().distance, distance, 1e-5);
        assert_near(gjk(&a, &b).unwrap().map_or(-distance.abs(), |gap| gap.distance), distance, 1e-5);
        let origin = Segment::new([0.0; 3], [0.0; 3]);
        assert_near(epa(&MinkowskiDifference(&a, &b), &origin).unwrap().distance, distance, 1e-5);
        assert_near(epa(&MinkowskiSum(&a, Ball::new(0.25).unwrap()), &b).unwrap().distance, distance - 0.25, 1e-4);

        let axis = sat(&a, &b, AxisSource::Unknown).unwrap();
        assert!(if distance < 0.0 {
            (axis.gap - distance).abs() < 1e-5
        } else {
            axis.gap > 0.0 && axis.gap < distance + 1e-5
        });
        assert_eq!(sat(&a, &b, axis.source).unwrap(), axis);
        assert_eq!(sat(&a, &b, AxisSource::Edges([99, 99])).unwrap(), axis);

        let travel = (pose_b.position - pose_a.position) * 0.5 + D3::<f32>::vector(dice.within(0.5));
        let fraction = |outcome: Sweep| if let Sweep::Hit(impact) = outcome { impact.fraction } else { 2.0 };
        let expected = sweep(&hull, Motion::steady(pose_a, travel, [0.0; 3]), &block, Motion::still(pose_b)).unwrap();
        assert_near(fraction(cast_convex(&a, travel, &b).unwrap()), fraction(expected), 1e-3);
    });
}

#[test]
fn a_support_map_that_gives_no_number_is_refused() {
    let broken = Transformed::new(Octahedron, [f32::NAN, 0.0, 0.0]);
    let errors = [
        gjk(&broken, &Octahedron).err(),
        epa(&Octahedron, &broken).err(),
        cast_convex(&broken, Vec3::X, &Octahedron).err(),
    ];
    for error in errors.into_iter().chain([sat(&broken, &Octahedron, AxisSource::Unknown).err()]) {
        assert!(error.unwrap().to_string().contains("support point must be finite and within ±1e15, but is [NaN"));
    }
}

#[test]
fn a_cutoff_and_a_cache_change_no_answer() -> Result<(), Box<dyn std::error::Error>> {
    let (cone, egg, mut cache) =
        (Shape::cone(1.0, 0.5)?, Shape::ellipsoid([0.5, 0.25, 1.0])?, SeparationCache::default());
    for step in 0..100 {
        let pose = Pose::new([0.03 * step as f32, 0.2, 0.0], Quat::from_axis_angle(Vec3::Y, 0.05 * step as f32));
        let distance = separation(&cone, Pose::IDENTITY, &egg, pose)?.distance;
        for cutoff in [-0.2, 0.0, 1.0] {
            let options = SeparationOptions::default().cutoff(cutoff).cache(&mut cache);
            let found = separation_with(&cone, Pose::IDENTITY, &egg, pose, options)?;
            assert_near(found.map_or(9.0, |gap| gap.distance), if distance <= cutoff { distance } else { 9.0 }, 1e-6);
        }
    }
    Ok(())
}
