package diagnose

import (
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// prove sets the certificate against the number that the program printed.
func (l *lab) prove() {
	if l.run.Verdict != verdict.WA {
		return
	}
	fact := func(id, format string, args ...any) {
		l.notes = append(l.notes, result.Note{ID: id, Text: fmt.Sprintf(format, args...)})
	}
	claims, i := verdict.Claims(l.run.Stdout), l.run.Index
	if len(claims) != len(l.test.Answers) || claims[i] == l.test.Answers[i] {
		return
	}
	const shownLegs = 8
	proof := oracle.Certify(l.test.Dungeons[i])
	switch got, want := claims[i], proof.Answer(); {
	case want == dungeon.Trapped:
		fact("no-such-route", "no route exists: the cells that S can reach (%d in all) do not include E", sum(proof.Layers()))
	case got >= 0 && got < want:
		fact("no-such-route", "no route of %d exists: the shortest takes %d (%s)", got, want, geometry.Legs(proof.Path, shownLegs))
	default:
		fact("route-exists", "here is a route of %d: %s", want, geometry.Legs(proof.Path, shownLegs))
	}
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
