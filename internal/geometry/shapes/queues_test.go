package shapes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// An overflow is what a queue does with more entries than it has room for.
type overflow string

const (
	overwrites   overflow = "ring, h < t"
	wraps        overflow = "ring, h != t"
	drops        overflow = "drops, cell stays marked"
	dropsUnmarks overflow = "drops, cell not marked"
)

// A lossySearch is a breadth-first search whose only fault is its queue.
type lossySearch struct {
	overflow        overflow
	room            int
	distanceInArray bool
	exitOnPush      bool
}

// A maze is a dungeon laid out for many searches.
type maze struct {
	paddedBox
	unseen      []int16 // -1 for an open cell
	start, exit int32
	answer      dungeon.Answer
}

func newMaze(d *dungeon.Dungeon) *maze {
	m := &maze{paddedBox: newPaddedBox(d.Size()), answer: oracle.Certify(d).Answer()}
	m.start, m.exit, m.unseen = m.cell(d.Start()), m.cell(d.Exit()), make([]int16, m.outer.Cells())
	for cell := range m.unseen {
		if d.Open(m.point(int32(cell))) {
			m.unseen[cell] = -1
		}
	}
	return m
}

func (s lossySearch) solve(m *maze, steps [6]int32) dungeon.Answer {
	type entry struct {
		cell     int32
		distance int16
	}
	distances, ring := append([]int16(nil), m.unseen...), make([]entry, s.room)
	ring[0], distances[m.start] = entry{m.start, 0}, 0
	for head, tail := 0, 1; head < tail && (s.overflow != wraps || (tail-head)%s.room != 0); {
		at := ring[head%s.room]
		head++
		if s.distanceInArray {
			at.distance = distances[at.cell]
		}
		if at.cell == m.exit {
			return dungeon.Answer(at.distance)
		}
		for _, step := range steps {
			next, full := entry{at.cell + step, at.distance + 1}, tail-head >= s.room
			switch {
			case distances[next.cell] >= 0:
			case s.exitOnPush && next.cell == m.exit:
				return dungeon.Answer(next.distance)
			case full && s.overflow == dropsUnmarks:
			case full && s.overflow == drops:
				distances[next.cell] = next.distance
			default:
				distances[next.cell], ring[tail%s.room] = next.distance, next
				tail++
			}
		}
	}
	return dungeon.Trapped
}

// directionOrder returns the n-th of the 720 orders of the steps.
func directionOrder(steps [6]int32, n int) [6]int32 {
	for i := range steps {
		j := i + n%(6-i)
		steps[i], steps[j], n = steps[j], steps[i], n/(6-i)
	}
	return steps
}

func TestConsecutivePicksCatchLossyQueues(t *testing.T) {
	const enough = 16
	orders, picks := testenv.Effort(4, 720), testenv.Effort(enough, 48)
	random := rand.New(rand.NewPCG(1, 2))
	mazes, firstPick := make([]*maze, picks), random.Uint64()
	for i := range mazes {
		mazes[i] = newMaze(Widest(box(30, 30, 30), firstPick+uint64(i)))
	}
	roomy := lossySearch{overflow: wraps, room: 27000}
	if got := roomy.solve(mazes[0], mazes[0].steps); got != mazes[0].answer {
		t.Fatalf("with room to spare the search says %v, want %v", got, mazes[0].answer)
	}
	for _, overflow := range []overflow{overwrites, wraps, drops, dropsUnmarks} {
		for _, room := range []int{1000, 2048, 4096, 5000} {
			t.Run(fmt.Sprint(overflow, ", ", room), func(t *testing.T) {
				for i, n := range random.Perm(720)[:orders] {
					search := lossySearch{overflow, room, i&1 != 0, i&2 != 0}
					// The last pick that catches it serves every run of picks that holds it.
					for first := 0; first+enough <= picks; {
						last := first + enough - 1
						for last >= first && search.solve(mazes[last], directionOrder(mazes[last].steps, n)) == mazes[last].answer {
							last--
						}
						if last < first {
							t.Fatalf("order %d: %d picks in a row missed it, from pick %d", n, enough, first)
						}
						first = last + 1
					}
				}
			})
		}
	}
}

func TestOverflowCatchesARingJustTooSmallInEveryOrder(t *testing.T) {
	for size, room := range map[dungeon.Size]int{box(30, 30, 30): 8192, box(20, 20, 20): 1400} {
		var mazes []*maze
		for pick := range uint64(Overflows) {
			mazes = append(mazes, newMaze(Overflow(size, pick)))
		}
		for n := range 720 {
			search := lossySearch{overwrites, room, n&1 != 0, n&2 != 0}
			if (testenv.Thorough() || n%37 == 0) && !slices.ContainsFunc(mazes, func(m *maze) bool { return search.solve(m, directionOrder(m.steps, n)) != m.answer }) {
				t.Errorf("%v: a ring of %d gets through with order %d", size, room, n)
			}
		}
	}
}
