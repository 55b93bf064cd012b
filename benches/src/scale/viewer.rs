//! What the live viewer adds to a step. The loop runs in real time, and the page takes every frame.

use std::net::{Ipv4Addr, TcpStream};
use std::num::NonZeroU32;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use carom_dynamics::WorldSpace;
use carom_scenes::{AnyWorld, Stage, TIME_STEP};
use carom_view::Viewer;
use tungstenite::client::IntoClientRequest;

use crate::report::{Case, Measurement, median};

/// Each with 10,000 bodies or a few more, all of them awake.
pub const CASES: [&str; 4] = ["view-pyramids", "view-net", "view-pile2d", "view-net2d"];

/// The steps of one turn. The first is not counted, since the turn before may still be at work.
const TURN: usize = 5;

/// For each side and each repeat.
const TURNS: usize = 16;

/// One world is shown in turns to a viewer that no one watches and to one with a page. Whole runs would not do: they
/// differ by more than the viewer costs.
pub fn compare(case: &str, repeats: NonZeroU32) -> Result<Case> {
    let turns = TURNS * repeats.get() as usize;
    let measurements = match carom_scenes::find(case.trim_start_matches("view-"))?.blueprint().build()? {
        AnyWorld::D2(stage) => time(*stage, turns),
        AnyWorld::D3(stage) => time(*stage, turns),
    }?;
    Ok(Case { name: case.into(), measurements })
}

/// The median time of a call of `show` and a step, on each side.
fn time<S: WorldSpace<Scalar = f32>>(mut stage: Stage<S>, turns: usize) -> Result<Vec<Measurement>> {
    let side = |name| Viewer::bind((Ipv4Addr::LOCALHOST, 0)).map(|viewer| (name, viewer, Vec::new(), Vec::new()));
    let mut sides = [side("unwatched")?, side("watched")?];
    let page = open_page(&sides[1].1)?;
    for turn in 0..2 * turns {
        for step in 0..TURN {
            let (_, viewer, calls, totals) = &mut sides[turn % 2];
            let start = Instant::now();
            ensure!(viewer.show(&mut stage.world, TIME_STEP)?, "the viewer has paused");
            let call = start.elapsed();
            stage.step()?;
            if step > 0 {
                totals.push(start.elapsed().as_secs_f64());
                calls.push(call.as_secs_f64());
            }
            // One clock for both sides, or a turn would begin by catching up.
            sides[0].1.wait();
        }
    }
    let measurements = sides.map(|(engine, _, calls, totals)| {
        let (call, total) = (median(calls), median(totals));
        let result = format!("the call takes {:.1} µs, {:.2}% of the step", 1e6 * call, 100.0 * call / (total - call));
        Measurement { engine, seconds: Ok(total), result }
    });
    let (frames, steps) = (page.join().unwrap_or(0), turns * TURN);
    ensure!(frames > steps * 9 / 10, "only {frames} of {steps} steps were shown");
    Ok(measurements.into())
}

/// Asks for frames as the page does, until the viewer is gone, and counts them.
fn open_page(viewer: &Viewer) -> Result<thread::JoinHandle<usize>> {
    let mut request = format!("ws://{}/live", viewer.address()).into_client_request()?;
    request.headers_mut().insert("Origin", viewer.url().parse()?);
    let mut socket = tungstenite::client(request, TcpStream::connect(viewer.address())?)?.0;
    socket.get_ref().set_nodelay(true)?;
    let ready = || r#"{"do":"ready"}"#.into();
    for _ in 0..4 {
        socket.send(ready())?;
    }
    Ok(thread::spawn(move || {
        let mut frames = 0;
        while let Ok(message) = socket.read() {
            frames += usize::from(message.is_binary() && socket.send(ready()).is_ok());
        }
        frames
    }))
}
