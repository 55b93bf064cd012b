//! The soak with the peers beside carom. Run it through `cargo xtask soak --peers`.

#[macro_use]
mod box_bodies;
#[macro_use]
mod box_joints;

mod box2d;
mod box3d;
mod rapier;
mod stand_ins;
#[cfg(test)]
mod tests;

use carom_scenes::Dimension;
use carom_soak::Engine;

/// Box2D and Box3D count as one engine, so that every engine has the same scenes.
const PEERS: [Engine; 2] = [
    Engine { name: "rapier", adapt: |scenario| rapier::ABILITIES.adapt(scenario), build: rapier::build },
    Engine {
        name: "box",
        adapt: |scenario| match scenario.dimension {
            Dimension::Two => box2d::ABILITIES.adapt(scenario),
            Dimension::Three => box3d::ABILITIES.adapt(scenario),
        },
        build: |scenario| match scenario.dimension {
            Dimension::Two => box2d::build(scenario),
            Dimension::Three => box3d::build(scenario),
        },
    },
];

fn main() -> std::process::ExitCode {
    carom_soak::main(&PEERS)
}
