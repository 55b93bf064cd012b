//! Saved worlds that are damaged, forged, foreign or large.

use crate::forgery::{sealed, use_if_accepted};
use carom::d3::*;
use carom::math::{D2, D3};
use carom_scenes::{AnyWorld, Tour, TourSpace};

fn toured<S: TourSpace>() -> carom::dynamics::World<S> {
    let mut tour = Tour::<S>::new(0, 1).unwrap();
    (0..40).for_each(|_| tour.step().unwrap());
    tour.world
}

fn changed(bytes: &[u8], at: usize, byte: u8) -> Vec<u8> {
    [&bytes[..at], &[byte], &bytes[at + 1..]].concat()
}

#[test]
fn every_cut_and_every_changed_byte_is_told_as_such() {
    let bytes = toured::<D3<f32>>().to_bytes();
    for at in 0..bytes.len() {
        assert!(
            matches!(World::from_bytes(&bytes[..at]), Err(LoadError::CutShort { found, .. }) if found == at as u64)
        );
        let error = World::from_bytes(&changed(&bytes, at, bytes[at] ^ 4)).unwrap_err();
        match at {
            0..8 => assert_eq!(error.to_string(), "this is not a saved world"),
            8..12 => assert!(matches!(error, LoadError::Newer { newest: 3, .. })),
            _ => assert_eq!(error, LoadError::Altered),
        }
    }
    assert_eq!(World::from_bytes(&[&bytes[..], b"\n"].concat()).unwrap_err(), LoadError::Altered);
}

#[test]
fn another_dimension_precision_or_content_is_told_as_such() {
    let bytes = World::default().to_bytes();
    let flat = carom::d2::World::from_bytes(&bytes);
    assert!(matches!(flat, Err(LoadError::OtherDimension { found: 3, expected: 2, .. })));
    let ball = Shape::ball(1.0).unwrap().to_bytes();
    let double = carom::narrow::f64::d3::Shape::from_bytes(&ball);
    assert!(matches!(double, Err(LoadError::OtherPrecision { found: 32, expected: 64, .. })));
    assert_eq!(Shape::from_bytes(&bytes).unwrap_err().to_string(), "this is not a saved shape");

    let negative = sealed([&ball[..ball.len() - 4], &(-2.5f32).to_le_bytes()].concat());
    let error = Shape::from_bytes(&negative).unwrap_err();
    assert!(matches!(error, LoadError::Invalid { .. }) && error.to_string().contains("-2.5"), "{error}");
}

