//! Every index against brute force.

mod boxes;
mod cases;
mod dynamic_bvh;
mod errors;
mod growth;
mod kd_tree;
mod mirror;
mod random_edits;
mod static_bvh;
mod structure;
