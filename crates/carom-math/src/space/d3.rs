//! Space.

use super::{RealSpace, Space, half_tangent_ratio, sealed::Sealed};
use crate::{Linear, Mat3, Matrix, Quat, Real, Rotation, Scalar, Sym3, Symmetric, Vec3};
use core::marker::PhantomData;

/// Three dimensions, over the scalar `T`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct D3<T>(PhantomData<T>);

impl<T: Scalar> Sealed for D3<T> {}

impl<T: Scalar> Space for D3<T> {
    type Scalar = T;
    type Single = D3<T::Single>;
    type Vector = Vec3<T>;
    type Rotation = Quat<T>;
    type Matrix = Mat3<T>;
    type Symmetric = Sym3<T>;
    type Angular = Vec3<T>;
    type Inertia = Sym3<T>;
    type CornerScalars = [T; 4];
    type CornerVectors = [Vec3<T>; 4];

    #[inline(always)]
    fn cross(arm: Vec3<T>, force: Vec3<T>) -> Vec3<T> {
        arm.cross(force)
    }
    #[inline(always)]
    fn swing(spin: Vec3<T>, arm: Vec3<T>) -> Vec3<T> {
        spin.cross(arm)
    }
    #[inline(always)]
    fn matrix(rotation: Quat<T>) -> Mat3<T> {
        rotation.to_matrix()
    }
    #[inline(always)]
    fn rotation_of(matrix: Mat3<T>) -> Quat<T> {
        Quat::from_matrix(matrix)
    }
    #[inline(always)]
    fn turn(angle: Vec3<T>) -> Quat<T> {
        Quat::from_parts(angle * half_tangent_ratio(angle.length_squared()), T::ONE).normalize()
    }
    #[inline(always)]
    fn inertia_times(inertia: Sym3<T>, angular: Vec3<T>) -> Vec3<T> {
        inertia * angular
    }
    #[inline(always)]
    fn rotate_inertia(inertia: Sym3<T>, rotation: Quat<T>) -> Sym3<T> {
        let rows = rotation.to_matrix().transpose().columns;
        let images = [inertia * rows[0], inertia * rows[1], inertia * rows[2]];
        Sym3::from_entries(|row, column| rows[row].dot(images[column]))
    }
    #[inline(always)]
    fn invert_inertia(inertia: Sym3<T>) -> Sym3<T> {
        inertia.inverse_or_zero()
    }
    #[inline(always)]
    fn point_inertia(point: Vec3<T>) -> Sym3<T> {
        let Vec3 { x, y, z } = point;
        Sym3 { xx: y * y + z * z, yy: x * x + z * z, zz: x * x + y * y, xy: -(x * y), xz: -(x * z), yz: -(y * z) }
    }
}

impl<T: Real> RealSpace for D3<T> {
    type Wide = D3<T::Lanes>;
    type Quad = D3<T::Quad>;
}
