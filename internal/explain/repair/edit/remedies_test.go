package edit

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

type pairs = []string

// A remedy is a fix that is more than the undoing of a slip. The pairs of wrong make a faulty
// program of the right one, and those of fix make of that what a tutor would.
type remedy struct {
	mistake    mistake.ID
	change     string
	wrong, fix pairs
}

const (
	cppLoop     = "    while (scanf(\"%d %d %d\", &L, &R, &C) == 3 && L) {\n"
	cRow        = `scanf("%s", grid[i][j]);`
	cppCell     = `scanf(" %c", &grid[z][y][x]);`
	cppExitTest = "if (grid[c.z][c.y][c.x] == 'E') return dist[c.z][c.y][c.x];\n"
	cppEscaped  = `printf("Escaped in %d minute(s).\n", minutes)`
	pyEscaped   = `f"Escaped in {answer} minute(s)."`
	pyEndTest   = "    if l == 0:\n        break\n"
	goEndTest   = "\t\tif l == 0 {\n\t\t\tbreak\n\t\t}\n"
)

var remedies = map[string][]remedy{
	"right.c": {
		{mistake.BlankLine, "add `getchar()`", pairs{cRow, "gets(grid[i][j]);"},
			pairs{"i < L; i++)\n", "i < L; i++) {\n", "            }\n        search", "            }\n            getchar();\n        }\n        search"}},
		{mistake.MissingStatement, "add `getchar()`", pairs{cRow, "gets(grid[i][j]);"}, pairs{"&C);\n", "&C);\n        getchar();\n"}},
		{mistake.NewlineAsCell, "add `getchar()`", pairs{cRow, "for (int k = 0; k < C; k++) grid[i][j][k] = getchar();"},
			pairs{"= getchar();\n", "= getchar();\n                getchar();\n"}},
		{mistake.NewlineAsCell, "change `grid[i][j][k] = getchar()` to `scanf(\" %c\", &grid[i][j][k])`",
			pairs{cRow, "for (int k = 0; k < C; k++) grid[i][j][k] = getchar();"}, pairs{"grid[i][j][k] = getchar()", `scanf(" %c", &grid[i][j][k])`}},
		{mistake.SurplusStatement, "remove `getchar()`", pairs{cRow, "getchar();\n                " + cRow}, nil},
		{mistake.SurplusStatement, "remove `freopen(\"in\", \"r\", stdin)`, and `freopen(\"out\", \"w\", stdout)`",
			pairs{"    while (1) {", "    freopen(\"in\", \"r\", stdin);\n    freopen(\"out\", \"w\", stdout);\n    while (1) {"}, nil},
		{mistake.MissesEnd, "add `if (L == 0) break;`", pairs{"        if (!L) break;\n", ""}, pairs{"&C);\n", "&C);\n        if (L == 0) break;\n"}},
		{mistake.ExpectsCount, "remove `scanf(\"%d\", &T)`, loop with `while (1)`, and add `if (L == 0) break;`",
			pairs{"    while (1) {", "    int T;\n    scanf(\"%d\", &T);\n    while (T--) {", "        if (!L) break;\n", ""},
			pairs{"    scanf(\"%d\", &T);\n    while (T--)", "    while (1)", "&C);\n", "&C);\n        if (L == 0) break;\n"}},
		{mistake.LeftoverCode, "remove `puts(\"Done\")`, and the lines after it", pairs{"    return 0;", "    puts(\"Done\");\n    system(\"pause\");\n    return 0;"}, nil},
		{mistake.MissingStatement, "add `init()`", pairs{"int main", "void init(void) { best = -1; }\nint main", "        best = -1;\n", ""}, pairs{"break;\n        for", "break;\n        init();\n        for"}},
		{mistake.StopsEarly, "remove `return 0`", pairs{"best);\n", "best);\n        return 0;\n"}, nil},
		{mistake.StaleQueue, "change `head = tail` to `head = tail = 0`", pairs{"tail = 0", "tail"}, nil},
		{mistake.PastExit, "add the test `best == -1`", pairs{"            break;\n", ""}, pairs{"== 'E'", "== 'E' && best == -1"}},
		{mistake.Wording, "change `trapped` to `Trapped!`, and change `minutes` to `minute(s).`",
			pairs{"Trapped!", "trapped", "minute(s).", "minutes"}, nil},
		{mistake.Wording, "change `puts(\"No way\")` to `printf(\"Trapped!\\n\")`", pairs{"Trapped!", "No way"}, pairs{`puts("No way")`, `printf("Trapped!\n")`}},
		{mistake.DebugOutput, "remove `for (int i = 0; i < L; i++)` with its body",
			pairs{"        search();\n", "        for (int i = 0; i < L; i++) {\n            puts(grid[i][0]);\n        }\n        search();\n"}, nil},
	},
	"right.cpp": {
		{mistake.NewlineAsCell, "change `\"%c\"` to `\" %c\"`", pairs{`" %c"`, `"%c"`}, nil},
		{mistake.NewlineAsCell, "change `cin.get(grid[z][y][x])` to `cin >> grid[z][y][x]`",
			pairs{cppCell, "std::cin.get(grid[z][y][x]);"}, pairs{".get(grid[z][y][x])", " >> grid[z][y][x]"}},
		{mistake.MissingStatement, "add `std::cin.ignore()`", pairs{cppCell, "std::cin.get(grid[z][y][x]);"}, pairs{cppLoop, cppLoop + "        std::cin.ignore();\n"}},
		{mistake.ExitBlocked, "change `!=` to `==`, and `'.'` to `'#'`", pairs{"== '#'", "!= '.'"}, nil},
		{mistake.MisplacedStatement, "move `q.pop()` before line 20", pairs{"        Cell c = q.front();\n        q.pop();\n", "        q.pop();\n        Cell c = q.front();\n"}, nil},
		{mistake.DebugOutput, "remove `cout << c.z`, and `getchar()`", pairs{"        q.pop();\n", "        q.pop();\n        cout << c.z;\n        getchar();\n"}, nil},
		{mistake.WrongName, "change `sz` to `sx` in 2 places", pairs{"sy, sx})", "sy, sz})", "[sy][sx] = 0", "[sy][sz] = 0"}, nil},
		{mistake.StaleAnswer, "add `minutes = INF`", pairs{"int minutes = bfs()", "bfs()", "int L,", "int minutes, L,", "== INF", "> 99"}, pairs{cppLoop, cppLoop + "        minutes = INF;\n"}},
		{mistake.Coordinate, "change `[nx][ny][nz]` to `[nz][ny][nx]`", pairs{"(seen[nz][ny][nx] || grid[nz][ny][nx]", "(seen[nx][ny][nz] || grid[nx][ny][nz]"}, nil},
		{mistake.StackForQueue, "make `q` a `queue`", pairs{"std::queue", "std::vector", "q.push", "q.push_back", "q.pop", "q.pop_back", "q.front", "q.back"}, nil},
		{mistake.SlowQueue, "make `q` a `queue`", pairs{"std::queue", "std::vector", "q.push", "q.push_back", "q.pop()", "q.erase(q.begin())", "q.front()", "q[0]"}, nil},
		{mistake.SlowQueue, "make `q` a `queue`, and remove `std::sort(q.begin(), q.end())`",
			pairs{"std::queue", "std::vector", "q.push", "q.push_back", "q.pop", "q.pop_back", "q.front", "q.back", "        Cell c", "        std::sort(q.begin(), q.end());\n        Cell c"}, nil},
		{mistake.UnsavedCoordinate, "add `sz = z`, and use it in place of `0`",
			pairs{"C, sz, sy", "C, sy", "                        sz = z;\n", "", "{sz,", "{0,", "[sz][sy][sx] = 0", "[0][sy][sx] = 0"},
			pairs{"sy, sx;", "sy, sx, sz;", "sx = x;\n", "sx = x;\n                        sz = z;\n", "{0, sy", "{sz, sy", "[0][sy]", "[sz][sy]"}},
		{mistake.MisplacedStatement, "move `if (grid[c.z][c.y][c.x] == 'E')` with its body before line 20",
			pairs{"        " + cppExitTest, "", "            dist[nz]", "            " + cppExitTest + "            dist[nz]"}, nil},
		{mistake.StaleGrid, "add `for (int cell = 0; cell < 27000; cell++) next[cell].clear()`",
			pairs{"int L,", "std::vector<int> next[27000];\nint L,", "q.pop();\n        if", "q.pop();\n        next[0].size();\n        if"},
			pairs{cppLoop, cppLoop + "        for (int cell = 0; cell < 27000; cell++) next[cell].clear();\n"}},
		{mistake.WrongValue, "change `'*'` to `'#'`", pairs{"'#'", "'*'"}, nil},
		{mistake.OneDungeon, "change `if` to `while`", pairs{"while (scanf", "if (scanf"}, nil},
		{mistake.MissesEnd, "add `if (L == 0) break;`", pairs{" && L)", ")"}, pairs{"== 3) {\n", "== 3) {\n        if (L == 0) break;\n"}},
		{mistake.MissingStatement, "add `return INF`", pairs{"    return INF;\n", ""}, nil},
		{mistake.MissingStatement, "add `return false`", pairs{"    return INF;\n", "", "int bfs", "bool bfs"}, pairs{"    }\n}\nint main", "    }\n    return false;\n}\nint main"}},
		{mistake.LateMark, "add `seen[nz][ny][nx] = true`",
			pairs{"            seen[nz][ny][nx] = true;\n", "", "        q.pop();\n", "        q.pop();\n        seen[c.z][c.y][c.x] = true;\n"},
			pairs{"            q.push", "            seen[nz][ny][nx] = true;\n            q.push"}},
		{mistake.Whitespace, "add the missing line end", pairs{`.\n"`, `."`}, nil},
		{mistake.Wording, "add the missing space, and change `minutes` to ` minute(s).`",
			pairs{cppEscaped, `cout << "Escaped in" << minutes << "minutes" << endl`}, pairs{`in"`, `in "`, `"minutes"`, `" minute(s)."`}},
		{mistake.Wording, "change `minutes << endl` to `\"Escaped in \" << minutes << \" minute(s).\\n\"`",
			pairs{cppEscaped, `cout << minutes << endl`}, pairs{"minutes << endl", `"Escaped in " << minutes << " minute(s).\n"`}},
		{mistake.DebugOutput, "remove `cout << c.z`, and 2 more like it",
			pairs{"        q.pop();\n", "        q.pop();\n        cout << c.z;\n        cout << c.y;\n        cout << c.x;\n"}, nil},
	},
	"right.java": {
		{mistake.BlankLine, "add `in.nextLine()`", pairs{"in.next()", "in.nextLine()"},
			pairs{"z < L; z++)\n", "z < L; z++) {\n", "                }\n            search", "                }\n                in.nextLine();\n            }\n            search"}},
		{mistake.MissingStatement, "add `in.nextLine()`", pairs{"in.next()", "in.nextLine()"}, pairs{"C = in.nextInt();\n", "C = in.nextInt();\n            in.nextLine();\n"}},
		{mistake.SurplusStatement, "remove `System.setIn(file())`", pairs{"        Scanner in", "        System.setIn(file());\n        Scanner in"}, nil},
		{mistake.StopsEarly, "change `break` to `continue`", pairs{"            search();", "            if (q.isEmpty()) break;\n            search();"}, pairs{"break", "continue"}},
		{mistake.LeftoverCode, "remove `search()`",
			pairs{"        }\n    }\n}", "        }\n        search();\n        in.close();\n    }\n}"}, pairs{"}\n        search();", "}"}},
		{mistake.Wording, "add the missing full stop", pairs{"minute(s).", "minute(s)"}, nil},
		{mistake.Whitespace, "remove the extra line end", pairs{"Trapped!", `Trapped!\n`}, nil},
		{mistake.Wording, "change `time - 0` to `\"Escaped in \" + (time - 0) + \" minute(s).\"`",
			pairs{`"Escaped in " + time + " minute(s)."`, "time - 0"}, pairs{"time - 0", `"Escaped in " + (time - 0) + " minute(s)."`}},
		{mistake.DebugOutput, "remove `System.out.println(row)`", pairs{"in.next();\n", "in.next();\n                    System.out.println(row);\n"}, nil},
	},
	"right.go.txt": {
		{mistake.BlankLine, "add `fmt.Scanln()`", pairs{"Scan(&grid", "Scanln(&grid"}, pairs{"\t\t}\n\t\tif answer", "\t\t\tfmt.Scanln()\n\t\t}\n\t\tif answer"}},
		{mistake.BlankLine, "add `lines.Scan()`", pairs{"fmt.Scan(&grid[i][j])", "lines.Scan()"}, pairs{"\t\t}\n\t\tif answer", "\t\t\tlines.Scan()\n\t\t}\n\t\tif answer"}},
		{mistake.MissesEnd, "add `if l == 0 { break }`", pairs{goEndTest, ""}, nil},
		{mistake.SurplusStatement, "remove `os.Stdin, _ = os.Open(\"in\")`", pairs{"\tfor {\n", "\tos.Stdin, _ = os.Open(\"in\")\n\tfor {\n"}, nil},
		{mistake.Wording, "change `min` to `minute(s).`", pairs{"minute(s).", "min"}, nil},
		{mistake.Wording, "change `Fprintln(out, answer)` to `Fprintf(out, \"Escaped in %d minute(s).\\n\", answer)`",
			pairs{`Printf("Escaped in %d minute(s).\n", `, "Fprintln(out, "}, pairs{"Fprintln(out, ", `Fprintf(out, "Escaped in %d minute(s).\n", `}},
		{mistake.DebugOutput, "remove `fmt.Println(at)`", pairs{"\t\tif at ==", "\t\tfmt.Println(at)\n\t\tif at =="}, nil},
	},
	"right.py": {
		{mistake.BlankLine, "add `input()`", pairs{"        input()\n", ""}, nil},
		{mistake.BlankLine, "add `sys.stdin.readline()`", pairs{"        input()\n", "", "[input()", "[sys.stdin.readline().strip()"},
			pairs{"        for j", "        sys.stdin.readline()\n        for j"}},
		{mistake.BlankLine, "read the levels in a loop, with `input()` after each",
			pairs{"grid = []", "grid = [[input() for _ in range(r)] for _ in range(l)]", "        grid.append([input() for _ in range(r)])\n        input()\n", ""},
			pairs{"[[input() for _ in range(r)] for _ in range(l)]", "[]\n    for _ in range(l):\n        grid.append([input() for _ in range(r)])\n        input()"}},
		{mistake.LateBounds, "add the test `0 <= nz < l and 0 <= ny < r and 0 <= nx < c`",
			pairs{"            if 0 <=", "            if grid[nz][ny][nx] == 'E': break\n            if 0 <="}, pairs{"if grid[nz]", "if 0 <= nz < l and 0 <= ny < r and 0 <= nx < c and grid[nz]"}},
		{mistake.MissingStatement, "add `global answer`", pairs{"return minutes", "answer = minutes"}, pairs{"(start):\n", "(start):\n    global answer\n"}},
		{mistake.SearchOrder, "remove `if nz > 0` with its body",
			pairs{"minutes + 1))\n", "minutes + 1))\n                    if nz > 0:\n                        q.append((nz - 1, ny, nx, minutes + 2))\n"}, nil},
		{mistake.UnsavedCoordinate, "add `ez = i`, and use it in place of `l - 1`",
			pairs{"(z, y, x) == goal or grid[z][y][x] == 'E'", "z == l - 1 and y == ey and x == ex",
				"if 'E' in grid[i][j]:\n                goal = (i, j, grid[i][j].index('E'))", "for k in range(c):\n                if grid[i][j][k] == 'E':\n                    ey, ex = j, k"},
			pairs{"z == l - 1", "z == ez", "= j, k\n", "= j, k\n                    ez = i\n"}},
		{mistake.MissesEnd, "add `if l == 0: break`", pairs{pyEndTest, ""}, nil},
		{mistake.SurplusStatement, "remove `sys.stdin = open('in')`", pairs{"q = deque()", "sys.stdin = open('in')\nq = deque()"}, nil},
		{mistake.LeftoverCode, "remove `import notes`, and the lines after it", pairs{pyEscaped + ")\n", pyEscaped + ")\nimport notes\nfor n in notes.all:\n    search(n)\n"}, nil},
		{mistake.MissingStatement, "add `return INF`", pairs{"    return -1\n", ""}, pairs{"+ 1))\n\n", "+ 1))\n    return INF\n\n"}},
		{mistake.PastExit, "add the test `line == 'No'`",
			pairs{"minutes = 0", "line = 'No'", "(z, y, x) == goal or ", "", "return minutes", "line = minutes"}, pairs{"== 'E':", "== 'E' and line == 'No':"}},
		{mistake.LateMark, "add `seen.append((nz, ny, nx))`",
			pairs{"set()", "[]", "                    seen.add((nz, ny, nx))\n", "", "        for dz", "        seen.append((z, y, x))\n        for dz"},
			pairs{"                    q.append", "                    seen.append((nz, ny, nx))\n                    q.append"}},
		{mistake.Wording, "change `minutes` to `minute(s).`", pairs{"minute(s).", "minutes"}, nil},
		{mistake.Whitespace, "remove the extra space in 2 places",
			pairs{pyEscaped, `"Escaped in ", answer, " minute(s)."`}, pairs{`in "`, `in"`, `" minute`, `"minute`}},
		{mistake.Wording, "change `'Time: %d' % answer` to `" + pyEscaped + "`", pairs{pyEscaped, "'Time: %d' % answer"}, nil},
		{mistake.DebugOutput, "remove `print(z)`, and `print(start)`",
			pairs{"        for dz", "        print(z)\n        for dz", "    answer =", "    print(start)\n    answer ="}, nil},
	},
	"flat.cpp": {
		{mistake.RockTest, "add the test `maze[ny][nx] == 1`", pairs{" || maze[ny][nx] == 1", ""}, nil},
		{mistake.Bounds, "change `>` to `>=` in 2 places", pairs{">= n || nx >= m", "> n || nx > m"}, nil},
		{mistake.Bounds, "add the test `ny < 0 || nx < 0`", pairs{"ny < 0 || nx < 0 || ", ""}, nil},
		{mistake.Moves, "change `1` to `-1` in the 4th move", pairs{"0, 1, -1}", "0, 1, 1}"}, nil},
		{mistake.WrongValue, "change `'1'` to `1`", pairs{"== 1", "== '1'"}, nil},
		{mistake.WrongSide, "change `n` to `m`", pairs{"[n - 1][m - 1]", "[n][m]", "for (int j = 0; j < m; j++)", "", "nx >= m", "nx >= n"}, pairs{"nx >= n", "nx >= m"}},
		{mistake.Moves, "change `3` to `4`", pairs{"k < 4", "k < 3"}, nil},
		{mistake.Count, "change `steps[n - 1][m - 1]` to `steps[n - 1][m - 1] - 1`", pairs{"] - 1 <<", "] <<"}, nil},
		{mistake.SmallArray, "raise `99` to `102`", pairs{"102", "99"}, nil},
		{mistake.Wording, "change `\"Moves: \" << steps[n - 1][m - 1] - 1 << \"\\n\"` to `steps[n - 1][m - 1] - 1 << \"\\n\"`", pairs{"cout <<", `cout << "Moves: " <<`}, nil},
		{mistake.DebugOutput, "remove `cout << y << \"\\n\"`", pairs{"\t\tq.pop();\n", "\t\tq.pop();\n\t\tcout << y << \"\\n\";\n"}, nil},
	},
	"flat.py": {
		{mistake.TightBounds, "change `<` to `<=` in 2 places", pairs{"0 <= n", "0 < n"}, nil},
		{mistake.WrongValue, "change `'1'` to `'0'`", pairs{"'0'", "'1'"}, nil},
		{mistake.WrongValue, "change `0` to `'0'`", pairs{"'0'", "0"}, nil},
		{mistake.WrongValue, "change `m` to `m - 1`", pairs{"cells = steps[n - 1, m - 1]\nprint(cells)", "print(steps[n - 1, m])"}, pairs{"m])", "m - 1])"}},
		{mistake.StackForQueue, "change `pop()` to `pop(0)`", pairs{"pop(0)", "pop()"}, nil},
		{mistake.Count, "remove `- 1`", pairs{"(cells)", "(cells - 1)"}, nil},
		{mistake.Wording, "change `'Cells:', cells` to `cells`", pairs{"(cells)", "('Cells:', cells)"}, nil},
	},
}

