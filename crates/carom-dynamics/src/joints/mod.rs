//! Joints: which bodies they hold together, and their constraints.
//!
//! | Module | Job |
//! |---|---|
//! | `ids`, `freedom` | The names of joints, and the limits, motor and spring of one axis |
//! | `plan` | The one form that every kind takes |
//! | `tears` | What teleports have torn apart |

mod freedom;
mod ids;
mod plan;
#[cfg(feature = "serde")]
mod saved;
mod tears;

use crate::WorldSpace;
use crate::bodies::{Bodies, Response, Velocity};
use crate::constants::{LIMIT_OVERRUN, TEAR};
use crate::constraints::Timing;
use crate::constraints::angles::{twist_between, unwrapped};
use crate::constraints::point::{Point, PointKind};
use crate::constraints::rig::{Geometry, Rig, RigKind, RigState, axis_count};
use crate::graph::{Graph, Links};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Packed, Pose, Real, Scalar, Vector};
use carom_narrow::internal::Slots;
use core::f64::consts::PI;
use tears::{Tear, Tears};

pub use freedom::{Freedom, JointAxis, Motor, Spring};
pub use ids::{AnyJoint, JointId, JointKind};
pub(crate) use plan::{Mount, Plan, checked_frame};

pub(crate) struct Joints<S: WorldSpace> {
    pub records: Slots<Record<S>>,
    pub links: Links,
    /// Each joint is in one of these two.
    pub pins: Graph<S, PointKind>,
    pub rigs: Graph<S, RigKind>,
    pub tears: Tears<S::Scalar>,
    /// Those that the last solve overloaded.
    pub broken: Vec<u32>,
}

reused!([S: WorldSpace] Joints<S> { records, links, pins, rigs, tears; broken });

#[derive(Clone)]
pub(crate) struct Record<S: WorldSpace> {
    pub plan: Plan<S>,
    is_pin: bool,
    /// A pin counts the turns between its bodies. Its own angle is this much more.
    lead: S::Scalar,
}

impl<S: WorldSpace> Default for Joints<S> {
    fn default() -> Self {
        let (records, links, pins, rigs, tears, broken) = Default::default();
        Self { records, links, pins, rigs, tears, broken }
    }
}

impl<S: WorldSpace> Joints<S> {
    pub fn insert(&mut self, ends: [u32; 2], plan: Plan<S>, bodies: &Bodies<S>) -> u32 {
        let joint = self.records.insert(Record { plan, is_pin: false, lead: Scalar::ZERO });
        self.links.insert(joint, ends);
        self.build(joint, Zeroable::zeroed(), bodies);
        self.choose_turn(joint, bodies);
        joint
    }

    pub fn remove(&mut self, joint: u32) {
        self.remove_constraint(joint);
        self.links.remove(joint);
        self.tears.joints.remove(&joint);
        self.records.remove(joint);
    }

    pub fn count(&self) -> usize {
        self.records.count()
    }

    pub fn id<J>(&self, joint: u32) -> JointId<J> {
        JointId::new(self.records.key(joint), self.records[joint].plan.kind)
    }

    /// Makes the constraint of a joint anew: for another plan, or since a body's center of mass has moved.
    pub fn rebuild(&mut self, joint: u32, plan: Option<Plan<S>>, bodies: &Bodies<S>) {
        let (mut state, old) = (self.rig(joint, bodies).state, &self.records[joint].plan);
        let new = plan.unwrap_or_else(|| old.clone());
        // What no longer acts must not be warm started.
        for row in 0..axis_count::<S>() {
            let (before, after) = (&old.axes[old.axis_of(row)], &new.axes[new.axis_of(row)]);
            let (is_same, kinds) = (old.axis_of(row) == new.axis_of(row), [before, after].map(Freedom::parts));
            for (part, impulses) in [&mut state.held, &mut state.driven, &mut state.sprung].into_iter().enumerate() {
                if !is_same || kinds[0][part] != kinds[1][part] {
                    impulses.fields_mut()[row] = Scalar::ZERO;
                }
            }
        }
        let is_alike = |row: usize| {
            let (before, after) = (old.axis_of(row), new.axis_of(row));
            before == after && old.axes[before].parts() == new.axes[after].parts()
        };
        if !(0..axis_count::<S>()).all(is_alike) || old.frames != new.frames {
            (state.sprung_masses, state.motors) = Zeroable::zeroed();
        }
        if old.axis_of(Plan::<S>::TWIST) != new.axis_of(Plan::<S>::TWIST) {
            state.twist = Scalar::ZERO;
        }
        let keeps_lane = !self.records[joint].is_pin && !new.is_pin();
        self.records[joint].plan = new;
        if keeps_lane {
            self.rigs.set(joint, Rig { state, ..self.unloaded_rig(joint, bodies) });
        } else {
            self.remove_constraint(joint);
            self.build(joint, state, bodies);
        }
    }

