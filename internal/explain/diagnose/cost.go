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
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const (
	endlessCause = "the search never ends"
	startCause   = "a slow start"

	// These are shares of the solution's limit.
	shortLimit = 0.03 // for a dungeon that should take no time, beyond what a right solution needs
	costBudget = 3    // for all measurements together, or ten seconds if that is more
)

// A costLab is a lab that measures what dungeons cost.
type costLab struct {
	*lab
	meter *verdict.Meter
}

func probeCost(l *lab) []result.Note {
	if !l.run.Verdict.IsCost() {
		return nil
	}
	if bytes.Equal(l.test.Input, dungeon.Format(verdict.Trivial())) {
		return l.first(probeBeforeReading, probeTwoCells, probeNoDungeon)
	}
	if l.run.Idle {
		return guess(found("waits", "it waits instead of computing", "it sits idle on this input, using no CPU time"),
			"a read from an empty blocking queue, a lock that is never released, or a sleep")
	}
	meter, err := verdict.NewMeter(l.ctx, l.solution, l.run.Verdict)
	if err != nil || meter.Start.Verdict.IsCost() {
		return nil
	}
	c := &costLab{l, meter}
	for _, p := range []func() []result.Note{c.probeSetup, c.probeEmptyGrid, c.probeEndless, c.probeExponential, c.probeGrowth} {
		if notes := p(); notes != nil || l.broken {
			return notes
		}
	}
	return nil
}

