//! Conversion between the conventions for which way the axes point.

use crate::{D3, Mat3, Pose, Quat, Scalar, Vec3};

/// Which way y and z point, for a viewer to whose right x points.
///
/// ```
/// use carom_math::d3::*;
///
/// let import = Axes::RightHandedZUp.to(Axes::RightHandedYUp);
/// assert_eq!(import.vector(Vec3::new(1.0, 2.0, 3.0)), Vec3::new(1.0, 3.0, -2.0));
/// assert!(!import.mirrors());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Axes {
    /// y up and z toward the viewer, as in carom and glTF.
    #[default]
    RightHandedYUp,
    /// z up and y away from the viewer, as in Blender.
    RightHandedZUp,
    /// y up and z away from the viewer, as in Unity.
    LeftHandedYUp,
    /// z up and y toward the viewer.
    LeftHandedZUp,
}

impl Axes {
    /// The conversion from these axes to `target`, which keeps right, up and forward what they are.
    #[inline]
    pub const fn to(self, target: Self) -> AxisChange {
        let swaps = self.has_z_up() != target.has_z_up();
        let reverses = self.depth_points_away() != target.depth_points_away();
        AxisChange { swaps, negates: [reverses && target.has_z_up(), reverses && !target.has_z_up()] }
    }

    const fn has_z_up(self) -> bool {
        matches!(self, Self::RightHandedZUp | Self::LeftHandedZUp)
    }

    const fn depth_points_away(self) -> bool {
        matches!(self, Self::RightHandedZUp | Self::LeftHandedYUp)
    }
}

/// The conversion from some [`Axes`] to others. It only moves and negates numbers, and so is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AxisChange {
    /// Whether y and z change places.
    swaps: bool,
    /// Whether the new y and z are negated.
    negates: [bool; 2],
}

impl AxisChange {
    /// Whether the handedness changes. If so, the corners of each triangle must be reversed to keep its outside.
    #[inline]
    pub const fn mirrors(self) -> bool {
        self.swaps ^ self.negates[0] ^ self.negates[1]
    }

    /// A point, a direction, a velocity or a normal.
    #[inline]
    pub fn vector<T: Scalar>(self, vector: Vec3<T>) -> Vec3<T> {
        let (y, z) = if self.swaps { (vector.z, vector.y) } else { (vector.y, vector.z) };
        Vec3::new(vector.x, if self.negates[0] { -y } else { y }, if self.negates[1] { -z } else { z })
    }

    /// An angular velocity or a torque, which a mirror reverses.
    #[inline]
    pub fn angular<T: Scalar>(self, angular: Vec3<T>) -> Vec3<T> {
        self.vector(if self.mirrors() { -angular } else { angular })
    }

    /// The rotation that does to converted vectors what `rotation` did to the old ones.
    #[inline]
    pub fn rotation<T: Scalar>(self, rotation: Quat<T>) -> Quat<T> {
        Quat::from_parts(self.angular(rotation.xyz()), rotation.w)
    }

    /// The pose that does to converted points what `pose` did to the old ones.
    #[inline]
    pub fn pose<T: Scalar>(self, pose: Pose<D3<T>>) -> Pose<D3<T>> {
        Pose::new(self.vector(pose.position), self.rotation(pose.rotation))
    }

    /// The matrix that converts vectors. A matrix `m` is converted by `matrix * m * matrix.transpose()`.
    #[inline]
    pub fn to_matrix<T: Scalar>(self) -> Mat3<T> {
        Mat3 { columns: Mat3::IDENTITY.columns.map(|axis| self.vector(axis)) }
    }
}
