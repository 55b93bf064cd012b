//! Shows a carom world or scene, in 2D or 3D, in a browser. A [`Viewer`] does so while it runs:
//!
//! ```no_run
//! # let mut world = carom_dynamics::d3::World::default();
//! let mut viewer = carom_view::Viewer::new()?; // http://127.0.0.1:22766
//! loop {
//!     if viewer.show(&mut world, 1.0 / 60.0)? {
//!         world.step(1.0 / 60.0)?;
//!     }
//!     viewer.wait(); // only if your loop has no clock of its own
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Recorder`] writes the same page as a replay: one HTML file that opens offline.
//!
//! ```
//! use carom_dynamics::d3::*;
//! use carom_view::Recorder;
//!
//! let mut world = World::default();
//! world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
//! world.add(Body::dynamic().position([0.0, 5.0, 0.0]).collider(Shape::ball(0.5)?))?;
//!
//! let mut recorder = Recorder::new(&world).title("A ball falls");
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//!     recorder.record(&world, 1.0 / 60.0)?;
//! }
//! let page = recorder.to_html(); // to be saved with `std::fs::write`
//! assert!(page.starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `subject` | what is read of a world or a scene, and done to it |
//! | `cast`, `moment`, `shapes`, `names` | follow its bodies from frame to frame, and list each distinct shape once |
//! | `overlays`, `sketch`, `frame` | what is drawn over them |
//! | `stream`, `motion` | tell a frame as the change from the last, in a few bytes a pose |
//! | `recorder` | gathers frames into a replay |
//! | `live` | serves them as they come, and obeys the page |
//! | `format` | what the page's script reads |
//! | `page` | joins the sources in `page/` into one file |
//!
//! The script starts in `page/main.js`. It needs no build; `npm ci && npm run check` checks its types and style.

mod cast;
mod format;
mod frame;
mod live;
mod moment;
mod motion;
mod names;
mod overlays;
mod page;
mod recorder;
mod shapes;
mod sketch;
mod stream;
mod subject;

pub use live::{Request, ViewError, Viewer};
pub use names::Named;
pub use overlays::Overlays;
pub use recorder::{RecordError, Recorder};
pub use sketch::{Place, Sketch};
pub use subject::Subject;
