package diagnose

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// proveRoute sets the shortest route against the number that the program printed.
func proveRoute(test *verdict.Test, run verdict.Result) Findings {
	claims, i := run.Claims(), run.Index
	if run.Verdict != verdict.WA || len(claims) != len(test.Answers) || claims[i] == test.Answers[i] {
		return nil
	}
	const shownLegs = 8
	proof := oracle.Certify(test.Dungeons[i])
	got, want := claims[i], proof.Answer()
	switch {
	case want == dungeon.Trapped:
		return fact("no-such-route", "no route exists: the cells that S can reach (%d in all) do not include E", reached(proof))
	case got >= 0 && got < want:
		return fact("no-such-route", "no route of %d exists: the shortest takes %d (%s)", got, want, geometry.Legs(proof.Path, shownLegs))
	}
	return fact("route-exists", "here is a route of %d: %s", want, geometry.Legs(proof.Path, shownLegs))
}

// reached counts the cells that S leads to.
func reached(proof *oracle.Certificate) (cells int) {
	for _, count := range proof.Layers() {
		cells += count
	}
	return cells
}
