n, m = map(int, input().split())
maze = [input() for _ in range(n)]
steps = {(0, 0): 1}
q = [(0, 0)]
while q:
  y, x = q.pop(0)
  for dy, dx in ((1, 0), (-1, 0), (0, 1), (0, -1)):
    ny, nx = y + dy, x + dx
    if 0 <= ny < n and 0 <= nx < m and (ny, nx) not in steps and maze[ny][nx] != '0':
      steps[ny, nx] = steps[y, x] + 1
      q.append((ny, nx))
cells = steps[n - 1, m - 1]
print(cells)
