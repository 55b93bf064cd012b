//! Records a carom world, in 2D or 3D, as a replay page: one HTML file that opens offline in any current browser.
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
//! | `recorder` | follows a world's bodies from frame to frame |
//! | `shapes` | lists each distinct shape once |
//! | `motion` | packs poses into a few bytes each |
//! | `format` | what the page's script reads |
//! | `page` | joins the recording and the sources in `page/` into one file |
//!
//! The script starts in `page/main.js`. It needs no build; `npm ci && npm run check` checks its types and style.

mod format;
mod motion;
mod page;
mod recorder;
mod shapes;

pub use recorder::{RecordError, Recorder};
