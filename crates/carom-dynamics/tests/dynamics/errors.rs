//! Bad input is refused by name and value, and leaves no trace.

use crate::stage::*;
use std::fmt::Debug;

const NAN: f32 = f32::NAN;

#[track_caller]
fn assert_says<T: Debug>(result: Result<T, WorldError>, words: [&str; 2]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

/// Makes the calls on a world with a floor and a sleeping cube, which must then go on as its untouched twin does.
fn assert_harmless<S: Dim>(calls: impl FnOnce(&mut World<S>, [BodyId; 2])) {
    let mut world = world_with_floor::<S>();
    let floor = world.bodies().next().unwrap().id();
    let ids = [floor, tower(&mut world, 0.0, 1)[0]];
    world.run(60);
    let mut twin = world.clone();
    calls(&mut world, ids);
    assert_eq!(world.checksum(), twin.checksum());

    let [after, untouched] = [&mut world, &mut twin].map(|world| {
        let id = world.add(dynamic(ball(0.5), [0.2, 2.0, 0.0])).unwrap();
        world.run(60);
        (id, world.get(id).colliders().next().unwrap().id(), world.checksum())
    });
    assert_eq!(after, untouched);
}

fn bad_settings_are_refused<S: Dim>() {
    let settings = Settings::<S>::default;
    assert_says(World::new(settings().gravity(S::vector([0.0, NAN, 0.0]))), ["gravity", "NaN"]);
    assert_says(World::new(settings().substeps(0)), ["substeps", "is 0"]);
    assert_says(World::new(settings().substeps(5000)), ["substeps", "5000"]);
    assert_says(World::new(settings().bounce_speed(-0.5)), ["bounce_speed", "-0.5"]);
    assert_says(World::new(settings().bounce_speed(NAN)), ["bounce_speed", "NaN"]);
    for units in [0.0, -1.0, NAN, f32::INFINITY] {
        assert_says(World::new(settings().units_per_meter(units)), ["units_per_meter", &format!("{units:?}")]);
    }
}

fn a_bad_step_is_refused<S: Dim>() {
    assert_harmless::<S>(|world, _| {
        for dt in [0.0, -0.5, NAN, f32::INFINITY, 1e-20] {
            assert_says(world.step(dt), ["step", &format!("{dt:?}")]);
        }
    });
}

fn a_bad_body_is_refused<S: Dim>() {
    assert_harmless::<S>(|world, _| {
        let body = || dynamic(cube::<S>(0.5), [0.0, 1.0, 0.0]);
        assert_says(world.add(body().position(S::vector([NAN, 0.0, 0.0]))), ["position", "NaN"]);
        assert_says(world.add(body().position(S::vector([0.0, 1e20, 0.0]))), ["position", "1e20"]);
        assert_says(world.add(body().rotation(Packed::from_fields(|_| 3.0))), ["rotation", "3.0"]);
        assert_says(world.add(body().rotation(Packed::from_fields(|_| NAN))), ["rotation", "NaN"]);
        assert_says(world.add(body().velocity(S::vector([f32::INFINITY; 3]))), ["velocity", "inf"]);
        assert_says(world.add(body().angular_velocity(S::spin([NAN; 3]))), ["angular velocity", "NaN"]);
        assert_says(world.add(body().kind(BodyKind::Fixed).velocity(S::vector([2.5; 3]))), ["fixed", "2.5"]);
    });
}

fn a_body_whose_last_collider_is_bad_is_refused_whole<S: Dim>() {
    assert_harmless::<S>(|world, _| {
        let good = || Collider::new(cube::<S>(0.5));
        for (bad, words) in [
            (good().density(-2.0), ["density", "-2"]),
            (good().density(NAN), ["density", "NaN"]),
            (good().friction(-0.25), ["friction", "-0.25"]),
            (good().friction(f32::INFINITY), ["friction", "inf"]),
            (good().restitution(1.5), ["restitution", "1.5"]),
            (good().restitution(NAN), ["restitution", "NaN"]),
            (good().pose(pose([NAN; 3])), ["collider's position", "NaN"]),
            (good().shape(cube(1e5)).density(1e30), ["density", "1e30"]),
        ] {
            assert_says(world.add(dynamic(good(), [0.0, 1.0, 0.0]).collider(bad)), words);
        }
    });
}

fn a_bad_edit_is_refused<S: Dim>() {
    assert_harmless::<S>(|world, [floor, cube]| {
        let mut body = world.body_mut(cube).unwrap();
        assert_says(body.set_velocity(S::vector([NAN; 3])), ["velocity", "NaN"]);
        assert_says(body.set_angular_velocity(S::spin([1e30; 3])), ["angular velocity", "1e30"]);
        assert_says(body.apply_impulse(S::vector([f32::INFINITY; 3])), ["impulse", "inf"]);
        let mut body = world.body_mut(floor).unwrap();
        assert_says(body.set_velocity(S::vector([1.5; 3])), ["fixed", "1.5"]);
        assert_says(body.apply_impulse(S::vector([1.0; 3])), ["not dynamic", &format!("{floor:?}")]);
        assert_says(S::pin(world, [cube, cube], [0.0; 3]), ["itself", &format!("{cube:?}")]);
        assert_says(S::pin(world, [floor, cube], [NAN; 3]), ["anchor", "NaN"]);
    });
}

fn the_id_of_a_removed_body_is_refused_everywhere<S: Dim>() {
    let mut world = World::<S>::default();
    let gone = world.add(Body::dynamic()).unwrap();
    world.remove(gone).unwrap();
    let heir = world.add(Body::dynamic()).unwrap();
    let words = ["not in this world", &format!("{gone:?}")];
    assert_says(world.body(gone), words);
    assert_says(world.body_mut(gone), words);
    assert_says(world.remove(gone), words);
    assert_says(S::pin(&mut world, [heir, gone], [0.0; 3]), words);
    assert!(world.body(heir).is_ok() && World::<S>::default().body(heir).is_err());
}

fn the_ids_of_another_world_are_refused_but_not_those_of_a_clone<S: Dim>() {
    let [(mut world, own), (other, (body, collider, joint))] = [(); 2].map(|()| {
        let mut world = World::<S>::default();
        let (post, body) = (world.add(Body::fixed()).unwrap(), world.add(dynamic(ball(0.5), [0.0; 3])).unwrap());
        let ids = (body, world.first_collider(body), world.join(post, body, S::hinge([0.0; 3])).unwrap());
        (world, ids)
    });
    assert_eq!((own, world.checksum()), ((body, collider, joint), other.checksum()));
    assert_says(world.remove(body), ["not in this world", &format!("{body:?}")]);
    assert_says(world.remove_collider(collider), ["not in this world", &format!("{collider:?}")]);
    assert_says(world.joint_mut(joint), ["not in this world", &format!("{joint:?}")]);
    assert_eq!(world.counters(), other.counters());
    let hit = |filter| world.cast_ray(ray([0.0, 3.0, 0.0], [0.0, -1.0, 0.0]), filter).map(|hit| hit.body);
    assert_eq!([body, own.0].map(|id| hit(Filter::default().exclude(id))), [Some(own.0), None]);

    // What a query or an event names is of its world too.
    assert!(other.body(hit(Filter::default()).unwrap()).is_err());
    world.run(1);
    assert!(other.body(world.events().moved()[0].body).is_err());

    assert!(world.body(BodyId::from_bits(body.to_bits())).is_ok() && other.clone().joint(joint).is_ok());
    world.clone_from(&other);
    assert!(world.body(own.0).is_err() && world.collider(collider).is_ok() && world.remove(body).is_ok());
}

in_2d_and_3d!(
    the_ids_of_another_world_are_refused_but_not_those_of_a_clone,
    bad_settings_are_refused,
    a_bad_step_is_refused,
    a_bad_body_is_refused,
    a_body_whose_last_collider_is_bad_is_refused_whole,
    a_bad_edit_is_refused,
    the_id_of_a_removed_body_is_refused_everywhere,
);
