package diagnose

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestDrawnSidesGrowInAFlatProblemAndWithItsSmallestMaze(t *testing.T) {
	for name, want := range map[string]int{"dungeon": 4, "boj2178": 6, "swea5105": 9} {
		l, longest := &lab{space: space{problem.Builtin(name)}}, 0
		for _, d := range l.generate(100, gen.Options{MaxSide: 4}) {
			longest = max(longest, d.Size().LongestSide())
		}
		same(t, longest, want)
	}
}

func TestExperimentsLeaveRoomForABorderAndForFoldsBetweenCorners(t *testing.T) {
	bordered, corners := space{problem.Builtin("abc007c")}, space{problem.Builtin("boj2178")}
	same(t, bordered.largest(), bordered.cube(48))
	same(t, corners.longestCorridor(corners.size(1, 10, 20)), 80)
}

func TestACubeBeyondTheUsualSideGetsFewerTrees(t *testing.T) {
	same(t, len(space{problem.Default()}.widestTrees(ten)), 8)
	same(t, len(space{problem.Default().WithMaxSide(60)}.widestTrees(geometry.SizeOf([3]int{40, 3, 60}))), 3)
}
