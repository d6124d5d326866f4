//! Tasks and WebSockets on a desktop.

use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures::future::ready;
use futures::{Sink, SinkExt, Stream, StreamExt};

/// No honest server sends as much at once.
const LONGEST_MESSAGE: usize = 1 << 16;

pub(super) fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    smol::spawn(task).detach();
}

pub(super) fn page() -> Option<String> {
    None
}

pub(super) async fn connect(address: String) -> Result<(impl Sink<String>, impl Stream<Item = String>), String> {
    let config =
        WebSocketConfig::default().max_message_size(Some(LONGEST_MESSAGE)).max_frame_size(Some(LONGEST_MESSAGE));
    let opened = async_tungstenite::smol::connect_async_with_config(address, Some(config)).await;
    let (sink, stream) = StreamExt::split(opened.map_err(|cause| cause.to_string())?.0);
    let messages = stream.take_while(|message| ready(message.is_ok()));
    Ok((
        sink.with(|text: String| ready(Ok::<_, Error>(Message::text(text)))),
        messages.filter_map(|message| {
            ready(if let Ok(Message::Text(text)) = message { Some(text.to_string()) } else { None })
        }),
    ))
}