    /// Has the springs of a joint suit a body's new mass at once.
    pub fn retune(&mut self, joint: u32) {
        if !self.records[joint].is_pin {
            let rig = self.rigs.get(joint);
            self.rigs.set(joint, Rig { state: RigState { sprung_masses: Zeroable::zeroed(), ..rig.state }, ..rig });
        }
    }

    /// Has a joint read this twist, which must be that of its pose but for whole turns.
    pub fn set_twist(&mut self, joint: u32, twist: S::Scalar, bodies: &Bodies<S>) {
        if self.records[joint].is_pin {
            let angle = twist_between::<S>(self.links.bodies(joint).map(|body| bodies.rows.poses.get(body).rotation));
            self.records[joint].lead = twist - angle;
            self.pins.set(joint, Point { angle, ..self.pins.get(joint) });
        } else {
            let rig = self.rigs.get(joint);
            self.rigs.set(joint, Rig { state: RigState { twist, ..rig.state }, ..rig });
        }
    }

    /// After a jump, of the angles that give a joint's pose has it read the one that is nearest to its limits.
    pub fn choose_turn(&mut self, joint: u32, bodies: &Bodies<S>) {
        if self.records[joint].is_pin {
            return;
        }
        let (mut rig, twist) = (self.rigs.get(joint), Plan::<S>::TWIST);
        let (angle, [lower, upper]) = (self.geometry(&rig, joint, bodies).positions, [rig.lower, rig.upper]);
        let [angle, lower, upper] = [angle, lower, upper].map(|axes| axes.fields()[twist]);
        let within = |angle: S::Scalar| angle.at_least(lower).at_most(upper);
        // Half a turn inside the limit that it is past there is room for any angle, unless the other limit is nearer.
        let half_turn = of::<S::Scalar>(PI).at_most((upper - lower) * of(0.5));
        let inner = within(angle).at_least(lower + half_turn).at_most(upper - half_turn);
        // An angle that rests a little beyond a limit stays, although a turn less may be within the limits.
        rig.state.twist =
            if (angle - within(angle)).abs() < of(LIMIT_OVERRUN) { angle } else { unwrapped(angle, inner) };
        self.rigs.set(joint, rig);
    }

    /// Tells a joint that one of its bodies has been teleported. That is no impulse, so a spring that it has stretched
    /// further than its load had, and far enough to reach the `fastest` speed, takes up the rest bit by bit.
    pub fn note_teleport(&mut self, joint: u32, bodies: &Bodies<S>, fastest: S::Scalar) {
        self.choose_turn(joint, bodies);
        if let Some(width) = self.tear_width(joint, bodies) {
            self.tears.joints.insert(joint, Tear { width, waited: Scalar::ZERO });
        }
        if self.records[joint].is_pin || self.records[joint].plan.kind == JointKind::Drag {
            return;
        }
        let mut rig = self.rigs.get(joint);
        let Geometry { linear: axes, positions, .. } = self.geometry(&rig, joint, bodies);
        let most = rig
            .stiffness
            .linear
            .zip_fields(rig.state.drawn, |stiffness, drawn| (fastest / stiffness.sqrt()).at_least(drawn.abs()));
        let felt = positions.linear.max(rig.rest.linear - most).min(rig.rest.linear + most);
        let felt = felt.max(rig.lower.linear).min(rig.upper.linear);
        let has_spring = rig.stiffness.linear != Vector::ZERO;
        // A rod that reeled its load in would whirl it faster and faster.
        let is_slack = has_spring || rig.is_radial > Scalar::ZERO;
        rig.state.slack = if is_slack { axes * (positions.linear - felt) } else { Vector::ZERO };
        self.rigs.set(joint, rig);
    }

