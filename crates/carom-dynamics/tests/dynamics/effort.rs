//! Islands take the substeps that their errors ask for, within the budget.

use crate::dice::*;
use crate::stage::*;
use crate::variety::*;

/// A cube of `ratio` times the mass on a unit cube.
fn press<S: Dim>(world: &mut World<S>, x: f32, ratio: f32) -> BodyId {
    tower(world, x, 1);
    world.add(dynamic(Collider::new(cube(0.5)).density(1000.0 * ratio), [x, 1.5, 0.0])).unwrap()
}

fn only_the_loaded_island_takes_more_substeps_and_gives_them_back<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0), sleepless());
    tower(&mut world, -5.0, 2);
    let load = press(&mut world, 5.0, 400.0);
    world.run(1);
    assert!(world.counters().retried >= 2);
    world.run(120);
    let counters = world.counters();
    assert!(counters.substeps > 16, "{counters:?}");
    assert_eq!((counters.refined, counters.retried, counters.capped), (2, 0, 0));

    world.remove(load).unwrap();
    world.run(30);
    assert_eq!((world.counters().substeps, world.counters().refined), (4, 0));
}

fn an_island_does_not_feel_the_effort_of_another<S: Dim>() {
    let end = |ratio: f32| {
        let mut world = world_on(slab::<S>(50.0), sleepless());
        let thrown = dynamic(frustum(0.4), [-20.0, 1.0, 0.0]).angular_velocity(S::spin([1.0, 2.0, 3.0]));
        let thrown = world.add(thrown).unwrap();
        press(&mut world, 5.0, ratio);
        world.run(90);
        world.get(thrown).pose()
    };
    assert_eq!(end(1.0), end(3000.0));
}

/// The two cubes and their two contacts count as four.
fn the_budget_bounds_the_substeps_and_says_so<S: Dim>() {
    for (budget, substeps) in [(0, 4), (32, 8), (70, 16)] {
        let mut world = world_on(slab::<S>(50.0), sleepless().substep_budget(budget));
        press(&mut world, 0.0, 300.0);
        world.run(10);
        assert_eq!((world.counters().substeps, world.counters().capped > 0), (substeps, true), "{budget}");
    }
}

fn a_long_step_takes_more_substeps_and_a_very_short_one_fewer<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0), sleepless());
    tower(&mut world, 0.0, 1);
    for (rate, substeps) in [(60.0, 4), (240.0, 4), (1000.0, 1), (30.0, 8), (15.0, 16), (5.0, 16)] {
        world.step(1.0 / rate).unwrap();
        assert_eq!(world.counters().substeps, substeps, "{rate}");
    }
}

/// A rule that switches at some ratio would show as a jump between two neighbors.
fn no_mass_ratio_crushes_a_cube<S: Dim>() {
    let mut tally = Tally::default();
    for ratio in std::iter::successors(Some(1.3), |ratio| Some(ratio * 1.37)).take_while(|&ratio| ratio < 1e4) {
        let mut world = world_with_floor::<S>();
        let load = press(&mut world, 0.0, ratio);
        world.run(120);
        tally.check((world.height(load) - 1.5).abs(), 0.003, ratio);
    }
    tally.finish();
}

fn a_column_stands_under_steps_of_any_lengths<S: Dim>() {
    for_seeds(6, |seed| {
        let (mut world, mut dice) = (world_on(slab::<S>(50.0), sleepless()), Dice::new(seed));
        let top = *tower(&mut world, 0.0, 8).last().unwrap();
        (0..400).for_each(|_| world.step(1.0 / dice.pick(&[20.0, 45.0, 144.0, 800.0])).unwrap());
        assert_near((world.get(top).position() - S::vector([0.0, 7.5, 0.0])).length(), 0.0, 0.05);
    });
}

fn a_copy_of_a_world_under_strain_goes_on_to_the_same_bits<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0), sleepless().substep_budget(5000));
    let load = press(&mut world, 0.0, 200.0);
    world.edit(load).set_position(S::vector([0.1, 1.8, 0.0])).unwrap();
    for _ in 0..12 {
        world.run(4);
        let mut copies = vec![world.clone()];
        #[cfg(feature = "serde")]
        copies.push(World::from_bytes(&world.to_bytes()).unwrap());
        world.run(9);
        for copy in &mut copies {
            copy.run(9);
            assert_eq!((copy.get(load).pose(), copy.settings().substep_budget), (world.get(load).pose(), 5000));
        }
    }
}

in_2d_and_3d!(
    only_the_loaded_island_takes_more_substeps_and_gives_them_back,
    an_island_does_not_feel_the_effort_of_another,
    the_budget_bounds_the_substeps_and_says_so,
    a_long_step_takes_more_substeps_and_a_very_short_one_fewer,
    no_mass_ratio_crushes_a_cube,
    a_column_stands_under_steps_of_any_lengths,
    a_copy_of_a_world_under_strain_goes_on_to_the_same_bits,
);
