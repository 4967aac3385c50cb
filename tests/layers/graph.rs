//! Which file uses an item of which, read from the paths in the code.
//!
//! A `pub use` only passes a name on: its user depends on the file that defines the item.

use std::collections::{BTreeMap, BTreeSet};

/// For each module, such as `crate::base::math`, those that it uses.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

type Path<'a> = Vec<&'a str>;

#[derive(Default)]
struct File<'a> {
    imports: BTreeMap<&'a str, Path<'a>>,
    used: Vec<Path<'a>>,
}

/// `sources` are modules with their code.
pub fn uses(sources: &[(String, String)]) -> Graph {
    let files: BTreeMap<_, _> = sources.iter().map(|(it, code)| (&**it, read(code))).collect();
    let used_by = |module: &str| {
        let owners = files[module].used.iter().filter_map(|path| owner(&files, module, path));
        owners.filter(|owner| owner != module).collect()
    };
    files.keys().map(|module| (module.to_string(), used_by(module))).collect()
}

/// Every path that `code` uses, such as `std::fs::File`.
pub fn paths_in(code: &str) -> Vec<String> {
    read(code).used.iter().map(|path| path.join("::")).collect()
}

/// The module that defines what `path` names in `module`. `None` if it names a module.
fn owner(files: &BTreeMap<&str, File>, module: &str, path: &[&str]) -> Option<String> {
    let (name, rest) = path.split_first()?;
    let child = format!("{module}::{name}");
    let import = files[module].imports.get(name).filter(|import| import[0] != *name);
    match (*name, import) {
        ("crate", _) => owner(files, "crate", rest),
        ("self", _) => owner(files, module, rest),
        ("super", _) => owner(files, module.rsplit_once("::").map_or(module, |it| it.0), rest),
        _ if files.contains_key(&*child) => owner(files, &child, rest),
        (_, Some(import)) => owner(files, module, &[import, rest].concat()),
        (_, None) => Some(module.to_owned()),
    }
}

fn read(code: &str) -> File<'_> {
    let tokens: Vec<&str> = code.lines().flat_map(tokens).collect();
    let (mut file, mut rest) = (File::default(), &tokens[..]);
    while !rest.is_empty() {
        let (is_import, is_used, skipped) = match rest {
            ["pub", "use", ..] => (true, false, 2),
            ["use", ..] => (true, true, 1),
            _ => (false, true, 0),
        };
        rest = &rest[skipped..];
        for (name, path) in paths(&mut rest, Vec::new()) {
            file.imports.extend(is_import.then(|| (name, path.clone())));
            file.used.extend(is_used.then_some(path));
        }
    }
    file
}

/// Takes one token, or a path with its groups, off `tokens`. Each path comes with its last name.
fn paths<'a>(tokens: &mut &[&'a str], mut path: Path<'a>) -> Vec<(&'a str, Path<'a>)> {
    let Some(&token) = tokens.split_off_first() else { return Vec::new() };
    if token == "{" && !path.is_empty() {
        let mut group = Vec::new();
        while tokens[0] != "}" {
            group.extend(paths(tokens, path.clone()));
            *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
        }
        *tokens = &tokens[1..];
        return group;
    }
    path.extend((token != "self" || path.is_empty()).then_some(token));
    match **tokens {
        [":", ":", ref rest @ ..] => {
            *tokens = rest;
            paths(tokens, path)
        }
        ["as", name, ref rest @ ..] if path.len() > 1 => {
            *tokens = rest;
            vec![(name, path)]
        }
        _ => vec![(path[path.len() - 1], path)],
    }
}

/// The names and single signs of a line, up to its comment.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_sign = |it: char| !it.is_alphanumeric() && it != '_';
    let pieces = line.split("//").next().unwrap().split_inclusive(is_sign);
    let tokens = pieces.flat_map(move |piece| {
        let name = piece.trim_end_matches(is_sign);
        [name, piece[name.len()..].trim()]
    });
    tokens.filter(|token| !token.is_empty())
}
