//! Puts the nearest thing that a peer has in the place of each that it lacks. The laws then judge the peer by what it
//! was given. A shape's stand-in lies within it, so nothing comes to overlap.

use anyhow::Result;
use carom_math::d3::*;
use carom_math::{D2, D3};
use carom_scenes::random::{Axis, Body, Change, Joint, JointKind, Motor, Scenario, Solid, TWIST};
use carom_scenes::{Dimension, Geometry, Translate};
use carom_shapes::Hull;

/// What a peer has.
pub struct Abilities {
    /// Whether it has a convex shape that is no ball, box or hull.
    pub has_shape: fn(&Geometry) -> bool,
    /// The most corners of a hull.
    pub corners: usize,
    /// Takes from a joint what the peer cannot express.
    pub fit_joint: fn(&mut Joint, Dimension),
}

impl Abilities {
    pub fn adapt(&self, mut scenario: Scenario) -> Result<Scenario> {
        let edited = scenario.edits.iter_mut().filter_map(|edit| match &mut edit.change {
            Change::Shape(geometry) => Some(geometry),
            _ => None,
        });
        for geometry in scenario.bodies.iter_mut().map(|body| &mut body.geometry).chain(edited) {
            self.fit_shape(geometry, scenario.dimension)?;
        }
        for joint in &mut scenario.joints {
            // No peer has a motor that goes to a position at a capped speed. A brake holds the same load.
            let motors = joint.axes.iter_mut().flat_map(|axis| &mut axis.motor).filter(|it| it.target.is_some());
            motors.for_each(|motor| *motor = Motor { target: None, speed: 0.0, ..*motor });
            (self.fit_joint)(joint, scenario.dimension);
        }
        Ok(scenario)
    }

    fn fit_shape(&self, geometry: &mut Geometry, dimension: Dimension) -> Result<()> {
        match geometry {
            Geometry::Compound { parts } => parts.iter_mut().try_for_each(|(_, it)| self.fit_shape(it, dimension))?,
            Geometry::Field { heights, columns, spacing } => *geometry = Geometry::surface(heights, *columns, *spacing),
            Geometry::HollowCuboid { half_extents } => *geometry = plates((*half_extents).into(), dimension),
            Geometry::Hull { points } if points.len() <= self.corners => {}
            Geometry::Ball { .. } | Geometry::Cuboid { .. } | Geometry::Mesh { .. } | Geometry::Polyline { .. } => {}
            _ if (self.has_shape)(geometry) => {}
            _ if dimension == Dimension::Two => *geometry = self.hull::<D2<f32>>(geometry)?,
            _ => *geometry = self.hull::<D3<f32>>(geometry)?,
        }
        Ok(())
    }

    fn hull<S: Translate>(&self, geometry: &Geometry) -> Result<Geometry> {
        // Box3D's hull builder can crash on the nearly coplanar faces of a finely rounded box.
        let segments = if matches!(geometry, Geometry::RoundedCuboid { .. }) { 4 } else { 16 };
        let hull =
            Hull::<S>::new(S::shape(geometry)?.triangles(segments)?.vertices)?.with_max_vertices(self.corners)?;
        let point = |corner: &S::Vector| [0, 1, 2].map(|axis| corner.fields().get(axis).copied().unwrap_or(0.0));
        Ok(Geometry::Hull { points: hull.vertices().iter().map(point).collect() })
    }
}

/// A hollow box of plates that are 1% as thick as it is wide.
fn plates(half: Vec3, dimension: Dimension) -> Geometry {
    let plate = |index: usize| {
        let (axis, mut extents, mut center) = (index / 2, half, Vec3::ZERO);
        extents[axis] *= 0.01;
        center[axis] = [-1.0, 1.0][index % 2] * (half[axis] - extents[axis]);
        (Pose::from(center), Geometry::Cuboid { half_extents: extents.into() })
    };
    Geometry::Compound { parts: (0..if dimension == Dimension::Two { 4 } else { 6 }).map(plate).collect() }
}

/// Box2D and Box3D have no general joint. A pin stands in for it.
pub fn pin_general(joint: &mut Joint, dimension: Dimension) {
    if joint.kind == JointKind::General {
        let (kind, turns) = if dimension == Dimension::Two { (JointKind::Hinge, 1) } else { (JointKind::Ball, 3) };
        (joint.kind, joint.axes) = (kind, [Axis::LOCKED; 6]);
        joint.axes[TWIST..][..turns].fill(Axis::FREE);
    }
}

/// Box2D and Box3D have no capsule whose ends are within 5 mm.
pub fn is_long_capsule(geometry: &Geometry) -> bool {
    matches!(geometry, Geometry::Capsule { half_height, .. } if *half_height > 0.003)
}

/// The peers take a density, from which they find the mass and the inertia themselves.
pub fn density(dimension: Dimension, body: &Body) -> Result<f32> {
    Ok(body.mass * Solid::new(dimension, &body.geometry)?.volume.inverse_or_zero())
}

/// An axis as the flags and numbers that Box2D and Box3D take.
pub struct Switches {
    /// The least and the greatest position.
    pub limits: (bool, f32, f32),
    /// The velocity and the most force.
    pub motor: (bool, f32, f32),
    /// The frequency and the damping ratio.
    pub spring: (bool, f32, f32),
    pub rest: f32,
}

impl From<Axis> for Switches {
    fn from(Axis { limits, motor, spring }: Axis) -> Self {
        let off = (false, 0.0, 0.0);
        Self {
            limits: limits.map_or(off, |[lower, upper]| (true, lower, upper)),
            motor: motor.map_or(off, |it| (true, it.speed, it.max_force)),
            spring: spring.map_or(off, |it| (true, it.hertz, it.damping_ratio)),
            rest: spring.map_or(0.0, |it| it.rest),
        }
    }
}
