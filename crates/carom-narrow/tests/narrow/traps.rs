//! Inputs on which other libraries have gone wrong, against closed forms.

use crate::kinds::box_mesh;
use crate::samples::assert_near;
use carom_math::D3;
use carom_narrow::d2;
use carom_narrow::d3::*;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[track_caller]
fn assert_at(point: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!((point - expected).length() <= tolerance, "{point:?} is not within {tolerance} of {expected:?}");
}

fn cube(half: f32) -> Shape {
    Shape::cuboid([half; 3]).unwrap()
}

fn turned(position: impl Into<Vec3>, axis: Vec3, angle: f32) -> Pose {
    Pose::new(position, Quat::from_axis_angle(axis, angle))
}

fn fraction(outcome: Result<Sweep, QueryError>) -> Option<f32> {
    match outcome.unwrap() {
        Sweep::Hit(impact) => Some(impact.fraction),
        Sweep::Clear => None,
        undecided => panic!("{undecided:?}"),
    }
}

#[test]
fn repeated_and_collinear_points_add_no_corners() -> Outcome {
    let grid = (0..18).map(|i| [(i % 3) as f32, (i / 3 % 3) as f32]);
    let square = d2::Hull::new(grid)?;
    assert_eq!((square.vertices().len(), square.mass_properties(1.0)?.mass), (4, 4.0));
    let slope = (0..=10).map(|i| [0.1 * i as f32, 0.3 * i as f32]).chain([[1.0, 0.0]]);
    assert_near(d2::Shape::hull(slope)?.mass_properties(1.0)?.mass, 1.5, 1e-5);
    assert!(d2::Shape::hull([[0.0, 0.0], [2.0, 1.0], [6.0, 3.0], [4.0, 2.0]]).is_err());
    assert!(d2::Shape::hull([[1.0, 1.0]; 3]).is_err());
    for angle in [0.0, 0.5] {
        let tilt = Quat::from_axis_angle([0.6, 0.0, 0.8], angle);
        assert!(Shape::hull((0..9).map(|i| tilt * Vec3::new((i % 3 - 1) as f32, 0.0, (i / 3 - 1) as f32))).is_err());
    }
    Ok(())
}

#[test]
fn products_of_inertia_have_their_signs_and_places() -> Outcome {
    let entries = |shape: Shape| shape.mass_properties(1.0).map(|it| (it.mass, it.inertia));
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
    let tetrahedron = Shape::solid_mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    let pair = Shape::compound([([1.0, 2.0, 3.0], cube(0.5)), ([-1.0, -2.0, -3.0], cube(0.5))])?;
    for (shape, mass, expected) in [
        (tetrahedron, 1.0, [0.4875, 0.375, 0.1875, 0.025, 0.0375, 0.075]),
        (pair, 2.0, [79.0 / 3.0, 61.0 / 3.0, 31.0 / 3.0, -4.0, -6.0, -12.0]),
    ] {
        let (found, Sym3 { xx, yy, zz, xy, xz, yz }) = entries(shape)?;
        assert_near(found, mass, 1e-6);
        [xx, yy, zz, xy, xz, yz]
            .into_iter()
            .zip(expected)
            .for_each(|(entry, expected)| assert_near(entry, expected, 1e-5));
    }
    Ok(())
}

#[test]
fn parts_without_mass_add_nothing() -> Outcome {
    let (ball, rod) = (Shape::ball(1.0)?, Shape::segment([0.0; 3], Vec3::Y)?);
    let twice = |shape: &Shape| Shape::compound([([1.0, 0.0, 0.0], shape), ([3.0, 0.0, 0.0], shape)]);
    let nothing = twice(&ball)?.mass_properties(0.0)?;
    assert_eq!([nothing.mass, twice(&rod)?.mass_properties(1.0)?.mass], [0.0; 2]);
    let block = cube(0.5).mass_properties(2.0)?.transformed([0.0, 5.0, 0.0]);
    assert_eq!([nothing + block, block + nothing], [block; 2]);
    Ok(())
}

