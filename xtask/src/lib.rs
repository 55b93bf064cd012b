//! The tasks of the carom workspace.
