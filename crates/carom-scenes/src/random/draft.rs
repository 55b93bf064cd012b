//! A scenario in the making: adds bodies where there is room for them, and joins them.

use carom_math::d3::*;

use super::dice::Dice;
use super::joint::{Axis, Joint, JointKind};
use super::scenario::{Body, Kind, Material, Role, Scenario};
use super::shapes::THINNEST;
use super::solid::{GeometryError, Solid};
use crate::blueprint::{Dimension, Geometry, TIME_STEP};

pub(super) type Drawn<T = ()> = Result<T, GeometryError>;

/// In meters a second squared.
pub(super) const GRAVITY: f32 = 9.81;

/// The largest ratio of two masses in one scene.
pub(super) const MASS_RATIO: f32 = 10_000.0;

/// What is left between bodies that are set on each other, in meters, so that rounding makes no overlap.
pub(super) const HAIR: f32 = 0.01 * THINNEST;

pub(super) struct Draft {
    pub dice: Dice,
    pub scenario: Scenario,
    /// One for each body.
    pub solids: Vec<Solid>,
    /// What new bodies are made of.
    pub material: Material,
}

/// A body that has not been added yet.
pub(super) struct Candidate {
    pub body: Body,
    pub solid: Solid,
}

impl Draft {
    pub fn new(seed: u64, dimension: Dimension) -> Self {
        let mut dice = Dice::new(seed, dimension);
        let material = Material { friction: dice.range(0.3, 1.0), restitution: 0.0 };
        let (subject, bodies, joints, edits, room) = Default::default();
        let (gravity, steps, duration) = (GRAVITY, vec![TIME_STEP], 4.0);
        let scenario = Scenario { subject, dimension, gravity, bodies, joints, edits, steps, duration, room };
        Self { dice, scenario, solids: Vec::new(), material }
    }

    /// A dynamic part at rest, with a density between that of cork and that of steel.
    pub fn candidate(&mut self, geometry: Geometry, pose: impl Into<Pose>) -> Drawn<Candidate> {
        let solid = Solid::new(self.scenario.dimension, &geometry)?;
        let depth = if self.dice.is_flat { 0.5 * solid.size } else { 1.0 };
        let body = Body {
            role: Role::Part,
            kind: Kind::Dynamic,
            geometry,
            mass: self.dice.log(200.0, 8000.0) * solid.volume * depth,
            pose: pose.into(),
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            material: self.material,
            collides: true,
            locked_rotation: None,
            script: None,
        };
        Ok(Candidate { body, solid })
    }

    pub fn add(&mut self, Candidate { body, solid }: Candidate) -> usize {
        self.scenario.bodies.push(body);
        self.solids.push(solid);
        self.solids.len() - 1
    }

    /// Adds a dynamic part of this mass, or with `None` of any density.
    pub fn part(&mut self, geometry: Geometry, pose: impl Into<Pose>, mass: Option<f32>) -> Drawn<usize> {
        let mut part = self.candidate(geometry, pose)?;
        part.body.mass = mass.unwrap_or(part.body.mass);
        Ok(self.add(part))
    }

    pub fn fixed(&mut self, role: Role, geometry: Geometry, position: Vec3) -> Drawn<usize> {
        let Candidate { body, solid } = self.candidate(geometry, position)?;
        let body = Body { role, kind: Kind::Fixed, mass: 0.0, collides: role != Role::Anchor, ..body };
        Ok(self.add(Candidate { body, solid }))
    }

    pub fn anchor(&mut self, position: Vec3) -> Drawn<usize> {
        self.fixed(Role::Anchor, Geometry::Ball { radius: THINNEST }, position)
    }

    /// The distance from the nearest body that collides, up to `most`.
    pub fn clearance(&self, Candidate { body, solid }: &Candidate, most: f32) -> Drawn<f32> {
        let mut others = self.scenario.bodies.iter().zip(&self.solids).filter(|(other, _)| other.collides);
        others.try_fold(most, |least, (other, shape)| {
            Ok(solid.distance(body.pose, shape, other.pose, least.at_least(0.0))?.map_or(least, |it| it.at_most(least)))
        })
    }

