package dungeontest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func TestACallThatNeverReturnsIsReportedOnceWithItsInput(t *testing.T) {
	release, stuck := make(chan struct{}), make(chan struct{}, 10)
	defer close(release)
	solver := newFunction(func(d *dungeon.Dungeon) dungeon.Answer {
		if solvers.Bitset(d) == dungeon.Trapped {
			stuck <- struct{}{}
			<-release
		}
		return solvers.Bitset(d)
	}, 10*tick)

	_, err := solver.check(t.Context(), []*plan.File{plan.Sample()}, tick)
	if report := fmt.Sprint(err); !strings.Contains(report, "has not returned") || !strings.Contains(report, plan.Sample().Dungeons[1].String()) {
		t.Errorf("report:\n%s", report)
	}
	if len(stuck) != 1 {
		t.Errorf("%d calls were left running, want 1", len(stuck))
	}
}
