//! SGF's trees, nodes and properties, without their meaning.

use anyhow::Result;

use crate::tools::records::scanner::{Scanner, Written};

/// The `GM` number that the NCTU tools gave Connect6.
pub const CONNECT6: usize = 511;
/// The `GM` number of Go, the only one that programs for Go open.
pub const GO: usize = 1;
/// The `GM` number of gomoku, under which tic-tac-toe is saved.
pub const GOMOKU: usize = 4;
/// The newest value of our `YUKMOK` property. 1 covers `RU`, `BLOCKS`, `LEFT` and `TURN`, and 2
/// adds tic-tac-toe's `INAROW`.
pub const VERSION: usize = 2;

/// The limit for one line of play. A full board with a dozen properties at every stone has fewer.
const MOST_VALUES: usize = 50_000;
/// The limit for all lines of a game together. Each is replayed from the root, which takes time.
const MOST_VALUES_IN_ALL: usize = 50_000_000;

/// One value of a property.
#[derive(Clone)]
pub struct Property<'a> {
    /// In capitals.
    pub name: String,
    /// What stands between the brackets.
    pub value: Scanner<'a>,
    /// The same for the properties of one node.
    pub node: usize,
}

impl Property<'_> {
    /// The value without its escapes. An escaped line break is no part of it.
    pub fn text(&self) -> String {
        let mut letters = self.value.rest().trim().chars();
        let unescaped = || match letters.next()? {
            '\\' => letters.next().map(|next| Some(next).filter(|&next| next != '\n')),
            letter => Some(Some(letter)),
        };
        std::iter::from_fn(unescaped).flatten().collect()
    }
}

/// `JJ`, `j10` or `9,9`.
pub fn cell<'a>(text: &mut Scanner<'a>) -> Result<Written<'a>> {
    text.cell().or_else(|| text.letter_pair()).ok_or_else(|| text.expected("one cell such as JJ"))
}

pub fn begins(mut text: Scanner) -> bool {
    text.eat("(;")
}

/// Each game's tree, and the text between it and the next.
pub fn trees(mut text: Scanner) -> impl Iterator<Item = (Scanner, Scanner)> {
    skip_to_tree(&mut text);
    std::iter::from_fn(move || {
        text.peek()?;
        let mut end = text;
        skip_tree(&mut end);
        let tree = text.take_counted(end.offset() - text.offset());
        skip_to_tree(&mut end);
        Some((tree, text.take(end.offset() - text.offset())))
    })
}

fn skip_to_tree(text: &mut Scanner) {
    loop {
        text.skip_while(|sign| sign != '(');
        if begins(*text) || !text.eat("(") {
            return;
        }
    }
}

fn skip_tree(text: &mut Scanner) {
    let mut depth = 0_usize;
    loop {
        text.skip_while(|sign| !matches!(sign, '(' | ')' | '['));
        if text.eat("(") {
            depth += 1;
        } else if text.eat(")") {
            depth -= 1;
        } else if value(text).is_none() {
            text.take(text.rest().len());
            return;
        }
        if depth == 0 {
            return;
        }
    }
}

/// Walks a tree's lines of play, each from the root to a leaf, in the order of the file.
pub struct Lines<'a> {
    text: Scanner<'a>,
    line: Vec<Property<'a>>,
    /// The length of the line at each `(` that is still open.
    forks: Vec<usize>,
    values_in_all: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: Scanner<'a>) -> Self {
        Self { text, line: Vec::new(), forks: Vec::new(), values_in_all: 0 }
    }

    /// The next line's properties, and how many of them it shares with the line before.
    pub fn next(&mut self) -> Result<Option<(&[Property<'a>], usize)>> {
        while self.text.eat(")") {
            self.line.truncate(self.forks.pop().unwrap_or(0));
        }
        if self.text.peek().is_none() && self.forks.is_empty() {
            return Ok(None);
        }
        let (shared, mut node) = (self.line.len(), self.text.offset());
        while self.text.peek() != Some(')') {
            self.text.take_counted(0);
            if self.text.eat("(") {
                self.forks.push(self.line.len());
            } else if self.text.eat(";") {
                node = self.text.offset();
            } else {
                self.read_property(node)?;
            }
        }
        self.values_in_all += self.line.len();
        if self.values_in_all > MOST_VALUES_IN_ALL {
            return Err(self.text.error("the game has too many variations"));
        }
        Ok(Some((&self.line, shared)))
    }

    fn read_property(&mut self, node: usize) -> Result<()> {
        let (start, text) = (self.text, &mut self.text);
        let word = text.skip_while(|letter| letter.is_ascii_uppercase());
        if word.is_empty() || word.len() > 32 || text.peek() != Some('[') {
            return Err(start.expected("a property such as `B[JJ]`, or `)`"));
        }
        // Before FF[4], small letters only made a name readable: `AddBlack` is `AB`.
        let capitals = word.replace(char::is_lowercase, "");
        let name = if capitals.is_empty() { word.to_uppercase() } else { capitals };
        while text.peek() == Some('[') {
            let open = *text;
            let value = value(text).filter(|&value| !ends_in_move(value));
            let value = value.ok_or_else(|| open.error("`[` is never closed"))?;
            if self.line.len() == MOST_VALUES {
                return Err(open.error(format_args!("the game has over {MOST_VALUES} properties")));
            }
            self.line.push(Property { name: name.clone(), value, node });
        }
        Ok(())
    }
}

/// Whether a value ends like `good;W[IK`, which shows that it has lost its own `]`.
fn ends_in_move(mut value: Scanner) -> bool {
    let Some(last_node) = value.rest().rfind(';') else { return false };
    value.take(last_node);
    (value.eat(";B[") || value.eat(";W["))
        && value.rest().chars().all(char::is_alphanumeric)
        && value.peek().is_some()
}

fn value<'a>(text: &mut Scanner<'a>) -> Option<Scanner<'a>> {
    text.eat("[").then_some(())?;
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
