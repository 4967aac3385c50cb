//! The settings as lines of `yukmok.toml`.

use std::io::ErrorKind;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use toml::de::{DeTable, DeValue};

use super::Given;
use super::catalog::CATALOG;
use crate::base::text::{Line, LineReader, quoted};

/// Judges choose the working directory, so the file is sought beside the binary alone.
pub(super) fn beside_binary() -> Result<Vec<Given>> {
    let Ok(binary) = env::current_exe() else { return Ok(Vec::new()) };
    let path = binary.with_file_name("yukmok.toml");
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => parse(&bytes.with_context(|| format!("cannot read {}", path.display()))?, &path),
    }
}

pub fn parse(bytes: &[u8], path: &Path) -> Result<Vec<Given>> {
    let text = decode(bytes).with_context(|| format!("cannot read {}", path.display()))?;
    let place = |offset: usize| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line} of {}", path.display())
    };
    let table = DeTable::parse(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        anyhow!("wrong setting on {}: {}", place(offset), error.message())
    })?;
    let mut given = Vec::new();
    for (key, value) in table.get_ref() {
        let place = place(key.span().start);
        let name = key.get_ref().to_ascii_lowercase().replace('_', "-");
        let Some(setting) = CATALOG.iter().find(|setting| setting.name == name) else {
            bail!("unknown setting {} on {place}", quoted(key.get_ref()));
        };
        let origin = format!("{name} on {place}");
        let mut value = match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(switch) => switch.to_string(),
            _ => bail!("wrong setting {origin}: it must be a string, a number, true or false"),
        };
        if setting.is_path() {
            value = path.with_file_name("").join(value).to_string_lossy().into_owned();
        }
        given.push(Given { name: setting.name, value, origin });
    }
    Ok(given)
}

fn decode(bytes: &[u8]) -> Result<String> {
    let line = |line| match line? {
        Line::Text(text) => Ok(text + "\n"),
        Line::TooLong => bail!("a line is over 64 KiB"),
    };
    LineReader::new(bytes).map(|read: std::io::Result<Line>| line(read)).collect()
}
