package diagnose

import (
	"fmt"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
)

func model(id string) *bugs.Model {
	return bugs.All()[slices.IndexFunc(bugs.All(), func(m *bugs.Model) bool { return m.ID == id })]
}

func TestALikenessIsMoreThanChanceFromFourMistakes(t *testing.T) {
	for k, want := range map[likeness][2]bool{ // a match, and more than chance
		{right: 9}:                       {false, false},
		{same: 3, right: 9}:              {true, false},
		{same: 4}:                        {true, true},
		{same: 2, bothFail: 2, right: 4}: {true, true},
		{same: 2, bothFail: 2, right: 3}: {true, false},
	} {
		same(t, [2]bool{k.isMatch(), k.isMoreThanChance()}, want)
	}
}

func TestWhereAModelFindsNoPromisedRouteAnyWrongAnswerAgrees(t *testing.T) {
	l := fault(never).labIn(t, flat(9, "reachable = true"), drawn("SE"))
	test := l.test.With(drawn("SE"), drawn("ES"), drawn("E.S"))
	same(t, l.compare(model("no-west"), []sample{{test, []answer{1, 7, crashed}}}), likeness{right: 1, bothFail: 2})
	same(t, l.compare(model("no-west"), []sample{{test, []answer{1, 7, 2}}}), likeness{differs: true})
	same(t, l.compare(model("one-too-many"), []sample{{test, []answer{2, unknown, 3}}}), likeness{same: 2})
}

func TestAMissingMoveIsMatchedThoughItCrashesWithoutARoute(t *testing.T) {
	noWest := moving(geometry.Moves[:5]...)
	program := &fake{problem: flat(9, "reachable = true")}
	program.fault = func(t turn) answer {
		if got := noWest(t); got != dungeon.Trapped {
			return got
		}
		return crashed
	}
	l := program.lab(t, drawn("ES"))
	wrong := 1
	for _, file := range l.variedFiles() {
		wrong += len(where(distinct(file), func(d cave) bool { return model("no-west").CaughtBy(l.test.With(d)) }))
	}
	says(t, probeModels(l), fmt.Sprintf("no-west: … it is wrong on just the %d on which a model of that bug is", wrong))
}

func TestWithOneDungeonARunASampleHasSixOfEachKind(t *testing.T) {
	l := fault(never).labIn(t, flat(9, "").OneToAFile(), drawn("SE"))
	var file []cave
	for _, d := range rows(8) {
		file = append(file, d, geometry.WithEnds(d, d.Exit(), d.Start()))
	}
	same(t, l.sampleFor(model("no-west"), file).Dungeons, file[:12])
}
