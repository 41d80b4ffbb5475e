package check

// This file finds out that a solution was written for another built-in problem.

import (
	"context"
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// foreignSlack cuts short the runs on another problem's input, on which a program often loops.
const foreignSlack = 0.15

// blameOtherProblem reports whether the program solves another problem, and then makes that its one fault.
// Only a program that shows no sign of knowing the problem at hand is given another's input.
func blameOtherProblem(ctx context.Context, program verdict.Solution, source *patch.Source, failure *judge.Failure, record *result.Record) bool {
	p := failure.Test.Problem
	usesItsWords := source != nil && p.HasWordsIn(source.Text)
	if usesItsWords || failure.Unread || follows(ctx, program, p) {
		return false
	}
	other := solvedInstead(ctx, program, p, problem.Names())
	if other == nil {
		return false
	}
	const m = mistake.OtherProblem
	record.Diagnoses = []result.Note{{ID: string(m), Cause: m.Wrong(), Text: "it is right on the sample of " + other.ID + ", and on two more of its inputs"}}
	record.Faults = []result.Fault{{
		ID: string(m), Cause: m.Wrong(),
		Text: fmt.Sprintf("It looks written for %s (%s): check it with --problem %[1]s.", other.ID, other.Name),
	}}
	return true
}

// warnOfOtherForm is for Dungeon Master, whose two forms differ in how a file ends.
func warnOfOtherForm(ctx context.Context, program verdict.Solution, p *problem.Problem, record *result.Record) {
	isOfTheEnd := func(f result.Fault) bool {
		return f.ID == string(mistake.OneDungeon) || f.ID == string(mistake.MissesEnd)
	}
	if !p.IsDungeonMaster() || !slices.ContainsFunc(record.Faults, isOfTheEnd) {
		return
	}
	if other := solvedInstead(ctx, program, p, []string{"dungeon", "luogu"}); other != nil {
		record.Warn(result.Note{ID: string(mistake.OtherProblem), Text: fmt.Sprintf("it may be written for %s (%s): see --problem %[1]s", other.ID, other.Name)})
	}
}

// follows reports whether the program reads the problem's input: some answer is right, or all are off by as much.
func follows(ctx context.Context, program verdict.Solution, p *problem.Problem) bool {
	var offsets []dungeon.Answer
	for _, test := range plan.Telling(p) {
		run, err := test.Try(ctx, program, foreignSlack)
		claims := run.Claims()
		switch {
		case err != nil || slices.Equal(claims, test.Answers):
			return true
		case run.Verdict.IsCost():
			return false
		case len(claims) == len(test.Answers):
			offsets = append(offsets, claims[0]-test.Answers[0])
		}
	}
	return len(offsets) > 1 && slices.Min(offsets) == slices.Max(offsets)
}

// solvedInstead returns the first of the named problems, but for p, whose telling tests the program passes.
func solvedInstead(ctx context.Context, program verdict.Solution, p *problem.Problem, names []string) *problem.Problem {
	fails := func(test *verdict.Test) bool {
		run, err := test.Try(ctx, program, foreignSlack)
		return err != nil || run.Verdict != verdict.AC
	}
	for _, name := range names {
		if other := problem.Builtin(name); name != p.ID && !slices.ContainsFunc(plan.Telling(other), fails) {
			return other
		}
	}
	return nil
}
