//! Which side of a surface a shape belongs on.
//!
//! A surface pushes a shape to the side that its middle is on, and a thin one may have been pressed in past that. So the
//! surface is told the *way back*: the move of the second body that would undo the overlap.

use super::approach::{Placement, sizes};
use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::constraints::contact::Contact;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_narrow::internal::Colliders;

/// For a pair whose bodies' centers are at `poses`, from the `contacts` that it had.
pub(super) fn way_back<S: WorldSpace>(
    (colliders, poses): ([u32; 2], [Pose<S>; 2]),
    contacts: impl Iterator<Item = Contact<S>> + Clone,
    scene: &Colliders<S>,
    bodies: &Bodies<S>,
) -> S::Vector {
    let contacts = contacts.filter(|contact| !contact.is_expired());
    let depths = contacts.clone().map(|contact| (contact, contact.depth_at(poses)));
    let deepest = depths.reduce(|deepest, next| if next.1 > deepest.1 { next } else { deepest });
    let Some((contact, depth)) = deepest.filter(|&(_, depth)| depth > -S::Scalar::INFINITY) else {
        return Vector::ZERO;
    };
    // Its direction counts even if they do not overlap.
    let known = contact.normal * depth.at_least(contact.half_thickness * of(1e-3));

    // Its points do not show all that has sunk in since, as when a plate slaps down or slides into a slope.
    let sheet = sizes(colliders, bodies).iter().position(|size| size.is_sheet);
    let Some(sheet) = sheet.filter(|_| contact.shift_since_made(poses) > contact.half_thickness) else { return known };
    let placed = |[a, b]: [Pose<S>; 2], way_back: S::Vector| {
        Placement::about([a, Pose { position: b.position + way_back, ..b }], colliders, bodies).colliders
    };
    let made = contact.poses_when_made();
    // One that was foreseen behind another was made where the shape had flown on through that.
    let undone = contacts.fold(S::Vector::ZERO, |way, it| {
        way + it.normal * (it.depth_at(made) - way.dot(it.normal)).at_least(Scalar::ZERO)
    });
    let [then, now] = [placed(made, undone), placed(poses, known)];
    let in_sheet = [then, now].map(|poses| poses[sheet].inverse_times(poses[1 - sheet]));
    let more = now[sheet].rotation * scene.way_back_through([colliders[sheet], colliders[1 - sheet]], in_sheet);
    let more = if sheet == 0 { more } else { -more };
    // It may have come back out.
    if more.dot(contact.normal) < more.length() * of(-0.5) { known } else { known + more }
}
