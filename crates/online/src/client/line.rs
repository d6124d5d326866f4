//! A WebRTC channel to one other machine.
//!
//! Each has a matchbox socket of its own. Matchbox would join every pair of a room, with one set of TURN credentials.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures_timer::Delay;
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerState, RtcIceServerConfig, SignalingError, Signaller, SignallerBuilder,
    WebRtcSocket,
};
use truetick_core::host::platform::lock;

use super::system;
use crate::signal::{self, Ice, Parcel, ToServer};

/// How long a line that is hung up still carries its goodbye.
const LINGER: Duration = Duration::from_secs(1);
/// In a page, matchbox panics if a channel opens after its socket has gone. By then, none will.
const LINGER_WHILE_CONNECTING: Duration = Duration::from_secs(60);

pub(super) struct Line {
    socket: WebRtcSocket,
    signals: UnboundedSender<PeerEvent>,
    state: Option<PeerState>,
    was_relayed: Option<bool>,
}

/// Carries matchbox's signals through the room.
#[derive(Debug)]
struct Bridge {
    peer: u64,
    requests: UnboundedSender<ToServer>,
    signals: UnboundedReceiver<PeerEvent>,
}

/// Matchbox asks for its signaller once, but through a shared reference.
#[derive(Debug)]
struct BridgeOnce(Mutex<Option<Bridge>>);

/// Each socket has one peer, so any name for it will do.
fn other_end() -> PeerId {
    PeerId(Default::default())
}

impl Line {
    /// One of the two ends `offers`.
    pub(super) fn open(peer: u64, offers: bool, ice: Ice, requests: UnboundedSender<ToServer>) -> Self {
        let (signals, incoming) = unbounded();
        if offers {
            _ = signals.unbounded_send(PeerEvent::NewPeer(other_end()));
        }
        let bridge = Bridge { peer, requests, signals: incoming };
        // Without `ice_server`, matchbox would ask a third party's.
        let (socket, driver) = WebRtcSocket::builder("")
            .ice_server(RtcIceServerConfig { urls: ice.urls, username: ice.username, credential: ice.credential })
            .signaller_builder(Arc::new(BridgeOnce(Mutex::new(Some(bridge)))))
            .signaling_keep_alive_interval(None)
            .add_unreliable_channel()
            .build();
        system::spawn(async { _ = driver.await });
        Self { socket, signals, state: None, was_relayed: None }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.state == Some(PeerState::Connected)
    }

    pub(super) fn take_signal(&self, json: &str) {
        if let Ok(data) = serde_json::from_str(json) {
            _ = self.signals.unbounded_send(PeerEvent::Signal { sender: other_end(), data });
        }
    }

    pub(super) fn send(&mut self, datagram: &[u8]) {
        if self.is_connected() {
            _ = self.socket.channel_mut(0).try_send(datagram.to_vec().into(), other_end());
        }
    }

    pub(super) fn receive(&mut self) -> impl Iterator<Item = Vec<u8>> + use<> {
        self.state = match self.socket.try_update_peers() {
            Ok(changes) => changes.last().map(|&(_, state)| state).or(self.state),
            Err(_) => Some(PeerState::Disconnected),
        };
        if let Some(is_relayed) = self.socket.is_relayed(other_end())
            && self.was_relayed.replace(is_relayed) != Some(is_relayed)
        {
            log::info!("the way to the other machine is {}", if is_relayed { "through a relay" } else { "direct" });
        }
        self.socket.channel_mut(0).receive().into_iter().map(|(_, packet)| packet.to_vec())
    }

    pub(super) fn hang_up(self) {
        system::spawn(async move {
            Delay::new(if self.state.is_some() { LINGER } else { LINGER_WHILE_CONNECTING }).await;
            drop(self);
        });
    }
}

#[cfg_attr(not(target_family = "wasm"), async_trait)]
#[cfg_attr(target_family = "wasm", async_trait(?Send))]
impl SignallerBuilder for BridgeOnce {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        let bridge = lock(&self.0).take();
        Ok(Box::new(bridge.ok_or(SignalingError::UserImplementationError("the signaller was asked for twice".into()))?))
    }
}

#[cfg_attr(not(target_family = "wasm"), async_trait)]
#[cfg_attr(target_family = "wasm", async_trait(?Send))]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        if let PeerRequest::Signal { data, .. } = request {
            _ = self
                .requests
                .unbounded_send(ToServer::Relay { to: self.peer, parcel: Parcel::Signal(signal::to_json(&data)) });
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.signals.next().await.ok_or(SignalingError::StreamExhausted)
    }
}
