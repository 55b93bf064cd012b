//! Shapes as lines.

use super::{Color, DebugLine};
use crate::WorldSpace;
use carom_math::internal::of;
use carom_math::{Matrix, Packed, Pose, Real, Scalar, Vector};
use carom_narrow::{Shape, ShapeView};
use core::f64::consts::TAU;

/// The sides of a full circle.
const SEGMENTS: u32 = 24;

/// How far a half-space is drawn from its origin, in meters.
const HORIZON: f64 = 10.0;

pub(super) struct Pen<'a, S: WorldSpace> {
    pub line: &'a mut dyn FnMut(DebugLine<S>),
    pub color: Color,
    pub meter: S::Scalar,
}

impl<S: WorldSpace> Pen<'_, S> {
    pub fn with(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    pub fn line(&mut self, start: S::Vector, end: S::Vector) {
        (self.line)(DebugLine { start, end, color: self.color });
    }

    pub fn cross(&mut self, center: S::Vector, size: S::Scalar) {
        (0..S::DIM).map(|axis| S::Vector::along(axis, size)).for_each(|arm| self.line(center - arm, center + arm));
    }

    pub fn shape(&mut self, shape: &Shape<S>, pose: Pose<S>) {
        match shape.view() {
            ShapeView::Ball { radius } => {
                self.capsule(Scalar::ZERO, radius, pose);
                // A spoke shows how it rolls.
                self.line(pose.position, pose.transform_point(Vector::along(0, radius)));
            }
            ShapeView::Capsule { half_height, radius } => self.capsule(half_height, radius, pose),
            ShapeView::Cuboid { half_extents } => self.cuboid(half_extents, pose),
            ShapeView::Compound(parts) => parts.iter().for_each(|part| self.shape(&part.shape, pose * part.pose)),
            ShapeView::HalfSpace { normal } => {
                let normal = pose.rotation * normal;
                self.line(pose.position, pose.position + normal * self.meter);
                let axes = S::axes(normal, normal.any_perpendicular());
                let horizon = self.meter * of(HORIZON);
                for arm in (1..S::DIM).map(|axis| axes.column(axis) * horizon) {
                    self.line(pose.position - arm, pose.position + arm);
                }
            }
            _ => {
                // In 3D a curved shape has a line for each ring and each meridian, and fewer read better.
                for edge in shape.edges(if S::DIM == 2 { SEGMENTS } else { SEGMENTS / 2 }).into_iter().flatten() {
                    self.line(pose.transform_point(edge.start), pose.transform_point(edge.end));
                }
            }
        }
    }

    pub fn cuboid(&mut self, half: S::Vector, pose: Pose<S>) {
        let corner = |bits: usize| {
            pose.transform_point(Packed::from_fields(
                |axis| if bits >> axis & 1 == 1 { half[axis] } else { -half[axis] },
            ))
        };
        for bits in 0..1 << S::DIM {
            (0..S::DIM)
                .filter(|axis| bits >> axis & 1 == 0)
                .for_each(|axis| self.line(corner(bits), corner(bits | 1 << axis)));
        }
    }

    fn capsule(&mut self, half_height: S::Scalar, radius: S::Scalar, pose: Pose<S>) {
        let axis = |axis: usize, length: S::Scalar| pose.rotation * S::Vector::along(axis, length);
        let (up, top, is_ball) = (axis(1, radius), axis(1, half_height), half_height == Scalar::ZERO);
        for side in (0..S::DIM).step_by(2).map(|side| axis(side, radius)) {
            self.half_circle(pose.position + top, side, up);
            self.half_circle(pose.position - top, side, -up);
            for side in [side, -side].into_iter().filter(|_| !is_ball) {
                self.line(pose.position + side - top, pose.position + side + top);
            }
        }
        for end in [top, -top].into_iter().take(if is_ball { 1 } else { 2 }).filter(|_| S::DIM == 3) {
            [radius, -radius]
                .into_iter()
                .for_each(|toward| self.half_circle(pose.position + end, axis(0, radius), axis(2, toward)));
        }
    }

    /// From `center + from`, through `center + through`.
    fn half_circle(&mut self, center: S::Vector, from: S::Vector, through: S::Vector) {
        let mut last = center + from;
        for number in 1..=SEGMENTS / 2 {
            let (sine, cosine) = of::<S::Scalar>(TAU * f64::from(number) / f64::from(SEGMENTS)).sine_cosine();
            let next = center + from * cosine + through * sine;
            self.line(core::mem::replace(&mut last, next), next);
        }
    }
}
