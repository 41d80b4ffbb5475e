package sift

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestAnAttemptIsScoredBesideTheSource(t *testing.T) {
	const escaped, trapped, misspelt = "Escaped in 11 minute(s).\n", "Trapped!\n", "Escaped in 11 minutes\n"
	ok := func(output string) trial.Outcome { return trial.Outcome{Ending: trial.OK, Output: []byte(output)} }
	ends := func(ending trial.Ending) trial.Outcome {
		return trial.Outcome{Ending: ending, Output: []byte(escaped + trapped)}
	}
	for name, c := range map[string]struct {
		source, candidate trial.Outcome
		failure           verdict.Verdict
		want              Attempt
	}{
		"all right":               {ok(trapped + trapped), ok(escaped + trapped), verdict.WA, Attempt{Mended: 1, Flawless: true}},
		"no change":               {ok(trapped + trapped), ok(trapped + trapped), verdict.WA, Attempt{}},
		"one for another":         {ok(trapped + trapped), ok(escaped + escaped), verdict.WA, Attempt{Mended: 1, Broken: 1}},
		"an answer too many":      {ok(escaped + trapped), ok(escaped + trapped + trapped), verdict.WA, Attempt{Broken: 1}},
		"right words":             {ok(misspelt + escaped), ok(escaped + escaped), verdict.WA, Attempt{Tidied: 1}},
		"wrong words":             {ok(escaped + trapped), ok(misspelt + trapped), verdict.WA, Attempt{Tidied: -1}},
		"silence is not tidy":     {ok(misspelt + trapped), ok(""), verdict.WA, Attempt{Broken: 2}},
		"giving up mends nothing": {trial.Outcome{Ending: trial.Slow}, ok(trapped + trapped), verdict.TLE, Attempt{}},
		"nor is it tidy":          {ok(misspelt + trapped), ok(trapped + trapped), verdict.WA, Attempt{Broken: 1}},
		"a hang":                  {ok(escaped + trapped), ends(trial.Slow), verdict.WA, Attempt{Broken: 1}},
		"a status left to chance": {ends(trial.Status), ends(trial.Status), verdict.WA, Attempt{Flawless: true}},
		"a status that fails it":  {ends(trial.Status), ends(trial.OK), verdict.RE, Attempt{Mended: 1, Flawless: true}},
	} {
		got, sample := Attempt{Flawless: true}, plan.Sample().Test
		if got.add(judgeRun(sample, c.source, c.failure), judgeRun(sample, c.candidate, c.failure)); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFewBrokenAnswersAreNoHarm(t *testing.T) {
	for a, want := range map[Attempt][2]bool{
		{}: {false, false}, {Flawless: true}: {true, false}, {Tidied: 1}: {true, false}, {Mended: 1, Broken: 2}: {true, false},
		{Mended: 8, Broken: 3}: {true, true}, {Mended: 9, Broken: 3}: {true, false},
	} {
		if got := [2]bool{a.helps(), a.harms()}; got != want {
			t.Errorf("%+v: helps and harms are %v", a, got)
		}
	}
}
