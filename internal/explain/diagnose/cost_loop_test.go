package diagnose

import (
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestALargeBoxOfRockIsSlowIfItTakesItsShareOfTheLimit(t *testing.T) {
	// The share is a quarter, or a half divided among the dungeons. This size adds 2 ms, and the noise 3.
	for _, c := range []struct {
		file []cave
		cost time.Duration
		want string
	}{
		{copies(hall(7, 7, 7), 1), 255 * ms, "slow-grid: a dungeon of 7x7x7 is slow even when it is all rock"},
		{copies(hall(7, 7, 7), 1), 254 * ms, ""},
		{copies(hall(7, 7, 7), 5), 105 * ms, "slow-grid"},
		{copies(hall(7, 7, 7), 5), 104 * ms, ""},
		{copies(hall(3, 10, 10), 1), 255 * ms, "endless-loop … on a dungeon of 3x10x10 … but not on one of 1x1x2"},
		{copies(hall(3, 10, 10), 2), 255 * ms, ""},
	} {
		says(t, costing(func(t turn) bool { return t.Size().Cells() >= 300 }, c.cost).costLab(t, c.file...).probeEmptyGrid(), c.want)
	}
}

func TestTheSideOfAnEndlessLoopIsFoundExactly(t *testing.T) {
	for _, c := range []struct {
		rows  int
		hangs func(rows int) bool
		runs  int
		want  string
	}{
		{21, func(n int) bool { return n >= 21 }, 6, "when R is 21 or more: a dungeon of 1x20x1 takes it no time, but one of 1x21x1 never ends"},
		{21, func(n int) bool { return n >= 12 }, 10, "when R is 12 or more: a dungeon of 1x11x1 … 1x12x1"},
		{2, func(n int) bool { return n >= 2 }, 5, "when R is 2 or more: a dungeon of 1x1x2 … 1x2x1"},
		{3, func(n int) bool { return n >= 3 }, 6, "when R is 3 or more: a dungeon of 1x2x1"},
		{30, func(n int) bool { return n == 30 }, 4, "when R is 30:"},
		{10, func(n int) bool { return n%10 == 0 }, 5, "when R is 10:"},
		{10, func(n int) bool { return n == 10 || n == 11 }, 6, "when R is 10:"},
	} {
		program := costing(func(t turn) bool { return c.hangs(t.Size().Rows) }, time.Hour)
		lab := program.costLab(t, hall(1, c.rows, 1))
		says(t, lab.probeEmptyGrid(), c.want)
		same(t, []any{len(program.files), lab.refused}, []any{c.runs, false})
	}
}

func TestEndlessSearchesAreToldApart(t *testing.T) {
	trapped := func(t turn) bool { return t.right == dungeon.Trapped }
	roomy := func(t turn) bool { return t.open() >= 16 }
	promised := flat(30, "reachable = true")
	for _, c := range []struct {
		problem *problem.Problem
		hangs   func(turn) bool
		file    []cave
		want    string
	}{
		{nil, func(t turn) bool { return t.right == 1 }, rows(1), "when E is next to S, but does at once when rock parts them"},
		{nil, trapped, []cave{drawn("S#E")}, "no way out, even if S has no move at all"},
		{nil, func(t turn) bool { return trapped(t) && t.open() > 2 }, []cave{drawn("S.#E")}, "shut in with 3 empty cells"},
		{nil, func(t turn) bool { return t.Exit().Level > 1 }, []cave{drawn("S|.|E")}, "of 3 open cells, but does at once when the dungeon is turned to 1x"},
		{nil, roomy, []cave{hall(1, 4, 4)}, "which has only 16 open cells, but does at once when S has no move"},
		{nil, roomy, []cave{hall(1, 1, 17)}, ""},
		{promised, roomy, []cave{hall(1, 4, 4)}, "which has only 16 open cells; … no move is missing"},
		{promised, roomy, []cave{hall(1, 1, 17)}, "a bare corridor of 58 moves is too much for it, but one of 4 takes no time"},
		{nil, func(t turn) bool { return t.open() == 88 }, []cave{hall(2, 4, 11)}, "revisits … forks and rejoins 29 times (88 cells)"},
	} {
		program := costing(c.hangs, time.Hour)
		program.problem = c.problem
		if c.want == "" { // the probes of growth would go on from here
			says(t, program.costLab(t, c.file...).probeEndless(), "")
			continue
		}
		says(t, probeCost(program.lab(t, c.file...)), c.want)
	}
}
