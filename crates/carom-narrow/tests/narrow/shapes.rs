//! Building, measuring, scaling and drawing shapes.

use crate::kinds::*;
use crate::samples::{Dice, for_seeds};
use carom_narrow::{QueryError, Triangles, d2, d3};
use carom_shapes::{Hull, MassProperties, Mesh};

fn sample<S: Any>(seed: u64) -> (u32, Shape<S>, Dice) {
    let (kind, mut dice) = ((seed % u64::from(KINDS)) as u32, Dice::new(seed));
    (kind, shape::<S>(kind, 1.0, false, &mut dice), dice)
}

fn difference<S: Any<Scalar = f64>>(a: MassProperties<S>, b: MassProperties<S>) -> f64 {
    let inertia = (a.inertia - b.inertia).length() / a.inertia.length();
    ((a.mass - b.mass).abs() / a.mass).at_least((a.center - b.center).length()).at_least(inertia)
}

/// The error of a mesh goes with the square of its sides, so two meshes give the limit.
fn mass_is_the_limit_of_finer_and_finer_meshes<S: Any<Scalar = f64>>() {
    for seed in (0..2 * u64::from(KINDS)).chain((2..12).map(|round| round * u64::from(KINDS) + 13)) {
        let (kind, shape, _) = sample::<S>(seed);
        let exact = shape.mass_properties(2.0).unwrap();
        if kind >= 14 || exact.mass == 0.0 {
            assert!(kind >= 14 || !shape.is_solid());
            continue;
        }
        let [coarse, mut limit] = [32, 64].map(|segments| {
            let Triangles { vertices, indices, .. } = shape.triangles(segments).unwrap();
            Mesh::<S>::new(vertices, indices).unwrap().mass_properties(2.0).unwrap()
        });
        limit.mass += (limit.mass - coarse.mass) / 3.0;
        limit.center += (limit.center - coarse.center) * (1.0 / 3.0);
        limit.inertia += (limit.inertia - coarse.inertia) * (1.0 / 3.0);
        assert!(difference(exact, limit) < 2e-3, "{exact:?} and {limit:?} of {shape:?}");
    }
}

fn every_volume_holds_the_drawn_vertices_which_lie_on_the_shape<S: Any<Scalar = f64>>() {
    for seed in 0..3 * u64::from(KINDS) {
        let (kind, shape, mut dice) = sample::<S>(seed);
        let pose = Pose::new(S::point(dice.within(3.0)), S::turned(dice.within(2.0)));
        let Ok(drawn) = shape.triangles(12) else {
            assert!(
                kind == 14 && shape.bounds(pose) == Err(QueryError::Unbounded) && shape.bounding_ball(pose).is_err()
            );
            continue;
        };
        let (aabb, obb, ball) =
            (shape.bounds(pose).unwrap(), shape.oriented_bounds(pose).unwrap(), shape.bounding_ball(pose).unwrap());
        for &vertex in drawn.edges.iter().flatten().map(|&vertex| &drawn.vertices[vertex as usize]) {
            let point = pose.transform_point(vertex);
            assert!(aabb.distance(point) + obb.distance(point) + ball.distance(point) < 1e-9, "{shape:?}");
            let depth = shape.nearest_boundary_point(pose, point).unwrap().distance;
            assert!(depth < 1e-8 && (kind == 20 || depth > -1e-8), "{depth} from {shape:?}");
        }
        assert!(!shape.edges(12).unwrap().is_empty() && ball.radius() < 3.0);
    }
}

