//! Whole games in Botzone's two interactions.

use serde_json::{Value, json};

use crate::common::referee::{Referee, Spot};
use crate::common::{Bot, after_own_turn, exit_status, run, yukmok};

const MARKER: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

type Move = [i64; 4];

fn stones(turn: Move) -> Vec<Spot> {
    turn.chunks(2).filter(|&at| at != [-1, -1]).map(|at| (at[0] as usize, at[1] as usize)).collect()
}

fn object([x0, y0, x1, y1]: Move) -> Value {
    json!({"x0": x0, "y0": y0, "x1": x1, "y1": y1})
}

fn one_move(turn: Move, is_json: bool) -> String {
    if is_json { object(turn).to_string() } else { turn.map(|n| n.to_string()).join(" ") }
}

/// `moves` begins with Black's empty request.
fn history(moves: &[Move], is_json: bool) -> String {
    let own = &moves[1 - moves.len() % 2..];
    let every_other =
        |first| own.iter().skip(first).step_by(2).map(|&it| object(it)).collect::<Vec<_>>();
    if is_json {
        let (requests, responses) = (every_other(0), every_other(1));
        return json!({"data": "#1 {", "requests": requests, "responses": responses, "time_limit": "1"}).to_string();
    }
    let lines: Vec<String> = own.iter().map(|&turn| one_move(turn, false)).collect();
    format!("{}\n{}\n\nsome global data", own.len() / 2 + 1, lines.join("\n"))
}

fn read(reply: &str, is_json: bool) -> Move {
    if is_json {
        let reply: Value = serde_json::from_str(reply).unwrap();
        return ["x0", "y0", "x1", "y1"].map(|key| reply["response"][key].as_i64().unwrap());
    }
    reply.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_process_for_each_turn_plays_a_bot_that_is_kept_running() {
    for (is_json, kept_side) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let (mut referee, mut moves) = (Referee::connect6(15, "standard"), vec![[-1; 4]]);
        let mut kept = Bot::start(&mut yukmok("--keep-running --playouts 10"));
        while referee.end().is_none() {
            let reply = if referee.mover() == kept_side {
                let news = one_move(moves[moves.len() - 1], is_json);
                let reply =
                    kept.ask(&if moves.len() <= 2 { history(&moves, is_json) } else { news });
                assert_eq!(kept.receive(), MARKER);
                reply
            } else {
                // Its input stays open, and it must not wait for the end.
                let mut bot = Bot::start(&mut yukmok("--player classic"));
                let reply = bot.ask(&history(&moves, is_json));
                assert_eq!(exit_status(&mut bot.child), Some(0));
                reply
            };
            moves.push(read(&reply, is_json));
            referee = after_own_turn(&referee, &stones(moves[moves.len() - 1]));
        }
        assert_eq!(
            read(&run(&mut yukmok(""), history(&moves, is_json)).stdout[0], is_json),
            [-1; 4]
        );
    }
}

#[test]
fn the_site_s_game_holds_unless_the_settings_name_another() {
    let first = |flags| run(&mut yukmok(flags), "1\n-1 -1 -1 -1\n").stdout;
    assert_eq!(first("--player classic --game tictactoe --size 5"), ["7 7 -1 -1"]);
    assert_eq!(first("--player classic --size 19"), ["9 9 -1 -1"]);
    let seven = "4\n0 7 -1 -1\n0 0 0 14\n1 7 2 7\n14 0 14 14\n4 7 5 7\n9 0 9 14\n3 7 6 7\n";
    assert_eq!(run(&mut yukmok(""), seven).stdout, ["-1 -1 -1 -1"]);
    assert_ne!(run(&mut yukmok("--rules 2017"), seven).stdout, ["-1 -1 -1 -1"]);
}

#[test]
fn a_wrong_request_gets_no_move_but_its_cause_and_a_failure() {
    for (request, cause) in [
        ("0\n", "number of the turn"),
        ("2\n7 7 -1 -1\n6 8 8 8\n", "middle of a request"),
        ("1\n7 7\n", "x0 y0 x1 y1"),
        ("1\n15 7 -1 -1\n", "off the 15x15 board"),
        ("1\n7 -1 -1 -1\n", "off the board"),
        ("2\n7 7 -1 -1\n6 8 8 8\n7 7 7 8\n", "stone 4 "),
        (r#"{"requests":["#, "middle of a request"),
        (r#"{"requests":[],"responses":[]}"#, "0 request(s)"),
        (r#"{"requests":[{"x0":7}]}"#, "y0"),
        (r#"{"requests":[{"x0":7.5}]}"#, "no coordinate"),
        ("{requests}", "not JSON"),
    ] {
        let run = run(&mut yukmok(""), request);
        assert!(
            run.status == Some(1) && run.stdout.is_empty() && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn every_spelling_of_a_json_request_gets_the_same_move() {
    let request = history(&[[-1; 4], [7, 7, -1, -1]], true);
    let spread = format!("{:#}", serde_json::from_str::<Value>(&request).unwrap());
    let laden = format!(r#"{{"globaldata":"{}",{}"#, r"\n".repeat(200_000), &request[1..]);
    let loose = request.replace('7', r#""7""#).replace("-1", "-1.0");
    let plain = run(&mut yukmok(""), request);
    assert_eq!(plain.stdout.len(), 1);
    for request in [spread, laden, loose] {
        assert_eq!(run(&mut yukmok(""), request), plain);
    }
}
