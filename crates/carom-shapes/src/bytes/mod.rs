//! What saved shapes and worlds are written in. The book has the format.
//!
//! | Module | Job |
//! |---|---|
//! | `envelope` | What a file is, which format it has, and whether it is whole |
//! | `writer`, `reader` | Numbers, flags and lists |
//! | `error` | [`LoadError`] |

mod envelope;
mod error;
mod reader;
mod writer;

pub use envelope::Content;
pub use error::LoadError;
pub use reader::{Loaded, Reader};
pub use writer::{Writer, last_of_each};

use alloc::vec::Vec;
use core::fmt;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

/// Reads what `Serializer::serialize_bytes` wrote, and gives it to `load`.
pub fn deserialize<'de, In: Deserializer<'de>, T>(input: In, load: fn(&[u8]) -> Loaded<T>) -> Result<T, In::Error> {
    input.deserialize_bytes(Loader(load))
}

struct Loader<T>(fn(&[u8]) -> Loaded<T>);

impl<'de, T> Visitor<'de> for Loader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes that carom saved")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<T, E> {
        self.0(bytes).map_err(E::custom)
    }

    /// JSON has bytes as a list.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<T, A::Error> {
        let bytes: Vec<u8> = core::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>()?;
        self.visit_bytes(&bytes)
    }
}
