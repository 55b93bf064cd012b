//! What happened, gathered while edits and the step run and shown when the step is done.

mod kinds;

use crate::WorldSpace;
use crate::bodies::Bodies;
use alloc::vec::Vec;
use carom_math::Space;
use carom_math::internal::reused;
use carom_narrow::ColliderId;
use carom_narrow::internal::Colliders;

pub use kinds::{BodyEvent, ContactEvent, ImpactEvent, JointEvent, Party, SensorEvent};

macro_rules! events {
    ($($(#[$doc:meta])* $list:ident: $event:ty,)*) => {
        /// What happened in the last step, or in the last frame of a [`Clock`](crate::Clock), and in the edits before it.
        ///
        /// Each list is in the order of the steps. Where one step has the same thing in two lists that are opposites,
        /// beginning came before ending, entering before leaving, and waking before falling asleep.
        ///
        /// ```
        /// use carom_dynamics::d2::*;
        ///
        /// let mut world = World::default();
        /// world.add(Body::fixed().position([0.0, -1.0]).collider(Shape::cuboid([50.0, 1.0])?))?;
        /// let egg = world.add(Body::dynamic().position([0.0, 1.0]).collider(Shape::ball(0.03)?))?;
        /// for _ in 0..60 {
        ///     world.step(1.0 / 60.0)?;
        ///     // Taken events leave the world free to be edited.
        ///     if world.take_events().impacts().iter().any(|impact| impact.speed > 3.0) {
        ///         world.remove(egg)?;
        ///     }
        /// }
        /// assert!(world.body(egg).is_err());
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Debug)]
        pub struct Events<S: Space> {
            $(pub(crate) $list: Vec<$event>,)*
        }

        reused!([S: Space] Events<S> { $($list),* });

        impl<S: Space> Default for Events<S> {
            fn default() -> Self {
                Self { $($list: Vec::new(),)* }
            }
        }

        impl<S: Space> Events<S> {
            $($(#[$doc])* pub fn $list(&self) -> &[$event] {
                &self.$list
            })*

            pub(crate) fn clear(&mut self) {
                $(self.$list.clear();)*
            }

            fn take_over(&mut self, later: &mut Self) {
                $(take_over(&mut self.$list, &mut later.$list);)*
            }
        }
    };
}

events! {
    /// Colliders that came within 5 mm of each other, or first pushed each other.
    contacts_began: ContactEvent,
    /// Every contact that began also ends, be it by a removal or another edit.
    contacts_ended: ContactEvent,
    /// Colliders that came to overlap a sensor, or that crossed it within the step.
    sensors_entered: SensorEvent,
    /// Every collider that entered a sensor also leaves it, be it by a removal or another edit.
    sensors_left: SensorEvent,
    /// Colliders that met hard.
    impacts: ImpactEvent<S>,
    /// Joints that carried more than they could, and are gone.
    joints_broke: JointEvent<S>,
    /// Dynamic bodies that woke.
    woke: BodyEvent,
    /// Dynamic bodies that fell asleep.
    fell_asleep: BodyEvent,
    /// The bodies that the step moved, and those that you gave a pose: all that need drawing anew.
    moved: BodyEvent,
    /// The bodies whose position or velocity grew past 10¹⁵. Each was put back where the step began, and stopped.
    frozen: BodyEvent,
}

fn take_over<T>(list: &mut Vec<T>, later: &mut Vec<T>) {
    if list.is_empty() { core::mem::swap(list, later) } else { list.append(later) }
}

pub(crate) struct Journal<S: Space> {
    /// How many steps are done.
    pub steps: u64,
    pub shown: Events<S>,
    /// Of the step that runs or comes next.
    pub pending: Events<S>,
    /// The ends that edits have caused. That step may take them back.
    pub cut_contacts: Vec<ContactEvent>,
    pub cut_visits: Vec<SensorEvent>,
}

reused!([S: Space] Journal<S> { steps, shown, pending, cut_contacts, cut_visits });

impl<S: Space> Default for Journal<S> {
    fn default() -> Self {
        let (steps, shown, pending, cut_contacts, cut_visits) = Default::default();
        Self { steps, shown, pending, cut_contacts, cut_visits }
    }
}

impl<S: WorldSpace> Journal<S> {
    /// The number of the step that runs or comes next.
    #[inline(always)]
    pub fn step(&self) -> u64 {
        self.steps + 1
    }

    #[inline(always)]
    pub fn about(&self, body: u32, bodies: &Bodies<S>) -> BodyEvent {
        BodyEvent {
            body: bodies.records.key(body).into(),
            user_data: bodies.records[body].user_data,
            step: self.step(),
        }
    }

    /// Ends a step, and adds its events to those that are shown.
    pub fn publish(&mut self) {
        let Events { contacts_began, contacts_ended, sensors_entered, sensors_left, .. } = &mut self.pending;
        settle(&mut self.cut_contacts, contacts_began, contacts_ended, |event| [event.a.collider, event.b.collider]);
        settle(&mut self.cut_visits, sensors_entered, sensors_left, |event| {
            [event.sensor.collider, event.visitor.collider]
        });
        self.shown.take_over(&mut self.pending);
        self.steps += 1;
    }
}

/// What an edit cut off and the step began again has not changed, and is not told. The other cuts are ends.
fn settle<E>(cuts: &mut Vec<E>, begins: &mut Vec<E>, ends: &mut Vec<E>, key: impl Fn(&E) -> [ColliderId; 2]) {
    if cuts.is_empty() {
        return;
    }
    cuts.sort_unstable_by_key(&key);
    begins.sort_unstable_by_key(&key);
    let is_in = |list: &[E], event: &E| list.binary_search_by_key(&key(event), &key).is_ok();
    ends.extend(cuts.extract_if(.., |cut| !is_in(begins, cut)));
    begins.retain(|begin| !is_in(cuts, begin));
    cuts.clear();
}

#[inline]
pub(crate) fn party<S: WorldSpace>(collider: u32, scene: &Colliders<S>, bodies: &Bodies<S>) -> Party {
    let (seen, body) = (scene.candidate(collider, 0), bodies.colliders[collider as usize].body);
    Party {
        body: seen.body,
        collider: seen.collider,
        body_data: bodies.records[body].user_data,
        collider_data: seen.user_data,
    }
}
