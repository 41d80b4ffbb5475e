// Package edit proposes the small edits that might mend a solution, likeliest first.
package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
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
	Change string // what it does, such as "change < to <="
	// Mistake is the kind that it undoes.
	Mistake mistake.ID
	// Statement is the one that must run for the first edit to matter.
	Statement *syntax.Statement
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

// Clues are what is known about the failure. They only set the order.
type Clues struct {
	Suspects []mistake.ID // whose candidates cost less
	Lines    []int        // that a sanitizer or a traceback named
	// The size of the counterexample, and the judge's largest side.
	LongestSide, Cells, MaxSide int
}

// An operator proposes the edits that undo one kind of slip.
type operator struct {
	propose func(*proposer)
	undoes  mistake.ID
}

var operators = []operator{
	{wrongOperator, mistake.WrongOperator},
	{sameSlipInBounds, mistake.WrongTest},
	{wrongConstant, mistake.WrongValue},
	{wrongMoveTable, mistake.Moves},
	{wrongName, mistake.WrongName},
	{swappedNames, mistake.WrongName},
	{offByOne, mistake.WrongValue},
	{wrongJump, mistake.WrongJump},
	{wrongEndOfQueue, mistake.StackForQueue},
	{wrongOutput, mistake.Wording},
	{debuggingOutput, mistake.DebugOutput},
	{surplusStatement, mistake.SurplusStatement},
	{misplacedStatement, mistake.MisplacedStatement},
	{sharedCounter, mistake.CountsCells},
	{surplusTest, mistake.WrongTest},
	{missingTest, mistake.MissingTest},
	{missingReset, mistake.StaleState},
	{missingMark, mistake.Marks},
	{missingStatement, mistake.MissingStatement},
	{tooSmall, mistake.SmallNumber},
	{narrowType, mistake.NarrowType},
	{shortMemset, mistake.PartialReset},
	{sharedRows, mistake.SharedRows},
	{marksInAList, mistake.MarksInList},
}

// Propose returns the candidates for a file, cheapest first. It returns none if ctx ends first.
func Propose(ctx context.Context, f *syntax.File, clues Clues) []*Candidate {
	p := &proposer{File: f, ctx: ctx, clues: clues, byEdits: map[string]*Candidate{}}
	p.facts = gatherFacts(f)
	for _, op := range operators {
		p.discount, p.undoes = 0, op.undoes
		if slices.Contains(clues.Suspects, op.undoes) {
			p.discount = 0.3
		}
		op.propose(p)
		if ctx.Err() != nil {
			return nil
		}
	}
	slices.SortStableFunc(p.candidates, func(a, b *Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	return p.candidates
}
