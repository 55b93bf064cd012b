//! One scene at several sizes and turned several ways, since a remedy must not depend on either.

use crate::stage::*;
use std::fmt::Debug;

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub size: f32,
    angles: [f32; 3],
}

/// Each size upright, and turned about axes that nothing is aligned with.
pub fn variants(sizes: &[f32]) -> impl Iterator<Item = Variant> {
    let turns = [[0.0; 3], [0.0, 0.7, 0.0], [0.4, -1.1, 2.3]];
    sizes.iter().flat_map(move |&size| turns.map(|angles| Variant { size, angles }))
}

impl Variant {
    pub fn turn<S: Dim>(self) -> S::Rotation {
        S::about(self.angles)
    }

    /// Turned, but not scaled.
    pub fn along<S: Dim>(self, xyz: [f32; 3]) -> S::Vector {
        self.turn::<S>() * S::vector(xyz)
    }

    pub fn at<S: Dim>(self, xyz: [f32; 3]) -> S::Vector {
        self.along::<S>(xyz) * self.size
    }

    /// Nothing sleeps in it, since that would hide a slow creep.
    pub fn world<S: Dim>(self, gravity: f32) -> World<S> {
        World::new(sleepless().gravity(self.along::<S>([0.0, -gravity, 0.0]))).unwrap()
    }

    /// With a floor of thirty times the size to each side.
    pub fn floored<S: Dim>(self) -> World<S> {
        let mut world = self.world(G);
        world.add(self.body(slab(30.0 * self.size), [0.0; 3]).kind(BodyKind::Fixed)).unwrap();
        world
    }

    pub fn body<S: Dim>(self, collider: impl Into<Collider<S>>, position: [f32; 3]) -> Body<S> {
        Body::dynamic().position(self.at::<S>(position)).rotation(self.turn::<S>()).collider(collider)
    }

    pub fn cuboid<S: Dim>(self, half_extents: [f32; 3]) -> Shape<S> {
        cuboid(half_extents.map(|half| half * self.size))
    }
}

/// Gathers the cases whose figure is beyond its bound, and fails with all of them at the end.
#[derive(Default)]
#[must_use]
pub struct Tally {
    count: usize,
    misses: Vec<String>,
}

impl Tally {
    pub fn check(&mut self, figure: f32, bound: f32, case: impl Debug) {
        self.count += 1;
        if !(..=bound).contains(&figure) {
            self.misses.push(format!("{figure} is above {bound}: {case:?}"));
        }
    }

    #[track_caller]
    pub fn finish(self) {
        let shown = self.misses.iter().step_by(self.misses.len().div_ceil(12).max(1)).cloned().collect::<Vec<_>>();
        assert!(
            self.count > 0 && self.misses.is_empty(),
            "{} of {}:\n{}",
            self.misses.len(),
            self.count,
            shown.join("\n")
        );
    }
}

/// The greatest value of a figure over some steps.
pub fn worst<S: Dim>(world: &mut World<S>, steps: u32, mut figure: impl FnMut(&World<S>) -> f32) -> f32 {
    (0..steps).fold(0.0, |worst: f32, _| {
        world.run(1);
        Some(figure(world)).filter(|figure| !(..=worst).contains(figure)).unwrap_or(worst)
    })
}
