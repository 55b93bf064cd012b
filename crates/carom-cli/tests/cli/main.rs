//! Tests of the `carom` command, run as a user runs it.

mod decompose;
mod demo;
mod failures;
mod files;
mod help;
mod levels;
mod sandbox;
mod saved;
mod view;
