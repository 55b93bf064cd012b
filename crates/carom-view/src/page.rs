//! Joins the sources in `page/` into one file. With a recording in it that is a replay, and without one it is live.
//!
//! The script's modules stay as they are written: an import map gives each a `data:` address, so nothing is bundled.
//! Users' text travels only inside the Base64 of the recording, where it cannot become markup.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

macro_rules! sources {
    ($folder:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!($folder, $name)))),*] };
}

const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");

const MODULES: &[(&str, &str)] = sources!("../page/":
    "batch.js", "camera.js", "chart.js", "dom.js", "focus.js", "format.js", "geometry.js", "gestures.js", "gl.js",
    "hand.js", "history.js", "inspector.js", "labels.js", "live.js", "looks.js", "main.js", "marks.js", "math.js",
    "motion.js", "panel.js", "player.js", "renderer.js", "replay.js", "view.js"
);

const SHADERS: &[(&str, &str)] = sources!("../page/shaders/":
    "body.vert", "depth.frag", "flat.frag", "glass.frag", "lit.frag", "mark.frag", "mark.vert", "occlusion.frag",
    "paint.glsl", "pick.frag", "screen.vert"
);

/// Of zlib's 0 to 9. Higher levels take longer and gain next to nothing on motion.
const COMPRESSION_LEVEL: u8 = 3;

pub(crate) fn replay(packet: &[u8]) -> String {
    assemble(&BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(packet, COMPRESSION_LEVEL)))
}

pub(crate) fn live() -> String {
    assemble("")
}

fn assemble(recording: &str) -> String {
    let mut assets = format!("<style>\n{STYLE}</style>\n<script type=\"importmap\">{}</script>\n", import_map());
    for (name, source) in SHADERS {
        assets += &data_block(name, source);
    }
    assets += &data_block("recording", recording);
    TEMPLATE.replace("<!-- assets -->", &assets)
}

fn import_map() -> Value {
    let entries = MODULES.iter().map(|(name, source)| {
        // The last line gives the module its name in the browser's debugger.
        let module = BASE64_STANDARD.encode(format!("{source}//# sourceURL={name}"));
        (format!("#{}", name.trim_end_matches(".js")), format!("data:text/javascript;base64,{module}").into())
    });
    json!({ "imports": entries.collect::<Map<_, _>>() })
}

fn data_block(id: &str, text: &str) -> String {
    format!("<script type=\"text/plain\" id=\"{id}\">{text}</script>\n")
}
