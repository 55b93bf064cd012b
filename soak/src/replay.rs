//! The replay page of a run in any engine. A carom world that never steps is posed after it, and recorded.

use anyhow::Result;
use carom_math::{D2, D3};
use carom_scenes::random::{Role, Scenario};
use carom_scenes::{Dimension, Translate};
use carom_view::{Overlays, Recorder};

use crate::carom::Carom;
use crate::describe;
use crate::engine::{Engine, Simulation};
use crate::laws::cheap_laws_and;
use crate::moment::Moment;
use crate::run::observe;

/// The page, as HTML.
pub fn replay(engine: &Engine, scenario: &Scenario, title: &str, caption: &str) -> Result<String> {
    match scenario.dimension {
        Dimension::Two => record::<D2<f32>>(engine, scenario, title, caption),
        Dimension::Three => record::<D3<f32>>(engine, scenario, title, caption),
    }
}

fn record<S: Translate>(engine: &Engine, scenario: &Scenario, title: &str, caption: &str) -> Result<String> {
    let (mut puppet, start) = (Carom::<S>::new(scenario)?, Moment::start(scenario)?);
    let has_ground = start.solids.iter().any(|solid| solid.thickness.is_infinite());
    // In 3D the walls would hide all that happens.
    let is_hidden = |index: usize| match scenario.bodies[index].role {
        Role::Wall | Role::Partition => !start.is_flat(),
        Role::Floor => has_ground && !start.is_flat() && start.solids[index].thickness.is_finite(),
        _ => false,
    };
    let (hidden, shown): (Vec<_>, Vec<_>) = (0..scenario.bodies.len()).partition(|&index| is_hidden(index));
    hidden.into_iter().try_for_each(|index| puppet.world.remove(puppet.bodies[index]))?;

    let mut recorder =
        Recorder::with_overlays(&puppet.world, Overlays::default().joints(true)).title(title).caption(caption);
    shown.iter().for_each(|&index| recorder.set_name(puppet.bodies[index], describe::body(&start, index)));
    let mut shapes: Vec<_> = scenario.bodies.iter().map(|body| body.geometry.clone()).collect();
    observe(engine, scenario, &cheap_laws_and(None), |now, _| {
        for &index in &shown {
            let body = &now.scenario.bodies[index];
            if shapes[index] != body.geometry {
                shapes[index] = body.geometry.clone();
                puppet.set_shape(index, body)?;
            }
            puppet.teleport(index, body.pose)?;
        }
        Ok(recorder.record(&puppet.world, now.dt)?)
    })?;
    Ok(recorder.to_html())
}
