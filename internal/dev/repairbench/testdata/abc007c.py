import re
import sys
from collections import deque

R, C = map(int, input().split())
sy, sx = map(int, input().split())
gy, gx = map(int, input().split())
maze = [input() for _ in range(R)]
assert R <= 50 and C <= 50 and (sy, sx) != (gy, gx) and sys.stdin.read() == ""
assert maze[0] == maze[-1] == "#" * C and all(len(row) == C and re.fullmatch("#[.#]*#", row) for row in maze)
assert min(sy, sx, gy, gx) > 0 and maze[sy - 1][sx - 1] == maze[gy - 1][gx - 1] == "."

steps = {(sy - 1, sx - 1): 0}
queue = deque(steps)
while queue:
    y, x = queue.popleft()
    for ny, nx in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
        if maze[ny][nx] == "." and (ny, nx) not in steps:
            steps[ny, nx] = steps[y, x] + 1
            queue.append((ny, nx))
print(steps[gy - 1, gx - 1])