#[test]
fn a_mirrored_mesh_keeps_its_inside_and_its_mass() -> Outcome {
    let (vertices, triangles) = box_mesh::<D3<f32>>([1.0; 3], [3.0; 3]);
    let scaled = Shape::solid_mesh(&vertices, &triangles)?.scaled([-1.0, 1.0, 1.0])?;
    let rebuilt = Shape::solid_mesh(vertices.iter().map(|v| [-v.x, v.y, v.z]), &triangles)?;
    for mirrored in [scaled, rebuilt] {
        let holds = |point: [f32; 3]| mirrored.contains_point(Pose::IDENTITY, point).unwrap();
        assert_eq!([[-2.0, 2.0, 2.0], [-1.25, 2.0, 2.0], [-2.0, 2.75, 2.0]].map(holds), [true; 3]);
        assert_eq!([[-0.5, 2.0, 2.0], [-2.0, 4.0, 2.0], [2.0, 2.0, 2.0]].map(holds), [false; 3]);
        let mass = mirrored.mass_properties(1.0)?;
        assert_at(mass.center, [-2.0, 2.0, 2.0], 1e-5);
        assert_at(Vec3::new(mass.mass, mass.inertia.yy, mass.inertia.xz), [8.0, 16.0 / 3.0, 0.0], 1e-4);
    }
    Ok(())
}

#[test]
fn the_points_on_a_compound_of_cells_agree_with_the_distance() -> Outcome {
    let cells = Shape::compound([0.25, 4.25, -3.25].map(|x| ([x, 0.25, 0.25], cube(0.25))))?;
    for (from, to, part) in [([7.5, 4.5, 0.25], [4.5, 0.5, 0.25], 1), ([-6.5, 4.5, 0.25], [-3.5, 0.5, 0.25], 2)] {
        let hit = cells.nearest_point(Pose::IDENTITY, from)?;
        assert_eq!((hit.distance, hit.point, hit.part.part), (5.0, to.into(), part));
    }
    let gap = separation(&cells, Pose::IDENTITY, &Shape::ball(0.5)?, [7.5, 4.5, 0.25])?;
    assert_eq!((gap.distance, gap.point_a), (4.5, Vec3::new(4.5, 0.5, 0.25)));
    assert_at(gap.point_b, [7.2, 4.1, 0.25], 1e-5);
    Ok(())
}

#[test]
fn a_ray_from_inside_hits_a_solid_at_once_and_a_hollow_where_it_leaves() -> Outcome {
    for (shape, expected) in [
        (Shape::ball(1.0)?, [1.0, 1.0]),
        (Shape::cuboid([1.0, 2.0, 3.0])?, [1.0, 2.0]),
        (Shape::capsule(2.0, 1.0)?, [1.0, 3.0]),
        (Shape::cylinder(2.0, 1.0)?, [1.0, 2.0]),
        (Shape::cone(2.0, 1.0)?, [0.5, 2.0]),
        (Shape::ellipsoid([1.0, 2.0, 3.0])?, [1.0, 2.0]),
        (Shape::cone(2.0, 1.0)?.scaled([1.0, -1.0, 1.0])?, [0.5, 2.0]),
        (Shape::cuboid([1.0, 2.0, 3.0])?.rounded(0.5)?, [1.5, 2.5]),
    ] {
        for (direction, expected) in
            [(Vec3::X, expected[0]), (Vec3::Y, expected[1]), (-Vec3::Y, expected[1]), (Vec3::Y * 2.0, expected[1])]
        {
            let ray = Ray::new([0.0; 3], direction)?;
            assert_eq!(shape.cast_ray(Pose::IDENTITY, ray)?.map(|hit| hit.distance), Some(0.0));
            let exit = shape.cast_ray_hollow(Pose::IDENTITY, ray)?.ok_or("missed")?;
            assert_near(exit.distance, expected, 1e-6);
            assert!(exit.normal.dot(direction) > 0.0, "{exit:?}");
        }
    }
    Ok(())
}

#[test]
fn shapes_that_share_a_center_part_the_shortest_way() -> Outcome {
    let (block, capsule, can) =
        (Shape::cuboid([1.0, 2.0, 3.0])?, Shape::capsule(1.0, 0.5)?, Shape::cylinder(2.0, 1.0)?);
    let (small, large) = (Shape::ball(0.5)?, Shape::ball(1.0)?);
    let center = [1.0, 2.0, 3.0];
    for (a, b, depth) in [
        (&large, &small, 1.5),
        (&block, &block, 2.0),
        (&block, &small, 1.5),
        (&capsule, &capsule, 1.0),
        (&can, &can, 2.0),
    ] {
        let gap = separation(a, center, b, center)?;
        assert_near(gap.distance, -depth, 1e-5);
        let manifold = manifolds(a, center, b, center, 0.0)?[0];
        assert_near(
            manifold.points().iter().map(|point| point.gap).reduce(carom_math::Scalar::at_most).unwrap(),
            -depth,
            1e-4,
        );
        for normal in [gap.normal, manifold.normal] {
            assert!((normal.length() - 1.0).abs() < 1e-6 && (depth == 1.5 || normal.y.abs() < 1e-3), "{normal:?}");
            assert!(!std::ptr::eq(a, &block) || normal.x.abs() > 0.9999, "{normal:?}");
        }
    }
    Ok(())
}

