package plan_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
)

// Only a judge-sized file can earn a verdict, so only those count.
func TestThePlanCatchesEveryModelForTwentySeeds(t *testing.T) {
	var caughtBy sync.Map // the file to try first, to save time
	for seed := uint64(1); seed <= 20; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			files := plan.JudgeSized(seed)
			for _, model := range bugs.All() {
				catches := func(file *plan.File) bool { return model.CaughtBy(file.Test) }
				if i, known := caughtBy.Load(model); known && catches(files[min(i.(int), len(files)-1)]) {
					continue
				}
				if i := slices.IndexFunc(files, catches); i >= 0 {
					caughtBy.Store(model, i)
				} else {
					t.Errorf("%s gets through", model.ID)
				}
			}
		})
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
		if len(file.Dungeons) > 100 || reshape.TotalCells(file.Dungeons) > 270_000 {
			t.Errorf("%s is larger than a judge's file", file.Name)
		}
	}
}

func TestEachCommandPrintsItsFile(t *testing.T) {
	for _, file := range append(plan.Fixed(2, dungeon.JudgeSide), plan.Fresh(2, 1, dungeon.JudgeSide)) {
		if file.Command == "" {
			continue
		}
		flags, out := pflag.NewFlagSet("gen", pflag.ContinueOnError), new(bytes.Buffer)
		command, err := gencmd.New(flags), error(nil)
		if err = flags.Parse(strings.Fields(file.Command)[1:]); err == nil {
			err = command.Run(flags.Args(), out, io.Discard)
		}
		if err != nil || !bytes.Equal(out.Bytes(), file.Input) {
			t.Errorf("%q does not print %s: %v", file.Command, file.Name, err)
		}
	}
}
