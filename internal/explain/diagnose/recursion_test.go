package diagnose

import "testing"

func TestARecursiveSearchHasTooManyRoutesOnlyIfACorridorIsQuick(t *testing.T) {
	recursive := func(f fault, d cave) Findings {
		l := f.lab(t, d)
		l.Recursive = true
		return probeRecursion(l)
	}
	// This one is wrong on the counterexample, and too slow only in a hall with no way out.
	shutIn := when(func(t turn) bool { return t.right < 0 && t.open() > 100 }, unknown).but(drawn("SE"), 0)
	says(t, recursive(shutIn, drawn("SE")), "revisits")
	says(t, recursive(when(func(t turn) bool { return t.is(hall(3, 3, 3)) }, unknown), hall(3, 3, 3)), "revisits")
	says(t, recursive(when(func(t turn) bool { return t.right == 1 }, 0), drawn("SE")), "")
}

func TestASearchThatCountsFromBelowStillShowsALongWay(t *testing.T) {
	f := fault(func(t turn) answer { return answer(t.open()) - 5 })
	same(t, f.lab(t, drawn("SE")).takesLongWay(), true)
}

func TestAStackOverflowIsEndlessBelow24Cells(t *testing.T) {
	for cells, want := range map[int]string{23: "its stack overflows on only 23 cells", 24: ""} {
		l := always(crashed).lab(t, hall(1, 1, cells))
		l.run.Detail = "RecursionError"
		says(t, probeEndlessRecursion(l), want)
	}
}
