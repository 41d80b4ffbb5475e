package dungeontest_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// aStar never reopens a cell. Few dungeons show that, and edits of them mostly pass.
func aStar(d *dungeon.Dungeon) dungeon.Answer {
	size := d.Size()
	minutes := make([]int, size.Cells()) // one more than the distance, and 0 until seen
	minutes[size.Index(d.Start())] = 1
	for stacks := [][]dungeon.Point{{d.Start()}, nil}; len(stacks[0])+len(stacks[1]) > 0; {
		if len(stacks[0]) == 0 {
			stacks[0], stacks[1] = stacks[1], nil
		}
		p := stacks[0][len(stacks[0])-1]
		if stacks[0] = stacks[0][:len(stacks[0])-1]; p == d.Exit() {
			return dungeon.Answer(minutes[size.Index(p)] - 1)
		}
		for _, move := range geometry.Moves {
			if q := p.Add(move); d.Open(q) && minutes[size.Index(q)] == 0 {
				minutes[size.Index(q)] = minutes[size.Index(p)] + 1
				away := max(0, q.Distance(d.Exit())-p.Distance(d.Exit()))
				stacks[away] = append(stacks[away], q)
			}
		}
	}
	return dungeon.Trapped
}

// faults each have the fewest cells that show them.
var faults = []struct {
	name  string
	cells int
	shows func(*dungeon.Dungeon) bool
}{
	{"A* that never reopens", 10, func(d *dungeon.Dungeon) bool { return aStar(d) != solvers.Bitset(d) }},
	{"answers from 20", 21, func(d *dungeon.Dungeon) bool { return solvers.Bitset(d) >= 20 }},
	{"trapped", 3, func(d *dungeon.Dungeon) bool { return solvers.Bitset(d) == dungeon.Trapped }},
	{"30 columns", 30, func(d *dungeon.Dungeon) bool { return d.Size().Cols == 30 }},
	{"two levels and eight rocks", 10, func(d *dungeon.Dungeon) bool {
		return d.Size().Levels == 2 && d.Size().Cells()-geometry.CountOpen(d) >= 8
	}},
}

// A muted test lets rapid fail without a word.
type muted struct{ testing.TB }

func (muted) Logf(string, ...any)   {}
func (muted) Log(...any)            {}
func (muted) Errorf(string, ...any) {}

