//! The live page as a user meets it, against a program that runs on another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use carom_dynamics::{Body, Settings, World, WorldSpace};
use carom_math::{D2, D3, Linear, Vector};
use carom_narrow::{BodyId, Shape};
use carom_view::Viewer;

use crate::browser::Browser;
use crate::client::{eventually, viewer};
use crate::worlds::{DT, MARKUP};

type State<S> = (World<S>, Viewer);

/// One weightless cube, named with markup, which the page puts in the middle of the picture.
struct Program<S: WorldSpace> {
    url: String,
    cube: BodyId,
    shared: Arc<(Mutex<State<S>>, AtomicBool)>,
    thread: Option<JoinHandle<()>>,
}

impl<S: WorldSpace<Scalar = f32>> Program<S> {
    fn start() -> Self {
        let mut world = World::new(Settings::<S>::default().gravity(S::Vector::ZERO).sleep(false)).unwrap();
        let cube = world.add(Body::dynamic().collider(Shape::cuboid(S::Vector::filled(0.5)).unwrap())).unwrap();
        let mut viewer = viewer();
        viewer.begin(MARKUP, "");
        viewer.set_name(cube, MARKUP);
        let (url, shared) = (viewer.url(), Arc::new((Mutex::new((world, viewer)), AtomicBool::new(false))));
        let for_thread = shared.clone();
        let thread = thread::spawn(move || {
            while !for_thread.1.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(10));
                let (world, viewer) = &mut *for_thread.0.lock().unwrap();
                if viewer.show(world, DT).unwrap() {
                    world.step(DT).unwrap();
                }
            }
        });
        Self { url, cube, shared, thread: Some(thread) }
    }

    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.shared.0.lock().unwrap()
    }

    fn steps(&self) -> u64 {
        self.lock().0.steps()
    }

    fn position(&self) -> S::Vector {
        self.lock().0.body(self.cube).unwrap().position()
    }
}

impl<S: WorldSpace> Drop for Program<S> {
    fn drop(&mut self) {
        self.shared.1.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn wait_for_state(page: &mut Browser, state: &str) {
    page.wait_until(&format!("document.body.dataset.state == '{state}'"));
}

fn wait_for_step(page: &mut Browser, step: u64) {
    page.wait_until(&format!("document.getElementById('scrubber').ariaValueText == 'step {step}'"));
}

/// How far to the right the colorful pixels are on average, as a fraction of the picture's width.
fn middle_of_color(page: &mut Browser) -> f64 {
    let width = page.evaluate("innerWidth").as_u64().unwrap() as usize;
    let is_vivid = |pixel: &[u8; 3]| pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 110;
    let picture = page.picture().into_iter().enumerate();
    let columns: Vec<_> = picture.filter(|(_, pixel)| is_vivid(pixel)).map(|(at, _)| at % width).collect();
    columns.iter().sum::<usize>() as f64 / (columns.len() * width) as f64
}

#[test]
#[ignore = "needs Chromium"]
fn a_body_is_dragged_and_seen_to_move_and_its_name_stays_text_in_a_browser() {
    let program = Program::<D3<f32>>::start();
    let mut page = Browser::start();
    page.resize(400, 300);
    page.go_to(&program.url);
    let before = middle_of_color(&mut page);

    page.mouse("mousePressed", "picture", [0.5, 0.5]);
    page.mouse("mouseMoved", "picture", [0.75, 0.5]);
    eventually(|| program.position().length() > 0.5);
    eventually(|| middle_of_color(&mut page) > before + 0.12);
    page.mouse("mouseReleased", "picture", [0.75, 0.5]);
    eventually(|| program.lock().0.joints().count() == 0);

    page.press("n");
    page.wait_for_text("facts", "mass1,000 kg");
    assert_eq!([page.text("name"), page.text("title")], [MARKUP; 2]);
    assert_eq!(page.evaluate("document.querySelectorAll('b').length"), 0);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn a_live_world_pauses_steps_scrubs_and_restarts_in_a_browser() {
    let program = Program::<D2<f32>>::start();
    let mut page = Browser::visit(&program.url);
    page.wait_until("document.getElementById('scrubber').max > 3");
    page.click("play");
    wait_for_state(&mut page, "paused");
    let paused_at = program.steps();
    wait_for_step(&mut page, paused_at);
    page.click("next");
    page.press("ArrowRight");
    wait_for_step(&mut page, paused_at + 2);
    assert_eq!(program.steps(), paused_at + 2);

    page.click("picture");
    page.wait_for_text("facts", "friction0.6");
    assert_eq!([page.text("name"), page.text("labels")], [MARKUP; 2]);
    page.press("l");
    eventually(|| program.position().x > 0.05);
    page.press("Escape");
    eventually(|| middle_of_color(&mut page) > 0.51);

    let (moved, checksum) = (page.picture(), program.lock().0.checksum());
    page.press("Home");
    wait_for_state(&mut page, "past");
    assert!((middle_of_color(&mut page) - 0.5).abs() < 0.005);
    page.press("End");
    assert!(page.picture() == moved && program.lock().0.checksum() == checksum, "scrubbing moves only the picture");

    page.press("p");
    page.wait_for_text("counters", "bodies1");
    assert_eq!(page.evaluate("parseFloat(document.getElementById('ceiling').textContent) > 0"), true);
    page.click("show-centers");
    eventually(|| page.picture() != moved);
    program.lock().1.sketch().label([0.0, 0.0], MARKUP, [255; 3]);
    page.wait_for_text("labels", MARKUP);

    page.press("t");
    page.wait_for_text("counters", "bodies2");
    page.click("restart");
    wait_for_step(&mut page, 0);
    assert_eq!((program.steps(), program.position().x), (0, 0.0));

    page.resize(320, 560);
    assert_eq!(page.evaluate(CONTROLS_OUT_OF_THE_WINDOW), 0);
    page.click("play");
    eventually(|| program.steps() > 0);

    // Another viewer's refusal is a page of another origin that may open sockets.
    let (other, target) = (viewer(), program.url.replace("http", "ws"));
    page.assert_quiet();
    page.navigate(&format!("{}/elsewhere", other.url()));
    eventually(|| page.evaluate("document.body?.textContent.startsWith('This viewer serves only')") == true);
    let attempt = format!(
        "await new Promise((done) => Object.assign(new WebSocket('{target}/live'), \
         {{ onopen: () => done('let in'), onerror: () => done('refused') }}))"
    );
    assert_eq!(page.evaluate(&attempt), "refused");
}

const CONTROLS_OUT_OF_THE_WINDOW: &str = "[...document.querySelectorAll('footer button, footer input, aside')]
    .map((control) => control.getBoundingClientRect())
    .filter(({ left, right, bottom }) => left < 0 || right > innerWidth || bottom > innerHeight).length";
