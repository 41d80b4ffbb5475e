package dungeontest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A function is a user's solver as a [verdict.Solution].
type function struct {
	name      string
	callLimit time.Duration
	opts      Options
	deadline  time.Time // if set, no call is waited for past it
	// One of these is set.
	perDungeon func(*dungeon.Dungeon) dungeon.Answer
	perFile    func(io.Reader, io.Writer)

	current   atomic.Pointer[[]byte] // the input of the call under way
	abandoned error                  // set once a call has not returned; its text is the report

	// Package-level variables outlive a run, so the outputs for small inputs are compared.
	outputs      map[string]string
	inconsistent bool
}

func newFunction(solve any, callLimit time.Duration) *function {
	value := reflect.ValueOf(solve)
	f := &function{name: path.Base(runtime.FuncForPC(value.Pointer()).Name()), callLimit: callLimit, opts: Options{Seed: defaultSeed}, outputs: map[string]string{}}
	var perGrid func([][][]byte) int
	for _, form := range []any{&f.perDungeon, &perGrid, &f.perFile} {
		if slot := reflect.ValueOf(form).Elem(); value.CanConvert(slot.Type()) {
			slot.Set(value.Convert(slot.Type()))
		}
	}
	if perGrid != nil {
		f.perDungeon = func(d *dungeon.Dungeon) dungeon.Answer { return dungeon.Answer(perGrid(d.Levels())) }
	}
	return f
}

// check judges, shrinks and explains the function. A call that does not return is an error,
// unless another failure was found first.
func (f *function) check(ctx context.Context, files []*plan.File, shrinkTime time.Duration) (*result.Record, error) {
	record, err := check.Solution(ctx, &judge.Judge{Solution: f, Seed: f.opts.Seed, Budget: f.opts.Budget, ShrinkTime: shrinkTime}, files)
	if err != nil || !record.Failed() {
		return record, cmp.Or(f.abandoned, err)
	}
	record.Solution = f.name
	f.explainState(record)
	if f.abandoned != nil {
		record.Diagnoses, record.Faults = nil, nil
		record.Warn(result.Note{ID: "abandoned", Text: "a later call did not return in time, which ended the search for a smaller input and a cause"})
	}
	return record, nil
}

// recordOf describes one failed run, as it stands.
func (f *function) recordOf(test *verdict.Test, run verdict.Result) *result.Record {
	return &result.Record{Solution: f.name, Verdict: run.Verdict, Detail: run.Detail, Counterexample: &result.Counterexample{
		Input: string(test.Input), Expected: string(test.Expected), Got: string(run.Stdout), Stderr: string(run.Stderr),
		Dungeon: run.Index + 1, Cells: geometry.TotalCells(test.Dungeons),
	}}
}

// Run implements [verdict.Solution].
func (f *function) Run(ctx context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	if f.abandoned != nil {
		return verdict.Outcome{}, f.abandoned
	} else if err := ctx.Err(); err != nil {
		return verdict.Outcome{}, err
	}
	done := make(chan verdict.Outcome, 1)
	go func() {
		var out bytes.Buffer
		outcome := verdict.Outcome{Stopped: verdict.RE, Detail: "it ended its goroutine, as t.Fatal does"}
		defer func() {
			if cause := recover(); cause != nil {
				outcome.Detail, outcome.Stderr = fmt.Sprint("panic: ", cause), panicSite()
			}
			outcome.Stdout = out.Bytes()
			done <- outcome
		}()
		f.answer(ctx, input, &out)
		outcome = verdict.Outcome{}
	}()
	outcome, err := f.await(done)
	return outcome, cmp.Or(err, ctx.Err())
}

func (f *function) answer(ctx context.Context, input []byte, out *bytes.Buffer) {
	if f.perFile != nil {
		f.current.Store(&input)
		f.perFile(bytes.NewReader(input), out)
		f.remember(input, out.String())
		return
	}
	// Experiments change only the whitespace of a valid file, so an error leaves nothing to answer.
	file, _ := dungeon.Parse(input)
	for _, d := range file {
		if ctx.Err() != nil {
			return
		}
		text := dungeon.Format(d)
		f.current.Store(&text)
		line := f.perDungeon(d).AppendLine(nil)
		out.Write(line)
		f.remember(text, string(line))
	}
}

func (f *function) remember(input []byte, output string) {
	const smallBytes, most = 200, 100_000
	if earlier, seen := f.outputs[string(input)]; seen {
		f.inconsistent = f.inconsistent || earlier != output
	} else if len(input) <= smallBytes && len(f.outputs) < most {
		f.outputs[string(input)] = output
	}
}

const inconsistency = "it gave two different answers to one input, so it keeps state between calls " +
	"(a variable that is not reset) or depends on chance (the order of a map)"

// explainState replaces the likely causes if the experiments behind them were
// spoilt by what earlier calls had left behind.
func (f *function) explainState(record *result.Record) {
	if !f.inconsistent {
		return
	}
	record.Warnings = nil
	record.Diagnoses = slices.DeleteFunc(record.Diagnoses, func(n result.Note) bool { return n.Cause != "" })
	record.Faults = []result.Fault{{
		ID: string(mistake.StaleState), Cause: mistake.StaleState.Wrong(),
		Text: "I" + inconsistency[1:] + ". The input below may fail only after other calls.",
	}}
	// Such a failure resists shrinking, but what follows the wrong answer cannot be its cause.
	example := record.Counterexample
	if file, err := dungeon.Parse([]byte(example.Input)); err == nil && record.Verdict == verdict.WA {
		cut := verdict.NewCertifiedTest(file[:example.Dungeon]...)
		got := strings.SplitAfter(example.Got, "\n")
		example.Input, example.Expected, example.Got = string(cut.Input), string(cut.Expected), strings.Join(got[:min(len(got), example.Dungeon)], "")
		example.Cells = geometry.TotalCells(cut.Dungeons)
	}
}

// panicSite lists the solver's own frames, innermost last, while a panic unwinds.
func panicSite() []byte {
	var callers [32]uintptr
	const skipped = 3 // Callers, panicSite and the deferred function
	frames := runtime.CallersFrames(callers[:runtime.Callers(skipped, callers[:])])
	var lines []string
	for frame, more := frames.Next(); more && !strings.Contains(frame.Function, "/dungeontest."); frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			lines = append(lines, fmt.Sprintf("%s:%d", frame.File, frame.Line))
		}
	}
	slices.Reverse(lines)
	return []byte(strings.Join(lines, "\n"))
}
