package judge

import (
	"context"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// lookAhead is how many files may be done while an earlier one is still running.
const lookAhead = 64

// sweep examines files in parallel but takes their findings in order, so that the
// failure and the counts are those of a single job. A presentation error does not
// end it: a wrong answer further on would be the truer verdict.
func (j *Judge) sweep(ctx context.Context, files []*plan.File, record *result.Record) (*Failure, error) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	began := time.Now()
	inOrder := make(chan chan *finding, lookAhead)
	running.Go(func() {
		defer close(inOrder)
		slots := make(chan struct{}, max(j.Jobs, 1))
		for i := 0; i < len(files) || time.Since(began) < j.Budget; i++ {
			done := make(chan *finding, 1)
			if !send(ctx, slots, struct{}{}) || !send(ctx, inOrder, done) {
				return
			}
			running.Go(func() {
				defer func() { <-slots }()
				if i < len(files) {
					done <- j.examine(ctx, files[i])
				} else {
					done <- j.examine(ctx, plan.Fresh(j.Seed, i-len(files), j.maxSide()))
				}
			})
		}
	})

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

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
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
