import sys

T = int(input())
assert 1 <= T <= 50
for tc in range(1, T + 1):
    N = int(input())
    maze = [input() for _ in range(N)]
    cells = "".join(maze)
    assert 5 <= N <= 100 and all(len(row) == N for row in maze)
    assert cells.count("2") == cells.count("3") == 1 and set(cells) <= set("0123")

    si, sj = divmod(cells.index("2"), N)
    visited = [[0] * N for _ in range(N)]
    visited[si][sj] = 1
    queue = [(si, sj)]
    result = 0
    while queue:
        i, j = queue.pop(0)
        if maze[i][j] == "3":
            result = visited[i][j] - 2
            break
        for di, dj in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            ni, nj = i + di, j + dj
            if 0 <= ni < N and 0 <= nj < N and maze[ni][nj] != "1" and visited[ni][nj] == 0:
                visited[ni][nj] = visited[i][j] + 1
                queue.append((ni, nj))
    print(f"#{tc} {result}")
assert sys.stdin.read() == ""
