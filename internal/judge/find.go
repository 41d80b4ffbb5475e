package judge

import (
	"context"
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// lookAhead is how many files may be done while an earlier one is still running.
const lookAhead = 64

// FindFailure runs the solution on the files, and counts the work in record. It returns the
// first failure, or nil for AC. A presentation error counts only if no later file fails.
// The user's own tests are all run and listed, even after a failure.
func (j *Judge) FindFailure(ctx context.Context, files []*plan.File, record *result.Record) (*Failure, error) {
	record.Verdict, record.Seed = verdict.AC, j.Seed
	all, began, next := new(finding), time.Now(), 0
	for found := range j.findings(ctx, files, began) {
		if found.err != nil {
			return nil, found.err
		}
		found.addTo(record)
		all.fail(found.failure)
		if next++; all.isDecisive() && !slices.ContainsFunc(files[min(next, len(files)):], isOwn) {
			return all.failure, nil
		}
		share := float64(next) / float64(len(files))
		if j.Budget > 0 {
			share = min(share, float64(time.Since(began))/float64(j.Budget))
		}
		j.Report("judging", share)
	}
	return all.failure, ctx.Err()
}

func isOwn(file *plan.File) bool { return file.Own }

// findings yields what each file showed. The first run past a limit stops all others,
// so that it can be confirmed and shrunk with the machine to itself.
func (j *Judge) findings(ctx context.Context, files []*plan.File, began time.Time) iter.Seq[*finding] {
	return func(yield func(*finding) bool) {
		var overrun *finding
		next := 0
		for found := range j.runFiles(ctx, files, next, began, j.ShrinkTime > 0) {
			if found.overrun != nil {
				overrun = found
				break
			}
			if next++; !yield(found) {
				return
			}
		}
		if overrun == nil {
			return
		}
		if j.confirmOverrun(ctx, overrun); overrun.isDecisive() {
			if next++; !yield(overrun) {
				return
			}
		}
		for found := range j.runFiles(ctx, files, next, began, false) {
			if found.warnings = append(found.warnings, overrun.warnings...); !yield(found) {
				return
			}
		}
	}
}

// runFiles runs the files from the given one on, then fresh ones until the budget is spent.
// They run in parallel but their findings come in order, so the result is that of a single job.
func (j *Judge) runFiles(ctx context.Context, files []*plan.File, first int, began time.Time, stopAtOverrun bool) iter.Seq[*finding] {
	return func(yield func(*finding) bool) {
		ctx, cancel := context.WithCancel(ctx)
		inOrder := make(chan chan *finding, lookAhead)
		defer func() {
			cancel()
			for done := range inOrder {
				<-done // no run may outlive the call
			}
		}()
		go func() {
			defer close(inOrder)
			var running sync.WaitGroup
			defer running.Wait()
			var overran atomic.Bool
			slots := make(chan struct{}, max(j.Jobs, 1))
			for i := first; i < len(files) || time.Since(began) < j.Budget; i++ {
				if slots <- struct{}{}; ctx.Err() != nil || overran.Load() {
					return
				}
				found, done := &finding{stopAtOverrun: stopAtOverrun}, make(chan *finding, 1)
				inOrder <- done
				running.Go(func() {
					j.runNth(ctx, files, i, found)
					if found.overrun != nil {
						overran.Store(true)
					}
					done <- found
					<-slots
				})
			}
		}()
		for done := range inOrder {
			if !yield(<-done) {
				return
			}
		}
	}
}

func (j *Judge) runNth(ctx context.Context, files []*plan.File, n int, found *finding) {
	defer Recover(&found.err)
	if n < len(files) {
		found.file = files[n]
	} else {
		found.file = plan.Fresh(j.problem(), j.Seed, n-len(files))
	}
	j.runFile(ctx, found.file, found)
}

// A finding is what one file showed.
type finding struct {
	file     *plan.File
	failure  *Failure
	warnings []result.Note
	dungeons int
	cpu      time.Duration
	memory   int64
	err      error

	// With stopAtOverrun, the first run past a limit ends the file, and is left unconfirmed in overrun.
	stopAtOverrun bool
	overrun       *Failure
}

// fail keeps the first failure, but lets any other replace a presentation error.
func (f *finding) fail(failure *Failure) {
	if f.failure == nil || failure != nil && f.failure.Verdict == verdict.PE && failure.Verdict != verdict.PE {
		f.failure = failure
	}
}

func (f *finding) isDecisive() bool {
	return f.err != nil || f.overrun != nil || f.failure != nil && f.failure.Verdict != verdict.PE
}

func (f *finding) addTo(record *result.Record) {
	millis := int64((f.cpu + time.Millisecond - 1) / time.Millisecond)
	record.Files++
	record.Dungeons += min(f.dungeons, len(f.file.Dungeons))
	record.CPUMillis, record.MemoryKiB = max(record.CPUMillis, millis), max(record.MemoryKiB, f.memory>>10)
	for _, warning := range f.warnings {
		record.Warn(warning)
	}
	if f.file.Own {
		test := result.TestResult{Name: f.file.Name, Verdict: verdict.AC, CPUMillis: millis}
		if f.failure != nil {
			test.Verdict = f.failure.Verdict
		}
		record.Tests = append(record.Tests, test)
	}
}
