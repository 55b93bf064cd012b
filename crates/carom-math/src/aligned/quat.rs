//! A quaternion in one register.

use super::vector::{Vec3A, Vec4A};
use super::{fields, shuffle, twin};
use crate::rotation::{angle_between, slerp};
use crate::{Linear, Quat, Rotation, Vec3};
use bytemuck::{Pod, Zeroable};
use core::ops::Mul;
use wide::f32x4;

/// A [`Quat`] of `f32` in one 16-byte register. It has the same fields and methods, and is made from one by `into`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct QuatA(f32x4);

twin!(QuatA, Quat<f32>);
fields!(QuatA, Quat, [f32; 4], (f32, f32, f32, f32));

impl QuatA {
    /// No rotation.
    pub const IDENTITY: Self = Self(Vec4A::W.0);

    /// The rotation by `angle` radians about `axis`, by the right-hand rule. The axis may have any length but 0.
    #[inline]
    pub fn from_axis_angle(axis: impl Into<Vec3<f32>>, angle: f32) -> Self {
        Quat::from_axis_angle(axis, angle).into()
    }
}

impl Default for QuatA {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Negates the lanes where `signs` is -0.
#[inline(always)]
fn flip(register: f32x4, signs: [f32; 4]) -> f32x4 {
    register ^ f32x4::from_array(signs)
}

impl Rotation<f32, Vec3A> for QuatA {
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn inverse(self) -> Self {
        Self(flip(self.0, [-0.0, -0.0, -0.0, 0.0]))
    }
    #[inline(always)]
    fn from_arc(from: Vec3A, to: Vec3A) -> Self {
        Quat::from_arc(*from, *to).into()
    }
    #[inline(always)]
    fn angle_between(self, other: Self) -> f32 {
        angle_between(Vec4A(self.0), Vec4A(other.0))
    }
    #[inline(always)]
    fn slerp(self, other: Self, t: f32) -> Self {
        Self(slerp(Vec4A(self.0), Vec4A(other.0), t).0)
    }
    #[inline(always)]
    fn nlerp(self, other: Self, t: f32) -> Self {
        // `other` takes the sign of the dot product without leaving its register.
        let nearer = other.0 ^ (Vec4A(self.0).dot_in_every_lane(Vec4A(other.0)) & f32x4::splat(-0.0));
        Self(self.0 * (1.0 - t) + nearer * t).normalize()
    }
    #[inline(always)]
    fn chord(self, other: Self) -> f32 {
        (*self).chord(*other)
    }
    #[inline(always)]
    fn norm_squared(self) -> f32 {
        Vec4A(self.0).length_squared()
    }
    #[inline(always)]
    fn normalize(self) -> Self {
        Self(self.0 / Vec4A(self.0).dot_in_every_lane(Vec4A(self.0)).sqrt())
    }
}

impl Mul for QuatA {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        // `other` times each of the units i, j and k is a shuffle and some signs.
        let times_i = flip(shuffle(other.0, [3, 2, 1, 0]), [0.0, -0.0, 0.0, -0.0]);
        let times_j = flip(shuffle(other.0, [2, 3, 0, 1]), [0.0, 0.0, -0.0, -0.0]);
        let times_k = flip(shuffle(other.0, [1, 0, 3, 2]), [-0.0, 0.0, 0.0, -0.0]);
        Self((other.0 * self.w + times_i * self.x) + (times_j * self.y + times_k * self.z))
    }
}

impl Mul<Vec3A> for QuatA {
    type Output = Vec3A;
    #[inline(always)]
    fn mul(self, vector: Vec3A) -> Vec3A {
        let half = Vec3A(self.0).cross(vector);
        let swing = half + half;
        vector + swing * self.w + Vec3A(self.0).cross(swing)
    }
}
