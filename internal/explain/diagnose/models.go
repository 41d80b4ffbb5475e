package diagnose

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// leastSharedMistakes is how many wrong answers a model must predict before a
// match is more than chance.
const leastSharedMistakes = 4

// A sample is a test with the program's answers to it.
type sample struct {
	*verdict.Test
	claims []dungeon.Answer
}

func (l *lab) sample(file ...*dungeon.Dungeon) sample {
	test := verdict.NewTest(file...)
	return sample{test, verdict.Claims(l.try(test, 1).Stdout)}
}

// smallSamples are the counterexample and the files that tell apart the bugs of small dungeons.
func (l *lab) smallSamples() []sample {
	if l.samples == nil {
		l.samples = []sample{{l.test, verdict.Claims(l.run.Stdout)}}
		for _, opts := range []gen.Options{
			{MaxSide: 4},
			{MaxSide: 5, Families: []string{"noise", "empty", "diagonal", "row-end", "level-end", "top-bottom", "one-row", "six-ways"}},
			{MaxSide: 9, Families: []string{"maze", "loops", "serpentine", "dfs-lure", "greedy-lure", "astar-lure", "meeting", "each-axis"}},
		} {
			l.samples = append(l.samples, l.sample(generate(plan.JudgeDungeons, opts)...))
		}
	}
	return l.samples
}

// longSamples tell apart the models that differ in how far they can count.
func (l *lab) longSamples() (samples []sample) {
	for _, answers := range [][]int{{99, 100, 127, 128, 200, 255, 256, 300, 999, 1000}, {1001, 5000, 9999, 10_000, 10_001, 10_500, 11_000}} {
		var file []*dungeon.Dungeon
		for _, minutes := range answers {
			file = append(file, corridor(dungeon.JudgeSide, minutes))
		}
		samples = append(samples, l.sample(file...))
	}
	return samples
}

func probeModels(l *lab) []result.Note {
	_, notes := l.matchModel()
	return notes
}

// matchModel returns a model if it alone gives every answer that the program gives.
// A crash looks the same whatever its cause, so only wrong answers are matched.
func (l *lab) matchModel() (*bugs.Model, []result.Note) {
	if l.run.Verdict != verdict.WA {
		return nil, nil
	}
	samples := l.smallSamples()
	suspects := slices.DeleteFunc(bugs.All(), func(m *bugs.Model) bool {
		return m.Kind == bugs.Output || m.Kind == bugs.Cost || l.sharedMistakes(m, samples[:1]) <= 0
	})
	if slices.ContainsFunc(suspects, func(m *bugs.Model) bool { return m.Kind == bugs.Capacity }) {
		samples = slices.Concat(samples, l.longSamples())
	}
	suspects = slices.DeleteFunc(suspects, func(m *bugs.Model) bool { return l.sharedMistakes(m, samples) < leastSharedMistakes })
	if len(suspects) != 1 {
		return nil, nil
	}
	m := suspects[0]
	mistake := "it" + strings.TrimSuffix(strings.TrimPrefix(m.Mistake, "It"), ".")
	return m, found(m.ID, mistake, "it answers as if %s: a model of that bug prints the same for all dungeons tried, "+
		"%d of them wrongly. %s", mistake, l.sharedMistakes(m, samples), m.Fix)
}

// sharedMistakes counts the wrong or missing answers that the model and the program
// have in common. It returns -1 if they differ anywhere.
func (l *lab) sharedMistakes(model *bugs.Model, samples []sample) (shared int) {
	for _, s := range samples {
		outcome, err := model.Run(l.ctx, s.Input, 1)
		if err != nil || outcome.Stopped != "" || !slices.Equal(verdict.Claims(outcome.Stdout), s.claims) {
			return -1
		}
		for i := range max(len(s.Answers), len(s.claims)) {
			if i >= min(len(s.Answers), len(s.claims)) || s.claims[i] != s.Answers[i] {
				shared++
			}
		}
	}
	return shared
}