func TestRemediesAreWrittenAsATutorWould(t *testing.T) {
	for name, list := range remedies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, r := range list {
				wrong, right := solution(t, name, r.wrong...), solution(t, name)
				if r.fix != nil {
					right = replaced(t, wrong, r.fix...)
				}
				expectRemedy(t, name, wrong, right, r.mistake, r.change)
			}
		})
	}
}

// expectRemedy also wants the fix among the first few, once its mistake is suspected.
func expectRemedy(t *testing.T, name, wrong, right string, undone mistake.ID, change string) {
	t.Helper()
	clues := cluesFor(name)
	clues.Suspects = []mistake.ID{undone}
	candidates := propose(wrong, name, clues)
	rank := rankOf(candidates, wrong, right)
	if rank < 0 {
		t.Errorf("%s: no candidate gives\n%s", change, right)
	} else if c := candidates[rank]; c.Mistake != undone || c.Change != change || c.Cost > lookalike+somewhat {
		t.Errorf("%s is told as %s at cost %.2f: %s", change, c.Mistake, c.Cost, c.Change)
	}
}

func TestMovesThatAreWrittenOutEachGetTheirBound(t *testing.T) {
	const wrong = "n, m = f()\ng = [input() for y in range(n) for x in range(m)]\nwhile q:\n  y, x = q.pop(0)\n" +
		"  if g[y + 1][x] == '1': go()\n  if g[y - 1][x] == '1': go()\n  if g[y][x + 1] == '1' or done: go()\n  if g[y][x - 1] == '1': go()\n"
	right := replaced(t, wrong, "if g[y + 1]", "if y + 1 < n and g[y + 1]", "if g[y - 1]", "if y - 1 >= 0 and g[y - 1]",
		"g[y][x + 1] == '1' or done", "x + 1 < m and (g[y][x + 1] == '1' or done)", "if g[y][x - 1]", "if x - 1 >= 0 and g[y][x - 1]")
	expectRemedy(t, "boj2178.py", wrong, right, mistake.Bounds, "test the bound of each move before its cell")
}

