//! The spaces in which indexes can be built, and the heavy work that is compiled here for each.

use crate::search::Pairs;
use crate::structures::cells::Partition;
use crate::structures::cells::grid::{Dense, Grid, Hashed};
use crate::structures::cells::orthtree::Subdivided;
use crate::structures::flat::Flat;
use crate::structures::sweep::Sorted;
use crate::structures::trees::{Built, Tended};
use crate::structures::{Editable, Structure};
use carom_math::{D2, D3, RealSpace};
use carom_shapes::Aabb;
use core::ops::ControlFlow;

/// A space in which indexes can be built: [`D2`] or [`D3`], over `f32` or `f64`.
#[expect(private_bounds, reason = "users can neither implement nor call the work of each space")]
pub trait IndexSpace: RealSpace + Compiled {}

/// Generic code is compiled in the crate that uses it, at that crate's optimization level. These pointers are taken
/// here, in a function that is not generic. Only searches, which the user's visitor is inlined into, are left out.
pub(crate) trait Compiled: RealSpace {
    fn entries() -> &'static Entries<Self>;
}

pub(crate) struct Entries<S: RealSpace> {
    pub built: Work<S, Built<S>, ()>,
    pub tended: Work<S, Tended<S>>,
    pub sorted: Work<S, Sorted<S>>,
    pub flat: Work<S, Flat<S>>,
    pub dense: Work<S, Partition<S, Grid<S, Dense>>>,
    pub hashed: Work<S, Partition<S, Grid<S, Hashed>>>,
    pub subdivided: Work<S, Partition<S, Subdivided<S>>>,
}

/// The methods of [`Structure`].
pub(crate) struct Work<S: RealSpace, T, E = Edits<S, T>> {
    pub build: fn(&mut T, &[Aabb<S>]),
    pub pairs: fn(&T, &mut Pairs) -> ControlFlow<()>,
    pub edits: E,
}

/// The methods of [`Editable`].
pub(crate) struct Edits<S: RealSpace, T> {
    pub push: fn(&mut T, Aabb<S>),
    pub set: fn(&mut T, u32, Aabb<S>),
    pub swap_remove: fn(&mut T, u32),
    pub set_all: fn(&mut T, &[Aabb<S>]),
}

impl<S: RealSpace, T: Editable<S>> Work<S, T> {
    const EDITABLE: Self = Self {
        build: T::build,
        pairs: T::pairs,
        edits: Edits { push: T::push, set: T::set, swap_remove: T::swap_remove, set_all: T::set_all },
    };
}

macro_rules! entries {
    (#[$inline:meta] $($space:ty),*) => {$(
        impl IndexSpace for $space {}
        impl Compiled for $space {
            #[$inline]
            fn entries() -> &'static Entries<Self> {
                &Entries {
                    built: Work { build: Built::build, pairs: Built::pairs, edits: () },
                    tended: Work::EDITABLE,
                    sorted: Work::EDITABLE,
                    flat: Work::EDITABLE,
                    dense: Work::EDITABLE,
                    hashed: Work::EDITABLE,
                    subdivided: Work::EDITABLE,
                }
            }
        }
    )*};
}

entries!(#[inline(never)] D2<f32>, D3<f32>);
#[cfg(debug_assertions)]
entries!(#[inline(never)] D2<f64>, D3<f64>);
// In a release build the user's crate is optimized too, so only the programs that use these need wait for them.
#[cfg(not(debug_assertions))]
entries!(#[inline] D2<f64>, D3<f64>);
