//! Opens a page in a headless Chromium, and drives it through the DevTools protocol.

use std::io::{BufRead, BufReader, Cursor};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

/// Drawing without a graphics card is slow, on a busy machine above all.
const PATIENCE: Duration = Duration::from_secs(120);

const FLAGS: &str = "--headless --remote-debugging-port=0 --window-size=800,640 --no-first-run \
    --use-angle=swiftshader --enable-unsafe-swiftshader \
    --disable-background-networking --disable-component-update --disable-sync --disable-quic";

/// A page in a browser of its own, which is closed on drop.
pub struct Browser {
    socket: WebSocket<TcpStream>,
    session: Value,
    calls: u64,
    /// Console messages, exceptions and requests for other files.
    complaints: Vec<String>,
    process: Process,
    folder: TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Browser {
    /// Unlike a kill, this ends its helpers too, before their folder goes.
    fn drop(&mut self) {
        if self.socket.send(json!({ "id": 0, "method": "Browser.close" }).to_string().into()).is_ok() {
            let _ = self.process.0.wait();
        }
    }
}

impl Browser {
    /// Opens `html` as a file, with `fragment` after its address, and waits for its first picture.
    pub fn open(html: &str, fragment: &str) -> Self {
        let mut browser = Self::start();
        let file = browser.folder.path().join("replay.html");
        fs::write(&file, html).unwrap();
        browser.go_to(&format!("file://{}{fragment}", file.display()));
        browser
    }

    /// The same for a page that a viewer serves.
    pub fn visit(url: &str) -> Self {
        let mut browser = Self::start();
        browser.go_to(url);
        browser
    }

    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut process = launch(&folder);
        let socket = connect(&mut process.0);
        let mut browser = Self { socket, session: Value::Null, calls: 0, complaints: Vec::new(), process, folder };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    pub fn navigate(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
    }

    pub fn go_to(&mut self, url: &str) {
        self.navigate(url);
        self.wait_until("document.getElementById('time')?.textContent");
    }

    /// The value of a script, once the page has had time to draw.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let expression = format!(
            "(async () => {{ for (const _ of [1, 2]) await new Promise(requestAnimationFrame); return {script}; }})()"
        );
        let options = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", options);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    pub fn text(&mut self, id: &str) -> Value {
        self.evaluate(&format!("document.getElementById('{id}').textContent"))
    }

    pub fn wait_until(&mut self, condition: &str) {
        let start = Instant::now();
        while self.evaluate(&format!("Boolean({condition})")) != true {
            assert!(self.complaints.is_empty() && start.elapsed() < PATIENCE, "{condition}: {:?}", self.complaints);
        }
    }

    pub fn wait_for_text(&mut self, id: &str, text: &str) {
        self.wait_until(&format!("document.getElementById('{id}').textContent.includes({})", json!(text)));
    }

    /// Drags the mouse across an element, between two fractions of its width.
    pub fn drag(&mut self, id: &str, from: f64, to: f64) {
        for (kind, along) in [("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)] {
            self.mouse(kind, id, [along, 0.5]);
        }
    }

    /// `place` is in fractions of the element's width and height.
    pub fn mouse(&mut self, kind: &str, id: &str, place: [f64; 2]) {
        let area = format!("document.getElementById('{id}').getBoundingClientRect().toJSON()");
        let area = self.call("Runtime.evaluate", json!({ "expression": area, "returnByValue": true }));
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| area["result"]["value"][name].as_f64().unwrap());
        let (x, y) = (left + place[0] * width, top + place[1] * height);
        let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn click(&mut self, id: &str) {
        self.drag(id, 0.5, 0.5);
    }

    pub fn scroll(&mut self, pixels: f64) {
        let event = json!({ "type": "mouseWheel", "x": 400, "y": 250, "deltaX": 0, "deltaY": pixels });
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn press(&mut self, key: &str) {
        self.key("keyDown", key);
        self.key("keyUp", key);
    }

    pub fn key(&mut self, kind: &str, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
    }

    /// The pixels of the world alone, without the heading and the controls.
    pub fn picture(&mut self) -> Vec<[u8; 3]> {
        let set_opacity =
            |to| format!("document.querySelectorAll('header, dl, main, footer').forEach(e => e.style.opacity = {to})");
        self.evaluate(&set_opacity(0));
        let shot = self.call("Page.captureScreenshot", json!({}));
        self.evaluate(&set_opacity(1));

        let file = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
        bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
    }

    pub fn assert_quiet(&mut self) {
        self.evaluate("0");
        assert_eq!(self.complaints, [""; 0]);
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let mut message: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            if is_complaint(&message) {
                self.complaints.push(message.to_string());
            }
        }
    }
}

fn is_complaint(event: &Value) -> bool {
    let text = |pointer| event.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    match text("/method") {
        "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" => true,
        // The software driver remarks on the browser's own reading of pixels.
        "Log.entryAdded" => !text("/params/entry/text").contains("GPU stall due to ReadPixels"),
        "Network.requestWillBeSent" => {
            text("/params/type") != "Document" && !text("/params/request/url").starts_with("data:")
        }
        _ => false,
    }
}

/// Starts the browser that the variable `CHROMIUM` names, or else the one on the `PATH`.
fn launch(folder: &TempDir) -> Process {
    let names = env::var("CHROMIUM").map_or(vec!["chromium".into(), "chromium-browser".into()], |name| vec![name]);
    let child = names.iter().find_map(|name| {
        let mut command = Command::new(name);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", folder.path().display()));
        // Chromium's sandbox does not start as root, who then owns the new folder.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().ok()
    });
    Process(child.unwrap_or_else(|| panic!("none of {names:?} starts; install Chromium, or name it in CHROMIUM")))
}

fn connect(child: &mut Child) -> WebSocket<TcpStream> {
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let address = log.find_map(|line| line.strip_prefix("DevTools listening on ").map(str::to_owned));
    let address = address.expect("the browser ended before it listened");
    // A full pipe would block it.
    thread::spawn(move || log.count());

    let stream = TcpStream::connect(address.split('/').nth(2).unwrap()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    tungstenite::client(address, stream).unwrap().0
}
