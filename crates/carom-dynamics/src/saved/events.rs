//! What touches, what is in a sensor, and the events that are shown or are yet to be.

use super::bodies::save_choice;
use super::{Loaded, Reader, Writer, joints};
use crate::state::State;
use crate::{BodyEvent, ContactEvent, Events, ImpactEvent, JointEvent, JointId, Party, SensorEvent, WorldSpace};
use alloc::vec::Vec;
use carom_narrow::internal::Key;

/// Pairs of colliders.
pub(super) struct Meetings {
    /// Those that hold each other up, each with whether its contact has begun.
    pub contacts: Vec<([u32; 2], bool)>,
    /// A sensor and a visitor in it.
    pub visits: Vec<[u32; 2]>,
}

pub(super) fn save<S: WorldSpace>(State { pairs, sensors, journal, .. }: &State<S>, out: &mut Writer) {
    let near = pairs.links.oldest_first().into_iter().map(|pair| pairs.records[pair]);
    out.list(near.filter(|pair| pair.first_contact().is_some()), |out, pair| {
        pair.colliders.into_iter().for_each(|index| out.whole(index));
        out.flags([pair.has_begun]);
    });
    let near = sensors.links.oldest_first().into_iter().map(|visit| sensors.visits[visit]);
    out.list(near.filter(|visit| visit.is_inside), |out, visit| {
        visit.colliders.into_iter().for_each(|it| out.whole(it))
    });
    journal.shown.save(out);
    journal.pending.save(out);
    journal.cut_contacts.save(out);
    journal.cut_visits.save(out);
}

pub(super) fn load<S: WorldSpace>(state: &mut State<S>, input: &mut Reader<'_>) -> Loaded<Meetings> {
    let State { scene, journal, .. } = state;
    let contacts = input.list(|input| Ok((crate::pairs::load_solids(scene, input)?, input.flags::<1>()?[0])))?;
    let visits = input.list(|input| crate::sensors::load_visit(scene, input))?;
    (journal.shown, journal.pending) = (Saved::load(input)?, Saved::load(input)?);
    (journal.cut_contacts, journal.cut_visits) = (Saved::load(input)?, Saved::load(input)?);
    input.require(journal.pending.frozen.is_empty(), "a body is frozen before the step")?;
    Ok(Meetings { contacts, visits })
}

/// Events may name what is gone, so nothing in them is checked.
trait Saved: Sized {
    fn save(&self, out: &mut Writer);
    fn load(input: &mut Reader<'_>) -> Loaded<Self>;
}

/// Saves the fields in the order given, each in one of these ways.
macro_rules! saved {
    ($([$($generics:tt)*] $type:ty { $($field:ident: $way:ident),* })*) => {$(
        impl<$($generics)*> Saved for $type {
            fn save(&self, out: &mut Writer) {
                $(saved!(@save $way, self.$field, out);)*
            }

            fn load(input: &mut Reader<'_>) -> Loaded<Self> {
                Ok(Self { $($field: saved!(@load $way, input)?),* })
            }
        }
    )*};
    (@save nested, $value:expr, $out:ident) => { $value.save($out) };
    (@load nested, $input:ident) => { Saved::load($input) };
    (@save id, $value:expr, $out:ident) => { Key::from($value).save($out) };
    (@load id, $input:ident) => { Key::load($input) };
    (@save optional, $value:expr, $out:ident) => { $out.option($value, Writer::whole) };
    (@load optional, $input:ident) => { $input.option(Reader::whole) };
    (@save $method:ident, $value:expr, $out:ident) => { $out.$method($value) };
    (@load $method:ident, $input:ident) => { $input.$method() };
}

saved! {
    [] Party { body: id, collider: id, body_data: whole, collider_data: whole }
    [] BodyEvent { body: id, user_data: whole, step: whole }
    [] ContactEvent { a: nested, b: nested, step: whole }
    [] SensorEvent { sensor: nested, visitor: nested, step: whole }
    [S: WorldSpace] ImpactEvent<S> {
        a: nested, b: nested, point: numbers, normal: numbers, speed: numbers, impulse: numbers,
        material_a: optional, material_b: optional, step: whole
    }
    [S: WorldSpace] JointEvent<S> {
        joint: nested, user_data: whole, a: id, b: id, force: numbers, torque: numbers, step: whole
    }
    [S: WorldSpace] Events<S> {
        contacts_began: nested, contacts_ended: nested, sensors_entered: nested, sensors_left: nested, impacts: nested,
        joints_broke: nested, woke: nested, fell_asleep: nested, moved: nested, frozen: nested
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self, out: &mut Writer) {
        out.list(self, |out, item| item.save(out));
    }

    fn load(input: &mut Reader<'_>) -> Loaded<Self> {
        input.list(T::load)
    }
}

impl Saved for JointId {
    fn save(&self, out: &mut Writer) {
        self.key.save(out);
        save_choice(&joints::KINDS, self.kind, out);
    }

    fn load(input: &mut Reader<'_>) -> Loaded<Self> {
        Ok(Self::new(Key::load(input)?, input.choice(&joints::KINDS, "a kind of joint")?))
    }
}