fn a_scaled_shape_holds_the_scaled_points<S: Any<Scalar = f64>>() {
    for_seeds(400, |seed| {
        let (kind, shape, mut dice) = sample::<S>(seed);
        let (signs, [across, along, other]) =
            (S::point(dice.within(1.0).map(f32::signum)), [(); 3].map(|()| dice.between(0.5, 2.0)));
        for (style, sizes) in [[across; 3], [across, along, across], [across, along, other]].into_iter().enumerate() {
            let factors = signs.scale(S::point(sizes));
            let Ok(scaled) = shape.scaled(factors) else {
                assert!(style > 0 && [2, 7, 11, 12, 13, 20].contains(&kind) || style == 2 && (4..=6).contains(&kind));
                continue;
            };
            for _ in 0..10 {
                let hit = shape.nearest_boundary_point(Pose::IDENTITY, S::point(dice.within(1.0))).unwrap();
                let depth = |point: S::Vector| {
                    scaled.nearest_boundary_point(Pose::IDENTITY, point.scale(factors)).unwrap().distance
                };
                assert!(
                    depth(hit.point) < 1e-8 && (kind == 20 || depth(hit.point) > -1e-8),
                    "{shape:?} by {factors:?}"
                );
                let outside = hit.point + hit.normal * hit.distance;
                assert!(depth(outside) * hit.distance >= 0.0, "{shape:?} by {factors:?}");
            }
        }
    });
}

fn a_hull_can_be_held_to_a_number_of_vertices<S: Any<Scalar = f64>>() {
    let mut dice = Dice::new(1);
    let ball = Hull::<S>::new((0..2000).map(|_| S::point(dice.within(1.0)).normalize())).unwrap();
    let share = |count: usize| {
        let hull = ball.with_max_vertices(count).unwrap();
        assert!(
            hull.vertices().len() == count && hull.vertices().iter().all(|vertex| ball.vertices().contains(vertex))
        );
        hull.mass_properties(1.0).unwrap().mass / ball.mass_properties(1.0).unwrap().mass
    };
    // The best 64 points span 88% of a ball.
    assert!(share(S::DIM + 1) > 0.05 && share(16) > 0.5 && share(64) > 0.86);
    assert_eq!(ball.with_max_vertices(5000).as_ref(), Ok(&ball));
    assert!(ball.with_max_vertices(S::DIM).unwrap_err().to_string().contains("number of vertices"));
}

macro_rules! in_double_precision {
    ($($test:ident),*) => {$(
        mod $test {
            #[test]
            fn d2() {
                super::$test::<super::D2<f64>>();
            }
            #[test]
            fn d3() {
                super::$test::<super::D3<f64>>();
            }
        }
    )*};
}
in_double_precision!(
    mass_is_the_limit_of_finer_and_finer_meshes,
    every_volume_holds_the_drawn_vertices_which_lie_on_the_shape,
    a_scaled_shape_holds_the_scaled_points,
    a_hull_can_be_held_to_a_number_of_vertices
);

#[test]
fn solids_of_revolution_have_the_mass_of_the_tables() -> Result<(), d3::ShapeError> {
    use std::f32::consts::PI;
    let (can, cone) =
        (d3::Shape::cylinder(1.5, 2.0)?.mass_properties(1.0)?, d3::Shape::cone(1.5, 2.0)?.mass_properties(1.0)?);
    let (stick, capsule) =
        (d3::Shape::segment([0.0, -1.0, 0.0], [0.0, 1.0, 0.0])?.rounded(0.5)?, d3::Shape::capsule(1.0, 0.5)?);
    let (stick, capsule) = (stick.mass_properties(1.0)?, capsule.mass_properties(1.0)?);
    let tapered = d3::Shape::tapered_capsule(1.0, 0.5, 0.5)?.mass_properties(1.0)?;
    for (found, expected) in [
        ([can.mass, can.center.y, can.inertia.yy, can.inertia.xx], [12.0 * PI, 0.0, 24.0 * PI, 21.0 * PI]),
        ([cone.mass, cone.center.y, cone.inertia.yy, cone.inertia.xx], [4.0 * PI, -0.75, 4.8 * PI, 3.75 * PI]),
        (
            [stick.mass, stick.center.y, stick.inertia.yy, stick.inertia.xx],
            [capsule.mass, 0.0, capsule.inertia.yy, capsule.inertia.xx],
        ),
        (
            [tapered.mass, tapered.center.y, tapered.inertia.yy, tapered.inertia.xx],
            [capsule.mass, 0.0, capsule.inertia.yy, capsule.inertia.xx],
        ),
    ] {
        found
            .into_iter()
            .zip(expected)
            .for_each(|(found, expected)| crate::samples::assert_near(found, expected, 1e-5));
    }
    Ok(())
}

