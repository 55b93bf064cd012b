//! A character on floors, walls, stairs, slopes and platforms.

use crate::stage::*;
use carom_dynamics::{Motor, Movement, SliderJoint, Walk};
use carom_math::{D3, Real};

/// The gap that a character keeps.
const SKIN: f32 = 0.01;

struct Hero<S: Dim> {
    world: World<S>,
    id: BodyId,
    rise: f32,
}

/// Each is 1.8 m high and 0.6 m wide.
fn figures<S: Dim>() -> [Shape<S>; 3] {
    [Shape::capsule(0.6, 0.3).unwrap(), cuboid([0.3, 0.9, 0.3]), Shape::cylinder(0.9, 0.3).unwrap()]
}

impl<S: Dim> Hero<S> {
    /// A capsule that has settled from just above `feet`.
    fn at(world: World<S>, feet: [f32; 3]) -> Self {
        Self::shaped(world, figures::<S>()[0].clone(), feet)
    }

    fn shaped(mut world: World<S>, shape: Shape<S>, [x, y, z]: [f32; 3]) -> Self {
        let id = world.add(kinematic(shape, [x, y + 0.92, z])).unwrap();
        let mut hero = Self { world, id, rise: 0.0 };
        hero.go(0.0, 10);
        hero
    }

    /// Steps the world, and walks along x under gravity.
    fn go(&mut self, speed: f32, steps: u32) -> Movement<S> {
        let mut step = || {
            let movement = self.ask([speed, self.rise - G * DT, 0.0]);
            self.rise = movement.velocity[1];
            movement
        };
        (1..steps).fold(step(), |_, _| step())
    }

    fn ask(&mut self, velocity: [f32; 3]) -> Movement<S> {
        self.world.run(1);
        self.world.move_character(self.id, Walk::new(S::vector(velocity), DT)).unwrap()
    }

    fn x(&self) -> f32 {
        self.world.get(self.id).position()[0]
    }

    fn feet(&self) -> f32 {
        self.world.height(self.id) - 0.9
    }
}