    pub fn has_room(&self, candidate: &Candidate) -> Drawn<bool> {
        Ok(!candidate.body.collides || self.clearance(candidate, HAIR)? >= HAIR)
    }

    /// Lets a candidate down until it all but touches something. Each move is as long as its clearance, so it is safe.
    pub fn set_down(&self, candidate: &mut Candidate) -> Drawn {
        for _ in 0..40 {
            let free = self.clearance(candidate, 10.0 * candidate.solid.size + 1.0)? - 2.0 * HAIR;
            if free < HAIR {
                break;
            }
            candidate.body.pose.position.y -= free;
        }
        Ok(())
    }

    /// Joins two bodies at a frame in world space. The axes that 2D lacks are locked.
    pub fn join(&mut self, kind: JointKind, bodies: [usize; 2], frame: Pose, axes: [Axis; 6]) -> &mut Joint {
        self.join_frames(kind, bodies, [frame; 2], axes)
    }

    /// Joins two points in world space by a distance joint, whose axis is made from their distance.
    pub fn tie(&mut self, bodies: [usize; 2], points: [Vec3; 2], axis: impl FnOnce(&mut Dice, f32) -> Axis) {
        let mut axes = [Axis::FREE; 6];
        axes[0] = axis(&mut self.dice, points[0].distance(points[1]));
        self.join_frames(JointKind::Distance, bodies, points.map(Pose::from), axes);
    }

    /// Joins two bodies by a hinge along z.
    pub fn hinge(&mut self, bodies: [usize; 2], point: Vec3, twist: Axis) {
        let along_z = if self.dice.is_flat { Quat::IDENTITY } else { Quat::from_arc(Vec3::X, Vec3::Z) };
        self.join(JointKind::Hinge, bodies, Pose::new(point, along_z), only(super::TWIST, twist));
    }

    /// Joins two bodies at a point about which they turn freely.
    pub fn pin(&mut self, bodies: [usize; 2], point: Vec3) {
        let kind = if self.dice.is_flat { JointKind::Hinge } else { JointKind::Ball };
        self.join(kind, bodies, point.into(), core::array::from_fn(|axis| [Axis::LOCKED, Axis::FREE][axis / 3]));
    }

    fn join_frames(
        &mut self,
        kind: JointKind,
        bodies: [usize; 2],
        frames: [Pose; 2],
        mut axes: [Axis; 6],
    ) -> &mut Joint {
        if self.dice.is_flat {
            [axes[2], axes[4], axes[5]] = [Axis::LOCKED; 3];
        }
        let frames = [0, 1].map(|end| self.scenario.bodies[bodies[end]].pose.inverse_times(frames[end]));
        let index = self.scenario.joints.len();
        self.scenario.joints.push(Joint { kind, bodies, frames, axes, cone: None });
        &mut self.scenario.joints[index]
    }

    /// The least and the greatest mass of the dynamic bodies.
    pub fn masses(&self) -> [f32; 2] {
        let masses = self.scenario.bodies.iter().filter(|body| body.is_dynamic()).map(|body| body.mass);
        masses.fold([f32::INFINITY, 0.0], |[least, most], mass| [least.at_most(mass), most.at_least(mass)])
    }

    /// Draws the masses toward their geometric middle until their ratio is at most [`MASS_RATIO`].
    pub fn limit_mass_ratio(&mut self) {
        let [least, most] = self.masses();
        if most > MASS_RATIO * least {
            let (middle, power) = (libm::sqrtf(least * most), libm::logf(MASS_RATIO) / libm::logf(most / least));
            for body in self.scenario.bodies.iter_mut().filter(|body| body.is_dynamic()) {
                body.mass = middle * libm::powf(body.mass / middle, power);
            }
        }
    }
}

/// The axes of a joint of which all but one are locked.
pub(super) fn only(index: usize, axis: Axis) -> [Axis; 6] {
    core::array::from_fn(|other| if other == index { axis } else { Axis::LOCKED })
}
