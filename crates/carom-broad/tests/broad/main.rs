//! The trees against brute force, in every space.

mod boxes;
mod dynamic_tree;
mod static_tree;
