package diagnose

import (
	"slices"
	"strings"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// leastSharedMistakes is how many wrong answers a model must predict before a
// match is more than chance.
const leastSharedMistakes = 4

// A probe is a test with the program's answers to it.
type probe struct {
	*verdict.Test
	claims []dungeon.Answer
}

// smallProbes tell apart the models whose bugs show in small dungeons.
var smallProbes = sync.OnceValue(func() []*verdict.Test {
	var tests []*verdict.Test
	for _, opts := range []gen.Options{
		{MaxSide: 4},
		{MaxSide: 5, Families: []string{"noise", "empty", "diagonal", "row-end", "level-end", "top-bottom", "one-row", "six-ways"}},
		{MaxSide: 9, Families: []string{"maze", "loops", "serpentine", "dfs-lure", "greedy-lure", "astar-lure", "meeting", "each-axis"}},
	} {
		tests = append(tests, verdict.NewTest(generate(plan.JudgeDungeons, opts)...))
	}
	return tests
})

// longProbes tell apart the models that differ in how far they can count.
var longProbes = sync.OnceValue(func() []*verdict.Test {
	var tests []*verdict.Test
	for _, answers := range [][]int{{99, 100, 127, 128, 200, 255, 256, 300, 999, 1000}, {1001, 5000, 9999, 10_000, 10_001, 10_500, 11_000}} {
		var file []*dungeon.Dungeon
		for _, minutes := range answers {
			file = append(file, corridor(dungeon.JudgeSide, minutes))
		}
		tests = append(tests, verdict.NewTest(file...))
	}
	return tests
})

func (l *lab) probe(tests []*verdict.Test) []probe {
	var probes []probe
	for _, test := range tests {
		probes = append(probes, probe{test, verdict.Claims(l.try(test, 1).Stdout)})
	}
	return probes
}

func (l *lab) small() []probe {
	if l.probes == nil {
		l.probes = l.probe(smallProbes())
	}
	return l.probes
}

// A match is a model with the evidence for it.
type match struct {
	*bugs.Model
	dungeons, mistakes int
}

// matchModel returns a model if it alone gives every answer that the program gives.
// A crash looks the same whatever its cause, so only wrong answers are matched.
func (l *lab) matchModel() *match {
	if l.run.Verdict != verdict.WA {
		return nil
	}
	probes := []probe{{l.test, verdict.Claims(l.run.Stdout)}}
	suspects := slices.DeleteFunc(bugs.All(), func(m *bugs.Model) bool {
		return m.Kind == bugs.Output || m.Kind == bugs.Cost || l.sharedMistakes(m, probes) <= 0
	})
	if len(suspects) == 0 {
		return nil
	}
	probes = append(probes, l.small()...)
	if slices.ContainsFunc(suspects, func(m *bugs.Model) bool { return m.Kind == bugs.Capacity }) {
		probes = append(probes, l.probe(longProbes())...)
	}
	suspects = slices.DeleteFunc(suspects, func(m *bugs.Model) bool { return l.sharedMistakes(m, probes) < leastSharedMistakes })
	if len(suspects) != 1 {
		return nil
	}
	found := &match{Model: suspects[0], mistakes: l.sharedMistakes(suspects[0], probes)}
	for _, p := range probes {
		found.dungeons += len(p.Dungeons)
	}
	return found
}

func (l *lab) blame(m *match) bool {
	if m == nil {
		return false
	}
	mistake := "it" + strings.TrimSuffix(strings.TrimPrefix(m.Mistake, "It"), ".")
	return l.conclude(m.ID, mistake, "it answers as if %s: a model of that bug prints the same for all %d dungeons tried, "+
		"%d of them wrongly. %s", mistake, m.dungeons, m.mistakes, m.Fix)
}

// sharedMistakes counts the wrong or missing answers that the model and the program
// have in common. It returns -1 if they differ anywhere.
func (l *lab) sharedMistakes(model *bugs.Model, probes []probe) int {
	shared := 0
	for _, p := range probes {
		outcome, err := model.Run(l.ctx, p.Input, 1)
		if err != nil || outcome.Stopped != "" || !slices.Equal(verdict.Claims(outcome.Stdout), p.claims) {
			return -1
		}
		for i := range max(len(p.Answers), len(p.claims)) {
			if i >= min(len(p.Answers), len(p.claims)) || p.claims[i] != p.Answers[i] {
				shared++
			}
		}
	}
	return shared
}
