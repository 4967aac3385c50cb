#!/usr/bin/env python3
"""Drives one long-lived yukmok process: evaluates positions, streams an analysis, plays a game.

    echo '9,9 8,10 10,10' | python3 client.py yukmok
    echo '9,9' | python3 client.py --stream --options time=5 yukmok
    echo '9,9' | python3 client.py --play yukmok --time 1

Each line of input is a position: its stones in order of play. Import `Engine` for anything more.
"""

from __future__ import annotations

import argparse
import io
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass


class EngineError(Exception):
    """The engine refused a command, or has gone."""


def checked(line: str) -> str:
    if line.startswith("ERROR "):
        raise EngineError(line.removeprefix("ERROR "))
    return line


@dataclass(frozen=True)
class Candidate:
    chance: float  # The mover's expected score.
    visits: int
    forced: str | None  # "win", "loss" or "draw", once it is proved.
    line: list[list[str]]  # Turns of cells, the candidate itself first.
    draw: float  # The chance of a draw.

    @staticmethod
    def parse(text: str) -> Candidate:
        head, _, line = text.partition(" line ")
        keys = dict(word.split("=", 1) for word in head.split()[1:])
        turns = [turn.split() for turn in line.split(" / ")]
        chance, draw = float(keys["chance"]), float(keys.get("draw", 0))
        return Candidate(chance, int(keys["visits"]), keys.get("forced"), turns, draw)


@dataclass(frozen=True)
class State:
    result: str | None  # "black", "white" or "draw", once the game is over.
    next: str  # "black" or "white".
    left: int  # The stones left in this turn.
    blocks: list[str]
    black: list[str]
    white: list[str]

    @staticmethod
    def parse(text: str) -> State:
        keys: dict[str, str] = {}
        lists: dict[str, list[str]] = {}
        for word in text.split():
            if "=" in word:
                key, _, value = word.partition("=")
                keys[key] = value
            elif word.isalpha():
                cells = lists[word] = []
            else:
                cells.append(word)
        result = None if keys["result"] == "none" else keys["result"]
        blocks, black, white = lists["blocks"], lists["black"], lists["white"]
        return State(result, keys["next"], int(keys["left"]), blocks, black, white)


class Engine:
    def __init__(self, *command: str) -> None:
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1
        )

    def close(self) -> None:
        """The end of its input ends the engine."""
        self._process.communicate()

    def send(self, command: str) -> None:
        if "\n" in command or "\r" in command:
            raise ValueError("a command is one line")
        assert self._process.stdin
        self._process.stdin.write(command + "\n")

    def receive(self) -> str:
        assert self._process.stdout
        line: str = self._process.stdout.readline().rstrip()
        if not line:
            raise EngineError("the engine has exited")
        return line

    def ask(self, command: str) -> list[str]:
        """The reply's lines, without a closing `OK`. Some commands have none."""
        # The answer to INFO marks the end, however many lines come before it.
        self.send(command)
        if command.upper().split()[:1] == ["INFO"]:
            return [self.receive()]
        self.send("INFO")
        lines: list[str] = []
        while not (line := self.receive()).startswith("TeamName:"):
            lines.append(line)
        return [checked(line) for line in lines if line != "OK"]

    def state(self) -> State:
        return State.parse(self.ask("STATE")[0])

    def play(self, opponent: str = "") -> list[str]:
        """The engine's turn, after the `opponent`'s if one is given. A finished game has none."""
        reply = self.ask(f"TURN {opponent}" if opponent else "BEGIN")[0]
        return [] if reply.startswith("OVER ") else reply.split()

    def stream(self, options: str = "time=none", every: float = 0.1) -> Iterator[Candidate]:
        """The best turn of the present position, again and again. Leaving the loop stops it."""
        self.send(f"ANALYZE every={every} {options}")
        try:
            is_best = False
            while not (line := checked(self.receive())).startswith(("OK", "OVER ")):
                if is_best:
                    yield Candidate.parse(line)
                is_best = line.startswith("SEARCH ")
        except GeneratorExit:
            self.ask("STOP")
            raise

    def analyze(self, stones: str, options: str = "") -> list[Candidate]:
        """The best turns after `stones`, best first. A finished game has none."""
        self.ask(f"SETUP {stones}")
        block = self.ask(f"ANALYZE {options}")
        return [Candidate.parse(line) for line in block if line.startswith("CANDIDATE ")]


def describe(candidate: Candidate) -> str:
    return f"{candidate.chance:.3f} {' '.join(candidate.line[0])}"


def play_out(engine: Engine) -> None:
    """Lets the engine play both sides to the end."""
    while (state := engine.state()).result is None:
        print(state.next, *engine.play(), flush=True)
    print("a draw" if state.result == "draw" else f"{state.result} has won")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--options", default="top=1 playouts=1000", help="what follows ANALYZE")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--stream", action="store_true", help="print the best turn as it changes")
    mode.add_argument("--play", action="store_true", help="play each position to its end")
    parser.add_argument("engine", nargs=argparse.REMAINDER, help="the command, with its flags")
    arguments = parser.parse_args()
    engine = Engine(*arguments.engine or ["yukmok"])
    status = 0
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    for stones in filter(str.strip, lines):
        try:
            if arguments.play:
                engine.ask(f"SETUP {stones.strip()}")
                play_out(engine)
            elif arguments.stream:
                engine.ask(f"SETUP {stones.strip()}")
                for candidate in engine.stream(arguments.options):
                    print(describe(candidate), flush=True)
            else:
                best = engine.analyze(stones.strip(), arguments.options)
                print(describe(best[0]) if best else "over")
        except EngineError as error:
            print(f"error: {error}")
            status = 1
    engine.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
