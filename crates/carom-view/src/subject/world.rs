//! A world. Bodies that are not enabled are left out.

use carom_dynamics::{BodyKind, BodyRef, Counters, Timings, World, WorldSpace, system_timer};
use carom_math::{Linear, Pose, Real};
use carom_narrow::{BodyId, ColliderId, Shape};
use serde_json::{Value, json};

use super::{Hand, Refusal, Source, Subject, Throw, insides, kind_of, numbers};
use crate::format::Role;
use crate::moment::{Moment, spell};
use crate::overlays::{Layer, Overlays};
use crate::sketch::Sketch;

/// The most colliders, contacts and joints that are listed of one body. A ground has thousands.
const MOST_LISTED: usize = 12;

impl<S: WorldSpace> Subject<S> for World<S> {}

impl<S: WorldSpace> Source<S> for World<S> {
    const OVERLAYS: Overlays = Overlays::ALL;

    fn bodies(&self) -> impl Iterator<Item = (BodyId, Pose<S>, bool)> {
        shown(self).map(|body| (body.id(), body.pose(), body.is_asleep()))
    }

    fn look(&self, body: BodyId, mut visit: impl FnMut(ColliderId, &Shape<S>, Pose<S>, bool)) -> Role {
        let Ok(body) = self.body(body) else { return Role::Fixed };
        body.colliders().for_each(|it| visit(it.id(), it.shape(), it.pose(), it.is_sensor()));
        match body.kind() {
            BodyKind::Fixed => Role::Fixed,
            BodyKind::Kinematic => Role::Kinematic,
            _ => Role::Dynamic,
        }
    }

    fn draw(&self, layer: Layer, moment: &Moment, dt: f64, sketch: &mut Sketch) {
        insides::draw(self, layer, moment, dt, sketch);
    }

    fn islands(&self) -> Option<Vec<u32>> {
        Some(insides::islands(self))
    }

    fn describe(&self, body: BodyId, dt: f64) -> Option<Value> {
        let body = self.body(body).ok()?;
        let colliders = body.colliders().map(|it| {
            json!({
                "shape": kind_of(it.shape()), "sensor": it.is_sensor(), "material": it.material(),
                "density": it.density().to_f64(), "friction": it.friction().to_f64(),
                "restitution": it.restitution().to_f64(),
            })
        });
        let contacts = body.contacts().map(|it| {
            let force = it.impulse().length().to_f64() / dt;
            json!({ "other": spell(it.b().body().id()), "points": it.points().count(), "force": force })
        });
        let joints = body.joints().map(|it| {
            let other = it.bodies().map(BodyRef::id).into_iter().find(|&end| end != body.id()).map(spell);
            json!({ "other": other, "kind": format!("{:?}", it.kind()), "force": it.force().length().to_f64() })
        });
        Some(json!({
            "userData": body.user_data().to_string(),
            "unitsPerMeter": self.settings().units_per_meter.to_f64(),
            "mass": (body.kind() == BodyKind::Dynamic).then(|| body.mass().to_f64()),
            "velocity": numbers(body.velocity()), "spin": numbers(body.angular_velocity()),
            "colliders": colliders.take(MOST_LISTED).collect::<Value>(), "colliderCount": body.colliders().count(),
            "contacts": contacts.take(MOST_LISTED).collect::<Value>(), "contactCount": body.contacts().count(),
            "joints": joints.take(MOST_LISTED).collect::<Value>(), "jointCount": body.joints().count(),
        }))
    }

    fn steps(&self) -> Option<u64> {
        Some(World::steps(self))
    }

    fn counters(&self) -> Option<Counters> {
        Some(World::counters(self))
    }

    fn timings(&self) -> Option<Timings> {
        Some(World::timings(self))
    }

    fn set_timed(&mut self, is_timed: bool) {
        self.set_timer(is_timed.then_some(system_timer));
    }

    fn pull(&mut self, hand: &mut Hand, is_running: bool) -> Result<(), Refusal> {
        Ok(hand.pull(self, is_running)?)
    }

    fn release(&mut self, mut hand: Hand) {
        hand.let_go(self);
    }

    fn throw(&mut self, throw: &Throw) -> Result<(), Refusal> {
        throw.add_to(self)
    }
}

pub(super) fn shown<S: WorldSpace>(world: &World<S>) -> impl Iterator<Item = BodyRef<'_, S>> {
    world.bodies().filter(|body| body.is_enabled())
}
