package sift

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// A change is a candidate by its old text, its new text and its cost.
type change struct {
	from, to string
	cost     float64
}

func row(cells int) *verdict.Test {
	return verdict.NewTest(geometry.Hollow(dungeon.Size{Levels: 1, Rows: 1, Cols: cells}).Dungeon(dungeon.Point{Col: cells - 1}, dungeon.Point{}))
}

// sifter takes a program that never moves west. If batches is false, no batch of it compiles.
func sifter(t *testing.T, batches bool, changes ...change) *Sifter {
	testenv.Need(t, "gcc")
	t.Parallel()
	text := testenv.Edited(t, "../../../check/testdata/right.c", "i < 6", "i < 5")
	pool, path := proc.NewPool(1), filepath.Join(t.TempDir(), "a.c")
	t.Cleanup(func() { _ = pool.Close() })
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	original, err := lang.Build(t.Context(), pool, path, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	build := func(ctx context.Context, text string, flags []string) (*lang.Program, error) {
		if !batches {
			return nil, &lang.CompileError{}
		}
		return lang.Build(ctx, pool, path, lang.Options{Text: []byte(text), Like: original, Flags: flags})
	}
	file := syntax.Parse(text, syntax.C)
	var candidates []*edit.Candidate
	for _, c := range changes {
		at := strings.Index(text, c.from)
		candidate := &edit.Candidate{Edits: []edit.Edit{{Start: at, End: at + len(c.from), Text: c.to}}, Cost: c.cost, Change: c.to, Mistake: mistake.WrongValue}
		for _, token := range file.Tokens {
			if token.Start == at {
				candidate.Statement = token.Statement
			}
		}
		candidates = append(candidates, candidate)
	}

	s := New(file, trial.NewBench(file, verdict.NewProcess(original, pool, time.Second, 128<<20), build), candidates, row(2), verdict.WA, 2)
	t.Cleanup(s.Close)
	return s
}

// drain lists the attempts in their order, with ! for a promising one. then is called after each of those.
func drain(t *testing.T, s *Sifter, then func()) (list string, total Work) {
	for !math.IsInf(s.NextCost(), 1) {
		attempts, work, err := s.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		total.Edits, total.Time = total.Edits+work.Edits, total.Time+work.Time
		for _, a := range attempts {
			if list += fmt.Sprintf("[%s]", a.Change); a.Promising {
				list += "!"
				then()
			}
		}
	}
	return list, total
}

func TestCandidatesAreSiftedIntoPromisingOnesAndLeads(t *testing.T) {
	const part, almost = "i < 5 + (L == 1)", "i < 6 - (C > 20)"
	s := sifter(t, true,
		change{"i < 5", "i < 4", 1}, change{"i < 5", "i < unknown", 1}, change{"head++", "head", 1}, change{"i < 5", part, 1.1},
		change{"i < 5", "i < 6", 1.2}, change{"i < 5", almost, 1.3}, change{"i < 5", "i <= 5", 1.4}, change{"30000", "40000", 1.5})
	got, work := drain(t, s, func() { s.Refute(row(25)) })
	if want := "[" + part + "][i < 6]![" + almost + "][i <= 5]![40000]!"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if work.Edits != 7 || work.Time < 2*BuildTime || work.Time > 3*BuildTime {
		t.Errorf("the work was %+v", work)
	}
}

func TestHalfARemedyIsNoLeadBesideTheWholeOfIt(t *testing.T) {
	s := sifter(t, true, change{"i < 5", "i < 5 + (L == 1)", 1}, change{"i < 5", "i < 6", 1.1})
	s.waiting[0].Mistake, s.waiting[1].Mistake = mistake.Moves, mistake.Moves
	if got, _ := drain(t, s, func() {}); got != "[i < 6]!" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyALikelyCandidateMayHelpElsewhereThanOnTheFailingInput(t *testing.T) {
	const cheap, suspected, other = "i < 5 + (C > 3)", "i < 5 + (C > 2)", "i < 5 + (R > 1)"
	s := sifter(t, true, change{"i < 5", cheap, 0.9}, change{"i < 5", suspected, 1}, change{"i < 5", other, 1})
	s.Suspect, s.waiting[1].Mistake = mistake.Moves, mistake.Moves
	if got, _ := drain(t, s, nil); got != "["+cheap+"]["+suspected+"]" {
		t.Errorf("got %s", got)
	}
}

func TestAnEvidentCandidateIsOfferedBeforeAnyBuild(t *testing.T) {
	s := sifter(t, true, change{"i < 5", "i < 6", 0.2}, change{"i < 5", "i < 4", 0.3})
	if attempts, work, err := s.Next(t.Context()); err != nil || len(attempts) != 1 || !attempts[0].Promising || work != (Work{Edits: 1}) {
		t.Errorf("got %+v, %+v, %v", attempts, work, err)
	}
}

func TestCodeThatTheFailureDoesNotReachWaitsUnlessItIsLikely(t *testing.T) {
	s := sifter(t, true, change{`"Escaped`, `"Fled`, 0.9}, change{`answer);`, "answer + 1);", 1}, change{`answer);`, "answer + 2);", 1.6}, change{"i < 5", "i < 4", 2})
	for s.screens == nil {
		if _, _, err := s.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	var costs []float64
	for _, c := range s.waiting {
		costs = append(costs, c.Cost)
	}
	if got := fmt.Sprint(costs); got != "[0.9 2 4]" {
		t.Errorf("got %s", got)
	}
}

func TestWithoutBatchesEachCandidateGetsADearerBuildOfItsOwn(t *testing.T) {
	s := sifter(t, false, change{"i < 5", "i < 4", 0.9}, change{"i < 5", "i < 6", 1})
	var costs string
	if got, _ := drain(t, s, func() { costs += fmt.Sprintf("%.2f ", s.NextCost()) }); got != "[i < 4]![i < 6]!" || costs != "2.15 +Inf " {
		t.Errorf("got %s, then %s", got, costs)
	}
}
