//! Every edit at random, valid or not, against a tally of the events and against brute force.

use crate::dice::*;
use crate::stage::*;
use carom_dynamics::{Clock, Explosion, Freedom, JointAxis, JointRef, Motor, Spring, Walk};
use carom_dynamics::{DistanceJoint, DragJoint, FixedJoint, GeneralJoint, HingeJoint, SliderJoint};
use carom_narrow::{overlaps, separation};
use std::collections::BTreeMap;

const KINDS: [BodyKind; 5] =
    [BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed];

/// All ids that there ever were, so that many are stale.
#[derive(Clone)]
pub struct Ids {
    bodies: Vec<BodyId>,
    colliders: Vec<ColliderId>,
}

/// Mostly a number in the range, and now and then one that nothing takes.
fn number(dice: &mut Dice, low: f32, high: f32) -> f32 {
    if dice.below(25) == 0 { dice.pick(&[f32::NAN, f32::INFINITY, -1e20]) } else { dice.between(low, high) }
}

fn vector<S: Dim>(dice: &mut Dice, reach: f32) -> S::Vector {
    S::vector([number(dice, -reach, reach), dice.between(-reach, reach), dice.between(-reach, reach)])
}

fn place<S: Dim>(dice: &mut Dice) -> Pose<S> {
    Pose::new(vector::<S>(dice, 1.5) + S::vector([0.0, 1.5, 0.0]), S::about(dice.within(3.0)))
}

fn edit_body<S: Dim>(mut body: BodyMut<'_, S>, dice: &mut Dice) -> Result<(), WorldError> {
    match dice.below(16) {
        0 => body.set_kind(dice.pick(&KINDS))?,
        1 => body.set_pose(place::<S>(dice))?,
        2 => body.move_to(place::<S>(dice))?,
        3 => body.set_velocity(vector::<S>(dice, 5.0) * dice.pick(&[0.0, 1.0, 1.0, 20.0]))?,
        4 => body.set_angular_velocity(S::spin(dice.within(5.0)))?,
        5 => body.apply_impulse_at(vector::<S>(dice, 500.0), vector::<S>(dice, 1.0))?,
        6 => body.apply_force_at(vector::<S>(dice, 5000.0), vector::<S>(dice, 1.0))?,
        7 => body.set_mass(number(dice, -100.0, 900.0))?,
        8 => body.set_center_of_mass(Some(vector::<S>(dice, 0.3)))?,
        9 => body.set_damping(number(dice, -1.0, 9.0))?,
        10 => body.set_gravity_scale(number(dice, 0.0, 2.0))?,
        11 => body.set_locks(dice.pick(&[
            Locks::NONE,
            Locks::Y,
            Locks::POSITION,
            Locks::ROTATION,
            Locks::Z | Locks::ROTATION_X,
        ]))?,
        12 => body.set_enabled(dice.below(3) > 0),
        13 => body.set_drops_through(dice.below(2) > 0),
        14 => body.set_can_sleep(dice.below(3) > 0),
        _ => drop(body.add_collider(
            Collider::new(dice.shape(0.6)).pose(Pose::new(vector::<S>(dice, 0.5), Rotation::IDENTITY)),
        )?),
    }
    Ok(())
}

fn edit_collider<S: Dim>(mut collider: ColliderMut<'_, S>, dice: &mut Dice) -> Result<(), WorldError> {
    match dice.below(9) {
        0 => collider.set_shape(if dice.below(5) == 0 { tiles(1, 0.5) } else { dice.shape(0.6) }),
        1 => collider.set_pose(Pose::new(vector::<S>(dice, 0.5), S::about(dice.within(3.0)))),
        2 => collider.set_density(number(dice, -100.0, 2000.0)),
        3 => collider.set_restitution(number(dice, 0.0, 1.2)),
        4 => collider.set_rolling_resistance(number(dice, 0.0, 0.5)),
        5 => collider.set_surface_velocity(vector::<S>(dice, 2.0)),
        6 => collider.set_one_way((dice.below(2) == 0).then(|| vector::<S>(dice, 1.0))),
        7 => collider.set_sensor(dice.below(3) > 0),
        _ => collider.set_layers(Layers::new(dice.pick(&[1, 1, 2]), dice.pick(&[1, 3, 3]))),
    }
}

fn freedom(dice: &mut Dice) -> Freedom<f32> {
    let (lower, upper, spring) =
        (number(dice, -1.0, 0.1), number(dice, 0.0, 1.0), Spring::new(number(dice, 0.0, 90.0), 0.3));
    let motor = dice.pick(&[Motor::velocity(2.0), Motor::position(0.5)]).max_force(number(dice, -10.0, 5000.0));
    let mut freedom = dice.pick(&[Freedom::FREE, Freedom::LOCKED, Freedom::limited(lower..=upper)]);
    (freedom.motor, freedom.spring) = (dice.pick(&[None, None, Some(motor)]), dice.pick(&[None, None, Some(spring)]));
    freedom
}