#[test]
fn a_mesh_says_whether_it_is_closed_and_oriented_and_only_a_closed_one_is_a_solid()
-> Result<(), Box<dyn std::error::Error>> {
    let (vertices, mut triangles) = box_mesh::<D3<f32>>([-1.0; 3], [1.0; 3]);
    let flags =
        |triangles: &[[u32; 3]]| d3::Mesh::new(&vertices, triangles).map(|mesh| [mesh.is_closed(), mesh.is_oriented()]);
    assert_eq!([flags(&triangles)?, flags(&triangles[1..])?], [[true, true], [false, true]]);
    assert!(d3::Shape::solid_mesh(&vertices, &triangles[1..]).unwrap_err().to_string().contains("closed"));
    triangles[2].reverse();
    assert_eq!(flags(&triangles)?, [true, false]);
    let solid = d3::Shape::solid_mesh(&vertices, &triangles)?;
    assert_eq!([0.0, -2.0].map(|x| solid.contains_point(Pose::IDENTITY, [x, 0.5, 0.25])), [Ok(true), Ok(false)]);
    Ok(())
}

#[test]
fn hits_name_the_part_the_triangle_and_its_material() -> Result<(), Box<dyn std::error::Error>> {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]];
    let mesh = d3::Mesh::new(corners, [[0, 0, 1], [0, 1, 2], [1, 2, 3]])?;
    assert!(mesh.clone().with_materials([1, 2]).is_err() && mesh.clone().with_materials(0..).is_err());
    let tile = d3::Shape::from_mesh(mesh.with_materials([7, 8, 9])?)?;
    let inner = d3::Shape::compound([([0.0; 3], d3::Shape::ball(0.1)?), ([2.0, 0.0, 0.0], tile)])?;
    let outer = d3::Shape::compound([([0.0, 9.0, 0.0], &d3::Shape::ball(0.1)?), ([0.0; 3], &inner)])?
        .scaled([-1.0, 1.0, 1.0])?;
    let hit = outer.cast_ray(Pose::IDENTITY, d3::Ray::new([-2.9, 1.0, 0.9], [0.0, -1.0, 0.0])?)?.ok_or("missed")?;
    assert_eq!((hit.part.part, hit.part.facet, hit.material, hit.normal), (2, 2, Some(9), d3::Vec3::Y));
    assert_eq!(outer.nearest_point(Pose::IDENTITY, [-2.1, 1.0, 0.1])?.material, Some(8));
    assert!(matches!(outer.view(), ShapeView::Compound(parts) if parts.iter().map(|part| part.child).eq([0, 1, 1])));

    let stroke = d2::Shape::polyline([[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0]])?;
    assert_eq!(stroke.nearest_point(Pose::IDENTITY, [2.0, 0.5])?.part.facet, 2);
    Ok(())
}

