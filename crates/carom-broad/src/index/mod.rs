//! An index over boxes is the user's keys and a structure. Its queries and edits are written once, over those parts.

mod edits;
mod kinds;
mod queries;

pub use edits::EditableIndex;
pub use kinds::{DynamicTree, FlatScan, Orthtree, SortAndSweep, SpatialHash, StaticTree, UniformGrid};
pub use queries::{SpatialIndex, pair_tests};

use crate::keys::Keys;
use crate::space::{Edits, Work};
use crate::structures::{Editable, Structure};
use crate::{IndexError, IndexKey, IndexSpace};
use alloc::format;
use carom_math::Packed;
use carom_shapes::{Aabb, ShapeError};
use core::borrow::Borrow;

pub(crate) trait Parts<S: IndexSpace, K: IndexKey>: Sized {
    type Structure: Structure<S> + 'static;
    type Edits: 'static;

    fn empty() -> Self;
    fn work() -> &'static Work<S, Self::Structure, Self::Edits>;
    fn key_map(&self) -> &Keys<K>;
    fn structure(&self) -> &Self::Structure;
    fn parts_mut(&mut self) -> (&mut Keys<K>, &mut Self::Structure);

    /// The key of each id.
    #[inline(always)]
    fn key_list(&self) -> &[K] {
        self.key_map().list()
    }
}

pub(crate) trait EditableParts<S: IndexSpace, K: IndexKey>: Parts<S, K, Structure: Editable<S>> {
    fn edits() -> &'static Edits<S, Self::Structure>;
}

/// Arithmetic on a box is not checked, so a pose of NaN makes a box of NaN.
#[inline(always)]
fn checked_box<S: IndexSpace, K: IndexKey>(key: K, bounds: Aabb<S>) -> Result<Aabb<S>, IndexError> {
    #[cold]
    fn refusal(key: impl IndexKey, reason: ShapeError) -> IndexError {
        IndexError::InvalidBox { key: format!("{key:?}"), reason }
    }
    if (bounds.max() - bounds.min()).all_finite() & bounds.overlaps(bounds) {
        return Ok(bounds);
    }
    Aabb::new(bounds.min(), bounds.max()).map_err(|reason| refusal(key, reason))
}

#[inline(always)]
fn checked_boxes<S: IndexSpace, K: IndexKey>(
    boxes: impl IntoIterator<Item: Borrow<(K, Aabb<S>)>>,
) -> impl Iterator<Item = Result<(K, Aabb<S>), IndexError>> {
    boxes.into_iter().map(|item| {
        let (key, bounds) = *item.borrow();
        Ok((key, checked_box(key, bounds)?))
    })
}
