//! Each query on one shape, run over the colliders that the trees leave in question.

use super::{Candidate, Colliders, Filter, Hit, Key, NearPair, Nearby, Obstacle};
use crate::error::{checked_cutoff, checked_margin, checked_pose, checked_vector};
use crate::piece::{Course, Epa};
use crate::query::nearest::{Found, are_within, nearest};
use crate::query::sweep::{Earliest, Route, Rules, path, steady};
use crate::query::{Item, Probe};
use crate::space::{Precise, convert, widen};
use crate::{Motion, QueryError, QuerySpace, Shape, Sweep, SweepOptions};
use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Linear, Pose, Real, Scalar, Vector};
use carom_shapes::Ray;
use carom_shapes::internal::aabb;

/// One shape of a query's group.
#[derive(Clone, Copy)]
pub(crate) struct Probing<'a, S: QuerySpace> {
    pub colliders: &'a Colliders<S>,
    pub filter: &'a Filter<'a>,
    pub shape: &'a Shape<S>,
    pub probe: usize,
}

/// For a collider, its shape and its pose: the new limit.
type Visit<'a, S> = &'a mut dyn FnMut(Candidate, &Shape<S>, Pose<S>) -> Option<f64>;

/// Visits what `filter` sees and costs at most the limit.
fn each<S: QuerySpace>(
    colliders: &Colliders<S>,
    (filter, number): (&Filter<'_>, usize),
    probe: Probe<S>,
    mut limit: f64,
    visit: Visit<'_, S>,
) {
    for tree in colliders.trees() {
        probe.search(tree, limit, &mut |index| {
            if let Some(candidate) = colliders.seen(index, filter, number) {
                let (shape, pose) = colliders.posed(index);
                limit = visit(candidate, shape, pose).unwrap_or(limit);
            }
            limit
        });
    }
}

/// Whether a cast goes on through a one-way collider that it has met where its outward normal is `normal`.
fn passes<S: QuerySpace>(colliders: &Colliders<S>, filter: &Filter<'_>, met: Candidate, normal: S::Vector) -> bool {
    filter.one_way && !colliders.blocks(Key::from(met.collider).index, normal)
}

/// The first hit, or with `all` the first on each collider.
pub(crate) fn ray<S: QuerySpace>(
    colliders: &Colliders<S>,
    ray: Ray<S>,
    hollow: bool,
    filter: &Filter<'_>,
    mut all: Option<&mut Vec<Hit<S>>>,
) -> Option<Hit<S>> {
    let (probe, mut first) = (Probe::Cast(aabb(ray.origin(), ray.origin()), ray.direction()), None::<Hit<S>>);
    each(colliders, (filter, 0), probe, ray.max_distance().to_f64(), &mut |candidate, shape, pose| {
        let limit = first.map_or(ray.max_distance(), |first| first.distance);
        let hit = Hit::new(colliders, candidate, S::cast_ray(shape, pose, ray, limit, hollow)?);
        // A ray that starts inside a one-way collider is on its way through.
        let met = if hit.distance > Scalar::ZERO && hit.normal.dot(ray.direction()) < Scalar::ZERO {
            hit.normal
        } else {
            Vector::ZERO
        };
        if passes(colliders, filter, candidate, met) {
            return None;
        }
        match &mut all {
            Some(all) => all.push(hit),
            None if first.is_none_or(|first| is_before(&hit, &first)) => first = Some(hit),
            None => {}
        }
        first.map(|first| first.distance.to_f64())
    });
    let order =
        |a: &Hit<S>, b: &Hit<S>| a.distance.to_f64().total_cmp(&b.distance.to_f64()).then(a.collider.cmp(&b.collider));
    all.into_iter().for_each(|all| all.sort_unstable_by(order));
    first
}

/// Ties break by id, and so do not depend on how the trees have grown.
fn is_before<S: QuerySpace>(a: &Hit<S>, b: &Hit<S>) -> bool {
    (a.distance, a.collider) < (b.distance, b.collider)
}

pub(crate) fn point<S: QuerySpace>(
    colliders: &Colliders<S>,
    point: S::Vector,
    cutoff: S::Scalar,
    filter: &Filter<'_>,
) -> Result<Option<Hit<S>>, QueryError> {
    let at = Pose { position: convert(checked_vector("a point", point)?), ..Pose::IDENTITY };
    let (cutoff, mut best) = (checked_cutoff(cutoff)?, None::<Hit<S>>);
    each(colliders, (filter, 0), Probe::near(&Item::point(), at), cutoff, &mut |candidate, shape, pose| {
        let hit = Hit::new(
            colliders,
            candidate,
            S::project(shape, pose, point, best.map_or(cutoff, |best| best.distance.to_f64()))?,
        );
        best = best.filter(|best| is_before(best, &hit)).or(Some(hit));
        Some(hit.distance.to_f64())
    });
    Ok(best)
}

impl<S: QuerySpace> Probing<'_, S> {
    /// Visits the colliders within the cutoff, which `visit` gives anew.
    fn near(&self, pose: Pose<Precise<S>>, mut cutoff: f64, visit: &mut dyn FnMut(Candidate, Found<S>) -> f64) {
        let (item, epa) = (Item::whole(self.shape), &mut Epa::default());
        each(
            self.colliders,
            (self.filter, self.probe),
            Probe::near(&item, pose),
            cutoff,
            &mut |candidate, shape, other| {
                let found =
                    nearest([&item, &Item::whole(shape)], pose.inverse_times(widen(other)), Vector::ZERO, cutoff, epa)?;
                cutoff = visit(candidate, found);
                Some(cutoff)
            },
        );
    }
}