/// Writes odd bytes and extreme numbers over a saved world, at every place if `CAROM_STRIDE` is 1.
fn assert_forgeries_are_refused_or_step<S: TourSpace<Scalar = f32>>() {
    let bytes = toured::<S>().to_bytes();
    let numbers = [f32::INFINITY, f32::MIN, 9e15, -1e-40].map(|number| number.to_le_bytes().to_vec());
    let patches = Vec::from_iter([0, 1, 0x7F].map(|byte| vec![byte]).into_iter().chain(numbers));
    let stride = std::env::var("CAROM_STRIDE").map_or(47, |stride| stride.parse().unwrap());
    let mut outcomes = [0; 2];
    for (at, patch) in (24..bytes.len() - 3).flat_map(|at| patches.iter().map(move |it| (at, it))).step_by(stride) {
        let forged = sealed([&bytes[..at], patch, &bytes[at + patch.len()..]].concat());
        let memory = allocation_counter::measure(|| drop(carom::dynamics::World::<S>::from_bytes(&forged)));
        assert!(memory.bytes_max < 100 * bytes.len() as u64);
        let is_accepted = std::panic::catch_unwind(|| use_if_accepted::<S>(&forged));
        outcomes[usize::from(is_accepted.unwrap_or_else(|_| panic!("with {patch:?} at {at}")))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_forged_world_is_refused_or_steps_and_is_saved_again() {
    assert_forgeries_are_refused_or_step::<D2<f32>>();
    assert_forgeries_are_refused_or_step::<D3<f32>>();
}

#[test]
fn a_world_and_a_shape_go_through_any_serde_format() {
    let (world, shape) = (toured::<D3<f32>>(), Shape::cone(1.0, 2.0).unwrap());
    let json = serde_json::to_string(&(&world, &shape)).unwrap();
    let (loaded, cone): (World, Shape) = serde_json::from_str(&json).unwrap();
    assert!(loaded.to_bytes() == world.to_bytes());
    assert!(matches!(cone.view(), ShapeView::Cone { half_height: 1.0, radius: 2.0 }));
    assert!(serde_json::from_str::<World>("[99, 97]").unwrap_err().to_string().contains("cut short"));
}

#[test]
fn every_setting_but_the_threads_is_saved() {
    let settings = Settings::default().gravity([1.0, 2.0, 3.0]).substeps(5).substep_budget(99).sleep(false);
    let settings = settings.units_per_meter(8.0).max_speed(70.0).impact_speed(0.3).bounce_speed(0.125);
    let bytes = World::new(settings.clone()).unwrap().to_durable_bytes();
    assert_eq!(World::from_bytes(&bytes).unwrap().settings(), &settings);
}

#[test]
fn what_decides_sleep_and_slow_drifts_is_saved() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, cube) = (World::default(), Shape::cuboid([0.5; 3])?);
    world.add(Body::fixed().collider(Shape::half_space(Vec3::Y)?))?;
    let hovering = world.add(Body::dynamic().position([0.0, 9.0, 0.0]).mass(1.0))?;
    world.add(Body::dynamic().position([900.0, 9.0, 0.0]).gravity_scale(0.0).velocity([0.001, 0.0, 0.0]))?;
    let mut ball = None;
    for step in 0..45 {
        if step == 25 {
            ball = Some(world.add(Body::dynamic().position([5.0, 0.5, 0.0]).collider(Shape::ball(0.5)?))?);
        }
        world.body_mut(hovering)?.apply_force([0.0, 9.81, 0.0])?;
        world.step(1.0 / 60.0)?;
    }
    let block = world.add(Body::dynamic().position([0.0, 0.5, 0.0]).collider(cube).asleep(true))?;
    assert!(world.body(hovering)?.is_asleep());

    let (mut whole, mut durable) =
        (World::from_bytes(&world.to_bytes())?, World::from_bytes(&world.to_durable_bytes())?);
    for _ in 0..20 {
        [&mut world, &mut whole, &mut durable].into_iter().try_for_each(|world| world.step(1.0 / 60.0))?;
        assert_eq!(whole.checksum(), world.checksum());
        assert!(durable.body(block)?.is_asleep() && !durable.body(hovering)?.is_asleep());
    }
    assert!(whole.body(ball.ok_or("no ball")?)?.is_asleep());
    Ok(())
}

#[test]
fn saved_ids_name_the_same_things_in_a_loaded_world() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, ball) = (World::default(), Shape::ball(0.5)?);
    let gone = world.add(Body::fixed())?;
    world.remove(gone)?;
    let (door, post) = (world.add(Body::dynamic().user_data(7))?, world.add(Body::fixed())?);
    let knob = world.body_mut(door)?.add_collider(&ball)?;
    let hinge = world.join(post, door, HingeJoint::new(Vec3::ZERO, Vec3::Y))?;

    let json = serde_json::to_string(&(&world, gone, door, knob, hinge))?;
    let (loaded, gone, body, collider, joint): (World, BodyId, BodyId, ColliderId, JointId) =
        serde_json::from_str(&json)?;
    assert_eq!((loaded.body(body)?.user_data(), loaded.collider(collider)?.body().id()), (7, door));
    assert_eq!(loaded.joint(joint)?.downcast::<HingeJoint>().map(JointRef::id), Some(hinge));
    assert!(loaded.body(door).is_ok() && world.collider(loaded.collider(knob)?.id()).is_ok());
    assert_eq!(BodyId::from_bits(door.to_bits()), door);
    assert!(loaded.body(gone).is_err() && loaded.body(BodyId::from_bits(u64::MAX)).is_err());
    Ok(())
}

#[test]
fn a_saved_pile_takes_less_than_1000_bytes_a_body() {
    let mut pile = carom_scenes::pile(8).build().unwrap();
    (0..150).for_each(|_| pile.step().unwrap());
    let AnyWorld::D3(stage) = pile else { panic!("the pile is flat") };
    assert!(stage.world.counters().manifolds > 2 * 512);
    assert!(stage.world.to_bytes().len() < 512 * 1000, "{}", stage.world.to_bytes().len() / 512);
}