fn join<S: Dim>(world: &mut World<S>, [a, b]: [BodyId; 2], dice: &mut Dice) -> Result<(), WorldError> {
    let (anchor, other, strength) = (dice.within(2.0), vector::<S>(dice, 2.0), dice.pick(&[3000.0, f32::INFINITY]));
    match dice.below(8) {
        0 => S::pin(world, [a, b], anchor),
        1 => world.join(a, b, S::hinge(anchor).break_force(strength).collides(true)).map(drop),
        2 => world.join(a, b, SliderJoint::new(S::vector(anchor), other)).map(drop),
        3 => world.join(a, b, FixedJoint::new(other).break_torque(strength)).map(drop),
        4 => world.join(a, b, DistanceJoint::rope(S::vector(anchor), other)).map(drop),
        5 => world.join(a, b, S::wheel(anchor)).map(drop),
        6 => world.join(a, b, DragJoint::new(other).max_force(strength)).map(drop),
        _ => world.join(a, b, GeneralJoint::new(place::<S>(dice)).axis(JointAxis::RotationZ, freedom(dice))).map(drop),
    }
}

fn edit_joint<S: Dim>(world: &mut World<S>, dice: &mut Dice) -> Result<(), WorldError> {
    let count = world.joints().count();
    let Some(joint) = world.joints().nth(dice.below(count + 1)) else { return Ok(()) };
    assert!(joint.force().all_finite() && joint.torque().all_finite());
    let (hinge, general) =
        (joint.downcast::<HingeJoint<S>>().map(JointRef::id), joint.downcast::<GeneralJoint<S>>().map(JointRef::id));
    match (hinge, general, freedom(dice)) {
        (Some(hinge), _, freedom) => world.joint_mut(hinge)?.set_motor(freedom.motor),
        (_, Some(general), freedom) => {
            world.joint_mut(general)?.set_axis(dice.pick(&[JointAxis::X, JointAxis::RotationY]), freedom)
        }
        _ => world.remove_joint(joint.id()),
    }
}

pub fn edit<S: Dim>(world: &mut World<S>, ids: &mut Ids, dice: &mut Dice) -> Result<(), WorldError> {
    let (body, other, collider) = (dice.pick(&ids.bodies), dice.pick(&ids.bodies), dice.pick(&ids.colliders));
    match dice.below(35) {
        0..4 => {
            let (pose, body) = (place::<S>(dice), dice.body(0.6, [0.0; 3]).kind(dice.pick(&KINDS)));
            ids.bodies.push(world.add(body.position(pose.position))?);
        }
        4 => world.remove(body)?,
        5 => world.remove_collider(collider)?,
        6 => join(world, [body, other], dice)?,
        30 => edit_joint(world, dice)?,
        31..34 => drop(world.move_character(body, Walk::new(vector::<S>(dice, 9.0), number(dice, 0.0, 0.1)))?),
        34 => drop(world.reshape_character(body, dice.shape(0.6), Filter::default())?),
        7 => world.set_ignored(body, other, dice.below(3) > 0)?,
        8 => {
            drop(world.explode(Explosion::new(vector::<S>(dice, 2.0), number(dice, -1.0, 4.0), 500.0).shielded(true))?)
        }
        9 => world.shift_origin(vector::<S>(dice, 0.1))?,
        10..22 => edit_body(world.body_mut(body)?, dice)?,
        _ => edit_collider(world.collider_mut(collider)?, dice)?,
    }
    let new: Vec<_> = world.colliders().map(|it| it.id()).filter(|id| !ids.colliders.contains(id)).collect();
    ids.colliders.extend(new);
    Ok(())
}

/// Begins less ends, of contacts and of visits to sensors.
#[derive(Clone, Default)]
pub struct Tally([BTreeMap<[ColliderId; 2], i32>; 2]);

impl Tally {
    pub fn count<S: Dim>(&mut self, events: &Events<S>) {
        for (change, contacts, visits) in [
            (1, events.contacts_began(), events.sensors_entered()),
            (-1, events.contacts_ended(), events.sensors_left()),
        ] {
            contacts.iter().for_each(|it| *self.0[0].entry([it.a.collider, it.b.collider]).or_default() += change);
            visits
                .iter()
                .for_each(|it| *self.0[1].entry([it.sensor.collider, it.visitor.collider]).or_default() += change);
        }
        self.0.iter_mut().for_each(|open| open.retain(|_, count| *count != 0));
        assert!(self.0.iter().flatten().all(|(_, &count)| count == 1));
    }

