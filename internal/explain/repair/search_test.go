package repair

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/sift"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A world stands for the compiler and the probes. A program is three lines, which
// start as "a", "b" and "c", and is named by them, as in "Abc". An edit replaces one.
type world struct {
	edits    map[string][]sift.Attempt
	checks   map[string]Check // any other program fails the first test
	findings map[string]diagnose.Findings
	spoils   string        // a program whose failing input the one before it passes
	work     time.Duration // of each edit
	onVerify func(name string) error

	log    []string
	closed int
}

func textOf(name string) string { return strings.Join(strings.Split(name, ""), "\n\n") + "\n" }
func nameOf(text string) string { return strings.ReplaceAll(text, "\n", "") }

// put returns an edit that puts a letter on a line, from 0.
func put(line int, letter string, cost float64, m mistake.ID, result sift.Attempt) sift.Attempt {
	result.Candidate = &edit.Candidate{Edits: []edit.Edit{{Start: 3 * line, End: 3*line + 1, Text: letter}}, Cost: cost, Change: letter, Mistake: m}
	return result
}

func evidently(a sift.Attempt) sift.Attempt {
	a.Evident = true
	return a
}

var (
	promising = sift.Attempt{Promising: true, Flawless: true, Mended: 9}
	untried   = sift.Attempt{Promising: true} // it needs a build of its own
	partial   = sift.Attempt{Mended: 5}
	passes    = Check{PassedFirst: true}
	hides     = Check{PassedFirst: true, Hides: true}
	failsRest = Check{PassedFirst: true, Failed: new(verdict.Test)}
)

type listSifter struct {
	*world
	left []sift.Attempt
}

func (s *listSifter) NextCost() float64 {
	if len(s.left) == 0 {
		return math.Inf(1)
	}
	return s.left[0].Cost
}

func (s *listSifter) Next(context.Context) (next []sift.Attempt, _ sift.Work, _ error) {
	next, s.left = s.left[:1], s.left[1:]
	return next, sift.Work{Edits: 1, Time: s.work}, nil
}

func (s *listSifter) Refute(*verdict.Test) { s.log = append(s.log, "refute") }
func (s *listSifter) Close()               { s.closed++ }

// printing is a solution that prints the same for any input.
type printing []byte

func (p printing) Run(context.Context, []byte, float64) (verdict.Outcome, error) {
	return verdict.Outcome{Stdout: p}, nil
}

// failure has a solution that is right on the sample, and only the program that spoils has the sample as its test.
func (w *world) failure(name string) *Failure {
	sample := plan.Sample().Test
	f := &Failure{Findings: w.findings[name], Solution: printing(sample.Expected), Test: sample.With(sample.Dungeons[0])}
	if name == w.spoils {
		f.Test = sample
	}
	return f
}

func (w *world) search(ctx context.Context, limit time.Duration) Result {
	return Search(ctx, Job{
		Text: textOf("abc"), Failure: w.failure("abc"), Time: limit, Progress: func(string, float64) {},
		Sift: func(_ context.Context, text string, _ *Failure) Sifter {
			w.log = append(w.log, "sift "+nameOf(text))
			return &listSifter{w, w.edits[nameOf(text)]}
		},
		Verify: func(_ context.Context, text string, _ *verdict.Test, _ bool) (check Check, err error) {
			name := nameOf(text)
			check, known := w.checks[name]
			if w.log = append(w.log, name); !known {
				check.Failed = new(verdict.Test)
			}
			check.Diagnose = func(context.Context) (*Failure, error) { return w.failure(name), nil }
			if w.onVerify != nil {
				err = w.onVerify(name)
			}
			return check, err
		},
	})
}

func outcome(r Result) string {
	var changes string
	for _, step := range r.Steps {
		changes += step.Change
	}
	state := map[bool]string{true: "complete", false: "partial"}[r.Passed != nil]
	if r.Unverified {
		state = "unverified"
	}
	return fmt.Sprintf("%s %s by %q", state, nameOf(r.Text), changes)
}

func suspecting(m mistake.ID) diagnose.Findings {
	return diagnose.Findings{{ID: string(m), Mistake: m}}
}

var seenWording = diagnose.Findings{{ID: string(mistake.Wording), Mistake: mistake.Wording, Certain: true, Workaround: new(diagnose.Workaround)}}

type edits = map[string][]sift.Attempt

