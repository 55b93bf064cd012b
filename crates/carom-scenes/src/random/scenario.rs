//! A random scene as plain data. In 2D every z is 0, and every turn is about z.

use carom_math::d3::*;

use super::joint::Joint;
use super::script::Script;
use crate::blueprint::{Dimension, Geometry};

/// Bodies and joints, the steps to take, and what is done to the bodies meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// What it shows, such as "bridge".
    pub subject: &'static str,
    /// Whether it is flat or solid.
    pub dimension: Dimension,
    /// The acceleration downward along y, in m/s².
    pub gravity: f32,
    /// In the order in which to add them. No two that can collide overlap.
    pub bodies: Vec<Body>,
    /// All start closed.
    pub joints: Vec<Joint>,
    /// In the order of their times.
    pub edits: Vec<Edit>,
    /// The lengths of the steps, in seconds, which repeat.
    pub steps: Vec<f32>,
    /// How long it is worth running, in seconds.
    pub duration: f32,
    /// The least and the greatest corner of the outside of its closed box at the start, if it has one.
    pub room: Option<[Vec3; 2]>,
}

/// A body with one collider.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// What it is there for.
    pub role: Role,
    /// How it moves.
    pub kind: Kind,
    /// Its shape.
    pub geometry: Geometry,
    /// In kilograms, spread evenly. It counts only while the body is dynamic, or a character.
    pub mass: f32,
    /// Where its origin starts.
    pub pose: Pose,
    /// That of its center of mass at the start, in m/s.
    pub velocity: Vec3,
    /// In radians a second.
    pub spin: Vec3,
    /// What its surface is like.
    pub material: Material,
    /// Whether it collides with other bodies.
    pub collides: bool,
    /// An axis of the world about which it cannot turn.
    pub locked_rotation: Option<usize>,
    /// What it does, if it is kinematic.
    pub script: Option<Script>,
}

/// What a body is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The bottom of the room, or a mesh or a field that spans it.
    Floor,
    /// A side or the lid of the room.
    Wall,
    /// A thin wall across the whole room, which leaves no way round.
    Partition,
    /// A closed, hollow box. What starts in it stays in, and all else stays out.
    Vessel,
    /// A fixed body that holds joints, and does not collide.
    Anchor,
    /// A part of a heap, a mechanism or a structure.
    Part,
    /// What a structure has to bear.
    Load,
}

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Not at all.
    Fixed,
    /// By its script, or by its own velocity, which only the bodies of a moving room have, and all alike.
    Kinematic,
    /// By forces.
    Dynamic,
}

/// The surface of a body. Two are mixed by the geometric mean of their frictions and the larger restitution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
}

/// Something that is done to a body between two steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// It comes before the first step that starts at this time or later, in seconds.
    pub time: f32,
    /// An index into [`Scenario::bodies`].
    pub body: usize,
    /// What is done.
    pub change: Change,
}

/// What an [`Edit`] does. Whoever runs a scenario leaves out a change that would put one body into another.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Teleports the body to this pose, and with it all that is joined to it.
    Teleport(Pose),
    /// Teleports the body alone by this way, which tears its joints open.
    Tear(Vec3),
    /// Gives it this mass.
    Mass(f32),
    /// Gives it this shape, at the same mass. A body without joints is lifted until it has room.
    Shape(Geometry),
    /// Gives it this kind. Unless that is dynamic, it stops.
    Kind(Kind),
}

impl Scenario {
    /// A body of the room, if the room moves.
    pub fn moving_floor(&self) -> Option<usize> {
        self.bodies.iter().position(|body| body.role == Role::Floor && body.velocity != Vec3::ZERO)
    }

    /// Whether any body has a script.
    pub fn is_scripted(&self) -> bool {
        self.bodies.iter().any(|body| body.script.is_some())
    }

    /// `body` and all that are joined to it, directly or by way of others.
    pub fn assembly(&self, body: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![body], 0);
        while let Some(&member) = found.get(next) {
            for joint in self.joints.iter().filter(|joint| joint.bodies.contains(&member)) {
                found.extend(joint.bodies.into_iter().find(|end| !found.contains(end)));
            }
            next += 1;
        }
        found
    }

    /// Whether an engine has to keep two bodies apart. Two that share a joint pass through each other.
    pub fn can_collide(&self, a: usize, b: usize) -> bool {
        let pair = [&self.bodies[a], &self.bodies[b]];
        a != b
            && pair.iter().all(|body| body.collides)
            && pair.iter().any(|body| body.is_dynamic() || body.is_character())
            && !self.joints.iter().any(|joint| joint.bodies == [a, b] || joint.bodies == [b, a])
    }
}

impl Body {
    /// Whether forces move it.
    pub fn is_dynamic(&self) -> bool {
        self.kind == Kind::Dynamic
    }

    /// Whether it walks.
    pub fn is_character(&self) -> bool {
        matches!(self.script, Some(Script::Walk { .. }))
    }
}
