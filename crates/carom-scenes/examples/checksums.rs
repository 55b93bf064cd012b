//! Runs every built-in scene, checks its end state and prints its checksum. Every build must print the same.

use std::error::Error;

use carom_scenes::Entry;

fn main() -> Result<(), String> {
    for entry in carom_scenes::all() {
        let checksum = run(entry).map_err(|error| format!("{}: {error}", entry.name))?;
        println!("{:<12}{checksum:016x}", entry.name);
    }
    Ok(())
}

fn run(entry: &Entry) -> Result<u64, Box<dyn Error>> {
    let blueprint = entry.blueprint();
    let mut world = blueprint.build()?;
    // One step more than the scene has, like the benchmark with its untimed step, whose checksums these then are.
    for _ in 0..=entry.steps {
        world.step()?;
    }
    blueprint.measure(&world.positions()).check(entry.bounds)?;
    Ok(world.checksum())
}