// measure runs a file until it has taken the given share of the limit.
func (c *costLab) measure(share float64, file ...*dungeon.Dungeon) (r verdict.Reading) {
	spent := time.Duration(c.meter.Spent * float64(c.meter.Start.TimeLimit))
	if c.broken = c.broken || c.meter.Spent > costBudget && spent > 10*time.Second; !c.broken {
		var err error
		r, err = c.meter.Measure(c.ctx, share, file...)
		c.broken = err != nil
	}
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

func probeBeforeReading(l *lab) []result.Note {
	switch {
	case !l.run.Unread || l.run.Verdict == verdict.OLE:
		return nil
	case l.run.Verdict == verdict.MLE:
		return largeStart("before it reads any input")
	case l.run.Idle:
		return guess(found("slow-start", startCause, "it has a slow start: it sits idle before it reads any input"), "a sleep, or a wait for a key or a file")
	}
	return slowStart("it uses up its time before it reads any input")
}

func slowStart(observation string) []result.Note {
	return guess(found("slow-start", startCause, "it has a slow start: %s", observation),
		"a table is computed, or a huge array is filled, before the first dungeon")
}

func largeStart(when string) []result.Note {
	return guess(found("large-start", "too much memory from the start", "it passes the memory limit %s", when),
		"arrays far larger than the largest dungeon needs")
}

// probeTwoCells runs when even the smallest dungeon is too much, and puts rock between S and E.
func probeTwoCells(l *lab) []result.Note {
	walledIn := carve(geometry.SizeOf([3]int{1, 1, 3}), point(0, 0, 0), point(0, 0, 2))
	if l.run.Idle || l.try(verdict.NewTest(walledIn), l.quickSlack()).Stopped != "" {
		return nil
	}
	return guess(found("endless-search", endlessCause, "it never finishes when E is next to S, but does at once when rock parts them"),
		"visited cells are not marked, and the search does not stop at E; or the loop that follows the route back cannot end")
}

// probeNoDungeon leaves out even the smallest dungeon.
func probeNoDungeon(l *lab) []result.Note {
	const neverStops = "it does not finish, whatever the file holds"
	answered := len(verdict.Claims(l.run.Stdout)) > 0
	if l.OneDungeon && answered {
		return guess(found("never-stops", neverStops, "it answers the one dungeon of the file, and then goes on"),
			`it waits for "0 0 0", which this judge does not send`)
	} else if l.OneDungeon {
		return nil
	}
	slack := 1.5 // a slow start gets the chance to finish
	if answered || l.run.Verdict != verdict.TLE || l.run.Idle {
		slack = 1
	}
	switch bare := l.try(verdict.NewTest(), slack); {
	case bare.Stopped == verdict.MLE && !answered:
		return largeStart(`even on a file that is only "0 0 0"`)
	case bare.Stopped.IsCost() && (answered || bare.Stopped == verdict.OLE):
		return guess(found("never-stops", neverStops, `it does not finish even on a file that is only "0 0 0"`), "it misses that line, and reads on for ever")
	case bare.Stopped.IsCost():
		return guess(found("never-stops", neverStops, `it does not finish even on a file that is only "0 0 0"`),
			"it misses that line, or it spends its time before it looks at the first header")
	case bare.CPU > bare.TimeLimit/2:
		return slowStart(fmt.Sprintf(`a file that is only "0 0 0" takes it %d ms`, bare.CPU.Milliseconds()))
	case bare.Stopped == "":
		return guess(found("smallest-dungeon", "it does not finish any dungeon",
			`it stops at once on "0 0 0" alone, but does not get through even a dungeon of 2 cells`),
			"a loop that cannot end (look at its counter and its condition), or a huge array that is filled for each dungeon")
	}
	return nil
}

// probeSetup blames the cost that even the smallest dungeon has.
func (c *costLab) probeSetup() []result.Note {
	share := fmt.Sprintf("%.0f%%", 100*c.meter.StartLoad())
	switch file := c.test.Dungeons; {
	case len(file) > 1 && all(file, verdict.Trivial().Equal) && c.meter.StartLoad()*float64(len(file)) > 0.8:
		return guess(found("slow-setup", "a large fixed cost for each dungeon", "one dungeon of 2 cells takes %s of its limit, and %d of them are too much", share, len(file)),
			"it allocates or clears arrays far larger than the dungeon, each time")
	case c.meter.StartLoad() > 0.7 && c.run.Verdict == verdict.MLE:
		return largeStart("with little more than it starts with: a dungeon of 2 cells takes " + share + " of it")
	case c.meter.StartLoad() > 0.7:
		return slowStart("a dungeon of 2 cells takes " + share + " of its limit")
	}
	return nil
}

// rockBox is all rock but for S and, next to it, E. It leaves nothing to search.
func rockBox(size dungeon.Size) *dungeon.Dungeon { return carve(size, size.Point(0), size.Point(1)) }

// probeEmptyGrid finds a cost that depends on the size alone.
func (c *costLab) probeEmptyGrid() []result.Note {
	const smallCells = 300
	size := c.test.Dungeons[0].Size()
	if share := min(0.25, 0.5/float64(len(c.test.Dungeons))); size.Cells() > smallCells {
		if c.measure(share+verdict.Allowance(rockBox(size))/2, rockBox(size)).Slow() {
			return guess(found("slow-grid", "the size alone makes it slow", "a dungeon of %v is slow even when it is all rock, with E next to S", size),
				"the time goes into reading or preparing the grid, or into work for every pair of cells")
		}
		return nil
	}
	// In a dungeon of two cells, the search itself may be what goes round.
	if len(c.test.Dungeons) > 1 || size.Cells() == 2 || !c.hangs(rockBox(size)) {
		return nil
	}
	for axis, side := range geometry.Sides(size) {
		if notes := c.probeLoopOnSide(axis, side); notes != nil {
			return notes
		}
	}
	return guess(found("endless-loop", "an endless loop on some sizes",
		"it loops for ever on a dungeon of %v even when that is all rock, with E next to S, but not on one of 1x1x2", size),
		"a loop over the grid that mixes up L, R and C, or steps the wrong counter")
}

func (c *costLab) probeLoopOnSide(axis, side int) []result.Note {
	line := func(length int) *dungeon.Dungeon {
		sides := [3]int{1, 1, 1}
		sides[axis] = length
		return rockBox(geometry.SizeOf(sides))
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
	control, when := verdict.Trivial(), fmt.Sprint(sideNames[axis], " is ", side)
	if low > 1 {
		control = line(low)
	}
	if !c.isInstant(control) {
		return nil
	}
	if side < dungeon.JudgeSide && c.hangs(line(side+1)) && c.hangs(line(dungeon.JudgeSide)) {
		when += " or more"
	}
	return guess(found("endless-loop", "an endless loop on some sizes",
		"it has an endless loop when %s: a dungeon of %v takes it no time, but one of %v never ends, though both are all rock with E next to S",
		when, control.Size(), line(side).Size()),
		"a loop over that side whose counter wraps, or whose condition cannot become false")
}

// probeEndless finds a search that goes round among a few cells.
func (c *costLab) probeEndless() []result.Note {
	const fewCells = 16
	row := geometry.SizeOf([3]int{1, 1, 6})
	walledIn := carve(row, point(0, 0, 0), point(0, 0, 5))
	d := c.test.Dungeons[0]
	tiny := len(c.test.Dungeons) == 1 && geometry.CountOpen(d) <= fewCells
	switch turned := c.turnedThatFinishes(d, tiny); {
	case turned != nil:
		return guess(found("endless-search", endlessCause, "it never finishes on this dungeon of %d open cells, but does at once when the dungeon is turned to %v",
			geometry.CountOpen(d), turned.Size()), "a cell is marked in one place and looked up in another, as when two coordinates are swapped or mistyped")
	case c.hangs(walledIn):
		if c.isInstant(rockBox(row)) {
			return guess(found("endless-search", endlessCause, "it never finishes when there is no way out, even if S has no move at all, but does once E is next to S"),
				"the search loop waits for E, and does not end when the queue is empty")
		}
	case c.hangs(opened(walledIn, point(0, 0, 1), point(0, 0, 2), point(0, 0, 3))):
		return guess(found("endless-search", endlessCause, "it never finishes when S is shut in with 3 empty cells, but does at once when S has no move: it returns to cells that it has visited"),
			"visited cells are never marked, or the marks are not checked")
	case tiny:
		return guess(found("endless-search", endlessCause, "it never finishes on this dungeon, which has only %d open cells, but does at once when S has no move", geometry.CountOpen(d)),
			"some cell is not marked when it is visited, or a mark is erased or misread")
	}
	return nil
}

// turnedThatFinishes returns a tiny dungeon with its axes rotated, if that takes no time.
func (c *costLab) turnedThatFinishes(d *dungeon.Dungeon, tiny bool) *dungeon.Dungeon {
	rotations := []*dungeon.Dungeon{geometry.Symmetry(3 * geometry.Mirrors).Apply(d), geometry.Symmetry(4 * geometry.Mirrors).Apply(d)}
	if i := slices.IndexFunc(rotations, func(turned *dungeon.Dungeon) bool { return tiny && turned.Size() != d.Size() && c.isInstant(turned) }); i >= 0 {
		return rotations[i]
	}
	return nil
}
