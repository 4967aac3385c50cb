#!/usr/bin/env python3
"""Measures what it costs a program to drive the engine.

python3 client_timing.py target/release/yukmok
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from pathlib import Path

from client import Engine

CELLS = [f"{x},{y}" for x in range(5, 14) for y in range(5, 14)]
# Quiet enough that no search of them ends early with a proof.
OPENINGS = ["9,9 8,10 11,10", "9,9 8,8 10,9", "9,9 9,7 8,10", "9,9 10,8 10,11"]


def round_trips_a_second(command: list[str], count: int) -> float:
    """Each sets up a new position of 3 to 11 stones, and analyses it with one playout."""
    chance, engine = random.Random(1), Engine(*command)
    positions = [" ".join(chance.sample(CELLS, chance.randrange(3, 12, 2))) for _ in range(count)]
    engine.ask("START")
    start = time.perf_counter()
    for stones in positions:
        engine.analyze(stones, "playouts=1")
    seconds = time.perf_counter() - start
    engine.close()
    return count / seconds


def seconds_to_stop(command: list[str], count: int) -> list[float]:
    """From `STOP`, sent at a random moment of an endless analysis, to its `OK`."""
    chance, engine, delays = random.Random(1), Engine(*command), list[float]()
    for _ in range(count):
        engine.ask(f"SETUP {chance.choice(OPENINGS)}")
        engine.send("ANALYZE time=none")
        time.sleep(chance.uniform(0.001, 0.6))
        start = time.perf_counter()
        engine.ask("STOP")
        delays.append(time.perf_counter() - start)
    engine.close()
    return delays


def speeds(command: list[str], stones: str, seconds: float) -> tuple[float, float]:
    """Playouts a second under `ANALYZE every=0.1` and under `BEGIN`, each in a new process."""
    engine = Engine(*command)
    engine.ask(f"SETUP {stones}")
    block = engine.ask(f"ANALYZE time={seconds} every=0.1")
    engine.close()
    taken, playouts = re.findall(r"SEARCH seconds=(\S+) playouts=(\d+)", "\n".join(block))[-1]
    analyzing = int(playouts) / float(taken)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        engine = Engine(*command, f"--time={seconds}", f"--log={log}")
        engine.ask(f"SETUP {stones}")
        engine.send("BEGIN")
        engine.close()
        taken, playouts = re.findall(r"# search (\S+) s, (\d+) playouts", log.read_text())[-1]
    return analyzing, int(playouts) / float(taken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12, help="scales each measurement")
    parser.add_argument("engine", nargs=argparse.REMAINDER, help="the command, with its flags")
    arguments = parser.parse_args()
    command, rounds = arguments.engine or ["yukmok"], arguments.rounds
    print(f"{round_trips_a_second(command, 400 * rounds):.0f} round trips a second")
    delays = [1000 * delay for delay in seconds_to_stop(command, 5 * rounds)]
    print(
        f"STOP to the reply: median {statistics.median(delays):.1f} ms, most {max(delays):.1f} ms"
    )
    pairs = [speeds(command, OPENINGS[i % len(OPENINGS)], 1.5) for i in range(rounds)]
    analyzing, playing = (statistics.mean(side) for side in zip(*pairs, strict=True))
    print(f"playouts a second: {analyzing:.0f} analysing, {playing:.0f} playing")
    print(f"their ratio: {analyzing / playing:.3f}")


if __name__ == "__main__":
    main()
