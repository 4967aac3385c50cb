//! Where settings come from: the flags, the environment and `yukmok.toml`.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Arg, ArgMatches, Command};
use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use toml::Spanned;

use super::table::{SETTINGS, Setting};
use super::values::Given;
use crate::base::text::quoted;

const VARIABLE_PREFIX: &str = "YUKMOK_";
/// Keeps a setting's flag apart from a command's own flag of the same name.
const ID_PREFIX: &str = "setting ";

/// The flag of the setting `name`. A command lists those that it has a use for.
pub fn flag(name: &str) -> Arg {
    let setting = Setting::named(name).expect("the name of a setting");
    let flag = Arg::new(ID_PREFIX.to_owned() + name).long(setting.name);
    let flag = flag.value_name(setting.value_name).help(setting.help.trim());
    match setting.value_name {
        // `--name=false` can turn off what the file turns on.
        "BOOL" => flag.num_args(0..=1).require_equals(true).default_missing_value("true"),
        // `--time -1` is to be refused as a time, not as an unknown flag.
        _ => flag.allow_negative_numbers(true),
    }
    .help_heading("Settings")
}

pub fn flags(names: &[&str]) -> Vec<Arg> {
    names.iter().map(|name| flag(name)).collect()
}

pub fn all_flags() -> Vec<Arg> {
    SETTINGS.iter().map(|setting| flag(setting.name)).collect()
}

/// The settings among a command line's flags, the last first. Those of a subcommand may also stand
/// before it.
pub fn in_flags(command: &Command, matches: &ArgMatches) -> Result<Vec<Given>> {
    let inner = matches.subcommand();
    let inner = inner.and_then(|(name, matches)| Some((command.find_subcommand(name)?, matches)));
    let mut given = inner.map_or(Ok(Vec::new()), |(it, matches)| in_flags(it, matches))?;
    for id in matches.ids() {
        let setting = id.as_str().strip_prefix(ID_PREFIX).and_then(Setting::named);
        let Some(&Setting { name, .. }) = setting else { continue };
        if let Some((inner, _)) = inner {
            let is_taken = inner.get_arguments().any(|flag| flag.get_id() == id);
            ensure!(is_taken, "--{name} is not a setting of `{}`", inner.get_name());
        }
        let origin = format!("--{name} on the command line");
        let value = matches.get_one::<String>(id.as_str()).cloned().unwrap_or_default();
        given.push(Given { name, value, origin, is_flag: true });
    }
    Ok(given)
}

/// An empty variable counts as unset.
pub fn in_environment() -> Result<Vec<Given>> {
    let given = |setting: &Setting| {
        let origin = format!("{} in the environment", variable(setting));
        let value = env::var_os(variable(setting)).filter(|value| !value.is_empty())?;
        Some(match value.into_string() {
            Ok(value) => Ok(Given { name: setting.name, value, origin, is_flag: false }),
            Err(_) => Err(anyhow!("wrong setting {origin}: it is not UTF-8")),
        })
    };
    SETTINGS.iter().filter_map(given).collect()
}

pub fn unknown_variables() -> Vec<String> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let is_known = |name: &String| SETTINGS.iter().any(|it| variable(it) == *name);
    names.filter(|name| name.starts_with(VARIABLE_PREFIX) && !is_known(name)).collect()
}

/// Judges choose the working directory, so the file is sought beside the binary alone.
pub fn beside_binary() -> Result<Vec<Given>> {
    let Ok(binary) = env::current_exe() else { return Ok(Vec::new()) };
    let path = binary.with_file_name("yukmok.toml");
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => {
            let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
            in_file(&bytes, &path)
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "it must be a string, a number, true or false")]
enum Value {
    Text(String),
    Count(u64),
    Number(f64),
    Switch(bool),
}

pub fn in_file(bytes: &[u8], path: &Path) -> Result<Vec<Given>> {
    let mut decoded = Vec::new();
    io::copy(&mut DecodeReaderBytes::new(bytes), &mut decoded)?;
    let text = String::from_utf8_lossy(&decoded).replace("\r\n", "\n").replace('\r', "\n");
    let place = |offset: usize| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line} of {}", path.display())
    };
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        anyhow!("wrong setting on {}: {}", place(offset), error.message())
    })?;
    let given = |(key, value): (Spanned<String>, Value)| {
        let (place, name) =
            (place(key.span().start), key.get_ref().to_lowercase().replace('_', "-"));
        let setting = Setting::named(&name)
            .with_context(|| format!("unknown setting {} on {place}", quoted(&name)))?;
        let mut value = match value {
            Value::Text(text) => text,
            Value::Count(count) => count.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Switch(switch) => switch.to_string(),
        };
        if setting.is_path(&value) {
            value = path.with_file_name("").join(value).to_string_lossy().into_owned();
        }
        let origin = format!("{name} on {place}");
        Ok(Given { name: setting.name, value, origin, is_flag: false })
    };
    table.into_iter().map(given).collect()
}

fn variable(setting: &Setting) -> String {
    VARIABLE_PREFIX.to_owned() + &setting.name.to_uppercase().replace('-', "_")
}