#[test]
fn points_are_in_world_space_and_in_the_order_of_the_arguments() -> Outcome {
    let (block, pose) = (Shape::cuboid([1.0, 2.0, 3.0])?, turned([10.0, 0.0, 0.0], Vec3::Z, FRAC_PI_2));
    for (other, at, distance, on_block, on_other) in [
        (Shape::ball(0.5)?, turned([15.0, 5.0, 1.0], Vec3::X, 1.0), 4.5, [12.0, 1.0, 1.0], [14.7, 4.6, 1.0]),
        (cube(0.5), turned([14.5, 3.5, 4.5], Vec3::Y, FRAC_PI_2), 3.0, [12.0, 1.0, 3.0], [14.0, 3.0, 4.0]),
    ] {
        let (gap, flipped) = (separation(&block, pose, &other, at)?, separation(&other, at, &block, pose)?);
        [gap.distance, flipped.distance].into_iter().for_each(|found| assert_near(found, distance, 1e-5));
        [gap.point_a, flipped.point_b].into_iter().for_each(|point| assert_at(point, on_block, 1e-5));
        [gap.point_b, flipped.point_a].into_iter().for_each(|point| assert_at(point, on_other, 1e-5));
    }
    Ok(())
}

#[test]
fn aligned_cubes_have_the_depth_and_the_normal_of_their_offset() -> Outcome {
    let center = Vec3::new(1.0, 2.0, 3.0);
    for normal in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
        for offset in [1.75, 2.0] {
            let gap = separation(&cube(1.0), center, &cube(1.0), center + normal * offset)?;
            assert_near(gap.distance, offset - 2.0, 1e-6);
            assert_at(gap.normal, normal, 1e-6);
            assert_near((gap.point_a - center).dot(normal), 1.0, 1e-6);
            assert!((gap.point_a - center).abs().max_element() <= 1.0 + 1e-6);
        }
    }
    Ok(())
}

#[test]
fn a_circle_on_a_corner_is_pushed_out_of_the_box() -> Outcome {
    let (block, circle) = (d2::Shape::cuboid([2.0, 1.0])?, d2::Shape::ball(0.5)?);
    let cases = [
        ([2.0, 1.0], 0.5, None),
        ([0.5, 1.0], 0.5, Some([0.0, 1.0])),
        ([2.15, 1.2], 0.25, Some([0.6, 0.8])),
        ([2.3, 1.4], 0.0, Some([0.6, 0.8])),
    ];
    for (center, depth, expected) in cases {
        for mirror in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(d2::Vec2::from) {
            let (origin, center) = (d2::Pose::IDENTITY, d2::Vec2::from(center).scale(mirror));
            let [gap, flipped] =
                [separation(&block, origin, &circle, center)?, separation(&circle, center, &block, origin)?];
            let [one, other] = [
                manifolds(&block, origin, &circle, center, 0.1)?[0],
                manifolds(&circle, center, &block, origin, 0.1)?[0],
            ];
            for (distance, normal) in [
                (gap.distance, gap.normal),
                (flipped.distance, -flipped.normal),
                (one.points()[0].gap, one.normal),
                (other.points()[0].gap, -other.normal),
            ] {
                assert_near(distance, -depth, 1e-5);
                let normal = normal.scale(mirror);
                assert!(
                    expected.map_or(normal.min_element() >= 0.0, |it| (normal - it.into()).length() < 1e-4),
                    "{normal:?}"
                );
            }
        }
    }
    Ok(())
}

/// The points of the one manifold, which must be 0.01 deep and face up.
fn footprint(floor: &Shape, shape: &Shape, pose: Pose) -> Vec<Vec3> {
    let found = manifolds(floor, [0.0, -0.5, 0.0], shape, pose, 0.0).unwrap();
    assert_eq!(found.len(), 1);
    assert_at(found[0].normal, Vec3::Y, 1e-4);
    found[0].points().iter().for_each(|point| assert_near(point.gap, -0.01, 1e-4));
    found[0].points().iter().map(|point| (point.position - pose.position).scale(Vec3::new(1.0, 0.0, 1.0))).collect()
}

