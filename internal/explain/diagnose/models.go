package diagnose

import (
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A sample is a test with the program's answers to it.
type sample struct {
	*verdict.Test
	claims []dungeon.Answer
}

// probeModels names a model if it alone gives every answer that the program gives. The faults of the search and of
// reading are matched so, and those of the moves where the problem's rules leave the grid probes too little freedom.
func probeModels(l *lab) Findings {
	mayHaveNoRoute := l.run.Verdict == verdict.RE && l.problem.Reachable
	if l.run.Verdict != verdict.WA && !mayHaveNoRoute || !l.isSmallFailure() {
		return nil
	}
	samples := []sample{{l.test, l.run.Claims()}}
	if mayHaveNoRoute {
		samples[0].claims = []dungeon.Answer{crashed}
	}
	fits := func(m *bugs.Model) bool { return l.compare(m, samples).isMatch() }
	suspects := where(bugs.All(), func(m *bugs.Model) bool {
		isMatched := m.Kind == bugs.Search || m.Kind == bugs.Reading || m.Kind == bugs.Moves && !l.problem.AllowsAnyDungeon()
		return isMatched && m.AppliesTo(l.problem) && fits(m)
	})
	for _, file := range l.variedFiles() {
		if len(suspects) == 0 {
			return nil
		}
		samples = append(samples, l.sampleFor(suspects[0], file))
		suspects = where(suspects, fits)
	}
	suspects = where(suspects, func(m *bugs.Model) bool { return l.compare(m, samples).isMoreThanChance() })
	// A move that is missing and one that is mistyped may fail alike, and the plainer model comes first.
	areOfOneMove := all(suspects, func(m *bugs.Model) bool { return m.Makes == mistake.Moves })
	if len(suspects) == 0 || len(suspects) > 1 && !areOfOneMove {
		return nil
	}
	m, match := suspects[0], l.compare(suspects[0], samples)
	behaviour := "it" + strings.TrimSuffix(strings.TrimPrefix(m.Mistake, "It"), ".")
	findings := found(m.ID, m.Makes, "it answers as if %s: a model of that bug prints the same for all dungeons tried, %d of them wrongly", behaviour, match.same)
	if match.bothFail > 0 {
		findings = found(m.ID, m.Makes, "it answers as if %s: of the dungeons tried, it is wrong on just the %d on which a model of that bug is",
			behaviour, match.same+match.bothFail)
	}
	switch m.Kind {
	case bugs.Search:
		return findings.avoiding(anyLength)
	case bugs.Moves:
		return findings.saying(behaviour)
	}
	return findings
}

// sampleFor runs the program on a file. Where that takes many runs, it keeps a few dungeons that the suspect fails, and a few others.
func (l *lab) sampleFor(suspect *bugs.Model, file []*dungeon.Dungeon) sample {
	if l.problem.HasStandardInput() && l.problem.AllowsAnyDungeon() {
		test := l.test.With(file...)
		return sample{test, l.try(test, l.quickSlack()).Claims()}
	}
	var kept []*dungeon.Dungeon
	room, counts := largestExperiment/6*l.perRun(), map[bool]int{}
	for _, d := range distinct(file) {
		fails := suspect.CaughtBy(l.test.With(d))
		if counts[fails]++; counts[fails] <= room {
			kept = append(kept, d)
		}
	}
	return sample{l.test.With(kept...), l.answers(kept...)}
}

// A likeness counts the dungeons on which a model and the program agree.
type likeness struct {
	right, same int // same has the wrong or missing answers
	// bothFail has those where the model finds no route though one is promised, so that a program may give anything wrong.
	bothFail int
	differs  bool
}

func (k likeness) isMatch() bool { return !k.differs && k.same+k.bothFail > 0 }

// isMoreThanChance needs some right answers beside those that merely fail, or a program that is always wrong would match.
func (k likeness) isMoreThanChance() bool {
	return k.same >= leastMistakes || k.same+k.bothFail >= leastMistakes && k.right >= leastMistakes
}

func (l *lab) compare(model *bugs.Model, samples []sample) (k likeness) {
	for _, s := range samples {
		claims, finished := model.Claims(s.Test)
		if !finished || len(claims) != len(s.claims) {
			return likeness{differs: true}
		}
		k.same += max(len(s.Answers), len(claims)) - min(len(s.Answers), len(claims))
		for i, claim := range claims {
			switch got, isAsked := s.claims[i], i < len(s.Answers); {
			case got == unknown:
			case claim == dungeon.Trapped && l.problem.Reachable && got != s.Answers[i]:
				k.bothFail++
			case claim != got && (!isAsked || !s.PrintsAlike(i, claim, got)):
				return likeness{differs: true}
			case isAsked && got == s.Answers[i]:
				k.right++
			case isAsked:
				k.same++
			}
		}
	}
	return k
}
