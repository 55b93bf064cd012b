//! Whom a viewer lets in, and what it does when they misbehave.

use std::io::{Read, Write};
use std::net::TcpStream;

use carom_dynamics::d3::*;
use carom_view::{ViewError, Viewer};
use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::client::{Client, PATIENCE, eventually, viewer};
use crate::worlds::{self, DT};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

/// Whatever names its headers hold, the request goes to the viewer's own socket.
fn status(viewer: &Viewer, line: &str, headers: &str) -> u16 {
    let mut stream = TcpStream::connect(viewer.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

#[test]
fn a_foreign_origin_is_refused() {
    let viewer = viewer();
    let (address, url) = (viewer.address(), viewer.url());
    let socket = |origin: &str| status(&viewer, "GET /live", &format!("Host: {address}\r\n{origin}{UPGRADE}"));
    assert_eq!(socket(&format!("Origin: {url}\r\n")), 101);
    for origin in ["http://other.test", "null", "http://127.0.0.1", &format!("{url}0"), &format!("{url}.other.test")] {
        assert_eq!(socket(&format!("Origin: {origin}\r\n")), 403, "{origin}");
    }
    assert_eq!(socket(""), 403);
    assert_eq!(status(&viewer, "GET /", &format!("Host: {address}\r\nOrigin: http://other.test\r\n")), 403);
}

#[test]
fn a_foreign_host_name_is_refused_unless_it_is_allowed() {
    let viewer = viewer().allow_host("Robot.test");
    for (host, is_ours) in [
        ("localhost:9000", true),
        ("127.0.0.1", true),
        ("[::1]:80", true),
        ("robot.test:22766", true),
        ("other.test", false),
        ("localhost.other.test", false),
        ("127.0.0.1.other.test", false),
        ("other.test@localhost", false),
        ("", false),
    ] {
        let headers = format!("Host: {host}\r\nOrigin: http://{host}\r\n");
        let answers = [status(&viewer, "GET /", &headers), status(&viewer, "GET /live", &(headers + UPGRADE))];
        assert_eq!(answers, if is_ours { [200, 101] } else { [403; 2] }, "{host}");
    }
    assert_eq!(status(&viewer, "GET /", ""), 403);
}

#[test]
fn nothing_but_the_page_is_served() {
    let viewer = viewer();
    for (line, code) in [("GET /?x", 200), ("GET /Cargo.toml", 404), ("GET /../main.js", 404), ("POST /", 400)] {
        assert_eq!(status(&viewer, line, "Host: localhost\r\n"), code, "{line}");
    }
}

#[test]
fn a_port_in_use_is_an_error_until_its_viewer_is_dropped() {
    let first = viewer();
    let address = first.address();
    let error = Viewer::bind(address).unwrap_err();
    assert!(matches!(error, ViewError::PortInUse(_)));
    assert!(error.to_string().starts_with(&format!("port {} of 127.0.0.1 is in use", address.port())));
    drop(first);
    // A browser that another test is starting holds a copy of the socket for a moment.
    eventually(|| Viewer::bind(address).is_ok());
}

#[test]
fn a_message_that_is_too_long_or_makes_no_sense_ends_only_its_connection() {
    let (mut viewer, mut world) = (viewer(), worlds::flat());
    let mut good = Client::connect(&viewer);
    let long = json!({ "do": "watch", "layers": [], "body": "9".repeat(4096) }).to_string();
    for (message, code) in [
        (Message::text(long), CloseCode::Size),
        (Message::text(r#"{"do":"speed","speed":"fast"}"#), CloseCode::Invalid),
        (Message::binary(vec![1, 2, 3]), CloseCode::Unsupported),
    ] {
        let mut bad = Client::connect(&viewer);
        bad.socket.send(message).unwrap();
        eventually(|| matches!(bad.read(), Some(Message::Close(Some(frame))) if frame.code == code));
    }
    assert_eq!(good.next(&mut viewer, &mut world)["status"]["paused"], false);
}

#[test]
fn a_page_that_reads_nothing_misses_frames_and_changes_no_result() {
    let (mut viewer, mut world, mut unwatched) = (viewer(), worlds::solid(), worlds::solid());
    let (mut greedy, mut slow) = (Client::connect(&viewer), Client::connect(&viewer));
    slow.next(&mut viewer, &mut world);
    for _ in 0..40 {
        // A megabyte in each frame soon fills the socket.
        (0..40_000).for_each(|_| _ = viewer.sketch().point([0.0; 3], [0; 3]));
        greedy.send(json!({ "do": "ready" }));
        assert!(viewer.show(&mut world, DT).unwrap());
        [&mut world, &mut unwatched].into_iter().for_each(|world| world.step(DT).unwrap());
        viewer.wait();
    }
    assert_eq!(world.checksum(), unwatched.checksum());
    assert_eq!(slow.next(&mut viewer, &mut world)["status"]["step"], 40);
    assert_eq!(slow.updates.len(), 2);
}

#[test]
fn a_page_that_vanishes_leaves_no_pause_no_joint_and_no_timer() {
    let (mut viewer, mut world) = (viewer(), World::default());
    world.add(Body::dynamic().collider(Shape::ball(0.5).unwrap())).unwrap();
    let mut page = Client::connect(&viewer);
    let body = page.next(&mut viewer, &mut world)["begun"][0]["id"].take();
    page.send(json!({ "do": "pull", "body": body, "point": [0, 0, 0], "target": [1, 0, 0] }));
    page.ask(json!({ "do": "pause" }), &mut viewer, &mut world);
    world.step(DT).unwrap();
    assert!(!viewer.show(&mut world, DT).unwrap());
    assert!(world.joints().count() == 1 && !world.timings().total().is_zero());

    drop(page);
    eventually(|| viewer.show(&mut world, DT).unwrap());
    world.step(DT).unwrap();
    assert_eq!((world.bodies().count(), world.joints().count()), (1, 0));
    assert!(!viewer.is_watched() && world.timings().total().is_zero());
}
