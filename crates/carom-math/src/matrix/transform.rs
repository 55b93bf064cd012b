//! Translation, rotation and scale as one matrix, in homogeneous coordinates.

use crate::internal::packed;
use crate::{Approx, D2, D3, Linear, Mask, Mat3, Mat4, Matrix, Maybe, Packed, Pose, Scalar, Space, Vector};

/// A matrix still counts as free of shear and perspective if it is this near to it. That is loose enough for numbers
/// that have been through a file with six digits.
const SHEAR_TOLERANCE: f64 = 1e-4;

packed! {
    /// A scale along each axis, then a rotation, then a translation: what [`Transform::decompose`] finds.
    #[non_exhaustive]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct ScaledPose<S: Space> {
        /// Where the origin goes.
        pub position: S::Vector,
        /// How the axes turn.
        pub rotation: S::Rotation,
        /// The factor along each axis. That of x is negative if the matrix mirrors.
        pub scale: S::Vector,
    }
}

/// A matrix that is one size larger than its space, and so can also translate: [`Mat3`] in 2D and [`Mat4`] in 3D.
///
/// ```
/// use carom_math::d2::*;
///
/// let sprite = Mat3::compose([10.0, 0.0], Rot2::IDENTITY, [2.0, 3.0]);
/// assert_eq!(sprite.transform_point(Vec2::Y), Vec2::new(10.0, 3.0));
/// assert_eq!(sprite.transform_direction(Vec2::Y), Vec2::new(0.0, 3.0));
/// assert_eq!(sprite.decompose().map(|parts| parts.scale), Some(Vec2::new(2.0, 3.0)));
/// ```
pub trait Transform<S: Space>: Packed<Scalar = S::Scalar> {
    /// The matrix that applies `linear` and then translates.
    #[inline(always)]
    fn from_affine(linear: S::Matrix, translation: impl Into<S::Vector>) -> Self {
        let translation = translation.into();
        Self::from_fields(
            #[inline(always)]
            |index| match (index % (S::DIM + 1), index / (S::DIM + 1)) {
                (row, column) if row < S::DIM && column < S::DIM => linear.column(column)[row],
                (row, _) if row < S::DIM => translation[row],
                (_, column) if column < S::DIM => Scalar::ZERO,
                _ => Scalar::ONE,
            },
        )
    }

    /// The matrix that only translates.
    #[inline(always)]
    fn from_translation(translation: impl Into<S::Vector>) -> Self {
        Self::from_affine(Matrix::from_diagonal(Vector::filled(Scalar::ONE)), translation)
    }

    /// The matrix that only rotates.
    #[inline(always)]
    fn from_rotation(rotation: S::Rotation) -> Self {
        Self::from_affine(S::matrix(rotation), S::Vector::ZERO)
    }

    /// The matrix that only scales, by a factor for each axis.
    #[inline(always)]
    fn from_scale(scale: impl Into<S::Vector>) -> Self {
        Self::from_affine(Matrix::from_diagonal(scale.into()), S::Vector::ZERO)
    }

    /// The matrix that does what `pose` does.
    #[inline(always)]
    fn from_pose(pose: Pose<S>) -> Self {
        Self::from_affine(S::matrix(pose.rotation), pose.position)
    }

    /// `translation * rotation * scale`: the matrix that scales first and translates last.
    #[inline(always)]
    fn compose(position: impl Into<S::Vector>, rotation: S::Rotation, scale: impl Into<S::Vector>) -> Self {
        Self::from_affine(scale_columns::<S>(S::matrix(rotation), scale.into()), position)
    }

    /// What [`Self::compose`] makes this matrix from. There is nothing if it flattens, is not finite, or shears or
    /// projects by more than 10⁻⁴.
    #[inline]
    fn decompose(&self) -> Maybe<ScaledPose<S>> {
        let (linear, one, tolerance) = (self.linear(), S::Scalar::ONE, S::Scalar::of(SHEAR_TOLERANCE));
        let lengths = S::Vector::from_fields(|axis| linear.column(axis).length());
        let axes = scale_columns::<S>(linear, Packed::from_fields(|axis| one / lengths[axis]));
        let mut signs = S::Vector::filled(one);
        signs[0] = axes.determinant().less(Scalar::ZERO).select(-one, one);
        let axes = scale_columns::<S>(axes, signs);

        let parts: ScaledPose<S> =
            ScaledPose { position: self.translation(), rotation: S::rotation_of(axes), scale: lengths.scale(signs) };
        let (slope, weight) = last_row::<S>(self.fields());
        let is_affine = slope.approx_eq(Vector::ZERO, tolerance) & weight.approx_eq(one, tolerance);
        let is_rigid = S::matrix(parts.rotation).approx_eq(axes, tolerance);
        (is_affine & is_rigid & parts.position.all_finite()).then_some(parts)
    }

    /// The upper left part, which rotates, scales and shears.
    #[inline(always)]
    fn linear(&self) -> S::Matrix {
        Packed::from_fields(|index| self.fields()[index / S::DIM * (S::DIM + 1) + index % S::DIM])
    }

    /// The top of the last column: where the origin goes.
    #[inline(always)]
    fn translation(&self) -> S::Vector {
        Packed::from_fields(|row| self.fields()[S::DIM * (S::DIM + 1) + row])
    }

    /// Where the matrix puts `point`. The last row is not read: for a projection, use [`Self::project_point`].
    #[inline(always)]
    fn transform_point(&self, point: S::Vector) -> S::Vector {
        self.linear() * point + self.translation()
    }

    /// What the matrix makes of `direction`, which it rotates and scales but does not translate.
    #[inline(always)]
    fn transform_direction(&self, direction: S::Vector) -> S::Vector {
        self.linear() * direction
    }

    /// The unit normal of a surface after the matrix has moved it, by the inverse transpose. It stays at a right angle
    /// to the surface, and on its outside, under any scale but 0.
    #[inline(always)]
    fn transform_normal(&self, normal: S::Vector) -> S::Vector {
        self.linear().inverse().transpose_times(normal).normalize()
    }

    /// Where the matrix puts `point`, after the division by its last coordinate that makes perspective.
    #[inline(always)]
    fn project_point(&self, point: S::Vector) -> S::Vector {
        let (slope, weight) = last_row::<S>(self.fields());
        self.transform_point(point) * (S::Scalar::ONE / (slope.dot(point) + weight))
    }
}

impl<T: Scalar> Transform<D2<T>> for Mat3<T> {}
impl<T: Scalar> Transform<D3<T>> for Mat4<T> {}

#[inline(always)]
fn scale_columns<S: Space>(matrix: S::Matrix, factors: S::Vector) -> S::Matrix {
    Packed::from_fields(|index| matrix.fields()[index] * factors[index / S::DIM])
}

#[inline(always)]
fn last_row<S: Space>(entries: &[S::Scalar]) -> (S::Vector, S::Scalar) {
    let entry = |column: usize| entries[column * (S::DIM + 1) + S::DIM];
    (Packed::from_fields(entry), entry(S::DIM))
}
