//! Talks to a viewer as its page does. The test calls `show` itself, so it knows all that happens to the world.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use carom_narrow::QuerySpace;
use carom_view::{Subject, Viewer};
use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message, WebSocket};

use crate::worlds::DT;

pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn viewer() -> Viewer {
    Viewer::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()
}

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    sent: u64,
    /// Every update so far, and the bytes that came with the last.
    pub updates: Vec<Value>,
    pub bytes: Vec<u8>,
    /// How often the viewer has said to step.
    pub steps_allowed: u32,
}

impl Client {
    pub fn connect(viewer: &Viewer) -> Self {
        let mut request = format!("ws://{}/live", viewer.address()).into_client_request().unwrap();
        request.headers_mut().insert("Origin", viewer.url().parse().unwrap());
        let socket = tungstenite::client(request, TcpStream::connect(viewer.address()).unwrap()).unwrap().0;
        socket.get_ref().set_nodelay(true).unwrap();
        socket.get_ref().set_nonblocking(true).unwrap();
        Self { socket, sent: 0, updates: Vec::new(), bytes: Vec::new(), steps_allowed: 0 }
    }

    pub fn send(&mut self, command: Value) {
        self.sent += u64::from(command["do"] != "ready");
        self.socket.send(command.to_string().into()).unwrap();
    }

    /// Shows the world, without stepping it, until an update comes that follows all commands.
    pub fn next<S: QuerySpace<Scalar = f32>>(&mut self, viewer: &mut Viewer, world: &mut impl Subject<S>) -> Value {
        self.send(json!({ "do": "ready" }));
        eventually(|| {
            self.steps_allowed += u32::from(viewer.show(world, DT).unwrap());
            self.receive()
        });
        let update = self.updates.last().unwrap().clone();
        assert_eq!(update["obeyed"], self.sent);
        update
    }

    pub fn ask<S: QuerySpace<Scalar = f32>>(
        &mut self,
        command: Value,
        viewer: &mut Viewer,
        world: &mut impl Subject<S>,
    ) -> Value {
        self.send(command);
        self.next(viewer, world)
    }

    /// Takes an update, if one has come.
    pub fn receive(&mut self) -> bool {
        let Some(Message::Binary(packet)) = self.read() else { return false };
        let (json, bytes) = packet.split_at(packet.iter().position(|&byte| byte == 0).unwrap());
        self.updates.push(serde_json::from_slice(json).unwrap());
        self.bytes = bytes[1..].into();
        true
    }

    pub fn read(&mut self) -> Option<Message> {
        match self.socket.read() {
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => None,
            message => Some(message.unwrap()),
        }
    }

    /// The two points of each mark of a layer, in the last update.
    pub fn marks(&self, layer: &str) -> Vec<[[f32; 3]; 2]> {
        let runs = self.updates.last().unwrap()["notes"]["runs"].as_array().unwrap();
        let of_run = |run: &Value| {
            let [offset, count] = ["offset", "count"].map(|name| run[name].as_u64().unwrap() as usize);
            let origin: [f32; 3] = serde_json::from_value(run["origin"].clone()).unwrap();
            self.bytes[offset..].chunks(28).take(count).map(move |mark| {
                let number = |at: usize| origin[at % 3] + f32::from_le_bytes(mark.as_chunks().0[at]);
                [[0, 1, 2].map(number), [3, 4, 5].map(number)]
            })
        };
        runs.iter().filter(|run| run["layer"] == layer).flat_map(of_run).collect()
    }
}
