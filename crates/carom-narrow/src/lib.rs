//! Collision detection between shapes in 2D and 3D.
