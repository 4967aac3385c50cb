//! What the page is told as it starts.

use serde::Serialize;
use serde_json::{Value, json};

use crate::bot::game_request::GameKind;
use crate::bot::level::Level;
use crate::bot::settings::Settings;
use crate::inarow::rules::RuleSet;
use crate::tools::wording;

/// The record that the command line names.
#[derive(Serialize)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn about(settings: &Settings, file: Option<&File>) -> Value {
    let (game, player) = (&settings.game, &settings.player);
    let size = game.size.map(|size| format!("{}x{}", size.width, size.height));
    let rule_set = |rules: RuleSet| json!({ "name": rules.name(), "description": wording::describe_rules(rules) });
    let (version, threads) =
        (env!("CARGO_PKG_VERSION"), wording::counted(player.threads, "thread"));
    json!({
        "engine": format!("yukmok {version}, on {threads} and within {} MB.", player.memory_mb),
        "levels": Level::ALL.map(Level::name),
        "ruleSets": RuleSet::ALL.map(rule_set),
        "defaults": {
            "game": game.kind().name(),
            "size": size,
            "rules": game.rules.unwrap_or(RuleSet::Standard).name(),
            "opponent": player.level.unwrap_or(Level::Medium).name(),
        },
        // With these, the page begins a game instead of going on with its last one.
        "namesGame": (["game", "size", "rules", "level"].iter().any(|name| settings.is_flag(name))),
        // For a record that does not state them.
        "assumed": { "game": game.kind.map(GameKind::name), "size": size, "rules": game.rules.map(RuleSet::name) },
        "file": file,
    })
}
