package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// state reports whether the dungeons of the test are only wrong in company.
func (l *lab) state() bool {
	// Large dungeons add up to a time-out with no state at all.
	const negligibleCells = 1000
	file := l.test.Dungeons
	if len(file) < 2 || l.run.Verdict.IsCost() && (len(file) > 3 || reshape.TotalCells(file) > negligibleCells) {
		return false
	}
	// Without a complete output, the shrunk file's last dungeon is the one that it needed.
	wrong := len(file) - 1
	if l.run.Stopped == "" {
		wrong = l.run.Index
	}
	if wrong == 0 || !l.passes(file[wrong]) || !l.passes(file[:wrong]...) {
		return false
	}
	if l.run.Verdict.IsCost() && !l.fitsEasily() {
		return false
	}
	if l.countThreshold(wrong + 1) {
		return true
	}
	earlier := "dungeon 1"
	if wrong > 1 {
		earlier = fmt.Sprintf("dungeons 1 to %d", wrong)
	}
	if l.run.Stopped == "" && len(verdict.Claims(l.run.Stdout)) == wrong {
		return l.conclude("stale-state", "state carried between dungeons",
			"dungeon %d is right alone, but gets no answer after %s", wrong+1, earlier)
	}
	return l.conclude("stale-state", "state carried between dungeons",
		"dungeon %d is right alone, but wrong after %s: something is not reset (the queue, marks, distances, the grid or a flag)",
		wrong+1, earlier)
}

// countThreshold reports whether only the number of dungeons matters.
func (l *lab) countThreshold(count int) bool {
	const leastCount = 5
	trivial := slices.Repeat([]*dungeon.Dungeon{corridor(2, 1)}, count)
	return count >= leastCount && !l.passes(trivial...) && l.passes(trivial[1:]...) &&
		l.conclude("count-threshold", "it fails after a number of dungeons",
			"it is right on a file of %d trivial dungeons, and wrong on one of %d: an array of answers is too small, "+
				"or an index is never reset", count-1, count)
}

// fitsEasily reports whether each dungeon alone needs only a small part of the limits.
func (l *lab) fitsEasily() bool {
	for _, d := range l.test.Dungeons {
		if !isRight(l.try(verdict.NewTest(d), 1/float64(len(l.test.Dungeons)+1))) {
			return false
		}
	}
	return true
}
