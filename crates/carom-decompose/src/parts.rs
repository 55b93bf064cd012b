//! Hulls as one shape.

use alloc::vec::Vec;
use carom_math::Pose;
use carom_narrow::{QuerySpace, Shape};
use carom_shapes::{Hull, ShapeError};

/// The only hull, or else a compound whose children are the hulls in order.
pub(crate) fn shape_of<S: QuerySpace>(hulls: &[Hull<S>]) -> Result<Shape<S>, ShapeError> {
    let shapes = hulls.iter().cloned().map(Shape::from_hull).collect::<Result<Vec<_>, _>>()?;
    match &shapes[..] {
        [only] => Ok(only.clone()),
        _ => Shape::compound(shapes.iter().map(|shape| (Pose::<S>::IDENTITY, shape))),
    }
}
