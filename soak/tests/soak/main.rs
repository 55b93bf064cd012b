//! The soak, through its public API and its command line.

mod command;
mod laws;
mod props;
mod reruns;
mod shrinking;
