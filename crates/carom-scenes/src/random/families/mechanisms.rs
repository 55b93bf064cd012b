//! Bodies on joints of every kind: linkages with loops, long levers, tumbling assemblies and driven four-bars.

use carom_math::d3::*;

use super::joints::Style;
use crate::random::draft::{Draft, Drawn, GRAVITY, MASS_RATIO};
use crate::random::joint::{Axis, Motor};
use crate::random::shapes::{cuboid, palette, shape};

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    match draft.dice.count(0..=9) {
        0..=4 => linkage(draft),
        5..=7 => lever(draft),
        8 => tumbler(draft),
        _ => four_bar(draft),
    }
}

/// The outline of a tree of bodies.
struct Tree {
    links: usize,
    loops: usize,
    /// The distance from a body to its parent, in meters, and a body's size as a share of that.
    length: f32,
    girth: f32,
    /// Where between its parent and itself a body has its joint, at the most.
    pivot: f32,
    is_anchored: bool,
    collides: bool,
}

fn linkage(draft: &mut Draft) -> Drawn {
    draft.scenario.subject = "linkage";
    let dice = &mut draft.dice;
    let (links, loops, collides) = (dice.count(2..=12), dice.count(0..=7).saturating_sub(2), dice.chance(0.5));
    let (length, girth, is_anchored) = (dice.log(0.05, 3.0), dice.range(0.3, 0.8), !collides || dice.chance(0.6));
    grow(draft, &Tree { links, loops, length, girth, pivot: 0.8, is_anchored, collides })
}

/// Small bodies far from their joints.
fn lever(draft: &mut Draft) -> Drawn {
    draft.scenario.subject = "lever";
    let dice = &mut draft.dice;
    let (links, length, girth) = (dice.pick(&[1, 1, 2, 3]), dice.log(0.3, 5.0), dice.log(0.01, 0.2));
    grow(draft, &Tree { links, loops: 0, length, girth, pivot: 0.0, is_anchored: true, collides: false })
}

/// An assembly that spins as one without gravity. In 3D its bodies may be locked about an axis.
fn tumbler(draft: &mut Draft) -> Drawn {
    draft.scenario.subject = "tumbler";
    let dice = &mut draft.dice;
    let (links, loops, length) = (dice.pick(&[2, 2, 3, 5]), dice.count(0..=1), dice.log(0.1, 2.0));
    let (mut spin, is_flat) = (dice.spin(1.0).normalize_or(Vec3::Z) * dice.log(0.5, 15.0), dice.is_flat);
    let lock = dice.maybe(0.6, |dice| dice.count(0..=2)).filter(|_| !is_flat);
    lock.into_iter().for_each(|axis| spin[axis] = 0.0);
    grow(draft, &Tree { links, loops, length, girth: 0.8, pivot: 0.8, is_anchored: false, collides: false })?;
    draft.scenario.gravity = 0.0;
    for (body, solid) in draft.scenario.bodies.iter_mut().zip(&draft.solids) {
        (body.velocity, body.spin) = (spin.cross(body.pose.transform_point(solid.center)), spin);
        body.locked_rotation = lock;
    }
    Ok(())
}

fn grow(draft: &mut Draft, tree: &Tree) -> Drawn {
    let dice = &mut draft.dice;
    let (palette, heaviest) = (palette(dice), dice.log(1.0, 1000.0) * tree.length * tree.length);
    let ratio = dice.pick(&[3.0, 30.0, 300.0, MASS_RATIO]);
    let [springs, motors] = [(); 2].map(|()| dice.pick(&[0.0, 0.0, 0.5]));
    let span = tree.length * (2.0 + 0.5 * tree.links as f32);
    let root = Vec3::Y * if tree.collides { span * dice.range(0.3, 1.0) } else { 0.0 };
    if tree.collides {
        draft.room(span, 2.0 * span, 0.1)?;
    }

    let mut members = Vec::from_iter(tree.is_anchored.then(|| draft.anchor(root)).transpose()?);
    let (mut edges, mut weight) = (Vec::new(), 0.0);
    let place = |draft: &Draft, body: usize| draft.scenario.bodies[body].pose.position;
    for _ in 0..tree.links {
        for _ in 0..10 {
            let parent =
                members.last().map(|&last| if draft.dice.chance(0.7) { last } else { draft.dice.pick(&members) });
            let way = draft.dice.direction() * (tree.length * draft.dice.range(0.7, 1.3));
            let position = parent.map_or(root, |parent| place(draft, parent) + way);
            let (geometry, rotation) =
                (shape(&mut draft.dice, &palette, tree.length * tree.girth), draft.dice.rotation());
            let mut link = draft.candidate(geometry, Pose::new(position, rotation))?;
            (link.body.mass, link.body.collides) = (heaviest / draft.dice.log(1.0, ratio), tree.collides);
            let is_indoors = (position - Vec3::Y * span).abs().max_element() < span;
            if !tree.collides || (is_indoors && draft.has_room(&link)?) {
                weight += GRAVITY * link.body.mass;
                let link = draft.add(link);
                members.push(link);
                edges.extend(parent.map(|parent| [parent, link]));
                break;
            }
        }
    }
    let wanted = edges.len() + tree.loops;
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| draft.dice.pick(&members));
        let distance = place(draft, a).distance(place(draft, b)) / tree.length;
        if edges.len() < wanted && a < b && !edges.contains(&[a, b]) && (0.3..2.5).contains(&distance) {
            edges.push([a, b]);
        }
    }
    let style = Style { springs, motors, length: tree.length, weight };
    for [a, b] in edges {
        let point = place(draft, a).lerp(place(draft, b), tree.pivot * draft.dice.range(0.25, 1.0));
        style.join(draft, [a, b], point);
    }
    Ok(())
}

/// A crank and a rocker. The crank is the shortest bar by far, so it makes whole turns (Grashof's condition).
fn four_bar(draft: &mut Draft) -> Drawn {
    draft.scenario.subject = "four-bar";
    let dice = &mut draft.dice;
    let (crank, speed, mass) = (dice.log(0.03, 1.0), dice.log(1.0, 30.0), dice.log(0.1, 10.0));
    let (base, top) = (dice.range(3.0, 4.0), dice.range(2.5, 3.5));
    let pins =
        [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [base - 0.5, top, 0.0], [base, 0.0, 0.0]].map(|it| Vec3::from(it) * crank);
    let ground = draft.anchor(Vec3::ZERO)?;
    let (mut chain, mut total) = (vec![ground], 0.0);
    for ends in pins.windows(2) {
        let (along, mass) = (ends[1] - ends[0], mass * draft.dice.log(1.0, 30.0));
        let pose =
            Pose::new(ends[0].lerp(ends[1], 0.5), Quat::from_axis_angle(Vec3::Z, libm::atan2f(along.y, along.x)));
        let bar = draft.part(cuboid([0.5 * along.length(), 0.1 * crank, 0.1 * crank]), pose, Some(mass))?;
        draft.scenario.bodies[bar].collides = false;
        chain.push(bar);
        total += mass;
    }
    chain.push(ground);
    let max_force = total * crank * (GRAVITY + crank * speed * speed) * draft.dice.log(0.3, 3.0);
    for (index, (pair, pin)) in chain.windows(2).zip(pins).enumerate() {
        let motor = (index == 0).then_some(Motor { target: None, speed, max_force });
        draft.hinge([pair[0], pair[1]], pin, Axis { motor, ..Axis::FREE });
    }
    Ok(())
}