func TestACaseThatRunsOnGetsItsBreak(t *testing.T) {
	const wrong = "void f() { switch (c) {\ncase 'S':\n  s = 1;\ncase 'E':\ncase 'e':\n  e = 1;\n  break;\ndefault:\n  n++;\n} }\nint main() { f(); }"
	expectRemedy(t, "a.c", wrong, replaced(t, wrong, "s = 1;", "s = 1;\n  break;"), mistake.MissingStatement, "add `break`")
}

func TestTheFourMovesWithinALevelAreCompleted(t *testing.T) {
	const wrong = "int dy[4] = {0, 0, 1, 1}, dx[4] = {1, -1, 0, 0};\nint main() { for (int i = 0; i < 4; i++) go(y + dy[i], x + dx[i]); }"
	expectRemedy(t, "a.c", wrong, replaced(t, wrong, "1, 1}", "1, -1}"), mistake.Moves, "change `1` to `-1` in the 4th move")
	for _, c := range propose(wrong, "a.c", cluesFor("a.c")) {
		if c.Change == "change `4` to `6`" && strings.Contains(Apply(wrong, c.Edits), "i < 6") {
			t.Error("the loop would read past the tables")
		}
	}
}

func TestOneDungeonGetsALoop(t *testing.T) {
	for _, c := range []struct{ name, change, wrong, right string }{
		{
			"a.c", "repeat the work with `while (1)`, and add `if (n==0) break;`",
			"int n;\r\nvoid load()\r\n{\r\n\tscanf(\"%d\",&n);\r\n\tfor(i=0;i<n;i++) gets(g[i]);\r\n}\r\nint main()\r\n{\r\n\tint t;\r\n\tload(); // all\r\n\r\n\tif(ok())\r\n\t\tshow();\r\n\treturn 0;\r\n}",
			"int n;\r\nvoid load()\r\n{\r\n\tscanf(\"%d\",&n);\r\n\tfor(i=0;i<n;i++) gets(g[i]);\r\n}\r\nint main()\r\n{\r\n\tint t;\r\n\twhile (1)\r\n\t{\r\n\t\tload(); // all\r\n\r\n\t\tif (n==0) break;\r\n\t\tif(ok())\r\n\t\t\tshow();\r\n\t}\r\n\treturn 0;\r\n}",
		},
		{
			"a.cpp", "repeat the work with `while (true)`, and add `if (n == 0) break;`",
			"int main() {\n  int n, m;\n  cin.tie(0);\n  ifstream in;\n  in >> n;\n  cin >> m;\n  for (int i = 0; i < n; i++) cin >> g[i];\n  show();\n}",
			"int main() {\n  int n, m;\n  cin.tie(0);\n  ifstream in;\n  while (true) {\n    in >> n;\n    cin >> m;\n    if (n == 0) break;\n    for (int i = 0; i < n; i++) cin >> g[i];\n    show();\n  }\n}",
		},
		{
			"a.java", "repeat the work with `while (true)`, and add `if (n == 0) break;`",
			"class M {\n\tstatic void main() {\n\t\tString s = in.readLine();\n\t\tint n = parse(s);\n\t\tfor (int i = 0; i < n; i++) g[i] = in.readLine();\n\t\tout.flush();\n\t}\n}",
			"class M {\n\tstatic void main() {\n\t\twhile (true) {\n\t\t\tString s = in.readLine();\n\t\t\tint n = parse(s);\n\t\t\tif (n == 0) break;\n\t\t\tfor (int i = 0; i < n; i++) g[i] = in.readLine();\n\t\t}\n\t\tout.flush();\n\t}\n}",
		},
		{
			"a.go", "repeat the work with `for`, and add `if n == 0 { break }`",
			"func main() {\n\tvar n int\n\tfmt.Scan(&n)\n\tfor i := 0; i < n; i++ {\n\t\tfmt.Scan(&g[i])\n\t}\n}",
			"func main() {\n\tvar n int\n\tfor {\n\t\tfmt.Scan(&n)\n\t\tif n == 0 {\n\t\t\tbreak\n\t\t}\n\t\tfor i := 0; i < n; i++ {\n\t\t\tfmt.Scan(&g[i])\n\t\t}\n\t}\n}",
		},
		{
			"a.py", "repeat the work with `while True`, and add `if n == 0: break`",
			"import sys\nn, m = map(int, input().split())\ng = [input() for _ in range(n)]\n\nif ok(g):\n  show()\n",
			"import sys\nwhile True:\n  n, m = map(int, input().split())\n  if n == 0:\n    break\n  g = [input() for _ in range(n)]\n\n  if ok(g):\n    show()\n",
		},
	} {
		expectRemedy(t, c.name, c.wrong, c.right, mistake.OneDungeon, c.change)
	}
}

