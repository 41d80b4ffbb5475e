package edit

import (
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A slip turns the right solution into a wrong one, by pairs of old and new texts.
type slip struct {
	mistake mistake.ID
	oldNew  []string
}

var slips = map[syntax.Language][]slip{
	syntax.C: {
		{mistake.Bounds, []string{"b < R", "b <= R"}},
		{mistake.TightBounds, []string{"c >= 0", "c >= 1"}},
		{mistake.TightBounds, []string{"a < L", "a < L - 1"}},
		{mistake.WrongSide, []string{"b < R", "b < C"}},
		{mistake.Bounds, []string{"c >= 0 && a", "c >= 0 || a"}},
		{mistake.WrongOperator, []string{"== 'E'", "= 'E'"}},
		{mistake.WrongOperator, []string{"best = -1", "best == -1"}},
		{mistake.Moves, []string{"i < 6", "i < 4"}},
		{mistake.Moves, []string{"{0, -1, 0}", "{0, -1, 1}"}},
		{mistake.Moves, []string{"moves[i][2]", "moves[i][0]"}},
		{mistake.WrongValue, []string{"!= '#'", "!= '.'"}},
		{mistake.Coordinate, []string{"= here.y +", "= here.x +"}},
		{mistake.HeaderOrder, []string{"&R, &C", "&C, &R"}},
		{mistake.Count, []string{".x] + 1", ".x]"}},
		{mistake.WrongJump, []string{"            break;", "            continue;"}},
		{mistake.WrongTest, []string{"(!L)", "(L)"}},
		{mistake.PastExit, []string{"            break;\n", ""}},
		{mistake.StaleQueue, []string{"    head = tail = 0;\n", ""}},
		{mistake.StaleMarks, []string{"    memset(dist, -1, sizeof(dist));\n", ""}},
		{mistake.StaleAnswer, []string{"        best = -1;\n", ""}},
		{mistake.Marks, []string{"                dist[next.z][next.y][next.x] = dist[here.z][here.y][here.x] + 1;\n", ""}},
		{mistake.MissingStatement, []string{"                        start.x = k;\n", ""}},
		{mistake.Marks, []string{" && dist[next.z][next.y][next.x] == -1", ""}},
		{mistake.SmallArray, []string{"SIDE 32", "SIDE 30"}},
		{mistake.SmallQueue, []string{"queue[100000]", "queue[10000]"}},
		{mistake.NarrowType, []string{"int dist", "unsigned short int dist"}},
		{mistake.PartialReset, []string{"sizeof(dist)", "SIDE * SIDE"}},
		{mistake.SurplusStatement, []string{"        search();\n", "        search();\n        best++;\n"}},
		{mistake.WrongTest, []string{"a < L &&", "a < L && a != b &&"}},
		{mistake.MisplacedStatement, []string{"        best = -1;\n", "", "    while (1) {\n", "    best = -1;\n    while (1) {\n"}},
	},
	syntax.CPP: {
		{mistake.WrongOperator, []string{"while (!q.empty()) q", "if (!q.empty()) q"}},
		{mistake.WrongOperator, []string{"nz < 0", "nz << 0"}},
		{mistake.Bounds, []string{"ny >= R", "ny > R"}},
		{mistake.Bounds, []string{"nz >= L || ny >= R || nx >= C", "nz > L || ny > R || nx > C"}},
		{mistake.TightBounds, []string{"nz < 0 || ny < 0 || nx < 0", "nz < 1 || ny < 1 || nx < 1"}},
		{mistake.Bounds, []string{"nz < 0 || ny < 0 || nx < 0 || ", ""}},
		{mistake.WrongSide, []string{"ny >= R || nx >= C", "ny >= C || nx >= R"}},
		{mistake.RockTest, []string{" || grid[nz][ny][nx] == '#'", ""}},
		{mistake.Moves, []string{"{0, 0, 1, -1,", "{0, 0, 1, +1,"}},
		{mistake.Moves, []string{"i < 6", "i < 5"}},
		{mistake.Moves, []string{"c.x + dx", "c.x + dy"}},
		{mistake.Coordinate, []string{"c.x + dx", "c.y + dx"}},
		{mistake.Coordinate, []string{"{nz, ny, nx}", "{nz, nx, ny}"}},
		{mistake.WrongJump, []string{"'#') continue", "'#') break"}},
		{mistake.Count, []string{"[c.x] + 1", "[c.x]"}},
		{mistake.WrongValue, []string{"= true", "= false"}},
		{mistake.WrongValue, []string{"== 'S'", "== 's'"}},
		{mistake.WrongTest, []string{"(seen[nz]", "(!seen[nz]"}},
		{mistake.SurplusStatement, []string{"'E') return", "'E'); return"}},
		{mistake.SurplusStatement, []string{"        q.pop();\n", "        q.pop();\n        sz++;\n"}},
		{mistake.SurplusStatement, []string{"        q.pop();\n", "        q.pop();\n        if (sz) continue;\n"}},
		{mistake.StaleMarks, []string{"    memset(seen, 0, sizeof(seen));\n", ""}},
		{mistake.StaleQueue, []string{"    while (!q.empty()) q.pop();\n", ""}},
		{mistake.Marks, []string{"            seen[nz][ny][nx] = true;\n", ""}},
		{mistake.MissingStatement, []string{"                        sx = x;\n", ""}},
		{mistake.PartialReset, []string{"sizeof(seen)", "32 * 32"}},
		{mistake.SmallArray, []string{"grid[32][32][32]", "grid[30][30][30]"}},
		{mistake.SmallInfinity, []string{"INF 100000", "INF 1000"}},
		{mistake.NarrowType, []string{"int dist", "char dist"}},
		{mistake.StackForQueue, []string{"std::queue", "std::stack", "front", "top"}},
		{mistake.TrappedAnswer, []string{"return INF", "return sz"}},
	},
	syntax.Java: {
		{mistake.Bounds, []string{"nz >= L", "nz > L"}},
		{mistake.TightBounds, []string{"nz < 0 || ny < 0 || nx < 0", "nz <= 0 || ny <= 0 || nx <= 0"}},
		{mistake.Bounds, []string{"nz < 0 || ny < 0 || nx < 0 || ", ""}},
		{mistake.WrongSide, []string{"ny >= R", "ny >= L"}},
		{mistake.LateBounds, []string{"(nz < 0", "(seen[nz][ny][nx] || nz < 0", " || seen[nz][ny][nx])", ")"}},
		{mistake.WrongTest, []string{"== '#')", "== '#' || nx == 0)"}},
		{mistake.Moves, []string{"0, 0, 1, -1};", "0, 0, 1, 1};"}},
		{mistake.Moves, []string{"i < 6", "i < 3"}},
		{mistake.Coordinate, []string{"c.y + dy", "c.z + dy"}},
		{mistake.Coordinate, []string{"Cell(nz, ny, nx", "Cell(ny, nz, nx"}},
		{mistake.Count, []string{"time + 1", "time"}},
		{mistake.CountsCells, []string{"time + 1", "++time"}},
		{mistake.CountsCells, []string{"q.add(new Cell(nz, ny, nx, time + 1))", "time++;\n                q.add(new Cell(nz, ny, nx, time))"}},
		{mistake.WrongJump, []string{"'#') continue", "'#') break"}},
		{mistake.WrongJump, []string{"return;", "break;"}},
		{mistake.WrongValue, []string{"== '#'", "== '.'"}},
		{mistake.ExtraAnswer, []string{"                return;\n", ""}},
		{mistake.StaleQueue, []string{"            q.clear();\n", ""}},
		{mistake.Marks, []string{"                seen[nz][ny][nx] = true;\n", ""}},
		{mistake.StackForQueue, []string{"q.poll()", "q.pollLast()"}},
		{mistake.StackForQueue, []string{"q.add(", "q.push("}},
		{mistake.SmallArray, []string{"[32][32][32]", "[30][30][30]"}},
		{mistake.NarrowType, []string{"int time = 0", "byte time = 0"}},
		{mistake.SurplusStatement, []string{"time = c.time;", "time = c.time;\n            time--;"}},
		{mistake.MisplacedStatement, []string{"            q.clear();\n", "", "        while ((L", "        q.clear();\n        while ((L"}},
	},
	syntax.Go: {
		{mistake.Bounds, []string{"y >= r", "y > r"}},
		{mistake.Bounds, []string{"z >= l || y >= r || x >= c", "z > l || y > r || x > c"}},
		{mistake.Bounds, []string{"z < 0 || y < 0 || x < 0 || ", ""}},
		{mistake.WrongSide, []string{"y >= r || x >= c", "y >= c || x >= r"}},
		{mistake.TightBounds, []string{"x < 0", "x < 1"}},
		{mistake.Moves, []string{"{0, 0, -1}}", "{0, 0, 0}}"}},
		{mistake.Coordinate, []string{"at.y+m.y", "at.x+m.y"}},
		{mistake.Coordinate, []string{"cell{z, y, x}", "cell{z, x, x}"}},
		{mistake.WrongValue, []string{"minutes + 1", "minutes"}},
		{mistake.WrongValue, []string{"!= '#'", "!= '.'"}},
		{mistake.HeaderOrder, []string{"&l, &r", "&r, &l"}},
		{mistake.Marks, []string{" && dist[z][y][x] == 0", ""}},
		{mistake.WrongTest, []string{"== 0 {\n\t\t\tdist", "== 0 && z > y {\n\t\t\tdist"}},
		{mistake.WrongJump, []string{"break", "continue"}},
		{mistake.TrappedAnswer, []string{"return -1", "return minutes"}},
		{mistake.StaleQueue, []string{"\t\tqueue = nil\n", ""}},
		{mistake.StaleMarks, []string{"\t\tdist = [32][32][32]int{}\n", ""}},
		{mistake.StackForQueue, []string{"queue[0]", "queue[len(queue)-1]", "queue[1:]", "queue[:len(queue)-1]"}},
		{mistake.MissedExit, []string{"}\n\t\t\t\t\tif letter == 'E'", "} else if letter == 'E'"}},
		{mistake.SmallArray, []string{"[32][32]string", "[30][30]string"}},
		{mistake.NarrowType, []string{"var dist [32][32][32]int", "var dist [32][32][32]uint8"}},
		{mistake.SurplusStatement, []string{"\t\tif at == exit", "\t\tminutes++\n\t\tif at == exit"}},
		{mistake.MisplacedStatement, []string{"\t\tqueue = nil\n", "", "\tfor {\n", "\tqueue = nil\n\tfor {\n"}},
	},
	syntax.Python: {
		{mistake.Bounds, []string{"nz < l", "nz <= l"}},
		{mistake.TightBounds, []string{"0 <= n", "0 < n"}},
		{mistake.WrongSide, []string{"ny < r", "ny < c"}},
		{mistake.RockTest, []string{" and grid[nz][ny][nx] != '#'", ""}},
		{mistake.LateBounds, []string{"if 0 <= nz", "if grid[nz][ny][nx] != '#' and 0 <= nz", " < c and grid[nz][ny][nx] != '#'", " < c"}},
		{mistake.Moves, []string{"(0, -1, 0)", "(0, 1, 0)"}},
		{mistake.Coordinate, []string{"grid[nz][ny][nx]", "grid[nz][nx][ny]"}},
		{mistake.WrongName, []string{"y + dy", "y + dx"}},
		{mistake.HeaderOrder, []string{"l, r, c =", "l, c, r ="}},
		{mistake.WrongValue, []string{"minutes + 1", "minutes"}},
		{mistake.Count, []string{"{answer}", "{answer - 1}"}},
		{mistake.CountsCells, []string{"q.append((nz, ny, nx, minutes + 1))", "minutes += 1\n                    q.append((nz, ny, nx, minutes))"}},
		{mistake.WrongOperator, []string{"< 0 or", "< 0 and"}},
		{mistake.WrongValue, []string{"l == 0", "l == 1"}},
		{mistake.WrongJump, []string{"break", "continue"}},
		{mistake.WrongValue, []string{"!= '#'", "!= 'E'"}},
		{mistake.MissedExit, []string{"if 'E' in", "elif 'E' in"}},
		{mistake.TrappedAnswer, []string{"return -1", "return minutes"}},
		{mistake.StackForQueue, []string{"popleft", "pop"}},
		{mistake.SharedRows, []string{" for _ in range(r)] for _ in range(l + 1)]", "] * r] * (l + 1)"}},
		{mistake.MarksInList, []string{"seen = set()", "seen = []", "seen.add", "seen.append"}},
		{mistake.SmallInfinity, []string{"100000", "1000"}},
		{mistake.Marks, []string{"                    seen.add((nz, ny, nx))\n", ""}},
		{mistake.StaleQueue, []string{"    q.clear()\n", ""}},
		{mistake.StaleMarks, []string{"    seen.clear()\n", ""}},
		{mistake.MisplacedStatement, []string{"                    q.append((nz", "                q.append((nz"}},
		{mistake.SurplusStatement, []string{"        if (z, y", "        minutes += 1\n        if (z, y"}},
		{mistake.WrongTest, []string{"< 0 or", "< 0 or answer > 9 or"}},
	},
}

// restores allows a forgotten line to come back a little way from where it was.
func restores(c *Candidate, wrong, right string) bool {
	const near = 50 // bytes
	e := c.Edits[0]
	if e.Role == NewStatement && len(c.Edits) == 1 && len(wrong)+len(e.Text) == len(right) {
		code := strings.TrimSpace(e.Text)
		wasLost := strings.Count(right, code) > strings.Count(wrong, code)
		return wasLost && strings.Contains(right[max(e.Start-near, 0):min(e.Start+len(e.Text)+near, len(right))], code)
	}
	return Apply(wrong, c.Edits) == right
}

func TestEachSlipIsUndoneEarlyAndNamed(t *testing.T) {
	for language, list := range slips {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			right := solution(t, language)
			for _, slip := range list {
				wrong := solution(t, language, slip.oldNew...)
				candidates := propose(wrong, language, fullSize)
				rank := slices.IndexFunc(candidates, func(c *Candidate) bool { return restores(c, wrong, right) })
				if rank < 0 {
					t.Errorf("%q is not undone", slip.oldNew)
					continue
				}
				if c := candidates[rank]; c.Mistake != slip.mistake || c.Cost > remote+plain {
					t.Errorf("%q is undone as %s at cost %.2f: %s", slip.oldNew, c.Mistake, c.Cost, c.Change)
				}
			}
		})
	}
}