func shrunkByRapid(t testing.TB, seed int, shows func(*dungeon.Dungeon) bool) (cells int) {
	for name, value := range map[string]string{"seed": fmt.Sprint(seed * 1000), "nofailfile": "true", "checks": "1000", "shrinktime": "5m"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(muted{t}, func(t *rapid.T) {
		if d := dungeontest.Rapid(30).Draw(t, "dungeon"); shows(d) {
			cells = d.Size().Cells() // the shrunk dungeon is run last
			t.FailNow()
		}
	})
	return cells
}

func shrunkByGopter(_ testing.TB, seed int, shows func(*dungeon.Dungeon) bool) (cells int) {
	parameters := gopter.DefaultTestParametersWithSeed(int64(seed))
	parameters.MinSuccessfulTests = 1000
	if found := prop.ForAll(func(d *dungeon.Dungeon) bool { return !shows(d) }, dungeontest.Gopter(30)).Check(parameters); !found.Passed() {
		cells = found.Args[0].Arg.(*dungeon.Dungeon).Size().Cells()
	}
	return cells
}

func TestFailuresShrinkToWithinThreeTimesTheMinimum(t *testing.T) {
	compareWithTheMinimum(t, shrunkByGopter, len(faults), testenv.Effort(5, 9))
	if testenv.Thorough() { // each failure takes rapid seconds
		compareWithTheMinimum(t, shrunkByRapid, 1, 1)
	}
}

// This prints the cells that are left of every fault, by rapid and then by gopter. It takes minutes.
func BenchmarkShrinking(b *testing.B) {
	for b.Loop() {
		compareWithTheMinimum(b, shrunkByRapid, len(faults), 9)
		compareWithTheMinimum(b, shrunkByGopter, len(faults), 9)
	}
}

func compareWithTheMinimum(t testing.TB, shrunk func(testing.TB, int, func(*dungeon.Dungeon) bool) int, faultCount, seeds int) {
	for _, fault := range faults[:faultCount] {
		cells := make([]int, seeds)
		for seed := range cells {
			cells[seed] = shrunk(t, 1+seed, fault.shows)
		}
		slices.Sort(cells)
		if t.Log(fault.name, cells); cells[0] < fault.cells || cells[len(cells)/2] > 3*fault.cells || slices.Max(cells) > 1000 {
			t.Fatalf("%s shrank to %v cells; the least is %d", fault.name, cells, fault.cells)
		}
	}
}

// aStarWith runs a bug model as a solver.
func aStarWith(t *testing.T, id string) func(*dungeon.Dungeon) dungeon.Answer {
	model := bugs.All()[slices.IndexFunc(bugs.All(), func(m *bugs.Model) bool { return m.ID == id })]
	return func(d *dungeon.Dungeon) dungeon.Answer {
		run, _ := verdict.NewTest(d).Try(t.Context(), model, 1)
		return run.Claims()[0]
	}
}

func TestAHundredDrawsCatchANearlyRightAStar(t *testing.T) {
	runs := testenv.Effort(2, 20)
	for _, id := range []string{"astar-least-overestimate", "astar-no-requeue"} {
		solve, caught := aStarWith(t, id), map[string]int{}
		for seed := 1; seed <= runs; seed++ {
			parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(seed))
			for library, draw := range map[string]func(int) *dungeon.Dungeon{
				"rapid":  func(i int) *dungeon.Dungeon { return dungeontest.Rapid(30).Example(100*seed + i) },
				"gopter": func(int) *dungeon.Dungeon { return dungeontest.Gopter(30)(parameters).Result.(*dungeon.Dungeon) },
			} {
				for i := range 100 {
					if d := draw(i); solve(d) != solvers.Bitset(d) {
						caught[library]++
						break
					}
				}
			}
		}
		if t.Log(id, caught); 20*min(caught["rapid"], caught["gopter"]) < 19*runs {
			t.Errorf("%s was caught in %v of %d runs", id, caught, runs)
		}
	}
}

func TestCheckShrinksAnAStarToASmallLure(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	for id, most := range map[string]int{"astar-no-requeue": 20, "astar-tie-break": 9 * 29} {
		var cells int
		failure := failureOf(aStarWith(t, id))
		if _, err := fmt.Sscanf(regexp.MustCompile(`Input \(\d+ cells`).FindString(failure), "Input (%d cells", &cells); err != nil || cells > most {
			t.Errorf("%s, which %d cells can show:\n%s", id, most, failure)
		}
	}
}

func TestDrawsAndTheirShrinksKeepToTheLargestSide(t *testing.T) {
	for _, maxSide := range []int{2, 3, 7} {
		parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(maxSide))
		for seed := range 10 {
			drawn := dungeontest.Gopter(maxSide)(parameters)
			all := slices.Concat(drawn.Shrinker(drawn.Result).All(), []any{drawn.Result, dungeontest.Rapid(maxSide).Example(seed)})
			for _, d := range all {
				if size := d.(*dungeon.Dungeon).Size(); size.LongestSide() > maxSide {
					t.Fatalf("a dungeon of %v under a largest side of %d", size, maxSide)
				}
			}
		}
	}
}

func TestGopterShrinkerOffersNothingLarger(t *testing.T) {
	for seed := range 5 {
		d := dungeontest.Rapid(4).Example(seed)
		for _, offered := range dungeontest.GopterShrinker(d).All() {
			if size := offered.(*dungeon.Dungeon).Size(); size.Cells() > d.Size().Cells() || size.LongestSide() > d.Size().LongestSide() {
				t.Fatalf("%v was offered for %v", size, d.Size())
			}
		}
	}
}