func TestOtherFormatsHaveTheirOwnSlips(t *testing.T) {
	const numbered = `int n; int main() { while (f()) { int k = 0, d; for (i = 0; i < n; i++) gets(g[i]); printf("#%d %d\n", k, d); k++; } }`
	for _, c := range []struct {
		name           string
		mistake        mistake.ID
		change, source string
		fix            pairs
	}{
		{
			"swea5105.py", mistake.Wording, "change `d` to `f\"#{t + 1} {d}\"`, and change `0` to `f\"#{t + 1} 0\"`",
			"for t in range(9):\n  d = f()\n  if d: print(d)\n  else: print(0)", pairs{"(d)", `(f"#{t + 1} {d}")`, "(0)", `(f"#{t + 1} 0")`},
		},
		{"swea5105.c", mistake.OtherNumber, "move `int k = 0` before the loop", numbered, pairs{"while", "int k = 0; while", "int k = 0, d", "int d"}},
		{"swea5105.c", mistake.OtherNumber, "change `0` to `1`", numbered, pairs{"k = 0", "k = 1"}},
		{"swea5105.c", mistake.OtherNumber, "swap `k` and `d`", numbered, pairs{"k, d)", "d, k)"}},
		{
			"poj2225.cpp", mistake.Wording, "change `d << endl` to `n << \" \" << d << \"\\n\"`",
			`int n, d; int main() { f(n); if (d) cout << d << endl; else cout << "NO ROUTE" << endl; }`, pairs{"d << endl;", `n << " " << d << "\n";`},
		},
		{
			"poj2225.c", mistake.Coordinate, "read them in the order `a.z, a.y, a.x, b.z, b.y, b.x`",
			`P a, b; int main() { scanf("", &a.x, &a.y, &a.z); scanf("", &b.x, &b.y, &b.z); }`, pairs{"&a.x, &a.y, &a.z", "&a.z, &a.y, &a.x", "&b.x, &b.y, &b.z", "&b.z, &b.y, &b.x"},
		},
		{
			"abc007c.py", mistake.Coordinate, "read them in the order `sy, sx, gy, gx`",
			"sx, sy = map(int, input().split())\ngx, gy = map(int, input().split())\nf(sx, gx)", pairs{"sx, sy", "sy, sx", "gx, gy", "gy, gx"},
		},
	} {
		expectRemedy(t, c.name, c.source, replaced(t, c.source, c.fix...), c.mistake, c.change)
	}
}

