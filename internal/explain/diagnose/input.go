package diagnose

// These probes find a program that stops reading too early, or too late.

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeEnding finds the faults that lie after the last dungeon, by leaving out all the dungeons.
func probeEnding(l *lab) Findings {
	extra := len(l.run.Claims()) - len(l.test.Answers)
	crashesAtEnd := l.run.Verdict == verdict.RE && extra == 0
	if l.oneCase() || !crashesAtEnd && extra != 1 {
		return nil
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
	escape := easyDungeons()[2]
	trapped := sealed(escape, escape.Start())
	outcome := "an escape"
	switch afterEscape, afterTrapped := endsAfter(escape, trapped), endsAfter(trapped, escape); {
	case afterEscape && afterTrapped:
		return found("first-only", mistake.OneDungeon,
			"it answers only the first dungeon of a file. That is right for Luogu, which sends one dungeon a file: see --judge luogu").
			or(mistake.StopsEarly).certain().avoiding(alone)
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
	if l.oneCase() || l.run.Verdict != verdict.WA || answered >= len(l.test.Dungeons) {
		return nil
	}
	usual := l.sample().Dungeons[0]
	stopsAt := func(size dungeon.Size) bool {
		run := l.try(l.test.With(usual, geometry.Hollow(size).Dungeon(geometry.FarCorner(size), dungeon.Point{}), usual), l.quickSlack())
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
	sides := list([]int{size.Levels, size.Rows, size.Cols}, "and", comma)
	return found(id, mistake.StopsEarly, `it stops for good at the header "%d %d %d", whatever the cells, though it goes on after other headers`, size.Levels, size.Rows, size.Cols).
		seeing("it stops at a dungeon with the sides "+sides, `stop only at "0 0 0"`)
}
