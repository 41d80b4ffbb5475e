package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const cpp, python = "../../../examples/accepted/bfs.cpp", "testdata/bfs.py"

// A slowProgram is a right one after some edits.
type slowProgram struct {
	name, base string
	edits      []string
	limit      time.Duration // shorter than a judge's, to keep the test quick
	cause      string
}

var slowPrograms = []slowProgram{
	{"never marks", cpp, []string{"cell = '#';", ""}, time.Second, "returns to cells that it has visited"},
	{"hangs from 16 columns", cpp, []string{"Visit start{};", "Visit start{}; for (volatile int i = 0; i < columns; i = (i + 1) & 15) {}"},
		50 * time.Millisecond, "an endless loop when C is 16 or more"},
	{"marks in a list", python, []string{"{s}", "[s]", "seen.add", "seen.append"}, 400 * time.Millisecond, "looked up in a list"},
	{"sorts the queue", python, []string{"while q:", "while q := deque(sorted(q, key=lambda cell: cell[3])):"},
		400 * time.Millisecond, "the longer the queue is"},
}

// A timed solution adds up the CPU time of its runs.
type timed struct {
	*verdict.Process
	cpu atomic.Int64
}

func (s *timed) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	outcome, err := s.Process.Run(ctx, input, slack)
	s.cpu.Add(int64(outcome.CPU))
	return outcome, err
}

func (p slowProgram) build(tb testing.TB, jobs int) *timed {
	testenv.Need(tb, "g++", "python3")
	pool := proc.NewPool(jobs)
	tb.Cleanup(func() { _ = pool.Close() })
	program, err := lang.Build(tb.Context(), pool, p.base, lang.Options{Text: []byte(testenv.Edited(tb, p.base, p.edits...))})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = program.Close() })
	return &timed{Process: verdict.NewProcess(program, pool, judge.Sites[0].CPU, judge.Sites[0].Memory)}
}

func (s *timed) check(tb testing.TB, jobs int, shrinkTime time.Duration, files []*plan.File) (*result.Record, []*dungeon.Dungeon) {
	record, err := check.Solution(tb.Context(), &judge.Judge{Solution: s, Jobs: jobs, ShrinkTime: shrinkTime}, files)
	if err != nil || !record.Verdict.IsCost() {
		tb.Fatalf("got %s, %v", record.Verdict, err)
	}
	file, err := dungeon.Parse([]byte(record.Counterexample.Input))
	if err != nil {
		tb.Fatal(err)
	}
	return record, file
}

// BenchmarkSlowSolutions judges, shrinks and explains each solution. It reports the wall
// time, and the CPU time of the solution's runs, as multiples of that solution's time limit.
func BenchmarkSlowSolutions(b *testing.B) {
	for _, p := range slowPrograms {
		b.Run(p.name, func(b *testing.B) {
			jobs := runtime.GOMAXPROCS(0)
			solution := p.build(b, jobs)
			for b.Loop() {
				record, file := solution.check(b, jobs, 10*time.Second, judge.Sites[0].Plan(1))
				b.Logf("%s on %d of %v: %s", record.Verdict, len(file), file[0].Size(), record.Cause())
			}
			limits := float64(b.N) * float64(solution.Limits.CPU)
			b.ReportMetric(float64(b.Elapsed())/limits, "wall-limits")
			b.ReportMetric(float64(solution.cpu.Load())/limits, "cpu-limits")
		})
	}
}

func TestSlowProgramsGetOneDungeonAndTheirCause(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	files := slices.DeleteFunc(plan.JudgeSized(1), func(file *plan.File) bool { return file.Name != "each-axis" && file.Name != "ten-sealed" })
	for _, p := range slowPrograms {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			solution := p.build(t, 1)
			solution.Limits.CPU = p.limit
			record, file := solution.check(t, 1, time.Minute, files)
			if told := fmt.Sprint(record.Faults, record.Diagnoses); len(file) != 1 || !strings.Contains(told, p.cause) {
				t.Errorf("%d dungeons, with %s", len(file), told)
			}
		})
	}
}
