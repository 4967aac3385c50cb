//! SGF's trees, nodes and properties, without their meaning.

use anyhow::Result;

use crate::tools::records::scanner::Scanner;

/// Variations within variations. A game with one at every stone needs 361.
const DEEPEST: usize = 1000;

/// One value of a property.
pub struct Property<'a> {
    /// In capitals.
    pub name: String,
    /// What stands between the brackets.
    pub value: Scanner<'a>,
}

impl Property<'_> {
    /// The value without its escapes.
    pub fn text(&self) -> String {
        let mut letters = self.value.rest().trim().chars();
        let unescaped =
            || letters.next().and_then(|l| if l == '\\' { letters.next() } else { Some(l) });
        std::iter::from_fn(unescaped).collect()
    }
}

pub fn begins(mut text: Scanner) -> bool {
    text.eat("(;")
}

/// Where each game's tree starts. Text between the trees is skipped.
pub fn starts(mut text: Scanner) -> Result<Vec<usize>> {
    let (mut starts, mut depth) = (Vec::new(), 0);
    loop {
        text.skip_while(|sign| !matches!(sign, '(' | ')' | '['));
        let here = text;
        if depth > 0 && text.peek() == Some('[') {
            if value(&mut text).is_none() {
                return Ok(starts);
            }
        } else if text.eat("(") {
            if depth == 0 && begins(here) {
                starts.push(here.offset());
            } else if depth == 0 {
                continue;
            } else if depth == DEEPEST {
                return Err(here.error(format_args!("variations are nested over {DEEPEST} deep")));
            }
            depth += 1;
        } else if text.eat(")") {
            depth = depth.saturating_sub(1);
        } else if !text.eat("[") {
            return Ok(starts);
        }
    }
}

/// Calls `visit` on each property along the first branch of a tree.
pub fn walk_main_line<'a>(
    mut text: Scanner<'a>,
    mut visit: impl FnMut(&Property<'a>) -> Result<()>,
) -> Result<()> {
    loop {
        text.skip_while(|sign| matches!(sign, '(' | ';') || sign.is_whitespace());
        if text.eat(")") {
            return Ok(());
        }
        let start = text;
        let name = text.skip_while(|letter| letter.is_ascii_uppercase()).to_ascii_uppercase();
        if name.is_empty() || text.peek() != Some('[') {
            return Err(start.expected("a property such as `B[JJ]`, or `)`"));
        }
        let mut property = Property { name, value: text };
        while text.peek() == Some('[') {
            let open = text;
            property.value = value(&mut text).ok_or_else(|| open.error("`[` is never closed"))?;
            visit(&property)?;
        }
    }
}

fn value<'a>(text: &mut Scanner<'a>) -> Option<Scanner<'a>> {
    text.eat("[");
    let mut escaped = false;
    let length = text.rest().bytes().position(|byte| {
        let closes = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    let value = text.take(length);
    text.take(1);
    Some(value)
}
