//! Rapier. Its 2D and 3D crates have the same names, so `shape.rs` is compiled once against each.

#![expect(clippy::duplicate_mod, reason = "the two crates share no trait to be generic over")]

pub mod d2;
pub mod d3;
