//! Reads mesh files for carom.
