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

mod assemblies;
mod bodies;
mod bullets;
mod characters;
mod clock;
mod compounds;
mod conservation;
mod dice;
mod drawing;
mod edits;
mod effort;
mod equilibrium;
mod errors;
mod events;
mod every_shape;
mod explosions;
mod fast_bodies;
mod flight;
mod flush;
mod forces;
mod friction;
mod glances;
mod impacts;
mod joint_kinds;
mod joints;
mod kinematic;
mod landings;
mod levers;
mod light_things;
mod loads;
mod materials;
mod motors;
mod moving_frames;
mod near_misses;
mod one_way;
mod passivity;
mod random_edits;
mod random_worlds;
mod rebounds;
mod response;
mod resting;
mod rollback;
mod round_things;
mod scales;
mod seams;
mod sensors;
mod sheets;
mod sleep;
mod solid_meshes;
mod stage;
mod tears;
mod variety;
