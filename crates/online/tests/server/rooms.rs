//! Rooms, and their limits.

use serde_json::{Value, json};
use truetick_online::server::{Server, Settings};

use crate::calls::{Call, serve, settings};

fn relay(to: &Value, byte: u8) -> Value {
    json!({"Relay": {"to": to, "parcel": {"Datagram": [byte]}}})
}

/// A guest that has knocked, and its number.
fn guest_of(host: &mut Call, server: std::net::SocketAddr, home: u16) -> (Call, Value) {
    let mut guest = Call::open(server, "join=ROOM", home).unwrap();
    guest.send(relay(&json!(0), 1));
    (guest, host.hear()["Relayed"]["from"].clone())
}

#[test]
fn a_guest_reaches_only_its_host_and_is_told_when_that_has_gone() {
    let server = serve(settings());
    let mut host = Call::open(server, "host=ROOM", 0).unwrap();
    let mut other_host = Call::open(server, "host=ELSE", 0).unwrap();
    let [(mut one, _), (mut other, number)] = [1, 2].map(|home| guest_of(&mut host, server, home));
    one.send(relay(&number, 2));
    assert_eq!(host.hear()["Relayed"]["parcel"]["Datagram"][0], 2);
    other_host.send(relay(&number, 3));
    other_host.send(relay(&json!(0), 0));
    other_host.hear();
    host.send(relay(&number, 4));
    assert_eq!(other.hear(), json!({"Relayed": {"from": 0, "parcel": {"Datagram": [4]}}}));
    drop(host);
    assert_eq!(one.hear()["Refused"]["cause"], "the host has stopped hosting");
    assert!(Call::open(server, "host=ROOM", 0).is_ok());
}

#[test]
fn each_refusal_says_why() {
    let server = serve(Settings { rooms: 2, ..settings() });
    let _hosts = ["host=AAAA", "host=BBBB"].map(|query| Call::open(server, query, 0).unwrap());
    for (query, cause) in [
        ("host=AAAA", "the same four letters"),
        ("host=CCCC", "the server is full, with 2 rooms"),
        ("join=CCCC", "the code is wrong"),
        ("join=AAAABBBBCCCC", "another version"),
        ("", "another version"),
    ] {
        let refusal = Call::open(server, query, 0).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
    for nonsense in ["{".into(), json!({"Trust": {"guest": 1}}).to_string()] {
        let mut guest = Call::open(server, "join=AAAA", 0).unwrap();
        guest.send(nonsense);
        assert!(guest.hear()["Refused"]["cause"].as_str().unwrap().contains("does not know"));
    }
}

#[test]
fn a_message_of_over_16_kib_is_not_passed_on() {
    let server = serve(settings());
    let mut host = Call::open(server, "host=ROOM", 0).unwrap();
    let mut guests = [17_000, 16_000].map(|length| {
        let mut guest = Call::open(server, "join=ROOM", 1).unwrap();
        guest.send(json!({"Relay": {"to": 0, "parcel": {"Signal": "s".repeat(length)}}}));
        guest
    });
    assert_eq!(host.hear()["Relayed"]["parcel"]["Signal"].as_str().unwrap().len(), 16_000);
    guests[1].send(relay(&json!(0), 7));
    assert_eq!(host.hear()["Relayed"]["parcel"]["Datagram"][0], 7);
}

#[test]
fn one_address_gets_32_sockets_and_about_40_calls_at_once_and_others_still_get_in() {
    let server = serve(settings());
    let hosts = Vec::from_iter((0..50).map_while(|room| Call::open(server, &format!("host={room:04}"), 1).ok()));
    assert_eq!(hosts.len(), 32);
    let is_looked_up = |_: &u32| Call::open(server, "join=NONE", 2).err().unwrap().contains("the code is wrong");
    // It gets one more in each second that this takes.
    assert!((40..100).contains(&(0..1000).take_while(is_looked_up).count()));
    assert!(Call::open(server, "join=0000", 3).is_ok());
}

#[test]
fn without_a_proxy_a_caller_cannot_claim_another_address() {
    let server = serve(Settings { is_behind_proxy: false, ..settings() });
    let hosts = Vec::from_iter((0..50).map_while(|room| Call::open(server, &format!("host={room:04}"), room).ok()));
    assert_eq!(hosts.len(), 32);
}

#[test]
fn only_a_guest_that_its_host_trusts_gets_credentials_and_a_host_gets_about_twenty_at_once() {
    let server =
        serve(Settings { ice_urls: vec!["turn:192.0.2.9".into()], turn_secret: Some("north".into()), ..settings() });
    let mut host = Call::open(server, "host=ROOM", 0).unwrap();
    let granted = (1..100).take_while(|&home| {
        let (mut guest, number) = guest_of(&mut host, server, home);
        host.send(json!({"Trust": {"guest": number}}));
        let ice = guest.hear()["Connect"]["ice"].clone();
        assert!(ice.is_null() || (ice["urls"][0] == "turn:192.0.2.9" && host.hear()["Connect"]["ice"] == ice));
        ice["credential"].is_string()
    });
    assert!((20..30).contains(&granted.count()));
}

#[test]
fn a_relay_with_no_secret_or_a_miswritten_address_is_refused_at_the_start() {
    for (url, cause) in [("turn:example.com", "secret"), ("stun://example.com", "write"), ("example.com:3478", "write")]
    {
        let error = Server::bind(Settings { ice_urls: vec![url.into()], ..settings() }).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
