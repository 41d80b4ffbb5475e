package diagnose

// These probes explain a TLE, MLE or OLE. A run to the limit takes long, so they use
// runs that are cut short, and compare CPU times, which a busy machine changes little.

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

const (
	marksAdvice = "check that each cell is marked, and that marked cells are skipped"

	// These are shares of the solution's limit.
	shortLimit = 0.03 // for a dungeon that should take no time, beyond what a right solution needs
	costBudget = 3    // for all measurements together, or ten seconds if that is more
)

// A costLab is a lab that measures what dungeons cost.
type costLab struct {
	*lab
	meter *verdict.Meter
}

func probeCost(l *lab) Findings {
	if !l.run.Verdict.IsCost() {
		return nil
	}
	if bytes.Equal(l.test.Input, l.test.With(l.problem.Smallest()).Input) {
		return l.first(probeBeforeReading, probeTwoCells, probeNoDungeon)
	}
	if l.run.Idle {
		return found("waits", mistake.EndlessLoop, "it sits idle on this input, using no CPU time").
			seeing("it waits for something that never comes", "look for a read from an empty queue, a lock or a sleep")
	}
	meter, err := verdict.MeterOf(l.ctx, l.problem, l.solution, l.run.Verdict)
	if err != nil || meter.Start.Verdict.IsCost() {
		return nil
	}
	c := &costLab{l, meter}
	var probes []probe
	for _, method := range []func() Findings{c.probeSetup, c.probeEmptyGrid, c.probeEndless, c.probeExponential, c.probeGrowth} {
		probes = append(probes, func(*lab) Findings { return method() })
	}
	return l.first(probes...)
}

// measure runs a file until it has taken the given share of the limit.
func (c *costLab) measure(share float64, file ...*dungeon.Dungeon) (r verdict.Reading) {
	spent := time.Duration(c.meter.Spent * float64(c.meter.Start.TimeLimit))
	if c.meter.Spent > costBudget && spent > 10*time.Second {
		c.broken = true
	}
	if c.broken {
		return r
	}
	r, err := c.meter.Measure(c.ctx, share, file...)
	c.noteError(err)
	return r
}

// hangs reports whether a dungeon that should take no time does not finish.
func (c *costLab) hangs(d *dungeon.Dungeon) bool {
	return c.measure(shortLimit+verdict.Allowance(d), d).Slow()
}

// isInstant reports whether a dungeon takes so little time that a similar one cannot be merely slow.
func (c *costLab) isInstant(d *dungeon.Dungeon) bool {
	r := c.measure(shortLimit+verdict.Allowance(d), d)
	return r.Stopped == "" && r.Load < shortLimit/3+verdict.Allowance(d)+2*c.meter.Noise()
}

func probeBeforeReading(l *lab) Findings {
	switch {
	case !l.run.Unread || l.run.Verdict == verdict.OLE:
		return nil
	case l.run.Verdict == verdict.MLE:
		return largeStart("before it reads any input")
	case l.run.Idle:
		return found("slow-start", mistake.SlowSetup, "it has a slow start: it sits idle before it reads any input").
			seeing("it waits before it reads any input", "remove the sleep, or the wait for a key or a file")
	}
	return slowStart("it uses up its time before it reads any input")
}

func slowStart(observation string) Findings {
	return found("slow-start", mistake.SlowSetup, "it has a slow start: %s", observation).
		seeing("it takes too long before the first dungeon", "")
}

func largeStart(when string) Findings {
	return found("large-start", mistake.SlowSetup, "it passes the memory limit %s", when).
		seeing("it needs too much memory from the start", "make the arrays only as large as the largest dungeon")
}

// probeTwoCells runs when even the smallest dungeon is too much, and puts rock between S and E.
func probeTwoCells(l *lab) Findings {
	walledIn := l.padded(carve(geometry.SizeOf([3]int{1, 1, 3}), point(0, 0, 0), point(0, 0, 2)))
	if l.run.Idle || l.try(l.test.With(walledIn), l.quickSlack()).Stopped != "" {
		return nil
	}
	return found("endless-search", mistake.EndlessLoop, "it never finishes when E is next to S, but does at once when rock parts them").or(mistake.Marks).
		seeing("it never ends, even when E is next to S", marksAdvice)
}

