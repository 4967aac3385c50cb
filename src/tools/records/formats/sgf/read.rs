//! From an SGF tree to a record with its variations and comments.

use anyhow::{Result, ensure};

use super::line::TreeLine;
use super::syntax::{CONNECT6, GO, GOMOKU, Lines, Property, VERSION};
use crate::bot::dialects::letters::format_cell;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::inarow::rules::{Game, RuleSet, Turn};
use crate::tools::records::header::Header;
use crate::tools::records::record::{Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::tree::Node;

/// The properties that become a record's stones, names and rules. All others are kept as written.
const UNDERSTOOD: &str = "AB AE AW B BLOCKS CA FF GM INAROW LEFT PB PL PW RE RU SZ TURN W YUKMOK";

pub fn parse(text: Scanner, options: &Options) -> Result<Record> {
    let (mut lines, mut tree) = (Lines::new(text), Node::default());
    let (properties, _) = lines.next()?.unwrap_or_default();
    // The first stone may come before the size in the root node, so the header is read first.
    let mut header = read_header(properties, options)?;
    let empty = text.locate(header.new_game(options, RuleSet::Standard))?;
    check_game(properties)?;
    let main = TreeLine::play(properties, empty.clone())?;
    add_line(&mut tree, &main, properties, 0);

    // `added` is how many of the current properties the tree has already.
    let (mut added, mut damaged, mut first_damage) = (properties.len(), 0, None);
    while let Some((properties, shared)) = lines.next()? {
        added = added.min(shared);
        match play_variation(properties, &empty, &main.game) {
            Ok(line) => {
                add_line(&mut tree, &line, properties, added);
                added = properties.len();
            }
            Err(cause) => (damaged, first_damage) = (damaged + 1, first_damage.or(Some(cause))),
        }
    }
    if let Some(cause) = first_damage {
        header.left_out.push(match damaged {
            1 => format!("A damaged variation is left out: {cause:#}."),
            _ => format!("{damaged} damaged variations are left out, the first at {cause:#}."),
        });
    }
    if let Some((at, side)) = main.resignation {
        header.state_result(at, &format!("{side} resigns"));
    }
    // The writer marks each block with a cross for GoGui. Those marks are no part of the record.
    let blocks = Vec::from_iter(main.game.board().blocks().into_iter().map(format_cell));
    tree.properties.retain(|(name, cell)| name != "MA" || !blocks.contains(&cell.to_uppercase()));
    tree.make_main_line(&main.game);
    Ok(Record { tree, ..header.finish(main.game, options)? })
}

fn play_variation<'a>(
    properties: &[Property<'a>],
    empty: &Game,
    main: &Game,
) -> Result<TreeLine<'a>> {
    let line = TreeLine::play(properties, empty.clone())?;
    let start = |game: &Game| (*game.setup(), game.board().blocks());
    ensure!(start(&line.game) == start(main), "it sets up another position than the main line");
    Ok(line)
}

/// Adds the line's turns, and the comments and other properties after the first `added`.
fn add_line(tree: &mut Node, line: &TreeLine, properties: &[Property], added: usize) {
    let game = &line.game;
    let notes = properties.iter().zip(&line.turn_of).skip(added);
    let mut notes =
        notes.filter(|(it, _)| !UNDERSTOOD.split(' ').any(|name| name == it.name)).peekable();
    let open: Turn = game.pending().iter().copied().collect();
    let turns = game.turns().iter().map(|turn| (turn, false));
    let mut turns = turns.chain((!open.is_empty()).then_some((&open, true)));
    let mut node = tree;
    for number in 0.. {
        let next = turns.next();
        while let Some((note, _)) = notes.next_if(|&(_, &turn)| turn == number || next.is_none()) {
            if note.name == "C" {
                node.comment += if node.comment.is_empty() { "" } else { "\n\n" };
                node.comment += note.text().trim();
            } else {
                node.properties.push((note.name.clone(), note.value.rest().to_owned()));
            }
        }
        let Some((turn, is_open)) = next else { return };
        let place = node.place_of(turn, is_open);
        node = &mut node.children[place];
    }
}

fn read_header<'a>(properties: &[Property<'a>], options: &Options) -> Result<Header<'a>> {
    let mut header = Header::of_connect6();
    let names_encoding = properties.iter().any(|it| it.name == "CA");
    for property @ &Property { value, .. } in properties {
        match property.name.as_str() {
            name if !names_encoding && has_swallowed_bracket(property) => {
                return Err(value.error(format_args!(
                    "{name} holds what looks like a property, so the text's encoding is misread: \
                     name it after `(;`, as in CA[Big5] or CA[GBK]"
                )));
            }
            "YUKMOK" if !matches!({ value }.number(), Some(1..=VERSION)) => {
                return Err(value.expected(format_args!("version 1 to {VERSION} of yukmok's SGF")));
            }
            "INAROW" => {
                let k = { value }.number().ok_or_else(|| value.expected("a number"))?;
                let size = header.game.size;
                header.game =
                    GameRequest { k: Some(k), size, ..GameRequest::of(GameKind::TicTacToe) };
            }
            "RE" if property.text() == "0" => header.state_result(value, "draw"),
            name @ ("PB" | "PW" | "RE" | "RU" | "SZ") => {
                header.read(value, name, &property.text(), options)?;
            }
            _ => {}
        }
    }
    Ok(header)
}

/// In Big5, GBK and Shift JIS a letter's second byte may be `\` or `]`. So a wrong guess of the
/// encoding can hide the `]` that ends a value, which then runs on into the next property.
fn has_swallowed_bracket(property: &Property) -> bool {
    let Some((before, _)) = property.value.rest().rsplit_once('[') else { return false };
    let before_name = before.trim_end_matches(|sign: char| sign.is_ascii_uppercase());
    let end = before_name.trim_end_matches([';', '(', ')', ' ', '\n']);
    let text = end.strip_suffix(r"\]").or((property.name != "C").then_some(end));
    before_name != before && text.is_some_and(|it| it.ends_with(|sign: char| !sign.is_ascii()))
}

/// Fails if `GM` names another game. Programs made for Go or gomoku tag Connect6 as their own game,
/// so those tags pass if one colour moves twice in a row at the start.
fn check_game(properties: &[Property]) -> Result<()> {
    let says_connect6 = |it: &Property| match it.name.as_str() {
        "GM" | "RU" => keyword(&it.text()).contains("CONNECT6"),
        name => name == "YUKMOK",
    };
    let tag = properties.iter().find(|it| it.name == "GM" && !it.text().is_empty());
    let Some(tag) = tag.filter(|_| !properties.iter().any(says_connect6)) else { return Ok(()) };
    let has_pair = TreeLine::colors(properties).windows(2).take(2).any(|two| two[0] == two[1]);
    match { tag.value }.number() {
        Some(CONNECT6) => Ok(()),
        Some(GO | GOMOKU) if has_pair => Ok(()),
        _ => Err(tag.value.error(format_args!(
            "GM[{:.20}] is another game; Connect6 is GM[{CONNECT6}], with two stones a turn",
            tag.text().escape_debug().to_string()
        ))),
    }
}
