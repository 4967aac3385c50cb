//! The code depends one way only, as docs/architecture.md draws it.

mod graph;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use graph::{Graph, uses};

/// Each top folder, with the others that it may use.
const LAYERS: [(&str, &[&str]); 8] = [
    ("base", &[]),
    ("inarow", &["base"]),
    ("connect6", &["base", "inarow"]),
    ("tictactoe", &["base", "inarow"]),
    ("battleship", &["base", "os"]),
    ("os", &["base"]),
    ("bot", &["base", "inarow", "connect6", "tictactoe", "battleship", "os"]),
    ("tools", &["base", "inarow", "connect6", "tictactoe", "battleship", "os", "bot"]),
];

/// Each module under `path`, with its code. A test may use anything, so tests are left out.
fn sources(path: &Path, module: &str) -> Vec<(String, String)> {
    if path.is_file() {
        let text = fs::read_to_string(path).unwrap().replace('\r', "");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        return vec![(module.to_owned(), code.to_owned())];
    }
    let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let code = entries.filter(|it| it.is_dir() || it.extension().is_some_and(|it| it == "rs"));
    code.flat_map(|entry| match entry.file_stem().unwrap().to_str().unwrap() {
        "tests" | "bin" | "main" => Vec::new(),
        "mod" | "lib" => sources(&entry, module),
        name => sources(&entry, &format!("{module}::{name}")),
    })
    .collect()
}

fn project() -> Graph {
    uses(&sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate"))
}

/// The shortest circle through each file that lies on one.
fn circles(graph: &Graph) -> Vec<String> {
    let shortest = |start: &String| {
        let (mut ways, mut seen) = (vec![vec![start.as_str()]], BTreeSet::new());
        while !ways.is_empty() {
            let way = ways.remove(0);
            for next in &graph[way[way.len() - 1]] {
                if next == start {
                    return Some(way.join(" > "));
                } else if seen.insert(next) {
                    ways.push([&way[..], &[next.as_str()]].concat());
                }
            }
        }
        None
    };
    graph.keys().filter_map(shortest).collect()
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let top = |module: &str| module.split("::").nth(1).unwrap_or("crate").to_owned();
    let mut upwards = Vec::new();
    for (user, used) in project().iter().filter(|it| !["crate", "cli"].contains(&&*top(it.0))) {
        let layer = LAYERS.iter().find(|layer| layer.0 == top(user));
        let (own, below) = layer.unwrap_or_else(|| panic!("{user} has no place in LAYERS"));
        let wrong = used.iter().filter(|it| top(it) != *own && !below.contains(&&*top(it)));
        upwards.extend(wrong.map(|used| format!("{user} uses {used}")));
    }
    assert!(upwards.is_empty(), "{upwards:#?}");
}

#[test]
fn a_circle_is_found_however_its_items_are_named() {
    let circles_with = |code: &str| {
        let files = [
            ("crate", "mod a; mod b;"),
            ("crate::a", "mod x; mod y; pub use self::x::X; pub use y::Y as Z;"),
            ("crate::a::x", "pub struct X(crate::b::B);"),
            ("crate::a::y", "pub struct Y;"),
            ("crate::b", code),
        ];
        circles(&uses(&files.map(|(module, code)| (module.to_owned(), code.to_owned()))))
    };
    for code in [
        "use crate::a::X;",
        "use super::{a::{Z, X as W}};",
        "use crate::a::{self, Z}; fn f() { a::X::new() }",
        "fn f() { dbg!(crate::a::x::X) }",
    ] {
        assert_eq!(circles_with(code), ["crate::a::x > crate::b", "crate::b > crate::a::x"]);
    }
    for code in ["use crate::a::Z;", "/// [`crate::a::X`]", "use anyhow::anyhow; anyhow!(a)"] {
        assert!(circles_with(code).is_empty(), "{code}");
    }
}
