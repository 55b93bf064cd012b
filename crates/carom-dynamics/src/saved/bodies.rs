//! Shapes, bodies and colliders.

use super::{Loaded, Reader, Writer};
use crate::bodies::{Material, Velocity};
use crate::state::State;
use crate::{Body, BodyKind, Collider, Locks, Mix, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Packed, Pose, Scalar};
use carom_narrow::internal::{ShapeList, Unfilled, load_shapes};
use carom_narrow::{Layers, Shape};
use carom_shapes::internal::last_of_each;

const KINDS: [BodyKind; 3] = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];
const MIXES: [Mix; 5] = [Mix::GeometricMean, Mix::Mean, Mix::Min, Mix::Product, Mix::Max];

/// Damping, angular damping and the scale of gravity. These are the format's, whatever the defaults come to be.
fn usual_drive<T: Scalar>() -> [T; 3] {
    [0.0, 0.0, 1.0].map(of)
}

/// The same for density, friction, restitution and rolling resistance.
fn usual_material<T: Scalar>() -> [T; 4] {
    [1000.0, 0.6, 0.0, 0.0].map(of)
}

/// Writes the place of `value` among the `choices`.
pub(super) fn save_choice<T: PartialEq>(choices: &[T], value: T, out: &mut Writer) {
    out.whole(choices.iter().take_while(|&choice| *choice != value).count() as u64);
}

pub(super) fn save<S: WorldSpace>(state: &State<S>, out: &mut Writer) {
    let (State { bodies, scene, .. }, mut shapes, mut list) = (state, ShapeList::default(), Writer::default());
    list.list(bodies.records.indices(), |out, body| save_body(state, body, &mut shapes, out));
    shapes.save(out);
    bodies.records.save_layout(out);
    scene.slots().save_layout(out);
    out.raw(&list.finish());

    let is_there = |body: u32| bodies.records.get(body).is_some();
    out.list(bodies.awake.iter().copied(), Writer::whole);
    out.list(last_of_each(&bodies.forced, |body| is_there(body) && bodies.is_dynamic(body)), |out, body| {
        let drive = bodies.rows.drives.get(body);
        out.whole(body);
        out.sparse(Velocity::<S> { linear: drive.force, angular: drive.torque });
    });
    let is_teleported = |body: u32| is_there(body) && bodies.details[body as usize].is_teleported;
    out.list(last_of_each(&bodies.teleported, is_teleported), Writer::whole);
    out.list(state.targets.iter(), |out, (body, target)| {
        out.whole(body);
        out.option(target, |out, target| out.unlike(Pose::IDENTITY, target));
    });
    out.list(state.pairs.ignored.iter(), |out, ends| ends.into_iter().for_each(|body| out.whole(body)));

    let steady_loads = bodies.records.indices().map(|body| (body, bodies.details[body as usize].steady_load));
    out.list(steady_loads.filter(|&(_, load)| load != Zeroable::zeroed()), |out, (body, load)| {
        out.whole(body);
        out.sparse(load);
    });
    out.list(last_of_each(&state.sleepers.lulled, |body| is_there(body) && bodies.is_asleep(body)), Writer::whole);
}

pub(super) fn load<S: WorldSpace>(state: &mut State<S>, input: &mut Reader<'_>) -> Loaded<()> {
    let shapes = load_shapes(input)?;
    let mut unfilled = [state.bodies.records.load_layout(input)?, state.scene.slots_mut().load_layout(input)?];
    input.each(|input| load_body(state, &shapes, &mut unfilled, input))?;
    unfilled.into_iter().try_for_each(|unfilled| unfilled.finish(input))?;

    let State { bodies, targets, pairs, sleepers, .. } = state;
    input.each(|input| {
        let body = bodies.records.load_index("body", input)?;
        let can_wake = bodies.records[body].is_enabled && bodies.records[body].kind != BodyKind::Fixed;
        input.require(can_wake, format_args!("body {body} cannot be awake")).map(|()| bodies.rouse(body))
    })?;
    input.each(|input| {
        let (body, Velocity::<S> { linear, angular }) = (bodies.records.load_index("body", input)?, input.sparse()?);
        input.require(bodies.is_dynamic(body), format_args!("body {body} is not dynamic, but has a force"))?;
        bodies.add_load(body, linear, angular);
        Ok(())
    })?;
    input.each(|input| bodies.records.load_index("body", input).map(|body| bodies.note_teleport(body)))?;
    input.each(|input| {
        let (body, target) = (bodies.records.load_index("body", input)?, input.option(|it| it.pose(Pose::IDENTITY))?);
        let is_kinematic = bodies.records[body].kind == BodyKind::Kinematic;
        input.require(is_kinematic, format_args!("body {body} is not kinematic, but has a target"))?;
        targets.set(body, target);
        Ok(())
    })?;
    input.each(|input| bodies.load_two(input).map(|ends| pairs.ignored.set(ends, true)))?;
    if input.format() > 2 {
        input.each(|input| {
            let body = bodies.records.load_index("body", input)?;
            bodies.loaded.push(body);
            input.sparse().map(|load| bodies.details[body as usize].steady_load = load)
        })?;
        sleepers.lulled = input.list(|input| bodies.records.load_index("body", input))?;
    }
    Ok(())
}

