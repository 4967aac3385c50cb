//! Names the settings in which a log differs from the run that would resume it.

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::Value;

/// Fails with a sentence for each setting that differs. The fields are named as the flags are.
pub fn ensure_same<S: Serialize + PartialEq>(logged: &S, wanted: &S) -> Result<()> {
    ensure!(logged == wanted, "it has other settings: {}", differences(logged, wanted).join("; "));
    Ok(())
}

fn differences<S: Serialize>(logged: &S, wanted: &S) -> Vec<String> {
    let logged = flags(logged);
    let differing = flags(wanted).into_iter().filter_map(|(name, new)| {
        let (_, old) = logged.iter().find(|(other, old)| *other == name && *old != new)?;
        Some(format!("{name} was {old}, and is now {new}"))
    });
    differing.collect()
}

fn flags(settings: &impl Serialize) -> Vec<(String, String)> {
    let fields = |value: Value| value.as_object().cloned().unwrap_or_default();
    let shown = |value: Value| if value.is_null() { "none".into() } else { value.to_string() };
    let mut flags = Vec::new();
    for (key, value) in fields(serde_json::to_value(settings).unwrap_or_default()) {
        if !matches!(key.as_str(), "a" | "b") {
            flags.push((format!("--{key}"), shown(value)));
            continue;
        }
        flags.extend(fields(value).into_iter().map(|(field, value)| match field.as_str() {
            "command" => (format!("command {}", key.to_uppercase()), shown(value)),
            _ => (format!("--{field}-{key}"), shown(value)),
        }));
    }
    flags
}