pub(crate) fn near<S: QuerySpace>(
    probing: Probing<'_, S>,
    pose: Pose<S>,
    cutoff: f64,
    visit: &mut dyn FnMut(Nearby<S>) -> f64,
) -> Result<(), QueryError> {
    let (pose, mut result) = (widen(checked_pose(pose)?), Ok(()));
    probing.near(pose, cutoff, &mut |candidate, found| {
        let limit = found.in_world(pose).map(|separation| visit(Nearby::new(candidate, separation)));
        limit.map_err(|error| result = Err(error)).unwrap_or(f64::NAN)
    });
    result
}

/// Visits the colliders within `margin` until `visit` says that it is done. Whether it did.
pub(crate) fn within<S: QuerySpace>(
    Probing { colliders, filter, shape, probe }: Probing<'_, S>,
    pose: Pose<S>,
    margin: f64,
    visit: &mut dyn FnMut(Candidate) -> bool,
) -> Result<bool, QueryError> {
    let (item, pose, mut is_done) = (Item::whole(shape), widen(checked_pose(pose)?), false);
    each(colliders, (filter, probe), Probe::near(&item, pose), margin, &mut |candidate, shape, other| {
        is_done =
            are_within([&item, &Item::whole(shape)], pose.inverse_times(widen(other)), margin) && visit(candidate);
        is_done.then_some(f64::NAN)
    });
    Ok(is_done)
}

pub(crate) fn motion<S: QuerySpace>(
    probing: Probing<'_, S>,
    motion: &Motion<'_, S>,
    options: SweepOptions<S>,
    earliest: &mut Earliest<Obstacle<S>>,
) -> Result<(), QueryError> {
    let (rules, route, item) = (Rules::new(options)?, motion.route()?, Item::whole(probing.shape));
    let Route::Steady(course) = route else {
        let found = path::creep(route.speed(&item), item.size(), rules, earliest.limit, &mut |fraction, cutoff| {
            let (pose, mut best) = (route.at(fraction)?, None);
            probing.near(pose, cutoff, &mut |candidate, found| {
                let (distance, impact) = (found.gap.distance, found.impact(fraction, pose));
                if !passes(probing.colliders, probing.filter, candidate, -impact.normal) {
                    best = Some((distance, Obstacle::new(candidate, impact)));
                }
                best.map_or(cutoff, |(distance, _)| distance)
            });
            Ok(best)
        })?;
        earliest.include(found, |obstacle| obstacle);
        return Ok(());
    };
    let still = |start| Course { start, travel: Vector::ZERO, turn: Zeroable::zeroed() };
    let probe = steady::flight(&item, &course, (Pose::IDENTITY, &still(Pose::IDENTITY)), rules.margin);
    each(probing.colliders, (probing.filter, probing.probe), probe, earliest.limit, &mut |candidate, shape, pose| {
        let found = steady::sweep([probing.shape, shape], [&course, &still(widen(pose))], rules, earliest.limit);
        if !matches!(found.outcome, Sweep::Hit(hit) if passes(probing.colliders, probing.filter, candidate, -hit.normal))
        {
            earliest.include(found, |impact| Obstacle::new(candidate, impact));
        }
        Some(earliest.limit)
    });
    Ok(())
}

pub(crate) fn pairs<S: QuerySpace>(
    colliders: &Colliders<S>,
    margin: S::Scalar,
    filter: &Filter<'_>,
    pairs: &mut Vec<NearPair<S>>,
) -> Result<(), QueryError> {
    let (margin, mut result, epa) = (checked_margin(margin)?, Ok(()), &mut Epa::default());
    for index in colliders.indices() {
        let Some(a) = colliders.seen(index, filter, 0) else { continue };
        let (layers, (shape, pose)) = (colliders.layers(index), colliders.posed(index));
        let (item, pose) = (Item::whole(shape), widen(pose));
        each(colliders, (filter, 0), Probe::near(&item, pose), margin, &mut |b, shape, other| {
            let other_layers = || colliders.layers(Key::from(b.collider).index);
            if a.collider < b.collider && a.body != b.body && layers.touches(other_layers()) {
                let found =
                    nearest([&item, &Item::whole(shape)], pose.inverse_times(widen(other)), Vector::ZERO, margin, epa)?;
                match found.in_world(pose) {
                    Ok(separation) => pairs.push(NearPair { a, b, separation }),
                    Err(error) => result = Err(error),
                }
            }
            None
        });
    }
    result
}
