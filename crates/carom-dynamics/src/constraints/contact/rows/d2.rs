//! One tangent, and one row of friction.

use super::Rows;
use crate::constraints::Linkage;
use carom_math::{D2, Linear, Mat2, Scalar, Vec2};

impl<T: Scalar> Rows for D2<T> {
    #[inline(always)]
    fn axes(normal: Vec2<T>, _: Vec2<T>) -> Mat2<T> {
        Mat2 { columns: [normal, normal.perpendicular()] }
    }

    #[inline(always)]
    fn lever(_: &Mat2<T>, _: usize) -> T {
        -T::ONE
    }

    #[inline(always)]
    fn grip_to_world(axes: &Mat2<T>, grip: T) -> (Vec2<T>, T) {
        (axes.columns[1] * grip, T::ZERO)
    }

    #[inline(always)]
    fn grip_from_world(axes: &Mat2<T>, linear: Vec2<T>, _: T) -> T {
        axes.columns[1].dot(linear)
    }

    #[inline(always)]
    fn grip_mass(axes: &Mat2<T>, linkage: &Linkage<'_, Self>) -> T {
        linkage.mass_for(linkage.compliance(axes.columns[1]))
    }

    #[inline(always)]
    fn hold(grip: T, slip: T, mass: &T, limit: T, _: T) -> T {
        (grip - *mass * slip).at_least(-limit).at_most(limit)
    }
}
