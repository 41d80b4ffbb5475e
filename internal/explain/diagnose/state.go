package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const stateCause = "state carried between dungeons"

// probeState finds a dungeon that is right alone, but wrong after others.
func probeState(l *lab) []result.Note {
	// Large dungeons add up to a time-out with no state at all.
	const negligibleCells = 1000
	file := l.test.Dungeons
	if len(file) < 2 || l.run.Verdict.IsCost() && (len(file) > 3 || geometry.TotalCells(file) > negligibleCells) {
		return nil
	}
	wrong := l.run.Index
	if l.run.Stopped != "" { // its output is incomplete, and does not tell where it stopped
		wrong = l.firstFailing(0, len(file), func(n int) []*dungeon.Dungeon { return file[:n] }) - 1
	}
	if wrong == 0 || !l.passes(file[wrong]) || !l.passes(file[:wrong]...) || l.run.Verdict.IsCost() && !l.fitsEasily() {
		return nil
	}
	l.carriesState = true
	earlier := "dungeon 1"
	if wrong > 1 {
		earlier = fmt.Sprintf("dungeons 1 to %d", wrong)
	}
	notes := found("stale-state", stateCause, "dungeon %d is right alone, but wrong after %s", wrong+1, earlier)
	if wrong > 3 && l.passes(file[wrong-1:wrong+1]...) { // a missing reset would show in the very next dungeon
		notes[0].Text += fmt.Sprintf(", though not after dungeon %d alone", wrong)
		return guess(notes, "something fills up over the file: an array of answers, or a queue whose indices are never reset")
	}
	what := l.first(probeLeftovers, probeStaleBorder, probePartialReset)
	if what == nil {
		notes = guess(notes, "something is not reset: the queue, marks, distances, the grid or a flag")
	}
	return slices.Concat(notes, what, secondFault(l.first(probeGridIfWrongAlone)))
}

// fitsEasily reports whether each dungeon alone needs only a small part of the limits.
func (l *lab) fitsEasily() bool {
	share := 1 / float64(len(l.test.Dungeons)+1)
	return !slices.ContainsFunc(l.test.Dungeons, func(d *dungeon.Dungeon) bool { return !isRight(l.try(verdict.NewTest(d), share)) })
}

// probeGridIfWrongAlone spares a program the grid probes, which take many runs when state is carried, unless it has more to show.
func probeGridIfWrongAlone(l *lab) []result.Note {
	for _, size := range [][3]int{{3, 5, 7}, {7, 5, 3}} {
		for _, d := range generate(2, gen.Options{Size: geometry.SizeOf(size), Families: []string{"serpentine", "six-ways"}}) {
			if !l.run.Verdict.IsCost() && !l.allRight(d, geometry.Symmetry(geometry.Mirrors-1).Apply(d)) {
				return l.first(gridProbes...)
			}
		}
	}
	return nil
}

