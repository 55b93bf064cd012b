//! The plane.

use super::{RealSpace, Space, half_tangent_ratio, sealed::Sealed};
use crate::{Linear, Mat2, Real, Rot2, Scalar, Sym2, Vec2};
use core::marker::PhantomData;

/// Two dimensions, over the scalar `T`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct D2<T>(PhantomData<T>);

impl<T: Scalar> Sealed for D2<T> {}

impl<T: Scalar> Space for D2<T> {
    type Scalar = T;
    type Single = D2<T::Single>;
    type Vector = Vec2<T>;
    type Rotation = Rot2<T>;
    type Matrix = Mat2<T>;
    type Symmetric = Sym2<T>;
    type Angular = T;
    type Inertia = T;
    type CornerScalars = [T; 2];
    type CornerVectors = [Vec2<T>; 2];

    #[inline(always)]
    fn cross(arm: Vec2<T>, force: Vec2<T>) -> T {
        arm.cross(force)
    }
    #[inline(always)]
    fn swing(spin: T, arm: Vec2<T>) -> Vec2<T> {
        arm.perpendicular() * spin
    }
    #[inline(always)]
    fn matrix(rotation: Rot2<T>) -> Mat2<T> {
        rotation.to_matrix()
    }
    #[inline(always)]
    fn rotation_of(matrix: Mat2<T>) -> Rot2<T> {
        Rot2::from_matrix(matrix)
    }
    #[inline(always)]
    fn turn(angle: T) -> Rot2<T> {
        let tangent = angle * half_tangent_ratio(angle * angle);
        let scale = T::of(2.0) / (T::ONE + tangent * tangent);
        Rot2 { cos: scale - T::ONE, sin: scale * tangent }
    }
    #[inline(always)]
    fn inertia_times(inertia: T, angular: T) -> T {
        inertia * angular
    }
    #[inline(always)]
    fn rotate_inertia(inertia: T, _: Rot2<T>) -> T {
        inertia
    }
    #[inline(always)]
    fn invert_inertia(inertia: T) -> T {
        inertia.inverse_or_zero()
    }
    #[inline(always)]
    fn point_inertia(point: Vec2<T>) -> T {
        point.length_squared()
    }
}

impl<T: Real> RealSpace for D2<T> {
    type Wide = D2<T::Lanes>;
    type Quad = D2<T::Quad>;
}
