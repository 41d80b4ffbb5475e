package plan_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/problemtest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func TestEveryFileOfAnyProblemsPlanIsLegal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range testenv.Effort[uint64](3, 200) {
		p := problemtest.Random(random)
		files := plan.For(p, seed)
		for n := range 5 {
			files = append(files, plan.Fresh(p, seed, n))
		}
		for _, file := range files {
			if file.Illegal != nil || len(verdict.Files(file.Input)) != 1 {
				t.Fatalf("%s: %v, in %d cases for\n%s", file.Name, file.Illegal, len(file.Mazes), p.Source)
			}
			for _, m := range file.Mazes {
				if rule := problemtest.Broken(p, m); rule != "" {
					t.Fatalf("%s breaks %s:\n%s\nfor\n%s", file.Name, rule, file.Input, p.Source)
				}
			}
		}
	}
}

// A model gets through only if no legal maze could show it: it needs an open edge, unequal sides, or more cells.
func TestEachProblemsPlanCatchesEveryModelThatCanApply(t *testing.T) {
	const (
		from100 = "linear-queue-10000 linear-queue-26000 ring-queue-4096 infinity-10000 "
		from50  = from100 + "ring-queue-1000 marks-in-list dfs-relaxation "
	)
	problems := []struct {
		name, cannotApply string
		answer, layer     int
	}{
		{"openjudge2753", from50 + "astar-least-overestimate", 1000, 170},
		{"boj2178", from100 + "adjacent-exit", 6500, 1030},
		{"acwing844", from100, 6500, 1030},
		{"abc007c", from50 + "row-wrap negative-index skips-index-0 skips-last-index", 1460, 290},
		{"openjudge7218", "", 26_000, 4700},
		{"swea5105", from100 + "swapped-rows-columns adjacent-exit", 6500, 1230},
		{"poj2225", from50 + "swapped-rows-columns swapped-levels-rows swapped-levels-columns astar-tie-break astar-least-overestimate " +
			"linear-queue-1000 infinity-1000 array-30 deep-recursion", 460, 210},
	}
	for _, c := range problems[:testenv.Effort(1, len(problems))] {
		p := problem.Builtin(c.name)
		files, answer, layer := plan.For(p, 1), 0, 0
		for _, model := range bugs.All() {
			applies := model.AppliesTo(p) && (model.Kind != bugs.State || !p.OneCase()) && !slices.Contains(strings.Fields(c.cannotApply), model.ID)
			if applies && !catches(files, model) {
				t.Errorf("%s: %s gets through", c.name, model.ID)
			}
		}
		for _, file := range files {
			if bugs.Right().CaughtBy(file.Test) {
				t.Errorf("%s: %s has a wrong answer", c.name, file.Name)
			}
			for _, d := range file.Dungeons {
				proof := oracle.Certify(d)
				answer, layer = max(answer, int(proof.Answer())), max(layer, slices.Max(proof.Layers()[:max(proof.Answer(), 1)]))
			}
		}
		if len(files) > 250 || answer < c.answer || layer < c.layer {
			t.Errorf("%s: %d files, with at most %d moves and a layer of %d", c.name, len(files), answer, layer)
		}
	}
}
