//! Rotations as three angles.

use crate::number::epsilon;
use crate::number::trigonometry::{angle_of, sine_cosine};
use crate::{Linear, Mask, Quat, Scalar, Vec2, Vec3};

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

    /// 1 if the cross product of the first two axes is the remaining one, and -1 if it is its negative.
    #[inline(always)]
    fn parity<T: Scalar>(self) -> T {
        let [first, second, _] = self.axes();
        if (first + 1) % 3 == second { T::ONE } else { -T::ONE }
    }
}

impl<T: Scalar> Quat<T> {
    /// The product of the rotations by `angles`, in radians, about the axes of `order`.
    #[inline(always)]
    pub fn from_euler(order: EulerOrder, angles: [T; 3]) -> Self {
        let ([first, second, third], parity) = (order.axes(), order.parity::<T>());
        let half = |index: usize| angles[index] * T::of(0.5);
        let ((s1, c1), (s2, c2), (s3, c3)) = (sine_cosine(half(0)), sine_cosine(half(1)), sine_cosine(half(2)));
        // The product, without the terms that are 0. `i` and `j` are along the first two axes, and `k` is their
        // product.
        let (w, i, j, k) = (c1 * c2, s1 * c2, c1 * s2, s1 * s2);
        let (w, i, j, k) = if first == third {
            (w * c3 - i * s3, i * c3 + w * s3, j * c3 + k * s3, k * c3 - j * s3)
        } else {
            let s3 = s3 * parity;
            (w * c3 - k * s3, i * c3 + j * s3, j * c3 - i * s3, k * c3 + w * s3)
        };
        let mut xyz = Vec3::ZERO;
        (xyz[first], xyz[second], xyz[3 - first - second]) = (i, j, k * parity);
        Self::from_parts(xyz, w)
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
        let parity = order.parity::<T>();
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
