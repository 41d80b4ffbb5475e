// Package problemtest draws random problem files for tests, and checks their rules independently of package problem.
package problemtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Random returns a problem with small sides, and any letters, layout and rules that can go together.
func Random(random *rand.Rand) *problem.Problem {
	for {
		if p, err := problem.Parse("random.toml", []byte(randomFile(random))); err == nil {
			return p
		}
	}
}

func randomFile(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	sides := func() string {
		least := 1 + random.IntN(2)*random.IntN(5)
		return fmt.Sprintf("[%d, %d]", least, least+random.IntN(10))
	}
	header := pick("{levels} {rows} {columns}", "{columns},{rows}\\n{levels}", "N = {rows}", "{rows} {columns}")
	ends := pick("", "", "{start.level} {start.row} {start.column}\\n{exit.column} {exit.row} {exit.level}\\n")
	lines := []string{
		"levels = " + pick("[1, 1]", sides()), "rows = " + sides(), "columns = " + sides(),
		pick("open = '.'\nrock = '#'", "open = '0'\nrock = '1'", "open = '□'\nrock = '%'"),
		pick("", "start = 'S'\nexit = 'E'", "start = '2'\nexit = '3'", "start = '@'"),
		`input = "` + pick(header+"\\n"+ends+"{grid}", header+"\\n{grid}\\n"+ends+"END\\n\\n") + `"`,
		pick("", "origin = 0"), pick("", "", "separator = ' '", "separator = ', '"), pick("", "blank_line = true", "blank_line = 'between'"),
		pick("", "cases = 'count'", "cases = 'eof'", "cases = 'terminator'\nterminator = '0 0 0'"), pick("", "max_cases = 3", "max_cases = 50"),
		"escaped = " + pick("'{moves}'", "'#{case} {between}'", "'{cells} cells in {rows} rows'", "'Case {case}: possible in {moves}.'"),
		"trapped = " + pick("'-1'", "'#{case} 0'", "'No way'", "'Case {case}: impossible.'", "'---'"),
	}
	for _, rule := range []string{"corners", "square", "border", "reachable", "same_cell"} {
		lines = append(lines, rule+" = "+pick("true", "false", "false"))
	}
	return strings.Join(lines, "\n")
}

// Broken names the rule that a maze breaks, or returns "".
func Broken(p *problem.Problem, m problem.Maze) string {
	size, last := m.Size(), geometry.FarCorner(m.Size())
	for cell := range geometry.Cells(size) {
		onEdge := cell.Row == 0 || cell.Row == last.Row || cell.Col == 0 || cell.Col == last.Col
		if p.Most.Levels > 1 && (cell.Level == 0 || cell.Level == last.Level) {
			onEdge = true
		}
		if p.Border && onEdge && m.Open(cell) {
			return "border"
		}
	}
	switch {
	case !p.Most.Contains(last) || !size.Contains(geometry.FarCorner(p.Least)):
		return "sides"
	case p.Square && (size.Rows != size.Cols || p.Most.Levels > 1 && size.Levels != size.Rows):
		return "square"
	case p.Corners && (m.Start() != dungeon.Point{} || m.Exit() != last):
		return "corners"
	case !p.SameCell && m.Start() == m.Exit():
		return "same_cell"
	case p.Reachable && problem.Solve(m, solvers.Queue) == dungeon.Trapped:
		return "reachable"
	}
	return ""
}

// Equal reports whether two mazes have the same cells and ends.
func Equal(a, b problem.Maze) bool {
	for cell := range geometry.Cells(a.Size()) {
		if a.Open(cell) != b.Open(cell) {
			return false
		}
	}
	return a.Size() == b.Size() && a.Start() == b.Start() && a.Exit() == b.Exit()
}
