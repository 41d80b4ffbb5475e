package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// explainProgram adds what can be learnt from a built program besides its verdict. failure is nil for AC.
func (c *Checker) explainProgram(ctx context.Context, s Submission, source *patch.Source, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	sanitized := c.newSanitizer(ctx, s)
	defer sanitized.close()
	switch p := c.Site.Problem(); {
	case failure == nil:
		if note := diagnose.Brittleness(ctx, j.Solution, p); note != nil {
			record.Warn(*note)
		}
	case !blameOtherProblem(ctx, j.Solution, source, failure, record):
		subject := explain.Subject{Judge: j, Files: c.Files(), Source: source, Language: j.Solution.(*verdict.Process).Program.Language}
		c.explainFailure(ctx, s, subject, sanitized, failure, record)
		warnOfOtherForm(ctx, j.Solution, p, record)
	}
	if c.Sanitize {
		j.Report("sanitizing", 1)
		c.sanitize(ctx, sanitized, failure, record)
	}
}

func (c *Checker) explainFailure(ctx context.Context, s Submission, subject explain.Subject, sanitized *sanitizer, failure *judge.Failure, record *result.Record) {
	j := subject.Judge
	program := j.Solution.(*verdict.Process)
	if !failure.Verdict.IsCost() {
		subject.Sanitize = sanitized.forDiagnosis(ctx, record)
	}
	switch {
	case !c.Fix:
	case !repair.CanRepair(subject.Language):
		record.NoFix = "there is repair only for C, C++, Go, Java and Python source"
	case subject.Source == nil || len(subject.Source.Bytes) > largestSource:
		record.NoFix = "none was looked for in a source of over 64 KB"
	default:
		v := c.newVerifier(s, subject, sanitized)
		v.original.unedited = program.Program
		defer v.close()
		subject.Repair = func(ctx context.Context, first *repair.Failure) repair.Result {
			v.first = first
			build := func(ctx context.Context, text string, flags []string) (*lang.Program, error) {
				return c.buildLike(ctx, s, program.Program, text, flags)
			}
			return repair.Search(ctx, repair.Job{
				Text: subject.Source.Text, Failure: first, Verify: v.verify, Sift: repair.Sifting(program, build, c.Jobs), Time: c.FixTime,
				Progress: func(stage string, done float64) { j.Report(string(first.Verdict)+": "+stage, done) },
			})
		}
	}
	explain.Faults(ctx, subject, failure, record)
}

// largestSource is the most that is searched for a fix. A larger one, up to largestRead, still gets its lines named.
const largestSource, largestRead = 64 << 10, 1 << 20

// readSource returns nil if there is no source to read. The build reports why.
func readSource(s Submission) *patch.Source {
	info, err := os.Stat(s.Path)
	if err != nil || !lang.IsSource(s.Path) || !info.Mode().IsRegular() || info.Size() > largestRead {
		return nil
	}
	text, err := os.ReadFile(s.Path)
	if err != nil {
		return nil
	}
	return patch.NewSource(filepath.Base(s.Path), text)
}

// buildLike builds other text with the recipe that made the original.
func (c *Checker) buildLike(ctx context.Context, s Submission, original *lang.Program, text string, flags []string) (*lang.Program, error) {
	return lang.Build(ctx, c.Pool, s.Path, lang.Options{
		Text: []byte(text), Like: original, Flags: slices.Concat(c.Flags, flags), Judge: c.Site.Name, Unconfined: c.Unconfined,
	})
}
