package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

var stackOverflow = lazy.Regexp(`RecursionError|StackOverflow|Maximum call stack|overflowed its stack|fatal error: stack overflow`)

// probeEndlessRecursion explains a stack overflow on a dungeon too small to fill a stack.
func probeEndlessRecursion(l *lab) Findings {
	if geometry.TotalCells(l.test.Dungeons) >= leastMeasure || !stackOverflow().MatchString(l.run.Detail) {
		return nil
	}
	return l.describeOverflow()
}

func (l *lab) describeOverflow() Findings {
	cells := geometry.TotalCells(l.test.Dungeons)
	if cells >= leastMeasure {
		return found("crash-line", mistake.DeepRecursion, "its stack overflows")
	}
	return found("endless-search", mistake.Marks, "its stack overflows on only %d cells, so the recursion never ends", cells).
		seeing("the recursion never ends", marksAdvice)
}

// probeTraceback names the innermost line of the user's source in the stack trace of a crash.
func probeTraceback(l *lab) Findings {
	if l.run.Verdict != verdict.RE || l.Source == "" {
		return nil
	}
	const python = `", line `
	frames := regexp.MustCompile(`(?m)(?:^|[\s"(/\\])`+regexp.QuoteMeta(l.Source)+`(`+python+`|:line |:)(\d+)`).FindAllStringSubmatch(string(l.run.Stderr), -1)
	if frames == nil {
		return nil
	}
	innermost := frames[0]
	if last := frames[len(frames)-1]; last[1] == python {
		innermost = last
	}
	line, _ := strconv.Atoi(innermost[2])
	exception, _, _ := strings.Cut(l.run.Detail, ":")
	findings := found("crash-line", mistake.Crash, "it stops with %s at %s:%d", exception, l.Source, line).at(line).quoting()
	if strings.Contains(l.run.Detail, "That is Python 2") {
		return findings.seeing("it is written for Python 2", "run it with Python 2, or rewrite it for Python 3")
	}
	return findings.seeing("it crashes here with "+safe.Line(exception), "")
}

// badAccesses are the mistakes that a bad index may lie behind. After any other, the sanitizers are not waited for.
var badAccesses = []mistake.ID{
	mistake.Unknown, mistake.Bounds, mistake.TrappedAnswer, mistake.StaleState, mistake.PartialReset,
	mistake.SmallArray, mistake.SmallNumber, mistake.SmallQueue,
}

// probeUndefinedBehaviour runs the sanitizers on the counterexample. Right solutions have undefined
// behaviour too, so a report is a cause only if it is absent from inputs that the program gets right.
func probeUndefinedBehaviour(l *lab) Findings {
	const id = "undefined-behaviour"
	crashes := l.run.Verdict == verdict.RE
	isExplained := slices.ContainsFunc(l.causes.Causes(), func(f Finding) bool { return !slices.Contains(badAccesses, f.Mistake) })
	if l.Sanitize == nil || isExplained {
		return nil
	}
	reports := l.Sanitize(l.test)
	if reports == nil {
		return nil
	}
	first, last := reports[0], reports[len(reports)-1]
	if crashes && strings.HasPrefix(last.Text, "stack-overflow") {
		return l.describeOverflow().at(last.Line)
	}
	controls := l.passedControls()
	if crashes && len(controls) == 0 {
		return l.blame(first, "it has undefined behaviour before it crashes: %v", first)
	}
	var telling []lang.SanitizerReport
	if crashes || len(controls) >= 2*leastMistakes {
		harmless := l.harmlessReports(controls)
		telling = where(reports, func(r lang.SanitizerReport) bool { return r.Line > 0 && !slices.ContainsFunc(harmless, r.Resembles) })
	}
	if len(telling) == 0 {
		return fact(id, "it has undefined behaviour on this input, which may not be the cause: %v", first).quoting()
	}
	// Of several reports on one line, the one that gives the index and the array's size says most.
	best := max(0, slices.IndexFunc(telling, func(r lang.SanitizerReport) bool { return badIndex().MatchString(r.Text) && r.Line == telling[0].Line }))
	return l.blame(telling[best], "%v, which does not happen on %s that it gets right", telling[best], english.Plural(len(controls), l.problem.Noun(), ""))
}

var badIndex = lazy.Regexp(`index (-?\d+) out of bounds for type '[^\[]*\[(\d+)\]`)

// blame makes a cause of a sanitizer's report.
func (l *lab) blame(report lang.SanitizerReport, format string, args ...any) Findings {
	findings := found("undefined-behaviour", mistake.BadAccess, format, args...).at(report.Line).quoting()
	match := badIndex().FindStringSubmatch(report.Text)
	if match == nil {
		return findings.seeing("it does something undefined here ("+report.Text+")", "")
	}
	seen := fmt.Sprintf("it uses the index %s in an array of %s", match[1], match[2])
	size, _ := strconv.Atoi(match[2])
	if overfull := size > 100+len(geometry.Moves)*geometry.TotalCells(l.test.Dungeons); overfull && match[1] == match[2] {
		return findings.or(mistake.Marks).seeing(seen, marksAdvice) // so few cells fill it only by being queued again and again
	}
	return findings.or(mistake.Bounds, mistake.LateBounds).seeing(seen, "check the bounds test, and the size of the array")
}

// harmlessReports runs the sanitizers on the controls. If the failure needs a long file,
// they go in short ones, since a long file of controls would overrun the same array.
func (l *lab) harmlessReports(controls []*dungeon.Dungeon) (reports []lang.SanitizerReport) {
	perFile := len(controls)
	if len(l.test.Dungeons) > plan.FullSizeDungeons {
		perFile = plan.FullSizeDungeons / 2
	}
	for file := range slices.Chunk(controls, max(perFile, 1)) {
		reports = append(reports, l.Sanitize(l.test.With(file...))...)
	}
	return reports
}

// passedControls returns ordinary dungeons that the program gets right.
func (l *lab) passedControls() (passed []*dungeon.Dungeon) {
	file := slices.Concat(l.sample().Dungeons, l.generate(30, gen.Options{MaxSide: 4, Families: []string{"boundary", "noise", "trapped"}}))
	// Arrays that fit a judge's side exactly are often overrun by one cell, without harm.
	for _, d := range l.test.Dungeons {
		if size, far := d.Size(), geometry.FarCorner(d.Size()); size.LongestSide() >= l.largest().LongestSide()-1 {
			file = append(file, carve(size, far, dungeon.Point{}), carve(size, dungeon.Point{}, far))
		}
	}
	for _, t := range l.trials(l.problem.FitAll(file...)) {
		if !t.isWrong() {
			passed = append(passed, t.Dungeon)
		}
	}
	return passed
}
