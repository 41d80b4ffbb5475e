package diagnose

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A sample is a test with the program's answers to it.
type sample struct {
	*verdict.Test
	claims []dungeon.Answer
}

// probeModels names a model if it alone gives every answer that the program gives. Only the faults of
// the search and of reading are matched so: the other probes observe the rest directly.
func probeModels(l *lab) Findings {
	if l.run.Verdict != verdict.WA || !l.isSmallFailure() {
		return nil
	}
	samples := []sample{{l.test, l.run.Claims()}}
	suspects := where(bugs.All(), func(m *bugs.Model) bool {
		return (m.Kind == bugs.Search || m.Kind == bugs.Reading) && l.sharedMistakes(m, samples) > 0
	})
	for _, file := range variedFiles() {
		if len(suspects) == 0 {
			return nil
		}
		if l.oneCase() {
			file = file[:largestExperiment/2]
		}
		test := l.test.With(file...)
		samples = append(samples, sample{test, l.try(test, l.quickSlack()).Claims()})
		suspects = where(suspects, func(m *bugs.Model) bool { return l.sharedMistakes(m, samples) > 0 })
	}
	if len(suspects) != 1 || l.sharedMistakes(suspects[0], samples) < leastMistakes {
		return nil
	}
	m := suspects[0]
	behaviour := "it" + strings.TrimSuffix(strings.TrimPrefix(m.Mistake, "It"), ".")
	findings := found(m.ID, m.Makes, "it answers as if %s: a model of that bug prints the same for all dungeons tried, %d of them wrongly",
		behaviour, l.sharedMistakes(m, samples))
	if m.Kind == bugs.Search {
		return findings.avoiding(anyLength)
	}
	return findings
}

// sharedMistakes counts the wrong or missing answers that the model and the program
// have in common. It returns -1 if they differ anywhere.
func (l *lab) sharedMistakes(model *bugs.Model, samples []sample) (shared int) {
	for _, s := range samples {
		outcome, err := model.Run(l.ctx, s.Input, 1)
		if err != nil || outcome.Stopped != "" || !slices.Equal(s.Claims(outcome.Stdout), s.claims) {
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
