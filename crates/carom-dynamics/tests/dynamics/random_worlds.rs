//! What holds for any shapes and any edits.

use crate::dice::*;
use crate::stage::*;
use carom_dynamics::{DistanceJoint, Motor, Spring, Walk};

fn a_thrown_heap_stays_above_the_floor_and_gains_no_energy<S: Dim>() {
    for_seeds(40, |seed| {
        let mut dice = Dice::new(seed);
        let mut world = world_on(dice.pick(&floors::<S>(400.0)), Settings::default());
        let size = dice.pick(&[0.1, 0.3, 1.0]);
        for level in 1..=15u8 {
            let [x, _, z] = dice.within(size);
            let body = dice.body(size, [x, 4.0 * size * f32::from(level), z]);
            let velocity = S::Vector::along(1, dice.between(-20.0, 0.0));
            world.add(body.velocity(velocity).angular_velocity(S::spin(dice.within(5.0)))).unwrap();
        }
        let start = energy(&world);
        for step in 0..600 {
            world.run(1);
            assert!(world.bodies().skip(1).all(|body| body.center_of_mass()[1] > -size), "in step {step}");
            assert!(energy(&world) < 1.01 * start, "{} J from {start} in step {step}", energy(&world));
        }
        assert_finite(&world);
        // A body that still hops may be caught in the middle of an impact.
        let is_calm = |body: &BodyRef<'_, S>| body.velocity().length() < 1.0;
        for body in world.bodies().skip(1).filter(is_calm) {
            assert!(lowest(body) > -2.0 * SLOP, "{body:?} is {} deep", -lowest(body));
        }
    });
}

/// One random call, which may be refused. `wild` calls use every size that the API takes.
fn edit<S: Dim>(world: &mut World<S>, dice: &mut Dice, wild: bool) {
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let (id, other) = (dice.pick(&ids), dice.pick(&ids));
    let mut scale = || if wild { dice.pick(&[1e-5, 1e-2, 1.0, 1.0, 1.0, 1e2, 1e5]) } else { 1.0 };
    let (size, reach, force) = (scale(), scale() * scale(), scale() * scale() * scale());
    let _refused = match dice.below(17) {
        0..4 => {
            let [x, y, z] = if dice.below(3) == 0 { [0.0; 3] } else { dice.within(reach) };
            let mut body = dice.body(0.6 * size, [x, y + 2.0, z]);
            body.colliders[0].density *= force;
            if dice.below(10) == 0 {
                body.colliders[0].shape = tiles(2, size);
            }
            let kinds = [BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed];
            world.add(body.kind(dice.pick(&kinds))).map(drop)
        }
        4 if id != ids[0] => world.remove(id),
        5 => S::pin(world, [id, other], dice.within(2.0 * reach)),
        6 => world.body_mut(id).unwrap().set_velocity(S::vector(dice.within(5.0 * force))),
        7 => world.body_mut(id).unwrap().set_angular_velocity(S::spin(dice.within(5.0 * force))),
        8 => world.body_mut(id).unwrap().set_velocity(S::Vector::ZERO),
        9 => world.body_mut(id).unwrap().apply_impulse(S::vector(dice.within(500.0 * force))),
        10 => world.step(DT * size),
        11 => {
            let motor = Motor::position(reach).max_force(dice.pick(&[force, f32::INFINITY]));
            let (spring, anchor) = (Spring::new(size, dice.pick(&[0.0, 1.0])), dice.within(2.0 * reach));
            world.join(id, other, S::hinge(anchor).limits(-size..=size).motor(motor).spring(spring)).map(drop)
        }
        12 => world.join(id, other, S::wheel(dice.within(reach)).motor(Motor::velocity(force))).map(drop),
        13 => world.join(id, other, DistanceJoint::rod(S::vector(dice.within(reach)), S::Vector::ZERO)).map(drop),
        14 => world.move_character(id, Walk::new(S::vector(dice.within(5.0 * force)), DT).step_height(size)).map(drop),
        _ => (0..dice.below(50)).try_for_each(|_| world.step(DT)),
    };
}

fn edited_world<S: Dim>(dice: &mut Dice, wild: bool) -> World<S> {
    let mut world = world_on(dice.pick(&floors::<S>(20.0)), Settings::default());
    for _ in 0..100 {
        edit(&mut world, dice, wild);
        assert_finite(&world);
    }
    world
}

fn no_edit_however_wild_brings_a_panic_or_a_nan<S: Dim>() {
    for_seeds(25, |seed| drop(edited_world::<S>(&mut Dice::new(seed), true)));
}

/// Whatever was added, joined and removed before, no pair of what is left has been forgotten.
fn a_world_that_was_emptied_works_like_a_new_one<S: Dim>() {
    for_seeds(20, |seed| {
        let mut world = edited_world::<S>(&mut Dice::new(seed), seed % 2 == 0);
        let ids: Vec<_> = world.bodies().skip(1).map(|body| body.id()).collect();
        ids.into_iter().for_each(|id| world.remove(id).unwrap());
        let top = tower(&mut world, 0.0, 5)[4];
        world.run(120);
        assert!(world.get(top).is_asleep());
        assert_near(world.height(top), 4.5, 5.0 * SLOP);
    });
}

in_2d_and_3d!(
    a_thrown_heap_stays_above_the_floor_and_gains_no_energy,
    no_edit_however_wild_brings_a_panic_or_a_nan,
    a_world_that_was_emptied_works_like_a_new_one,
);
