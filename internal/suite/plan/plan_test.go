package plan_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

var seeds = testenv.Effort[uint64](1, 20)

// catches reports whether the model fails on one of the files. The files that aim at cost
// and capacity come late, so for those models the search starts there.
func catches(files []*plan.File, model *bugs.Model) bool {
	first := slices.IndexFunc(files, func(file *plan.File) bool { return file.Name == "last-cell" })
	if model.Kind != bugs.Cost && model.Kind != bugs.Capacity {
		first = 0
	}
	return slices.ContainsFunc(slices.Concat(files[first:], files[:first]), func(file *plan.File) bool { return model.CaughtBy(file.Test) })
}

// Only a judge-sized file can earn a verdict, so only those count.
func TestThePlanCatchesEveryModel(t *testing.T) {
	for seed := uint64(1); seed <= seeds; seed++ {
		files := plan.JudgeSized(seed)
		for _, model := range bugs.All() {
			if !catches(files, model) {
				t.Errorf("seed %d: %s gets through", seed, model.ID)
			}
		}
	}
}

func TestSingleDungeonsCatchEveryModelThatOneDungeonCanShow(t *testing.T) {
	for seed := uint64(1); seed <= seeds; seed++ {
		files := plan.For(problem.Builtin("luogu"), seed)
		if len(files) > 250 || slices.ContainsFunc(files, func(file *plan.File) bool { return len(file.Dungeons) != 1 }) {
			t.Fatalf("there are %d files, or one has several dungeons", len(files))
		}
		for _, model := range bugs.All() {
			if model.Kind != bugs.State && !strings.HasPrefix(model.ID, "no-newline") && !catches(files, model) {
				t.Errorf("seed %d: %s gets through", seed, model.ID)
			}
		}
	}
}

// A search that stops at E must still have met the extreme.
func TestEveryExtremeComesBeforeTheExit(t *testing.T) {
	for seed := uint64(1); seed <= seeds; seed++ {
		for name, files := range map[string][]*plan.File{"judge-sized": plan.JudgeSized(seed), "singles": plan.For(problem.Builtin("luogu"), seed)} {
			answer, layer, searched := 0, 0, 0
			for _, file := range files {
				for _, d := range file.Dungeons {
					if geometry.CountOpen(d) < 13_000 {
						continue
					}
					proof := oracle.Certify(d)
					before, cells := proof.Layers()[:max(proof.Answer(), 1)], 0
					for _, width := range before {
						cells += width
					}
					answer, layer, searched = max(answer, int(proof.Answer())), max(layer, slices.Max(before)), max(searched, cells)
				}
			}
			if answer != 13_038 || layer < 8240 || searched != 26_999 {
				t.Errorf("%s, seed %d: %d minutes, a layer of %d and %d cells", name, seed, answer, layer, searched)
			}
		}
	}
}

func TestThePlanIsLargeValidAndPassedByARightProgram(t *testing.T) {
	for _, maxSide := range []int{dungeon.JudgeSide, 100} {
		files, count, longestSide := plan.Fixed(1, maxSide), 0, 0
		for n := range 5 {
			files = append(files, plan.Fresh(files[0].Problem, 1, n))
		}
		for _, file := range files {
			reader := dungeon.NewReader(bytes.NewReader(file.Input))
			reader.Strict, reader.MaxSide = true, maxSide
			if _, err := reader.ReadAll(); err != nil || maxSide == dungeon.JudgeSide && bugs.Right().CaughtBy(file.Test) {
				t.Errorf("%s is invalid (%v) or has a wrong answer", file.Name, err)
			}
			for _, d := range file.Dungeons {
				count, longestSide = count+1, max(longestSide, d.Size().LongestSide())
			}
		}
		if count < 21_000 || longestSide != maxSide || files[0].Name != "sample" {
			t.Errorf("%d dungeons with sides of up to %d, starting with %s", count, longestSide, files[0].Name)
		}
	}
}

func TestJudgeSizedFilesAreInThePlanAndWithinItsBounds(t *testing.T) {
	whole := plan.Fixed(3, dungeon.JudgeSide)
	for _, file := range plan.JudgeSized(3) {
		if !slices.ContainsFunc(whole, func(other *plan.File) bool { return bytes.Equal(other.Input, file.Input) }) {
			t.Errorf("check does not run %s", file.Name)
		}
		if len(file.Dungeons) > 100 || geometry.TotalCells(file.Dungeons) > 270_000 {
			t.Errorf("%s is larger than a judge's file", file.Name)
		}
	}
}

func TestEachCommandPrintsItsFile(t *testing.T) {
	for _, file := range append(plan.Fixed(2, dungeon.JudgeSide), plan.Fresh(problem.Default(), 2, 1)) {
		if file.Command == "" {
			continue
		}
		command, out := gencmd.New(), new(bytes.Buffer)
		args, err := command.Parse(strings.Fields(file.Command)[1:])
		if err == nil {
			err = command.Run(args, out, io.Discard)
		}
		if err != nil || !bytes.Equal(out.Bytes(), file.Input) {
			t.Errorf("%q does not print %s: %v", file.Command, file.Name, err)
		}
	}
}