impl<S: WorldSpace> crate::bodies::Bodies<S> {
    pub(super) fn load_two(&self, input: &mut Reader<'_>) -> Loaded<[u32; 2]> {
        let [a, b] = [self.records.load_index("body", input)?, self.records.load_index("body", input)?];
        input.require(a != b, format_args!("body {a} is paired with itself")).map(|()| [a, b])
    }
}

fn save_body<S: WorldSpace>(state: &State<S>, body: u32, shapes: &mut ShapeList, out: &mut Writer) {
    let (record, details) = (&state.bodies.records[body], &state.bodies.details[body as usize]);
    let options = details.options;
    out.whole(body);
    save_choice(&KINDS, record.kind, out);
    out.flags([record.is_enabled, record.can_sleep, details.drops_through]);
    out.unlike(Pose::IDENTITY, record.pose);
    out.unlike(record.pose, record.pose_before(state.journal.steps));
    out.sparse(state.bodies.rows.velocities.get(body));
    out.option(options.given.mass, Writer::numbers);
    out.option(options.given.center, Writer::numbers);
    out.option(options.given.inertia, Writer::numbers);
    out.unlike(usual_drive(), [options.damping, options.angular_damping, options.gravity_scale]);
    out.whole(options.locks.0);
    out.whole(record.user_data);
    out.list(state.bodies.colliders_of(body), |out, index| {
        out.whole(index);
        out.whole(shapes.add(state.scene.posed(index).0));
        save_collider(&state.describe(index), out);
    });
}

fn load_body<S: WorldSpace>(
    state: &mut State<S>,
    shapes: &[Shape<S>],
    [bodies, colliders]: &mut [Unfilled; 2],
    input: &mut Reader<'_>,
) -> Loaded<()> {
    let (index, mut body) = (bodies.take(input)?, Body::new(input.choice(&KINDS, "a kind of body")?));
    [body.enabled, body.can_sleep, body.drops_through] = input.flags()?;
    let pose = input.pose(Pose::IDENTITY)?;
    let (previous, velocity): (_, Velocity<S>) = (input.pose(pose)?, input.sparse()?);
    let is_possible = velocity.all_finite() && (body.kind != BodyKind::Fixed || velocity == Zeroable::zeroed());
    input.require(is_possible, format_args!("body {index} cannot have the velocity {:?}", velocity.fields()))?;
    body.mass = input.option(Reader::numbers)?;
    body.center_of_mass = input.option(Reader::numbers)?;
    body.inertia = input.option(Reader::numbers)?;
    [body.damping, body.angular_damping, body.gravity_scale] = input.unlike(usual_drive())?;
    (body.locks, body.user_data) = (Locks(input.below(64, "a body's locks")? as u8), input.whole()?);
    let slots = input.list(|input| {
        let (slot, shape) = (colliders.take(input)?, input.choice(shapes, "a collider's shape")?);
        body.colliders.push(load_collider(shape, input)?);
        Ok(slot)
    })?;

    state.bodies.records.steer(index);
    slots.into_iter().rev().for_each(|slot| state.scene.slots_mut().steer(slot));
    input.built(state.insert(body, pose))?;
    state.bodies.rows.velocities.set(index, velocity);
    let record = &mut state.bodies.records[index];
    (record.previous, record.moved_in) = (previous, state.journal.steps);
    Ok(())
}

fn save_collider<S: WorldSpace>(collider: &Collider<S>, out: &mut Writer) {
    let Material { friction, restitution, rolling_resistance, mixes, surface_velocity } = Material::of(collider);
    out.unlike(Pose::IDENTITY, collider.pose);
    out.unlike(usual_material(), [collider.density, friction, restitution, rolling_resistance]);
    mixes.into_iter().for_each(|mix| save_choice(&MIXES, mix, out));
    out.sparse(surface_velocity);
    out.option(collider.one_way, Writer::numbers);
    out.flags([collider.sensor]);
    out.whole(collider.layers.member_of);
    out.whole(!collider.layers.collides_with);
    out.option(collider.material, Writer::whole);
    out.whole(collider.user_data);
}

fn load_collider<S: WorldSpace>(shape: Shape<S>, input: &mut Reader<'_>) -> Loaded<Collider<S>> {
    let pose = input.pose(Pose::IDENTITY)?;
    let [density, friction, restitution, rolling_resistance] = input.unlike(usual_material())?;
    Ok(Collider {
        shape,
        pose,
        density,
        friction,
        restitution,
        rolling_resistance,
        friction_mix: input.choice(&MIXES, "a mixing rule")?,
        restitution_mix: input.choice(&MIXES, "a mixing rule")?,
        rolling_resistance_mix: input.choice(&MIXES, "a mixing rule")?,
        surface_velocity: input.sparse()?,
        one_way: input.option(Reader::numbers)?,
        sensor: input.flags::<1>()?[0],
        layers: Layers::new(input.whole()?, !input.whole::<u64>()?),
        material: input.option(Reader::whole)?,
        user_data: input.whole()?,
    })
}
