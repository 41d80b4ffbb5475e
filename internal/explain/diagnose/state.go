package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeAlone makes the wrong dungeon the subject of all other probes, if it crashes alone.
// Shrinking has then kept the earlier ones only because they change the verdict.
func probeAlone(l *lab) Findings {
	if len(l.test.Dungeons) < 2 || l.run.Verdict != verdict.WA || l.Flaky {
		return nil
	}
	number, single := l.run.Index+1, l.test.Part(l.test.Mazes[l.run.Index])
	run := l.try(single, 1)
	if run.Verdict != verdict.RE {
		return nil
	}
	l.test, l.run = single, run
	return fact("fails-alone", "dungeon %d alone makes it crash, and that is what is explained here", number)
}

// probeState finds a dungeon that is right alone, but wrong after others.
func probeState(l *lab) Findings {
	// Large dungeons add up to a time-out with no state at all.
	const negligibleCells = 1000
	file := l.test.Dungeons
	isLarge := len(file) > 3 || geometry.TotalCells(file) > negligibleCells
	if len(file) < 2 || l.run.Verdict.IsCost() && isLarge {
		return nil
	}
	wrong := l.run.Index
	if l.run.Stopped != "" { // its output is incomplete, and does not tell where it stopped
		wrong = l.firstFailing(0, len(file), func(n int) []*dungeon.Dungeon { return file[:n] }) - 1
	}
	if wrong == 0 || !l.passes(file[wrong]) || !l.passes(file[:wrong]...) {
		return nil
	}
	if l.run.Verdict.IsCost() && !l.fitsEasily() {
		return nil
	}
	l.carriesState = true
	earlier := "dungeon 1"
	if wrong > 1 {
		earlier = fmt.Sprintf("dungeons 1 to %d", wrong)
	}
	findings := found("stale-state", mistake.StaleState, "dungeon %d is right alone, but wrong after %s", wrong+1, earlier).avoiding(alone)
	if wrong > 3 && l.passes(file[wrong-1:wrong+1]...) { // a missing reset would show in the very next dungeon
		findings[0].Text += fmt.Sprintf(", though not after dungeon %d alone", wrong)
		return findings.or(mistake.StaleQueue, mistake.SmallArray).
			seeing("it fails after "+comma(wrong)+" dungeons", "look for an array that fills up because its index is never reset")
	}
	findings = findings.or(mistake.StaleQueue, mistake.StaleMarks, mistake.StaleGrid, mistake.StaleAnswer)
	if l.run.Verdict.IsCost() {
		return findings
	}
	what := l.first(probeLeftovers, probeStaleBorder, probeStaleEnds, probePartialReset)
	if what != nil && what[0].Mistake == mistake.Bounds { // the grid probes would find the same bound
		return append(findings.asEvidence(), what...)
	}
	switch grid := l.first(probeGridIfWrongAlone); {
	case what != nil:
		return slices.Concat(findings.asEvidence(), what, grid)
	case grid != nil: // a bad index reads and writes what no reset covers
		return append(grid, findings.asEvidence()...)
	}
	return findings
}

// fitsEasily reports whether each dungeon alone needs only a small part of the limits.
func (l *lab) fitsEasily() bool {
	share := 1 / float64(len(l.test.Dungeons)+1)
	return !slices.ContainsFunc(l.test.Dungeons, func(d *dungeon.Dungeon) bool { return !isRight(l.try(l.test.With(d), share)) })
}

// probeGridIfWrongAlone spares a program the grid probes, which take many runs when state is carried, unless it has more to show.
func probeGridIfWrongAlone(l *lab) Findings {
	for _, size := range []dungeon.Size{l.size(3, 5, 7), l.size(7, 5, 3)} {
		for _, d := range l.generate(2, gen.Options{Size: size, Families: []string{"serpentine", "six-ways"}}) {
			if !l.allRight(d, l.fitted(geometry.Symmetry(geometry.Mirrors-1).Apply(d))) {
				return l.first(gridProbes...)
			}
		}
	}
	return nil
}

