//! Worlds against the laws of mechanics, through the public API.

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

mod bodies;
mod errors;
mod every_shape;
mod fast_bodies;
mod flight;
mod friction;
mod impacts;
mod joints;
mod random_worlds;
mod resting;
mod scales;
mod seams;
mod sleep;
mod stage;
