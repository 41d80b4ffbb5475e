package diagnose

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeForm finds what is wrong with how the answers are printed, be they right or not.
// The sample has both kinds of line, which the counterexample may lack. If another fault keeps
// the program from printing one there, a dungeon of that kind alone may bring it out.
func probeForm(l *lab) (findings Findings) {
	outputOn := func(test *verdict.Test) Output { return ReadOutput(test, l.try(test, l.quickSlack()).Stdout) }
	own, onSample := ReadOutput(l.test, l.run.Stdout), outputOn(l.sample())
	if len(l.run.Claims()) == 0 && len(onSample.Answers) < len(l.sample().Answers) {
		own = Output{} // one line in unknown words may have the right number by luck
	}
	flaws := onSample.Flaws
	if len(onSample.Answers) > 0 && allAre(onSample.Answers, dungeon.Trapped) {
		flaws = append(flaws, outputOn(l.test.With(l.problem.FitAll(append(easyDungeons(), l.easyDungeon())...)...)).Flaws...)
	}
	if len(onSample.Answers) > 0 && !slices.Contains(onSample.Answers, dungeon.Trapped) && !l.problem.Reachable {
		easy := l.easyDungeon()
		flaws = append(flaws, outputOn(l.test.With(l.problem.FitAll(sealed(easy, easy.Start()))...)).Flaws...)
	}
	for _, flaw := range flaws {
		own.add(flaw)
	}
	for _, m := range []mistake.ID{mistake.DebugOutput, mistake.Wording, mistake.Whitespace} {
		if flaws := where(own.Flaws, func(f Flaw) bool { return f.Mistake == m }); len(flaws) > 0 {
			findings = append(findings, l.describeFlaws(flaws).or(mistake.Wording, mistake.Whitespace).certain().quoting().avoiding(anyForm)...)
		}
	}
	if numbers := where(own.Flaws, func(f Flaw) bool { return f.Mistake == mistake.OtherNumber }); len(numbers) > 0 {
		findings = append(findings, describeOtherNumber(numbers).quoting()...)
	}
	return findings
}

func describeOtherNumber(flaws []Flaw) Findings {
	seen := "it prints " + quote(flaws[0].Got) + " for " + quote(flaws[0].Right)
	findings := found("wrong-text", mistake.OtherNumber, "%s", seen).seeing(seen, "")
	if slices.ContainsFunc(flaws, Flaw.isSwapped) { // then what is read as its answer is another number
		return findings
	}
	return findings.avoiding(anyForm)
}

// patternOf has letters for the numbers, since the program's own may be wrong.
func (s space) patternOf(f Flaw) string {
	if f.Trapped && s.problem.Trapped != nil {
		return quote([]byte(problem.Pattern(s.problem.Trapped)))
	}
	return quote([]byte(problem.Pattern(s.problem.Escaped)))
}

func (s space) describeFlaws(flaws []Flaw) Findings {
	const id = "whitespace"
	first := flaws[0]
	switch {
	case first.Mistake == mistake.DebugOutput:
		return found("extra-output", first.Mistake, "there is other text around the answers: %s", quote(first.Got)).
			saying("it prints more than the answers, such as " + quote(first.Got))
	case first.Mistake == mistake.Whitespace && first.Want == nil:
		return found(id, first.Mistake, "there is a blank line among the answers").seeing("it prints a blank line among the answers", "remove it")
	case first.Mistake == mistake.Whitespace && bytes.HasPrefix(first.Got, first.Want):
		return found(id, first.Mistake, "no newline follows %s", quote(first.Want)).
			seeing("no line end follows "+quote(first.Want), "print one after each answer")
	}
	var marks string
	var printed []string
	for _, flaw := range flaws {
		marks, printed = marks+markDifference(flaw.Want, flaw.Got), append(printed, string(flaw.Got))
	}
	advice := "the statement has " + list(flaws, "and", s.patternOf)
	seen := "it prints " + list(flaws, "and", func(f Flaw) string { return quote(f.Got) })
	findings := found("wrong-text", first.Mistake, "the words are not the statement's:%s", marks)
	if first.Mistake == mistake.Whitespace {
		findings = found(id, first.Mistake, "the spacing is not the statement's:%s", marks)
	}
	findings[0].Printed = printed
	return findings.seeing(seen, advice)
}

// probeExtraAnswer finds a program that goes on after it has printed the right answer.
func probeExtraAnswer(l *lab) Findings {
	claims := l.run.Claims()
	if l.run.Verdict != verdict.WA || len(l.test.Dungeons) != 1 {
		return nil
	}
	if len(claims) < 2 || claims[0] != l.test.Answers[0] {
		return nil
	}
	findings := found("extra-answer", mistake.ExtraAnswer, "it prints the right answer, and then another for the same dungeon: %s", l.spell(claims[1]))
	return slices.Concat(findings.or(mistake.PastExit).certain(), probeTraits(l).asEvidence())
}

// probeUnknownText is for output from which no answer can be read, so that no other probe could work.
func probeUnknownText(l *lab) Findings {
	lines := filledLines(l.run.Stdout)
	if l.run.Verdict != verdict.WA || len(lines) == 0 || l.run.Claims() != nil {
		return nil
	}
	allowed := quote([]byte(problem.Pattern(l.problem.Escaped)))
	if trapped := l.problem.Trapped; trapped != nil {
		allowed += " or " + quote([]byte(problem.Pattern(trapped)))
	}
	if len(l.problem.Escaped) == 1 { // the line is a bare number
		allowed = strings.Replace(allowed, `"x"`, "the number", 1)
	}
	findings := found("unknown-text", mistake.Wording, "it prints %s, which is neither answer", quote(lines[0])).
		seeing("it prints "+quote(lines[0])+", which is no answer", "print only "+allowed).quoting()
	if findings[0].Printed = []string{string(lines[0])}; len(lines) == len(l.test.Answers) {
		return findings.avoiding(anyWords) // these lines are its answers, and must not be removed
	}
	return findings.or(mistake.DebugOutput)
}
