//! One shape's place in the frame of another.

use super::{Core, WideScalar, WideVector};
use carom_math::{Linear, Matrix, Packed, Pose, RealSpace, Scalar, Space, Vector};

/// A pose with its rotation as a matrix, which turns many vectors faster.
#[derive(Clone, Copy)]
pub(crate) struct Frame<S: Space> {
    pub axes: S::Matrix,
    pub origin: S::Vector,
}

impl<S: Space> Frame<S> {
    #[inline(always)]
    pub fn new(pose: Pose<S>) -> Self {
        Self { axes: S::matrix(pose.rotation), origin: pose.position }
    }

    #[inline(always)]
    pub fn identity() -> Self {
        Self { axes: Matrix::from_diagonal(Vector::filled(Scalar::ONE)), origin: Vector::ZERO }
    }

    #[inline(always)]
    pub fn inverse(&self) -> Self {
        Self { axes: self.axes.transpose(), origin: self.direction_back(-self.origin) }
    }

    #[inline(always)]
    pub fn direction(&self, direction: S::Vector) -> S::Vector {
        self.axes * direction
    }

    #[inline(always)]
    pub fn point(&self, point: S::Vector) -> S::Vector {
        self.axes * point + self.origin
    }

    #[inline(always)]
    pub fn direction_back(&self, direction: S::Vector) -> S::Vector {
        self.axes.transpose_times(direction)
    }

    #[inline(always)]
    pub fn point_back(&self, point: S::Vector) -> S::Vector {
        self.direction_back(point - self.origin)
    }
}

/// A core as seen from another frame.
pub(crate) struct Placed<'a, S: Space, C: ?Sized> {
    pub core: &'a C,
    pub frame: &'a Frame<S>,
}

impl<S: RealSpace, C: Core<S> + ?Sized> Core<S> for Placed<'_, S, C> {
    #[inline(always)]
    fn vertex(&self, index: u32) -> S::Vector {
        self.frame.point(self.core.vertex(index))
    }

    #[inline(always)]
    fn support(&self, direction: S::Vector) -> u32 {
        self.core.support(self.frame.direction_back(direction))
    }

    #[inline(always)]
    fn extent(&self, direction: S::Vector) -> S::Scalar {
        self.core.extent(self.frame.direction_back(direction)) + self.frame.origin.dot(direction)
    }

    #[inline(always)]
    fn span(&self, axis: usize) -> [S::Scalar; 2] {
        let (along, origin) = (self.frame.axes.transpose().column(axis), self.frame.origin[axis]);
        [origin - self.core.extent(-along), origin + self.core.extent(along)]
    }

    #[inline(always)]
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        let frame = Frame::<S::Wide> { axes: Packed::splat(self.frame.axes), origin: Packed::splat(self.frame.origin) };
        self.core.extents(frame.direction_back(directions)) + frame.origin.dot(directions)
    }

    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        let (center, radius) = self.core.inner_ball();
        (self.frame.point(center), radius)
    }
}