func TestACounterOfCellsComesToCountLayers(t *testing.T) {
	for _, c := range []struct{ name, header, step, wrong, right string }{
		{
			"a.c", "for (int remaining = t - h; remaining > 0; remaining--)", "n++",
			"int n, h, t, q[9];\nint main() {\n  while (h < t) {\n    n++;\n    f(q[h++]);\n    q[t++] = 1;\n  }\n}",
			"int n, h, t, q[9];\nint main() {\n  while (h < t) {\n    n++;\n    for (int remaining = t - h; remaining > 0; remaining--) {\n      f(q[h++]);\n      q[t++] = 1;\n    }\n  }\n}",
		},
		{
			"a.cpp", "for (int n = q.size(); n > 0; n--)", "++d",
			"int d; queue<int> q;\nint main() {\n  while (!q.empty()) {\n    q.pop();\n    for (;;) {\n      q.push(1);\n      ++d;\n    }\n  }\n}",
			"int d; queue<int> q;\nint main() {\n  while (!q.empty()) {\n    for (int n = q.size(); n > 0; n--) {\n      q.pop();\n      for (;;) {\n        q.push(1);\n      }\n    }\n    ++d;\n  }\n}",
		},
		{
			"a.java", "for (int n = q.size(); n > 0; n--)", "d++",
			"class M { int d; Queue<C> q; static void main() {\n\twhile (!q.isEmpty()) {\n\t\tf(q.poll());\n\t\td++;\n\t}\n}}",
			"class M { int d; Queue<C> q; static void main() {\n\twhile (!q.isEmpty()) {\n\t\tfor (int n = q.size(); n > 0; n--) {\n\t\t\tf(q.poll());\n\t\t}\n\t\td++;\n\t}\n}}",
		},
		{
			"a.go", "for n := len(q); n > 0; n--", "d++",
			"func main() {\n\td, q := 0, f()\n\tfor len(q) > 0 {\n\t\tq = q[1:]\n\t\td++\n\t}\n}",
			"func main() {\n\td, q := 0, f()\n\tfor len(q) > 0 {\n\t\tfor n := len(q); n > 0; n-- {\n\t\t\tq = q[1:]\n\t\t}\n\t\td++\n\t}\n}",
		},
		{
			"a.py", "for _ in range(len(q))", "d += 1",
			"d, q = f()\nwhile q:\n if g(q.popleft()):\n  ok = True\n  break\n d += 1\n q.append(1)\n",
			"d, q = f()\nwhile q:\n for _ in range(len(q)):\n  if g(q.popleft()):\n   ok = True\n   break\n  q.append(1)\n if ok:\n  break\n d += 1\n",
		},
	} {
		change := "take all the cells of one distance with `" + c.header + "`, and run `" + c.step + "` once for them"
		expectRemedy(t, c.name, c.wrong, c.right, mistake.CountsCells, change)
	}
}

