#!/usr/bin/env python3
"""Evaluates Connect6 positions through one long-lived yukmok process.

    echo '9,9 8,10 10,10' | python3 client.py yukmok

Each line of input is a position: its stones in order of play. Import `Engine` for anything more.
"""

from __future__ import annotations

import argparse
import io
import subprocess
import sys
from dataclasses import dataclass


class EngineError(Exception):
    """The engine refused a command, or has gone."""


@dataclass(frozen=True)
class Candidate:
    chance: float  # The mover's expected score.
    visits: int
    forced: str | None  # "win", "loss" or "draw", once it is proved.
    line: list[list[str]]  # Turns of cells, the candidate itself first.

    @staticmethod
    def parse(text: str) -> Candidate:
        head, _, line = text.partition(" line ")
        keys = dict(word.split("=", 1) for word in head.split()[1:])
        turns = [turn.split() for turn in line.split(" / ")]
        return Candidate(float(keys["chance"]), int(keys["visits"]), keys.get("forced"), turns)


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
        line: str = self._process.stdout.readline().strip()
        if not line or line.startswith("ERROR "):
            raise EngineError(line.removeprefix("ERROR ") or "the engine has exited")
        return line

    def ask(self, command: str) -> list[str]:
        """The lines before the `OK` or `OVER` of a command that is answered with one."""
        self.send(command)
        lines: list[str] = []
        while not (line := self.receive()).startswith(("OK", "OVER ")):
            lines.append(line)
        return lines

    def analyze(self, stones: str, options: str = "") -> list[Candidate]:
        """The best turns after `stones`, best first. A finished game has none."""
        self.ask(f"SETUP {stones}")
        block = self.ask(f"ANALYZE {options}")
        return [Candidate.parse(line) for line in block if line.startswith("CANDIDATE ")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--options", default="top=1 playouts=1000", help="what follows ANALYZE")
    parser.add_argument("engine", nargs=argparse.REMAINDER, help="the command, with its flags")
    arguments = parser.parse_args()
    engine = Engine(*arguments.engine or ["yukmok"])
    status = 0
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    for stones in filter(str.strip, lines):
        try:
            best = engine.analyze(stones.strip(), arguments.options)
            print(f"{best[0].chance:.3f} {' '.join(best[0].line[0])}" if best else "over")
        except EngineError as error:
            print(f"error: {error}")
            status = 1
    engine.close()
    return status


if __name__ == "__main__":
    sys.exit(main())
