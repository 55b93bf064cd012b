//! What can be told of a page without opening it.

use carom_dynamics::d3::*;
use carom_view::{RecordError, Recorder};

use crate::worlds::{self, DT, record};

#[test]
fn a_thousand_restless_bodies_for_600_steps_take_under_10_mb() {
    // Harder than any pile: every body gets a new speed and spin at every step.
    let mut seed = 1_u32;
    let mut random = |size: f32| {
        [(); 3].map(|()| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            size * ((seed >> 8) as f32 / (1 << 23) as f32 - 1.0)
        })
    };
    let mut world = World::default();
    let brick = Collider::new(Shape::cuboid([0.3, 0.2, 0.1]).unwrap()).layers(Layers::new(0, 0));
    let add = |_| world.add(Body::dynamic().position(random(100.0)).collider(brick.clone())).unwrap();
    let bodies: Vec<_> = (0..1000).map(add).collect();

    let mut recorder = Recorder::new(&world);
    for _ in 0..600 {
        for &id in &bodies {
            let mut body = world.body_mut(id).unwrap();
            body.set_velocity(random(2.0)).unwrap();
            body.set_angular_velocity(random(3.0)).unwrap();
        }
        world.step(DT).unwrap();
        recorder.record(&world, DT).unwrap();
    }
    let size = recorder.to_html().len();
    assert!(size <= 10_000_000, "{size} bytes");
}

#[test]
fn a_hull_that_many_bodies_share_is_stored_once() {
    let hull =
        Shape::hull((0..400).map(|n| Quat::from_axis_angle(Vec3::Y, n as f32) * Vec3::new(1.0, (n % 2) as f32, 0.0)));
    let hull = hull.unwrap();
    let size_with = |count: u16| {
        let mut world = World::default();
        for x in 0..count {
            world.add(Body::fixed().position([f32::from(3 * x), 0.0, 0.0]).collider(hull.clone())).unwrap();
        }
        Recorder::new(&world).to_html().len()
    };
    assert!(size_with(100) - size_with(1) < size_with(1) - size_with(0));
}

#[test]
fn the_same_run_gives_the_same_page() {
    assert!(record(&mut worlds::solid(), 30).to_html() == record(&mut worlds::solid(), 30).to_html());
}

#[test]
fn a_bad_step_length_is_refused_and_changes_nothing() {
    let world = worlds::flat();
    let mut recorder = Recorder::new(&world);
    let before = recorder.to_html();
    for (dt, text) in [(-1.0, "-1"), (f32::NAN, "NaN"), (f32::INFINITY, "inf")] {
        assert!(recorder.record(&world, dt).unwrap_err().to_string().ends_with(&format!("but is {text}")));
    }
    assert!(recorder.to_html() == before);
}

#[test]
fn a_recording_has_room_for_a_million_steps_and_fifty_million_poses() {
    let mut world = World::default();
    let recorder = record(&mut world, 10);
    assert_eq!(recorder.check_room(&world, 999_990), Ok(()));
    assert!(matches!(recorder.check_room(&world, 999_991), Err(RecordError::TooLong { steps: 1_000_001, .. })));

    for _ in 0..100 {
        world.add(Body::fixed()).unwrap();
    }
    assert_eq!(recorder.check_room(&world, 500_000), Ok(()));
    assert!(matches!(recorder.check_room(&world, 500_001), Err(RecordError::TooLong { poses: 50_000_100, .. })));
    assert!(recorder.check_room(&world, u64::MAX).is_err());
}
