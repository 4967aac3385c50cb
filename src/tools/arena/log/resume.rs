//! Names the settings in which a log differs from the run that would resume it.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

/// Fails with a sentence for each setting that differs.
pub fn ensure_same<S: Serialize + PartialEq>(logged: &S, wanted: &S) -> Result<()> {
    if logged == wanted {
        return Ok(());
    }
    let [logged, wanted] = [logged, wanted].map(|settings| flags(&json!(settings)));
    let differences = wanted.iter().filter_map(|(name, new)| {
        let old = logged.get(name).filter(|&old| old != new)?;
        Some(format!("{name} was {old}, and is now {new}"))
    });
    bail!("it has other settings: {}", differences.collect::<Vec<_>>().join("; "))
}

/// Each setting's value, under the name of its flag.
fn flags(settings: &Value) -> BTreeMap<String, String> {
    let fields = |value: &Value| value.as_object().cloned().unwrap_or_default();
    let shown = |value: Value| if value.is_null() { "none".into() } else { value.to_string() };
    let mut flags = BTreeMap::new();
    for (key, value) in fields(settings) {
        match key.as_str() {
            "a" | "b" => {
                flags.extend(fields(&value).into_iter().map(|(field, value)| match &*field {
                    "command" => (format!("command {}", key.to_uppercase()), shown(value)),
                    _ => (format!("--{field}-{key}"), shown(value)),
                }))
            }
            _ => flags.extend([(format!("--{key}"), shown(value))]),
        }
    }
    flags
}
