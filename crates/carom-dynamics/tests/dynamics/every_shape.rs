//! Every kind of shape, as a body and as a floor, and the queries of a world.

use crate::stage::*;
use carom_narrow::{Filter, Motion, Sweep};
use carom_shapes::Ray;

/// Each stands as it is, and reaches 0.5 below its origin.
fn bodies<S: Dim>() -> Vec<Shape<S>> {
    let leg = |x: f32, z: f32| (pose::<S>([x, -0.25, z]), cuboid::<S>([0.05, 0.25, 0.05]));
    let table =
        [leg(-0.4, -0.4), leg(0.4, -0.4), leg(-0.4, 0.4), leg(0.4, 0.4), (Pose::IDENTITY, cuboid([0.5, 0.05, 0.5]))];
    let ball_at = |x: f32| (pose::<S>([x, 0.0, 0.0]), ball::<S>(0.5));
    let shapes = [
        Shape::cylinder(0.5, 0.4),
        Shape::cone(0.5, 0.4),
        Shape::tapered_cylinder(0.5, 0.3, 0.5),
        Shape::tapered_capsule(0.1, 0.4, 0.25),
        Shape::ellipsoid(S::vector([0.8, 0.5, 0.7])),
        cube(0.4).rounded(0.1),
        Shape::cylinder(0.4, 0.4).and_then(|shape| shape.rounded(0.1)),
        Shape::compound(table),
        Shape::compound([ball_at(-0.7), ball_at(0.7)]),
        Shape::segment(S::vector([-0.5, -0.5, 0.0]), S::vector([0.5, -0.5, 0.0])),
        Shape::triangle(S::vector([-0.5, -0.5, -0.5]), S::vector([0.5, -0.5, -0.5]), S::vector([0.0, -0.5, 0.5])),
    ];
    let meshes = [as_mesh(&cube(0.5), false), as_mesh(&frustum(0.5), true)];
    shapes
        .into_iter()
        .map(Result::unwrap)
        .chain(meshes)
        .chain(solids(0.5))
        .filter(|shape| !matches!(shape.view(), carom_narrow::ShapeView::Capsule { .. }))
        .collect()
}

/// Each has its top at y = 0.
fn floors<S: Dim>() -> Vec<Collider<S>> {
    let sunk = |shape: Shape<S>| Collider::new(shape).pose(pose([0.0, -1.0, 0.0]));
    let line = || Shape::polyline((-8..=8).map(|x| S::vector([x as f32 * 0.7, 0.0, 0.0]))).unwrap();
    let corners = [[-20.0, 0.0, -9.0], [20.0, 0.0, -9.0], [0.0, 0.0, 20.0]].map(S::vector);
    vec![
        slab(20.0),
        tiles(8, 0.7).into(),
        Shape::half_space(S::vector([0.0, 1.0, 0.0])).unwrap().into(),
        Shape::height_field(S::level_field(16, 0.7)).unwrap().into(),
        Shape::triangle(corners[0], corners[1], corners[2]).unwrap().into(),
        sunk(Shape::cylinder(1.0, 6.0).unwrap()),
        sunk(as_mesh(&cuboid([6.0, 1.0, 5.0]), true)),
        sunk(Shape::compound([-3.0, 3.0].map(|x| (pose::<S>([x, 0.0, 0.0]), cuboid::<S>([3.0, 1.0, 5.0])))).unwrap()),
        if S::DIM == 2 { line().into() } else { sunk(cuboid([5.0, 0.8, 5.0]).rounded(0.2).unwrap()) },
    ]
}

fn every_body_comes_to_rest_on_every_floor<S: Dim>() {
    for (number, floor) in floors::<S>().into_iter().enumerate() {
        for (kind, shape) in bodies::<S>().into_iter().enumerate() {
            let mut world = world_on(floor.clone(), Settings::default());
            let body = world.add(dynamic(shape, [0.2, 0.7, 0.1])).unwrap();
            world.run(240);
            let (body, place) = (world.get(body), format!("body {kind} on floor {number}"));
            assert!(
                (body.position()[1] - 0.5).abs() < SLOP && body.is_asleep(),
                "{place}: {body:?}, {:?}",
                body.velocity()
            );
            assert!((body.position() - S::vector([0.2, 0.5, 0.1])).length() < 0.03, "{place}: {body:?}");
        }
    }
}

fn no_convex_body_or_compound_is_shot_through_a_floor<S: Dim>() {
    for (number, floor) in floors::<S>().into_iter().enumerate() {
        for (kind, shape) in bodies::<S>().into_iter().enumerate().take(11) {
            let mut world = world_on(floor.clone(), Settings::default());
            let body = world.add(dynamic(shape, [0.2, 7.0, 0.1]).velocity(S::vector([0.0, -200.0, 0.0]))).unwrap();
            world.run(8);
            assert!(world.height(body) > 0.2, "body {kind} on floor {number}: {:?}", world.get(body));
        }
    }
}

