//! Geometry as data in 2D and 3D: primitives, bounds, convex hulls, meshes and mass properties.
