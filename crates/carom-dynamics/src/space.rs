//! The entry points that compile the heavy work in this crate.

use crate::contacts::Rows;
use crate::solver::Spin;
use crate::step::State;
use crate::{Body, WorldError};
use carom_math::{D2, D3, RealSpace, Scalar, Space};
use carom_narrow::{BodyId, QuerySpace};

/// A space in which a world runs: 2D or 3D, in `f32` or, with the feature `f64`, in `f64`.
#[expect(private_bounds, reason = "seals the trait and hides its work")]
pub trait WorldSpace: QuerySpace + Engine {}

/// Functions that are not generic, so that they run at this crate's optimization level and not the user's.
pub(crate) trait Engine: RealSpace<Wide: Rows + Spin> + Rows + Spin {
    fn step(state: &mut State<Self>, dt: Self::Scalar)
    where
        Self: WorldSpace;

    fn add(state: &mut State<Self>, body: Body<Self>) -> Result<BodyId, WorldError>
    where
        Self: WorldSpace;
}

/// The space `S` in lanes of any width, one included.
pub(crate) trait LanesOf<S: Space>: Space<Single = S, Scalar: Scalar<Real = S::Scalar>> + Rows + Spin {}

impl<S: Space, W: Space<Single = S, Scalar: Scalar<Real = S::Scalar>> + Rows + Spin> LanesOf<S> for W {}

macro_rules! entry_points {
    ($($space:ty),*) => {$(
        impl WorldSpace for $space {}

        impl Engine for $space {
            fn step(state: &mut State<Self>, dt: Self::Scalar) {
                crate::step::step(state, dt);
            }

            fn add(state: &mut State<Self>, body: Body<Self>) -> Result<BodyId, WorldError> {
                crate::world::add(state, body)
            }
        }
    )*};
}

entry_points!(D2<f32>, D3<f32>);
#[cfg(feature = "f64")]
entry_points!(D2<f64>, D3<f64>);
