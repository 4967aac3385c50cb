//! Where settings come from: the flags, the environment and `yukmok.toml`. They are gathered as
//! text, which is what a log records and what outranks one source by another.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, ValueHint};
use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use toml::Spanned;

use crate::base::text::quoted;

const VARIABLE_PREFIX: &str = "YUKMOK_";

/// A setting's text, and where it came from.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub value: String,
    pub origin: String,
    pub is_flag: bool,
}

/// The flag of `setting` that takes any text, also from its variable and after a subcommand.
pub fn flag(setting: &Arg) -> Arg {
    let flag = setting.clone().value_parser(clap::value_parser!(String)).default_value(None);
    // `--time -1` is to be refused as a time, not as an unknown flag.
    flag.allow_negative_numbers(true).env(variable(setting)).hide_env(true).global(true)
}

/// The flags and the variables. An empty variable counts as unset.
pub fn matched(settings: &Command, matches: &ArgMatches) -> Vec<Given> {
    let given = |setting: &Arg| {
        let name = setting.get_id().to_string();
        let value = matches.get_one::<String>(&name)?.clone();
        let is_flag = matches.value_source(&name) == Some(ValueSource::CommandLine);
        let origin = match is_flag {
            true => format!("--{name} on the command line"),
            false if value.is_empty() => return None,
            false => format!("{} in the environment", variable(setting)),
        };
        Some(Given { name, value, origin, is_flag })
    };
    settings.get_arguments().filter_map(given).collect()
}

pub fn unknown_variables(settings: &Command) -> Vec<String> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let is_known = |name: &String| settings.get_arguments().any(|it| variable(it) == *name);
    names.filter(|name| name.starts_with(VARIABLE_PREFIX) && !is_known(name)).collect()
}

/// Judges choose the working directory, so the file is sought beside the binary alone.
pub fn beside_binary(settings: &Command) -> Result<Vec<Given>> {
    let Ok(binary) = env::current_exe() else { return Ok(Vec::new()) };
    let path = binary.with_file_name("yukmok.toml");
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => {
            let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
            in_file(settings, &bytes, &path)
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

pub fn in_file(settings: &Command, bytes: &[u8], path: &Path) -> Result<Vec<Given>> {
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
        let setting = settings.get_arguments().find(|setting| *setting.get_id() == name);
        let setting =
            setting.with_context(|| format!("unknown setting {} on {place}", quoted(&name)))?;
        let mut value = match value {
            Value::Text(text) => text,
            Value::Count(count) => count.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Switch(switch) => switch.to_string(),
        };
        if is_path(setting) {
            value = path.with_file_name("").join(value).to_string_lossy().into_owned();
        }
        Ok(Given { origin: format!("{name} on {place}"), name, value, is_flag: false })
    };
    table.into_iter().map(given).collect()
}

pub fn is_path(setting: &Arg) -> bool {
    setting.get_value_hint() == ValueHint::AnyPath
}

fn variable(setting: &Arg) -> String {
    VARIABLE_PREFIX.to_owned() + &setting.get_id().as_str().to_uppercase().replace('-', "_")
}
