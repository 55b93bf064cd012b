//! The common kernels over batches of vectors.

use super::Batch;
use crate::{D2, D3, Mat3, Mat4, MathError, Packed, Pose, Quat, Rot2, Scalar, Space, Transform, Vec2, Vec3, Vector};

impl<T: Scalar, V: Vector<T> + Packed<Scalar = T>> Batch<V> {
    /// Each vector with length 1; 0 where it is too short or too long to have a direction.
    #[must_use]
    pub fn normalize_or_zero(&self) -> Self {
        self.map(V::normalize_or_zero)
    }

    /// Each vector with length 1. Not finite where the length is 0.
    #[must_use]
    pub fn normalize(&self) -> Self {
        self.map(V::normalize)
    }

    /// The dot product of each vector with the one at the same index in `other`, which must be as long.
    ///
    /// # Errors
    ///
    /// If the batches differ in length.
    pub fn dot(&self, other: &Self) -> Result<Batch<T>, MathError> {
        self.zip_map(other, V::dot)
    }

    /// The least and the greatest value of each coordinate, or nothing if there are no vectors. NaNs are passed over.
    pub fn bounds(&self) -> Option<(V::Single, V::Single)> {
        let far = V::filled(T::INFINITY);
        let widen = |(min, max): (V, V), (low, high): (V, V)| (low.min(min), high.max(max));
        let (min, max) = self.registers.iter().map(|&vector| (vector, vector)).fold((far, -far), widen);
        let lanes = (0..T::WIDTH).map(|lane| (V::splat(min.lane(lane)), V::splat(max.lane(lane))));
        let (min, max) = lanes.fold((far, -far), widen);
        // Which of 0 and -0 has won depends on the width. Adding 0 makes either 0.
        (!self.is_empty()).then(|| ((min + V::ZERO).lane(0), (max + V::ZERO).lane(0)))
    }
}

macro_rules! entries {
    ($($space:ident, $vector:ident, $rotation:ident, $matrix:ident, $cross:ty;)*) => {$(
        impl<T: Scalar> Batch<$vector<T>> {
            /// The cross product of each vector with the one at the same index in `other`, which must be as long.
            ///
            /// # Errors
            ///
            /// If the batches differ in length.
            pub fn cross(&self, other: &Self) -> Result<Batch<$cross>, MathError> {
                self.zip_map(other, $vector::cross)
            }

            /// Each vector turned by the matrix of `rotation`.
            #[must_use]
            pub fn rotate(&self, rotation: $rotation<T::Single>) -> Self {
                let matrix = $space::matrix($rotation::<T>::splat(rotation));
                self.map(|vector| matrix * vector)
            }

            /// Where the matrix of `pose` puts each point.
            #[must_use]
            pub fn transform(&self, pose: Pose<$space<T::Single>>) -> Self {
                self.transform_points($matrix::from_pose(pose))
            }

            /// Where `matrix` puts each point.
            #[must_use]
            pub fn transform_points(&self, matrix: $matrix<T::Single>) -> Self {
                let matrix = $matrix::<T>::splat(matrix);
                self.map(|point| matrix.transform_point(point))
            }
        }
    )*};
}

entries! {
    D2, Vec2, Rot2, Mat3, T;
    D3, Vec3, Quat, Mat4, Vec3<T>;
}