    pub fn check<S: Dim>(&self, world: &World<S>) {
        let sorted =
            |pairs: &mut dyn Iterator<Item = [ColliderId; 2]>| pairs.map(|pair| (pair, 1)).collect::<BTreeMap<_, _>>();
        assert_eq!(self.0[0], sorted(&mut world.contacts().map(|it| [it.a().id(), it.b().id()])));
        let visits = |sensor: carom_dynamics::ColliderRef<'_, S>| {
            sensor.visitors().map(|it| [sensor.id(), it.id()]).collect::<Vec<_>>()
        };
        assert_eq!(self.0[1], sorted(&mut world.colliders().flat_map(visits)));

        let enabled: Vec<_> = world.colliders().filter(|it| it.body().is_enabled()).collect();
        for (a, b) in enabled
            .iter()
            .flat_map(|a| enabled.iter().map(move |b| (a, b)))
            .filter(|(a, b)| a.is_sensor() && !b.is_sensor())
        {
            let may_meet =
                world.is_ignored(a.body().id(), b.body().id()) == Ok(false) && a.layers().touches(b.layers());
            let moves = a.body().kind() != BodyKind::Fixed || b.body().kind() != BodyKind::Fixed;
            let gap = separation(a.shape(), a.world_pose(), b.shape(), b.world_pose()).unwrap().distance;
            assert!(gap.abs() < 1e-4 || self.0[1].contains_key(&[a.id(), b.id()]) == (may_meet && moves && gap < 0.0));
        }
    }
}

pub fn check_queries<S: Dim>(world: &World<S>, dice: &mut Dice) {
    let solids = || world.colliders().filter(|it| it.body().is_enabled() && !it.is_sensor());
    let posed = || solids().map(|it| (it.id(), it.shape(), it.body().pose() * it.pose()));
    let (filter, point) = (Filter::default().one_way(false), S::vector(dice.within(3.0)));
    let least = |distances: &mut dyn Iterator<Item = f32>| distances.fold(1e6, f32::at_most);

    let ray = Ray::new(point, S::vector([0.1, 1.3, 0.2]) - point).unwrap();
    let expected =
        least(&mut posed().filter_map(|(_, shape, pose)| Some(shape.cast_ray(pose, ray).unwrap()?.distance)));
    assert_near(world.cast_ray(ray, filter).map_or(1e6, |hit| hit.distance), expected, 1e-3);
    let expected =
        least(&mut posed().map(|(_, shape, pose)| shape.nearest_boundary_point(pose, point).unwrap().distance));
    assert_near(
        world.nearest_boundary_point(point, 1e6, filter).unwrap().map_or(1e6, |hit| hit.distance),
        expected,
        1e-3,
    );

    let (probe, at, mut found) = (dice.shape::<S>(1.5), Pose::new(point, Rotation::IDENTITY), Vec::new());
    world.overlaps(&probe, at, filter, &mut found).unwrap();
    let expected = posed().filter(|(_, shape, pose)| overlaps(&probe, at, shape, *pose).unwrap()).map(|(id, ..)| id);
    assert_eq!(found.iter().map(|it| it.collider).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

/// A floor, and a body above it.
pub fn start<S: Dim>(dice: &mut Dice) -> (World<S>, BodyId, Ids) {
    let mut world = World::default();
    let floor = world.add(Body::fixed().collider(dice.pick(&floors::<S>(20.0)))).unwrap();
    let body = world.add(dice.body(0.6, [0.0, 1.0, 0.0])).unwrap();
    let colliders = vec![world.first_collider(body)];
    (world, floor, Ids { bodies: vec![body], colliders })
}

fn any_edits_leave_events_balanced_and_queries_right<S: Dim>() {
    for_seeds(60, |seed| {
        let (mut dice, mut clock) = (Dice::new(seed), Clock::default());
        let (mut world, floor, mut ids) = start::<S>(&mut dice);
        let mut tally = Tally::default();
        for _ in 0..300 {
            let state = |world: &World<S>| {
                (world.checksum(), format!("{:?}", world.bodies().map(BodyRef::to_body).collect::<Vec<_>>()))
            };
            let before = state(&world);
            if edit(&mut world, &mut ids, &mut dice).is_err() {
                assert_eq!(state(&world), before);
            }
            check_queries(&world, &mut dice);
            let steps = dice.pick(&[0.0, 0.0, 1.0, 1.0, 8.0]);
            if clock.advance(&mut world, steps * DT).unwrap() > 0 {
                tally.count(world.events());
                tally.check(&world);
            }
            assert_finite(&world);
        }
        ids.bodies.into_iter().chain([floor]).for_each(|id| drop(world.remove(id)));
        world.run(1);
        tally.count(world.events());
        assert!(tally.0.iter().all(BTreeMap::is_empty));
        let left = world.counters();
        assert_eq!(
            [left.bodies, left.colliders, left.joints, left.awake, left.pairs, left.manifolds, left.sensor_pairs],
            [0; 7]
        );
    });
}

in_2d_and_3d!(any_edits_leave_events_balanced_and_queries_right);
