//! Characters between what pushes them and what does not give way.

use super::pushing::{before, truck};
use super::*;
use crate::variety::Tally;

/// Characters side by side along x, the first at the origin.
fn row<S: Dim>(world: &mut World<S>, count: u8) -> Vec<BodyId> {
    let add = |place| world.add(kinematic(figures::<S>()[1].clone(), [0.63 * f32::from(place), 0.91, 0.0])).unwrap();
    (0..count).map(add).collect()
}

fn stand<S: Dim>(world: &mut World<S>, row: &[BodyId], steps: u32) {
    for _ in 0..steps {
        world.run(1);
        let walk = Walk::new(S::vector([0.0, -G * DT, 0.0]), DT).grip(0.0);
        row.iter().for_each(|&id| _ = world.move_character(id, walk).unwrap());
    }
}

fn a_long_row_takes_its_whole_share_of_momentum<S: Dim>() {
    let mut tally = Tally::default();
    for (count, mass, speed) in [(5, 600.0, 8.0), (8, 1500.0, 14.0), (12, 900.0, 5.0)] {
        let mut world = with::<S>([]);
        let (id, row) = (world.add(truck(mass, speed)).unwrap(), row(&mut world, count));
        stand(&mut world, &row, 90);
        let ahead: f32 = row.iter().map(|&it| 80.0 * world.get(it).velocity()[0]).sum();
        let (own, all) = (world.get(id).velocity()[0], mass * speed);
        tally.check(((mass * own + ahead) / all - 1.0).abs(), 0.03, ("momentum", count));
        tally.check((own * (mass + 80.0 * f32::from(count)) / all - 1.0).abs(), 0.05, ("truck", count));
    }
    tally.finish();
}

fn a_long_row_that_is_pinned_stops_a_truck<S: Dim>() {
    let mut tally = Tally::default();
    for (count, mass, speed) in [(2, 3000.0, 12.0), (5, 2000.0, 4.0), (7, 5000.0, 9.0)] {
        let wall = 0.63 * f32::from(count) + 0.5;
        let mut world = with::<S>([block([wall, wall + 1.0], [0.0, 3.0])]);
        let (id, row) = (world.add(truck(mass, speed)).unwrap(), row(&mut world, count));
        stand(&mut world, &row, 90);
        let fronts = row.iter().map(|&it| world.get(it).position()[0] + 0.3);
        let fronts: Vec<_> =
            [world.get(id).position()[0] + 1.5].into_iter().chain(fronts).chain([wall + 0.6]).collect();
        fronts.windows(2).for_each(|pair| tally.check(0.6 - (pair[1] - pair[0]), 0.01, ("overlap", count)));
        tally.check(world.get(id).velocity().length() / speed, 0.03, ("truck", count));
    }
    tally.finish();
}

fn a_pinned_row_does_not_sink_under_a_steady_force<S: Dim>() {
    let mut tally = Tally::default();
    for (count, force) in [(2, 4e3), (3, 3e4), (6, 1.2e4)] {
        let wall = 0.63 * f32::from(count);
        let mut world = with::<S>([block([wall, wall + 1.0], [0.0, 3.0])]);
        // One that could swerve would wedge them out to the side.
        let id = world.add(truck(2000.0, 0.0).position(S::vector([-1.81, 0.9, 0.0])).locks(Locks::ROTATION)).unwrap();
        let row = row(&mut world, count);
        for _ in 0..900 {
            world.edit(id).apply_force(S::vector([force, 0.0, 0.0])).unwrap();
            stand(&mut world, &row, 1);
        }
        let room = wall - world.get(id).position()[0] - 1.5;
        tally.check((room / f32::from(count) - 0.6).abs(), 0.01, (count, force));
    }
    tally.finish();
}