    /// How far a joint between two dynamic bodies is beyond its locks and limits, if that is a tear.
    pub fn tear_width(&self, joint: u32, bodies: &Bodies<S>) -> Option<S::Scalar> {
        let (ends, rig) = (self.links.bodies(joint), self.rig(joint, bodies));
        let Velocity { linear, angular } = rig.errors(self.geometry(&rig, joint, bodies).positions);
        let [a, b] = ends.map(|body| bodies.rows.extents.get(body).size);
        let width = linear.length() + angular.length() * a.at_most(b);
        (ends.into_iter().all(|body| bodies.is_dynamic(body)) && width > a.at_most(b) * of(TEAR)).then_some(width)
    }

    /// As the bodies really stand.
    fn geometry(&self, rig: &Rig<S>, joint: u32, bodies: &Bodies<S>) -> Geometry<S> {
        let rig = Rig { state: RigState { slack: Vector::ZERO, ..rig.state }, ..*rig };
        Geometry::at(&rig, self.links.bodies(joint).map(|body| bodies.rows.poses.get(body)))
    }

    fn build(&mut self, joint: u32, state: RigState<S>, bodies: &Bodies<S>) {
        let (ends, rig) = (self.links.bodies(joint), Rig { state, ..self.unloaded_rig(joint, bodies) });
        let (poses, record) = (ends.map(|body| bodies.rows.poses.get(body)), &mut self.records[joint]);
        record.is_pin = record.plan.is_pin();
        if record.is_pin {
            let angle = twist_between::<S>(poses.map(|pose| pose.rotation));
            record.lead = Geometry::at(&rig, poses).positions.angular.fields()[0] - angle;
            let impulse = poses[0].rotation * rig.frames[0].rotation * state.held.linear;
            self.pins.insert(
                joint,
                ends,
                bodies,
                Point {
                    impulse,
                    arms: rig.frames.map(|frame| frame.position),
                    angle,
                    gauge: state.gauge,
                    closure: state.closure,
                },
            );
        } else {
            self.rigs.insert(joint, ends, bodies, rig);
        }
        self.place(joint, bodies);
    }

    fn remove_constraint(&mut self, joint: u32) {
        if self.records[joint].is_pin { self.pins.remove(joint) } else { self.rigs.remove(joint) }
    }

    fn unloaded_rig(&self, joint: u32, bodies: &Bodies<S>) -> Rig<S> {
        self.records[joint].plan.rig(self.links.bodies(joint).map(|body| bodies.rows.extents.get(body).center))
    }

    /// A joint's constraint, or for a pin the one that would do the same.
    fn rig(&self, joint: u32, bodies: &Bodies<S>) -> Rig<S> {
        let record = &self.records[joint];
        if !record.is_pin {
            return self.rigs.get(joint);
        }
        let (pin, mut rig, [a, b]) =
            (self.pins.get(joint), self.unloaded_rig(joint, bodies), self.frames(joint, bodies));
        rig.state.held.linear = carom_math::Rotation::inverse(a.rotation) * pin.impulse;
        (rig.state.gauge, rig.state.closure) = (pin.gauge, pin.closure);
        if S::DIM == 2 {
            rig.state.twist = unwrapped(twist_between::<S>([a.rotation, b.rotation]), pin.angle + record.lead);
        }
        rig
    }

    /// Has a joint that is being solved take up another response of one of its bodies.
    pub fn reweigh(&mut self, joint: u32, (end, response): (usize, Response<S>), timing: &Timing<S>) {
        match self.records[joint].is_pin {
            true => self.pins.alone(joint, |bundle| bundle.reweigh(end, response, timing)),
            false => self.rigs.alone(joint, |bundle| bundle.reweigh(end, response, timing)),
        }
    }

    /// In world space.
    pub fn frames(&self, joint: u32, bodies: &Bodies<S>) -> [Pose<S>; 2] {
        [0, 1].map(|end| bodies.records[self.links.bodies(joint)[end]].pose * self.records[joint].plan.frames[end])
    }

