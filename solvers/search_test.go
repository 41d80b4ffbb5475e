package solvers

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// With moves of one minute Dijkstra pushes in order, so a broken heap could still give right answers.
func TestTheHeapPopsTheLeastFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var heap heapOfCells
	var held []int32
	for range 2000 {
		if len(held) == 0 || random.IntN(9) < 5 {
			held = append(held, random.Int32N(100))
			heap.push(heapEntry{minutes: held[len(held)-1]})
			continue
		}
		slices.Sort(held)
		if got := heap.pop().minutes; got != held[0] {
			t.Fatalf("popped %d, but holds %d", got, held[0])
		}
		held = held[1:]
	}
}

func TestThePaceFollowsTheSizeOfThePlane(t *testing.T) {
	// Folded, this is 15 levels of 31 rows of 4 bytes, each level rounded up to 128.
	size := dungeon.Size{Levels: 30, Rows: 30, Cols: 30}
	want := bitsetPace{broad: 15 * 128 / 64, thin: 15, sweeps: 16, detour: bitsetBudget{leastOpen: 13_500, price: 31, credit: 31 * 90}}
	if got := bitsetPortable.pace(size); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
