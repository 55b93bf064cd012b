//! The page as a user meets it. `cargo xtask test` runs these when it finds a browser.

use carom_dynamics::d2;
use carom_dynamics::d3::*;
use carom_view::{Overlays, Recorder};

use crate::browser::Browser;
use crate::worlds::{self, DT, MARKUP, record};

/// Pixels as colorful as only a body that is awake is.
fn vivid_pixels(picture: &[[u8; 3]]) -> usize {
    picture.iter().filter(|pixel| pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 110).count()
}

/// Four bodies fall for 300 steps, and end asleep.
fn play_with(html: &str) {
    let mut page = Browser::open(html, "#step=0");
    let start = page.picture();
    assert!(vivid_pixels(&start) > 500);
    assert_eq!([page.text("awake"), page.text("asleep")], ["4", "0"]);

    page.drag("scrubber", 0.02, 0.12);
    let falling = page.picture();
    assert!(falling != start && vivid_pixels(&falling) > 500);

    page.drag("scrubber", 0.5, 1.0);
    let end = page.picture();
    assert_eq!(["step", "time", "awake", "asleep"].map(|id| page.text(id)), ["300", "5.00 s", "0", "4"]);
    assert!(vivid_pixels(&end) < vivid_pixels(&start) / 10, "sleepers have another tint");

    page.press("Home");
    assert!(page.picture() == start, "scrubbing back gives the same picture");

    page.scroll(-150.0);
    assert!(vivid_pixels(&page.picture()) > vivid_pixels(&start), "zooming in makes bodies larger");
    page.click("fit");
    assert!(page.picture() == start);
    page.drag("picture", 0.5, 0.6);
    assert!(page.picture() != start, "dragging moves the camera");

    page.click("play");
    page.wait_until("document.getElementById('scrubber').valueAsNumber > 5");
    page.click("play");
    assert_eq!(page.text("step"), page.text("step"), "it has paused");
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn a_solid_world_plays_in_a_browser() {
    play_with(&record(&mut worlds::solid(), 300).to_html());
}

#[test]
#[ignore = "needs Chromium"]
fn a_flat_world_plays_in_a_browser() {
    play_with(&record(&mut worlds::flat(), 300).to_html());
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_of_shape_shows_in_a_browser() {
    let (solid, flat) = (worlds::solid_kinds(), worlds::flat_kinds());
    for (html, count) in
        [(worlds::parade(&solid).to_html(), solid.len()), (worlds::parade(&flat).to_html(), flat.len())]
    {
        let mut page = Browser::open(&html, "#step=0");
        let mut before = page.picture();
        for step in 1..=count {
            page.press("ArrowRight");
            let picture = page.picture();
            let changed = picture.iter().zip(&before).filter(|(now, before)| now != before).count();
            assert!(changed > 100, "shape {step} changes {changed} pixels");
            before = picture;
        }
        page.assert_quiet();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn overlays_and_marks_show_and_users_text_stays_text_in_a_browser() {
    let text = "</script><b>x</b><!-- assets --> &amp; \"\0\u{2028} é 🎱";
    let mut world = d2::World::default();
    let cube = world.add(d2::Body::fixed().collider(d2::Shape::cuboid([0.5; 2]).unwrap())).unwrap();
    let mut recorder = Recorder::with_overlays(&world, Overlays::ALL).title(text).caption(text);
    recorder.set_name(cube, MARKUP);
    recorder.sketch().label([0.0, 0.8], text, [255; 3]).arrow([-0.9, 0.0], [0.0, 0.5], [0, 255, 0]);
    recorder.record(&world, DT).unwrap();

    let mut page = Browser::open(&recorder.to_html(), "#step=1");
    assert_eq!([page.text("title"), page.text("caption"), page.text("labels")], [text; 3]);
    let with_bounds = page.picture();
    assert!(with_bounds.contains(&[0, 255, 0]));
    page.press("5");
    assert!(page.picture() != with_bounds);
    page.press("Home");
    assert!(!page.picture().contains(&[0, 255, 0]));

    page.click("picture");
    assert_eq!([page.text("name"), page.text("labels")], [MARKUP; 2]);
    assert_eq!(page.evaluate("document.querySelectorAll('b').length"), 0);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn bodies_come_and_go_and_are_where_the_world_had_them_in_a_browser() {
    let mut world = World::default();
    let mut recorder = Recorder::new(&world);
    let mut expected = vec![Vec::new()];
    for step in 1..=100 {
        if step % 10 == 0 {
            let thrown = Body::dynamic().position([step as f32, 1000.0, 0.0]).velocity([-40.0, 5.0, 0.1]);
            world.add(thrown.angular_velocity([3.0, -9.0, 5.0]).collider(Shape::cuboid([0.5; 3]).unwrap())).unwrap();
        }
        if step % 25 == 0 {
            let first = world.bodies().next().unwrap().id();
            world.remove(first).unwrap();
        }
        world.step(DT).unwrap();
        recorder.record(&world, DT).unwrap();
        expected.push(world.bodies().map(|body| body.pose() * Vec3::new(0.5, 0.5, 0.5)).collect());
    }

    let mut page = Browser::open(&recorder.to_html(), "#step=0");
    for step in [100, 0, 10, 24, 25, 77, 51] {
        let corners = page.evaluate(&format!("({CORNERS_AT})({step})"));
        let corners: Vec<[f32; 3]> = serde_json::from_value(corners).unwrap();
        assert_eq!(corners.len(), expected[step].len());
        for &corner in &expected[step] {
            assert!(corners.iter().any(|&shown| (Vec3::from(shown) - corner).length() < 0.003), "step {step}");
        }
    }
    page.assert_quiet();
}

/// Asks the page's own decoder for one corner of each body.
const CORNERS_AT: &str = r##"async (step) => {
    const [{ openReplay }, { transform }] = await Promise.all(["#replay", "#math"].map((name) => import(name)));
    const { poses, states } = (await openReplay(document.getElementById("recording").text)).at(step);
    const present = [...states.keys()].filter((track) => states[track]);
    return present.map((track) => transform(poses.slice(7 * track, 7 * track + 7), [0.5, 0.5, 0.5]));
}"##;