#[test]
fn a_round_face_gives_points_that_span_the_patch() -> Outcome {
    let surrounds = |points: &[Vec3]| {
        (0..24)
            .map(|step| Quat::from_axis_angle(Vec3::Y, step as f32 * PI / 12.0) * Vec3::X)
            .all(|way| points.iter().any(|point| point.dot(way) > 0.1))
    };
    let (disc, slab, can) = (Shape::cylinder(0.5, 10.0)?, Shape::cuboid([5.0, 0.5, 5.0])?, Shape::cylinder(1.0, 0.5)?);
    for (radius, step) in
        [0.0, 3.0, 6.0, 9.0, 9.64].into_iter().flat_map(|radius| (0..12).map(move |step| (radius, step)))
    {
        let place = Quat::from_axis_angle(Vec3::Y, step as f32 * PI / 6.0) * Vec3::new(radius, 0.24, 0.0);
        let points = footprint(&disc, &cube(0.25), place.into());
        assert!(
            points.len() == 4 && surrounds(&points) && points.iter().all(|it| it.abs().max_element() < 0.251),
            "{points:?}"
        );
    }
    for floor in [&slab, &disc] {
        let points = footprint(floor, &can, [1.0, 0.99, 2.0].into());
        assert!(surrounds(&points) && points.iter().all(|point| point.length() < 0.501), "{points:?}");
        let points = footprint(floor, &can, turned([1.0, 0.49, 2.0], Vec3::Z, FRAC_PI_2));
        assert_eq!(points.len(), 2);
        assert_at(points[0] + points[1], Vec3::ZERO, 1e-3);
        assert_at(points[0].abs(), Vec3::X, 1e-3);
    }
    // Over the rim, the patch ends where the cube's sides cross the circle.
    let points = footprint(&disc, &cube(0.25), [10.0, 0.24, 0.0].into());
    assert_near(points.iter().map(|point| point.x).reduce(carom_math::Scalar::at_least).unwrap(), 0.0, 0.004);
    Ok(())
}

#[test]
fn answers_do_not_depend_on_where_the_pair_is() -> Outcome {
    for at in [[0.0; 3], [1024.0, -2048.0, 512.0], [65536.0, 32768.0, -65536.0]].map(Vec3::from) {
        let pose = turned(at, Vec3::Z, FRAC_PI_4);
        let gap = separation(&cube(1.0), pose, &cube(0.5), at + Vec3::Y * 1.75)?;
        assert_near(gap.distance, -0.164_214, 1e-5);
        assert_at(gap.normal, Vec3::Y, 1e-5);
        assert_near(separation(&cube(1.0), pose, &cube(0.5), at + Vec3::Y * 2.0)?.distance, 0.085_786, 1e-5);
        let hit = cube(1.0).cast_ray(pose, Ray::new(at + Vec3::new(0.25, 4.0, 0.0), -Vec3::Y)?)?;
        assert_near(hit.ok_or("missed")?.distance, 2.835_786, 1e-5);
    }
    Ok(())
}

#[test]
fn what_rests_may_slide_or_leave_but_not_sink() -> Outcome {
    let slab = Shape::cuboid([10.0, 0.5, 10.0])?;
    let tiles =
        Shape::compound((-4..4).map(|x| ([x as f32 + 0.25, 0.0, 0.0], Shape::cuboid([0.5, 0.5, 10.0]).unwrap())))?;
    let field = Shape::height_field(HeightField::new([0.5; 400], 20, [0.7; 2])?)?;
    let options = SweepOptions::default().ignore_resting(true);
    for floor in [slab, tiles, field] {
        for shape in [Shape::ball(0.5)?, cube(0.5), Shape::cylinder(0.5, 0.4)?] {
            for gap in [0.0, 0.002] {
                let start = Vec3::new(1.0, 0.5 + gap, 2.0);
                let cast = |travel: Vec3, turn: Vec3, options| {
                    sweep_with(
                        &floor,
                        Motion::still([0.0, -0.5, 0.0]),
                        &shape,
                        Motion::steady(start, travel, turn),
                        options,
                    )
                };
                for turn in [Vec3::ZERO, Vec3::Y] {
                    assert_eq!([Vec3::Y, Vec3::X].map(|travel| fraction(cast(travel, turn, options))), [None; 2]);
                    let Sweep::Hit(impact) = cast(-Vec3::Y, turn, options)? else { panic!("{shape:?} sinks") };
                    assert_near(impact.fraction, gap, 1e-5);
                    assert_at(impact.normal, Vec3::Y, 1e-2);
                }
                assert_eq!(fraction(cast(Vec3::Y, Vec3::ZERO, SweepOptions::default())), (gap == 0.0).then_some(0.0));
            }
        }
    }
    Ok(())
}