func TestNoEditWorksByWrecking(t *testing.T) {
	for _, c := range []struct {
		name    string
		wrong   pairs
		wrecked string // matches the change, or the changed program
	}{
		{"right.py", nil, "add `[lrc] (=|-=|\\+=) -?\\d|while False|range\\(r [+-] 1\\)\\]\\)|nz < INF"},
		{"right.c", nil, `while \((0|2|-1)\)|add .[LRC]( = |--|\+\+)|add .scanf\("%d|(i < L|j < R) [+-] 1|i < 0;|\[(L|R|C|SIDE)\] (!=|==)|a < a\b`},
		{"right.c", nil, `best = dist\[here.z\]\[here.y\]\[here.x\];\s+(head|tail) = -?\d`},
		{"right.c", pairs{"head = tail = 0", "head = tail"}, "raise `100000`"},
		{"right.cpp", pairs{"nz >= L || ny >= R || nx >= C", "nz > L || ny > R || nx > C"}, `add .memset\(grid`},
		{"right.cpp", nil, `memset\(grid, [^;]*;\s+(memset\(seen|int minutes|while \(!q)`},
		{"right.cpp", nil, `nz < 0 && ny < 0 \|\| nx|ny < 0 && nx < 0 \|\| nz`},
		{"right.cpp", pairs{"[32][32][32]", "[50][50][50]"}, "raise `50`"},
		{"right.cpp", pairs{"int main() {", "int main() { std::cin.tie(0);"}, `tie\((1|-1)`},
		{"right.java", nil, `add .[LRC] = |add .in.next`},
		{"right.go.txt", nil, `add .[lrc]( = |--)|add .fmt.Scan\(&l`},
	} {
		wrong, wrecked := solution(t, c.name, c.wrong...), regexp.MustCompile(c.wrecked)
		for _, candidate := range propose(wrong, c.name, cluesFor(c.name)) {
			if e := candidate.Edits[0]; wrecked.MatchString(candidate.Change) || wrecked.MatchString(neighbourhood(wrong, e)) {
				t.Errorf("%s:%d: %s", c.name, 1+strings.Count(wrong[:e.Start], "\n"), candidate.Change)
			}
		}
	}
}

