use crate::samples::*;
use carom_shapes::d3::*;
use carom_shapes::{d2, f64 as double};

fn obb(bits: [[i16; 3]; 3]) -> Obb {
    Obb::new(Pose::new(point(bits[0]), rotation(bits[1])), point(bits[2]).abs()).unwrap()
}

fn volume(obb: Obb) -> f32 {
    obb.half_extents().to_array().iter().map(|half| 2.0 * half).product()
}

#[test]
fn fitted_and_merged_volumes_hold_everything_to_the_bit() {
    fn property(bits: Vec<[i16; 3]>, shape: [u8; 3], power: i8) -> Result<(), ShapeError> {
        // Some clouds are flat, a line or a point, and some are far from the origin.
        let (turn, squeeze) = (
            rotation([9000, -5000, 12000]),
            Vec3::from(shape.map(|shape| [0.0, 1e-4, 1.0, 1.0][usize::from(shape % 4)])),
        );
        let place = |bits| {
            (turn * point(bits).scale(squeeze) + Vec3::X * f32::from(shape[0] / 200) * 1e3)
                * 10f32.powi(i32::from(power % 14))
        };
        let points: Vec<_> = bits.into_iter().chain([[1, 2, 3], [900, 0, 0]]).map(place).collect();
        let (first, second) = points.split_at(points.len() / 2);
        macro_rules! test {
            ($($volume:ty),*) => {$(
                let (all, a, b) = (<$volume>::from_points(&points)?, <$volume>::from_points(first)?, <$volume>::from_points(second)?);
                assert!(points.iter().all(|&point| all.contains_point(point) && all.distance(point) == 0.0), "{all:?}");
                let both = a.union(b);
                assert!(both.contains(a) && both.contains(b) && a.contains(a) && a.union(a) == a, "{a:?} {b:?}");
            )*};
        }
        test!(Aabb, Obb, BoundingBall);
        let flat: Vec<_> = points.iter().map(|point| point.truncate()).collect();
        let (rectangle, disk) = (d2::Obb::from_points(&flat)?, d2::BoundingBall::from_points(&flat)?);
        assert!(flat.iter().all(|&point| rectangle.contains_point(point) && disk.contains_point(point)));
        Ok(())
    }
    check(property as fn(_, _, _) -> _);
}

#[test]
fn the_fitted_ball_is_the_least() -> Result<(), ShapeError> {
    fn property(bits: [[i16; 3]; 9], count: u8, is_coarse: bool) -> Result<(), ShapeError> {
        let flat =
            |bits: [i16; 3]| widen(point(bits.map(|bits| if is_coarse { bits % 3 * 9000 } else { bits })).truncate());
        let points: Vec<double::d2::Vec2> = bits[..=usize::from(count % 9)].iter().copied().map(flat).collect();
        let reach = |x: f64, y: f64| {
            points.iter().map(|point| point.distance([x, y].into())).reduce(|a, b| if a > b { a } else { b })
        };
        let expected = least(-1.0, 1.0, |x| least(-1.0, 1.0, |y| reach(x, y).unwrap()));
        assert_near(double::d2::BoundingBall::from_points(&points)?.radius(), expected, 1e-8);
        Ok(())
    }
    check(property as fn(_, _, _) -> _);

    let tetrahedron = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]].map(Vec3::from);
    for (points, radius) in [(sphere(5000), 1.0), (lattice(5), 3f64.sqrt()), (tetrahedron.into(), 3f64.sqrt())] {
        assert_near(BoundingBall::from_points(points)?.radius(), radius, 1e-6);
    }
    let merged = BoundingBall::new([0.0; 3], 1.0)?.union(BoundingBall::new([0.0, 5.0, 0.0], 2.0)?);
    assert_near(merged.center().distance(Vec3::Y * 3.0) + merged.radius(), 4.0, 1e-6);
    Ok(())
}

