package diagnose

import (
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// proveRoute sets the shortest route against the number that the program printed.
func (s space) proveRoute(test *verdict.Test, run verdict.Result) Findings {
	claims, i := run.Claims(), run.Index
	if run.Verdict != verdict.WA || len(claims) != len(test.Answers) || claims[i] == test.Answers[i] {
		return nil
	}
	proof := oracle.Certify(test.Dungeons[i])
	got, want := claims[i], proof.Answer()
	if want == dungeon.Trapped {
		return fact("no-such-route", "no route exists: the cells that S can reach (%d in all) do not include E", reached(proof))
	}
	const shownLegs = 8
	legs := geometry.Legs(proof.Path, shownLegs)
	if got >= 0 && got < want {
		return fact("no-such-route", "no route of %s exists: the shortest takes %s (%s)", s.length(got), s.length(want), legs)
	}
	return fact("route-exists", "here is a route of %s: %s", s.length(want), legs)
}

// length words a route's length as the problem counts it.
func (s space) length(moves dungeon.Answer) string {
	counted := int(moves) + s.problem.Surplus()
	switch s.problem.Surplus() {
	case 1:
		return english.Plural(counted, "cell", "")
	case -1:
		return english.Plural(counted, "cell", "") + " between the ends"
	}
	return strconv.Itoa(counted)
}

// probeSameCell needs little control: shrinking keeps such a maze only if the program passes the others of its file.
func probeSameCell(l *lab) Findings {
	if len(l.test.Mazes) > 1 || !isRight(l.try(l.sample(), 1)) || !l.passes(l.problem.Smallest()) {
		return nil
	}
	return found("same-cell", mistake.SameCell, "it fails where the start is the exit, and is right on the sample and on the smallest dungeon with two ends").certain()
}

// reached counts the cells that S leads to, and that are no further than E.
func reached(proof *oracle.Certificate) (cells int) {
	for _, count := range proof.Layers() {
		cells += count
	}
	return cells
}
