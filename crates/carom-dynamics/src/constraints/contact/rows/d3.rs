//! Two tangents, whose friction is limited to a circle, and a twist about the normal.

use super::Rows;
use crate::constraints::Linkage;
use carom_math::{D3, Linear, Mask, Mat3, Scalar, Sym2, Sym3, Symmetric, Vec2, Vec3, Vector};

impl<T: Scalar> Rows for D3<T> {
    #[inline(always)]
    fn axes(normal: Vec3<T>, tangent: Vec3<T>) -> Mat3<T> {
        Mat3 { columns: [normal, tangent, normal.cross(tangent)] }
    }

    #[inline(always)]
    fn lever(axes: &Mat3<T>, axis: usize) -> Vec3<T> {
        if axis == 1 { -axes.columns[2] } else { axes.columns[1] }
    }

    #[inline(always)]
    fn grip_to_world(axes: &Mat3<T>, grip: Vec3<T>) -> (Vec3<T>, Vec3<T>) {
        let [normal, first, second] = axes.columns;
        (first * grip.x + second * grip.y, normal * grip.z)
    }

    #[inline(always)]
    fn grip_from_world(axes: &Mat3<T>, linear: Vec3<T>, angular: Vec3<T>) -> Vec3<T> {
        let [normal, first, second] = axes.columns;
        Vec3::new(first.dot(linear), second.dot(linear), normal.dot(angular))
    }

    #[inline(always)]
    fn grip_mass(axes: &Mat3<T>, linkage: &Linkage<'_, Self>) -> Sym3<T> {
        let [normal, first, second] = axes.columns;
        let (along, across, twist) = (linkage.row(first), linkage.row(second), linkage.angular_row(normal));
        let turning = Sym2 { xx: along.coupling(&along), yy: across.coupling(&across), xy: along.coupling(&across) };
        let linear = linkage.regular_inverse_mass(turning.xx + turning.yy);
        let (push, other) = (first.scale(linear), second.scale(linear));
        let sliding = turning + Sym2 { xx: first.dot(push), yy: second.dot(other), xy: second.dot(push) };
        let Sym2 { xx, yy, xy } = sliding.inverse_or_zero();
        // These two are no masses, but how the twist answers to a slide.
        let (xz, yz) = (twist.coupling(&along), twist.coupling(&across));
        Sym3 { xx, yy, xy, zz: twist.coupling(&twist).inverse_or_zero(), xz, yz }
    }

    #[inline(always)]
    fn hold(grip: Vec3<T>, slip: Vec3<T>, mass: &Sym3<T>, limit: T, radius: T) -> Vec3<T> {
        let sliding =
            Vec2::new(grip.x, grip.y) - Sym2 { xx: mass.xx, yy: mass.yy, xy: mass.xy } * Vec2::new(slip.x, slip.y);
        let size = sliding.length();
        let sliding = sliding * size.greater(limit).select(limit / size, T::ONE);
        // Under a patch that is off center, both would else stop the same spin, and the body would shuffle for ever.
        let spin = slip.z + mass.xz * (sliding.x - grip.x) + mass.yz * (sliding.y - grip.y);
        let most = limit * radius;
        Vec3::new(sliding.x, sliding.y, (grip.z - mass.zz * spin).at_least(-most).at_most(most))
    }
}