fn with<S: Dim>(bodies: impl IntoIterator<Item = Body<S>>) -> World<S> {
    let mut world = world_with_floor();
    bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

/// A block from `from` to `to` along x, and from `bottom` to `top`.
fn block<S: Dim>([from, to]: [f32; 2], [bottom, top]: [f32; 2]) -> Body<S> {
    fixed(cuboid([0.5 * (to - from), 0.5 * (top - bottom), 5.0]), [0.5 * (from + to), 0.5 * (bottom + top), 0.0])
}

/// A shell through these points of the xy plane.
fn profile<S: Dim>(points: &[[f32; 2]]) -> Body<S> {
    let at = |z: f32| points.iter().map(move |&[x, y]| S::vector([x, y, z]));
    let count = points.len() as u32;
    let triangles = (0..count - 1).flat_map(|i| [[i, i + count, i + 1], [i + 1, i + count, i + count + 1]]);
    Body::fixed().collider(
        if S::DIM == 2 { Shape::polyline(at(0.0)) } else { Shape::mesh(at(-5.0).chain(at(5.0)), triangles) }.unwrap(),
    )
}

#[test]
fn it_slides_along_a_wall_without_a_stall() {
    type S = D3<f32>;
    for (degrees, yaw) in
        [10f32, 45.0, 80.0].into_iter().flat_map(|degrees| [(degrees, 0.0), (degrees, 30f32.to_radians())])
    {
        let (turn, (sine, cosine)) = (S::about([0.0, yaw, 0.0]), degrees.to_radians().sine_cosine());
        let mut world =
            with([fixed(cuboid([30.0, 2.0, 0.5]), (turn * S::vector([0.0, 2.0, 0.5])).to_array()).rotation(turn)]);
        let id =
            world.add(kinematic(figures::<S>()[0].clone(), (turn * S::vector([0.0, 0.92, -0.32])).to_array())).unwrap();
        let mut hero = Hero { world, id, rise: 0.0 };
        for step in 1..=300u16 {
            let position = turn.inverse()
                * hero.ask((turn * S::vector([3.0 * cosine, -0.6, 3.0 * sine])).to_array()).pose.position;
            assert_near(position.x, 0.05 * cosine * f32::from(step), 1e-3);
            assert!(position.z < -0.3 && position.y > 0.9);
        }
    }
}

fn it_loses_no_frame_on_flat_ground<S: Dim>() {
    let boxes = || (-20..20i8).map(|i| block([f32::from(i), f32::from(i) + 1.0], [0.0, 1.0]));
    let field = Shape::height_field(S::level_field(81, 0.5)).unwrap();
    let grounds = [
        with([]),
        with(boxes()),
        with([fixed(tiles(40, 0.5), [0.0, 1.0, 0.0])]),
        with([fixed(field, [0.0, 1.0, 0.0])]),
    ];
    for (number, world) in grounds.into_iter().enumerate() {
        for shape in figures::<S>() {
            let level = if number == 0 { 0.0 } else { 1.0 };
            let mut hero = Hero::shaped(world.clone(), shape, [0.3, level, 0.2]);
            for _ in 0..200 {
                let (before, movement) = (hero.x(), hero.go(4.3, 1));
                assert_near(hero.x() - before, 4.3 * DT, 1e-5);
                assert_near(hero.feet(), level + SKIN, 3e-4);
                assert!(movement.hits.is_empty() && movement.ground.is_some_and(|ground| ground.normal[1] > 0.9999));
            }
        }
    }
}

fn it_takes_stairs_up_and_down_at_full_speed_and_on_the_ground<S: Dim>() {
    let steps = || (0..10u8).map(f32::from).map(|i| (1.0 + 0.28 * i, 0.18 * i));
    let outline: Vec<_> = steps().flat_map(|(x, y)| [[x, y], [x, y + 0.18]]).chain([[9.0, 1.8]]).collect();
    let stairs = [with([profile(&outline)]), with(steps().map(|(x, y)| block([x, 9.0], [y, y + 0.18])))];
    for (world, speed) in stairs.iter().flat_map(|world| [0.5, 3.0, 10.0].map(|speed| (world, speed))) {
        for shape in figures::<S>() {
            let mut hero = Hero::shaped(world.clone(), shape.clone(), [0.0; 3]);
            for (speed, end) in [(speed, 1.8), (-speed, 0.0)] {
                for _ in 0..(5.0 / (speed.abs() * DT)) as u32 {
                    let (before, movement) = (hero.x(), hero.go(speed, 1));
                    assert!(
                        (hero.x() - before - speed * DT).abs() < 1e-4 && movement.ground.is_some(),
                        "{shape:?} at {speed}: {movement:?}"
                    );
                }
                assert_near(hero.feet(), end + SKIN, 1e-3);
            }
        }
    }
}

fn it_climbs_what_is_as_low_as_a_step_and_nothing_higher<S: Dim>() {
    for (height, passes) in [(0.05, true), (0.34, true), (0.37, false)] {
        // The shoulder of a round thing is a foothold too.
        let radius = if passes { 0.5 * height } else { 0.7 * height };
        let pipe = fixed(Shape::capsule(2.0, radius).unwrap(), [2.0, radius, 0.0]).rotation(S::about([
            std::f32::consts::FRAC_PI_2,
            0.0,
            0.0,
        ]));
        let round = if S::DIM == 2 { fixed(ball(radius), [2.0, radius, 0.0]) } else { pipe };
        for (number, obstacle) in
            [block([2.0, 3.0], [0.0, height]), profile(&[[2.0, 0.0], [2.0, height]]), round].into_iter().enumerate()
        {
            for shape in figures::<S>() {
                let mut hero = Hero::shaped(with([obstacle.clone()]), shape.clone(), [0.0; 3]);
                hero.go(2.0, 180);
                assert_eq!(hero.x() > 4.0, passes, "{shape:?} at {} before obstacle {number} of {height}", hero.x());
            }
        }
    }
}

fn it_steps_over_a_sill_under_a_low_lintel<S: Dim>() {
    let mut hero = Hero::<S>::at(with([block([2.0, 2.2], [0.0, 0.15]), block([2.0, 2.2], [2.0, 3.0])]), [0.0; 3]);
    hero.go(3.0, 80);
    assert_near(hero.x(), 4.0, 0.01);
}

fn it_stands_and_walks_on_a_slope_up_to_its_limit_and_slides_down_a_steeper_one<S: Dim>() {
    for degrees in [20f32, 45.0, 50.0, 70.0] {
        let (sine, cosine) = degrees.to_radians().sine_cosine();
        let world = with([profile(&[[1.0, 0.0], [1.0 + 40.0 * cosine, 40.0 * sine]])]);
        let mut hero = Hero::<S>::at(world.clone(), [0.0; 3]);
        hero.go(3.0, 120);
        if degrees <= 45.0 {
            assert_near(hero.go(0.0, 60).pose.position[0], 6.0, 1e-3);
            assert!((0..40).all(|_| hero.go(-9.0, 1).ground.is_some()));
        } else {
            assert!(hero.x() < 1.0 && hero.feet() < 0.02, "{} {}", hero.x(), hero.feet());
            let mut hero = Hero::<S>::at(world, [1.0 + 5.0 * cosine, 5.0 * sine + 1.0, 0.0]);
            assert!(hero.go(3.0, 20).ground.is_none() && hero.go(3.0, 120).ground.is_some() && hero.feet() < 0.02);
        }
    }
}

fn it_jumps_as_high_as_its_speed_says_and_bumps_its_head<S: Dim>() {
    for (ceiling, peak) in [(9.0, 25.0 / (2.0 * G) - 2.5 * DT + SKIN), (2.3, 0.5 - SKIN)] {
        let mut hero = Hero::<S>::at(with([block([-9.0, 9.0], [ceiling, 10.0])]), [0.0; 3]);
        hero.rise = 5.0;
        let flight: Vec<_> = (0..70).map(|_| hero.go(2.0, 1)).collect();
        assert_near(flight.iter().fold(0.0f32, |most, it| most.at_least(it.pose.position[1] - 0.9)), peak, 2e-3);
        let bump = flight.iter().find(|it| it.hits.iter().any(|hit| hit.normal[1] < -0.99));
        assert_eq!(bump.map(|it| it.velocity[1]), (ceiling < 3.0).then_some(0.0));
        assert!(flight[0].ground.is_none() && flight[69].ground.is_some());
        assert_near(hero.x(), 140.0 * DT, 1e-3);
    }
}

fn it_can_jump_out_of_a_steep_notch<S: Dim>() {
    let mut hero = Hero::<S>::at(with([profile(&[[-2.0, 5.0], [0.0, 1.0], [2.0, 5.0]])]), [0.2, 3.0, 0.0]);
    assert!(hero.go(0.0, 120).ground.is_some() && hero.rise == 0.0);
}

fn it_rides_a_platform_and_lands_where_it_jumped<S: Dim>() {
    for velocity in [[2.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [-30.0, -20.0, 0.0]] {
        let mut world = World::<S>::default();
        let platform = world.add(kinematic(cuboid([10.0, 0.25, 10.0]), [0.0, -0.25, 0.0])).unwrap();
        let mut hero = Hero::at(world, [0.0; 3]);
        hero.world.edit(platform).set_velocity(S::vector(velocity)).unwrap();
        let aboard = |hero: &Hero<S>| {
            hero.world.get(hero.id).position()
                - hero.world.get(platform).position()
                - S::vector([0.0, 1.15 + SKIN, 0.0])
        };
        for _ in 0..180 {
            assert_eq!(hero.ask([0.0, -0.6, 0.0]).ground.unwrap().velocity, S::vector(velocity));
            assert_near(aboard(&hero).length(), 0.0, 1e-3);
        }
        hero.rise = 4.0;
        assert!(hero.go(0.0, 20).ground.is_none() && hero.go(0.0, 40).ground.is_some());
        assert_near(aboard(&hero).length(), 0.0, 0.002);
        hero.go(3.0, 60);
        assert_near(aboard(&hero)[0], 3.0, 0.005);
    }
}

#[test]
fn it_turns_with_a_turntable() {
    let mut world = World::<D3<f32>>::default();
    let table = world.add(kinematic(slab(5.0), [0.0; 3])).unwrap();
    let mut hero = Hero::at(world, [3.0, 0.0, 0.0]);
    hero.world.edit(table).set_angular_velocity([0.0, 1.0, 0.0]).unwrap();
    let pose = hero.go(0.0, 600).pose;
    let aboard = hero.world.get(table).pose().inverse_times(pose);
    assert_near((aboard.position - D3::vector([3.0, 0.9 + SKIN, 0.0])).length(), 0.0, 0.002);
    assert_near(aboard.rotation.angle_between(Rotation::IDENTITY), 0.0, 0.001);
}

fn it_rides_a_dynamic_lift_and_weighs_on_it<S: Dim>() {
    let mut world = World::<S>::default();
    let (post, lift) =
        (world.add(Body::fixed()).unwrap(), world.add(dynamic(slab(2.0), [0.0; 3]).mass(100.0)).unwrap());
    let motor = Motor::velocity(0.0).max_force(5000.0);
    let joint =
        world.join(post, lift, SliderJoint::new(S::Vector::ZERO, S::Vector::along(1, 1.0)).motor(motor)).unwrap();
    let mut hero = Hero::at(world, [0.5, 0.0, 0.0]);
    hero.world.joint_mut(joint).unwrap().set_motor(motor.speed(3.0)).unwrap();
    hero.go(0.0, 120);
    assert!(hero.feet() > 5.5);
    assert_near(hero.feet() - hero.world.height(lift), SKIN, 1e-3);
    assert_near(hero.world.joint(joint).unwrap().force()[1], 180.0 * G, 2.0);
}

fn a_kinematic_body_pushes_it_but_never_through_a_wall<S: Dim>() {
    let pusher = kinematic(cuboid([0.25, 1.0, 2.0]), [-1.0 - 10.0 * DT, 1.0, 0.0]).velocity(S::vector([1.0, 0.0, 0.0]));
    let mut hero = Hero::<S>::at(with([pusher, profile(&[[3.0, 0.0], [3.0, 3.0]])]), [0.0; 3]);
    assert_eq!(hero.go(0.0, 180).overlap, 0.0);
    assert_near(hero.x(), 2.55 + SKIN, 1e-3);
    assert!(hero.go(0.0, 20).overlap > 0.1);
    assert!((0..120).all(|_| hero.go(0.0, 1).pose.position[0] < 2.7));
}

fn it_pushes_a_crate_as_far_as_it_is_strong<S: Dim>() {
    for (density, moves) in [(50.0, true), (1000.0, true), (3000.0, false)] {
        let mut world = with::<S>([]);
        let id = world.add(dynamic(Collider::new(cube(0.5)).density(density), [1.0, 0.5, 0.0])).unwrap();
        let mut hero = Hero::at(world, [0.0; 3]);
        hero.go(0.0, 60);
        hero.go(2.0, 180);
        let crate_at = hero.world.get(id).position();
        assert!(if moves { (5.0..7.0).contains(&crate_at[0]) } else { crate_at[0] < 1.2 }, "{density}: {crate_at:?}");
        assert_near(crate_at[1], 0.5, SLOP);
        assert_near(crate_at[0] - hero.x(), 0.81, 0.05);
    }
}

fn it_gets_out_of_what_it_is_put_into<S: Dim>() {
    let drawn = cube::<S>(1.0).triangles(4).unwrap();
    let solid = fixed(Shape::solid_mesh(drawn.vertices, drawn.indices).unwrap(), [0.5, 1.0, 0.0]);
    let halves = [block([-9.0, 0.0], [0.0, 1.0]), block([0.0, 9.0], [0.0, 1.0])];
    for world in [
        with([block([-0.2, 2.0], [0.0, 5.0])]),
        with([solid]),
        with(halves),
        with([fixed(tiles(9, 1.0), [0.0, 0.5, 0.0])]),
    ] {
        let mut hero = Hero::<S>::at(world, [0.0; 3]);
        let movement = hero.go(0.0, 60);
        let others = Filter::default().exclude(hero.id);
        assert!(movement.ground.is_some() && movement.pose.position.length() < 3.0 && hero.feet() > 0.0);
        assert_eq!(hero.world.collides([(movement.pose, &figures::<S>()[0])], 0.0, others), Ok(false));
    }
}

fn it_triggers_sensors_even_in_a_dash<S: Dim>() {
    for speed in [3.0, 200.0] {
        let mut hero = Hero::<S>::at(
            with([fixed(Collider::new(cuboid([0.01, 1.0, 1.0])).sensor(true), [2.0, 1.0, 0.0])]),
            [0.0; 3],
        );
        let mut counts = [0, 0];
        for _ in 0..70 {
            hero.go(speed, 1);
            counts = [
                counts[0] + hero.world.events().sensors_entered().len(),
                counts[1] + hero.world.events().sensors_left().len(),
            ];
        }
        assert_eq!(counts, [1, 1]);
        assert_near(hero.x(), 70.0 * speed * DT, 1e-3);
    }
}

fn it_jumps_on_a_one_way_belt_is_carried_and_drops_through<S: Dim>() {
    let shelf = slab(9.0).one_way(S::vector([0.0, 1.0, 0.0])).surface_velocity(S::vector([1.5, 0.0, 0.0])).material(3);
    let mut hero = Hero::<S>::at(with([fixed(shelf, [0.0, 1.2, 0.0])]), [0.0; 3]);
    assert_near(hero.go(3.0, 20).pose.position[0], 1.0, 1e-4);
    hero.rise = 6.0;
    assert_eq!(hero.go(0.0, 70).ground.unwrap().material, Some(3));
    let before = hero.x();
    hero.go(0.0, 60);
    assert_near(hero.x() - before, 1.5, 1e-3);
    assert_near(hero.feet(), 1.2 + SKIN, 1e-3);
    for drops in [true, false] {
        hero.world.edit(hero.id).set_drops_through(drops);
        hero.go(0.0, if drops { 1 } else { 60 });
    }
    assert_near(hero.feet(), SKIN, 1e-3);
}

fn it_crouches_under_a_beam_and_stands_up_only_beyond_it<S: Dim>() {
    let (standing, crouching) = (figures::<S>()[0].clone(), Shape::capsule(0.2, 0.3).unwrap());
    let mut hero = Hero::<S>::at(with([block([1.0, 3.0], [1.2, 3.0])]), [0.0; 3]);
    assert_near(hero.go(3.0, 40).pose.position[0], 0.7 - SKIN, 1e-3);
    assert_eq!(hero.world.reshape_character(hero.id, crouching, Filter::default()), Ok(true));
    for has_room in [false, true] {
        assert_near(hero.go(3.0, 30).pose.position[1], 0.5 + SKIN, 1e-3);
        assert_eq!(hero.world.reshape_character(hero.id, standing.clone(), Filter::default()), Ok(has_room));
    }
    assert_near(hero.feet(), SKIN, 1e-3);
}

fn it_walks_the_same_in_any_unit_and_any_direction_of_gravity<S: Dim>() {
    let walk = |units: f32, turn: S::Rotation| {
        let at = |place: [f32; 3]| turn * S::vector(place) * units;
        let mut world =
            World::<S>::new(Settings::default().units_per_meter(units).gravity(at([0.0, -G, 0.0]))).unwrap();
        for (place, half) in [([0.0, -1.0, 0.0], 1.0), ([2.0, -0.7, 0.0], 1.0), ([5.0, 0.0, 0.0], 2.0)] {
            world.add(Body::fixed().position(at(place)).rotation(turn).collider(cube(half * units))).unwrap();
        }
        let figure = Body::kinematic().position(at([0.0, 1.0, 0.0])).rotation(turn);
        let id = world.add(figure.collider(Shape::capsule(0.6 * units, 0.3 * units).unwrap())).unwrap();
        (0..90).for_each(|_| drop(world.move_character(id, Walk::new(at([3.0, -1.0, 0.0]), DT)).unwrap()));
        turn.inverse() * world.get(id).position() * (1.0 / units)
    };
    for (units, turn) in [(1.0, Rotation::IDENTITY), (100.0, Rotation::IDENTITY), (0.01, S::about([0.4, 0.2, 2.0]))] {
        assert_near((walk(units, turn) - S::vector([2.7 - SKIN, 1.2 + SKIN, 0.0])).length(), 0.0, 1e-3);
    }
}

fn without_gravity_it_just_slides<S: Dim>() {
    let mut world = weightless::<S>();
    world.add(block([1.0, 2.0], [-9.0, 9.0])).unwrap();
    let mut hero = Hero { id: world.add(kinematic(ball(0.5), [0.0; 3])).unwrap(), world, rise: 0.0 };
    let movement = (0..60).map(|_| hero.ask([2.0, -3.0, 0.0])).reduce(|_, last| last).unwrap();
    assert_near((movement.pose.position - S::vector([0.5 - SKIN, -3.0, 0.0])).length(), 0.0, 1e-3);
    assert!(movement.ground.is_none() && (movement.velocity - S::vector([0.0, -3.0, 0.0])).length() < 1e-5);
}

fn a_bad_walk_is_refused<S: Dim>() {
    let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
    let (floor, walk, before) =
        (hero.world.bodies().next().unwrap().id(), Walk::new(S::Vector::along(0, 1.0), DT), hero.world.checksum());
    assert_eq!(hero.world.move_character(floor, walk), Err(WorldError::NotACharacter(floor)));
    for bad in [
        walk.velocity(S::Vector::filled(f32::NAN)),
        walk.dt(0.0),
        walk.up(S::Vector::ZERO),
        walk.step_height(-1.0),
        walk.max_slope(2.0),
    ] {
        assert!(hero.world.move_character(hero.id, bad).is_err());
    }
    assert!(
        hero.world.reshape_character(hero.id, tiles(1, 1.0), Filter::default()).is_err()
            && hero.world.checksum() == before
    );
}

in_2d_and_3d!(
    it_loses_no_frame_on_flat_ground,
    it_takes_stairs_up_and_down_at_full_speed_and_on_the_ground,
    it_climbs_what_is_as_low_as_a_step_and_nothing_higher,
    it_steps_over_a_sill_under_a_low_lintel,
    it_stands_and_walks_on_a_slope_up_to_its_limit_and_slides_down_a_steeper_one,
    it_jumps_as_high_as_its_speed_says_and_bumps_its_head,
    it_can_jump_out_of_a_steep_notch,
    it_rides_a_platform_and_lands_where_it_jumped,
    it_rides_a_dynamic_lift_and_weighs_on_it,
    a_kinematic_body_pushes_it_but_never_through_a_wall,
    it_pushes_a_crate_as_far_as_it_is_strong,
    it_gets_out_of_what_it_is_put_into,
    it_triggers_sensors_even_in_a_dash,
    it_jumps_on_a_one_way_belt_is_carried_and_drops_through,
    it_crouches_under_a_beam_and_stands_up_only_beyond_it,
    it_walks_the_same_in_any_unit_and_any_direction_of_gravity,
    without_gravity_it_just_slides,
    a_bad_walk_is_refused,
);
