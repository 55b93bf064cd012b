//! The entry points that compile the heavy work in this crate.

use crate::bodies::Spin;
use crate::constraints::angles::Angles;
use crate::constraints::contact::Rows;
use crate::joints::Plan;
use crate::state::State;
use crate::{Blast, Body, Collider, DebugLine, DebugOptions, Explosion, Movement, Walk, WorldError};
use alloc::vec::Vec;
use carom_math::{D2, D3, Pose, RealSpace, Scalar, Space};
use carom_narrow::QuerySpace;

/// A space in which a world runs: 2D or 3D, in `f32` or, with the feature `f64`, in `f64`.
#[expect(private_bounds, reason = "seals the trait and hides its work")]
#[diagnostic::on_unimplemented(
    message = "no world runs in `{Self}`",
    note = "take `World` from `d2` or `d3`; those of `f64::d2` and `f64::d3` need the feature `f64`"
)]
pub trait WorldSpace: QuerySpace + Engine {}

/// All that differs between 2D and 3D.
pub(crate) trait Dimension: Rows + Spin + Angles {}

impl<W: Rows + Spin + Angles> Dimension for W {}

/// The space `S` in lanes of any width, one included.
pub(crate) trait LanesOf<S: Space>: Space<Single = S, Scalar: Scalar<Real = S::Scalar>> + Dimension {}

impl<S: Space, W: Space<Single = S, Scalar: Scalar<Real = S::Scalar>> + Dimension> LanesOf<S> for W {}

/// A truth for each lane.
pub(crate) type MaskOf<W> = <<W as Space>::Scalar as Scalar>::Mask;

type Answer<T> = Result<T, WorldError>;

carom_narrow::internal::entries! {
    /// Functions that are not generic, so that they run at this crate's optimization level and not the user's.
    trait Engine: [RealSpace<Wide: Dimension> + Dimension] for WorldSpace
        in [D2<f32>, D3<f32>, #[cfg(feature = "f64")] D2<f64>, #[cfg(feature = "f64")] D3<f64>];

    fn step(state: &mut State<Self>, dt: Self::Scalar, steps_left: u32) -> () = crate::step::step;
    fn copy(state: &mut State<Self>, source: &State<Self>) -> () = State::clone_from;
    #[cfg(feature = "serde")]
    fn save(state: &State<Self>, with_resume: bool) -> Vec<u8> = crate::saved::save;
    #[cfg(feature = "serde")]
    fn load(bytes: &[u8]) -> crate::saved::Loaded<State<Self>> = crate::saved::load;
    fn add(state: &mut State<Self>, body: Body<Self>) -> Answer<u32> = State::add;
    fn remove(state: &mut State<Self>, body: u32) -> () = State::remove;
    fn teleport(state: &mut State<Self>, body: u32, pose: Pose<Self>) -> () = State::teleport;
    fn attach(state: &mut State<Self>, body: u32, collider: Collider<Self>) -> Answer<u32> = State::attach;
    fn replace(state: &mut State<Self>, index: u32, collider: Collider<Self>, is_reshaped: bool) -> Answer<()> = State::replace;
    fn join(state: &mut State<Self>, ends: [u32; 2], plan: Plan<Self>) -> Answer<u32> = State::join;
    fn replan(state: &mut State<Self>, joint: u32, plan: Plan<Self>) -> Answer<()> = State::replan;
    fn walk(state: &mut State<Self>, body: u32, walk: &Walk<'_, Self>) -> Answer<Movement<Self>> = crate::character::walk;
    fn shift_origin(state: &mut State<Self>, origin: Self::Vector) -> Answer<()> = State::shift_origin;
    fn explode(state: &mut State<Self>, explosion: &Explosion<Self>) -> Answer<Vec<Blast<Self>>> = crate::tools::explosion::explode;
    fn draw(state: &State<Self>, options: &DebugOptions, line: &mut dyn FnMut(DebugLine<Self>)) -> () = crate::tools::draw::draw;
}
