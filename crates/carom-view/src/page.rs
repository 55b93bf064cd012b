//! Joins a recording and the sources in `page/` into one file.
//!
//! The script's modules stay as they are written: an import map gives each a `data:` address, so nothing is bundled.
//! Users' text travels only inside the Base64 of the recording, where it cannot become markup.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use crate::format::Contents;

macro_rules! sources {
    ($folder:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!($folder, $name)))),*] };
}

const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");

const MODULES: &[(&str, &str)] = sources!("../page/":
    "batch.js", "camera.js", "dom.js", "focus.js", "geometry.js", "gestures.js", "gl.js", "looks.js", "main.js",
    "math.js", "motion.js", "player.js", "recording.js", "renderer.js"
);

const SHADERS: &[(&str, &str)] = sources!("../page/shaders/":
    "body.vert", "depth.frag", "flat.frag", "glass.frag", "lit.frag", "occlusion.frag", "paint.glsl", "screen.vert"
);

/// Of zlib's 0 to 9. Higher levels take longer and gain next to nothing on motion.
const COMPRESSION_LEVEL: u8 = 3;

pub(crate) fn assemble(contents: &Contents<'_>, motion: &[u8]) -> String {
    let mut assets = format!("<style>\n{STYLE}</style>\n<script type=\"importmap\">{}</script>\n", import_map());
    for (name, source) in SHADERS {
        assets += &data_block(name, source);
    }
    assets += &data_block("recording", &pack(contents, motion));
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

fn pack(contents: &Contents<'_>, motion: &[u8]) -> String {
    let mut bytes = serde_json::to_vec(contents).expect("strings, numbers and lists are always JSON");
    bytes.push(0);
    bytes.extend_from_slice(motion);
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, COMPRESSION_LEVEL))
}
