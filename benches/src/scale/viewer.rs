//! What the live viewer adds to a step. The loop runs in real time, and the page takes every frame.

use std::net::{Ipv4Addr, TcpStream};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use carom_dynamics::WorldSpace;
use carom_scenes::{AnyWorld, Stage, TIME_STEP};
use carom_view::Viewer;
use tungstenite::client::IntoClientRequest;

use crate::report::median;
use crate::turns::Timed;

/// Each with 10,000 bodies or a few more, all of them awake.
pub const CASES: [&str; 4] = ["view-pyramids", "view-net", "view-pile2d", "view-net2d"];

const STEPS: usize = 120;

/// The median time of a call of `show` and a step.
pub fn show_and_step(case: &str, is_watched: bool) -> Timed {
    match carom_scenes::find(case.trim_start_matches("view-"))?.blueprint().build()? {
        AnyWorld::D2(stage) => time(*stage, is_watched),
        AnyWorld::D3(stage) => time(*stage, is_watched),
    }
}

fn time<S: WorldSpace<Scalar = f32>>(mut stage: Stage<S>, is_watched: bool) -> Timed {
    let mut viewer = Viewer::bind((Ipv4Addr::LOCALHOST, 0))?;
    let page = is_watched.then(|| open_page(&viewer)).transpose()?;
    let (mut calls, mut totals) = (Vec::new(), Vec::new());
    for _ in 0..STEPS {
        let start = Instant::now();
        ensure!(viewer.show(&mut stage.world, TIME_STEP)?, "the viewer has paused");
        calls.push(start.elapsed().as_secs_f64());
        stage.step()?;
        totals.push(start.elapsed().as_secs_f64());
        viewer.wait();
    }
    drop(viewer);
    let frames = page.map_or(0, |page| page.join().unwrap_or(0));
    ensure!(!is_watched || frames > STEPS * 3 / 4, "only {frames} of {STEPS} steps were shown");
    let (call, total) = (median(calls), median(totals));
    let share = 100.0 * call / (total - call);
    Ok((total, format!("the call takes {:.1} µs, {share:.2}% of the step; {frames} frames", 1e6 * call)))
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
