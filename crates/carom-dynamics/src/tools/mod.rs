//! What stands on a world, or beside one. The step uses none of it.
//!
//! | Module | Job |
//! |---|---|
//! | `clock` | Steps of one length from frames of any |
//! | `explosion` | Blasts |
//! | `draw` | Debug lines, and their picture |
//! | `response` | One collision without a world |

pub(crate) mod clock;
pub(crate) mod draw;
pub(crate) mod explosion;
pub(crate) mod response;
