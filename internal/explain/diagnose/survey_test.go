package diagnose

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestAProgramThatHangsAmongManyOpenCellsIsSurveyedOnTheOthers(t *testing.T) {
	program := &fake{fault: when(func(t turn) bool { return t.open() > 14 }, unknown)}
	l := program.lab(t, hall(1, 2, 7))
	trials := l.survey()
	if len(trials) < 100 || !trials[0].Equal(hall(1, 2, 7)) || slices.ContainsFunc(trials, trial.isWrong) {
		t.Errorf("got %d trials", len(trials))
	}
	runs := len(program.files)
	same(t, []int{len(l.survey()), len(program.files)}, []int{len(trials), runs})
}

func TestCellsBehindTheExitMakeNoLoop(t *testing.T) {
	for picture, want := range map[string]bool{"SE.": false, "S.E..": false, "SE.. ##..": true, "S. .E": true, "S#.. E#..": false} {
		if got := newTrial(drawn(picture)).hasLoops(); got != want {
			t.Errorf("%q: got %v", picture, got)
		}
	}
}

func TestVariantsHaveEveryKindOfChange(t *testing.T) {
	s, random := space{problem.Default()}, rand.New(rand.NewPCG(1, 2))
	counts := map[string]int{}
	for range 3000 {
		counts[s.vary(random, drawn("S.E#")).String()]++
	}
	// Each of these takes one change, so it is common. More changes lead to it only now and then.
	for _, picture := range []string{"S.E##", "#S.E#", "S.E# ####", "####|S.E#", "E.S#", ".SE#", "SE.#", "S#E#", "S.E."} {
		if count := counts[drawn(picture).String()]; count < 15 {
			t.Errorf("%q was drawn %d times", picture, count)
		}
	}
	turned := 0
	for _, picture := range []string{"S . E #", "# E . S", "S|.|E|#", "#|E|.|S"} {
		turned += counts[drawn(picture).String()]
	}
	if turned < 80 || turned > 240 {
		t.Errorf("it was only turned %d times", turned)
	}
}

func TestAVariantOfAFullSideDoesNotGrow(t *testing.T) {
	s, random := space{problem.Default().WithMaxSide(40)}, rand.New(rand.NewPCG(1, 2))
	for range 100 {
		same(t, s.vary(random, hall(1, 1, dungeon.JudgeSide)).Size().Cells(), dungeon.JudgeSide)
	}
}

func TestRepeatsAreDropped(t *testing.T) {
	a, b := drawn("SE"), drawn("ES")
	same(t, distinct([]cave{a, b, geometry.Symmetry(0).Apply(a), b}), []cave{a, b})
}
