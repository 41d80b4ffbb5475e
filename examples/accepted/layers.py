#!/usr/bin/env python3
"""Breadth-first search, a layer at a time, on a flat grid inside a shell of rock."""
import sys


def escape(cells: bytearray, moves: tuple) -> int:
    layer, goal, minutes = [cells.index(b"S")], cells.index(b"E"), 0
    rock = ord("#")
    while layer and cells[goal] != rock:
        reached = []
        for cell in layer:
            for move in moves:
                if cells[cell + move] != rock:
                    cells[cell + move] = rock
                    reached.append(cell + move)
        layer, minutes = reached, minutes + 1
    return minutes if cells[goal] == rock else -1


def main() -> None:
    words = iter(sys.stdin.buffer.read().split())
    while True:
        levels, rows, columns = (int(next(words)) for _ in range(3))
        if levels == 0:
            return
        width = columns + 1
        area = width * (rows + 1)
        floors = (b"#".join(next(words) for _ in range(rows)).ljust(area, b"#") for _ in range(levels))
        minutes = escape(bytearray(b"".join(floors) + b"#" * area), (1, -1, width, -width, area, -area))
        print(f"Escaped in {minutes} minute(s)." if minutes >= 0 else "Trapped!")


main()
