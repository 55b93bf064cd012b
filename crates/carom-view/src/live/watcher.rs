//! An open page, as the stepping thread knows it.

use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use carom_narrow::BodyId;

use super::connection::{Link, MAX_UPDATES};
use super::protocol::{Command, Delivery, Update};
use crate::overlays::Layer;
use crate::subject::Hand;

pub(super) struct Watcher {
    link: Link,
    /// How many more updates it has room for. A slow page runs out, and so misses frames.
    room: usize,
    obeyed: u64,
    pub is_gone: bool,
    /// Whether something has changed since its last update.
    pub is_behind: bool,
    pub layers: Vec<Layer>,
    pub selected: Option<BodyId>,
    pub hand: Option<Hand>,
    pub refusal: Option<String>,
}

impl Watcher {
    pub(super) fn new(link: Link) -> Self {
        let (layers, selected, hand, refusal) = Default::default();
        Self { link, room: 0, obeyed: 0, is_gone: false, is_behind: true, layers, selected, hand, refusal }
    }

    pub(super) fn next_command(&mut self) -> Option<Command> {
        let command = self.link.commands.try_recv();
        match command {
            Ok(Command::Ready) => self.room = MAX_UPDATES.min(self.room + 1),
            Ok(_) => self.obeyed += 1,
            Err(error) => self.is_gone = error == TryRecvError::Disconnected,
        }
        command.ok()
    }

    pub(super) fn has_room(&self) -> bool {
        self.room > 0
    }

    pub(super) fn send(&mut self, update: &Arc<Update>) {
        let delivery = Delivery { update: update.clone(), refusal: self.refusal.take(), obeyed: self.obeyed };
        // Only a page that claims room while it reads nothing finds the queue full.
        self.is_behind = self.link.updates.try_send(delivery).is_err();
        self.room -= 1;
    }
}
