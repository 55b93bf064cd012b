//! The scenes by name, with their standard sizes, lengths and end states.

use crate::benchmarks::{net, pile, pile2d, pyramid, pyramids, terrain};
use crate::blueprint::Blueprint;
use crate::blueprint::Dimension::{Three, Two};
use crate::end_state::Bound;
use crate::end_state::Figure::{FurthestMove, JointOpening, Lowest, MeanHeight, Reach};
use crate::games::{pool, tabletop};
use crate::machines::{bridge, car, ragdolls, stairs, walker};
use crate::showcase::{wrecking, wrecking2d};
use crate::workloads::{chains, drum, heap, level, sizes, stacks};

/// A built-in scene.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// What the command line calls it.
    pub name: &'static str,
    /// One line about what happens in it.
    pub description: &'static str,
    /// How many steps it lasts.
    pub steps: u32,
    /// What must hold after the last step.
    pub bounds: &'static [Bound],
    generate: fn() -> Blueprint,
}

impl Entry {
    /// The scene's bodies, shapes and joints.
    pub fn blueprint(&self) -> Blueprint {
        (self.generate)()
    }
}

/// The scenes that are made to be watched. The first is the default demo.
pub const SHOWCASES: &[Entry] = &[
    Entry {
        name: "wrecking",
        description: "a wrecking ball brings down a tower, in a ring of hills",
        steps: 600,
        bounds: &[Bound::at_least(Lowest, 0.2)],
        generate: wrecking,
    },
    Entry {
        name: "wrecking2d",
        description: "a wrecking ball hits a pyramid while bodies pour through pegs, in 2D",
        steps: 600,
        bounds: &[Bound::at_least(Lowest, 0.2)],
        generate: wrecking2d,
    },
    Entry {
        name: "stairs",
        description: "40 ragdolls tumble down a flight of stairs",
        steps: 480,
        bounds: &[Bound::at_least(Lowest, 0.04)],
        generate: stairs,
    },
    Entry {
        name: "bridge",
        description: "mixed bodies drop on a bridge of hinged planks",
        steps: 480,
        bounds: &[Bound::at_least(Lowest, 0.28), Bound::at_least(MeanHeight, 2.5)],
        generate: bridge,
    },
    Entry {
        name: "car",
        description: "a car on wheel joints crosses logs, jumps a ramp and goes through a wall",
        steps: 600,
        bounds: &[Bound::at_least(Lowest, 0.24), Bound::at_least(FurthestMove, 40.0)],
        generate: car,
    },
    Entry {
        name: "walker",
        description: "a character rides a shuttle, a turntable and a lift, and pushes crates off a ledge",
        steps: 960,
        bounds: &[Bound::at_most(MeanHeight, 1.0)],
        generate: walker,
    },
    Entry {
        name: "pool",
        description: "the cue ball breaks a rack on a 9 ft table, at life size",
        steps: 720,
        // A ball in a pocket is at -0.071, and none has left the table.
        bounds: &[Bound::at_least(Lowest, -0.073), Bound::at_most(Reach, 1.35), Bound::at_least(FurthestMove, 1.0)],
        generate: pool,
    },
    Entry {
        name: "tabletop",
        description: "100 dominoes topple around a Jenga tower and stacks of coins, at life size",
        steps: 420,
        // With the dominoes standing the mean is 0.052.
        bounds: &[
            Bound::between(MeanHeight, 0.044, 0.0445),
            Bound::at_least(Lowest, 0.0011),
            Bound::at_most(FurthestMove, 0.06),
        ],
        generate: tabletop,
    },
];

