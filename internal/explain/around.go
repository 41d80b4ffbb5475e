package explain

import (
	"context"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// stepAround names faults without an edit. It runs the program so that each does not show, and looks for the next.
func (s Subject) stepAround(ctx context.Context, text string, failure *repair.Failure) (causes diagnose.Findings) {
	if s.Judge.ShrinkTime == 0 {
		return nil // no cause was looked for
	}
	s.Sanitize = nil // that build has no workarounds
	if causes = located(failure.Findings); len(causes) == 0 {
		return diagnose.Unexplained()
	}
	for latest, exact := causes, true; ctx.Err() == nil; {
		next := slices.IndexFunc(latest, func(f diagnose.Finding) bool { return f.Workaround != nil })
		if next < 0 {
			break
		}
		exact = exact && latest[next].Certain && !latest[next].Mistake.NeedsRewrite()
		s = s.with(latest[next].Workaround, failure)
		if failure = s.examine(ctx, text); failure == nil {
			break
		}
		latest = slices.DeleteFunc(located(failure.Findings), func(f diagnose.Finding) bool {
			// After a rough workaround, a symptom may be the same fault in another guise.
			return f.Mistake.IsSymptom() && !exact || isTold(f, causes)
		})
		if exact && len(failure.Findings.Causes()) == 0 {
			latest = diagnose.Unexplained()
		}
		causes = append(causes, latest...)
	}
	return causes
}

func isTold(f diagnose.Finding, told diagnose.Findings) bool {
	return slices.ContainsFunc(told, func(earlier diagnose.Finding) bool {
		return earlier.Mistake == f.Mistake || earlier.Mistake.NeedsRewrite() && f.Mistake.NeedsRewrite()
	})
}

// located returns the causes, with the line of a crash or a bad index where that is the place to look.
func located(findings diagnose.Findings) diagnose.Findings {
	showAtTheirLine := []mistake.ID{
		mistake.Bounds, mistake.WrongSide, mistake.SmallArray, mistake.SmallQueue, mistake.StaleState, mistake.MissesEnd, mistake.Unknown,
	}
	badAccess := slices.IndexFunc(findings, func(f diagnose.Finding) bool { return f.Mistake == mistake.BadAccess })
	causes := findings.Causes()
	for i, f := range causes {
		switch {
		case f.Mistake == mistake.StaleState && !f.Certain && badAccess >= 0: // an overrun carries things over, whatever is reset
			causes[i] = findings[badAccess]
		case f.Lines == nil && slices.Contains(showAtTheirLine, f.Mistake):
			causes[i].Lines = findings.Lines()
		}
	}
	return causes
}

// with returns the subject whose judge runs the solution of the failure under one more workaround.
func (s Subject) with(w *diagnose.Workaround, failure *repair.Failure) Subject {
	p := failure.Test.Problem
	if w.Alone {
		p = p.OneToAFile()
		s.Files = singles(p, s.Files)
	}
	s.Judge.Report("looking for more faults", 1)
	s.Judge = s.Judge.For(w.Wrap(p, failure.Solution))
	s.Judge.Problem = p
	return s
}

// singles takes a few dungeons of each file, since each will cost a run.
func singles(p *problem.Problem, files []*plan.File) (taken []*plan.File) {
	const mostRuns = 80
	var dungeons []*dungeon.Dungeon
	for _, file := range files {
		count := min(len(file.Dungeons), 2+len(file.Dungeons)/25, 6)
		for i := range count {
			dungeons = append(dungeons, file.Dungeons[i*len(file.Dungeons)/count])
		}
	}
	count := min(len(dungeons), mostRuns)
	for i := range count {
		taken = append(taken, &plan.File{Test: verdict.TestOf(p, dungeons[i*len(dungeons)/count])})
	}
	return taken
}

// examine judges, shrinks and diagnoses. It returns nil if the solution passes, or cannot be judged.
func (s Subject) examine(ctx context.Context, text string) *repair.Failure {
	record, failure, err := s.Judge.Examine(ctx, s.Files)
	if err != nil || failure == nil || ctx.Err() != nil {
		return nil
	}
	return s.Diagnose(ctx, text, failure, record)
}
