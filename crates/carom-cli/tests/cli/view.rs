//! `carom view`, as far as it can be told without a browser. The page is tested in `carom-view`.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::sandbox::{FUNNEL, Sandbox, fan};

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The next update that begins a world.
fn opening(page: &mut WebSocket<TcpStream>) -> Value {
    loop {
        page.send(r#"{"do":"ready"}"#.into()).unwrap();
        let packet = page.read().unwrap().into_data();
        let update = serde_json::from_slice(packet.split(|&byte| byte == 0).next().unwrap()).unwrap_or(Value::Null);
        if update["opening"].is_object() {
            return update;
        }
    }
}

#[test]
fn a_file_is_served_on_loopback_with_its_names_beside_the_built_in_scenes() {
    let sandbox = Sandbox::with_level(fan(FUNNEL));
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.arg("view").arg(sandbox.path("level.obj")).args(["--drop", "3", "--port", "0"]);
    let mut server = Server(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port: u16 = url.strip_prefix("http://127.0.0.1:").unwrap().parse().unwrap();

    let mut request = format!("ws://127.0.0.1:{port}/live").into_client_request().unwrap();
    request.headers_mut().insert("Origin", url.parse().unwrap());
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut page = tungstenite::client(request, stream).unwrap().0;

    let first = opening(&mut page);
    assert!(first["begun"][0]["name"] == "</script>funnel" && first["begun"].as_array().unwrap().len() == 5);
    let flat = first["opening"]["scenes"].as_array().unwrap().iter().position(|scene| scene == "wrecking2d");
    for (command, title, dimension) in [
        (json!({ "do": "choose", "scene": flat }), "wrecking2d", 2),
        (json!({ "do": "restart" }), "wrecking2d", 2),
        (json!({ "do": "choose", "scene": 0 }), "level.obj", 3),
    ] {
        page.send(command.to_string().into()).unwrap();
        let opening = opening(&mut page)["opening"].take();
        assert!(opening["title"] == title && opening["dimension"] == dimension, "{opening}");
    }
}

#[test]
fn what_cannot_be_viewed_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, cause) in [
        ("bridge", &*format!("port {port} of 127.0.0.1 is in use")),
        ("brige", "there is no such file, and there is no scene named `brige`"),
        ("nowhere.obj", "nowhere.obj: "),
        ("bridge --drop 5", "bridge is a built-in scene"),
    ] {
        Sandbox::new().assert_fails(&format!("view {arguments} --port {port}"), 1, cause);
    }
}
