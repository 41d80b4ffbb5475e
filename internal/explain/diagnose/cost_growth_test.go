package diagnose

import (
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// These programs start at once and have no noise, so the meter allows for 1 ms of it, which is 0.001 of the limit.

func TestAStaircaseHasTwoWaysRoundEachStepIfItIsForked(t *testing.T) {
	same(t, space{upToTen}.staircase(2, false), drawn("S.# #.. ##E"))
	same(t, space{upToTen}.staircase(2, true), drawn("S.# ... #.E"))
}

func TestAWideTreeHasNoLoopsAndARouteOnlyIfOneIsPromised(t *testing.T) {
	tree := newTrial(fault(never).lab(t, drawn("SE")).wideTree(ten))
	same(t, []bool{tree.hasLoops(), tree.isTrapped(), slices.Max(tree.proof.Layers()) > 50}, []bool{false, true, true})
	l := fault(never).labIn(t, flat(20, "reachable = true"), drawn("SE"))
	same(t, l.allows(l.wideTree(l.largest())), true)
}

func TestACostNearTheNoiseIsTheLeastOfThreeRuns(t *testing.T) {
	const tenth = ms / 10
	for _, c := range []struct {
		costs []time.Duration // of the runs that it should make
		want  float64
	}{
		{[]time.Duration{5 * ms, 3 * ms, 4 * ms}, 0.003},
		{[]time.Duration{6 * tenth, 5 * tenth}, 0.0005},
		{[]time.Duration{6 * ms}, 0.006},
	} {
		program := new(fake)
		lab := program.costLab(t, drawn("SE"))
		program.cost = func(turn) time.Duration { return append(c.costs, 0)[min(len(program.files)-1, len(c.costs))] }
		same(t, []any{lab.leastCost(0.1, drawn("SE")), len(program.files)}, []any{c.want, len(c.costs)})
	}
}

func TestACostIsOfAsManyCopiesAsTheFailureHadAndACrashSpoilsIt(t *testing.T) {
	program := &fake{fault: when(func(t turn) bool { return t.right == 9 }, crashed)}
	c := program.costLab(t, rows(3)...)
	c.cost(0.1, drawn("SE"))
	same(t, []any{program.sizes(), c.broken}, []any{[]int{3}, false})
	c.cost(0.1, hall(1, 1, 10))
	same(t, c.broken, true)
}

func TestAQueueIsCostlyIfATreeTakesFourTimesACorridor(t *testing.T) {
	c := new(fake).costLab(t, drawn("SE"))
	for at, want := range map[comparison]string{
		{cells: 1234, corridor: 0.0095, tree: 0.041}: "a branching tree of 1,234 cells costs it at least 4 times as much",
		{corridor: 0.0095, tree: 0.039}:              "",
		{reading: 0.019, tree: 0.075}:                "at least 7 times",
		{corridor: -1, tree: 0.01}:                   "at least 20 times",
		{tree: 0.009}:                                "",
	} {
		says(t, c.probeQueueCost(at), want)
	}
}

func TestRescansAreSeenInRockAroundACorridor(t *testing.T) {
	short, long := comparison{size: ten, corridor: 0.75, tree: 0.25}, comparison{size: ten, corridor: 0.75, tree: 0.24}
	for _, c := range []struct {
		at                     comparison
		tight, reading, padded time.Duration
		want                   string
	}{
		// The threshold is 2.2 times the first two, and 6 ms.
		{short, 20 * ms, 10 * ms, 73 * ms, "each step costs as much as the grid is large … at least 3 times as much in a cube of side 30 as in one of 7"},
		{long, 20 * ms, 10 * ms, 73 * ms, "each minute"},
		{short, 20 * ms, 10 * ms, 71 * ms, ""},
		// A run is cut short at one and a half times that.
		{short, 10 * ms, 20 * ms, time.Hour, "at least 8 times"},
		{short, 199 * ms, 0, time.Hour, "rescans"},
		{short, 200 * ms, 0, time.Hour, ""},
		{short, 0, 200 * ms, time.Hour, ""},
		{comparison{size: geometry.Cube(6)}, 0, 0, time.Hour, "as in one of 4"},
		{comparison{size: geometry.Cube(5)}, 0, 0, time.Hour, ""},
	} {
		program := new(fake)
		lab := program.costLab(t, drawn("SE"))
		program.cost = func(t turn) time.Duration {
			switch {
			case t.Size().Cols < dungeon.JudgeSide:
				return c.tight
			case t.right == 1:
				return c.reading
			}
			return c.padded
		}
		says(t, lab.probeRescans(c.at), c.want)
	}
	program := costing(func(t turn) bool { return t.Size().Cols == 30 && t.right > 1 }, time.Hour)
	program.problem = flat(30, "")
	says(t, program.costLab(t, drawn("SE")).probeRescans(short), "of side 30 as in one of 10")
}

func TestACostIsQuadraticIfASixthOfACorridorTakesLessThanAThirteenth(t *testing.T) {
	at := func(corridor, tree, reading float64) comparison { return comparison{ten, 300, corridor, tree, reading} }
	const tenth = ms / 10
	for _, c := range []struct {
		at                    comparison
		start, sixth, reading time.Duration
		want                  string
	}{
		{at(0.132, 0.033, 0), 0, 10 * ms, 0, "the more cells it has visited: a corridor of 300 cells costs it over 12 times as much"},
		{at(0.132, 0.032, 0), 0, 10 * ms, 0, "the further it is from S"},
		{at(0.130, 0.033, 0), 0, 10 * ms, 0, ""},
		// Reading is taken off, but half of it is not trusted.
		{at(0.132, 0, 0.015), 0, 25 * ms, 15 * ms, "quadratic"},
		{at(0.132, 0, 0.020), 0, 20 * ms, 20 * ms, "quadratic"},
		{at(0.130, 0, 0.020), 0, 20 * ms, 20 * ms, ""},
		// Too little to measure: 10 ms, or six times the noise, which grows with the start.
		{at(0.01, 0, 0), 0, tenth, 0, "quadratic"},
		{at(0.009, 0, 0), 0, tenth, 0, ""},
		{at(0.019, 0, 0), 12 * ms, tenth, 0, "quadratic"},
		{at(0.017, 0, 0), 12 * ms, tenth, 0, ""},
	} {
		program := &fake{start: c.start}
		lab := program.costLab(t, drawn("SE"))
		program.cost = func(t turn) time.Duration {
			return map[answer]time.Duration{1: c.reading, 50: c.sixth}[t.right]
		}
		says(t, lab.probeQuadratic(c.at), c.want)
		same(t, all(program.files, func(file []cave) bool {
			return len(file) == 6 && (file[0].Equal(winding(50)) || file[0].Equal(rockBox(ten)))
		}), true)
	}
}

func TestAnOpenCubeMustCostEightTimesAsMuchForEachCell(t *testing.T) {
	at := func(control, reading float64) comparison { return comparison{ten, 250, control, 0, reading} }
	for _, c := range []struct {
		at           comparison
		small, large time.Duration // the cubes of side 6 and 10
		want         string
	}{
		{at(0.009, 0.01), 91 * ms, 0, "an open cube of 216 cells, with many routes, costs it at least 8 times as much as a corridor or a tree of 250"},
		{at(0.009, 0.01), 89 * ms, 331 * ms, "an open cube of 1,000 cells … at least 33 times"},
		{at(0.009, 0.01), 89 * ms, 329 * ms, ""},
		{at(0, 0), 20 * ms, 0, "216 cells"},
		{at(0, 0), 19 * ms, 0, ""},
		// That would take too much of the limit to measure.
		{at(0.073, 0), time.Hour, time.Hour, "216 cells"},
		{at(0.075, 0), time.Hour, time.Hour, ""},
	} {
		program := &fake{cost: func(t turn) time.Duration { return map[int]time.Duration{6: c.small, 10: c.large}[t.Size().Cols] }}
		says(t, program.costLab(t, drawn("SE")).probeRevisits(c.at), c.want)
	}
}

func TestAComparisonLeavesOutReadingAndTellsOfCopies(t *testing.T) {
	for _, c := range []struct {
		file []cave
		want string
	}{
		{rows(1), "at least 10 times as much as a corridor of as many, in which the queue holds one cell;"},
		{rows(2), "holds one cell;"},
		{copies(drawn("SE"), 2), "holds one cell. The input is one costly dungeon, 2 times over"},
	} {
		reading := costing(func(t turn) bool { return t.Size() == ten }, 10*ms)
		says(t, reading.costLab(t, c.file...).explainComparison(comparison{size: ten, corridor: 0.0295, tree: 0.215}, 0.1), c.want)
	}
}

func TestShapesGrowUntilTwoComparisonsCanBeMeasured(t *testing.T) {
	for _, c := range []struct {
		start    time.Duration
		from     int           // the side from which a shape costs something
		cost     time.Duration // be it a corridor, a tree or rock
		compared []int
	}{
		{0, 10, 30 * ms, []int{10, 14}},
		{0, 14, 120 * ms, []int{14, 19}},
		{0, 10, 121 * ms, []int{10}},
		{0, 10, 29 * ms, []int{28}},
		// The least is also twelve times the noise.
		{24 * ms, 10, 61 * ms, []int{10, 14}},
		{24 * ms, 10, 59 * ms, []int{28}},
	} {
		program := costing(func(t turn) bool { return t.Size().Cols >= c.from }, c.cost)
		program.start = c.start
		says(t, program.costLab(t, drawn("SE")).probeGrowth(), "")
		// Only a comparison that is looked into needs the cost of reading its size.
		var compared []int
		for _, file := range program.files {
			if size := file[0].Size(); size.Cols < dungeon.JudgeSide && file[0].Equal(rockBox(size)) {
				compared = append(compared, size.Cols)
			}
		}
		same(t, slices.Compact(compared), c.compared)
	}
}

func TestAShapeIsCutShortAtEightTimesTheLeastThatCanBeMeasured(t *testing.T) {
	// 240 ms, and 3 for the noise, is 486 times the half of the noise that a corridor is taken to cost.
	program := costing(func(t turn) bool { return t.right == dungeon.Trapped }, time.Hour)
	says(t, program.costLab(t, drawn("SE")).probeGrowth(), "queue-cost … at least 486 times")
}
