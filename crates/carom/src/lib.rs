//! Geometry, collision detection and rigid-body physics in 2D and 3D.
