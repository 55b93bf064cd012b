//! The substeps of one tier (Erin Catto's "soft step", after Macklin and others, "Small Steps in Physics Simulation").
//!
//! Each substep pushes softly, moves the bodies, and then relaxes rigidly, so that the push corrects positions and leaves
//! no speed behind. Everything here runs in lanes.

use super::movers::Movers;
use super::{Linked, Solver};
use crate::WorldSpace;
use crate::constants::{CALM_NEED, WARM_START_PERIOD};
use crate::constraints::{Constraint, Context, Notes, Timing, each_kind};
use crate::crew::{Crew, Outputs, SharedTable};
use crate::graph::each_bundle;
use alloc::vec::Vec;
use carom_math::internal::of;

/// Moves the bodies of a tier through the step. They are those `listed`, or else all that are awake.
#[inline(never)]
pub(super) fn run<S: WorldSpace>(
    (tier, timing): (u8, Timing<S>),
    (listed, movers): (Option<&[u32]>, &mut Vec<Movers<S::Wide>>),
    Linked { bodies, contacts, joints, .. }: &mut Linked<'_, S>,
    notes: &mut Outputs<Notes>,
    crew: &Crew,
) {
    let (listed, census, has_joints) = (listed.unwrap_or(&bodies.awake), bodies.census, joints.count() > 0);
    let surfaces = census.has_surfaces().then(|| SharedTable::new(&mut contacts.surfaces, crew));
    let context = &Context { rows: bodies.rows.shared(crew), surfaces, timing };
    let Context { rows, timing, .. } = context;
    // The lowest tier cannot move down, so there it does not matter how calm it is.
    let notable: S::Scalar = of(if tier == 0 { 1.0 } else { CALM_NEED });
    macro_rules! pass {
        ($($task:tt)*) => {
            each_kind!(contacts, joints, |graph| {
                each_bundle!(crew, graph.tiers.get_mut(tier as usize), notes, $($task)*)
            })
        };
    }

    movers.resize_with(listed.len().div_ceil(Solver::<S>::WIDTH), Movers::default);
    crew.each(movers, Solver::<S>::GRAIN, |number, movers| {
        movers.begin(Solver::<S>::bodies_of(number, listed), rows, timing);
    });
    pass!(|bundle, owners, _| {
        bundle.prepare(owners, context);
        bundle.warm_start(owners, context);
    });
    for substep in 1..=timing.substeps {
        if substep > 1 {
            let repeats = substep % WARM_START_PERIOD != 1;
            crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.accelerate(repeats, rows, timing));
            if !repeats {
                pass!(|bundle, owners, _| bundle.warm_start(owners, context));
            }
        }
        pass!(|bundle, _, _| bundle.push(context));
        crew.each(movers, Solver::<S>::GRAIN, |_, movers| {
            movers.advance(rows, timing);
            if has_joints {
                movers.turn_responses(rows);
            }
        });
        pass!(|bundle, owners, notes| {
            bundle.relax(owners, context);
            // That is done here, while the bundle is in the cache.
            if substep == timing.substeps {
                let needs = bundle.conclude(owners, context, notes);
                bundle.ends.list_above(needs, notable, &mut notes.needs);
            }
        });
    }
    if census.bouncy > 0 {
        each_bundle!(crew, contacts.graph.tiers.get_mut(tier as usize), notes, |bundle, _, _| bundle
            .bounce(rows, timing));
    }
    crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.finish(rows, timing));
}
