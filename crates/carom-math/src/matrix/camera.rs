//! The matrices of a camera. In its own space a camera looks along -z, with x to the right and y up.

use crate::{Linear, Mat3, Mat4, MathError, Real, Transform, Vec3, Vec4, Vector};
use core::f64::consts::PI;

/// The depths that a projection gives to its near plane and to its far plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthRange {
    /// As WebGPU, Vulkan, Metal and Direct3D expect.
    ZeroToOne,
    /// Reversed, which spreads the digits of a floating-point depth buffer evenly.
    OneToZero,
    /// As OpenGL and WebGL expect.
    MinusOneToOne,
}

impl DepthRange {
    fn ends<T: Real>(self) -> (T, T) {
        match self {
            Self::ZeroToOne => (T::ZERO, T::ONE),
            Self::OneToZero => (T::ONE, T::ZERO),
            Self::MinusOneToOne => (-T::ONE, T::ONE),
        }
    }
}

impl<T: Real> Mat4<T> {
    /// The view matrix of a camera at `eye` that looks at `target`: it takes the world to the camera's space.
    ///
    /// `up` may have any length, and need not be at a right angle to the line of sight, but must not lie along it.
    ///
    /// # Errors
    ///
    /// If a number is not finite, `eye` is at `target`, or `up` is 0 or along the line of sight.
    #[inline]
    pub fn look_at(
        eye: impl Into<Vec3<T>>,
        target: impl Into<Vec3<T>>,
        up: impl Into<Vec3<T>>,
    ) -> Result<Self, MathError> {
        let (eye, target, up): (Vec3<T>, Vec3<T>, Vec3<T>) = (eye.into(), target.into(), up.into());
        let direction =
            |what, vector: Vec3<T>| vector.try_normalize().ok_or_else(|| invalid(what, SIZE, vector.length()));
        let back = direction("the distance from a camera's eye to its target", eye - target)?;
        let side = direction("the length of a camera's up", up)?.cross(back);
        let (what, sine) = ("the sine of the angle from a camera's up to its line of sight", side.length());
        require(sine > T::EPSILON * T::of(8.0), what, "more than rounding", sine)?;

        // A second product makes up for what the first has lost if its factors are nearly parallel.
        let up = back.cross(side).normalize();
        let rotation = Mat3::from_rows([up.cross(back), up, back]);
        Ok(Self::from_affine(rotation, -(rotation * eye)))
    }

    /// The projection that takes what a camera sees to x and y from -1 to 1, and to `depth`.
    ///
    /// `vertical_angle` is the whole field of view in radians, and `aspect` is width over height. `near` and `far` are
    /// distances in front of the camera, and `far` may be infinite.
    ///
    /// # Errors
    ///
    /// If the angle is not between 0 and π, `aspect` or `near` is not positive and finite, or `far` is not beyond
    /// `near`.
    #[inline]
    pub fn perspective(vertical_angle: T, aspect: T, near: T, far: T, depth: DepthRange) -> Result<Self, MathError> {
        let is_open = vertical_angle > T::ZERO && vertical_angle < T::of(PI);
        require(is_open, "a field of view", "between 0 and π radians", vertical_angle)?;
        require_size("an aspect ratio", aspect)?;
        require_size("the distance of the near plane", near)?;
        require(far > near, "the distance of the far plane", "more than that of the near plane", far)?;

        let ((sin, cos), (at_near, at_far)) = ((vertical_angle * T::of(0.5)).sine_cosine(), depth.ends::<T>());
        // The depth at a distance d is at_infinity + slope * near / d.
        let slope = (at_near - at_far) / (T::ONE - near / far);
        let (zoom, at_infinity) = (cos / sin, at_far - slope * (near / far));
        let depth_column = Vec4::new(T::ZERO, T::ZERO, -at_infinity, -T::ONE);
        Ok(Self {
            columns: [Vec4::along(0, zoom / aspect), Vec4::along(1, zoom), depth_column, Vec4::along(2, slope * near)],
        })
    }

    /// The projection without perspective that takes a box about the line of sight to x and y from -1 to 1, and to
    /// `depth`. `near` and `far` are distances in front of the camera, and may be negative.
    ///
    /// # Errors
    ///
    /// If the width, the height or `far - near` is not positive and finite.
    #[inline]
    pub fn orthographic(width: T, height: T, near: T, far: T, depth: DepthRange) -> Result<Self, MathError> {
        require_size("the width of a view", width)?;
        require_size("the height of a view", height)?;
        require_size("the distance from the near plane to the far plane", far - near)?;

        let ((at_near, at_far), two) = (depth.ends::<T>(), T::of(2.0));
        let slope = (at_near - at_far) / (far - near);
        Ok(Self::from_translation(Vec3::along(2, at_near + slope * near))
            * Self::from_scale([two / width, two / height, slope]))
    }
}

const SIZE: &str = "positive and finite";

fn invalid(what: &'static str, expected: &'static str, value: impl Real) -> MathError {
    MathError::Invalid { what, expected, value: value.to_f64() }
}

#[inline(always)]
fn require(holds: bool, what: &'static str, expected: &'static str, value: impl Real) -> Result<(), MathError> {
    if holds { Ok(()) } else { Err(invalid(what, expected, value)) }
}

#[inline(always)]
fn require_size<T: Real>(what: &'static str, value: T) -> Result<(), MathError> {
    require(value > T::ZERO && value < T::INFINITY, what, SIZE, value)
}
