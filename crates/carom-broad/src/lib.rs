//! Spatial indexes over boxes in 2D and 3D.
