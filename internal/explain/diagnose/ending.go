package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// ending finds the faults that lie after the last dungeon, by leaving out all the dungeons.
func (l *lab) ending() bool {
	if l.run.Stopped == "" {
		return false
	}
	switch bare := l.try(verdict.NewTest(), 1); {
	case bare.Stopped == verdict.RE && slices.Equal(verdict.Claims(l.run.Stdout), l.test.Answers):
		return l.conclude("bad-ending", "it answers, but then fails",
			`it prints the right answer and fails afterwards, as it does on "0 0 0" alone: stop at that line, and exit with status 0`)
	case (bare.Stopped == verdict.TLE || bare.Stopped == verdict.OLE) && !l.passes(corridor(2, 1)):
		return l.conclude("never-stops", "it does not stop at the end of the file",
			`it does not finish even on a file that is only "0 0 0": it misses that line, or spends its time before it reads anything`)
	}
	return false
}
