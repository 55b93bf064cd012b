//! Which colliders a query sees.

use crate::ids::Key;
use crate::{BodyId, ColliderId};
use core::fmt;
use core::panic::RefUnwindSafe;

/// A collider that a query has come upon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its body. In a [`Scene`](crate::Scene), each collider is a body of its own.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The collider's user data.
    pub user_data: u64,
    /// Which shape of the query's group came upon it; 0 if there is no group.
    pub probe: usize,
}

/// Which colliders a query sees. By default it sees all but sensors.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let mut scene = Scene::default();
/// scene.add(Shape::ball(1.0)?, [3.0, 0.0, 0.0], 1)?;
/// scene.add(Shape::ball(1.0)?, [6.0, 0.0, 0.0], 2)?;
///
/// let is_even = |candidate: Candidate| candidate.user_data % 2 == 0;
/// let hit = scene.cast_ray(Ray::new(Vec3::ZERO, Vec3::X)?, Filter::default().accept(&is_even));
/// assert_eq!(hit.map(|hit| hit.distance), Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// It sees a collider that is a member of one of these layers. With all bits set it also sees those in none.
    pub layers: u64,
    /// It does not see this body.
    pub exclude: Option<BodyId>,
    /// It does not see this collider.
    pub exclude_collider: Option<ColliderId>,
    /// It does not see these bodies.
    pub exclude_all: &'a [BodyId],
    /// Whether it sees sensors. By default it does not.
    pub sensors: bool,
    /// Whether rays and sweeps pass a one-way collider if they first meet it from another side than the one from which
    /// it blocks. By default they do. Other queries see all of it.
    pub one_way: bool,
    /// It does not see what this says no to. It is asked before any geometry is looked at, and may be asked more than once.
    pub accept: Option<&'a (dyn Fn(Candidate) -> bool + Sync + RefUnwindSafe)>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        let (exclude, exclude_collider, accept) = (None, None, None);
        Self { layers: u64::MAX, exclude, exclude_collider, exclude_all: &[], sensors: false, one_way: true, accept }
    }
}

impl<'a> Filter<'a> {
    /// Sets [`layers`](Self#structfield.layers).
    #[must_use]
    pub fn layers(self, layers: u64) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`exclude`](Self#structfield.exclude), in place of the body that it held. For several, see
    /// [`Self::exclude_all`].
    #[must_use]
    pub fn exclude(self, body: BodyId) -> Self {
        Self { exclude: Some(body), ..self }
    }

    /// Sets [`exclude_collider`](Self#structfield.exclude_collider).
    #[must_use]
    pub fn exclude_collider(self, collider: ColliderId) -> Self {
        Self { exclude_collider: Some(collider), ..self }
    }

    /// Sets [`exclude_all`](Self#structfield.exclude_all).
    #[must_use]
    pub fn exclude_all(self, bodies: &'a [BodyId]) -> Self {
        Self { exclude_all: bodies, ..self }
    }

    /// Sets [`sensors`](Self#structfield.sensors).
    #[must_use]
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Sets [`one_way`](Self#structfield.one_way).
    #[must_use]
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Sets [`accept`](Self#structfield.accept).
    #[must_use]
    pub fn accept(self, accept: &'a (dyn Fn(Candidate) -> bool + Sync + RefUnwindSafe)) -> Self {
        Self { accept: Some(accept), ..self }
    }

    #[inline]
    pub(super) fn sees(&self, candidate: Candidate, member_of: u64) -> bool {
        let is_its_body = |&body: &BodyId| Key::from(body).is_same(candidate.body.into());
        (self.layers == u64::MAX || self.layers & member_of != 0)
            && !self.exclude.as_ref().is_some_and(is_its_body)
            && !self.exclude_collider.is_some_and(|id| Key::from(id).is_same(candidate.collider.into()))
            && !self.exclude_all.iter().any(is_its_body)
            && self.accept.is_none_or(|accept| accept(candidate))
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut filter = f.debug_struct("Filter");
        filter.field("layers", &self.layers).field("exclude", &self.exclude);
        filter.field("exclude_collider", &self.exclude_collider).field("exclude_all", &self.exclude_all);
        filter.field("sensors", &self.sensors).field("one_way", &self.one_way).finish_non_exhaustive()
    }
}
