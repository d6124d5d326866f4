//! The connection to the server. A task of its own keeps it, so that no call blocks.

use std::pin::pin;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{ready, select};
use truetick_core::host::platform;

use super::system;
use crate::signal::{self, FromServer, PATIENCE, ToServer};

pub(super) struct Signalling {
    pub(super) requests: UnboundedSender<ToServer>,
    events: UnboundedReceiver<FromServer>,
    heard_at: Duration,
}

impl Signalling {
    pub(super) fn open(address: String) -> Self {
        let ((requests, outgoing), (incoming, events)) = (unbounded(), unbounded());
        system::spawn(async move {
            let cause = match carry(address, outgoing, &incoming).await {
                Ok(()) => "the server has closed the connection".into(),
                Err(cause) => format!("cannot reach the server: {cause}"),
            };
            _ = incoming.unbounded_send(FromServer::Refused { cause, is_taken: false });
        });
        Self { requests, events, heard_at: platform::now() }
    }

    pub(super) fn send(&self, request: ToServer) {
        _ = self.requests.unbounded_send(request);
    }

    /// The last is always a `Refused`.
    pub(super) fn receive(&mut self) -> Option<FromServer> {
        let now = platform::now();
        if let Ok(event) = self.events.try_recv() {
            self.heard_at = now;
            return Some(event);
        }
        let silence = || FromServer::Refused { cause: "the server does not answer".into(), is_taken: false };
        (now > self.heard_at + PATIENCE).then(silence)
    }
}

impl Drop for Signalling {
    fn drop(&mut self) {
        self.requests.close_channel();
    }
}

async fn carry(
    address: String,
    outgoing: UnboundedReceiver<ToServer>,
    incoming: &UnboundedSender<FromServer>,
) -> Result<(), String> {
    let (sink, stream) = system::connect(address).await?;
    let sending = async { _ = outgoing.map(|request| Ok(signal::to_json(&request))).forward(sink).await };
    let events = stream.filter_map(|text| ready(serde_json::from_str(&text).ok()));
    let receiving = events.for_each(|event| ready(_ = incoming.unbounded_send(event)));
    select(pin!(sending), pin!(receiving)).await;
    Ok(())
}
