//! Shapes against closed forms, brute force and double precision.

mod bounds;
mod errors;
mod hulls;
mod mass;
mod meshes;
mod samples;
mod segments;
