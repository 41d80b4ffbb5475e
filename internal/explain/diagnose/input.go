package diagnose

// These probes find a program that stops reading too early, or too late.

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeEnding finds the faults that lie after the last dungeon, by leaving out all the dungeons.
func probeEnding(l *lab) Findings {
	extra := len(l.run.Claims()) - len(l.test.Answers)
	crashesAtEnd := l.run.Verdict == verdict.RE && extra == 0
	switch {
	case !crashesAtEnd && extra != 1:
		return nil
	case !l.problem.HasStandardInput(): // a file has at least one case
		return l.crashesAfterTheSample()
	}
	bare := l.try(l.test.With(), l.quickSlack())
	if crashesAtEnd && bare.Stopped == verdict.RE {
		return found("bad-ending", mistake.MissesEnd, `it answers every dungeon and fails afterwards, as it does on "0 0 0" alone`).or(mistake.LeftoverCode).
			seeing("it crashes after its last answer", `stop at "0 0 0", and run nothing after that`).avoiding(anyEnding)
	}
	if l.run.Verdict.IsCost() || len(bare.Claims()) != 1 {
		return nil
	}
	if len(l.try(l.sample(), 1).Claims()) != len(l.sample().Answers)+1 {
		return nil
	}
	return found("answers-the-zeros", mistake.MissesEnd, `it prints one answer too many, here and on the sample, and one for "0 0 0" alone`).or(mistake.LeftoverCode).
		seeing(`it prints an answer for "0 0 0"`, "").avoiding(anyEnding)
}

func (l *lab) crashesAfterTheSample() Findings {
	if l.run.Verdict != verdict.RE || !slices.Equal(l.run.Claims(), l.test.Answers) {
		return nil
	}
	if run := l.try(l.sample(), 1); run.Stopped != verdict.RE || !slices.Equal(run.Claims(), l.sample().Answers) {
		return nil
	}
	return found("bad-ending", mistake.MissesEnd, "it prints all the right answers and fails afterwards, here and on the sample").or(mistake.LeftoverCode).
		seeing("it crashes after its last answer", `stop at "0 0 0", and run nothing after that`).avoiding(anyEnding)
}

func probeSilence(l *lab) Findings {
	isSilent := func(run verdict.Result) bool { return len(filledLines(run.Stdout)) == 0 }
	if l.run.Verdict != verdict.WA || !isSilent(l.run) || !isSilent(l.try(l.sample(), 1)) {
		return nil
	}
	return found("no-output", mistake.NoOutput, "it prints nothing, here or for the sample").or(mistake.StopsEarly).certain()
}

// probeFirstOnly finds a program that ends after one dungeon, or after the first with a certain outcome.
func probeFirstOnly(l *lab) Findings {
	answered := len(l.run.Claims())
	if l.run.Verdict != verdict.WA || answered == 0 || answered >= len(l.test.Dungeons) {
		return nil
	}
	endsAfter := func(first, other *dungeon.Dungeon) bool {
		run := l.tryQuickly(first, first, other)
		return run.Stopped == "" && len(run.Claims()) == 1
	}
	escape := l.fitted(l.easyDungeon())
	trapped := escape
	if !l.problem.Reachable {
		trapped = sealed(escape, escape.Start())
	}
	outcome := "an escape"
	switch afterEscape, afterTrapped := endsAfter(escape, trapped), endsAfter(trapped, escape); {
	case afterEscape && afterTrapped:
		return found("first-only", mistake.OneDungeon, "it answers only the first dungeon of a file").or(mistake.StopsEarly).certain().avoiding(alone)
	case afterTrapped:
		outcome = `"Trapped!"`
	case !afterEscape:
		return nil
	}
	return found("stops-after-answer", mistake.StopsEarly, "once it has printed %s it answers no more dungeons, though it goes on after the other answer", outcome).
		or(mistake.WrongJump, mistake.StaleAnswer).seeing("it answers no more dungeons after "+outcome, "go on to the next dungeon there").avoiding(alone)
}

// probeEarlyStop finds a header that ends the program, whatever the cells under it and the dungeons after it.
func probeEarlyStop(l *lab) Findings {
	answered := len(l.run.Claims())
	if l.oneCase() || l.problem.Border || l.run.Verdict != verdict.WA || answered >= len(l.test.Dungeons) {
		return nil
	}
	usual := l.sample().Dungeons[0]
	stopsAt := func(size dungeon.Size) bool {
		empty := geometry.Hollow(size).Dungeon(geometry.FarCorner(size), dungeon.Point{})
		run := l.try(l.test.With(usual, l.fitted(empty), usual), l.quickSlack())
		return run.Stopped == "" && len(run.Claims()) == 1
	}
	size := l.test.Dungeons[answered].Size()
	if !stopsAt(size) || stopsAt(usual.Size()) {
		return nil
	}
	id := "stops-early"
	if size == geometry.Cube(size.Levels) && stopsAt(geometry.Cube(size.Levels%5+2)) {
		id = "stops-at-cube"
	}
	sides := list(l.axes(), "and", func(axis int) string { return comma(geometry.Sides(size)[axis]) })
	return found(id, mistake.StopsEarly, "it stops for good at a dungeon of %s, whatever the cells, though it goes on after other sizes", l.sizeText(size)).
		seeing("it stops at a dungeon with the sides "+sides, `stop only at "0 0 0"`)
}
