#!/usr/bin/env python3
"""Times a Botzone bot as the site would: a process for each turn, on one busy core, in 256 MB.

    python3 timing.py --turns 500 target/release/yukmok

The bot plays itself from random openings. Linux only. The status is 1 if a turn is late or illegal.
"""

import argparse
import os
import random
import resource
import statistics
import subprocess
import sys
import time

SIDE = 15
LIMIT_SECONDS = 1.0
MEMORY_BYTES = 256 << 20

Cell = tuple[int, int]
Turn = list[Cell]

CELLS = {(x, y) for x in range(SIDE) for y in range(SIDE)}
WINDOWS = [
    window
    for x, y in CELLS
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if (window := {(x + i * dx, y + i * dy) for i in range(6)}) <= CELLS
]


def stones(turns: list[Turn]) -> set[Cell]:
    return {cell for turn in turns for cell in turn}


def fullest_window(game: list[Turn]) -> int:
    """The most stones that a side has in six cells which hold none of the other's."""
    black, white = stones(game[::2]), stones(game[1::2])
    sides = [(black, white), (white, black)]
    return max((len(w & a) for w in WINDOWS for a, b in sides if not w & b), default=0)


def request(game: list[Turn]) -> str:
    moves = game if len(game) % 2 else [[], *game]
    padded = [[*turn, (-1, -1), (-1, -1)][:2] for turn in moves]
    lines = [" ".join(f"{x} {y}" for x, y in turn) for turn in padded]
    return "\n".join([str(len(moves) // 2 + 1), *lines, ""])


def ask(command: list[str], game: list[Turn]) -> tuple[Turn | None, float]:
    """The bot's turn, if it is legal, and the seconds from its launch to its exit."""
    start = time.perf_counter()
    run = subprocess.run(
        command, input=request(game), stdout=subprocess.PIPE, text=True, check=False
    )
    seconds = time.perf_counter() - start
    try:
        x0, y0, x1, y1 = map(int, run.stdout.split())
    except ValueError:
        return None, seconds
    turn = [(x0, y0), (x1, y1)]
    is_legal = run.returncode == 0 and len(set(turn) & (CELLS - stones(game))) == 2
    return (turn if is_legal else None), seconds


def play(command: list[str], turns: int) -> list[tuple[float, bool, bool]]:
    """For each turn its seconds, whether it was legal, and whether a four forced it."""
    chance, results = random.Random(1), list[tuple[float, bool, bool]]()
    game: list[Turn] = []
    while len(results) < turns:
        if not game:
            first, *reply = chance.sample([(x, y) for x in range(5, 10) for y in range(5, 10)], 3)
            game = [[first], reply]
        turn, seconds = ask(command, game)
        results.append((seconds, turn is not None, fullest_window(game) >= 4))
        game.append(turn or [])
        if turn is None or fullest_window(game) == 6 or stones(game) == CELLS:
            game = []
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=500)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the bot, with its flags")
    arguments = parser.parse_args()
    # The bot and the process that keeps the core busy inherit both limits.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10_000))"
    busy = subprocess.Popen([sys.executable, "-c", spin])
    try:
        results = play(arguments.command or ["yukmok"], arguments.turns)
    finally:
        busy.kill()
    late = sum(seconds > LIMIT_SECONDS for seconds, _, _ in results)
    illegal = sum(not is_legal for _, is_legal, _ in results)
    unforced = [seconds for seconds, _, is_forced in results if not is_forced]
    print(f"{len(results)} turns: {late} late, {illegal} illegal, slowest {max(results)[0]:.3f} s")
    print(f"{len(unforced)} unforced turns: median {statistics.median(unforced):.3f} s")
    return 1 if late or illegal else 0


if __name__ == "__main__":
    sys.exit(main())