func TestTheRulesOfTheSearch(t *testing.T) {
	const slip, wording, moves = mistake.WrongValue, mistake.Wording, mistake.Moves
	helped := map[string]Check{"Abc": failsRest}
	movesThenCount := map[string]diagnose.Findings{"abc": suspecting(moves), "Abc": suspecting(mistake.Count)}
	laterCount := map[string]diagnose.Findings{"Abc": suspecting(mistake.Count)}
	for name, c := range map[string]struct {
		world
		want, log string
	}{
		"the cheapest edit that passes is the fix": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising), put(1, "B", 2, slip, promising)}}, checks: map[string]Check{"Abc": passes, "aBc": passes}},
			`complete Abc by "A"`, "sift abc, Abc",
		},
		"an edit that is unsound is no fix, and no lead": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising)}}, checks: map[string]Check{"Abc": {PassedFirst: true, Unsound: true}}},
			`partial abc by ""`, "sift abc, Abc",
		},
		"an edit that fails the first test is no lead": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, untried)}}},
			`partial abc by ""`, "sift abc, Abc",
		},
		"unless it mended answers in its batch": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising)}}},
			`partial abc by ""`, "sift abc, Abc, sift Abc",
		},
		"a fix that removes the fault beats one that hides it": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising), put(1, "B", 2, slip, promising)}}, checks: map[string]Check{"Abc": hides, "aBc": passes}},
			`complete aBc by "B"`, "sift abc, Abc, aBc",
		},
		"of two that hide it, the cheaper stays": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising), put(1, "B", 2, slip, promising)}}, checks: map[string]Check{"Abc": hides, "aBc": hides}},
			`complete Abc by "A"`, "sift abc, Abc, aBc",
		},
		"the search for a better fix is short, and follows no lead": {
			world{
				edits:  edits{"abc": {put(2, "C", 0, slip, partial), put(0, "A", 0, slip, promising), put(2, "D", 3, slip, partial), put(1, "B", 4, slip, promising)}},
				checks: map[string]Check{"Abc": hides, "aBc": passes}, work: betterFixWork,
			},
			`complete Abc by "A"`, "sift abc, Abc",
		},
		"a partial edit may turn out to be the fix": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, partial)}}, checks: map[string]Check{"Abc": passes}},
			`complete Abc by "A"`, "sift abc, Abc",
		},
		"each fault gets an edit": {
			world{
				edits:  edits{"abc": {put(0, "A", 1, slip, partial)}, "Abc": {put(1, "B", 1, slip, promising)}, "ABc": {put(2, "C", 1, slip, promising)}},
				checks: map[string]Check{"ABc": failsRest, "ABC": passes},
			},
			`complete ABC by "ABC"`, "sift abc, Abc, sift Abc, ABc, refute, sift ABc, ABC, AbC, aBC",
		},
		"a step that a later one makes needless is no fault": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, partial)}, "Abc": {put(2, "C", 1, slip, promising)}}, checks: map[string]Check{"AbC": passes, "abC": passes}},
			`complete abC by "C"`, "sift abc, Abc, sift Abc, AbC, abC",
		},
		"a step is needed if the fault is only hidden without it": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, partial)}, "Abc": {put(2, "C", 1, slip, promising)}}, checks: map[string]Check{"AbC": passes, "abC": hides}},
			`complete AbC by "AC"`, "sift abc, Abc, sift Abc, AbC, abC",
		},
		"a common slip is tried before a second fault, and a rare one after": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, partial), put(1, "B", 1.5, slip, untried), put(2, "C", 2.5, slip, untried)}}},
			`partial abc by ""`, "sift abc, aBc, Abc, sift Abc, abC",
		},
		"the remedy that a probe knows is followed at once, and is never questioned": {
			world{
				edits:    edits{"abc": {put(0, "A", 0, wording, partial), put(1, "B", 0.1, slip, promising)}, "Abc": {put(2, "C", 0, slip, promising)}},
				findings: map[string]diagnose.Findings{"abc": seenWording}, checks: map[string]Check{"AbC": passes, "abC": passes},
			},
			`complete AbC by "AC"`, "sift abc, Abc, sift Abc, AbC",
		},
		"that remedy need not pass the first test": {
			world{
				edits:    edits{"abc": {put(0, "A", 0, wording, untried)}},
				findings: map[string]diagnose.Findings{"abc": seenWording, "Abc": suspecting(moves)},
			},
			`partial Abc by "A"`, "sift abc, Abc, sift Abc",
		},
		"runs that pass a limit use the work up sooner": {
			world{
				edits:  edits{"abc": {put(0, "A", 1, slip, partial)}, "Abc": {put(1, "B", 1, slip, promising)}},
				checks: map[string]Check{"Abc": {Failed: new(verdict.Test), Overran: true}, "ABc": passes}, work: defaultWork - 2*overrunWork,
			},
			`partial abc by ""`, "sift abc, Abc, sift Abc",
		},
		"the lead that mends most goes first, and its equals are dropped": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, sift.Attempt{Mended: 1}), put(1, "B", 1.2, slip, partial), put(2, "C", 1.3, slip, partial)}}},
			`partial abc by ""`, "sift abc, aBc, sift aBc, Abc, sift Abc",
		},
		"a lead that spoils answers goes last": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, sift.Attempt{Mended: 6, Broken: 1}), put(1, "B", 1.2, slip, partial)}}},
			`partial abc by ""`, "sift abc, aBc, sift aBc, Abc, sift Abc",
		},
		"no edit is tried on the wrong algorithm": {
			world{
				edits:    edits{"abc": {put(0, "A", 0, wording, sift.Attempt{Tidied: 1})}, "Abc": {put(1, "B", 1, slip, promising)}},
				findings: map[string]diagnose.Findings{"abc": seenWording, "Abc": suspecting(mistake.DepthFirst)},
			},
			`partial Abc by "A"`, "sift abc, Abc",
		},
		"a partial edit is shown if the probes suspected it, and no longer do": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, partial)}}, checks: helped, findings: movesThenCount},
			`partial Abc by "A"`, "sift abc, Abc, refute, sift Abc",
		},
		"unless it leaves the failing input as wrong as it was": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, partial)}}, findings: movesThenCount},
			`partial abc by ""`, "sift abc, Abc, sift Abc",
		},
		"or fails on an input that the source passes": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, partial)}}, checks: helped, findings: movesThenCount, spoils: "Abc"},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
		"a likely lead goes before the source's less common slips": {
			world{edits: edits{"abc": {put(0, "A", 0.9, slip, partial), put(1, "B", 1.7, slip, untried)}}},
			`partial abc by ""`, "sift abc, Abc, sift Abc, aBc",
		},
		"but not one that mends no more than chance would": {
			world{edits: edits{"abc": {put(0, "A", 0.9, slip, sift.Attempt{Mended: 2}), put(1, "B", 1.7, slip, untried)}}},
			`partial abc by ""`, "sift abc, aBc, Abc, sift Abc",
		},
		"an evident edit that passes the failing input is followed before any batch is built": {
			world{edits: edits{"abc": {put(0, "A", 0.1, slip, untried), put(1, "B", 0.2, slip, untried)}}, checks: helped},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc, aBc",
		},
		"a slip that the source shows is followed at once, though no run gets better": {
			world{edits: edits{"abc": {evidently(put(0, "A", 0.2, slip, untried)), put(1, "B", 1, slip, untried)}, "Abc": {put(2, "C", 0.5, slip, promising)}}, checks: map[string]Check{"AbC": passes}},
			`complete AbC by "AC"`, "sift abc, Abc, sift Abc, AbC, abC",
		},
		"but it is not shown without a complete fix": {
			world{edits: edits{"abc": {evidently(put(0, "A", 0.2, slip, untried))}}},
			`partial abc by ""`, "sift abc, Abc, sift Abc",
		},
		"each confirmed step earns more work": {
			world{
				edits:    edits{"abc": {put(0, "A", 0, wording, untried)}, "Abc": {put(1, "B", 1, slip, untried), put(2, "C", 1, slip, promising)}},
				findings: map[string]diagnose.Findings{"abc": seenWording}, checks: map[string]Check{"AbC": passes}, work: defaultWork / 2,
			},
			`complete AbC by "AC"`, "sift abc, Abc, sift Abc, ABc, AbC",
		},
		"and its own edits go before the source's rarer ones": {
			world{
				edits:    edits{"abc": {put(0, "A", 1, moves, partial), put(2, "C", 2.5, slip, untried)}, "Abc": {put(1, "B", 3, slip, untried)}},
				findings: map[string]diagnose.Findings{"abc": suspecting(moves)}, checks: helped,
			},
			`partial Abc by "A"`, "sift abc, Abc, refute, sift Abc, ABc, abC",
		},
		"a suspicion with a workaround is not yet certain": {
			world{
				edits:    edits{"abc": {put(0, "A", 0, moves, untried)}},
				findings: map[string]diagnose.Findings{"abc": {{Mistake: moves, Workaround: new(diagnose.Workaround)}}},
			},
			`partial abc by ""`, "sift abc, Abc",
		},
		"a partial edit is not shown if the probes still suspect it": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, partial)}}, checks: helped, findings: map[string]diagnose.Findings{"abc": suspecting(moves), "Abc": suspecting(moves)}},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
		"nor if they suspected another mistake": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, partial)}}, checks: helped, findings: map[string]diagnose.Findings{"abc": suspecting(mistake.Count)}},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
		"nor if it spoils an answer": {
			world{edits: edits{"abc": {put(0, "A", 1, moves, sift.Attempt{Mended: 9, Broken: 1})}}, checks: helped, findings: map[string]diagnose.Findings{"abc": suspecting(moves)}},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
		"a common slip that passes all small tests is shown if another fault remains": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising)}}, checks: map[string]Check{"Abc": failsRest}, findings: laterCount},
			`partial Abc by "A"`, "sift abc, Abc, refute, sift Abc",
		},
		"but not if what remains may be the same": {
			world{edits: edits{"abc": {put(0, "A", 1, slip, promising)}}, checks: map[string]Check{"Abc": failsRest}},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
		"nor is a rare one": {
			world{edits: edits{"abc": {put(0, "A", usualCost, slip, promising)}}, checks: map[string]Check{"Abc": failsRest}, findings: laterCount},
			`partial abc by ""`, "sift abc, Abc, refute, sift Abc",
		},
	} {
		got := c.search(t.Context(), 0)
		log := strings.Join(c.world.log, ", ")
		if outcome(got) != c.want || log != c.log || c.closed != strings.Count(log, "sift") {
			t.Errorf("%s: got %s after %s, with %d closed", name, outcome(got), log, c.closed)
		}
		if (got.Passed == nil) != (got.Why != "") || (got.Passed == nil) != (got.Remaining != nil) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWorkBoundsTheDefaultSearchAndTimeAGivenOne(t *testing.T) {
	useless := slices.Repeat([]sift.Attempt{put(0, "A", 1, mistake.WrongValue, untried)}, 12)
	for limit, want := range map[time.Duration]string{0: "none of 10 small edits mends it", time.Hour: ""} {
		w := world{
			edits:  edits{"abc": append(useless, put(1, "B", 2, mistake.WrongValue, promising))},
			checks: map[string]Check{"aBc": passes}, work: defaultWork/10 - sift.BuildTime,
		}
		if got := w.search(t.Context(), limit); got.Why != want {
			t.Errorf("--fix-time %v: got %s, %q", limit, outcome(got), got.Why)
		}
	}
	if got := new(world).search(t.Context(), time.Nanosecond); got.Why != "none of the 0 edits tried in 1ns mends it" {
		t.Errorf("got %q", got.Why)
	}
}

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	for _, c := range []struct {
		stop      func(cancel func()) error
		check     Check
		want, why string
	}{
		{func(cancel func()) error { cancel(); return context.Canceled }, passes, `unverified Abc by "A"`, "the search was interrupted after 1 edits"},
		{func(cancel func()) error { cancel(); return context.Canceled }, Check{}, `partial abc by ""`, "the search was interrupted after 1 edits"},
		{func(func()) error { return errors.New("disk full\nmore") }, Check{}, `partial abc by ""`, "the search failed: disk full"},
		{func(func()) error { panic("our bug") }, Check{}, `partial abc by ""`, "our bug"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		w := world{
			edits: edits{"abc": {put(0, "A", 1, mistake.WrongValue, promising)}}, checks: map[string]Check{"Abc": c.check},
			onVerify: func(string) error { return c.stop(cancel) },
		}
		if got := w.search(ctx, 0); outcome(got) != c.want || !strings.HasSuffix(got.Why, c.why) || w.closed != 1 {
			t.Errorf("got %s, %q; want %s, %q", outcome(got), got.Why, c.want, c.why)
		}
		cancel()
	}
}
