package plan_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Only a judge-sized file can earn a verdict, so only those count.
func TestThePlanCatchesEveryModelForTwentySeeds(t *testing.T) {
	// A run to the limit is slow. A dungeon that once stopped a model does so at the start of any file.
	stoppers := map[*bugs.Model][]*dungeon.Dungeon{}
	for seed := uint64(1); seed <= 20; seed++ {
		files := plan.JudgeSized(seed)
		for _, model := range bugs.All() {
			// The files that are aimed at cost and capacity come late, so for those models the search starts there.
			first := slices.IndexFunc(files, func(file *plan.File) bool { return file.Name == "most-paths" })
			if model.Kind != bugs.Cost && model.Kind != bugs.Capacity {
				first = 0
			}
			if !slices.ContainsFunc(slices.Concat(files[first:], files[:first]), func(file *plan.File) bool {
				opener := file.Dungeons[0]
				if model.Kind == bugs.Cost && !slices.ContainsFunc(stoppers[model], opener.Equal) && model.CaughtBy(verdict.NewTest(opener)) {
					stoppers[model] = append(stoppers[model], opener)
				}
				return slices.ContainsFunc(stoppers[model], opener.Equal) || model.CaughtBy(file.Test)
			}) {
				t.Errorf("seed %d: %s gets through", seed, model.ID)
			}
		}
	}
}

func TestThePlanIsLargeValidAndPassedByARightProgram(t *testing.T) {
	for _, maxSide := range []int{dungeon.JudgeSide, 100} {
		files, count, longestSide := plan.Fixed(1, maxSide), 0, 0
		for n := range 5 {
			files = append(files, plan.Fresh(1, n, maxSide))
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
	for _, file := range append(plan.Fixed(2, dungeon.JudgeSide), plan.Fresh(2, 1, dungeon.JudgeSide)) {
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
