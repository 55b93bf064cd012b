//! Manifolds against closed forms and brute force, through the public API.

/// Makes two tests of each function that is generic over the dimension.
macro_rules! in_2d_and_3d {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn d2() {
                super::$test::<carom_math::D2<f32>>();
            }
            #[test]
            fn d3() {
                super::$test::<carom_math::D3<f32>>();
            }
        }
    )*};
}

mod brute_force;
mod closed_forms;
mod convex_pairs;
mod errors;
mod every_pair;
mod kinds;
mod meshes;
mod samples;
#[cfg(feature = "serde")]
mod saved;
mod scenes;
mod shapes;
mod supports;
mod traps;
