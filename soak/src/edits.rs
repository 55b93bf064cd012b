//! Makes an edit, unless it would put one body into another. That depends on where an engine has moved them.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Change, Edit, Solid};

use crate::engine::Simulation;
use crate::moment::Moment;

/// The moment after the edit, or `None` if it was left out.
pub(crate) fn make(edit: &Edit, before: &Moment, simulation: &mut dyn Simulation) -> Result<Option<Moment>> {
    let (mut after, index) = (before.clone(), edit.body);
    let (body, assembly) = (&mut after.scenario.bodies[index], before.scenario.assembly(index));
    match edit.change {
        Change::Teleport(pose) => {
            // An assembly is shifted and not turned, so that its velocities still fit its joints.
            let way = pose.position - body.pose.position;
            if assembly.len() == 1 {
                body.pose.rotation = pose.rotation;
            }
            assembly.iter().for_each(|&member| after.scenario.bodies[member].pose.position += way);
            if !has_room(&after, &assembly)? {
                return Ok(None);
            }
            assembly.iter().try_for_each(|&member| simulation.teleport(member, after.in_world(after.pose(member))))?;
        }
        Change::Tear(way) => simulation.teleport(index, before.in_world(Pose::from(way) * body.pose))?,
        Change::Mass(mass) => {
            body.mass = mass;
            simulation.set_mass(index, body)?;
        }
        Change::Shape(ref geometry) => {
            (body.geometry, after.solids[index]) = (geometry.clone(), Solid::new(before.scenario.dimension, geometry)?);
            if !lift(&mut after, index, if assembly.len() == 1 { 8 } else { 0 })? {
                return Ok(None);
            }
            if after.pose(index) != before.pose(index) {
                simulation.teleport(index, after.in_world(after.pose(index)))?;
            }
            simulation.set_shape(index, &after.scenario.bodies[index])?;
        }
        Change::Kind(kind) => {
            body.kind = kind;
            simulation.set_kind(index, kind)?;
        }
    }
    after.update(&simulation.motions());
    Ok(Some(after))
}

/// Lifts a body by a quarter of its reach, up to so many `times`, and says whether it has room then.
fn lift(moment: &mut Moment, body: usize, times: usize) -> Result<bool> {
    for _ in 0..=times {
        if has_room(moment, &[body])? {
            return Ok(true);
        }
        moment.scenario.bodies[body].pose.position.y += 0.25 * moment.solids[body].reach;
    }
    Ok(false)
}

/// Whether these bodies are in the room, above its floor, and clear of all others.
fn has_room(moment: &Moment, group: &[usize]) -> Result<bool> {
    let (bodies, room) = (&moment.scenario.bodies, moment.scenario.room);
    for &body in group.iter().filter(|&&body| bodies[body].collides) {
        let center = moment.center(body);
        if room.is_some_and(|[least, most]| center != center.max(least).min(most)) {
            return Ok(false);
        }
        for other in (0..bodies.len()).filter(|other| bodies[*other].collides && !group.contains(other)) {
            let (solid, local) = (&moment.solids[other], moment.pose(other).inverse_transform_point(center));
            let is_below = solid.thickness.is_infinite() && solid.ray_distance(local, Vec3::Y)?.is_some();
            if is_below || moment.distance(body, other, 0.0)?.is_some() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
