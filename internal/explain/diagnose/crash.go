package diagnose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

var stackOverflow = regexp.MustCompile(`RecursionError|StackOverflow|Maximum call stack|overflowed its stack|fatal error: stack overflow`)

// probeEndlessRecursion explains a stack overflow on a dungeon too small to fill a stack.
func probeEndlessRecursion(l *lab) []result.Note {
	if geometry.TotalCells(l.test.Dungeons) >= leastMeasure || !stackOverflow.MatchString(l.run.Detail) {
		return nil
	}
	return l.describeOverflow("")
}

// describeOverflow words a stack overflow. place is empty, or as in " at a.cpp:12".
func (l *lab) describeOverflow(place string) []result.Note {
	cells := geometry.TotalCells(l.test.Dungeons)
	if cells >= leastMeasure {
		return found("crash-line", "its stack overflows", "its stack overflows%s", place)
	}
	return guess(found("endless-search", endlessCause, "its stack overflows%s on only %d cells, so the recursion never ends", place, cells),
		"visited cells are not marked, or the marks are not checked")
}

// probeTraceback names the innermost line of the user's source in the stack trace of a crash.
func probeTraceback(l *lab) []result.Note {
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
	exception, _, _ := strings.Cut(l.run.Detail, ":")
	cause, reason := "it stops with "+exception, ""
	if strings.Contains(l.run.Detail, "That is Python 2") {
		cause, reason = "it is Python 2", "it is written for Python 2, so "
	}
	return found("crash-line", cause, "%sit stops with %s at %s:%s", reason, exception, l.Source, innermost[2])
}

// memoryFaults are the findings behind which a bad index may lie. After any other, the sanitizers are not waited for.
var memoryFaults = []string{
	"out-of-grid", "off-the-edge", "illegal-move", "infinity-printed", "shared-trait", "asymmetric", "one-direction", "stale-state", "short-memset",
	"side-threshold", "answer-threshold", "searched-threshold", "layer-threshold",
}

// probeUndefinedBehaviour runs the sanitizers on the counterexample. Right solutions have undefined
// behaviour too, so a finding is a cause only if it is absent from inputs that the program gets right.
func probeUndefinedBehaviour(l *lab) []result.Note {
	if l.Sanitize == nil || l.run.Verdict != verdict.RE && len(l.causes) > 0 && !slices.Contains(memoryFaults, l.causes[len(l.causes)-1].ID) {
		return nil
	}
	findings := l.Sanitize(l.test.Input)
	if findings == nil {
		return nil
	}
	const id, cause = "undefined-behaviour", "undefined behaviour"
	if place, overflows := strings.CutPrefix(findings[len(findings)-1], "stack-overflow"); overflows && l.run.Verdict == verdict.RE {
		return l.describeOverflow(place)
	}
	controls := l.passedControls()
	if len(controls) == 0 && l.run.Verdict == verdict.RE {
		ends := slices.CompactFunc([]string{findings[0], findings[len(findings)-1]}, func(a, b string) bool { return placeOf(a) == placeOf(b) })
		return l.guessRevisits(found(id, cause, "it has undefined behaviour before it crashes: %s", strings.Join(ends, ", and in the end ")))
	}
	var telling []string
	if len(controls) >= 2*leastMistakes || l.run.Verdict == verdict.RE {
		harmless := l.harmlessFindings(controls)
		telling = where(findings, func(finding string) bool {
			return strings.Contains(placeOf(finding), ":") && all(harmless, func(other string) bool { return !SameFinding(finding, other) })
		})
	}
	if len(telling) == 0 {
		return found(id, "", "it has undefined behaviour on this input, which may not be the cause: %s", findings[0])
	}
	// Of several reports on one line, the one that gives the index and the array's size says most.
	best := max(0, slices.IndexFunc(telling, func(f string) bool { return strings.HasPrefix(f, "index ") && placeOf(f) == placeOf(telling[0]) }))
	return l.guessRevisits(found(id, cause, "%s, which does not happen on %s that it gets right", telling[best], english.Plural(len(controls), "dungeon", "")))
}

// harmlessFindings runs the sanitizers on the controls. If the failure needs a long file,
// they go in short ones, since a long file of controls would overrun the same array.
func (l *lab) harmlessFindings(controls []*dungeon.Dungeon) (findings []string) {
	perFile := len(controls)
	if len(l.test.Dungeons) > plan.FullSizeDungeons {
		perFile = plan.FullSizeDungeons / 2
	}
	for file := range slices.Chunk(controls, max(perFile, 1)) {
		findings = append(findings, l.Sanitize(dungeon.Format(file...))...)
	}
	return findings
}

func placeOf(finding string) string { return finding[strings.LastIndex(finding, " ")+1:] }

var badIndex = regexp.MustCompile(`index (\d+) out of bounds for type '[^\[]*\[(\d+)\]'`)

// guessRevisits adds a guess if an array was filled to its end with far more entries than there are cells.
func (l *lab) guessRevisits(notes []result.Note) []result.Note {
	if m := badIndex.FindStringSubmatch(notes[0].Text); m != nil && m[1] == m[2] {
		if size, _ := strconv.Atoi(m[2]); size > 100+len(geometry.Moves)*geometry.TotalCells(l.test.Dungeons) {
			return guess(notes, "the queue fills up on so few cells because they are queued again and again: the marks are not set or not checked")
		}
	}
	return notes
}

// passedControls returns ordinary dungeons that the program gets right.
func (l *lab) passedControls() (passed []*dungeon.Dungeon) {
	file := slices.Concat(plan.Sample().Dungeons, generate(30, gen.Options{MaxSide: 4, Families: []string{"boundary", "noise", "trapped"}}))
	// Arrays that fit a judge's side exactly are often overrun by one cell, without harm.
	for _, d := range l.test.Dungeons {
		if size, far := d.Size(), geometry.FarCorner(d.Size()); size.LongestSide() >= dungeon.JudgeSide-1 {
			file = append(file, carve(size, far, dungeon.Point{}), carve(size, dungeon.Point{}, far))
		}
	}
	for _, t := range l.trials(file) {
		if !t.isWrong() {
			passed = append(passed, t.Dungeon)
		}
	}
	return passed
}

// findingValues are the parts of a finding that vary with the input. A line number follows a colon.
var findingValues = regexp.MustCompile(`[^:\d]-?\d+`)

// SameFinding reports whether two findings of the sanitizers are of one kind and at one place.
func SameFinding(a, b string) bool {
	return findingValues.ReplaceAllString(a, "") == findingValues.ReplaceAllString(b, "")
}