// probeLeftovers finds out what is carried over. Each experiment runs a victim after a dungeon that
// leaves one thing behind, and after controls that leave all but that. All lie inside one cube of rock.
func probeLeftovers(l *lab) Findings {
	type cave = *dungeon.Dungeon
	var (
		cube      = l.cube(7)
		near, far = l.point(1, 1, 1), l.point(3, 3, 3)
		// A room from near to far.
		solid     = carve(cube, near, far)
		open      = l.room(cube)
		unentered = sealed(open, near)
		searched  = sealed(open, far)
		leftEarly = geometry.WithEnds(open, far, l.point(3, 2, 2))
		// Cells away from the room.
		stuckElsewhere  = carve(cube, l.point(5, 5, 1), l.point(5, 5, 4))
		escapeElsewhere = opened(stuckElsewhere, l.point(5, 5, 2), l.point(5, 5, 3))
	)
	if l.oneCase() || isRight(l.tryQuickly(solid, open, unentered, searched, leftEarly, unentered, escapeElsewhere, solid, open, open)) {
		return nil
	}
	for _, e := range []struct {
		id              string
		mistake         mistake.ID
		text            string
		victim, earlier cave
		controls        []cave
	}{
		{
			"stale-rock", mistake.StaleGrid, "an open cell is closed to it if the previous dungeon had rock there",
			open, solid, []cave{open},
		},
		{
			"stale-cells", mistake.StaleGrid, "rock is open to it if the previous dungeon had an open cell there",
			solid, geometry.WithEnds(open, l.point(5, 5, 1), l.point(5, 5, 4)), []cave{stuckElsewhere},
		},
		{
			"stale-start", mistake.StaleState, "it goes wrong after a dungeon that has S and E elsewhere, but not after one that has them in the same places",
			open, stuckElsewhere, []cave{solid},
		},
		{
			"stale-flag", mistake.StaleAnswer, "it goes wrong on a trapped dungeon after an escape through other cells, but not after another trapped one",
			solid, escapeElsewhere, []cave{stuckElsewhere, searched},
		},
		{
			"stale-counter", mistake.StaleState, "it goes wrong after a search through other cells, but not after one that could not move",
			open, escapeElsewhere, []cave{stuckElsewhere},
		},
		{
			"stale-marks", mistake.StaleMarks, "it goes wrong on cells that the previous search visited, but not if that search went elsewhere",
			open, searched, []cave{unentered, escapeElsewhere},
		},
		{
			"stale-distance", mistake.StaleMarks, "it goes wrong when S is on a cell that the previous search visited, but not if that search went elsewhere",
			geometry.WithEnds(open, l.point(2, 2, 2), far), searched, []cave{unentered, escapeElsewhere},
		},
		{
			"stale-queue", mistake.StaleQueue, "it goes wrong after a search that stops at E with cells still waiting, but not after one that runs out of cells",
			unentered, leftEarly, []cave{searched, escapeElsewhere},
		},
	} {
		if !l.spoils(e.earlier, e.victim) || !l.allRight(e.victim) || !l.allRight(e.earlier) {
			continue
		}
		if all(e.controls, func(control cave) bool { return l.isRightAfter(control, e.victim) }) {
			return found(e.id, e.mistake, "%s", e.text).avoiding(alone)
		}
	}
	return nil
}

// probeStaleBorder repeats the experiment of probeOpenFaces after a larger dungeon that is open and was not searched.
func probeStaleBorder(l *lab) Findings {
	larger := sealed(geometry.Hollow(l.roomyCube()).Dungeon(dungeon.Point{}, geometry.FarCorner(l.roomyCube())), dungeon.Point{})
	open := where(l.lastFaces(), func(f face) bool {
		return l.answerAfter(larger, l.blocked(f, faceSides[0], 0)) == aroundTheRock && l.answerAfter(larger, l.blocked(f, faceSides[0], 1)) == dungeon.Trapped
	})
	if len(open) == 0 {
		return nil
	}
	return found("stale-border", mistake.Bounds, "it walks outside the grid, %s, on the open cells of an earlier, larger dungeon", list(open, "and", face.beyond)).or(mistake.StaleGrid).
		saying("the search can step outside the grid, onto cells of an earlier dungeon").avoiding(alone)
}

// probeStaleEnds leaves S and E just outside the grid of the next dungeon. The control leaves them further out.
func probeStaleEnds(l *lab) Findings {
	seen := where(l.lastFaces(), func(f face) bool {
		trapped := l.blocked(f, faceSides[0], 0)
		outside := func(cells int) *dungeon.Dungeon {
			return carve(l.roomyCube(), along(trapped.Exit(), f.outward(), cells), along(trapped.Start(), f.outward(), cells))
		}
		return slices.ContainsFunc([]*dungeon.Dungeon{trapped, opened(trapped, trapped.Start().Add(l.sideways(f)))},
			func(victim *dungeon.Dungeon) bool {
				return l.spoils(outside(1), victim) && l.isRightAfter(outside(2), victim)
			})
	})
	if len(seen) == 0 {
		return nil
	}
	return found("stale-border", mistake.Bounds, "it sees the S or E of an earlier, larger dungeon if that lies just %s", list(seen, "or", face.beyond)).or(mistake.LateBounds, mistake.StaleGrid).
		saying("it looks outside the grid, and finds the S or E of an earlier dungeon").avoiding(alone)
}

// spoils reports whether the program is wrong on a victim that follows another dungeon.
func (l *lab) spoils(earlier, victim *dungeon.Dungeon) bool {
	got := l.answerAfter(earlier, victim)
	return got != unknown && got != garbled && got != l.test.With(victim).Answers[0]
}

func (l *lab) isRightAfter(earlier, victim *dungeon.Dungeon) bool {
	return l.answerAfter(earlier, victim) == l.test.With(victim).Answers[0]
}

// probePartialReset runs a straight corridor twice in one file, and finds the length at which the second goes wrong.
func probePartialReset(l *lab) Findings {
	for _, axis := range l.axes() {
		name, most := axisNames[axis], geometry.Sides(l.largest())[axis]
		twice := func(length int) []*dungeon.Dungeon {
			sides := [3]int{1, 1, 1}
			sides[axis] = length
			d := l.padded(straight(geometry.SizeOf(sides), dungeon.Point{}, geometry.Moves[2*axis], length-1))
			return []*dungeon.Dungeon{d, d}
		}
		const short = 3
		if most <= short {
			continue
		}
		if longest := twice(most); l.passes(longest...) || !l.passes(longest[0]) || !l.passes(twice(short)...) {
			continue
		}
		first := l.firstFailing(short, most, twice)
		return found("short-memset", mistake.PartialReset,
			"it is right twice over on a corridor through %d %ss, but wrong the second time on one through %d", first-1, name, first).avoiding(alone)
	}
	return nil
}
