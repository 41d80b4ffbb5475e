// Package bugs models the known mistakes in solutions to Dungeon Master.
//
// There is one program, written the way a contestant writes it, with global arrays
// that live for the whole file. A model switches on one quirk of that program.
// Scoring tests and diagnosing a solution use the same models.
package bugs

import (
	"context"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Kind groups models by the part of the program that is at fault.
type Kind string

// The kinds.
const (
	Output   Kind = "output"
	State    Kind = "state"
	Moves    Kind = "moves"
	Search   Kind = "search"
	Capacity Kind = "capacity"
	Cost     Kind = "cost"
	Reading  Kind = "reading"
)

// A Model is a solution with one known bug.
type Model struct {
	ID      string
	Kind    Kind
	Mistake string // one sentence, starting with "It"
	// Makes is the mistake in general, which has the remedy.
	Makes  mistake.ID
	quirks quirks
}

// All returns every model.
func All() []*Model { return slices.Clone(catalogue) }

// Right returns the program with no quirk.
func Right() *Model { return &Model{ID: "right"} }

// MarshalText makes a model appear in JSON as its ID.
func (m *Model) MarshalText() ([]byte, error) { return []byte(m.ID), nil }

// Run implements [verdict.Solution]. It counts steps instead of time, so its
// outcome is the same on every machine.
func (m *Model) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	if err := ctx.Err(); err != nil {
		return verdict.Outcome{}, err
	}
	return newProgram(m.quirks, input, slack).run(), nil
}

// CaughtBy reports whether a judge would reject the model on the test.
func (m *Model) CaughtBy(test *verdict.Test) bool {
	if readsItself(test) {
		return test.Judge(newProgram(m.quirks, test.Input, 1).run()).Verdict != verdict.AC
	}
	claims, finished := m.Claims(test)
	return !finished || !slices.Equal(claims, test.Answers)
}

// readsItself reports whether the test is one file in the text that the model reads and writes.
func readsItself(test *verdict.Test) bool {
	p := test.Problem
	return p.IsDungeonMaster() && !p.Flat() && p.Cases != problem.Count && len(test.Mazes) <= p.MaxCases
}

// Claims returns the answers that the model gives to a test of any problem, as they would be read from that problem's output.
func (m *Model) Claims(test *verdict.Test) (claims []dungeon.Answer, finished bool) {
	if readsItself(test) {
		outcome := newProgram(m.quirks, test.Input, 1).run()
		return test.Claims(outcome.Stdout), outcome.Stopped == ""
	}
	if !m.AppliesTo(test.Problem) || test.HasSameCell() {
		return test.Answers, true
	}
	quirks := m.quirks
	quirks.flat = test.Problem.Flat()
	outcome := newProgram(quirks, dungeon.Format(test.Dungeons...), 1).run()
	return test.Resolve(problem.Default().Claims(outcome.Stdout)), outcome.Stopped == ""
}

// AppliesTo is false if the bug lies in text or in levels that the problem does not have.
func (m *Model) AppliesTo(p *problem.Problem) bool {
	switch {
	case p.Flat() && slices.Contains(ofLevels, m.ID):
		return false
	case m.quirks.oneLetterARow:
		return p.Letters.Start != "" && p.Letters.Exit != ""
	}
	return m.Kind != Output && m.Kind != Reading || p.IsDungeonMaster() && p.Cases != problem.Count
}

// quirks are the ways in which the program can deviate. The zero value is right.
type quirks struct {
	// Reading.
	cellsByChar    bool // takes newlines for cells
	rowsByLine     bool // takes blank lines for rows
	oneLetterARow  bool // looks for E only in rows without S
	stopAtCube     bool // takes any three equal sides for the end
	firstOnly      bool
	answerTheZeros bool

	// State between dungeons.
	keepQueue, keepMarks, keepStartTime, keepFound, keepRock bool
	trustBorder                                              bool // no bounds check, and old cells stay
	clearedLevels                                            int  // if set, marks on later levels stay

	// Moves.
	moves       []dungeon.Point
	wrap        func(dungeon.Size, dungeon.Point) dungeon.Point // where a step off the grid lands
	bounds      func(dungeon.Size) dungeon.Size
	firstIndex  int
	flat        bool // it has no index for the level, so no mistake in one
	exitBlocked bool
	climbsRock  bool // changing level ignores rock

	// Search.
	stack                              bool
	priority                           func(minutes, toExit int) int
	marking                            marking
	extraMinutes                       int
	countPops, shareCounter, oneIsZero bool
	meet                               func(own int) int // searches from both ends, and computes the answer from one side's depth

	// Capacity.
	queueSlots, ringSlots, arraySide, infinity, callDepth int
	narrow                                                func(int) int

	// Output.
	escaped, trapped string // formats, if not the right ones
	singular, debug  bool
}

// A marking is a way to keep cells from being searched twice.
type marking int

const (
	markOnPush  marking = iota
	markOnPop           // a cell can be queued many times, and each copy is searched
	markOnVisit         // on pop, skipping copies: with a stack, this is recursive DFS
	markIfShorter
	markInList
	markNever
)
