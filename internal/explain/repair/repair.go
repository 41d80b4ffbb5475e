// Package repair searches for a small edit that makes a failing solution right.
//
// Package edit proposes candidates, and package trial runs them in bulk on small tests.
// That only sifts. A fix is offered when its text, built the ordinary way, passes [Problem.Verify].
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Problem is a failing solution, and the means to build and judge other versions of it.
type Problem struct {
	Name    string // of the source, for the diff
	Source  []byte
	Record  *result.Record   // with the counterexample
	Program *verdict.Process // as it was built
	Build   trial.Builder
	// Verify judges a source the ordinary way: on the dungeons first, then on everything.
	Verify func(ctx context.Context, source []byte, first []*dungeon.Dungeon, effort Effort) (Ruling, error)

	MaxSide, Jobs int
	Progress      func(stage string, done float64)
}

// An Effort tells Verify what is expected of a source.
type Effort int

// The efforts.
const (
	Speculative Effort = iota // it will probably fail at once
	Hopeful                   // it will probably pass, so slow checks should start early
	Shrinking                 // it will fail, and a small counterexample is wanted
)

// A Ruling is what Verify found.
type Ruling struct {
	Record *result.Record
	// Started is set once it has passed the first dungeons, even if the rest is cut short.
	Started bool
	// Failed are the dungeons of the file that it failed on.
	Failed []*dungeon.Dungeon
	// Rejected is set for an AC that is no fix, such as one with a new sanitizer report.
	// Doubtful is set for one with an old warning, which another fix might clear.
	Rejected, Doubtful bool
	// Verified names what an AC passed.
	Verified string
}

// Limits of the search.
const (
	mostChangedLines = 6
	mostSteps        = 3
	largestSource    = 64 << 10
)

// CanRepair reports whether a language, named as in a record, has repair.
func CanRepair(language string) bool {
	return slices.Contains(syntax.Languages, syntax.Language(language))
}

// A search is the state of one call of Search.
type search struct {
	Problem
	source   source
	deadline time.Time
	length   time.Duration

	mu    sync.Mutex
	tried int
	// doubtful is a complete fix that is kept while a better one is looked for.
	doubtful *result.Fix
	// unverified was being verified when the search ended.
	unverified, partial *result.Fix
}

// Search looks for a fix until it finds one, the time is up or ctx ends. Without one, it says why.
func Search(ctx context.Context, p Problem, limit time.Duration) (fix *result.Fix, noFix string) {
	if len(p.Source) > largestSource {
		return nil, fmt.Sprintf("none was looked for in a source of over %d KB", largestSource>>10)
	}
	s := &search{Problem: p, source: decode(p.Source), deadline: time.Now().Add(limit), length: limit}
	limited, cancel := context.WithDeadline(ctx, s.deadline)
	defer cancel()
	fix, err := s.mend(limited, &version{text: s.source.text, record: p.Record}, s.deadline)
	if fix = cmp.Or(fix, s.doubtful, s.partial, s.unverified); fix != nil {
		return fix, ""
	}
	tried := humanize.Comma(int64(s.tried))
	switch {
	case ctx.Err() != nil:
		return nil, "the search was interrupted after " + tried + " edits"
	case limited.Err() != nil:
		return nil, fmt.Sprintf("none of the %s edits tried in %v (--fix-time) mends it", tried, limit)
	case err != nil && !errors.Is(err, trial.ErrNoBatch):
		return nil, "the search failed: " + strings.SplitN(err.Error(), "\n", 2)[0]
	}
	return nil, "none of " + tried + " small edits mends it"
}

func (s *search) count(candidates int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tried += candidates
	s.Progress(fmt.Sprintf("seeking a fix, %s edits", humanize.Comma(int64(s.tried))), 1-float64(time.Until(s.deadline))/float64(s.length))
}
