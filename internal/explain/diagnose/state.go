package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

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
	earlier := "dungeon 1"
	if wrong > 1 {
		earlier = fmt.Sprintf("dungeons 1 to %d", wrong)
	}
	fault := "wrong after " + earlier + ": something is not reset (the queue, marks, distances, the grid or a flag)"
	if l.run.Stopped == "" && len(verdict.Claims(l.run.Stdout)) == wrong {
		fault = "gets no answer after " + earlier
	} else if wrong > 3 && l.passes(file[wrong-1:wrong+1]...) { // a missing reset would show in the very next dungeon
		fault = "wrong after " + earlier + ": something fills up over the file (an array of answers, or a queue whose indices are never reset)"
	}
	return append(found("stale-state", "state carried between dungeons", "dungeon %d is right alone, but %s", wrong+1, fault), probeModels(l)...)
}

// fitsEasily reports whether each dungeon alone needs only a small part of the limits.
func (l *lab) fitsEasily() bool {
	share := 1 / float64(len(l.test.Dungeons)+1)
	return !slices.ContainsFunc(l.test.Dungeons, func(d *dungeon.Dungeon) bool { return !isRight(l.try(verdict.NewTest(d), share)) })
}
