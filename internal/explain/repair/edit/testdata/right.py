from collections import deque

MOVES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
INF = 100000


def search(start):
    dist = [[[INF] * c for _ in range(r)] for _ in range(l + 1)]
    minutes = 0
    q.append((*start, 0))
    while q:
        z, y, x, minutes = q.popleft()
        if (z, y, x) == goal or grid[z][y][x] == 'E':
            return minutes
        for dz, dy, dx in MOVES:
            nz, ny, nx = z + dz, y + dy, x + dx
            if 0 <= nz < l and 0 <= ny < r and 0 <= nx < c and grid[nz][ny][nx] != '#':
                if (nz, ny, nx) not in seen:
                    seen.add((nz, ny, nx))
                    q.append((nz, ny, nx, minutes + 1))
    return -1


q = deque()
seen = set()
while True:
    l, r, c = map(int, input().split())
    if l == 0:
        break
    q.clear()
    seen.clear()
    grid = []
    for i in range(l):
        grid.append([input() for _ in range(r)])
        input()
        for j in range(r):
            if 'S' in grid[i][j]:
                start = (i, j, grid[i][j].index('S'))
            if 'E' in grid[i][j]:
                goal = (i, j, grid[i][j].index('E'))
    answer = search(start)
    if answer < 0 or answer == INF:
        print("Trapped!")
    else:
        print(f"Escaped in {answer} minute(s).")