    /// The position and the speed of one axis of a joint's plan.
    pub fn motion(&self, joint: u32, axis: usize, bodies: &Bodies<S>) -> [S::Scalar; 2] {
        let (ends, plan) = (self.links.bodies(joint), &self.records[joint].plan);
        let geometry = self.geometry(&self.rig(joint, bodies), joint, bodies);
        let speeds = geometry.speeds(ends.map(|body| bodies.rows.velocities.get(body)));
        let row = (0..axis_count::<S>()).find(|&row| plan.axis_of(row) == axis).unwrap_or(axis);
        [geometry.positions.fields()[row], speeds.fields()[row]]
    }

    /// The force and the torque on the second body. Where they have overflowed, they read 10³⁰.
    pub fn load(&self, joint: u32) -> Velocity<S> {
        let load: Velocity<S> = match self.records[joint].is_pin {
            true => {
                let Point { impulse, gauge, .. } = self.pins.get(joint);
                Velocity { linear: impulse * gauge.per_substep, angular: Zeroable::zeroed() }
            }
            false => self.rigs.get(joint).state.load,
        };
        Packed::from_fields(|index| Some(load.fields()[index]).filter(Packed::all_finite).unwrap_or(of(1e30)))
    }

    /// Whether a motor of the joint is moving it at about its own speed.
    pub fn is_running(&self, joint: u32, bodies: &Bodies<S>) -> bool {
        let motors = self.records[joint]
            .plan
            .axes
            .iter()
            .enumerate()
            .filter_map(|(axis, it)| Some((axis, it.motor?.speed.abs())));
        motors
            .into_iter()
            .any(|(axis, speed)| speed > Scalar::ZERO && self.motion(joint, axis, bodies)[1].abs() > speed * of(0.5))
    }

    /// Has a joint solved if both its bodies are enabled and one is dynamic and awake, and else leaves it aside.
    pub fn place(&mut self, joint: u32, bodies: &Bodies<S>) {
        let ends = self.links.bodies(joint);
        let is_pushed = |body: u32| bodies.is_dynamic(body) && bodies.is_awake(body);
        let is_solved = ends.iter().all(|&body| bodies.records[body].is_enabled) && ends.into_iter().any(is_pushed);
        match (is_solved, self.records[joint].is_pin) {
            (true, true) => self.pins.unpark(joint, ends, bodies),
            (true, false) => self.rigs.unpark(joint, ends, bodies),
            (false, _) => self.park(joint),
        }
    }

    pub fn park(&mut self, joint: u32) {
        if self.records[joint].is_pin { self.pins.park(joint) } else { self.rigs.park(joint) }
    }

    pub fn park_all(&mut self, body: u32) {
        let Self { records, links, pins, rigs, .. } = self;
        links.of(body).for_each(|(joint, _)| if records[joint].is_pin { pins.park(joint) } else { rigs.park(joint) });
    }

    /// Whether a joint or a tear keeps two bodies from colliding.
    #[inline]
    pub fn keeps_apart(&self, ends: [u32; 2]) -> bool {
        let verdicts = self.links.between(ends).map(|joint| !self.records[joint].plan.collides);
        verdicts.reduce(|any, next| any || next).unwrap_or_else(|| self.tears.part(ends))
    }

    /// Clears what the joints of a body remember of their loads, and all that has overflowed.
    pub fn forget_impulses(&mut self, body: u32) {
        fn finite<P: Packed<Scalar: Real> + Zeroable>(value: P) -> P {
            if value.all_finite() { value } else { P::zeroed() }
        }
        for (joint, _) in self.links.of(body) {
            if self.records[joint].is_pin {
                let Point { arms, angle, .. } = self.pins.get(joint);
                self.pins.set(joint, Point { arms, angle: finite(angle), ..Zeroable::zeroed() });
            } else {
                let rig @ Rig { state: RigState { twist, slack, drawn, .. }, .. } = self.rigs.get(joint);
                let (twist, slack, drawn) = (finite(twist), finite(slack), finite(drawn));
                self.rigs.set(joint, Rig { state: RigState { twist, slack, drawn, ..Zeroable::zeroed() }, ..rig });
            }
        }
    }
}