#[test]
fn the_speeds_of_two_moving_shapes_add() -> Outcome {
    let (vertices, triangles) = box_mesh::<D3<f32>>([-0.5; 3], [0.5; 3]);
    for shape in [cube(0.5), Shape::mesh(vertices, triangles)?] {
        for ([a, b], expected) in
            [([4.0, -6.0], Some(0.5)), ([5.0, -5.0], Some(0.5)), ([12.0, 2.0], Some(0.5)), ([8.0, 8.0], None)]
        {
            for turn in [0.0, 1e-9] {
                let motion = |start: [f32; 3], speed: f32| Motion::steady(start, Vec3::X * speed, Vec3::Z * turn);
                let found = fraction(sweep(&shape, motion([-3.0, 0.0, 0.0], a), &shape, motion([3.0, 0.25, 0.0], b)));
                assert_near(found.unwrap_or(-1.0), expected.unwrap_or(-1.0), 1e-6);
            }
        }
    }
    Ok(())
}

#[test]
fn a_shape_inside_a_solid_mesh_overlaps_it_and_inside_a_shell_does_not() -> Outcome {
    let (vertices, triangles) = box_mesh::<D3<f32>>([-1.0; 3], [1.0; 3]);
    let (shell, solid) = (Shape::mesh(&vertices, &triangles)?, Shape::solid_mesh(&vertices, &triangles)?);
    let (at, origin) = ([0.25, 0.0, 0.0], Pose::IDENTITY);
    for shape in
        [Shape::capsule(0.1, 0.125)?, cube(0.125), shell.scaled([0.125; 3])?, Shape::compound([(origin, cube(0.125))])?]
    {
        assert_near(separation(&shell, origin, &shape, at)?.distance, 0.625, 1e-6);
        let (gap, flipped) = (separation(&solid, origin, &shape, at)?, separation(&shape, at, &solid, origin)?);
        assert!(gap.distance <= -0.875 + 1e-6 && gap.distance == flipped.distance, "{gap:?} {flipped:?}");
        assert_eq!([&shell, &solid].map(|mesh| overlaps(mesh, origin, &shape, at)), [Ok(false), Ok(true)]);
        assert_eq!(
            [&shell, &solid].map(|mesh| manifolds(mesh, origin, &shape, at, 0.0).unwrap().is_empty()),
            [true, false]
        );
        let creep = |mesh| fraction(sweep(mesh, Motion::still(origin), &shape, Motion::between(at, origin)));
        assert_eq!([creep(&shell), creep(&solid)], [None, Some(0.0)]);
    }
    let ray = Ray::new(at, Vec3::X)?;
    let distances = [shell.cast_ray(origin, ray)?, solid.cast_ray(origin, ray)?, solid.cast_ray_hollow(origin, ray)?];
    assert_eq!(
        distances.map(|hit| hit.map(|hit| (hit.distance, hit.normal.x))),
        [(0.75, -1.0), (0.0, -1.0), (0.75, 1.0)].map(Some)
    );
    Ok(())
}

#[test]
fn no_ray_slips_between_the_triangles_of_a_closed_mesh() -> Outcome {
    let Triangles { vertices, indices, edges, .. } = Shape::ellipsoid([1.0, 2.0, 3.0])?.triangles(24)?;
    let (mesh, pose) = (Shape::solid_mesh(&vertices, indices)?, turned([5.0, 1.0, 0.0], Vec3::X, 0.3));
    let middles = edges.iter().map(|&[a, b]| vertices[a as usize].lerp(vertices[b as usize], 0.5));
    for (target, pose) in middles.chain(vertices.iter().copied()).flat_map(|it| [(it, pose), (it, Pose::IDENTITY)]) {
        let hit = mesh.cast_ray_hollow(pose, Ray::new(pose.position, pose.rotation * target)?)?;
        assert_near(hit.ok_or("slipped")?.distance, target.length(), 1e-5);
        // The line along x by which a point is tested passes through a corner or an edge too.
        let beside = |x: f32| mesh.contains_point(Pose::IDENTITY, [x, target.y, target.z]);
        assert!((target.x.abs() < 0.01 || beside(0.0)?) && !beside(-target.x.abs() - 0.3)?, "{target:?}");
    }
    Ok(())
}
