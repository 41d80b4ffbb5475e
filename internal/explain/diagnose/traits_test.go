package diagnose

import (
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestEachTraitHoldsOfJustTheDungeonsThatItDescribes(t *testing.T) {
	traits := space{problem.Default()}.traitsOf(newTrial(drawn("S.. ..E")))
	for text, pictures := range map[string][]string{ // it holds of the first only
		"there is no route":                  {"S#E", "SE"},
		"there is a route":                   {"SE", "S#E"},
		"the answer is 3":                    {"S..E", "S.E"},
		"there are several ways to a cell":   {"S. .E", "S. #E", "SE#.. ###.."},
		"S leads to cells off the route":     {".SE", "SE#.", ".S#E"},
		"S and E are in one row":             {"S.E", "S E", "S|E"},
		"E comes before S in the file":       {"E S", "S E"},
		"S comes before E in the file":       {"S|E", "E|S"},
		"L differs from R":                   {"S E", "SE"},
		"R equals C":                         {"S|E", "SE"},
		"C is greater than L":                {"SE", "S E", "S|E"},
		"S's row is greater than S's column": {"E S", "SE", "ES"},
		"E's level equals E's column":        {"S E", "SE"},
		"S is in the first column":           {"SE", "ES"},
		"E is not in the last row":           {"E S", "S E"},
		"every shortest route moves east":    {"S. .E", "S. E.", "ES", "S#E"},
		"its search can move west":           {".SE", "S.E", "SE#..", ".#SE"},
		"C is 3":                             {"S.E", "SE", "S..E"},
		"C is at least 3":                    {"S.E", "SE"},
		"C is at least 2":                    {"S.E", "S E"},
	} {
		i := slices.IndexFunc(traits, func(c trait) bool { return c.text == text })
		for n, picture := range pictures {
			if i < 0 || traits[i].holds(newTrial(drawn(picture))) != (n == 0) {
				t.Errorf("%q is missing, or wrong about %q", text, picture)
			}
		}
	}
	// These are true of all dungeons, or are another trait backwards.
	for _, c := range traits {
		if strings.HasSuffix(c.text, "at least 1") || c.text == "R equals L" {
			t.Errorf("%q is a trait", c.text)
		}
	}
}

func TestATraitMustRuleOutEnoughRightTrials(t *testing.T) {
	// A trial's answer stands for the set of traits that it lacks.
	var traits []trait
	for bit, name := range []string{"a", "b", "c", "d"} {
		traits = append(traits, trait{text: name, holds: func(t trial) bool { return t.want>>bit&1 == 0 }})
	}
	const a, b, c, d = 1, 2, 4, 8
	for _, e := range []struct {
		wrong int
		right map[answer]int
		want  string
	}{
		{8, map[answer]int{a: 10}, "a"},
		{8, map[answer]int{a: 9}, ""},
		{7, map[answer]int{a: 99}, ""},
		{8, map[answer]int{0: 8, a: 20}, "a"},
		{8, map[answer]int{0: 8, a: 19}, ""},
		{8, map[answer]int{a | b: 10}, "a"},
		{8, map[answer]int{a: 10, b: 40}, "b and a"},
		{8, map[answer]int{a: 10, b: 40, c: 90, d: 200}, "d, c and b"},
	} {
		trials := slices.Repeat([]trial{{got: 1}}, e.wrong)
		for lacks, count := range e.right {
			trials = append(trials, slices.Repeat([]trial{{want: lacks, got: lacks}}, count)...)
		}
		same(t, list(sharedTraits(traits, trials), "and", func(c trait) string { return c.text }), e.want)
	}
}

func TestASharedTraitIsToldWithTheNumbersOfItsTrials(t *testing.T) {
	tall := func(t turn) bool { return t.Size().Levels > t.Size().Cols }
	program := &fake{fault: when(tall, 0)}
	l := program.lab(t, drawn("S|E"))
	surveyed := len(l.survey())
	wrong := len(where(l.survey(), trial.isWrong))
	program.files = nil
	findings := probeTraits(l)
	same(t, len(program.files), 1)
	nearMisses := program.files[0]
	same(t, slices.ContainsFunc(nearMisses, func(d cave) bool { return tall(turn{cave: d}) }), false)
	says(t, findings, "it failed only when L is greater than C: it was wrong on "+comma(wrong)+" of "+comma(wrong)+
		" such dungeons, and on none of "+comma(surveyed-wrong+len(nearMisses))+" others … two sides that are mixed up")
}

func TestHavingARouteIsNoTraitToTell(t *testing.T) {
	says(t, probeTraits(always(dungeon.Trapped).lab(t, drawn("SE"))), "")
	says(t, probeTraits(when(func(t turn) bool { return t.right == dungeon.Trapped }, 0).lab(t, drawn("S#E"))), "only when there is no route:")
	says(t, probeTraits(fault(never).lab(t, drawn("SE"))), "")
}

func TestMirrorImagesThatCureAreNamed(t *testing.T) {
	d := drawn("S. ..|.. .E")
	says(t, probeMirrors(when(func(t turn) bool { return t.Start().Row == 0 }, 0).lab(t, d)), "with the rows in reverse order")
	says(t, probeMirrors(when(func(t turn) bool { return t.Start().Level+t.Start().Col == 0 }, 0).lab(t, d)), "with the levels or columns in reverse")
	says(t, probeMirrors(always(0).lab(t, d)), "")
}
