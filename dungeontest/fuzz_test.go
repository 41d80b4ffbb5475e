package dungeontest

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func neverTrapped(d *dungeon.Dungeon) dungeon.Answer { return max(solvers.Bitset(d), 0) }

func TestASlowSolverIsShrunkInFewCalls(t *testing.T) {
	calls := 0
	solver := newFunction(func(in io.Reader, out io.Writer) {
		file, _ := dungeon.NewReader(in).ReadAll()
		for _, d := range file {
			calls++
			time.Sleep(3 * time.Millisecond)
			fmt.Fprintln(out, neverTrapped(d))
		}
	}, time.Minute)
	// The first batch that a quick solver gets has 810 dungeons.
	if report := solver.fuzz(t.Context(), plan.Sample().Dungeons, time.Minute); !strings.Contains(report, "Input (3 cells)") || calls > 100 {
		t.Errorf("after %d calls:\n%s", calls, report)
	}
}

func TestAFailureIsReportedThoughALaterCallOutlastsTheLimit(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	file, calls := plan.Sample().Dungeons[1:], 0
	solver := newFunction(func(d *dungeon.Dungeon) dungeon.Answer {
		if calls++; calls > 1 {
			<-release
		}
		return neverTrapped(d)
	}, time.Hour)
	report := solver.fuzz(t.Context(), file, time.Second)
	if !strings.HasPrefix(report, "WA") || !strings.Contains(report, file[0].String()) || strings.Contains(report, "not again") {
		t.Errorf("report:\n%s", report)
	}
}

func TestAFailureThatDoesNotRecurIsStillReported(t *testing.T) {
	wrongBy := dungeon.Answer(1)
	solver := newFunction(func(d *dungeon.Dungeon) dungeon.Answer {
		defer func() { wrongBy = 0 }()
		return solvers.Bitset(d) + wrongBy
	}, time.Minute)
	file := plan.Sample().Dungeons[:1]
	if report := solver.fuzz(t.Context(), file, time.Minute); !strings.Contains(report, "Escaped in 12") || !strings.Contains(report, "not again") {
		t.Errorf("report:\n%s", report)
	}
	if report := solver.fuzz(t.Context(), file, time.Minute); report != "" {
		t.Errorf("a right answer was reported:\n%s", report)
	}
}
