//! Reads any bytes as STL, and checks the model if they are accepted.

#![no_main]

mod soundness;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(model) = carom::io::parse_stl(file) {
        soundness::check(model);
    }
});
