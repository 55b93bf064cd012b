//! Rotations as three angles.

use crate::number::epsilon;
use crate::number::trigonometry::{angle_of, sine_cosine};
use crate::{Linear, Mask, Quat, Scalar, Vec2, Vec3, Vector};

/// The axes of three Euler angles, in the order of the product: `YXZ` is `about_y * about_x * about_z`.
///
/// Read from the left, each turn is about an axis that the earlier turns have moved (intrinsic). Read from the right,
/// each is about a fixed axis (extrinsic). With y up, `YXZ` is yaw, pitch and roll; with z up, `ZYX` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the variants are named by their axes")]
#[rustfmt::skip]
pub enum EulerOrder {
    XYZ, XZY, YXZ, YZX, ZXY, ZYX,
    XYX, XZX, YXY, YZY, ZXZ, ZYZ,
}

impl EulerOrder {
    #[inline(always)]
    fn axes(self) -> [usize; 3] {
        let [first, second] = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]][self as usize % 6];
        [first, second, if (self as usize) < 6 { 3 - first - second } else { first }]
    }
}

impl<T: Scalar> Quat<T> {
    /// The product of the rotations by `angles`, in radians, about the axes of `order`.
    #[inline(always)]
    pub fn from_euler(order: EulerOrder, angles: [T; 3]) -> Self {
        let axes = order.axes();
        let about = |index: usize| {
            let (sin, cos) = sine_cosine(angles[index] * T::of(0.5));
            Self::from_parts(Vec3::along(axes[index], sin), cos)
        };
        about(0) * about(1) * about(2)
    }

    /// The angles from which [`Self::from_euler`] makes this rotation.
    ///
    /// The first and last are in `[-π, π]`. The middle one is in `[-π/2, π/2]` if the three axes differ, and in
    /// `[0, π]` if not. At either end of its range the other two turn about the same line, and the last is given as 0.
    #[inline(always)]
    pub fn to_euler(self, order: EulerOrder) -> [T; 3] {
        // Bernardes and Viollet's method. With the same axis first and last, the quaternion is two complex numbers,
        // whose arguments are half the sum and half the difference of the outer angles. A quarter turn about the
        // middle axis brings the other orders to that form.
        let [first, second, third] = order.axes();
        let (xyz, w, repeats) = (self.xyz(), self.w, first == third);
        let parity = if (first + 1) % 3 == second { T::ONE } else { -T::ONE };
        let (i, j, k) = (xyz[first], xyz[second], xyz[3 - first - second] * parity);
        let [sum, difference]: [Vec2<T>; 2] =
            if repeats { [[w, i], [j, k]] } else { [[w - j, i - k], [w + j, i + k]] }.map(Vec2::from);

        let (cos, sin, two) = (sum.length(), difference.length(), T::of(2.0));
        let middle = if repeats { angle_of(cos, sin) * two } else { angle_of(cos * sin, (w * j + i * k) * two) };

        let noise = epsilon::<T>() * T::of(4.0);
        let (sum, difference) = (cos.less(noise).select(difference, sum), sin.less(noise).select(sum, difference));
        let last = difference.angle_to(sum);
        [Vec2::new(sum.x, -sum.y).angle_to(difference), middle, if repeats { last } else { -parity * last }]
    }
}
