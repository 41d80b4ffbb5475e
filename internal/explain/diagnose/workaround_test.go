package diagnose

import (
	"context"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

type constant verdict.Outcome

func (c constant) Run(context.Context, []byte, float64) (verdict.Outcome, error) {
	return verdict.Outcome(c), nil
}

func TestAWorkaroundForgivesItsOwnFaultAndNoOther(t *testing.T) {
	const escaped, tooLong, trapped = "Escaped in 11 minute(s).\n", "Escaped in 13 minute(s).\n", "Trapped!\n"
	for i, c := range []struct {
		*Workaround
		stdout        string
		stopped, want verdict.Verdict
	}{
		{anyForm, "debug\nEscaped in 11 minutes\ntrapped\n", "", verdict.AC},
		{anyForm, "Escaped in 13 minutes\ntrapped\n", "", verdict.WA},
		{anyWords, "11 steps\nstuck\n", "", verdict.AC},
		{anyWords, "13 steps\nstuck\n", "", verdict.WA},
		{anyEnding, escaped + trapped, verdict.RE, verdict.AC},
		{anyEnding, escaped, verdict.RE, verdict.RE},
		{anyEnding, escaped + trapped, verdict.TLE, verdict.TLE},
		{anyEnding, escaped + trapped + trapped, "", verdict.AC},
		{anyEnding, escaped + trapped + trapped + trapped, "", verdict.WA},
		{anyLength, tooLong + trapped, "", verdict.AC},
		{anyLength, tooLong + tooLong, "", verdict.WA},
		{anyLength, trapped + trapped, "", verdict.WA},
		{anyLength, tooLong, "", verdict.WA},
	} {
		sample := plan.Sample()
		run, err := sample.Try(t.Context(), c.Wrap(sample.Problem, constant{Stdout: []byte(c.stdout), Stopped: c.stopped}), 1)
		if err != nil || run.Verdict != c.want {
			t.Errorf("case %d: got %s, %v", i, run.Verdict, err)
		}
	}
}

func TestACauseIsTheMistakeUnlessThatIsUnknown(t *testing.T) {
	same(t, found("", mistake.Marks, "").saying("closer")[0].Cause(), mistake.Marks.Wrong())
	same(t, found("", mistake.Unknown, "").saying("closer")[0].Cause(), "closer")
	same(t, len(found("", mistake.Crash, "").at(0).Lines()), 0)
}

func TestASymptomIsACauseOnlyIfNothingElseIs(t *testing.T) {
	crash, route := found("crash-line", mistake.Crash, "").at(4), fact("route-exists", "")
	cause := found("rescans", mistake.Rescans, "").or(mistake.SlowStep)
	if all := slices.Concat(crash, route, cause); len(all.Causes()) != 1 || len(all.Suspects()) != 2 || !all.NeedRewrite() || len(all.Lines()) != 1 {
		t.Errorf("got %+v", all.Causes())
	}
	if all := slices.Concat(route, crash); len(all.Causes()) != 1 || all.NeedRewrite() {
		t.Errorf("got %+v", all.Causes())
	}
	if guess, seen := cause.Notes()[0], cause.certain().Notes()[0]; guess.Guess == "" || seen.Guess != "" || seen.Cause == "" || route.Notes()[0].Cause != "" {
		t.Errorf("got %+v and %+v", guess, seen)
	}
}
