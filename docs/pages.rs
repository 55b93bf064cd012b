//! Has the code in the book and the READMEs compiled and run as tests: `cargo test -p carom-book`.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme = "README.md",
    carom_readme = "crates/carom/README.md",
    carom_math_readme = "crates/carom-math/README.md",
    carom_shapes_readme = "crates/carom-shapes/README.md",
    carom_broad_readme = "crates/carom-broad/README.md",
    carom_narrow_readme = "crates/carom-narrow/README.md",
    carom_dynamics_readme = "crates/carom-dynamics/README.md",
    carom_decompose_readme = "crates/carom-decompose/README.md",
    carom_io_readme = "crates/carom-io/README.md",
    carom_view_readme = "crates/carom-view/README.md",
    carom_scenes_readme = "crates/carom-scenes/README.md",

    getting_started = "docs/src/getting-started.md",
    crates = "docs/src/crates.md",
    bodies = "docs/src/bodies.md",
    materials = "docs/src/materials.md",
    events = "docs/src/events.md",
    units = "docs/src/units.md",
    joints = "docs/src/joints.md",
    characters = "docs/src/characters.md",
    game_loop = "docs/src/game-loop.md",
    other_libraries = "docs/src/other-libraries.md",
    clearance = "docs/src/clearance.md",
    sketch = "docs/src/sketch.md",
    tools = "docs/src/tools.md",
    threads = "docs/src/threads.md",
    saving = "docs/src/saving.md",
    files = "docs/src/files.md",
    decomposition = "docs/src/decomposition.md",
    viewer = "docs/src/viewer.md",
    math = "docs/src/math.md",
    shapes = "docs/src/shapes.md",
    queries = "docs/src/queries.md",
    broad = "docs/src/broad.md",
}
