//! The thread of one page. It does all the encoding and all the waiting, so that the stepping thread does none.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::protocol::{Command, Delivery, Narrator};

/// Of a message from the page, whose longest have some 250.
const MAX_MESSAGE_BYTES: usize = 4096;

/// Commands that wait for the program. While there are so many, no more are read.
pub(super) const MAX_COMMANDS: usize = 256;

/// Updates that wait for the network.
pub(super) const MAX_UPDATES: usize = 8;

/// Between two looks at the socket and the updates. Being woken instead would cost the stepping thread a system call.
const NAP: Duration = Duration::from_millis(3);

/// A page that has been silent for so long is pinged, and then given up.
const PING_AFTER: Duration = Duration::from_secs(2);
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);

/// The viewer's end of a connection. Either end hangs up by dropping its own.
pub(super) struct Link {
    pub commands: Receiver<Command>,
    pub updates: SyncSender<Delivery>,
}

pub(super) fn run(stream: TcpStream, arrivals: &SyncSender<Link>) -> Result<(), Error> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit).read_buffer_size(4096);
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));

    let (commands, updates) = (mpsc::sync_channel(MAX_COMMANDS), mpsc::sync_channel(MAX_UPDATES));
    let code = match arrivals.try_send(Link { commands: commands.1, updates: updates.0 }) {
        Ok(()) => converse(&mut socket, &commands.0, &updates.1)?,
        Err(_) => CloseCode::Again,
    };
    socket.close(Some(CloseFrame { code, reason: "".into() }))
}

/// Gives the reason for its end.
fn converse(
    socket: &mut WebSocket<TcpStream>,
    commands: &SyncSender<Command>,
    updates: &Receiver<Delivery>,
) -> Result<CloseCode, Error> {
    let (mut narrator, mut waiting) = (Narrator::default(), None);
    let (mut heard, mut pinged) = (Instant::now(), Instant::now());
    while heard.elapsed() < GIVE_UP_AFTER {
        // A page that never stops talking must not keep the rest from its turn.
        for _ in 0..MAX_COMMANDS {
            match waiting.take().map(|command| commands.try_send(command)) {
                Some(Err(TrySendError::Full(command))) => {
                    (waiting, heard) = (Some(command), Instant::now());
                    break;
                }
                Some(Err(TrySendError::Disconnected(_))) => return Ok(CloseCode::Away),
                _ => {}
            }
            match unless_blocked(socket.read()) {
                Ok(None) => break,
                Ok(Some(Message::Text(text))) => match serde_json::from_str(&text) {
                    Ok(command) => waiting = Some(command),
                    Err(_) => return Ok(CloseCode::Invalid),
                },
                Ok(Some(Message::Pong(_))) => {}
                // A browser sends nothing else but a farewell, and answers to pings would pile up.
                Ok(Some(_)) => return Ok(CloseCode::Unsupported),
                Err(Error::Capacity(_)) => return Ok(CloseCode::Size),
                Err(error) => return Err(error),
            }
            heard = Instant::now();
        }

        // Nothing new is taken on until the last has left.
        while unless_blocked(socket.flush())?.is_some() {
            let message = match updates.try_recv() {
                Ok(delivery) => Message::binary(narrator.tell(delivery)),
                Err(TryRecvError::Disconnected) => return Ok(CloseCode::Away),
                Err(TryRecvError::Empty) if heard.max(pinged).elapsed() < PING_AFTER => break,
                Err(TryRecvError::Empty) => {
                    pinged = Instant::now();
                    Message::Ping(Default::default())
                }
            };
            unless_blocked(socket.write(message))?;
        }
        thread::sleep(NAP);
    }
    Ok(CloseCode::Away)
}

/// `None` if the socket has nothing to read, or no room yet. What was written is then kept for the next flush.
fn unless_blocked<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(None),
        outcome => outcome.map(Some),
    }
}
