import sys
from collections import deque

n, m = map(int, input().split(" "))
graph = [list(map(int, input())) for _ in range(n)]
assert 2 <= n <= 100 and 2 <= m <= 100 and sys.stdin.read() == ""
assert all(len(row) == m and max(row) < 2 for row in graph) and graph[0][0] == graph[-1][-1] == 1

dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]


def bfs():
    visited = [[False] * m for _ in range(n)]
    visited[0][0] = True
    queue = deque([(0, 0, 1)])
    while True:
        x, y, count = queue.popleft()
        if x == n - 1 and y == m - 1:
            return count
        for i in range(4):
            nx, ny = x + dx[i], y + dy[i]
            if 0 <= nx < n and 0 <= ny < m and graph[nx][ny] == 1 and not visited[nx][ny]:
                visited[nx][ny] = True
                queue.append((nx, ny, count + 1))


print(bfs())
