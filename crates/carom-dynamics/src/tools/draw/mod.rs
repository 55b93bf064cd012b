//! A world as colored lines, for any renderer.

mod pen;
mod svg;

use crate::builders::setters;
use crate::state::State;
use crate::{BodyKind, BodyRef, ColliderRef, World, WorldSpace};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use pen::Pen;

type Color = [u8; 3];

// Each reads on white and on black.
const FIXED: Color = [128, 128, 128];
const KINEMATIC: Color = [150, 90, 210];
const AWAKE: Color = [230, 120, 20];
const ASLEEP: Color = [90, 130, 180];
const SENSOR: Color = [0, 170, 160];
const JOINT: Color = [60, 160, 90];
const BOUNDS: Color = [170, 170, 70];
const CONTACT: Color = [230, 30, 60];
const NORMAL: Color = [220, 60, 180];
const VELOCITY: Color = [30, 160, 230];
const AXES: [Color; 3] = [[220, 40, 40], [40, 170, 40], [60, 90, 240]];

/// A velocity is drawn as the way that it takes in this many seconds.
const VELOCITY_TIME: f64 = 0.1;

/// In meters: half the size of the cross on a contact, and the length of a normal or an axis.
const MARK: f64 = 0.04;
const POINTER: f64 = 0.25;

/// What a debug drawing shows. By default it shows shapes and joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugOptions {
    /// Colliders: gray if fixed, violet if kinematic, orange if awake, blue if asleep, and teal if a sensor.
    pub shapes: bool,
    /// Joints, as lines from each body to its anchor.
    pub joints: bool,
    /// The box around each collider.
    pub bounds: bool,
    /// A cross on each point of a contact.
    pub contacts: bool,
    /// The normal of each such point.
    pub normals: bool,
    /// From each center of mass, where it would be in a tenth of a second.
    pub velocities: bool,
    /// Each body's own axes at its center of mass: x red, y green and z blue.
    pub axes: bool,
}

impl Default for DebugOptions {
    fn default() -> Self {
        Self {
            shapes: true,
            joints: true,
            bounds: false,
            contacts: false,
            normals: false,
            velocities: false,
            axes: false,
        }
    }
}

impl DebugOptions {
    /// Everything.
    pub const ALL: Self =
        Self { shapes: true, joints: true, bounds: true, contacts: true, normals: true, velocities: true, axes: true };

    setters!(shapes: bool, joints: bool, bounds: bool, contacts: bool, normals: bool, velocities: bool, axes: bool);
}

/// One colored line of a debug drawing, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine<S: Space> {
    /// One end.
    pub start: S::Vector,
    /// The other end.
    pub end: S::Vector,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
}

/// Debug drawing.
impl<S: WorldSpace> World<S> {
    /// Hands each line of a debug drawing to `line`. Bodies that are not enabled are left out.
    pub fn debug_lines(&self, options: DebugOptions, mut line: impl FnMut(DebugLine<S>)) {
        S::draw(&self.state, &options, &mut line);
    }
}

pub(crate) fn draw<S: WorldSpace>(state: &State<S>, options: &DebugOptions, line: &mut dyn FnMut(DebugLine<S>)) {
    let mut pen = Pen { line, color: FIXED, meter: state.settings.units_per_meter };
    let bodies = state.bodies.records.indices().map(|index| BodyRef { state, index });
    for body in bodies.filter(|body| body.is_enabled()) {
        body.colliders().for_each(|collider| draw_collider(&mut pen, collider, options));
        let center = body.center_of_mass();
        if options.velocities && body.velocity().length() > Scalar::ZERO {
            pen.with(VELOCITY).line(center, center + body.velocity() * of::<S::Scalar>(VELOCITY_TIME));
        }
        for (axis, &color) in AXES[..S::DIM].iter().enumerate().filter(|_| options.axes) {
            let along = body.rotation() * S::Vector::along(axis, state.settings.scaled(POINTER));
            pen.with(color).line(center, center + along);
        }
    }
    for joint in state.joints.records.indices().take_while(|_| options.joints) {
        let (ends, anchors) =
            (state.joints.links.bodies(joint), state.joints.frames(joint, &state.bodies).map(|frame| frame.position));
        if ends.iter().all(|&body| state.bodies.records[body].is_enabled) {
            pen.with(JOINT).line(anchors[0], anchors[1]);
            for (body, anchor) in ends.into_iter().zip(anchors) {
                pen.cross(anchor, state.settings.scaled(MARK));
                // The origin of a level may be anywhere.
                if state.bodies.records[body].kind != BodyKind::Fixed {
                    pen.line(state.bodies.rows.poses.get(body).position, anchor);
                }
            }
        }
    }
    let touching = state.pairs.records.indices().filter(|&pair| state.pairs.records[pair].has_begun);
    let shown = touching.take_while(|_| options.contacts || options.normals);
    for point in shown.flat_map(|pair| state.contacts.points(pair, &state.pairs, &state.bodies)) {
        if options.contacts {
            pen.with(CONTACT).cross(point.position, state.settings.scaled(MARK));
        }
        if options.normals {
            pen.with(NORMAL).line(point.position, point.position + point.normal * state.settings.scaled(POINTER));
        }
    }
}

fn draw_collider<S: WorldSpace>(pen: &mut Pen<'_, S>, collider: ColliderRef<'_, S>, options: &DebugOptions) {
    let color = match collider.body().kind() {
        _ if collider.is_sensor() => SENSOR,
        BodyKind::Fixed => FIXED,
        BodyKind::Kinematic => KINEMATIC,
        BodyKind::Dynamic if collider.body().is_asleep() => ASLEEP,
        BodyKind::Dynamic => AWAKE,
    };
    if options.shapes {
        pen.with(color).shape(collider.shape(), collider.world_pose());
    }
    if options.bounds
        && let Ok(bounds) = collider.shape().bounds(collider.world_pose())
    {
        pen.with(BOUNDS).cuboid(bounds.half_extents(), Pose::new(bounds.center(), Pose::<S>::IDENTITY.rotation));
    }
}
