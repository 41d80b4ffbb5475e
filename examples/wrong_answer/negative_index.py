#!/usr/bin/env python3
"""Wrong: it relies on IndexError to stay inside the grid, but Python takes index -1."""
import sys
from collections import deque

MOVES = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


def escape(grid: list) -> str:
    queue = deque(
        (z, y, row.index("S"), 0) for z, level in enumerate(grid) for y, row in enumerate(level) if "S" in row
    )
    while queue:
        z, y, x, minutes = queue.popleft()
        for dz, dy, dx in MOVES:
            try:
                cell = grid[z + dz][y + dy][x + dx]
            except IndexError:
                continue
            if cell == "E":
                return f"Escaped in {minutes + 1} minute(s)."
            if cell == ".":
                grid[z + dz][y + dy][x + dx] = "#"
                queue.append(((z + dz) % len(grid), (y + dy) % len(grid[0]), (x + dx) % len(grid[0][0]), minutes + 1))
    return "Trapped!"


words = iter(sys.stdin.read().split())
while (size := [int(next(words)) for _ in range(3)]) != [0, 0, 0]:
    print(escape([[list(next(words)) for _ in range(size[1])] for _ in range(size[0])]))
