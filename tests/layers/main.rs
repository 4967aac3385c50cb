//! The code depends one way only, as docs/architecture.md draws it.

mod graph;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use graph::{Graph, paths_in, uses};

/// Each top folder, with the others that it may use.
const LAYERS: [(&str, &[&str]); 11] = [
    ("base", &[]),
    ("inarow", &["base"]),
    ("connect6", &["base", "inarow"]),
    ("tictactoe", &["base", "inarow"]),
    ("battleship", &["base"]),
    ("proof", &["base", "inarow"]),
    ("prover", &["base", "inarow", "connect6", "proof"]),
    ("os", &["base"]),
    ("bot", &["base", "inarow", "connect6", "tictactoe", "battleship", "os"]),
    ("library", &["base", "inarow", "bot"]),
    (
        "tools",
        &["base", "inarow", "connect6", "tictactoe", "battleship", "proof", "prover", "os", "bot"],
    ),
];

/// The names by which code reaches the operating system, the command line or serialisation.
const OUTSIDE: [&str; 10] = [
    "std::fs",
    "std::io",
    "std::env",
    "std::path",
    "std::process",
    "std::net",
    "std::os",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::hash::RandomState",
];
/// The crates that the games may use.
const PURE_CRATES: [&str; 7] =
    ["anyhow", "arrayvec", "bytemuck", "rand", "rand_xoshiro", "smallvec", "wide"];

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

fn project_sources() -> Vec<(String, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate")
}

fn project() -> Graph {
    uses(&project_sources())
}

fn top(module: &str) -> &str {
    module.split("::").nth(1).unwrap_or("crate")
}

/// The paths in `code` that lead outside the games.
fn ways_out(code: &str) -> Vec<String> {
    let is_out = |path: &String| {
        let first = path.split("::").next().unwrap();
        let listed = format!("\n{first} = ");
        let is_crate = include_str!("../../Cargo.toml")
            .split_once("[dependencies]")
            .unwrap()
            .1
            .contains(&listed);
        OUTSIDE.iter().any(|name| format!("{path}::").starts_with(&format!("{name}::")))
            || is_crate && path != first && !PURE_CRATES.contains(&first)
    };
    paths_in(code).into_iter().filter(is_out).collect()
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
    let mut upwards = Vec::new();
    for (user, used) in project().iter().filter(|it| !["crate", "cli"].contains(&top(it.0))) {
        let layer = LAYERS.iter().find(|layer| layer.0 == top(user));
        let (own, below) = layer.unwrap_or_else(|| panic!("{user} has no place in LAYERS"));
        let wrong = used.iter().filter(|it| top(it) != *own && !below.contains(&top(it)));
        upwards.extend(wrong.map(|used| format!("{user} uses {used}")));
    }
    assert!(upwards.is_empty(), "{upwards:#?}");
}

#[test]
fn the_games_use_no_operating_system_command_line_or_serialisation() {
    let example = "use std::{fs::File, time::{Duration, Instant}}; #[derive(serde::Serialize)] rand::random()";
    assert_eq!(ways_out(example), ["std::fs::File", "std::time::Instant", "serde::Serialize"]);
    let is_game = |folder| {
        folder != "os"
            && LAYERS.iter().any(|(name, below)| {
                *name == folder && !below.iter().any(|it| ["os", "bot"].contains(it))
            })
    };
    let (sources, mut wrong) = (project_sources(), Vec::new());
    for (module, code) in sources.iter().filter(|it| is_game(top(&it.0))) {
        let ways = ways_out(code).into_iter().filter(|_| module != "crate::base::time");
        wrong.extend(ways.map(|path| format!("{module} uses {path}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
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

#[test]
fn no_files_depend_on_each_other_in_a_circle() {
    // A file may use what its folder's `mod.rs` declares for all of its files.
    let mut graph = project();
    for (user, used) in &mut graph {
        used.retain(|module| !user.starts_with(&format!("{module}::")));
    }
    let circles = circles(&graph);
    assert!(circles.is_empty(), "{circles:#?}");
}
