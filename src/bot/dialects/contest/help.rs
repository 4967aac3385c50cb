//! The reply to `HELP`.

use crate::bot::game_request::GameKind;

/// The commands of `game`, one a line. Each is indented, so that none looks like another reply.
pub fn help(game: GameKind) -> String {
    let own: &[_] = match game {
        GameKind::Connect6 => &[CONNECT6, IN_A_ROW],
        GameKind::TicTacToe => &[TICTACTOE, IN_A_ROW],
        GameKind::Battleship => &[BATTLESHIP],
    };
    let lines = own.iter().chain(&[EVERY_GAME]).flat_map(|part| part.lines());
    let title = format!("The commands of {}. A cell is x,y from 0,0, or such as a1.", game.name());
    lines.fold(title, |text, line| text + "\n  " + line)
}

const CONNECT6: &str = "\
START connect6 [size=19] [rules=2017|2017-strict|2018|standard]
TURN CELL [CELL]     the opponent played this, and the bot answers";

const TICTACTOE: &str = "\
START tictactoe [size=3|WxH] [k=3]
TURN CELL            the opponent played this (on 3x3 also 1 to 9), and the bot answers";

const IN_A_ROW: &str = "\
BEGIN                the bot moves for the side to move
BLOCK CELLS          puts blocks on empty cells
SETUP [CELLS]        replaces the stones by these, in order of play
POSITION [black CELLS] [white CELLS] next black|white [left 1|2]
                     replaces the stones by these, in any counts
UNDO                 takes back the last turn
STATE                gives the position and the result, on one line
ANALYZE [top=5] [time=S|none] [playouts=N] [every=S]
                     shows the best turns, and plays nothing";

const BATTLESHIP: &str = "\
START battleship [size=8] [fleet=5,4,3,2,2] [touch=yes] [opponent=NAME]
PLACE                the bot hides its fleet
BEGIN                the bot fires
RESULT [CELL] miss|hit|sunk [N]
                     what the bot's shot did, or a shot of yours at CELL
TURN CELL            the opponent fires
REVEAL CELL-CELL ... the opponent's whole fleet
UNDO                 takes back the last RESULT or TURN
ANALYZE [top=5]      shows the best shots, and fires none";

const EVERY_GAME: &str = "\
STOP                 ends the search under way, which answers with the best so far
LimitTime S          sets the seconds a turn
GAMETIME S           tells the seconds left for the whole game
BOARD                draws the board
START GAME           begins connect6, tictactoe or battleship
INFO                 names the team
HELP                 shows this list
QUIT                 exits";
