//! Vectors, rotations and poses in 2D and 3D, one at a time or in SIMD lanes, with the same bits on every machine.
