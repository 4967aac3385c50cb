//! The folders of `src/` depend on each other one way only, as docs/architecture.md draws them.

use std::fs;
use std::path::{Path, PathBuf};

/// Each top folder, with the others that it may use.
const LAYERS: [(&str, &[&str]); 7] = [
    ("base", &[]),
    ("inarow", &["base"]),
    ("connect6", &["base", "inarow"]),
    ("tictactoe", &["base", "inarow"]),
    ("battleship", &["base"]),
    ("bot", &["base", "inarow", "connect6", "tictactoe", "battleship"]),
    ("tools", &["base", "inarow", "connect6", "tictactoe", "battleship", "bot"]),
];

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The files of code under `path`. A test may use any layer, so tests are left out.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.file_stem() {
        Some(name) if name == "tests" => Vec::new(),
        _ if path.is_dir() => entries(&path).flat_map(sources).collect(),
        _ => path.extension().is_some_and(|it| it == "rs").then_some(path).into_iter().collect(),
    }
}

/// The top modules that `code` names, as in `crate::base::math` or `crate::{bot, tools::play}`.
fn modules_named(code: &str) -> Vec<&str> {
    let is_outside_a_name = |sign: char| !sign.is_alphanumeric() && sign != '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(is_outside_a_name).next()).collect()
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_on_top = |name: &str| name == "cli" || LAYERS.iter().any(|layer| layer.0 == name);
    let mut upwards = Vec::new();
    for folder in entries(&src).filter(|path| path.is_dir() && !path.ends_with("bin")) {
        let layer = LAYERS.iter().find(|layer| folder.ends_with(layer.0));
        let (own, below) = layer.unwrap_or_else(|| panic!("{folder:?} has no place in LAYERS"));
        for file in sources(folder) {
            let text = fs::read_to_string(&file).unwrap().replace('\r', "");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let wrong = |name: &&str| is_on_top(name) && name != own && !below.contains(name);
            let names = modules_named(code).into_iter().filter(wrong);
            upwards.extend(names.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert!(upwards.is_empty(), "{upwards:#?}");
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let code = "use crate::base::math;\nuse crate::{bot, tools::play};\ncrate::cli::main()";
    assert_eq!(modules_named(code), ["base", "bot", "tools", "cli"]);
}
