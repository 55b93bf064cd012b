//! Where the awake bodies are headed, so that they are paired with all that they may meet in a step.

use crate::WorldSpace;
use crate::bodies::{Bodies, ColliderRecord, Shift, Velocity, chain};
use crate::contacts::tumble;
use crate::crew::{Crew, Outputs, Shared};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar};
use carom_narrow::internal::{Colliders, Way};
use carom_shapes::Aabb;

/// So many bodies are worth a share of their own.
const GRAIN: usize = 256;

/// What one share of the bodies has to tell.
pub(crate) struct Outlook<S: WorldSpace> {
    boxes: Vec<(u32, Aabb<S>)>,
    strays: Vec<u32>,
}

impl<S: WorldSpace> Default for Outlook<S> {
    fn default() -> Self {
        Self { boxes: Vec::new(), strays: Vec::new() }
    }
}

/// Notes the velocities that the step begins with, and has each box hold the way that they lead. Lists as `strays` the
/// bodies that will not go on as they did.
#[inline(never)]
pub(crate) fn foresee<S: WorldSpace>(
    (outputs, strays): (&mut Outputs<Outlook<S>>, &mut Vec<u32>),
    (bodies, scene): (&mut Bodies<S>, &mut Colliders<S>),
    dt: S::Scalar,
    crew: &Crew,
) {
    let (Bodies { records, colliders, awake, shifts, courses, rows, .. }, margin) = (bodies, scene.tolerances().margin);
    let (rows, courses, (posed, fitter)) = (&rows.shared(crew), Shared::new(courses, crew), scene.open());
    let posed = Shared::new(posed, crew);
    crew.split(awake.len(), GRAIN, outputs, |range, outlook| {
        for &body in &awake[range] {
            let (velocity, extent) = (rows.velocities.with(body, |it| *it), rows.extents.with(body, |it| *it));
            let course = Shift { travel: velocity.linear * dt, swing: velocity.angular.length() * extent.reach * dt };
            rows.approaches.with(body, |approach| *approach = velocity);
            courses.with(body, |old| *old = course);
            let (last, leeway) = (shifts[body as usize], extent.leeway(margin));
            if course.travel.length() + course.swing <= leeway * of(0.5) {
                continue;
            }
            let surprise = (course.travel - last.travel).length() + (course.swing - last.swing).at_least(Scalar::ZERO);
            outlook.strays.extend((surprise > leeway).then_some(body));
            let center = rows.poses.with(body, |pose| pose.position);
            for index in chain(records[body].first_collider, |index| colliders[index as usize].next) {
                let bounds = posed.with_slot(index, |posed| {
                    fitter.cover(index, posed, &way(&colliders[index as usize], (posed.pose(), center), velocity, dt))
                });
                outlook.boxes.extend(bounds.map(|bounds| (index, bounds)));
            }
        }
    });
    strays.clear();
    for outlook in outputs.finish() {
        outlook.boxes.drain(..).for_each(|(index, bounds)| scene.set_box(index, bounds));
        strays.append(&mut outlook.strays);
    }
}

/// The way of a collider that is at `from`, on a body whose `center` of mass keeps its velocity for `time`.
#[inline(always)]
pub(crate) fn way<S: WorldSpace>(
    collider: &ColliderRecord<S>,
    (from, center): (Pose<S>, S::Vector),
    velocity: Velocity<S>,
    time: S::Scalar,
) -> Way<S> {
    let swing = tumble::<S>(velocity.angular, &collider.size, from.rotation).length() * collider.size.reach * time;
    Way { from, travel: velocity.linear * time, swing, ball: (center, collider.size.outer_radius) }
}
