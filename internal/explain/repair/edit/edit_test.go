package edit

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

const rightCPP = `#include <cstdio>
#include <cstring>
#include <queue>
#define INF 100000
struct Cell { int z, y, x; };
int dz[] = {1, -1, 0, 0, 0, 0}, dy[] = {0, 0, 1, -1, 0, 0}, dx[] = {0, 0, 0, 0, 1, -1};
char grid[32][32][32];
int dist[32][32][32];
bool seen[32][32][32];
int L, R, C, sz, sy, sx;
std::queue<Cell> q;
int bfs() {
    memset(seen, 0, sizeof(seen));
    while (!q.empty()) q.pop();
    q.push({sz, sy, sx});
    dist[sz][sy][sx] = 0;
    while (!q.empty()) {
        Cell c = q.front();
        q.pop();
        if (grid[c.z][c.y][c.x] == 'E') return dist[c.z][c.y][c.x];
        for (int i = 0; i < 6; i++) {
            int nz = c.z + dz[i], ny = c.y + dy[i], nx = c.x + dx[i];
            if (nz < 0 || ny < 0 || nx < 0 || nz >= L || ny >= R || nx >= C) continue;
            if (seen[nz][ny][nx] || grid[nz][ny][nx] == '#') continue;
            dist[nz][ny][nx] = dist[c.z][c.y][c.x] + 1;
            seen[nz][ny][nx] = true;
            q.push({nz, ny, nx});
        }
    }
    return INF;
}
int main() {
    while (scanf("%d %d %d", &L, &R, &C) == 3 && L) {
        for (int z = 0; z < L; z++)
            for (int y = 0; y < R; y++)
                for (int x = 0; x < C; x++) {
                    scanf(" %c", &grid[z][y][x]);
                    if (grid[z][y][x] == 'S') {
                        sz = z;
                        sy = y;
                        sx = x;
                    }
                }
        int minutes = bfs();
        if (minutes == INF) puts("Trapped!");
        else printf("Escaped in %d minute(s).\n", minutes);
    }
}
`

const rightPython = `from collections import deque
def bfs(start):
    q = deque([(start, 0)])
    seen = set()
    grid = [[[0] * c for _ in range(r)] for _ in range(l + 1)]
    while q:
        cell, minutes = q.popleft()
        for near in neighbours(cell):
            if near == goal:
                return f"Escaped in {minutes + 1} minute(s)."
            if near not in seen:
                seen.add(near)
                q.append((near, minutes + 1))
    return "Trapped!"
`

// Each slip is a list of right and wrong texts. Its undoing must be among the edits that the first rounds try.
func TestEachKindOfSlipIsUndoneEarly(t *testing.T) {
	slips := map[string][][]string{
		rightCPP: {
			{"ny >= R", "ny > R"}, {"== '#'", "= '#'"}, {"i < 6", "i < 4"}, {"{0, 0, 1, -1,", "{0, 0, 1, +1,"},
			{"c.x + dx", "c.y + dx"}, {"ny >= R || nx >= C", "ny >= C || nx >= R"}, {"'#') continue", "'#') break"},
			{"nz >= L || ny >= R || nx >= C", "nz > L || ny > R || nx > C"}, {"[c.x] + 1", "[c.x]"},
			{"nz < 0 || ny < 0 || nx < 0 || ", ""}, {" || grid[nz][ny][nx] == '#'", ""},
			{"    memset(seen, 0, sizeof(seen));\n", ""}, {"'E') return", "'E'); return"},
			{"    while (!q.empty()) q.pop();\n", ""}, {"            seen[nz][ny][nx] = true;\n", ""},
			{"                        sx = x;\n", ""}, {"sy = y;", ";"}, {"sizeof(seen)", "32 * 32"},
			{"grid[32][32][32]", "grid[30][30][30]"}, {"INF 100000", "INF 1000"}, {"int dist", "char dist"},
			{"Trapped!", "traped", `minute(s).\n`, "minutes"}, {"std::queue", "std::stack", "front", "top"},
			{"        q.pop();\n", "        q.pop();\n        printf(\"%d\", c.z);\n"},
			{"        q.pop();\n", "        q.pop();\n        sz++;\n"},
		},
		rightPython: {
			{" for _ in range(r)] for _ in range(l + 1)]", "] * r] * (l + 1)"},
			{"popleft", "pop"}, {"{minutes + 1}", "{minutes}"}, {"seen = set()", "seen = []", "seen.add", "seen.append"},
			{"                seen.add(near)\n", ""}, {"                q.append", "            q.append"},
			{"                q.append((near, minutes + 1))", "                minutes += 1\n                q.append((near, minutes))"},
		},
	}
	for right, list := range slips {
		language := map[string]syntax.Language{rightCPP: syntax.CPP, rightPython: syntax.Python}[right]
		for _, slip := range list {
			wrong := strings.NewReplacer(slip...).Replace(right)
			candidates := Propose(t.Context(), syntax.Parse(wrong, language), Clues{MaxSide: 30, LongestSide: 30, Cells: 27_000})
			at := slices.IndexFunc(candidates, func(c *Candidate) bool {
				return strings.ReplaceAll(Apply(wrong, c.Edits), "false, sizeof", "0, sizeof") == right
			})
			if wrong == right || at < 0 || candidates[at].Cost > 3 {
				t.Errorf("%q: undone by candidate %d of %d", slip, at, len(candidates))
			}
		}
	}
}

func TestEditsKeepTheFilesLayout(t *testing.T) {
	const wrong = "#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tsolve(); // \xb0\xa1\r\n\t}\r\n}"
	const right = "#include <string.h>\r\n#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tmemset(seen, 0, sizeof(seen));\r\n\t\tsolve(); // \xb0\xa1\r\n\t}\r\n}"
	if !slices.ContainsFunc(Propose(t.Context(), syntax.Parse(wrong, syntax.C), Clues{MaxSide: 30}), func(c *Candidate) bool { return Apply(wrong, c.Edits) == right }) {
		t.Error("no candidate adds the reset and its header, with tabs and CRLF")
	}
}

// The parser knows only a part of each language, so it must get through text that it cannot follow.
func TestAnyTextGivesEditsThatApply(t *testing.T) {
	for _, name := range []string{"bfs.cpp", "layers.py", "Main.java", "go/main.go"} {
		source, _ := fs.ReadFile(dungeonfuzz.Examples(), path.Join("accepted", name))
		for _, language := range syntax.Languages {
			text := string(source[:len(source)/2])
			for _, c := range Propose(t.Context(), syntax.Parse(text, language), Clues{MaxSide: 30}) {
				if Apply(text, c.Edits) == text {
					t.Errorf("%s as %s: %q changes nothing", name, language, c.Change)
				}
			}
		}
	}
}
