package diagnose

import (
	"bytes"
	"context"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Brittleness tries a right solution on the one departure from the format that is known from
// published test files: no newline after the last line. It returns a warning, or nil.
func Brittleness(ctx context.Context, solution verdict.Solution, p *problem.Problem) *result.Note {
	if !p.HasStandardInput() {
		return nil
	}
	test := *plan.SampleOf(p).Test
	test.Input = bytes.TrimSuffix(test.Input, []byte("\n"))
	if run, err := test.Try(ctx, solution, 1); err != nil || run.Verdict == verdict.AC {
		return nil
	}
	return &result.Note{ID: "brittle", Text: `it fails if no newline follows "0 0 0", as in some published tests`}
}
