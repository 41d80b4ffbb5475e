package diagnose

import (
	"fmt"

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

// fitsEasily reports whether each dungeon alone needs only a small part of the limits.
func (l *lab) fitsEasily() bool {
	for _, d := range l.test.Dungeons {
		if !isRight(l.try(verdict.NewTest(d), 1/float64(len(l.test.Dungeons)+1))) {
			return false
		}
	}
	return true
}