#[test]
fn the_fitted_box_finds_a_turned_cuboid_and_the_least_rectangle() {
    fn property(turn: [i16; 3], bits: [[i16; 3]; 12]) -> Result<(), ShapeError> {
        // A cube has no principal axes, and the points within would mislead those of the others.
        for half in [[1.0; 3], [0.5, 1.0, 3.0], [2.0, 0.0, 1.0], [0.0, 0.0, 2.0]].map(Vec3::from) {
            let points = lattice(2).into_iter().chain(bits.map(point)).map(|point| rotation(turn) * point.scale(half));
            let fitted = Obb::from_points(points)?;
            assert_near(fitted.half_extents().dot(Vec3::filled(1.0)), half.dot(Vec3::filled(1.0)).into(), 1e-4);
            assert_near(volume(fitted), (8.0 * half.x * half.y * half.z).into(), 1e-4);
        }

        let flat = bits.map(|bits| point(bits).truncate());
        let area = |half: d2::Vec2| f64::from(half.x * half.y);
        let along = |(a, b): (d2::Vec2, d2::Vec2)| {
            let basis = (b - a).normalize_or(d2::Vec2::X).orthonormal_basis();
            area(d2::Aabb::from_points(flat.map(|point| basis.transpose_times(point))).unwrap().half_extents())
        };
        let expected = flat.iter().flat_map(|&a| flat.map(|b| (a, b))).map(along).min_by(f64::total_cmp).unwrap();
        assert_near(area(d2::Obb::from_points(flat)?.half_extents()), expected, 1e-6);
        Ok(())
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn oriented_boxes_overlap_if_an_edge_of_one_meets_the_other() {
    /// Convex bodies that meet have an edge of one in the other.
    fn gap(a: Obb, b: Obb) -> f64 {
        let corners: Vec<_> = a.corners().collect();
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| Segment::new(corners[from], corners[from | bit])));
        let (edges, b): (_, double::d3::Obb) = (edges.map(widen::<_, double::d3::Segment>), widen(b));
        edges.map(|edge| least(0.0, 1.0, |t| b.distance(edge.point_at(t)))).min_by(f64::total_cmp).unwrap()
    }
    fn property(a: [[i16; 3]; 3], mut b: [[i16; 3]; 3], kind: u8) {
        if kind.is_multiple_of(4) {
            b[1] = a[1];
        }
        let (a, b) = (obb(a), obb(b));
        let gap = [gap(a, b), gap(b, a)].into_iter().min_by(f64::total_cmp).unwrap();
        if gap == 0.0 || gap > 1e-4 {
            assert_eq!([a.overlaps(b), b.overlaps(a)], [gap == 0.0; 2]);
        }
        let small = Obb::new(b.pose(), b.half_extents() * 0.2).unwrap();
        let outside = small.corners().map(|corner| a.distance(corner)).sum::<f32>();
        assert!(a.contains(small) == (outside == 0.0) || outside < 1e-5 && !a.contains(small));
    }
    check(property as fn(_, _, _));

    let square = |x: f32, angle| d2::Obb::new(d2::Pose::new([x, 0.0], d2::Rot2::from_angle(angle)), [1.0; 2]).unwrap();
    let others = [square(2.0, 0.0), square(2.001, 0.0), square(2.41, 0.785), square(2.42, 0.785)];
    assert_eq!(others.map(|other| square(0.0, 0.0).overlaps(other)), [true, false, true, false]);
}

#[test]
fn rays_and_nearest_points_agree_with_marching_by_the_distance() {
    fn property(bits: [[i16; 3]; 3], origin: [i16; 3], target: [i16; 3]) -> Result<(), ShapeError> {
        let (obb, origin) = (widen::<_, double::d3::Obb>(obb(bits)), point(origin).cast() * 2.0);
        let obb = double::d3::Obb::new(
            double::d3::Pose::new(obb.center(), obb.pose().rotation.normalize()),
            obb.half_extents(),
        )?;
        let ray = double::d3::Ray::new(origin, point(target).cast() + double::d3::Vec3::X * 1e-5 - origin)?;
        macro_rules! test {
            ($($volume:expr),*) => {$({
                let volume = $volume;
                let nearest = volume.nearest_point(origin);
                assert_near(nearest.distance(origin) - volume.distance(nearest), volume.distance_squared(origin).sqrt(), 1e-12);
                let gap = |until: f64| least(0.0, until, |t| volume.distance(ray.point_at(t)));
                match volume.ray_distance(ray) {
                    None => assert!(gap(9.0) > 0.0),
                    Some(0.0) => assert!(volume.contains_point(origin)),
                    Some(hit) => {
                        assert!(volume.distance(ray.point_at(hit)) < 1e-12 && gap(hit - 1e-6) > 0.0);
                        let limited = [hit, hit * 0.999].map(|max| volume.ray_distance(ray.with_max_distance(max).unwrap()));
                        assert_eq!(limited, [Some(hit), None]);
                    }
                }
            })*};
        }
        test!(obb, obb.bounds(), double::d3::BoundingBall::new(obb.center(), obb.half_extents().x)?);
        Ok(())
    }
    check(property as fn(_, _, _) -> _);
}

