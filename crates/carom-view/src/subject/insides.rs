//! The overlays of a world.

use carom_dynamics::{BodyKind, BodyRef, World, WorldSpace};
use carom_math::{Real, Scalar};
use carom_narrow::internal::Key;
use carom_shapes::internal::root;

use super::BOUNDS;
use super::world::shown;
use crate::format::{Stroke, point};
use crate::moment::{Moment, median};
use crate::overlays::Layer;
use crate::sketch::{Color, Sketch};

// `page/page.css` gives the switches the same colors.
const TOUCHING: Color = [255, 255, 255];
const NEAR: Color = [140, 152, 190];
const NORMAL: Color = [110, 226, 255];
const FORCE: Color = [255, 72, 72];
const JOINT: Color = [150, 255, 130];
const CENTER: Color = [255, 130, 240];

/// In meters a second squared. Forces are measured against the weight that a typical body has on Earth.
const GRAVITY: f64 = 9.81;

pub(super) fn draw<S: WorldSpace>(world: &World<S>, layer: Layer, moment: &Moment, dt: f64, sketch: &mut Sketch) {
    let points = || world.contacts().flat_map(|contact| contact.points());
    let dynamic = || shown(world).filter(|body| body.kind() == BodyKind::Dynamic);
    match layer {
        Layer::Nodes => world.for_each_cell(|bounds, depth| sketch.cell(bounds, depth)),
        Layer::Bounds => {
            let colliders = shown(world).flat_map(BodyRef::colliders);
            for bounds in colliders.filter_map(|it| it.shape().bounds(it.world_pose()).ok()) {
                sketch.bounds(bounds, BOUNDS);
            }
        }
        Layer::Joints => draw_joints(world, sketch),
        Layer::Centers => dynamic().for_each(|body| dot::<S>(sketch, body.center_of_mass(), CENTER)),
        Layer::Contacts => {
            points()
                .for_each(|it| dot::<S>(sketch, it.position, if it.impulse > Scalar::ZERO { TOUCHING } else { NEAR }));
        }
        Layer::Normals => {
            let length = moment.typical_size();
            points().for_each(|it| arrow::<S>(sketch, it.position, it.normal, length, NORMAL));
        }
        Layer::Forces => {
            let (size, mass) = (moment.typical_size(), median(dynamic().map(|body| body.mass().to_f64())));
            let weight = mass.unwrap_or(1.0) * GRAVITY * world.settings().units_per_meter.to_f64();
            for it in points().filter(|it| it.impulse > Scalar::ZERO && dt > 0.0) {
                let length = size * (it.impulse.to_f64() / dt / weight).sqrt();
                arrow::<S>(sketch, it.position, it.normal, length, FORCE);
            }
        }
        Layer::Islands | Layer::Marks => {}
    }
}

fn draw_joints<S: WorldSpace>(world: &World<S>, sketch: &mut Sketch) {
    for joint in world.joints().filter(|joint| joint.bodies().iter().all(|body| body.is_enabled())) {
        let anchors = joint.anchors();
        sketch.add(Stroke::Line, anchors.map(point::<S>), JOINT);
        for (body, anchor) in joint.bodies().into_iter().zip(anchors) {
            dot::<S>(sketch, anchor, JOINT);
            // The origin of a level may be anywhere.
            if body.kind() != BodyKind::Fixed {
                sketch.add(Stroke::Line, [body.center_of_mass(), anchor].map(point::<S>), JOINT);
            }
        }
    }
}

fn dot<S: WorldSpace>(sketch: &mut Sketch, position: S::Vector, color: Color) {
    sketch.point(point::<S>(position), color);
}

fn arrow<S: WorldSpace>(sketch: &mut Sketch, start: S::Vector, direction: S::Vector, length: f64, color: Color) {
    sketch.arrow(point::<S>(start), point::<S>(direction).map(|part| part * length), color);
}

/// For each body that is shown: 0 if it is not dynamic, or else 1 more than the lowest index in its island.
///
/// A world keeps no list of its islands, so they are found here, by union-find.
pub(super) fn islands<S: WorldSpace>(world: &World<S>) -> Vec<u32> {
    let index = |body: BodyRef<'_, S>| Key::from(body.id()).index;
    let is_member = |body: &BodyRef<'_, S>| body.kind() == BodyKind::Dynamic && body.is_enabled();
    let mut parents: Vec<u32> = (0..=world.bodies().last().map_or(0, index)).collect();

    let touching = world.contacts().map(|contact| [contact.a().body(), contact.b().body()]);
    for ends in touching.chain(world.joints().map(|joint| joint.bodies())).filter(|ends| ends.iter().all(is_member)) {
        let [a, b] = ends.map(|body| root(&mut parents, index(body)));
        parents[a.max(b) as usize] = a.min(b);
    }
    shown(world).map(|body| if is_member(&body) { root(&mut parents, index(body)) + 1 } else { 0 }).collect()
}
