package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Repair searches, for up to FixTime, for a small edit that mends the failure in a record from
// Check. It sets the record's Fix or NoFix. If ctx ends, it keeps what was found.
func (c *Checker) Repair(ctx context.Context, s Submission, record *result.Record, progress Progress) {
	if c.FixTime == 0 || record.Counterexample == nil {
		return
	}
	if !repair.CanRepair(record.Language) {
		record.NoFix = "there is repair only for C, C++, Go, Java and Python source"
		return
	}
	source, err := os.ReadFile(s.Path)
	var original *verdict.Process
	if err == nil {
		original, err = c.build(ctx, s, false)
	}
	if err != nil {
		record.NoFix = "the search did not start: " + strings.SplitN(err.Error(), "\n", 2)[0]
		return
	}
	defer func() { _ = original.Program.Close() }() // a leftover is removed when the process ends

	v := &verifier{Checker: c, original: s, source: source, sanitizes: record.Language == "C" || record.Language == "C++"}
	v.blamesUndefined = slices.ContainsFunc(record.Diagnoses, func(note result.Note) bool { return note.ID == "undefined-behaviour" && note.Cause != "" })
	v.fresh = sync.OnceValue(func() []*plan.File { return freshFiles(c.Site, c.Seed) })
	record.Fix, record.NoFix = repair.Search(ctx, repair.Problem{
		Name: filepath.Base(s.Path), Source: source, Record: record, Program: original, Verify: v.verify,
		Build: func(ctx context.Context, text string, flags []string) (*lang.Program, error) {
			return lang.Build(ctx, c.Pool, s.Path, lang.Options{
				Text: []byte(text), Like: original.Program, Flags: slices.Concat(c.Flags, flags), Judge: c.Site.Name, Unconfined: c.Unconfined,
			})
		},
		MaxSide: c.Site.Problem().Most.LongestSide(), Jobs: max(c.Jobs, 1), Progress: progress,
	}, c.FixTime)
	for i := range record.Diagnoses {
		if record.Fix != nil && record.Fix.Complete {
			record.Diagnoses[i].Guess = "" // the fix knows better
		}
	}
}