// probeLeftovers finds out what is carried over. Each experiment runs a victim after a dungeon that
// leaves one thing behind, and after controls that leave everything else. All are rooms inside one cube of rock.
func probeLeftovers(l *lab) []result.Note {
	if l.OneDungeon {
		return nil
	}
	var (
		near, far = point(1, 1, 1), point(3, 3, 3)
		solid     = carve(geometry.Cube(5), near, far)
		open      = geometry.Pad(geometry.Hollow(geometry.Cube(3)).Dungeon(dungeon.Point{}, point(2, 2, 2)), geometry.Cube(5), near)
		stepOnly  = carve(geometry.Cube(5), far, point(3, 3, 2))
		early     = geometry.WithEnds(open, far, point(3, 2, 2))
		unentered = sealed(open, near)
		searched  = sealed(open, far)
	)
	if l.passes(solid, open, unentered, searched, open, stepOnly, solid, early, unentered, early, open) {
		return nil
	}
	spoils := func(earlier, victim *dungeon.Dungeon) bool {
		return l.answerAfter(earlier, victim) != verdict.NewTest(victim).Answers[0]
	}
	for _, e := range []struct {
		id, cause, text, guess string
		victim, earlier        *dungeon.Dungeon
		controls               []*dungeon.Dungeon
	}{
		{
			"stale-rock", "it keeps the rock of earlier dungeons", "an open cell is closed to it if the previous dungeon had rock there",
			"only rock is stored when the grid is read, and the grid is not cleared",
			open, solid, []*dungeon.Dungeon{open},
		},
		{
			"stale-cells", "it keeps the open cells of earlier dungeons", "rock is open to it if the previous dungeon had an open cell there",
			"only open cells are stored when the grid is read, and the grid is not cleared",
			solid, geometry.WithEnds(sealed(open, point(3, 1, 3)), point(3, 1, 3), far), []*dungeon.Dungeon{solid},
		},
		{
			"stale-flag", "it keeps the result of the previous dungeon", "it goes wrong on a trapped dungeon after any escape, even of one move, but not after another trapped one",
			`the answer or the "found" flag is not reset`,
			solid, stepOnly, []*dungeon.Dungeon{solid, searched},
		},
		{
			"stale-marks", "it keeps the marks of earlier dungeons", "it goes wrong on cells that the previous search visited, but not if that search never got to them",
			"the visited marks or the distances are not reset",
			open, searched, []*dungeon.Dungeon{unentered},
		},
		{
			"stale-queue", "it keeps the cells left in the queue", "it goes wrong after a search that stops at E with cells still waiting, but not after one that runs out of cells",
			"the queue is not emptied before the next dungeon",
			unentered, early, []*dungeon.Dungeon{searched, carve(geometry.Cube(5), point(1, 3, 1), point(1, 3, 2))},
		},
	} {
		if spoils(e.earlier, e.victim) && l.allRight(e.victim) && l.allRight(e.earlier) &&
			!slices.ContainsFunc(e.controls, func(control *dungeon.Dungeon) bool { return spoils(control, e.victim) }) {
			return guess(found(e.id, e.cause, "%s", e.text), e.guess)
		}
	}
	return nil
}

// probeStaleBorder repeats the experiment of probeOpenFaces after a larger dungeon that is open and was not searched.
func probeStaleBorder(l *lab) []result.Note {
	larger := sealed(geometry.Hollow(roomyCube).Dungeon(dungeon.Point{}, geometry.FarCorner(roomyCube)), dungeon.Point{})
	open := where(lastFaces, func(f face) bool {
		return l.answerAfter(larger, f.blocked(faceSides[0], 0)) == aroundTheRock && l.answerAfter(larger, f.blocked(faceSides[0], 1)) == dungeon.Trapped
	})
	if len(open) == 0 {
		return nil
	}
	return guess(found("stale-border", outsideCause, "it walks outside the grid, %s, on the open cells of an earlier, larger dungeon", list(open, "and", face.beyond)),
		boundsGuess+", or the rock round the grid is not renewed")
}

// probePartialReset runs a straight corridor twice in one file, and finds the length at which the second goes wrong.
func probePartialReset(l *lab) []result.Note {
	for axis, name := range axisNames {
		twice := func(length int) []*dungeon.Dungeon {
			sides := [3]int{1, 1, 1}
			sides[axis] = length
			d := straight(geometry.SizeOf(sides), dungeon.Point{}, geometry.Moves[2*axis], length-1)
			return []*dungeon.Dungeon{d, d}
		}
		const short = 3
		if longest := twice(dungeon.JudgeSide); l.run.Verdict.IsCost() || l.passes(longest...) || !l.passes(longest[0]) || !l.passes(twice(short)...) {
			continue
		}
		first := l.firstFailing(short, dungeon.JudgeSide, twice)
		return guess(found("short-memset", "its reset covers only part of the grid",
			"it is right twice over on a corridor through %d %ss, but wrong the second time on one through %d", first-1, name, first),
			"the reset misses the later "+name+"s, as when memset is given a count of cells and not of bytes")
	}
	return nil
}
