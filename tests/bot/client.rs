//! `examples/client.py`, as a script and as a module.

use crate::common::referee::{End, Referee};
use crate::common::{BINARY, Run, after_own_turn, isolated, run, spots};

fn python(arguments: &[&str], input: &str) -> Run {
    let mut command = isolated(if cfg!(windows) { "python" } else { "python3" });
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).arg("-B");
    run(command.args(arguments).args([BINARY, "--memory=16", "--playouts=20"]), input)
}

#[test]
fn it_evaluates_positions_through_one_process() {
    let five = "a1 s1 s3 a2 a3 s5 s7 a4 a5 s9 q1";
    let input = format!("\u{feff}j10\r\n{five}\rj10 j10\n \n{five} a6 k10\n\n");
    let run = python(&["client.py", "--options", "top=2 playouts=20"], &input);
    let [open, won, wrong, over] = &run.stdout[..] else { panic!("{run:?}") };
    assert_eq!(spots(open.split_once(' ').unwrap().1).len(), 2);
    assert!(won.starts_with("1.000 ") && won.contains("0,5"), "{won}");
    assert_eq!(
        (wrong.as_str(), over.as_str(), run.status),
        ("error: j10 is taken", "over", Some(1))
    );
}

#[test]
fn it_plays_a_game_and_says_who_won() {
    let opening = "9,9 0,0 0,18";
    let run = python(&["client.py", "--play"], opening);
    let (result, turns) = run.stdout.split_last().unwrap_or_else(|| panic!("{run:?}"));
    let start = Referee::connect6(19, "2017").with_setup(&spots(opening)).unwrap();
    let end = turns.iter().fold(start, |referee, line| {
        let (side, turn) = line.split_once(' ').unwrap();
        assert_eq!(side, ["black", "white"][referee.mover()]);
        after_own_turn(&referee, &spots(turn))
    });
    let expected = match end.end().unwrap() {
        End::Won(side) => ["black has won", "white has won"][side],
        End::Draw => "a draw",
    };
    assert_eq!(result, expected);
}

#[test]
fn no_command_hangs_it_and_a_stream_can_be_left() {
    let script = r#"
import sys
from client import Engine, EngineError
engine = Engine(*sys.argv[1:])
commands = ["LimitTime 1", "STOP", "FROB", "BLOCK 0,0", "BEGIN", "INFO"]
print([len(engine.ask(command)) for command in commands])
for count, best in enumerate(engine.stream(every=0.01)):
    if count == 2:
        break
try:
    engine.play("0,0 1,1")
except EngineError as error:
    print(error)
state = engine.state()
print(len(best.line[0]), state.result, state.next, state.left, state.blocks, state.white)
"#;
    let run = python(&["-c", script], "");
    let expected = ["[0, 0, 0, 0, 1, 1]", "0,0 is blocked", "2 None white 2 ['0,0'] []"];
    assert_eq!(run.stdout, expected, "{run:?}");
}
