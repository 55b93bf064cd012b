use crate::samples::*;
use carom_math::{D3, F32x4, Mask, Packed};
use carom_shapes::d2;
use carom_shapes::d3::*;

#[test]
fn touching_boxes_overlap_and_a_box_contains_itself() -> Result<(), ShapeError> {
    let unit = Aabb::new([0.0; 3], [1.0; 3])?;
    let others = [
        unit,
        Aabb::new([1.0; 3], [2.0; 3])?,
        Aabb::new([0.0, 0.0, 1.0f32.next_up()], [2.0; 3])?,
        Aabb::new([0.5; 3], [0.5; 3])?,
    ];
    let (wide, others) = (carom_shapes::Aabb::<D3<F32x4>>::splat(unit), Packed::from_lanes(|lane| others[lane]));
    assert_eq!((wide.overlaps(others).bits(), wide.contains(others).bits()), (0b1011, 0b1001));
    assert_eq!(wide.union(others).lane(1), Aabb::new([0.0; 3], [2.0; 3])?);
    Ok(())
}

#[test]
fn the_largest_box_has_a_center_and_a_size() -> Result<(), ShapeError> {
    let all = Aabb::new([f32::MIN; 3], [f32::MAX; 3])?;
    assert_eq!((all.center(), all.half_extents()), (Vec3::ZERO, Vec3::filled(f32::MAX)));
    Ok(())
}

#[test]
fn bounds_are_those_of_the_moved_corners_and_the_radius() {
    fn property(turn: [i16; 3], place: [i16; 3]) -> Result<(), ShapeError> {
        let (pose, half) = (Pose::new(point(place), rotation(turn)), Vec3::new(0.5, 1.0, 2.0));
        let assert_around = |bounds: Aabb, points: &[Vec3], radius: f32| {
            let moved = points.iter().map(|&point| pose * point);
            let (min, max) = (moved.clone().reduce(Vec3::min).unwrap(), moved.reduce(Vec3::max).unwrap());
            assert_near((bounds.min() - min + Vec3::filled(radius)).length(), 0.0, 1e-5);
            assert_near((bounds.max() - max - Vec3::filled(radius)).length(), 0.0, 1e-5);
        };
        let corners: Vec<_> = lattice(2).into_iter().map(|corner| corner.scale(half)).collect();
        let shifted: Vec<_> = corners.iter().map(|&corner| corner + Vec3::X).collect();
        assert_around(Ball::new(0.3)?.bounds(pose), &[Vec3::ZERO], 0.3);
        assert_around(Capsule::new(1.0, 0.3)?.bounds(pose), &[Vec3::Y, -Vec3::Y], 0.3);
        assert_around(Cuboid::new(half)?.bounds(pose), &corners, 0.0);
        assert_around(Hull::new(sphere(16))?.bounds(pose), &sphere(16), 0.0);
        assert_around(Mesh::new(&shifted, cube_triangles())?.bounds(pose), &shifted, 0.0);
        Ok(())
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn a_square_on_its_corner_reaches_the_root_of_two() -> Result<(), ShapeError> {
    let pose = d2::Pose::new([3.0, 0.0], d2::Rot2::from_angle(std::f32::consts::FRAC_PI_4));
    let bounds = d2::Cuboid::new([1.0, 1.0])?.bounds(pose);
    assert_near(bounds.max().x, 3.0 + 2f64.sqrt(), 1e-6);
    assert_near(bounds.min().y, -(2f64.sqrt()), 1e-6);
    Ok(())
}