fn a_heap_of_every_shape_settles_above_its_floor<S: Dim>() {
    let mut world = world_on(Shape::half_space(S::vector([0.0, 1.0, 0.0])).unwrap(), Settings::default());
    for normal in
        [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, -1.0]].into_iter().take(2 * S::DIM - 2)
    {
        world
            .add(
                Body::fixed()
                    .position(S::vector(normal) * -3.0)
                    .collider(Shape::half_space(S::vector(normal)).unwrap()),
            )
            .unwrap();
    }
    for (level, shape) in bodies::<S>().into_iter().filter(Shape::is_solid).enumerate() {
        let level = level as f32;
        world
            .add(dynamic(shape, [0.02 * level, 1.5 + 2.0 * level, 0.0]).rotation(S::about([level, 0.3, 2.0 * level])))
            .unwrap();
    }
    let before = energy(&world);
    world.run(600);
    let mut pairs = Vec::new();
    let moves = |candidate: carom_narrow::Candidate| world.get(candidate.body).kind() == BodyKind::Dynamic;
    world.pairs(0.0, Filter::default().accept(&moves), &mut pairs).unwrap();
    assert!(pairs.iter().all(|pair| pair.separation.distance > -0.02), "{pairs:?}");
    assert!(totals(&world).2 < 1e-3 * before, "{} of {before} is left", totals(&world).2);
    for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
        assert!(body.position()[1] > 0.0 && body.position()[0].abs() < 3.0, "{body:?}");
    }
}

fn queries_see_a_world_as_it_is_after_each_edit_and_step<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let crate_ = world.add(dynamic(Collider::new(cube(0.5)).user_data(7), [0.0, 3.0, 0.0])).unwrap();
    let down = Ray::new(S::vector([0.0, 9.0, 0.0]), S::vector([0.0, -1.0, 0.0])).unwrap();
    let first =
        |world: &World<S>, filter| world.cast_ray(down, filter).map(|hit| (hit.body, hit.user_data, hit.distance));
    assert_eq!(first(&world, Filter::default()), Some((crate_, 7, 5.5)));
    assert_eq!(first(&world, Filter::default().exclude(crate_)).map(|hit| hit.2), Some(9.0));
    for _ in 0..60 {
        world.run(1);
        assert_near(first(&world, Filter::default()).unwrap().2, 8.5 - world.height(crate_), 1e-3);
    }
    let fall = Motion::between(pose([0.0, 5.0, 0.0]), pose([0.0, 0.0, 0.0]));
    let Ok(Sweep::Hit(obstacle)) = world.cast_shape(&ball(1.0), fall, Filter::default()) else { panic!("no hit") };
    assert_near(obstacle.impact.fraction, 0.6, 1e-3);
    world.remove(obstacle.body).unwrap();
    assert_eq!(first(&world, Filter::default()).map(|hit| hit.2), Some(9.0));
}

in_2d_and_3d!(
    every_body_comes_to_rest_on_every_floor,
    no_convex_body_or_compound_is_shot_through_a_floor,
    a_heap_of_every_shape_settles_above_its_floor,
    queries_see_a_world_as_it_is_after_each_edit_and_step,
);

/// With the inertia `m r² / 2`, a third of the pull goes into the spin.
#[test]
fn a_cylinder_rolls_down_a_slope_at_two_thirds_of_sliding() {
    type S = carom_math::D3<f32>;
    for floor in [slab::<S>(50.0), tiles(20, 1.0).into(), Shape::half_space([0.0, 1.0, 0.0]).unwrap().into()] {
        let mut world = world_on(floor, sleepless().gravity([2.0, -G, 0.0]));
        let lying = S::about([std::f32::consts::FRAC_PI_2, 0.0, 0.0]);
        let body = world.add(dynamic(Shape::cylinder(0.4, 0.5).unwrap(), [0.0, 0.5, 0.2]).rotation(lying)).unwrap();
        world.run(240);
        assert_near(world.get(body).velocity().x, 2.0 / 3.0 * 2.0 * 4.0, 0.03);
        assert_near(world.height(body), 0.5, 0.001);
        assert_near(world.get(body).position().z, 0.2, 0.01);
    }
}

#[test]
fn a_plank_rests_on_two_wires() {
    type S = carom_math::D3<f32>;
    let rails =
        Shape::polyline([[-1.0, 0.0, -2.0], [-1.0, 0.0, 0.0], [-1.0, 0.0, 2.0], [1.0, 0.0, 2.0], [1.0, 0.0, -2.0]])
            .unwrap();
    let mut world = world_on::<S>(rails, Settings::default());
    let plank = world.add(dynamic(cuboid([1.5, 0.1, 0.3]), [0.0, 0.3, 0.1])).unwrap();
    world.run(120);
    assert!((world.height(plank) - 0.1).abs() < 0.001 && world.get(plank).is_asleep(), "{:?}", world.get(plank));
}
