//! Tests of the recorder and the live viewer, and of their page in a browser.

mod browser;
mod client;
mod live;
mod live_page;
mod page;
mod recorder;
mod server;
mod worlds;
