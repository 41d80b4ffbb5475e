import sys
from collections import deque
read = sys.stdin.readline
while True:
    L, R, C = map(int, read().split())
    if L == 0:
        break
    grid = []
    for _ in range(L):
        grid.append([read().strip() for _ in range(R)])
        read()
    start = next((z, y, x) for z in range(L) for y in range(R) for x in range(C) if grid[z][y][x] == "S")
    seen = {start}
    queue = deque([start + (0,)])
    line = "Trapped!"
    while queue:
        l, r, c, t = queue.popleft()
        if grid[l][r][c] == "E":
            line = "Escaped in %d minute(s)." % t
            break
        for z, y, x in ((l+1, r, c), (l-1, r, c), (l, r+1, c), (l, r-1, c), (l, r, c+1), (l, r, c-1)):
            if 0 <= z < L and 0 <= y < R and 0 <= x < C and grid[z][y][x] != "#" and (z, y, x) not in seen:
                seen.add((z, y, x))
                queue.append((z, y, x, t + 1))
    print(line)
