import sys
from collections import deque

L, R, C = map(int, input().split(" "))
levels = [level.split("\n") for level in sys.stdin.read().removesuffix("\n").split("\n\n")]
cells = "".join("".join(level) for level in levels)
assert max(L, R, C) <= 30 and len(levels) == L and all([len(row) for row in level] == [C] * R for level in levels)
assert cells.count("S") == cells.count("E") == 1 and set(cells) <= set(".#SE")

first = cells.index("S")
start = (first // (R * C), first // C % R, first % C)
minutes = {start: 0}
queue = deque([start])
answer = "Trapped!"
while queue:
    z, y, x = queue.popleft()
    if levels[z][y][x] == "E":
        answer = f"Escaped in {minutes[z, y, x]} minute(s)."
        break
    for a, b, c in ((z + 1, y, x), (z - 1, y, x), (z, y + 1, x), (z, y - 1, x), (z, y, x + 1), (z, y, x - 1)):
        if 0 <= a < L and 0 <= b < R and 0 <= c < C and levels[a][b][c] != "#" and (a, b, c) not in minutes:
            minutes[a, b, c] = minutes[z, y, x] + 1
            queue.append((a, b, c))
print(answer)