fn one_of_no_mass_stops_a_truck_at_a_wall<S: Dim>() {
    let mut tally = Tally::default();
    for (own, mass, speed) in [(0.0, 1500.0, 3.0), (0.0, 40.0, 9.0), (0.0, 2e4, 12.0), (1e-3, 3000.0, 6.0)] {
        let (mut hero, id) = before::<S>(truck(mass, speed), [block([0.7, 1.7], [0.0, 3.0])]);
        (0..120).for_each(|_| _ = hero.go_with(0.0, |walk| walk.mass(own)));
        tally.check(hero.world.get(id).position()[0] + 1.5 - 0.1, 0.01, ("overlap", own, mass));
        tally.check(hero.world.get(id).velocity().length() / speed, 0.03, ("speed", own, mass));
    }
    tally.finish();
}

fn a_truck_that_pins_it_does_not_rebound<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, speed) in [250.0, 1100.0, 9000.0].into_iter().flat_map(|it| [2.5, 7.0, 19.0].map(|speed| (it, speed))) {
        let (mut hero, id) = before::<S>(truck(mass, speed), [block([0.7, 1.7], [0.0, 3.0])]);
        hero.go(0.0, 100);
        tally.check(hero.world.get(id).velocity().length() / speed, 0.003, (mass, speed));
    }
    tally.finish();
}

fn a_board_that_a_truck_sweeps_against_it_stays_between_them<S: Dim>() {
    let mut tally = Tally::default();
    for (thickness, speed) in [0.004, 0.02].into_iter().flat_map(|it| [6.0, 17.0, 29.0].map(|speed| (it, speed))) {
        let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
        let board = dynamic(cuboid([0.5 * thickness, 0.7, 0.5]), [-0.9, 0.7, 0.0]).mass(2.0);
        let [board, truck] = [board, truck(2500.0, speed)].map(|body| hero.world.add(body).unwrap());
        for _ in 0..45 {
            hero.go(0.0, 1);
            let [board, truck] = [board, truck].map(|id| hero.world.get(id).position()[0]);
            tally.check((truck + 1.5 - board).at_least(board + 0.3 - hero.x()), 0.002, (thickness, speed));
        }
    }
    tally.finish();
}

fn a_truck_shoves_it_up_low_stairs<S: Dim>() {
    for speed in [3.0, 9.0] {
        let stairs = [1.0, 2.0].map(|step| block([0.5 + 0.5 * step, 30.0], [0.0, 0.15 * step]));
        let flying = truck::<S>(2e4, speed).gravity_scale(0.0);
        let place = flying.position + S::vector([0.0, 0.5, 0.0]);
        let (mut hero, id) = before::<S>(flying.position(place), stairs);
        hero.go(0.0, (5.0 / (speed * DT)) as u32);
        assert_near(hero.feet(), 0.3 + SKIN, 2e-3);
        assert!(hero.x() > 2.5 && hero.world.get(id).velocity()[0] > 0.97 * speed, "{speed}: {}", hero.x());
    }
}

fn a_crate_beside_it_falls_asleep_and_it_stays_put<S: Dim>() {
    let (mut hero, id) = before::<S>(dynamic(cube(0.2), [0.505, 0.4, 0.0]), []);
    hero.go(0.0, 180);
    let place = hero.world.get(hero.id).position();
    hero.go(0.0, 60);
    assert!(hero.world.get(id).is_asleep());
    assert_eq!(hero.world.get(hero.id).position(), place);
}

in_2d_and_3d!(
    a_long_row_takes_its_whole_share_of_momentum,
    a_long_row_that_is_pinned_stops_a_truck,
    a_pinned_row_does_not_sink_under_a_steady_force,
    one_of_no_mass_stops_a_truck_at_a_wall,
    a_truck_that_pins_it_does_not_rebound,
    a_board_that_a_truck_sweeps_against_it_stays_between_them,
    a_truck_shoves_it_up_low_stairs,
    a_crate_beside_it_falls_asleep_and_it_stays_put,
);