#[test]
fn a_height_field_is_the_mesh_of_its_triangles_but_for_its_holes() -> Result<(), Box<dyn std::error::Error>> {
    let mut dice = Dice::new(3);
    let field = d3::HeightField::new((0..42).map(|_| dice.between(0.0, 0.5)), 7, [1.0, 2.0])?.with_holes([8, 29])?;
    assert_eq!((field.point(0).x, field.point(41).z, field.cell_count()), (-3.0, 5.0, 30));
    let field = d3::Shape::height_field(field)?;
    let Triangles { vertices, indices, .. } = field.triangles(4)?;
    assert_eq!(indices.len(), 56);
    let (mesh, block) = (d3::Shape::mesh(vertices, indices)?, d3::Shape::cuboid([0.4; 3])?);
    let down =
        |x: f32, z: f32| field.cast_ray(Pose::IDENTITY, d3::Ray::new([x, 9.0, z], [0.0, -1.0, 0.0]).unwrap()).unwrap();
    assert_eq!([down(-0.5, -2.0), down(0.3, -1.5)].map(|hit| hit.map(|hit| hit.part.facet)), [None, Some(18)]);
    for _ in 0..500 {
        let pose =
            Pose::new([dice.between(-3.5, 3.5), 0.7, dice.between(-5.5, 5.5)], D3::<f32>::turned(dice.within(2.0)));
        let [a, b] = [&field, &mesh].map(|floor| d3::manifolds(floor, Pose::IDENTITY, &block, pose, 0.02).unwrap());
        assert_eq!(a.len(), b.len());
        crate::samples::assert_near(
            crate::samples::deepest(&a).at_most(9.0),
            crate::samples::deepest(&b).at_most(9.0),
            1e-3,
        );
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_by_its_value() -> Result<(), d3::ShapeError> {
    use d3::{HeightField, Shape};
    let (ball, plane) = (Shape::ball(1.0)?, Shape::half_space([0.0, 1.0, 0.0])?);
    let mut nested = Shape::compound([(Pose::IDENTITY, &ball)])?;
    let too_many =
        (0..3).find_map(|_| Shape::compound((0..200).map(|_| (Pose::IDENTITY, &nested))).map(|it| nested = it).err());
    for (error, words) in [
        (Shape::cylinder(1.0, -2.0).err(), "cylinder's radius must be positive and finite, but is -2"),
        (Shape::cone(f32::NAN, 1.0).err(), "cone's half height must be positive and finite, but is NaN"),
        (Shape::tapered_cylinder(1.0, 0.0, 0.0).err(), "larger radius"),
        (Shape::tapered_capsule(0.5, 3.0, 1.0).err(), "radii 3 and 1, but is 0.5"),
        (Shape::ellipsoid([1.0, 0.0, 1.0]).err(), "radius along y"),
        (Shape::segment([1.0; 3], [1.0; 3]).err(), "segment's length"),
        (Shape::triangle([0.0; 3], [1.0; 3], [f32::INFINITY; 3]).err(), "vertex 2"),
        (Shape::half_space([0.0; 3]).err(), "half-space's normal"),
        (Shape::polyline([[1.0; 3]; 3]).err(), "3 equal points"),
        (HeightField::new([0.0; 5], 2, [1.0; 2]).err(), "5 heights in 2 columns"),
        (HeightField::new([0.0; 4], 0, [1.0; 2]).err(), "0 columns"),
        (HeightField::new([0.0, 0.0, f32::NAN, 0.0], 2, [1.0; 2]).err(), "y of vertex 2"),
        (HeightField::new([0.0; 4], 2, [1.0; 2])?.with_holes([1]).err(), "cell 1"),
        (HeightField::new([0.0; 4], 2, [1.0; 2])?.with_holes([0]).err(), "more than holes"),
        (Shape::compound([(Pose::IDENTITY, &ball); 0]).err(), "none"),
        (Shape::compound([([0.0; 3], &ball), ([0.0; 3], &plane)]).err(), "a half-space in child 1"),
        (Shape::compound([([f32::NAN; 3], &ball)]).err(), "NaN"),
        (too_many, "at most 1048576"),
        (plane.rounded(1.0).err(), "but is a half-space"),
        (ball.rounded(-1.0).err(), "-1"),
        (ball.scaled([1.0, 0.0, 1.0]).err(), "[1.0, 0.0, 1.0]"),
        (Shape::capsule(1.0, 1.0)?.scaled([1.0, 2.0, 1.0]).err(), "a capsule"),
    ] {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
    assert!(
        matches!(Shape::triangle([1.0; 3], [0.0; 3], [2.0; 3])?.view(), ShapeView::Segment(it) if it.length() > 3.0)
    );
    Ok(())
}
