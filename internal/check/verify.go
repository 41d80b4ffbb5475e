package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A verifier judges edited versions of one submission, as a new check would. It must be closed.
type verifier struct {
	*Checker
	original  Submission
	subject   explain.Subject
	sanitized *sanitizer      // of the original
	first     *repair.Failure // of the original
	files     func() []*plan.File
	programs  []*lang.Program // which stay, since the search may come back to a version that fails
}

func (c *Checker) newVerifier(s Submission, subject explain.Subject, sanitized *sanitizer) *verifier {
	return &verifier{Checker: c, original: s, subject: subject, sanitized: sanitized, files: sync.OnceValue(c.verifyingFiles)}
}

func (v *verifier) close() {
	for _, program := range v.programs {
		_ = program.Close() // a leftover is removed when the process ends
	}
}

// verify is a [repair.Job.Verify].
func (v *verifier) verify(ctx context.Context, text string, first *verdict.Test, likely bool) (check repair.Check, err error) {
	edited := v.original
	edited.text = v.subject.Source.Encode(text)
	sanitized := v.newSanitizer(ctx, edited)
	var background errgroup.Group
	defer func() {
		sanitized.close()
		err = errors.Join(err, background.Wait())
	}()
	if likely && v.Jobs > 1 {
		background.Go(func() (err error) {
			defer judge.Recover(&err)
			v.files()
			_, _ = sanitized.build() // its user gets the result
			return nil
		})
	}

	program, err := v.build(ctx, edited, false)
	if _, failed := errors.AsType[*lang.CompileError](err); failed {
		return repair.Check{Unsound: true}, nil
	} else if err != nil {
		return check, err
	}
	v.programs = append(v.programs, program.Program)
	j, record := v.subject.Judge.For(program), new(result.Record)
	j.ShrinkTime = 0 // until the failure is asked about
	failure, err := j.FindFailure(ctx, []*plan.File{{Test: first}}, record)
	if failure == nil && err == nil {
		record, check.PassedFirst = new(result.Record), true
		failure, err = j.FindFailure(ctx, v.files(), record)
	}
	switch {
	case err != nil:
		return check, err
	case failure != nil:
		check.Overran = failure.Verdict.IsCost()
		check.Failed, check.Diagnose = failure.Test, func(ctx context.Context) (*repair.Failure, error) {
			return v.diagnose(ctx, edited, text, j, failure)
		}
		return check, nil
	}
	if note := diagnose.Brittleness(ctx, program, v.Site.Problem()); note != nil {
		record.Warn(*note)
	}
	describe(program, record)
	v.describePass(record, &check)
	v.checkUndefined(ctx, sanitized, text, &check)
	return check, ctx.Err()
}

func (v *verifier) diagnose(ctx context.Context, edited Submission, text string, j *judge.Judge, failure *judge.Failure) (*repair.Failure, error) {
	j.ShrinkTime = v.ShrinkTime
	record := new(result.Record)
	failure, err := j.Shrink(ctx, failure, record)
	if err != nil {
		return nil, err
	}
	subject := v.subject
	subject.Judge, subject.Sanitize = j, nil
	if failure.Verdict == verdict.RE { // otherwise the probes say enough to be worth no build
		sanitized := v.newSanitizer(ctx, edited)
		defer sanitized.close()
		subject.Sanitize = sanitized.forDiagnosis(ctx, record)
	}
	return subject.Diagnose(ctx, text, failure, record), nil
}

// describePass says what an accepted version passed, and no more.
func (v *verifier) describePass(record *result.Record, check *repair.Check) {
	warns := func(id string) bool {
		return slices.ContainsFunc(record.Warnings, func(n result.Note) bool { return n.ID == id })
	}
	check.Warnings, check.Unsound = record.Warnings, warns("flaky")
	check.Hides = warns("many-dungeons") && len(v.first.Test.Dungeons) > 1
	count := humanize.Comma(int64(record.Dungeons))
	switch p := v.Site.Problem(); {
	case warns("many-dungeons") || warns("slow-setup"):
		check.Verified = "it passes the files of a judge's size, but see the warning."
	case len(record.Tests) > 0:
		check.Verified = p.Sprintf("it passes all %s dungeons tried, your tests among them.", count)
	default:
		check.Verified = p.Sprintf("it passes all %s dungeons tried.", count)
	}
}

// checkUndefined adds what the sanitizers say of an accepted version. Undefined behaviour that
// the edit itself has makes it no fix. Elsewhere it may have lain behind the fault all along.
func (v *verifier) checkUndefined(ctx context.Context, sanitized *sanitizer, text string, check *repair.Check) {
	after, err := v.runSanitizer(ctx, sanitized)
	switch {
	case errors.Is(err, lang.ErrNoSanitizer):
		return
	case len(after) == 0 && err != nil:
		check.Verified += " But " + err.Error() + "."
		return
	case len(after) == 0:
		check.Verified += " The sanitizers report nothing."
		return
	}
	before, _ := v.runSanitizer(ctx, v.sanitized) // without its reports, all count as new
	source := v.subject.Source
	edited := source.Changed(source.Text, text)
	for _, report := range after {
		line := source.Line(text, report.Line)
		isOld := slices.ContainsFunc(before, func(old lang.SanitizerReport) bool {
			return old.Kind() == report.Kind() && (old.Line == line || slices.Contains(edited, old.Line) && slices.Contains(edited, line))
		})
		check.Unsound = check.Unsound || !isOld && slices.Contains(edited, line) && !isUnchanged(source.Text, text, report.Line)
		check.Hides = check.Hides || !isOld || slices.Contains(v.first.Findings.Lines(), line)
	}
	check.Verified = strings.TrimSuffix(check.Verified, ".") + ", but undefined behaviour remains."
	check.Warnings = append(check.Warnings, result.Note{ID: "undefined-behaviour", Text: fmt.Sprint("undefined behaviour remains: ", after[0])})
}

// isUnchanged reports whether a line of the edited text stands in the source too.
func isUnchanged(source, edited string, line int) bool {
	lines := strings.Split(edited, "\n")
	return line >= 1 && line <= len(lines) && strings.Contains(source, strings.TrimSpace(lines[line-1]))
}

func (v *verifier) runSanitizer(ctx context.Context, s *sanitizer) (reports []lang.SanitizerReport, err error) {
	for _, test := range append(sanitizingTests(v.Site.Problem(), v.files()), v.first.Test) {
		more, failed := s.run(ctx, test, 1.0/4)
		if reports, err = append(reports, more...), cmp.Or(err, failed); errors.Is(err, errDiesAtStart) {
			break
		}
	}
	return reports, err
}
