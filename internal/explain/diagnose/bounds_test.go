package diagnose

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func TestAStepOffAFaceShowsInADetourEvenIfEIsNotFoundThere(t *testing.T) {
	// It goes round a rock in the first level by way of the last.
	wraps := when(func(t turn) bool {
		return t.Start().Level == 0 && t.Exit().Level == 0 && t.Open(point(t.Size().Levels-1, t.Start().Row, t.Start().Col))
	}, aroundTheRock)
	says(t, probeWrapping(wraps.lab(t, drawn("SE"))), "negative-index: it steps off the first level and comes back")
}

func TestTheCounterexampleIsMovedAgainstEachFaceIfThereIsRoom(t *testing.T) {
	atTheTop := func(t turn) bool { return t.Start().Row == 0 }
	says(t, probeEdge(when(atTheTop, 0).lab(t, hall(1, 1, 26))), "when they lie against the first row, but not")
	says(t, probeEdge(when(atTheTop, 0).lab(t, hall(1, 1, 27))), "")
	// A run that does not finish is no evidence.
	hangs := when(atTheTop, unknown).but(drawn("SE"), 0)
	says(t, probeEdge(hangs.lab(t, drawn("SE"))), "")
}

func TestPaddingMustCureInEveryCubeFrom25To30(t *testing.T) {
	thin := func(t turn) bool { return t.Size().Rows == 1 }
	says(t, probePadding(when(thin, 0).lab(t, hall(1, 1, 24))), "small-grid … of any side from 25 to 30")
	says(t, probePadding(when(thin, 0).lab(t, hall(1, 1, 25))), "")
	says(t, probePadding(when(func(t turn) bool { return thin(t) || t.Size().Rows == dungeon.JudgeSide }, 0).lab(t, drawn("SE"))), "")
}
