//! Records a carom world to a replay page.