// probeNoDungeon leaves out even the smallest dungeon.
func probeNoDungeon(l *lab) Findings {
	answered := len(l.run.Claims()) > 0
	if !l.problem.HasStandardInput() { // a file has at least one case
		if !answered {
			return nil
		}
		return found("never-stops", mistake.MissesEnd, "it answers the one dungeon of the file, and then goes on").
			seeing("it goes on after the last dungeon of the file", `stop at "0 0 0"`)
	}
	slack := 1.5 // a slow start gets the chance to finish
	if answered || l.run.Verdict != verdict.TLE || l.run.Idle {
		slack = 1
	}
	switch bare := l.try(l.test.With(), slack); {
	case bare.Stopped == verdict.MLE && !answered:
		return largeStart(`even on a file that is only "0 0 0"`)
	case bare.Stopped.IsCost() && (answered || bare.Stopped == verdict.OLE):
		return found("never-stops", mistake.MissesEnd, `it does not finish even on a file that is only "0 0 0"`)
	case bare.Stopped.IsCost():
		return found("never-stops", mistake.MissesEnd, `it does not finish even on a file that is only "0 0 0"`).or(mistake.EndlessLoop).
			seeing("it never ends, even with no dungeon to solve", "check the test for the end of the input")
	case bare.CPU > bare.TimeLimit/2:
		return slowStart(fmt.Sprintf(`a file that is only "0 0 0" takes it %d ms`, bare.CPU.Milliseconds()))
	case bare.Stopped == "":
		return found("smallest-dungeon", mistake.EndlessLoop,
			`it stops at once on "0 0 0" alone, but does not get through even a dungeon of 2 cells`).or(mistake.SlowSetup).
			seeing("it does not finish even the smallest dungeon", "look for a loop that cannot end")
	}
	return nil
}

// probeSetup blames the cost that even the smallest dungeon has.
func (c *costLab) probeSetup() Findings {
	share := fmt.Sprintf("%.0f%%", 100*c.meter.StartLoad())
	switch file := c.test.Dungeons; {
	case len(file) > 1 && all(file, c.problem.Smallest().Equal) && c.meter.StartLoad()*float64(len(file)) > 0.8:
		return found("slow-setup", mistake.SlowSetup, "one %s takes %s of its limit, and %d of them are too much", c.smallestText(), share, len(file))
	case c.meter.StartLoad() > 0.7 && c.run.Verdict == verdict.MLE:
		return largeStart("with little more than it starts with: a " + c.smallestText() + " takes " + share + " of it")
	case c.meter.StartLoad() > 0.7:
		return slowStart("a " + c.smallestText() + " takes " + share + " of its limit")
	}
	return nil
}

// rockBox is all rock but for S and, next to it, E. It leaves nothing to search.
func rockBox(size dungeon.Size) *dungeon.Dungeon { return carve(size, size.Point(0), size.Point(1)) }

// probeEmptyGrid finds a cost that depends on the size alone.
func (c *costLab) probeEmptyGrid() Findings {
	const smallCells = 300
	size := c.test.Dungeons[0].Size()
	if share := min(0.25, 0.5/float64(len(c.test.Dungeons))); size.Cells() > smallCells {
		if c.measure(share+verdict.Allowance(rockBox(size))/2, rockBox(size)).Slow() {
			return found("slow-grid", mistake.SlowSetup, "a dungeon of %s is slow even when it is all rock, with E next to S", c.sizeText(size)).
				seeing("a large grid makes it slow, even with nothing to search", "look at how the grid is read and prepared")
		}
		return nil
	}
	// In a dungeon of two cells, the search itself may be what goes round.
	if len(c.test.Dungeons) > 1 || size == c.problem.Smallest().Size() || !c.hangs(rockBox(size)) {
		return nil
	}
	for axis, side := range geometry.Sides(size) {
		if findings := c.probeLoopOnSide(axis, side); findings != nil {
			return findings
		}
	}
	return found("endless-loop", mistake.EndlessLoop,
		"it loops for ever on a dungeon of %s even when that is all rock, with E next to S, but not on one of %s",
		c.sizeText(size), c.sizeText(c.problem.Smallest().Size()))
}

