import sys
from collections import deque
input = sys.stdin.readline
while True:
    l, r, c = map(int, input().split())
    if l == 0:
        break
    g = []
    for _ in range(l):
        g.append([input().strip() for _ in range(r)])
    input()
    dist = [[[-1] * c for _ in range(r)] for _ in range(l)]
    q = deque()
    for z in range(l):
        for y in range(r):
            for x in range(c):
                if g[z][y][x] == 'S':
                    q.append((z, y, x))
                    dist[z][y][x] = 0
    ans = -1
    while q:
        z, y, x = q.popleft()
        if g[z][y][x] == 'E':
            ans = dist[z][y][x]
            break
        for a, b, e in ((z+1,y,x),(z-1,y,x),(z,y+1,x),(z,y-1,x),(z,y,x+1),(z,y,x-1)):
            if 0 <= a < l and 0 <= b < r and 0 <= e < c and g[a][b][e] != '#' and dist[a][b][e] < 0:
                dist[a][b][e] = dist[z][y][x] + 1
                q.append((a, b, e))
    print("Trapped!" if ans < 0 else f"Escaped in {ans} minute(s).")
