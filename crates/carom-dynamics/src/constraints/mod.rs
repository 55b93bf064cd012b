//! What holds bodies apart and together, in lanes. Each kind implements [`Constraint`], and is in [`each_kind`].
//!
//! | Module | Job |
//! |---|---|
//! | `contact` | The points of a manifold, with friction |
//! | `rig`, `angles` | Any joint: one row for each axis between two frames |
//! | `point` | A cheaper one, for a joint that only pins two points together |
//! | `gauge` | How far a constraint gives way, and what that asks of the solver |
//! | `closure` | How a joint is dented by a blow, and closes again |
//! | `linkage`, `timing` | The mechanics and the numbers that all kinds share |

pub(crate) mod angles;
mod closure;
pub(crate) mod contact;
mod gauge;
mod linkage;
pub(crate) mod point;
pub(crate) mod rig;
mod timing;

use crate::WorldSpace;
use crate::bodies::SharedRows;
use crate::crew::SharedTable;
use alloc::vec::Vec;
use carom_math::Mask;
use carom_math::internal::set_bits;

pub(crate) use closure::Closure;
use closure::Reading;
pub(crate) use gauge::{Gauge, Strain};
use gauge::{carried, release};
pub(crate) use linkage::{Linkage, Stretch, or_stand_in, shortened};
pub(crate) use timing::{Softness, Timing};

/// The passes of the solver over a bundle of one kind. `owners` are the contacts or joints in its lanes.
pub(crate) trait Constraint<S: WorldSpace> {
    /// Two numbers for each lane.
    type Needs;

    /// Fits the constraints to the bodies as they are now, and their impulses to the substep.
    fn prepare(&mut self, owners: &[u32], context: &Context<'_, S>);

    /// Applies the impulses of the last substep.
    fn warm_start(&mut self, owners: &[u32], context: &Context<'_, S>);

    /// The soft pass, before the bodies move.
    fn push(&mut self, owners: &[u32], context: &Context<'_, S>, notes: &mut Notes);

    /// The rigid pass, after the bodies have moved.
    fn relax(&mut self, owners: &[u32], context: &Context<'_, S>);

    /// After the last substep: notes what has happened, and gives the [needs](Gauge::read) of each lane.
    fn conclude(&mut self, owners: &[u32], context: &Context<'_, S>, notes: &mut Notes) -> Self::Needs;
}

/// Runs the body on the graph of each kind of constraint, in the order in which they are solved.
macro_rules! each_kind {
    ($contacts:expr, $joints:expr, |$graph:ident| $body:expr) => {
        each_kind!(@ $graph, $body; $joints.pins, $joints.rigs, $contacts.graph)
    };
    (@ $graph:ident, $body:expr; $($kind:expr),*) => {{
        $({
            let $graph = &mut $kind;
            $body;
        })*
    }};
}
pub(crate) use each_kind;

/// All that a pass reads and writes, besides its bundle.
pub(crate) struct Context<'a, S: WorldSpace> {
    pub rows: SharedRows<'a, S>,
    /// If any collider needs them.
    pub surfaces: Option<SharedTable<'a, contact::Surface<S>>>,
    pub timing: Timing<S>,
}

/// What the last substep has found.
#[derive(Default)]
pub(crate) struct Notes {
    /// Contacts that have come to touch, that have ceased to, and that may have been struck.
    pub met: Vec<u32>,
    pub parted: Vec<u32>,
    pub struck: Vec<u32>,
    /// A dynamic body of each contact that is still working its way out of an overlap.
    pub unsettled: Vec<u32>,
    /// Joints that have carried more than they can.
    pub broken: Vec<u32>,
    /// A dynamic body of each constraint whose needs are worth a look, with those.
    pub needs: Vec<(u32, [f32; 2])>,
    /// Bodies that a joint swings fast, with the ballast that each lacks. Any substep may find those.
    pub swung: Vec<(u32, f64)>,
}

/// Lists the owners of the lanes in a mask.
#[inline(always)]
pub(crate) fn note(list: &mut Vec<u32>, owners: &[u32], mask: impl Mask) {
    list.extend(set_bits(mask).filter_map(|lane| owners.get(lane)));
}
