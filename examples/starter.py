#!/usr/bin/env python3
"""A Connect6 bot to copy and improve. It passes `yukmok-arena check`.

It rates each empty cell by the runs of six cells through it that one side could still fill.
"""

import sys
from collections import defaultdict

Cell = tuple[int, int]

SIZE = 19
BLACK, WHITE, BLOCK = "X", "O", "#"
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
CELLS = [(x, y) for y in range(SIZE) for x in range(SIZE)]
# Each run of six cells on the board, between the two cells just past its ends.
WINDOWS = [
    [(x + step * dx, y + step * dy) for step in range(-1, 7)]
    for x, y in CELLS
    for dx, dy in DIRECTIONS
    if x + 5 * dx < SIZE and 0 <= y + 5 * dy < SIZE
]
# What a window is worth, by the stones that it holds. Four of the other side's must be stopped.
ATTACK = [1, 6, 30, 150, 200, 200]
DEFENCE = [1, 5, 25, 120, 100_000, 100_000]
WIN = 100_000_000


class Game:
    def __init__(self) -> None:
        self.board: dict[Cell, str] = {}
        self.stones = 0

    def mover(self) -> str:
        """Black has the first stone, and then each side has two. So the count tells the colour."""
        return BLACK if self.stones % 4 in (0, 3) else WHITE

    def stones_left(self) -> int:
        return min(2 if self.stones % 2 else 1, len(CELLS) - len(self.board))

    def play(self, cell: Cell) -> None:
        self.board[cell] = self.mover()
        self.stones += 1

    def play_opponent(self, cells: list[Cell]) -> None:
        """A host may send one stone for a turn of two. The turn is over all the same."""
        color = self.mover()
        for cell in cells:
            self.board[cell] = color
        while self.mover() == color:
            self.stones += 1

    def best_cell(self) -> Cell:
        me, worth = self.mover(), defaultdict[Cell, int](int)
        for before, *six, after in WINDOWS:
            held = [self.board[cell] for cell in six if cell in self.board]
            if BLOCK in held or len(set(held)) > 1:
                continue
            is_mine = me in held
            makes_seven = me in (self.board.get(before), self.board.get(after))
            if is_mine and len(held) == 6:
                # The game is won, and the spare stone must not spoil the six.
                worth[before] = worth[after] = -100 * WIN
            elif is_mine and len(held) + self.stones_left() >= 6:
                for cell in six:
                    worth[cell] += -WIN // 100 if makes_seven else WIN * len(held)
            elif len(held) < 6:
                for cell in six:
                    worth[cell] += (ATTACK if is_mine else DEFENCE)[len(held)]
        empty = [cell for cell in CELLS if cell not in self.board]
        empty.sort(key=lambda cell: abs(cell[0] - 9) + abs(cell[1] - 9))
        return max(empty, key=lambda cell: worth[cell])

    def take_turn(self) -> str:
        turn = []
        for _ in range(self.stones_left()):
            x, y = self.best_cell()
            self.play((x, y))
            turn.append(f"{x},{y}")
        return " ".join(turn)


def parse_cells(words: list[str]) -> list[Cell]:
    return [(int(x), int(y)) for x, y in (word.split(",") for word in words)]


def main() -> None:
    game = Game()
    for line in sys.stdin:
        reply = "OK"
        match line.upper().split():
            case ["START", *_]:
                game = Game()
            case ["INFO", *_]:
                reply = "TeamName:starter,Department:none"
            case ["BLOCK", *words]:
                game.board.update(dict.fromkeys(parse_cells(words), BLOCK))
            case ["SETUP", *words]:
                game.board = {at: it for at, it in game.board.items() if it == BLOCK}
                game.stones = 0
                for cell in parse_cells(words):
                    game.play(cell)
            case ["BEGIN", *_]:
                reply = game.take_turn()
            case ["TURN", *words]:
                game.play_opponent(parse_cells(words))
                reply = game.take_turn()
            case ["QUIT", *_]:
                return
            case _:
                # `LimitTime SECONDS` gets no reply, nor does a command that is unknown.
                continue
        # Stdout is for replies alone, and one that is not flushed is never heard.
        print(reply, flush=True)


if __name__ == "__main__":
    main()
