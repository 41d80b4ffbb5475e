package plan

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Telling returns a few tests that tell whether a program is for a problem at all: the sample, and two winding
// routes. Few mistakes in the search show on those, and no program that misreads the cells gets them right.
func Telling(p *problem.Problem) []*verdict.Test {
	const wanted, drawn, side = 3, 40, 11
	tests := []*verdict.Test{SampleOf(p).Test}
	var last dungeon.Answer
	for _, d := range generate.Take(p, 1, gen.Options{Families: []string{"serpentine"}, MaxSide: side}, drawn) {
		answer := solvers.Bitset(d)
		if winds := int(answer) > d.Start().Distance(d.Exit()); winds && answer != last && len(tests) < wanted {
			tests, last = append(tests, verdict.TestOf(p, d)), answer
		}
	}
	return tests
}
