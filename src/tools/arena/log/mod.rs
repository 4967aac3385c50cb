//! Log files: reading, merging and resuming them. Their format is in `tools::matches::log_format`.

pub mod checksums;
pub mod file;
pub mod merge;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

/// Fails with a sentence on each setting in which a log differs from the run that would resume it.
pub fn ensure_same<S: Serialize + PartialEq>(logged: &S, wanted: &S) -> Result<()> {
    let causes = || differences(&json!(logged), &json!(wanted), "").join("; ");
    ensure!(logged == wanted, "it has other settings: {}", causes());
    Ok(())
}

/// Each setting is named by its flag. Those of one program have its `side` in their names.
fn differences(old: &Value, new: &Value, side: &str) -> Vec<String> {
    let shown = |value: &Value| if value.is_null() { "none".into() } else { value.to_string() };
    let difference = |(key, new): (&String, &Value)| {
        let Some(old) = old.get(key).filter(|&old| old != new) else { return Vec::new() };
        let name = match (key.as_str(), side) {
            ("a" | "b", _) => return differences(old, new, key),
            ("command", _) => format!("command {}", side.to_uppercase()),
            (_, "") => format!("--{key}"),
            _ => format!("--{key}-{side}"),
        };
        vec![format!("{name} was {}, and is now {}", shown(old), shown(new))]
    };
    new.as_object().into_iter().flatten().flat_map(difference).collect()
}