func (c *costLab) probeLoopOnSide(axis, side int) Findings {
	line := func(length int) *dungeon.Dungeon {
		sides := [3]int{1, 1, 1}
		sides[axis] = length
		return c.padded(rockBox(geometry.SizeOf(sides)))
	}
	if side < 2 || !c.hangs(line(side)) {
		return nil
	}
	// Runs that finish are cheap, so the search starts just below the side, which shrinking has made nearly least.
	low := side - 1
	if low > 1 && c.hangs(line(low)) {
		low = 1
	}
	for low+1 < side {
		if middle := (low + side) / 2; c.hangs(line(middle)) {
			side = middle
		} else {
			low = middle
		}
	}
	control, when := c.problem.Smallest(), fmt.Sprint(c.sideName(axis), " is ", side)
	if low > 1 {
		control = line(low)
	}
	if !c.isInstant(control) {
		return nil
	}
	if most := geometry.Sides(c.largest())[axis]; side < most && c.hangs(line(side+1)) && c.hangs(line(most)) {
		when += " or more"
	}
	return found("endless-loop", mistake.EndlessLoop,
		"it has an endless loop when %s: a dungeon of %s takes it no time, but one of %s never ends, though both are all rock with E next to S",
		when, c.sizeText(control.Size()), c.sizeText(line(side).Size())).saying("a loop never ends when " + when)
}

// probeEndless finds a search that goes round among a few cells.
func (c *costLab) probeEndless() Findings {
	const fewCells = 16
	row := geometry.SizeOf([3]int{1, 1, 6})
	walledIn := carve(row, point(0, 0, 0), point(0, 0, 5))
	d := c.test.Dungeons[0]
	tiny := len(c.test.Dungeons) == 1 && geometry.CountOpen(d) <= fewCells
	switch turned := c.turnedThatFinishes(d, tiny); {
	case turned != nil:
		return found("endless-search", mistake.Coordinate, "it never finishes on this dungeon of %d open cells, but does at once when the dungeon is turned to %s",
			geometry.CountOpen(d), c.sizeText(turned.Size())).or(mistake.Marks).
			seeing("the search never ends", "check that a cell is marked and tested with the same coordinates")
	case !c.allows(c.padded(walledIn)):
		return c.probeEndlessWithRoute(d, tiny)
	case c.hangs(c.padded(walledIn)):
		if c.isInstant(c.padded(rockBox(row))) {
			return found("endless-search", mistake.EndlessLoop, "it never finishes when there is no way out, even if S has no move at all, but does once E is next to S").
				seeing("it never ends when there is no way out", "check that the search marks its cells, and stops when none is left")
		}
	case c.hangs(c.padded(opened(walledIn, point(0, 0, 1), point(0, 0, 2), point(0, 0, 3)))):
		return found("endless-search", mistake.Marks, "it never finishes when S is shut in with 3 empty cells, but does at once when S has no move: it returns to cells that it has visited")
	case tiny:
		return found("endless-search", mistake.Marks, "it never finishes on this dungeon, which has only %d open cells, but does at once when S has no move", geometry.CountOpen(d)).or(mistake.EndlessLoop).seeing("the search never ends", marksAdvice)
	}
	return nil
}

// probeEndlessWithRoute is for a problem that promises a route. A search without marks gets there in the end, but only if that is near.
func (c *costLab) probeEndlessWithRoute(d *dungeon.Dungeon, tiny bool) Findings {
	const steps = dungeon.JudgeSide - 1
	if tiny {
		return found("endless-search", mistake.Marks, "it never finishes on this dungeon, which has only %d open cells", geometry.CountOpen(d)).
			or(mistake.EndlessLoop, mistake.Moves).seeing("the search never ends", marksAdvice+", and that no move is missing")
	}
	if c.hangs(c.staircase(steps, false)) && c.isInstant(c.staircase(2, false)) {
		return found("endless-search", mistake.Marks, "a bare corridor of %d moves is too much for it, but one of 4 takes no time", 2*steps).or(mistake.EndlessLoop)
	}
	return nil
}

// turnedThatFinishes returns a tiny dungeon with its axes rotated, if that takes no time.
func (c *costLab) turnedThatFinishes(d *dungeon.Dungeon, tiny bool) *dungeon.Dungeon {
	rotations := where([]*dungeon.Dungeon{geometry.Symmetry(3 * geometry.Mirrors).Apply(d), geometry.Symmetry(4 * geometry.Mirrors).Apply(d)}, c.allows)
	if i := slices.IndexFunc(rotations, func(turned *dungeon.Dungeon) bool { return tiny && turned.Size() != d.Size() && c.isInstant(turned) }); i >= 0 {
		return rotations[i]
	}
	return nil
}
