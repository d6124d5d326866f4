//! Tasks and WebSockets in a page.

use futures::future::ready;
use futures::{Sink, SinkExt, Stream, StreamExt};
pub(super) use wasm_bindgen_futures::spawn_local as spawn;
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

pub(super) fn page() -> Option<String> {
    web_sys::window()?.location().href().ok()
}

pub(super) async fn connect(address: String) -> Result<(impl Sink<String>, impl Stream<Item = String>), String> {
    // A browser tells a page nothing of why.
    let (_, socket) =
        WsMeta::connect(address, None).await.map_err(|_| "it does not answer, or is not `truetick serve`")?;
    let (sink, stream) = socket.split();
    Ok((
        sink.with(|text| ready(Ok::<_, WsErr>(WsMessage::Text(text)))),
        stream.filter_map(|message| ready(if let WsMessage::Text(text) = message { Some(text) } else { None })),
    ))
}
