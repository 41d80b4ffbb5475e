package gen_test

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func family(name string, s dungeon.Size) gen.Options {
	return gen.Options{Families: []string{name}, Size: s}
}

func links(d *dungeon.Dungeon) (count int) {
	for p := range geometry.OpenCells(d) {
		for _, move := range geometry.Moves {
			if d.Open(p.Add(move)) {
				count++
			}
		}
	}
	return count / 2
}

func TestFullSizeFamiliesKeepTheirPromises(t *testing.T) {
	type proof = *oracle.Certificate
	searched := func(c proof) (cells int) {
		for _, layer := range c.Layers() {
			cells += layer
		}
		return cells
	}
	for name, holds := range map[string]func(*dungeon.Dungeon, proof) bool{
		"empty":      func(d *dungeon.Dungeon, _ proof) bool { return geometry.CountOpen(d) == 27_000 },
		"maze":       func(d *dungeon.Dungeon, c proof) bool { return links(d) == geometry.CountOpen(d)-1 && c.Answer() > 500 },
		"loops":      func(d *dungeon.Dungeon, c proof) bool { return links(d) > geometry.CountOpen(d) && c.Answer() > 0 },
		"serpentine": func(_ *dungeon.Dungeon, c proof) bool { return c.Answer() == 6973 },
		"trapped":    func(_ *dungeon.Dungeon, c proof) bool { return c.Answer() == dungeon.Trapped },
		"longest":    func(_ *dungeon.Dungeon, c proof) bool { return c.Answer() == 13_038 },
		"widest":     func(_ *dungeon.Dungeon, c proof) bool { return slices.Max(c.Layers()) > 8200 && c.Answer() > 0 },
		"most-paths": func(d *dungeon.Dungeon, c proof) bool { return geometry.CountOpen(d) == 27_000 && c.Answer() == 87 },
		"last-cell": func(_ *dungeon.Dungeon, c proof) bool {
			return searched(c) == 27_000 && c.Layers()[c.Answer()] == 1
		},
		"sealed": func(_ *dungeon.Dungeon, c proof) bool {
			return c.Answer() == dungeon.Trapped && searched(c) == 27_000-4
		},
		"one-row": func(d *dungeon.Dungeon, _ proof) bool {
			return d.Start().Level == d.Exit().Level && d.Start().Row == d.Exit().Row
		},
		"six-ways": func(_ *dungeon.Dungeon, c proof) bool {
			moves := map[dungeon.Point]bool{}
			for i := 1; i < len(c.Path); i++ {
				moves[c.Path[i].Add(geometry.Negate(c.Path[i-1]))] = true
			}
			return len(moves) == 6
		},
	} {
		distinct := map[string]bool{}
		for seed := range uint64(6) {
			d := take(t, seed, 1, family(name, geometry.Cube(dungeon.JudgeSide)))[0]
			if distinct[d.String()] = true; !holds(d, oracle.Certify(d)) {
				t.Errorf("%s, seed %d: the promise does not hold", name, seed)
			}
		}
		if len(distinct) < 3 {
			t.Errorf("%s: six seeds gave %d different dungeons", name, len(distinct))
		}
	}
}

func TestFamiliesBreakWhatTheyAreNamedFor(t *testing.T) {
	victims := map[string]string{
		"dfs": "dfs-lure", "greedy": "greedy-lure", "astar-overestimate": "astar-lure", "meet-early": "meeting", "meet-even": "meeting",
		"diagonal-moves": "diagonal", "row-wrap": "row-end", "level-leak": "level-end", "negative-index": "top-bottom",
		"one-letter-a-row": "one-row", "array-30": "sides", "swapped-rows-columns": "thin", "skips-index-0": "boundary",
		"stale-border": "large-then-small", "stale-marks": "twice", "stale-queue": "early-exit", "short-memset": "each-axis",
		"ring-queue-4096": "widest", "infinity-10000": "longest", "linear-queue-26000": "last-cell",
	}
	for _, model := range bugs.All() {
		if name, named := victims[model.ID]; named && model.CaughtBy(verdict.NewTest(take(t, 1, 16, family(name, dungeon.Size{}))...)) {
			delete(victims, model.ID)
		}
	}
	if len(victims) > 0 {
		t.Errorf("these bugs got past their family: %v", victims)
	}
}

func TestDrawnSizesLeaveRoomForTheShape(t *testing.T) {
	for _, name := range []string{"six-ways", "greedy-lure", "astar-lure"} {
		for _, d := range take(t, 1, 200, family(name, dungeon.Size{})) {
			if int(oracle.Certify(d).Answer()) <= d.Start().Distance(d.Exit()) {
				t.Fatalf("%s needs no detour in\n%v", name, d)
			}
		}
	}
	for _, d := range take(t, 1, 200, family("maze", dungeon.Size{})) {
		if links(d) != geometry.CountOpen(d)-1 {
			t.Fatalf("a maze has a loop:\n%v", d)
		}
	}
}

func TestRoundAnswersAndFarRooms(t *testing.T) {
	var answers []dungeon.Answer
	for _, d := range take(t, 1, 24, family("round-answer", dungeon.Size{})) {
		answers = append(answers, oracle.Certify(d).Answer())
	}
	for _, want := range []dungeon.Answer{100, 900, 999, 1000, 9999, 10_000} {
		if !slices.Contains(answers, want) {
			t.Errorf("%d is not among %d", want, answers)
		}
	}
	for _, minute := range []int{128, 256, 1000, 4096} {
		if !slices.ContainsFunc(take(t, 1, 16, family("far-room", dungeon.Size{})), func(d *dungeon.Dungeon) bool {
			layers := oracle.Certify(d).Layers()
			return len(layers) > minute && layers[minute] > 10
		}) {
			t.Errorf("no search is in a room at minute %d", minute)
		}
	}
}

func TestBoundaryVisitsEveryFaceEdgeAndCorner(t *testing.T) {
	part := func(p dungeon.Point) [3]int { return [3]int{(p.Level + 3) / 4, (p.Row + 3) / 4, (p.Col + 3) / 4} }
	starts, exits := map[[3]int]bool{}, map[[3]int]bool{}
	for _, d := range take(t, 1, 54, family("boundary", geometry.Cube(6))) {
		starts[part(d.Start())], exits[part(d.Exit())] = true, true
	}
	if len(starts) != 27 || len(exits) != 27 {
		t.Errorf("S was in %d parts and E in %d, want 27", len(starts), len(exits))
	}
}

func TestSidesHasEachAxisAtEachExtreme(t *testing.T) {
	seen := map[[2]int]bool{}
	for _, d := range take(t, 1, 9, family("sides", dungeon.Size{})) {
		sides := geometry.Sides(d.Size())
		if sides[0] == sides[1] || sides[1] == sides[2] || sides[0] == sides[2] {
			t.Errorf("%v has equal sides", d.Size())
		}
		for axis, side := range sides {
			if side == 1 || side >= 29 {
				seen[[2]int{axis, side}] = true
			}
		}
	}
	if len(seen) != 9 {
		t.Errorf("only %v", seen)
	}
}
