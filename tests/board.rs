//! `yukmok board` as a server. The page itself is tested in a browser, by web/tests.
#![cfg(feature = "board")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const ABOUT: &str = r#"{"notation":"letters","query":{"about":{}}}"#;

fn board(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yukmok"));
    command.args(["board", "--threads", "1"]).args(flags).stdin(Stdio::null());
    command
}

struct Server {
    process: Child,
    host: String,
    key: String,
}

impl Server {
    fn start() -> Self {
        Self::of(&mut board(&["--no-open", "--port", "0"]))
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let (host, key) = address.strip_prefix("http://").unwrap().split_once("/?key=").unwrap();
        Self { process, host: host.to_owned(), key: key.to_owned() }
    }

    /// The status, and the whole response.
    fn send(&self, start: &str, headers: &[String], body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let ending = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{start} HTTP/1.1\r\n{headers}{ending}").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn own_headers(&self) -> [String; 2] {
        [format!("Host: {}", self.host), format!("Yukmok-Key: {}", self.key)]
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &self.own_headers()[..1], "")
    }

    fn ask(&self, kind: &str, request: Value) -> Value {
        let message = json!({ "notation": "letters", kind: request }).to_string();
        let (status, response) = self.send("POST /ask", &self.own_headers(), &message);
        assert_eq!(status, 200, "{response}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn the_page_comes_from_the_binary_and_no_other_file_does() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let (status, page) = server.get("/");
    assert!(
        status == 200 && page.contains("frame-ancestors 'none'") && !page.contains(&server.key)
    );
    assert!(server.get("/script/main.js").1.contains("content-type: text/javascript"));
    for path in ["/Cargo.toml", "/../package.json", "/script/../../package.json", "/script"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn only_the_printed_address_reaches_the_engine() {
    let (server, other) = (Server::start(), Server::start());
    let [host, key] = server.own_headers();
    let status = |start, headers: &[&str]| {
        server.send(start, &Vec::from_iter(headers.iter().map(ToString::to_string)), ABOUT).0
    };
    let own_origin = format!("Origin: http://{}", server.host);
    assert_eq!(status("POST /ask", &[&host, &key, &own_origin]), 200);
    let (by_name, other_origin) =
        (host.replace("127.0.0.1", "localhost"), format!("Origin: http://{}", other.host));
    for headers in [
        &[host.as_str()][..],
        &[&host, "Yukmok-Key: "],
        &[&host, &other.own_headers()[1]],
        &[&key],
        &[&by_name, &key],
        &["Host: yukmok.invalid", &key],
        &[&host, "Host: yukmok.invalid", &key],
        &[&host, &key, "Origin: null"],
        &[&host, &key, &other_origin],
    ] {
        assert_eq!(status("POST /ask", headers), 403, "{headers:?}");
    }
    assert_eq!(status("GET /", &["Host: yukmok.invalid"]), 403);
    assert_eq!(status("GET /ask", &[&host]), 405);
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_started_with_a_ticket_that_works_once() {
    use std::fs;
    use std::os::unix::fs::symlink;

    // The opener is a script that writes what it was given into a pipe.
    let folder = tempfile::TempDir::new().unwrap();
    let (script, pipe) = (folder.path().join("script"), folder.path().join("pipe"));
    let make = r#"mkfifo pipe; printf '#!/bin/sh\necho "$1" > pipe' > script; chmod +x script"#;
    assert!(Command::new("sh").args(["-c", make]).current_dir(&folder).status().unwrap().success());
    symlink(script, folder.path().join("xdg-open")).unwrap();
    let server =
        Server::of(board(&["--port", "0"]).current_dir(&folder).env("PATH", folder.path()));
    let address = fs::read_to_string(pipe).unwrap();
    let path = address.trim().split_once(&server.host).unwrap().1;
    assert!(!address.contains(&server.key));
    assert!(server.get(path).1.contains(&server.key));
    assert!(!server.get(path).1.contains(&server.key));
}

#[test]
fn a_bad_file_or_port_is_refused_before_anything_is_served() {
    let server = Server::start();
    let port = server.host.split_once(':').unwrap().1;
    for (flags, cause) in [
        (&["no-such-game.sgf"][..], "no-such-game.sgf"),
        (&["tests/fixtures/records/foreign.json"], "some other program's JSON"),
        (&["--port", port], "cannot listen on port"),
    ] {
        let output = board(flags).arg("--no-open").output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_position_that_cannot_be_gets_its_cause() {
    let server = Server::start();
    for (start, turns, cause) in [
        (json!({ "size": "40" }), json!([]), "6 to 19"),
        (json!({ "game": "battleship" }), json!([]), "not played with stones"),
        (json!({ "black": "a1", "white": "a1" }), json!([]), "a1 is taken"),
        (json!({ "left": "3" }), json!([]), "3 stones left"),
        (json!({ "next": "red" }), json!([]), "black or white"),
        (json!({ "blocks": "b2" }), json!(["j10", "a1 b2"]), "turn 2: b2 is blocked"),
        (json!({}), json!(["a1 a2 a3"]), "too many"),
        (json!({ "game": "tictactoe" }), json!(["1", "4", "2", "5", "3", ""]), "turn 6"),
    ] {
        let line = json!({ "start": start, "turns": turns, "pending": "" });
        let reply = server.ask("query", json!({ "position": line }));
        assert!(reply["error"].as_str().is_some_and(|it| it.contains(cause)), "{cause}: {reply}");
    }
}

#[test]
fn every_record_that_opens_is_saved_and_opens_the_same_again() {
    let server = Server::start();
    let open = |bytes: &[u8]| {
        server.ask("query", json!({ "open": { "bytes": bytes, "assumed": {} } }))["record"].take()
    };
    let files = std::fs::read_dir("tests/fixtures/records").unwrap();
    let files = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let resigned_in_mid_turn = b"(;GM[511]RE[B+R];B[JJ];W[IK])".to_vec();
    assert!(open(&resigned_in_mid_turn)["nodes"][2]["result"].is_object());
    let records = files.chain([resigned_in_mid_turn]).map(|bytes| open(&bytes));
    let records = Vec::from_iter(records.filter(|record| !record.is_null()));
    assert!(records.len() >= 10);
    for record in records {
        let saved = server.ask("query", json!({ "save": record }));
        let sgf = saved["sgf"].as_str().unwrap_or_else(|| panic!("{saved}"));
        assert_eq!(open(sgf.as_bytes()), record, "{sgf}");
    }
}
