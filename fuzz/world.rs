//! Reads a file whose header is made right, and uses the world if it is accepted. Any saved world is a seed.

#![no_main]

#[path = "../crates/carom/tests/carom/forgery.rs"]
mod forgery;

use carom::math::{D2, D3};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Some(content @ [dimension, ..]) = file.get(24..) {
        let bytes = forgery::sealed([b"caromwld\x01\0\0\0", &[0; 12], content].concat());
        match dimension {
            2 => forgery::use_if_accepted::<D2<f32>>(&bytes),
            _ => forgery::use_if_accepted::<D3<f32>>(&bytes),
        };
    }
});
