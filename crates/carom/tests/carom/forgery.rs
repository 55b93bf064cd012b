//! What the tests and the fuzzer do with bytes that carom did not write.

use carom::dynamics::{Walk, World, WorldSpace};
use carom::math::{Packed, Vector};
use carom::narrow::Filter;
use carom::shapes::Ray;

/// With the checksum and the length that the book prescribes.
pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (checksum, length) = (crc32fast::hash(&bytes[24..]), bytes.len() as u64);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes[16..24].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// Reads, steps, edits and saves the world, none of which may panic. Says whether the bytes were accepted.
pub fn use_if_accepted<S: WorldSpace<Scalar = f32>>(bytes: &[u8]) -> bool {
    let Ok(mut world) = World::<S>::from_bytes(bytes) else { return false };
    let (bodies, dt) = (Vec::from_iter(world.bodies().map(|body| body.id())), 1.0 / 60.0);
    let slant = S::Vector::from_fields(|axis| [0.1, -1.0, 0.05][axis]);
    for round in 0..3 {
        let points = world.contacts().flat_map(|contact| contact.points()).count();
        let hit = world.cast_ray(Ray::new(S::Vector::along(1, 9.0), slant).unwrap(), Filter::default());
        std::hint::black_box((points, hit, world.checksum(), world.joints().map(|joint| joint.force()).last()));
        // An edit may be refused, as that of any world may.
        match (round, &bodies[..]) {
            (0, [.., last]) => drop(world.move_character(*last, Walk::new(slant, dt))),
            (2, [_, ..]) => drop(world.remove(bodies[bytes.len() % bodies.len()])),
            _ => {}
        }
        world.step(dt).unwrap();
    }
    World::<S>::from_bytes(&world.to_bytes()).expect("what carom saves, it opens");
    true
}
