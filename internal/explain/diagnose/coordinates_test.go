package diagnose

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func TestAFlatProblemHasNoMixUpOfItsLevel(t *testing.T) {
	s := space{flat(9, "")}
	for m, want := range map[mixUp]bool{{0, 2, 1}: true, {0, 1, lastIndex}: true, {1, 1, 2}: false, {0, 0, 2}: false, {0, 1, 0}: false} {
		same(t, s.has(m), want)
	}
}

func TestAGridThatIsIndexedByColumnFirstIsTurned(t *testing.T) {
	f := when(func(t turn) bool { return !t.Open(point(0, t.Exit().Col, t.Exit().Row)) }, dungeon.Trapped)
	says(t, probeTurned(f.labIn(t, flat(9, ""), drawn("SE"))), "turned … it takes (level, row, column) for (column, row)")
	says(t, probeTurned(f.lab(t, drawn("SE"))), "")
}

func TestAWrongEndMustFitMoreThanThreeQuartersOfTheAnswers(t *testing.T) {
	// It takes E to be in the first row. It also counts from a shift, and crashes on some dungeons.
	misplacing := func(shift answer, crashes func(turn) bool) *lab {
		return fault(func(t turn) answer {
			if crashes(t) {
				return crashed
			}
			return answer(t.Start().Distance(point(t.Exit().Level, 0, t.Exit().Col))) + shift
		}).lab(t, drawn("SE"))
	}
	// Each of the four inner levels has six of the starts.
	none, six := func(turn) bool { return false }, func(t turn) bool { return t.Start().Level == 4 }
	five := func(t turn) bool { return six(t) && t.Start() != point(4, 1, 2) }
	says(t, probeWrongEnd(misplacing(0, none)), "wrong-exit … as if E were at (level, 0, column): that fits its answers on 24 of 24")
	says(t, probeWrongEnd(misplacing(7, five)), "on 19 of 24")
	says(t, probeWrongEnd(misplacing(7, six)), "")
}
