//! The cases on two shapes, each about 1 m across, in random poses that have nothing to do with the ones before.

use std::ops::Range;

use anyhow::{Result, ensure};
use carom_narrow::d3::*;

use super::meshes::Soup;
use super::referee::Referee;
use super::{Judge, NOTHING, Session, agree, carom};
use crate::random::Random;

/// Too many for the processor to learn their branches.
const TRIALS: usize = 4096;

/// Manifolds have points up to this gap, as in a step.
pub const MARGIN: f32 = 0.02;

/// How far a cast goes.
pub const TRAVEL: f32 = 4.0;

/// How far off a distance may be.
const TOLERANCE: f32 = 1e-3;

/// A manifold prefers a face to a slightly better pair of edges, and loses what lies beside that face.
const MANIFOLD_TOLERANCE: f32 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub enum Query {
    Apart,
    Overlap,
    /// The answer is the least gap of a point, or the margin if that is less.
    Manifold,
    /// The answer is how far the second shape gets.
    Cast,
}

/// Each with the distances at which its trials start.
const QUERIES: [(&str, Query, Range<f32>); 4] = [
    ("apart", Query::Apart, 0.01..1.0),
    ("overlap", Query::Overlap, -0.2..-0.001),
    ("manifold", Query::Manifold, -0.05..0.0),
    ("cast", Query::Cast, 0.2..2.0),
];

const PAIRS: [[&str; 2]; 8] = [
    ["ball", "ball"],
    ["ball", "cuboid"],
    ["capsule", "capsule"],
    ["capsule", "cuboid"],
    ["cuboid", "cuboid"],
    ["hull", "hull"],
    ["cylinder", "cuboid"],
    ["capsule", "mesh"],
];

/// A shape as plain data, for every engine to build from.
pub enum Form {
    Ball { radius: f32 },
    Cuboid { half_extents: Vec3 },
    Capsule { half_height: f32, radius: f32 },
    Cylinder { half_height: f32, radius: f32 },
    Hull(Vec<Vec3>),
    Mesh(Soup),
}

impl Form {
    fn new(name: &str, random: &mut Random) -> Self {
        let half_extents = Vec3::new(0.6, 0.5, 0.4);
        match name {
            "ball" => Self::Ball { radius: 0.5 },
            "cuboid" => Self::Cuboid { half_extents },
            "capsule" => Self::Capsule { half_height: 0.5, radius: 0.25 },
            "cylinder" => Self::Cylinder { half_height: 0.5, radius: 0.4 },
            "hull" => Self::Hull((0..32).map(|_| direction(random).scale(half_extents)).collect()),
            _ => Self::Mesh(Soup::hills()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Trial {
    pub poses: [Pose; 2],
    /// Of the second shape, in a cast.
    pub travel: Vec3,
}

pub struct Workload {
    pub query: Query,
    pub forms: [Form; 2],
    pub trials: Vec<Trial>,
    /// Parry tries every triangle within its prediction, so on a mesh both engines are told how far to look.
    pub cutoff: Option<f32>,
}

pub fn cases() -> Vec<String> {
    QUERIES.iter().flat_map(|(query, ..)| PAIRS.map(|[a, b]| format!("{query}-{a}-{b}"))).collect()
}

pub fn measure(session: &mut Session<'_>) -> Result<()> {
    let all = QUERIES.iter().flat_map(|query| PAIRS.map(|pair| (query, pair)));
    for (name, ((_, query, distances), pair)) in cases().into_iter().zip(all) {
        if !session.wants_case(&name) {
            continue;
        }
        let workload = Workload::new(*query, distances, pair)?;
        let entrants = vec![
            carom::pairs(&workload)?,
            #[cfg(feature = "parry")]
            super::parry::pairs(&workload)?,
        ];
        let referee = Referee::new(&workload.forms)?;
        let tolerance = if *query == Query::Manifold { MANIFOLD_TOLERANCE } else { TOLERANCE };
        let is_right = &|at: usize, answer| match query {
            Query::Cast => is_first_touch(&referee, workload.trials[at], answer),
            _ => agree(answer, referee.distance(workload.trials[at].poses), tolerance),
        };
        session.measure(name, TRIALS, entrants, Judge { tolerance, is_right })?;
    }
    Ok(())
}

/// Whether the shapes touch where a cast stopped, and overlap at no sample before.
fn is_first_touch(referee: &Referee, Trial { poses: [a, b], travel }: Trial, answer: f32) -> bool {
    let after = |length: f32| [a, Pose::new(b.position + travel * (length / TRAVEL), b.rotation)];
    let mut samples = (0..=32u8).map(|sample| f32::from(sample) / 32.0 * TRAVEL).take_while(|&length| length < answer);
    (answer == NOTHING || referee.distance(after(answer)).abs() <= TOLERANCE)
        && samples.all(|length| referee.is_at_least(after(length), -TOLERANCE))
}

impl Workload {
    fn new(query: Query, distances: &Range<f32>, names: [&str; 2]) -> Result<Self> {
        let random = &mut Random(1);
        let forms = names.map(|name| Form::new(name, random));
        let (a, b, is_mesh) = (carom::shape(&forms[0])?, carom::shape(&forms[1])?, matches!(forms[1], Form::Mesh(_)));
        let (mut trials, mut tries) = (Vec::new(), 0);
        while trials.len() < TRIALS {
            tries += 1;
            ensure!(tries < 1000 * TRIALS, "carom finds too few poses of {names:?} at a distance in {distances:?}");
            let pose_b = Pose::new(random.vector() * 10.0, rotation(random));
            let spot = if is_mesh { random.vector().scale(Vec3::new(12.0, 0.0, 12.0)) } else { Vec3::ZERO };
            let spot = pose_b.transform_point(spot);
            let pose_a =
                Pose::new(spot + direction(random) * (random.unit() * (1.5 + distances.end)), rotation(random));
            let gap = separation_with(&a, pose_a, &b, pose_b, SeparationOptions::default().cutoff(distances.end))?;
            if gap.is_some_and(|gap| distances.contains(&gap.distance)) {
                let travel = (pose_a.position + random.vector() * 1.2 - spot).normalize() * TRAVEL;
                trials.push(Trial { poses: [pose_a, pose_b], travel });
            }
        }
        Ok(Self { query, forms, trials, cutoff: is_mesh.then_some(distances.end + MARGIN) })
    }
}

/// Evenly spread in the unit ball.
pub fn in_ball(random: &mut Random) -> Vec3 {
    loop {
        let point = random.vector();
        if (1e-6..=1.0).contains(&point.length_squared()) {
            return point;
        }
    }
}

pub fn direction(random: &mut Random) -> Vec3 {
    in_ball(random).normalize()
}

fn rotation(random: &mut Random) -> Quat {
    let mut turn = || Quat::from_axis_angle(direction(random), random.unit() * std::f32::consts::TAU);
    (turn() * turn() * turn()).normalize()
}
