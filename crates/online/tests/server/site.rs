//! The files that it serves, and those that it does not.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use truetick_online::server::{Server, Settings};

use crate::calls::{serve, settings};

/// The path goes out as it is written.
fn get(server: SocketAddr, path: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(server).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nhost: any\r\nconnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn it_serves_the_site_and_no_file_outside_it_or_hidden_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let (site, outside) = (folder.path().join("site"), folder.path().join("outside.txt"));
    fs::create_dir_all(site.join(".git")).unwrap();
    for (name, text) in [
        ("index.html", "the page"),
        ("my game.wasm", "the game"),
        (".git/config", "secret"),
        ("../outside.txt", "secret"),
    ] {
        fs::write(site.join(name), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, site.join("link.txt")).unwrap();
    let server = serve(Settings { site: Some(site), ..settings() });

    assert!(get(server, "/?seed=1").ends_with("the page"));
    let game = get(server, "/my%20game.wasm");
    assert!(game.ends_with("the game") && game.contains("application/wasm"), "{game}");
    let absolute = format!("/{}", outside.display());
    for path in [
        "/../outside.txt",
        "/%2e%2e/outside.txt",
        "/..%2foutside.txt",
        "/..%5coutside.txt",
        &absolute,
        "/link.txt",
        "/.git/config",
        "/%00",
    ] {
        let response = get(server, path);
        assert!(response.starts_with("HTTP/1.1 404") && !response.contains("secret"), "{path}: {response}");
    }
}

#[test]
fn a_folder_with_no_page_is_not_served() {
    let folder = tempfile::tempdir().unwrap();
    let error = Server::bind(Settings { site: Some(folder.path().into()), ..settings() }).err().unwrap();
    assert!(error.to_string().contains("has no index.html"), "{error}");
}

#[test]
fn the_65th_connection_from_one_address_is_told_that_the_server_is_busy() {
    let server = serve(Settings { is_behind_proxy: false, ..settings() });
    let mut streams = Vec::from_iter((0..65).map(|_| TcpStream::connect(server).unwrap()));
    let mut response = String::new();
    streams[64].read_to_string(&mut response).unwrap();
    assert!(response.contains("too many connections"), "{response}");
}