/// The scenes that carom is timed on. Their bounds are set just outside where Rapier, Box2D and Box3D end.
pub const BENCHMARKS: &[Entry] = &[
    Entry {
        name: "pyramid",
        description: "one pyramid of 5,050 cubes",
        steps: 200,
        bounds: &[Bound::at_most(FurthestMove, 0.72)],
        generate: || pyramid(Three, 100),
    },
    Entry {
        name: "pyramids",
        description: "196 pyramids of 55 cubes each",
        steps: 100,
        bounds: &[Bound::at_most(FurthestMove, 0.01)],
        generate: || pyramids(14),
    },
    Entry {
        name: "pile",
        description: "8,000 mixed bodies drop between four walls",
        steps: 300,
        bounds: &[Bound::between(MeanHeight, 4.9, 5.4), Bound::at_least(Lowest, 0.28), Bound::at_most(Reach, 13.0)],
        generate: || pile(20),
    },
    Entry {
        name: "terrain",
        description: "2,048 mixed bodies drop on a mesh of 32,768 triangles",
        steps: 300,
        bounds: &[Bound::between(MeanHeight, -0.05, 0.15), Bound::at_least(Lowest, -0.72)],
        generate: || terrain(32),
    },
    Entry {
        name: "net",
        description: "a hanging net of 10,000 balls and 19,701 ball joints",
        steps: 100,
        bounds: &[Bound::at_most(JointOpening, 0.05)],
        generate: || net(Three, 100),
    },
    Entry {
        name: "pyramid2d",
        description: "one pyramid of 5,050 squares, in 2D",
        steps: 200,
        bounds: &[Bound::at_most(FurthestMove, 0.78)],
        generate: || pyramid(Two, 100),
    },
    Entry {
        name: "pile2d",
        description: "10,000 mixed bodies drop between two walls, in 2D",
        steps: 300,
        bounds: &[Bound::between(MeanHeight, 16.2, 18.5)],
        generate: || pile2d(200, 50),
    },
    Entry {
        name: "net2d",
        description: "a hanging net of 10,000 disks and 19,701 hinges, in 2D",
        steps: 100,
        bounds: &[Bound::at_most(JointOpening, 0.05)],
        generate: || net(Two, 100),
    },
    Entry {
        name: "ragdolls",
        description: "500 ragdolls of 11 bodies fall in a heap",
        steps: 300,
        bounds: &[Bound::between(MeanHeight, 0.22, 0.29), Bound::at_least(Lowest, 0.04), Bound::at_most(Reach, 12.5)],
        generate: || ragdolls([10, 5, 10]),
    },
];

/// More scenes that carom is timed on, which [`all`] leaves out since they are not made to be seen.
/// Their bounds take in where Rapier, Box3D and carom end.
pub const WORKLOADS: &[Entry] = &[
    Entry {
        name: "few",
        description: "200 mixed bodies drop between four walls",
        steps: 600,
        // So small a heap packs by chance. With steps 3 to 32 times shorter it ends anywhere from 1.84 to 1.97.
        bounds: &[Bound::between(MeanHeight, 1.8, 2.0), Bound::at_least(Lowest, 0.28)],
        generate: || heap([5, 8, 5]),
    },
    Entry {
        name: "many",
        description: "100,000 mixed bodies drop between four walls",
        steps: 90,
        bounds: &[Bound::between(MeanHeight, 2.25, 2.35), Bound::at_least(Lowest, 0.28)],
        generate: || heap([125, 8, 100]),
    },
    Entry {
        name: "drum",
        description: "1,000 compounds tumble in a turning drum",
        steps: 300,
        bounds: &[Bound::between(MeanHeight, -0.8, 0.2), Bound::at_most(Reach, 9.1)],
        generate: drum,
    },
    Entry {
        name: "sizes",
        description: "3,600 bodies of 5 cm and 784 of 50 cm drop on four of 5 m",
        steps: 240,
        bounds: &[Bound::between(MeanHeight, 2.2, 2.5), Bound::at_least(Lowest, -0.05)],
        generate: sizes,
    },
    Entry {
        name: "chains",
        description: "120 chains of 30 hinged links fall across each other",
        steps: 240,
        bounds: &[Bound::between(MeanHeight, 1.85, 2.05), Bound::at_least(Lowest, 0.09)],
        generate: chains,
    },
    Entry {
        name: "level",
        description: "640 bodies rain on a level of 9,800 walls and 29,400 crates, which fall asleep",
        steps: 600,
        bounds: &[Bound::between(MeanHeight, 1.17, 1.19), Bound::at_least(Lowest, 0.28)],
        generate: level,
    },
    Entry {
        name: "stacks",
        description: "225 stacks of 16 crates stand apart",
        steps: 200,
        bounds: &[Bound::at_most(FurthestMove, 0.25)],
        generate: stacks,
    },
];

/// Every built-in scene, the showcases first.
pub fn all() -> impl Iterator<Item = &'static Entry> {
    SHOWCASES.iter().chain(BENCHMARKS)
}

/// The built-in scene of this name.
pub fn find(name: &str) -> Result<&'static Entry, UnknownScene> {
    all().find(|entry| entry.name == name).ok_or_else(|| UnknownScene { name: name.into() })
}

/// No built-in scene has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no scene named `{name}`; the scenes are {}", all().map(|entry| entry.name).collect::<Vec<_>>().join(", "))]
pub struct UnknownScene {
    name: String,
}
