package diagnose

import (
	"context"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Misreading returns a way around a failure that comes from how the program reads the file, or its end. Otherwise it returns nil.
func Misreading(ctx context.Context, solution verdict.Solution, test *verdict.Test, run verdict.Result) *Workaround {
	l := &lab{space: space{test.Problem}, ctx: ctx, solution: solution, test: test, run: run}
	if findings := l.first(probeLayout, probeEnding); findings != nil {
		return findings[0].Workaround
	}
	return nil
}
