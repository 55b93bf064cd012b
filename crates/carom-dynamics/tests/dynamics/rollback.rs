//! A world that is cloned or saved amid random edits, against the one that goes on.

use crate::dice::*;
use crate::random_edits::*;
use crate::stage::*;

/// What a user can read, but for the points of contacts.
fn readings<S: Dim>(world: &World<S>) -> String {
    let bodies = world.bodies().map(|it| {
        let colliders: Vec<_> =
            it.colliders().map(|it| (it.id(), it.visitors().map(|it| it.id()).collect::<Vec<_>>())).collect();
        let joints: Vec<_> = it.joints().map(|it| (it.id(), it.kind(), it.frames(), it.force(), it.torque())).collect();
        let motion =
            (it.is_asleep(), it.previous_pose(), it.target(), it.force(), it.torque(), it.mass(), it.inertia());
        format!("{:?}\n", (it.id(), it.to_body(), motion, colliders, joints))
    });
    let mut contacts: Vec<_> = world.contacts().map(|it| (it.a().id(), it.b().id())).collect();
    contacts.sort();
    format!("{} {:?}", bodies.collect::<String>(), (world.steps(), world.settings(), contacts, world.events()))
}

fn points<S: Dim>(world: &World<S>) -> String {
    format!("{:?}", (world.counters(), world.contacts().flat_map(|it| it.points()).collect::<Vec<_>>()))
}

/// Some edits, and then some steps. It is the same for the same seed.
fn play<S: Dim>(world: &mut World<S>, ids: &mut Ids, seed: u64, mut after_step: impl FnMut(&World<S>)) {
    let mut dice = Dice::new(seed);
    for _ in 0..dice.pick(&[0, 1, 1, 1, 9, 40]) {
        world.step(DT).unwrap();
        after_step(world);
    }
    (0..dice.below(5)).for_each(|_| drop(edit(world, ids, &mut dice)));
}

/// Plays until a random time, has `copy` make a second world, and plays on with both.
fn assert_goes_on_alike<S: Dim>(seed: u64, copy: impl Fn(&World<S>, World<S>) -> World<S>) {
    let mut dice = Dice::new(seed);
    let (mut world, _, mut ids) = start::<S>(&mut dice);
    let mut twin = (world.clone(), ids.clone());
    for round in 0..90 {
        if dice.below(8) == 0 {
            // What is left of another past must not show.
            play(&mut twin.0, &mut twin.1, !seed ^ round, |_| {});
            twin = (copy(&world, twin.0), ids.clone());
        } else {
            play(&mut world, &mut ids, seed ^ round, |_| {});
            play(&mut twin.0, &mut twin.1, seed ^ round, |_| {});
        }
        assert_eq!(world.checksum(), twin.0.checksum());
        assert_eq!((readings(&world), points(&world)), (readings(&twin.0), points(&twin.0)));
    }
}

fn a_clone_goes_on_with_the_same_bits_ids_and_events<S: Dim>() {
    for_seeds(6, |seed| assert_goes_on_alike::<S>(seed, |world, _| world.clone()));
    for_seeds(15, |seed| {
        assert_goes_on_alike::<S>(seed, |world, mut old| {
            old.clone_from(world);
            old
        });
    });
}

in_2d_and_3d!(a_clone_goes_on_with_the_same_bits_ids_and_events);

#[cfg(feature = "serde")]
mod saved {
    use super::*;

    fn seeds() -> u64 {
        std::env::var("CAROM_CASES").map_or(40, |cases| cases.parse().unwrap())
    }

    fn a_loaded_world_goes_on_with_the_same_bits_ids_and_events<S: Dim>() {
        for_seeds(seeds(), |seed| {
            assert_goes_on_alike::<S>(seed, |world, _| {
                let loaded = World::from_bytes(&world.to_bytes()).unwrap();
                assert!(loaded.to_bytes() == world.to_bytes());
                loaded
            });
        });
    }

    fn the_durable_part_alone_has_all_that_can_be_read_and_keeps_events_balanced<S: Dim>() {
        for_seeds(seeds(), |seed| {
            let (mut dice, mut tally) = (Dice::new(seed), Tally::default());
            let (mut world, _, mut ids) = start::<S>(&mut dice);
            for round in 0..90 {
                play(&mut world, &mut ids, seed ^ round, |world| {
                    tally.count(world.events());
                    tally.check(world);
                    assert_finite(world);
                });
                if dice.below(5) == 0 {
                    let loaded = World::from_bytes(&world.to_durable_bytes()).unwrap();
                    assert_eq!(readings(&loaded), readings(&world));
                    check_queries(&loaded, &mut dice);
                    world = loaded;
                }
            }
        });
    }

    fn without_its_resume_part_a_stack_sleeps_on_or_stands_on<S: Dim>() {
        for steps in [15, 120] {
            let mut world = world_on::<S>(slab(20.0), Settings::default());
            let stack = [0.5, 1.5, 2.5].map(|y| world.add(dynamic(cube(0.5), [0.0, y, 0.0])).unwrap());
            world.run(steps);
            let (was_asleep, floor) = (world.body(stack[2]).unwrap().is_asleep(), world.bodies().next().unwrap().id());
            let mut world = World::<S>::from_bytes(&world.to_durable_bytes()).unwrap();
            for _ in 0..10 {
                world.run(1);
                let (top, events) = (world.body(stack[2]).unwrap(), world.events());
                assert_eq!((top.is_asleep(), was_asleep), (steps > 100, steps > 100));
                assert!(events.contacts_began().is_empty() && events.contacts_ended().is_empty());
                assert_near(top.position()[1], 2.5, SLOP);
            }
            world.remove(floor).unwrap();
            assert!(!world.body(stack[2]).unwrap().is_asleep());
        }
    }

    in_2d_and_3d!(
        a_loaded_world_goes_on_with_the_same_bits_ids_and_events,
        the_durable_part_alone_has_all_that_can_be_read_and_keeps_events_balanced,
        without_its_resume_part_a_stack_sleeps_on_or_stands_on,
    );
}