#[test]
fn a_ray_may_graze_a_side_or_meet_a_small_ball_far_away() -> Result<(), ShapeError> {
    let square = d2::Aabb::new([1.0, 0.0], [2.0, 1.0])?;
    for (y, expected) in [(0.0, Some(1.0)), (1.0, Some(1.0)), (1.001, None), (-0.001, None)] {
        for zero in [0.0, -0.0] {
            assert_eq!(square.ray_distance(d2::Ray::new([0.0, y], [1.0, zero])?), expected);
        }
    }
    let (ray, speck) = (Ray::new([0.0; 3], Vec3::X)?, |y| BoundingBall::new([1e4, y, 0.0], 0.01));
    assert_eq!([speck(0.0099)?, speck(0.0101)?].map(|ball| ball.ray_distance(ray).is_some()), [true, false]);
    Ok(())
}

#[test]
fn volumes_are_moved_and_tested_against_each_other() -> Result<(), ShapeError> {
    let (cube, pose) = (Aabb::new([0.0; 3], [2.0; 3])?, Pose::new([5.0, 0.0, 0.0], rotation([9000, -5000, 12000])));
    let [touching, apart] = [5.0, 4.99].map(|radius| BoundingBall::new([5.0, 6.0, 1.0], radius).unwrap());
    assert_eq!([touching, apart].map(|ball| ball.overlaps_aabb(cube)), [true, false]);
    assert_eq!([touching, apart].map(|ball| ball.overlaps_obb(cube.into())), [true, false]);
    assert_eq!(
        [touching, apart].map(|ball| ball.overlaps(BoundingBall::new([5.0, 0.0, 1.0], 1.0).unwrap())),
        [true, false]
    );
    assert_eq!(cube.intersection(touching.bounds()), Some(Aabb::new([0.0, 1.0, 0.0], [2.0; 3])?));
    assert_eq!(cube.intersection(cube.transformed(pose)), None);

    assert!(Obb::from(cube).transformed(pose).bounds().approx_eq(cube.transformed(pose), 1e-5));
    assert_near(apart.transformed(pose).distance(pose * Vec3::new(2.0, 2.0, 1.0)), 0.01, 1e-5);
    Ok(())
}

#[test]
fn an_invalid_volume_is_refused() {
    let cases = [
        (Aabb::from_points([Vec3::X; 0]).err(), "a box's points must number at least 1, but there are none"),
        (
            Aabb::from_points([Vec3::X, Vec3::Z * f32::NAN]).err(),
            "the x of vertex 1 must be finite and within ±3.4028235e38, but is NaN",
        ),
        (BoundingBall::new(Vec3::X, -1.0).err(), "a bounding ball's radius must be 0 or more and finite, but is -1"),
        (
            Obb::new(Vec3::X, [1.0, -2.0, 1.0]).err(),
            "a box's half extent along y must be 0 or more and finite, but is -2",
        ),
        (
            Obb::new(Pose::new(Vec3::X, [0.0; 4].into()), Vec3::X).err(),
            "a rotation must have length 1, but has length 0",
        ),
        (
            Obb::from_points(std::iter::repeat(Vec3::X)).err(),
            "an oriented box's points must number at most 4194304, but there are more",
        ),
    ];
    for (error, expected) in cases {
        assert_eq!(error.unwrap().to_string(), expected);
    }
}
