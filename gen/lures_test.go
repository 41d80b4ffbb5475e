package gen_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

type queued struct {
	at                     dungeon.Point
	minutes, toExit, order int
}

var ordersOfTies = map[string]func(queued) int{
	"oldest":      func(q queued) int { return q.order },
	"newest":      func(q queued) int { return -q.order },
	"nearest E":   func(q queued) int { return q.toExit },
	"nearest S":   func(q queued) int { return q.minutes },
	"first index": func(q queued) int { return geometry.Cube(dungeon.MaxSide).Index(q.at) },
}

// aStar expands the cell with the least cost, and among those the least tie.
func aStar(d *dungeon.Dungeon, cost, tie func(queued) int, requeues bool) dungeon.Answer {
	best := map[dungeon.Point]int{d.Start(): 0}
	for open, order := []queued{{at: d.Start()}}, 0; len(open) > 0; {
		here := slices.MinFunc(open, func(a, b queued) int { return cmp.Or(cost(a)-cost(b), tie(a)-tie(b)) })
		if here.at == d.Exit() {
			return dungeon.Answer(here.minutes)
		}
		open = slices.DeleteFunc(open, func(q queued) bool { return q == here })
		for _, move := range geometry.Moves {
			next := here.at.Add(move)
			if old, seen := best[next]; d.Open(next) && (!seen || requeues && here.minutes+1 < old) {
				best[next], order = here.minutes+1, order+1
				open = append(open, queued{next, here.minutes + 1, next.Distance(d.Exit()), order})
			}
		}
	}
	return dungeon.Trapped
}

func TestTheFarLureExposesTheLeastOverestimate(t *testing.T) {
	// A route's last step back ends three moves from E or more, so no dungeon exposes a smaller share.
	for _, size := range []dungeon.Size{geometry.Cube(30), {Levels: 1, Rows: 30, Cols: 30}, {Levels: 9, Rows: 2, Cols: 4}} {
		span := geometry.FarCorner(size).Distance(dungeon.Point{}) - 3
		for _, d := range take(t, 1, 6, family("astar-far-lure", size)) {
			for name, tie := range ordersOfTies {
				for _, c := range []struct{ parts, over, extra int }{{span - 1, 2, 2}, {1, 1, 2}, {span + 1, 2, 0}} {
					cost := func(q queued) int { return c.parts*(q.minutes+q.toExit) + c.over*q.toExit }
					if got := aStar(d, cost, tie, true) - solvers.Queue(d); int(got) != c.extra {
						t.Errorf("%v, %s first, %d in %d over: %d minutes too many, want %d", size, name, c.over, c.parts, got, c.extra)
					}
				}
			}
		}
	}
}

func TestTheRequeueLureWorksInEveryOrderOfTiesThatIsWrong(t *testing.T) {
	cost := func(q queued) int { return q.minutes + q.toExit }
	for _, d := range take(t, 1, 48, family("requeue-lure", dungeon.Size{})) {
		want := solvers.Queue(d)
		for _, name := range []string{"oldest", "newest", "nearest E"} {
			if tie := ordersOfTies[name]; aStar(d, cost, tie, false) == want || aStar(d, cost, tie, true) != want {
				t.Fatalf("%s first is not lured by\n%v", name, d)
			}
		}
	}
}
