//! Constraints that take the same number of substeps, and so share bundles.

use super::bundle::Color;
use super::{COLORS, Kind};
use crate::WorldSpace;
use carom_math::internal::reused;

/// How many tiers there are. The highest has 512 times the substeps of the lowest.
pub(crate) const TIERS: u8 = 19;

/// The substeps of a tier in a step of the nominal length: 1, 1½, 2, 3, 4, 6, ... times the `least`.
pub(crate) fn substeps_of(tier: u8, least: u32) -> u32 {
    ((least * (2 + u32::from(tier % 2))) << (tier / 2)).div_ceil(2)
}

pub(crate) struct Tier<S: WorldSpace, K: Kind> {
    pub colors: [Color<S::Wide, K>; COLORS as usize],
    /// Those that found no color. They are solved one by one, by the same kernels.
    pub overflow: Color<S, K>,
    /// A bit for each color that is not empty.
    pub filled: u32,
}

reused!([S: WorldSpace, K: Kind] Tier<S, K> { colors, overflow, filled });

impl<S: WorldSpace, K: Kind> Default for Tier<S, K> {
    fn default() -> Self {
        Self { colors: Default::default(), overflow: Color::default(), filled: 0 }
    }
}

impl<S: WorldSpace, K: Kind> Tier<S, K> {
    /// The colors that are not empty. The one past the last is the overflow.
    #[inline(always)]
    pub fn filled_colors(&self) -> impl Iterator<Item = usize> + use<S, K> {
        let mut left = u64::from(self.filled) | u64::from(!self.overflow.owners.is_empty()) << COLORS;
        core::iter::from_fn(move || {
            let color = left.trailing_zeros();
            left ^= 1u64.checked_shl(color)?;
            Some(color as usize)
        })
    }
}

/// Runs the body on every bundle of some tiers, one color after another, and so at both widths. It also gets the owners
/// of the lanes, and one of some outputs.
macro_rules! each_bundle {
    ($crew:expr, $tiers:expr, $outputs:expr, |$bundle:ident, $owners:pat_param, $output:pat_param| $body:expr) => {
        for tier in $tiers.into_iter() {
            for color in tier.filled_colors() {
                match tier.colors.get_mut(color) {
                    Some(color) => color.each($crew, $outputs, |$bundle, $owners, $output| $body),
                    None => tier.overflow.each_in_turn($outputs.last(), |$bundle, $owners, $output| $body),
                }
            }
        }
    };
}
pub(crate) use each_bundle;
