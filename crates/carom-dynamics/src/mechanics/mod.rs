//! The terms in which contacts and joints are written, and in which the solver runs them.

mod linkage;
mod taut;
mod timing;

pub(crate) use linkage::{Linkage, or_stand_in};
pub(crate) use taut::{Block, HEAVY_RATIO, Line, Taut, is_strained, share_within};
pub(crate) use timing::{Softness, Timing};