func neighbourhood(text string, e Edit) string {
	return text[max(e.Start-60, 0):e.Start] + e.Text + text[e.End:min(e.End+10, len(text))]
}

func TestNoRemedyIsOfferedWhereItsFaultCannotBe(t *testing.T) {
	for name, impossible := range map[string][]mistake.ID{
		"right.c":      {mistake.OneDungeon, mistake.BlankLine, mistake.NewlineAsCell, mistake.MissesEnd, mistake.LeftoverCode, mistake.DebugOutput, mistake.Whitespace},
		"right.cpp":    {mistake.OneDungeon, mistake.BlankLine, mistake.NewlineAsCell, mistake.ExpectsCount, mistake.Wording, mistake.LateMark},
		"right.java":   {mistake.OneDungeon, mistake.BlankLine, mistake.ExpectsCount, mistake.Wording, mistake.SharedRows, mistake.MarksInList},
		"right.go.txt": {mistake.OneDungeon, mistake.BlankLine, mistake.MissesEnd, mistake.Wording, mistake.MissedExit},
		"right.py":     {mistake.OneDungeon, mistake.MissesEnd, mistake.Wording, mistake.SharedRows, mistake.MarksInList, mistake.NarrowType},
		"flat.cpp":     {mistake.OneDungeon, mistake.BlankLine, mistake.DebugOutput, mistake.Wording, mistake.StaleMarks, mistake.StaleQueue},
		"flat.py":      {mistake.OneDungeon, mistake.BlankLine, mistake.DebugOutput, mistake.Wording, mistake.MissesEnd, mistake.StaleState},
	} {
		for _, c := range propose(solution(t, name), name, cluesFor(name)) {
			if slices.Contains(impossible, c.Mistake) {
				t.Errorf("%s: %s: %s", name, c.Mistake, c.Change)
			}
		}
	}
}
