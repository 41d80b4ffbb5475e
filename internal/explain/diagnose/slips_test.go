package diagnose_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

type point = dungeon.Point

// A search is a breadth-first search whose parts can be replaced by slips that no model has.
type search struct {
	moves       []point
	start, mark func(point) point
	open        func(d *dungeon.Dungeon, p point) bool
	minutes     func(move point) dungeon.Answer
	stopsAt     func(dungeon.Size) bool
}

func rightSearch() search {
	same := func(p point) point { return p }
	return search{
		slices.Clone(geometry.Moves[:]), same, same, (*dungeon.Dungeon).Open,
		func(point) dungeon.Answer { return 1 }, func(dungeon.Size) bool { return false },
	}
}

func (s search) Run(_ context.Context, input []byte, _ float64) (out verdict.Outcome, _ error) {
	file, _ := dungeon.Parse(input)
	for _, d := range file {
		if s.stopsAt(d.Size()) {
			break
		}
		out.Stdout = s.solve(d).AppendLine(out.Stdout)
	}
	return out, nil
}

func (s search) solve(d *dungeon.Dungeon) dungeon.Answer {
	start := s.start(d.Start())
	minutes, marked := map[point]dungeon.Answer{start: 0}, map[point]bool{s.mark(start): true}
	for queue := []point{start}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == d.Exit() {
			return minutes[d.Exit()]
		}
		for _, move := range s.moves {
			next := queue[0].Add(move)
			if _, seen := minutes[next]; !seen && !marked[next] && s.open(d, next) {
				minutes[next], queue = minutes[queue[0]]+s.minutes(move), append(queue, next)
			}
		}
	}
	return dungeon.Trapped
}

func TestSlipsAreDescribedExactly(t *testing.T) {
	type cave = *dungeon.Dungeon
	transposed := func(p point) point { return point{Level: p.Level, Row: p.Col, Col: p.Row} }
	rowForColumn := func(p point) point { return point{Level: p.Level, Row: p.Row, Col: p.Row} }
	for _, c := range []struct {
		id, text string
		slip     func(*search)
	}{
		{"mistyped-move", "never moves down (level -1), but it does go (level -2)", func(s *search) { s.moves[1].Level = -2 }},
		{"missing-moves", "never moves east (column +1) or west (column -1)", func(s *search) { s.moves = s.moves[:4] }},
		{"missing-moves", "it only ever moves up (level +1)", func(s *search) { s.moves = s.moves[:1] }},
		{"illegal-move", "goes (level +1, row -1) in one step", func(s *search) { s.moves = append(s.moves, point{Level: 1, Row: -1}) }},
		{"illegal-move", "or 2 other such ways", func(s *search) {
			s.moves = append(s.moves, point{Level: 1, Row: 1}, point{Row: 1, Col: 1}, point{Level: 1, Col: 1})
		}},
		{"one-direction", "1 and 2 moves south (row +1) give 2 and 4", func(s *search) {
			s.minutes = func(move point) dungeon.Answer { return dungeon.Answer(1 + max(move.Row, 0)) }
		}},
		{"wrong-start", "as if S were at (level, row, row)", func(s *search) { s.start = rowForColumn }},
		{"wrong-start", "as if S were at (0, row, column)", func(s *search) { s.start = func(p point) point { return point{Row: p.Row, Col: p.Col} } }},
		{"wrong-start", "as if S were at (0, 0, 0)", func(s *search) { s.start = func(point) point { return point{} } }},
		{"wrong-start", "coordinates of S or of E were in another order", func(s *search) { s.start = transposed }},
		{"miscounts", "give 2 and 4, in every direction", func(s *search) { s.minutes = func(point) dungeon.Answer { return 2 } }},
		{"miscounts", "give 2 and 4, in every direction", func(s *search) { s.moves, s.minutes = s.moves[1:], func(point) dungeon.Answer { return 2 } }},
		{"wrong-cell", "only if the one at (level, column, row) is open", func(s *search) {
			s.open = func(d cave, p point) bool { return d.Size().Contains(p) && d.Open(transposed(p)) }
		}},
		{"wrong-mark", "mistakes the cell at (level, row, row)", func(s *search) { s.mark = rowForColumn }},
		{"wrong-cell", "only if the one at (level, row, row) is open", func(s *search) {
			s.open = func(d cave, p point) bool { return d.Size().Contains(p) && d.Open(rowForColumn(p)) }
		}},
		{"skips-index-0", "never enters the first row:", func(s *search) { s.open = func(d cave, p point) bool { return p.Row > 0 && d.Open(p) } }},
		{"wrong-bound", "limits levels by C:", func(s *search) { s.open = func(d cave, p point) bool { return p.Level < d.Size().Cols && d.Open(p) } }},
		{"out-of-grid", "outside the grid, before the first level:", func(s *search) {
			s.open = func(d cave, p point) bool {
				return d.Open(p) || p.Level == -1 && d.Size().Contains(point{Row: p.Row, Col: p.Col})
			}
		}},
		{"through-rock", "when it moves up, down, south, north, east or west", func(s *search) { s.open = func(d cave, p point) bool { return d.Size().Contains(p) } }},
		{"small-grid", "partial-reset", func(s *search) {
			s.open = func(d cave, p point) bool { return d.Open(p) && geometry.Cube(31).Index(p) < d.Size().Cells() }
		}},
		{"stops-early", "at a dungeon of 1x2x1", func(s *search) {
			s.stopsAt = func(size dungeon.Size) bool { return size.Levels+size.Cols == size.Rows }
		}},
	} {
		solution := rightSearch()
		c.slip(&solution)
		if ids, text := diagnosed(t, solution); strings.Join(ids, " ") != c.id || !strings.Contains(text, c.text) {
			t.Errorf("got %v, want %q with %q:\n%s", ids, c.id, c.text, text)
		}
	}
}

func TestRowsThatShareTheirMarksAreGuessed(t *testing.T) {
	solution := rightSearch()
	solution.moves = slices.Delete(solution.moves, 2, 4) // to a probe, that is all that shared rows show
	file, _ := dungeon.Parse([]byte("1 2 1\nS\nE\n\n0 0 0\n"))
	test := verdict.NewTest(file...)
	run, _ := test.Try(t.Context(), solution, 1)
	if notes := diagnose.Failure(t.Context(), solution, test, run, diagnose.Options{}); !notes[0].PointsTo(mistake.SharedRows) {
		t.Errorf("got %+v", notes)
	}
}
