//! Debug lines, counters and timings.

use crate::stage::*;
use carom_dynamics::{DebugLine, DebugOptions};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

fn lines<S: Dim>(world: &World<S>, options: DebugOptions) -> Vec<DebugLine<S>> {
    let mut lines = Vec::new();
    world.debug_lines(options, |line| lines.push(line));
    lines
}

fn a_drawn_shape_lies_on_its_surface<S: Dim>() {
    let others =
        [Shape::cylinder(0.5, 0.3).unwrap(), Shape::ellipsoid(S::vector([0.5, 0.2, 0.3])).unwrap(), tiles(2, 1.0)];
    for shape in solids::<S>(0.5).into_iter().chain(others) {
        let mut world = World::default();
        let id = world.add(dynamic(shape.clone(), [1.0, 2.0, 3.0]).rotation(S::about([0.3, 0.5, 0.7]))).unwrap();
        let lines = lines(&world, DebugOptions::default());
        assert!(lines.len() >= 4);
        for line in lines {
            assert_near(shape.nearest_boundary_point(world.get(id).pose(), line.end).unwrap().distance, 0.0, 1e-5);
        }
    }
}

fn each_option_draws_its_own_lines<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let id = world.add(dynamic(ball(0.5), [0.0, 0.5, 0.0]).velocity(S::vector([0.1, 0.0, 0.0]))).unwrap();
    world.run(1);
    let (none, edges) = (DebugOptions::default().shapes(false), if S::DIM == 2 { 4 } else { 12 });
    let options =
        [none, none.bounds(true), none.contacts(true), none.normals(true), none.velocities(true), none.axes(true)];
    assert_eq!(options.map(|options| lines(&world, options).len()), [0, 2 * edges, S::DIM, 1, 1, 2 * S::DIM]);
    let arrow = lines(&world, none.velocities(true))[0];
    assert_near((arrow.end - arrow.start - world.get(id).velocity() * 0.1).length(), 0.0, 1e-6);
}

#[test]
fn an_svg_has_y_up_and_fits_its_view() {
    use carom_dynamics::d2::*;
    let mut world = World::default();
    assert!(world.to_svg(DebugOptions::ALL, None).ends_with("\">\n</svg>\n"));
    world.add(Body::fixed().collider(Shape::segment([0.0, 0.0], [2.0, 1.0]).unwrap())).unwrap();
    let svg = world.to_svg(DebugOptions::default(), None);
    assert!(
        svg.contains("viewBox=\"0 0 800 410\"") && svg.contains("stroke=\"#808080\" d=\"M10.0 400.0L790.0 10.0\""),
        "{svg}"
    );
    let svg = world.to_svg(DebugOptions::default(), Aabb::new([0.0, 0.0], [4.0, 4.0]).ok());
    assert!(svg.contains("M10.0 790.0L400.0 595.0"), "{svg}");
}

#[test]
fn a_3d_world_is_pictured_from_the_front() {
    use carom_dynamics::d3::*;
    let mut world = World::default();
    world.add(Body::fixed().collider(Shape::segment([0.0, 0.0, -9.0], [2.0, 1.0, 9.0]).unwrap())).unwrap();
    let svg = world.to_svg(DebugOptions::default(), None);
    assert!(svg.contains("viewBox=\"0 0 800 410\"") && svg.contains("M10.0 400.0L790.0 10.0"), "{svg}");
}

#[test]
fn counters_and_timings_tell_of_the_last_step() {
    let mut world = world_with_floor::<carom_math::D3<f32>>();
    tower(&mut world, 0.0, 3);
    world.run(1);
    let counted = world.counters();
    assert_eq!(
        [counted.bodies, counted.colliders, counted.awake, counted.pairs, counted.collided, counted.manifolds],
        [4, 4, 3, 3, 3, 3]
    );
    assert_eq!(world.timings().total(), Duration::ZERO);

    static TICKS: AtomicU64 = AtomicU64::new(0);
    world.set_timer(Some(|| Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed))));
    world.run(1);
    assert_eq!(world.timings().total().as_secs(), TICKS.load(Ordering::Relaxed) - 1);
    assert_eq!((world.timings().solve.as_secs(), world.counters().collided), (1, 0));
}

in_2d_and_3d!(a_drawn_shape_lies_on_its_surface, each_option_draws_its_own_lines);
