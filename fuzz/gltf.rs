//! Reads any bytes as glTF: its meshes, and its scene, which is then stepped and written. A seed must hold its buffers.

#![no_main]

mod soundness;

use carom::io::{GltfWriter, parse_gltf, parse_world};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(model) = parse_gltf(file) {
        soundness::check(model);
    }
    if let Ok(mut scene) = parse_world(file) {
        let mut writer = GltfWriter::new(&scene.world);
        scene.world.step(1.0 / 60.0).unwrap();
        writer.record(&scene.world, 1.0 / 60.0).unwrap();
        writer.to_glb().unwrap();
    }
});
