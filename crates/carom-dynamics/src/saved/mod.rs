//! Worlds as bytes. The book has the format.
//!
//! The *durable* part is all that a user has set or can read. Every later release must read it, so what it means may
//! never change: more goes into a new format. The *resume* part is what else decides the next step. Only the release
//! that wrote it reads it, and any other rebuilds it.
//!
//! A world is put together by the code that edits one, and each cache is checked against it.
//!
//! | Module | Job |
//! |---|---|
//! | `bodies`, `joints`, `events` | The durable part |
//! | `resume` | The resume part, with the `saved` of each module that has a cache; and doing without it |

mod bodies;
mod events;
mod joints;
mod resume;

use crate::constants::SUBSTEP_BUDGET;
use crate::state::State;
use crate::{Settings, World, WorldSpace};
use alloc::vec::Vec;
use carom_shapes::LoadError;
use carom_shapes::internal::{Content, deserialize};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use carom_shapes::internal::{Loaded, Reader, Writer};

/// The tag of a resume part. Its last number must grow whenever that part's layout changes.
const ENGINE: &str = concat!(env!("CARGO_PKG_VERSION"), "/12");

/// Saving, with the feature `serde`.
impl<S: WorldSpace> World<S> {
    /// The world as bytes, which are the same on every machine. The threads and the timer are left out.
    ///
    /// This release goes on from them with the same bits, ids and events as this world. Every later one opens them whole,
    /// but has to find the contacts' points and impulses again.
    pub fn to_bytes(&self) -> Vec<u8> {
        S::save(&self.state, true)
    }

    /// The world as bytes, without what only this release can use. They are much fewer than those of
    /// [`Self::to_bytes`], and suit a saved game or a level.
    pub fn to_durable_bytes(&self) -> Vec<u8> {
        S::save(&self.state, false)
    }

    /// A saved world, on 1 thread. Time and memory are about those of adding its shapes and bodies.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, altered, invalid, of another dimension or precision, or of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        S::load(bytes).map(|state| Self { state })
    }
}

/// As its [bytes](World::to_bytes).
impl<S: WorldSpace> Serialize for World<S> {
    fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

impl<'de, S: WorldSpace> Deserialize<'de> for World<S> {
    fn deserialize<In: Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
        deserialize(deserializer, Self::from_bytes)
    }
}

pub(crate) fn save<S: WorldSpace>(state: &State<S>, with_resume: bool) -> Vec<u8> {
    Content::WORLD.save::<S>(|out| {
        save_settings(&state.settings, out);
        out.whole(state.journal.steps);
        bodies::save(state, out);
        joints::save(state, out);
        events::save(state, out);
        if with_resume {
            out.list(ENGINE.bytes(), Writer::whole);
            resume::save(state, out);
        }
    })
}

pub(crate) fn load<S: WorldSpace>(bytes: &[u8]) -> Loaded<State<S>> {
    Content::WORLD.load::<S, _>(bytes, |input| {
        let mut state = State::new(load_settings(input)?);
        let steps = input.whole::<i64>()?;
        state.journal.steps = steps as u64;
        bodies::load(&mut state, input)?;
        joints::load(&mut state, input)?;
        let meetings = events::load(&mut state, input)?;
        if !input.rest().is_empty() && input.list(Reader::whole::<u8>)? == ENGINE.as_bytes() {
            resume::load(&mut state, input)?;
        } else {
            input.raw(input.rest().len())?;
            resume::rebuild(&mut state, meetings);
        }
        Ok(state)
    })
}

fn save_settings<S: WorldSpace>(settings: &Settings<S>, out: &mut Writer) {
    let &Settings {
        gravity,
        substeps,
        substep_budget,
        sleep,
        units_per_meter,
        max_speed,
        impact_speed,
        bounce_speed,
        threads: _,
        shared_pool: _,
    } = settings;
    out.option(gravity, Writer::numbers);
    out.whole(substeps);
    out.flags([sleep]);
    out.numbers(units_per_meter);
    out.option(max_speed, Writer::numbers);
    out.option(impact_speed, Writer::numbers);
    out.whole(substep_budget);
    out.option(bounce_speed, Writer::numbers);
}

fn load_settings<S: WorldSpace>(input: &mut Reader<'_>) -> Loaded<Settings<S>> {
    let settings = Settings {
        gravity: input.option(Reader::numbers)?,
        substeps: input.whole()?,
        sleep: input.flags::<1>()?[0],
        units_per_meter: input.numbers()?,
        max_speed: input.option(Reader::numbers)?,
        impact_speed: input.option(Reader::numbers)?,
        substep_budget: if input.format() > 1 { input.whole()? } else { SUBSTEP_BUDGET },
        bounce_speed: if input.format() > 2 { input.option(Reader::numbers)? } else { None },
        ..Settings::default()
    };
    input.built(settings.check()).map(|()| settings)
}
