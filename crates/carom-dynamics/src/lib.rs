//! Rigid-body physics in 2D and 3D, in SIMD lanes, with the same bits on every machine.
