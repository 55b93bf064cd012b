//! Tests of the recorder, and of its page in a browser.

mod browser;
mod page;
mod recorder;
mod worlds;
