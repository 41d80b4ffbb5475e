package problem_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/problemtest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestFittedMazesAreLegalAndReadBackTheSame(t *testing.T) {
	random, fitted := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range testenv.Effort(150, 5000) {
		p := problemtest.Random(random)
		generator, _ := gen.New(uint64(seed), gen.Options{MaxSide: 5})
		mazes := problem.Mazes(p.FitAll(append(generator.Take(12), p.Smallest())...)...)
		if same := problem.SameCellIn(p.Smallest()); p.Check(same) == nil {
			mazes = append(mazes, same)
		}
		test := verdict.CertifiedTestOf(p, mazes...)
		if fitted += len(mazes); test.Illegal != nil {
			t.Fatalf("%v, for\n%s", test.Illegal, p.Source)
		}

		var read []problem.Maze
		for _, file := range verdict.Files(test.Input) {
			part, err := p.ReadExact(bytes.NewReader(file))
			if err != nil {
				t.Fatalf("%v, in\n%s\nfor\n%s", err, file, p.Source)
			}
			read = append(read, part...)
		}
		claims := test.Claims(test.Expected)
		if len(read) != len(mazes) || len(claims) != len(mazes) {
			t.Fatalf("%d mazes were read as %d, with %d answers, for\n%s", len(mazes), len(read), len(claims), p.Source)
		}
		for i, m := range mazes {
			if broken := problemtest.Broken(p, m); broken != "" || !problemtest.Equal(m, read[i]) || claims[i] != test.Answers[i] {
				t.Fatalf("maze %d (%s) of\n%s\nwith the answers\n%s\nfor\n%s", i+1, broken, test.Input, test.Expected, p.Source)
			}
		}
	}
	if fitted < 500 {
		t.Errorf("only %d mazes were fitted", fitted)
	}
}
