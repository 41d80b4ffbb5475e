package main

import "embed"

// strict has right solutions of the built-in problems, each named for its problem. They crash on input that is not legal.
//
//go:embed testdata
var strict embed.FS

// mazePlantings are [plantings] for those. The ones of Dungeon Master are in its examples.
var mazePlantings = map[string][][3]string{
	"testdata/abc007c.cpp": {
		{"constant", "dx[4] = {0, 0, 1, -1}", "dx[4] = {0, 0, 1, 1}"},
		{"constant", "dist[sy][sx] = 0", "dist[sy][sx] = 1"},
		{"name", "nx = x + dx[k]", "nx = x + dy[k]"},
		{"operator", "k < 4", "k < 3"},
		{"jump", "!= -1) continue", "!= -1) break"},
		{"name", "cout << dist[gy][gx]", "cout << dist[gx][gy]"},
	},
	"testdata/abc007c.py": {
		{"queue", "popleft()", "pop()"},
		{"constant", "(y, x - 1))", "(y, x + 1))"},
		{"constant", "steps[y, x] + 1", "steps[y, x] + 2"},
		{"origin", "print(steps[gy - 1, gx - 1])", "print(steps[gy - 1, gx])"},
		{"letter", `maze[ny][nx] == "."`, `maze[ny][nx] == "#"`},
	},
	"testdata/acwing844.c": {
		{"operator", "a >= 0 &&", "a > 0 &&"},
		{"name", "b < m &&", "b < n &&"},
		{"size", "qx[10010]", "qx[1010]"},
		{"letter", "g[a][b] == 0 &&", "g[a][b] == 1 &&"},
		{"constant", "d[0][0] = 0", "d[0][0] = 1"},
		{"constant", "{0, 1, 0, -1}", "{0, 1, 0, 1}"},
	},
	"testdata/boj2178.py": {
		{"constant", "(0, 0, 1)", "(0, 0, 0)"},
		{"queue", "popleft()", "pop()"},
		{"bound", "0 <= ny < m", "ny < m"},
		{"operator", "0 <= nx < n", "0 <= nx <= n"},
		{"mark", "                visited[nx][ny] = True\n", ""},
		{"operator", "n - 1 and y", "n - 1 or y"},
		{"output", "        for i in range(4):\n", "        print(x, y)\n        for i in range(4):\n"},
	},
	"testdata/boj2178.java": {
		{"operator", "nc >= m", "nc > m"},
		{"queue", "queue.poll()", "queue.pollLast()"},
		{"letter", "charAt(nc) == '0'", "charAt(nc) == 0"},
		{"name", "now[1] + dc[d]", "now[0] + dc[d]"},
	},
	"testdata/luogu.py": {
		{"output", "minute(s).", "minutes."},
		{"constant", "(z - 1, y, x)", "(z + 1, y, x)"},
		{"name", "0 <= b < R", "0 <= b < C"},
		{"queue", "popleft()", "pop()"},
	},
	"testdata/openjudge2753.cpp": {
		{"constant", "{1, 1, 1}", "{1, 1, 0}"},
		{"operator", "r > R ||", "r >= R ||"},
		{"mark", "            seen[r][c] = true;\n", ""},
		{"constant", "{-1, 0}}", "{1, 0}}"},
		{"name", "c > C)", "c > R)"},
		{"operator", "seen[r][c] || grid", "seen[r][c] && grid"},
	},
	"testdata/openjudge7218.cpp": {
		{"output", `"oop!"`, `"oops!"`},
		{"size", "dist[205][205]", "dist[105][105]"},
		{"reset", "sizeof(dist)", "sizeof(dist[0])"},
		{"operator", "c >= C)", "c > C)"},
		{"name", "sr = i, sc = j", "sr = j, sc = i"},
		{"letter", "g[r][c] == '#'", "g[r][c] != '.'"},
	},
	"testdata/poj2225.cpp": {
		{"output", `"NO ROUTE"`, `"No route"`},
		{"name", "space[z][y][x] == 'X'", "space[x][y][z] == 'X'"},
		{"operator", "k < 6", "k < 4"},
		{"bound", " || z >= n", ""},
		{"letter", "== 'X' ||", "== 'x' ||"},
		{"output", `n << " " << `, ""},
	},
	"testdata/swea5105.py": {
		{"constant", "visited[i][j] - 2", "visited[i][j] - 1"},
		{"queue", "pop(0)", "pop()"},
		{"output", `"#{tc} {result}"`, `"{tc} {result}"`},
		{"constant", "range(1, T + 1)", "range(T)"},
		{"letter", `maze[ni][nj] != "1"`, `maze[ni][nj] == "0"`},
		{"constant", "result = 0", "result = -1"},
		{"bound", "0 <= nj < N", "nj < N"},
	},
}
