//! `--save`, `--threads`, and going on with a saved world.

use std::fs;

use crate::sandbox::{FUNNEL, Sandbox, fan};

#[test]
fn a_saved_run_goes_on_as_if_it_had_not_stopped() {
    let sandbox = Sandbox::with_level(fan(FUNNEL));
    for start in ["run level.obj --drop 40", "demo wrecking2d"] {
        sandbox.output(&format!("{start} --steps 70 --save half"));
        let whole = sandbox.json(&format!("{start} --steps 100"));
        assert_eq!(sandbox.json("run half --steps 30 --html page.html").checksum, whole.checksum);
    }
    assert_eq!(sandbox.file_count(), 3);
}

#[test]
fn threads_change_no_byte_of_what_is_saved() {
    let sandbox = Sandbox::new();
    let saved = |threads: u32| {
        sandbox.output(&format!("demo terrain --steps 3 --threads {threads} --save world.carom"));
        fs::read(sandbox.path("world.carom")).unwrap()
    };
    assert!(saved(1) == saved(3));
    sandbox.assert_fails("demo --threads 0", 2, "0 is not in 1..=256");
}

#[test]
fn a_damaged_world_says_what_is_wrong_and_no_file_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.output("demo bridge --steps 2 --save world.carom");
    let bytes = fs::read(sandbox.path("world.carom")).unwrap();
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 4], &bytes[at + 1..]].concat();
    for (contents, cause) in [
        (bytes[..500].to_vec(), "bad.carom: it is cut short: it has 500 bytes"),
        (Vec::new(), "bad.carom: it is cut short"),
        (changed(500), "bad.carom: it has been altered"),
        (changed(8), "bad.carom: it was saved in format 7"),
        (changed(0), "bad.carom: this is not a saved world"),
    ] {
        fs::write(sandbox.path("bad.carom"), contents).unwrap();
        sandbox.assert_fails("run bad.carom --save world.carom", 1, cause);
    }
    sandbox.assert_fails("run world.carom --save world.carom", 1, "it is the input file");
    sandbox.assert_fails("run world.carom --drop 3", 1, "--drop and --up are for a level");
    sandbox.assert_fails("demo --save out --html ./out", 1, "it is named for two outputs");
    sandbox.assert_fails("demo --save nowhere/out", 1, "there is no folder nowhere");
    assert!(fs::read(sandbox.path("world.carom")).unwrap() == bytes && sandbox.file_count() == 2);
}
