//! Shapes against closed forms, brute force and double precision.

#![expect(clippy::disallowed_methods, reason = "the platform's own functions are the independent reference")]

mod bounds;
mod distances;
mod errors;
mod hulls;
mod intersections;
mod lanes;
mod mass;
mod meshes;
mod samples;
mod segments;
#[cfg(feature = "serde")]
mod stored;
mod triangles;
mod volumes;
