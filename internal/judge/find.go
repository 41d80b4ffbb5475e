package judge

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// lookAhead is how many files may be done while an earlier one is still running.
const lookAhead = 64

// FindFailure runs the solution on the files, and counts the work in record. It returns the
// first failure, or nil for AC. Files run in parallel, but their findings are taken in order, so
// the result is that of a single job. A presentation error counts only if no later file fails.
func (j *Judge) FindFailure(ctx context.Context, files []*plan.File, record *result.Record) (*Failure, error) {
	record.Verdict, record.Seed = verdict.AC, j.Seed
	var running errgroup.Group
	running.SetLimit(max(j.Jobs, 1))
	ctx, cancel := context.WithCancel(ctx)
	began, inOrder := time.Now(), make(chan chan *finding, lookAhead)
	defer func() {
		for cancel(); <-inOrder != nil; { // until the runs under way have ended
		}
	}()
	go func() {
		defer close(inOrder)
		for i := 0; ctx.Err() == nil && (i < len(files) || time.Since(began) < j.Budget); i++ {
			done := make(chan *finding, 1)
			inOrder <- done
			running.Go(func() error {
				if i < len(files) {
					done <- j.runFile(ctx, files[i])
				} else {
					done <- j.runFile(ctx, plan.Fresh(j.Seed, i-len(files), j.maxSide()))
				}
				return nil
			})
		}
		_ = running.Wait() // errors are in the findings
	}()

	var presentation *Failure
	for done := range inOrder {
		found := <-done
		if found.err != nil {
			return nil, found.err
		}
		found.addTo(record)
		if found.isDecisive() {
			return found.failure, nil
		}
		if presentation == nil {
			presentation = found.failure
		}
		share := float64(record.Files) / float64(len(files))
		if j.Budget > 0 {
			share = min(share, float64(time.Since(began))/float64(j.Budget))
		}
		j.Report("judging", share)
	}
	return presentation, ctx.Err()
}

// A finding is what one file of the plan showed.
type finding struct {
	failure  *Failure
	warnings []result.Note
	dungeons int
	cpu      time.Duration
	memory   int64
	err      error
}

func (f *finding) isDecisive() bool {
	return f.err != nil || f.failure != nil && f.failure.Verdict != verdict.PE
}

func (f *finding) addTo(record *result.Record) {
	record.Files++
	record.Dungeons += f.dungeons
	record.CPUMillis = max(record.CPUMillis, int64((f.cpu+time.Millisecond-1)/time.Millisecond))
	record.MemoryKiB = max(record.MemoryKiB, f.memory>>10)
	for _, warning := range f.warnings {
		record.Warn(warning)
	}
}
