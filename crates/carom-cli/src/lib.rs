//! The carom command.
