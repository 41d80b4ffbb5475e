// Package edit proposes the small edits that might mend a solution, likeliest first.
package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// An Edit replaces bytes of the source.
type Edit struct {
	Start, End int
	Text       string
	Role       Role
}

// A Role says what sort of text an edit puts in.
type Role int

// The roles.
const (
	Replacement  Role = iota
	NewStatement      // between two statements of a block
	Include           // a header that another edit needs
)

// A Candidate is one or more edits that belong together.
type Candidate struct {
	Edits []Edit // in order, and apart
	// Cost is low for a small, natural edit of a common slip. A plain slip costs about 1.
	Cost   float64
	Change string // what to do, such as "change `<` to `<=`"
	// Mistake is the kind that it undoes, if it makes the program right.
	Mistake mistake.ID
	// Statement is the one that must run for the first edit to matter.
	Statement *syntax.Statement
	// Evident says that the source alone shows the slip. Another fault may keep any run from showing it.
	Evident bool
}

// Apply returns the text after the edits. A line that a deletion leaves blank goes too.
func Apply(text string, edits []Edit) string {
	for _, e := range slices.Backward(edits) {
		lineStart := strings.LastIndexByte(text[:e.Start], '\n') + 1
		rest, _, ended := strings.Cut(text[e.End:], "\n")
		if e.Text == "" && ended && strings.TrimSpace(text[lineStart:e.Start]+rest) == "" {
			e.Start, e.End = lineStart, e.End+len(rest)+1
		}
		text = text[:e.Start] + e.Text + text[e.End:]
	}
	return text
}

// Clues are what is known about the failure.
type Clues struct {
	Problem  *problem.Problem // or nil for Dungeon Master
	Suspects []mistake.ID     // whose candidates cost less
	Lines    []int            // that a sanitizer or a traceback named
	// The size of the counterexample, or 0 where it is not known, and the judge's largest side.
	Dungeons, LongestSide, Cells, MaxSide int
}

// Propose returns the candidates for the code that main reaches, cheapest first.
// It returns none if ctx ends first.
func Propose(ctx context.Context, f *syntax.File, clues Clues) []*Candidate {
	p := &proposer{facts: gatherFacts(f, cmp.Or(clues.Problem, problem.Default())), clues: clues, byEdits: map[string]*Candidate{}}
	whole := []*syntax.Statement{f.Root}
	run(ctx, p, p.tokens, wrongOperator, sameSlipInBounds, wrongConstant, wrongLetter, wrongName, offByOne, wrongEndOfQueue, stepInArgument)
	run(ctx, p, p.tokens, tooSmall, shortMemset, newlineAsCell, startsBeforeTheGrid)
	run(ctx, p, whole, wrongMoveTable, wrongWording, debuggingOutput, localFile, endsInOtherOrder)
	run(ctx, p, p.toGrid[:min(len(p.toGrid), 1)], missingRead)
	run(ctx, p, p.toGrid, oneDungeon, missingEndTest, leftoverCode)
	run(ctx, p, p.variables, stackForQueue, vectorForQueue, marksInAList, missingGlobal, missingNumber, restartedCounter)
	run(ctx, p, p.statements, swappedNames, wrongJump, missingBreak, depthWhenTrapped, missingReturn, laterArrivals, sharedRows, narrowType, halfReset)
	run(ctx, p, p.statements, surplusStatement, misplacedStatement, sharedCounter, counterOfCells, surplusTest, missingTest, unguardedCell)
	run(ctx, p, p.statements, unguardedMoves, secondSteps, exitTestAmongMoves, indicesInOtherOrder, unsavedCoordinate)
	run(ctx, p, p.tuples, repeatedCoordinate)
	run(ctx, p, p.places, missingReset, missingCall, missingMark, missingJump, missingAssignment, thirdOfAKind, missingCopy)
	if ctx.Err() != nil {
		return nil
	}
	slices.SortStableFunc(p.candidates, func(a, b *Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	return p.candidates
}

// run applies operators, each of which undoes one kind of slip. An operator looks at a
// bounded part of the source around its item, which keeps the whole linear.
func run[T any](ctx context.Context, p *proposer, items []T, operators ...func(*proposer, T)) {
	for _, operator := range operators {
		for _, item := range items {
			if ctx.Err() != nil {
				return
			}
			operator(p, item)
		}
	}
}
