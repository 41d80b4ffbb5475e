package edit

import (
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A slip turns the right solution into a wrong one, by pairs of old and new texts.
type slip struct {
	mistake mistake.ID
	oldNew  []string
}

var slips = map[string][]slip{
	"right.c": {
		{mistake.Bounds, pairs{"b < R", "b <= R"}},
		{mistake.TightBounds, pairs{"c >= 0", "c >= 1"}},
		{mistake.TightBounds, pairs{"a < L", "a < L - 1"}},
		{mistake.WrongSide, pairs{"b < R", "b < C"}},
		{mistake.Bounds, pairs{"c >= 0 && a", "c >= 0 || a"}},
		{mistake.WrongOperator, pairs{"== 'E'", "= 'E'"}},
		{mistake.WrongOperator, pairs{"best = -1", "best == -1"}},
		{mistake.Moves, pairs{"i < 6", "i < 4"}},
		{mistake.Moves, pairs{"{0, -1, 0}", "{0, -1, 1}"}},
		{mistake.Moves, pairs{"moves[i][2]", "moves[i][0]"}},
		{mistake.WrongValue, pairs{"!= '#'", "!= '.'"}},
		{mistake.Coordinate, pairs{"= here.y +", "= here.x +"}},
		{mistake.HeaderOrder, pairs{"&R, &C", "&C, &R"}},
		{mistake.Count, pairs{".x] + 1", ".x]"}},
		{mistake.WrongJump, pairs{"            break;", "            continue;"}},
		{mistake.WrongTest, pairs{"(!L)", "(L)"}},
		{mistake.PastExit, pairs{"            break;\n", ""}},
		{mistake.StaleQueue, pairs{"    head = tail = 0;\n", ""}},
		{mistake.StaleMarks, pairs{"    memset(dist, -1, sizeof(dist));\n", ""}},
		{mistake.StaleAnswer, pairs{"        best = -1;\n", ""}},
		{mistake.Marks, pairs{"                dist[next.z][next.y][next.x] = dist[here.z][here.y][here.x] + 1;\n", ""}},
		{mistake.MissingStatement, pairs{"                        start.x = k;\n", ""}},
		{mistake.Marks, pairs{" && dist[next.z][next.y][next.x] == -1", ""}},
		{mistake.SmallArray, pairs{"SIDE 32", "SIDE 30"}},
		{mistake.SmallQueue, pairs{"queue[100000]", "queue[10000]"}},
		{mistake.NarrowType, pairs{"int dist", "unsigned short int dist"}},
		{mistake.PartialReset, pairs{"sizeof(dist)", "SIDE * SIDE"}},
		{mistake.SurplusStatement, pairs{"        search();\n", "        search();\n        best++;\n"}},
		{mistake.WrongTest, pairs{"a < L &&", "a < L && a != b &&"}},
		{mistake.MisplacedStatement, pairs{"        best = -1;\n", "", "    while (1) {\n", "    best = -1;\n    while (1) {\n"}},
	},
	"right.cpp": {
		{mistake.WrongOperator, pairs{"while (!q.empty()) q", "if (!q.empty()) q"}},
		{mistake.WrongOperator, pairs{"nz < 0", "nz << 0"}},
		{mistake.Bounds, pairs{"ny >= R", "ny > R"}},
		{mistake.Bounds, pairs{"nz >= L || ny >= R || nx >= C", "nz > L || ny > R || nx > C"}},
		{mistake.TightBounds, pairs{"nz < 0 || ny < 0 || nx < 0", "nz < 1 || ny < 1 || nx < 1"}},
		{mistake.Bounds, pairs{"nz < 0 || ny < 0 || nx < 0 || ", ""}},
		{mistake.WrongSide, pairs{"ny >= R || nx >= C", "ny >= C || nx >= R"}},
		{mistake.RockTest, pairs{" || grid[nz][ny][nx] == '#'", ""}},
		{mistake.Moves, pairs{"{0, 0, 1, -1,", "{0, 0, 1, +1,"}},
		{mistake.Moves, pairs{"i < 6", "i < 5"}},
		{mistake.Moves, pairs{"c.x + dx", "c.x + dy"}},
		{mistake.Coordinate, pairs{"c.x + dx", "c.y + dx"}},
		{mistake.Coordinate, pairs{"{nz, ny, nx}", "{nz, nx, ny}"}},
		{mistake.WrongJump, pairs{"'#') continue", "'#') break"}},
		{mistake.Count, pairs{"[c.x] + 1", "[c.x]"}},
		{mistake.Marks, pairs{"= true", "= false"}},
		{mistake.WrongValue, pairs{"== 'S'", "== 's'"}},
		{mistake.WrongTest, pairs{"(seen[nz]", "(!seen[nz]"}},
		{mistake.SurplusStatement, pairs{"'E') return", "'E'); return"}},
		{mistake.SurplusStatement, pairs{"        q.pop();\n", "        q.pop();\n        sz++;\n"}},
		{mistake.SurplusStatement, pairs{"        q.pop();\n", "        q.pop();\n        if (sz) continue;\n"}},
		{mistake.StaleMarks, pairs{"    memset(seen, 0, sizeof(seen));\n", ""}},
		{mistake.StaleQueue, pairs{"    while (!q.empty()) q.pop();\n", ""}},
		{mistake.Marks, pairs{"            seen[nz][ny][nx] = true;\n", ""}},
		{mistake.MissingStatement, pairs{"                        sx = x;\n", ""}},
		{mistake.PartialReset, pairs{"sizeof(seen)", "32 * 32"}},
		{mistake.SmallArray, pairs{"grid[32][32][32]", "grid[30][30][30]"}},
		{mistake.SmallInfinity, pairs{"INF 100000", "INF 1000"}},
		{mistake.NarrowType, pairs{"int dist", "char dist"}},
		{mistake.StackForQueue, pairs{"std::queue", "std::stack", "front", "top"}},
		{mistake.TrappedAnswer, pairs{"return INF", "return sz"}},
	},
	"right.java": {
		{mistake.Bounds, pairs{"nz >= L", "nz > L"}},
		{mistake.TightBounds, pairs{"nz < 0 || ny < 0 || nx < 0", "nz <= 0 || ny <= 0 || nx <= 0"}},
		{mistake.Bounds, pairs{"nz < 0 || ny < 0 || nx < 0 || ", ""}},
		{mistake.WrongSide, pairs{"ny >= R", "ny >= L"}},
		{mistake.LateBounds, pairs{"(nz < 0", "(seen[nz][ny][nx] || nz < 0", " || seen[nz][ny][nx])", ")"}},
		{mistake.WrongTest, pairs{"== '#')", "== '#' || nx == 0)"}},
		{mistake.Moves, pairs{"0, 0, 1, -1};", "0, 0, 1, 1};"}},
		{mistake.Moves, pairs{"i < 6", "i < 3"}},
		{mistake.Coordinate, pairs{"c.y + dy", "c.z + dy"}},
		{mistake.Coordinate, pairs{"Cell(nz, ny, nx", "Cell(ny, nz, nx"}},
		{mistake.Count, pairs{"time + 1", "time"}},
		{mistake.CountsCells, pairs{"time + 1", "++time"}},
		{mistake.CountsCells, pairs{"q.add(new Cell(nz, ny, nx, time + 1))", "time++;\n                q.add(new Cell(nz, ny, nx, time))"}},
		{mistake.WrongJump, pairs{"'#') continue", "'#') break"}},
		{mistake.WrongJump, pairs{"return;", "break;"}},
		{mistake.WrongValue, pairs{"== '#'", "== '.'"}},
		{mistake.ExtraAnswer, pairs{"                return;\n", ""}},
		{mistake.StaleQueue, pairs{"            q.clear();\n", ""}},
		{mistake.Marks, pairs{"                seen[nz][ny][nx] = true;\n", ""}},
		{mistake.StackForQueue, pairs{"q.poll()", "q.pollLast()"}},
		{mistake.StackForQueue, pairs{"q.add(", "q.push("}},
		{mistake.SmallArray, pairs{"[32][32][32]", "[30][30][30]"}},
		{mistake.NarrowType, pairs{"int time = 0", "byte time = 0"}},
		{mistake.SurplusStatement, pairs{"time = c.time;", "time = c.time;\n            time--;"}},
		{mistake.MisplacedStatement, pairs{"            q.clear();\n", "", "        while ((L", "        q.clear();\n        while ((L"}},
	},
	"right.go.txt": {
		{mistake.Bounds, pairs{"y >= r", "y > r"}},
		{mistake.Bounds, pairs{"z >= l || y >= r || x >= c", "z > l || y > r || x > c"}},
		{mistake.Bounds, pairs{"z < 0 || y < 0 || x < 0 || ", ""}},
		{mistake.WrongSide, pairs{"y >= r || x >= c", "y >= c || x >= r"}},
		{mistake.TightBounds, pairs{"x < 0", "x < 1"}},
		{mistake.Moves, pairs{"{0, 0, -1}}", "{0, 0, 0}}"}},
		{mistake.Coordinate, pairs{"at.y+m.y", "at.x+m.y"}},
		{mistake.Coordinate, pairs{"cell{z, y, x}", "cell{z, x, x}"}},
		{mistake.WrongValue, pairs{"minutes + 1", "minutes"}},
		{mistake.WrongValue, pairs{"!= '#'", "!= '.'"}},
		{mistake.HeaderOrder, pairs{"&l, &r", "&r, &l"}},
		{mistake.Marks, pairs{" && dist[z][y][x] == 0", ""}},
		{mistake.WrongTest, pairs{"== 0 {\n\t\t\tdist", "== 0 && z > y {\n\t\t\tdist"}},
		{mistake.WrongJump, pairs{"break", "continue"}},
		{mistake.TrappedAnswer, pairs{"return -1", "return minutes"}},
		{mistake.StaleQueue, pairs{"\t\tqueue = nil\n", ""}},
		{mistake.StaleMarks, pairs{"\t\tdist = [32][32][32]int{}\n", ""}},
		{mistake.StackForQueue, pairs{"queue[0]", "queue[len(queue)-1]", "queue[1:]", "queue[:len(queue)-1]"}},
		{mistake.MissedExit, pairs{"}\n\t\t\t\t\tif letter == 'E'", "} else if letter == 'E'"}},
		{mistake.SmallArray, pairs{"[32][32]string", "[30][30]string"}},
		{mistake.NarrowType, pairs{"var dist [32][32][32]int", "var dist [32][32][32]uint8"}},
		{mistake.SurplusStatement, pairs{"\t\tif at == exit", "\t\tminutes++\n\t\tif at == exit"}},
		{mistake.MisplacedStatement, pairs{"\t\tqueue = nil\n", "", "\tfor {\n", "\tqueue = nil\n\tfor {\n"}},
	},
	"right.py": {
		{mistake.Bounds, pairs{"nz < l", "nz <= l"}},
		{mistake.TightBounds, pairs{"0 <= n", "0 < n"}},
		{mistake.WrongSide, pairs{"ny < r", "ny < c"}},
		{mistake.RockTest, pairs{" and grid[nz][ny][nx] != '#'", ""}},
		{mistake.LateBounds, pairs{"if 0 <= nz", "if grid[nz][ny][nx] != '#' and 0 <= nz", " < c and grid[nz][ny][nx] != '#'", " < c"}},
		{mistake.Moves, pairs{"(0, -1, 0)", "(0, 1, 0)"}},
		{mistake.Coordinate, pairs{"grid[nz][ny][nx]", "grid[nz][nx][ny]"}},
		{mistake.WrongName, pairs{"y + dy", "y + dx"}},
		{mistake.HeaderOrder, pairs{"l, r, c =", "l, c, r ="}},
		{mistake.WrongValue, pairs{"minutes + 1", "minutes"}},
		{mistake.Count, pairs{"{answer}", "{answer - 1}"}},
		{mistake.CountsCells, pairs{"q.append((nz, ny, nx, minutes + 1))", "minutes += 1\n                    q.append((nz, ny, nx, minutes))"}},
		{mistake.WrongOperator, pairs{"< 0 or", "< 0 and"}},
		{mistake.WrongValue, pairs{"l == 0", "l == 1"}},
		{mistake.WrongJump, pairs{"break", "continue"}},
		{mistake.WrongValue, pairs{"!= '#'", "!= 'E'"}},
		{mistake.MissedExit, pairs{"if 'E' in", "elif 'E' in"}},
		{mistake.TrappedAnswer, pairs{"return -1", "return minutes"}},
		{mistake.StackForQueue, pairs{"popleft", "pop"}},
		{mistake.SharedRows, pairs{" for _ in range(r)] for _ in range(l + 1)]", "] * r] * (l + 1)"}},
		{mistake.MarksInList, pairs{"seen = set()", "seen = []", "seen.add", "seen.append"}},
		{mistake.SmallInfinity, pairs{"100000", "1000"}},
		{mistake.Marks, pairs{"                    seen.add((nz, ny, nx))\n", ""}},
		{mistake.StaleQueue, pairs{"    q.clear()\n", ""}},
		{mistake.StaleMarks, pairs{"    seen.clear()\n", ""}},
		{mistake.MisplacedStatement, pairs{"                    q.append((nz", "                q.append((nz"}},
		{mistake.SurplusStatement, pairs{"        if (z, y", "        minutes += 1\n        if (z, y"}},
		{mistake.WrongTest, pairs{"< 0 or", "< 0 or answer > 9 or"}},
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
	return gives(c, wrong, right)
}

func TestOnlySlipsThatTheSourceShowsAreEvident(t *testing.T) {
	for _, name := range solutions {
		for _, c := range propose(solution(t, name), name, cluesFor(name)) {
			if c.Evident {
				t.Errorf("%s is right, but this is evident: %s", name, c.Change)
			}
		}
	}
	for name, list := range map[string][]pairs{
		"right.c":   {{"{0, -1, 0}", "{0, -1, 1}"}},
		"right.cpp": {{"{nz, ny, nx}", "{nz, ny, ny}"}, {"seen[nz][ny][nx] = true", "seen[nx][ny][nx] = true"}, {"int x = 0", "int x = -1"}, {"grid[c.z][c.y]", "grid[c.y][c.y]"}},
		"right.py":  {{"seen.add((nz, ny", "seen.add((nz, nz"}},
	} {
		for _, oldNew := range list {
			wrong := solution(t, name, oldNew...)
			if first := propose(wrong, name, cluesFor(name))[0]; !first.Evident || !gives(first, wrong, solution(t, name)) {
				t.Errorf("%q: the first edit is %+v", oldNew, first)
			}
		}
	}
}

func TestARepeatedCoordinateGivesWayToOneDeclaredBesideIt(t *testing.T) {
	wrong := solution(t, "right.cpp", "q.push({sz, sy, sx});", "q.push(start);", "dist[sz][sy][sx]", "dist[sy][sy][sx]", "sz, sy, sx;", "sz, sy, sx;\nint st;", "sx = x;", "sx = x, st = 1;")
	cost := map[string]float64{}
	for _, c := range slices.Backward(propose(wrong, "right.cpp", cluesFor("right.cpp"))) {
		cost[c.Change] = c.Cost
	}
	if beside, apart := cost["change `sy` to `sz`"], cost["change `sy` to `st`"]; beside != telltale || apart <= beside {
		t.Errorf("sz costs %.2f, and st %.2f", beside, apart)
	}
}

func TestEachSlipIsUndoneEarlyAndNamed(t *testing.T) {
	for name, list := range slips {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			right := solution(t, name)
			for some := range slices.Chunk(list, testenv.Effort(4, 1)) {
				slip := some[0]
				wrong := solution(t, name, slip.oldNew...)
				candidates := propose(wrong, name, cluesFor(name))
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
