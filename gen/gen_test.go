package gen_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func size(levels, rows, cols int) dungeon.Size { return geometry.SizeOf([3]int{levels, rows, cols}) }

func take(t *testing.T, seed uint64, count int, opts gen.Options) []*dungeon.Dungeon {
	t.Helper()
	generator, err := gen.New(seed, opts)
	if err != nil {
		t.Fatalf("%+v: %v", opts, err)
	}
	return generator.Take(count)
}

func TestEveryFamilyFitsEverySmallSize(t *testing.T) {
	for _, family := range gen.Families() {
		trapped := family.Name == "trapped" || family.Name == "sealed"
		for p := range geometry.Cells(geometry.Cube(6)) {
			want := size(p.Level+1, p.Row+1, p.Col+1)
			if want.Cells() < 2 || trapped && want.Cells() < 3 {
				continue
			}
			for _, d := range take(t, uint64(want.Cells()), 6, gen.Options{Families: []string{family.Name}, Size: want}) {
				if d.Size() != want || trapped && solvers.Queue(d) != dungeon.Trapped {
					t.Fatalf("%s at %v gave\n%v", family.Name, want, d)
				}
			}
		}
	}
}

func TestEveryAnswerUpToTheLongestCanBeBuilt(t *testing.T) {
	answers := map[dungeon.Size][]dungeon.Answer{{}: {1, 2, 99, 100, 1000, 3374, 9999, 10_000, 13_037, 13_038, dungeon.Trapped}}
	for _, s := range []dungeon.Size{size(1, 1, 2), size(1, 9, 1), size(2, 2, 2), size(4, 7, 5), size(8, 8, 8)} {
		for minutes := range solvers.Queue(take(t, 1, 1, gen.Options{Families: []string{"longest"}, Size: s})[0]) {
			answers[s] = append(answers[s], minutes+1)
		}
	}
	for s, list := range answers {
		for _, want := range list {
			for _, d := range take(t, uint64(want), 3, gen.Options{Answer: want, Size: s}) {
				if got := solvers.Queue(d); got != want {
					t.Fatalf("%v: got %v, want %v", s, got, want)
				}
			}
		}
	}
}

func TestRockHasTheShareAskedFor(t *testing.T) {
	for _, rock := range []float64{0, 0.05, 0.3, 0.62, 1} {
		for _, s := range []dungeon.Size{size(30, 30, 30), size(10, 40, 70), size(100, 100, 3)} {
			d := take(t, 1, 1, gen.Options{Rock: &rock, Size: s})[0]
			if got := 1 - float64(geometry.CountOpen(d))/float64(s.Cells()); math.Abs(got-rock) > 0.01 {
				t.Errorf("%v: the share is %.3f, want %v", s, got, rock)
			}
		}
	}
}

// A weak mix of the seed would show as one stream being another, a few draws later.
func TestNearbySeedsAreUnrelated(t *testing.T) {
	half, seen := 0.5, map[uint64]bool{}
	for seed := range uint64(200) {
		for _, word := range take(t, seed, 1, gen.Options{Rock: &half, Size: size(1, 50, 64)})[0].Bits() {
			if seen[word] {
				t.Fatalf("seed %d repeats the row %x", seed, word)
			}
			seen[word] = true
		}
	}
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	tooMuch, nan, some := 1.5, math.NaN(), 0.5
	for _, c := range []struct {
		opts  gen.Options
		cause string
	}{
		{gen.Options{Families: []string{"caves"}}, `no family "caves"`},
		{gen.Options{Size: size(1, 1, 1)}, "one cell"},
		{gen.Options{Size: size(1, 0, 5)}, "each side"},
		{gen.Options{Size: size(1, 1, 257)}, "each side"},
		{gen.Options{Size: size(1, 1, 9), MaxSide: 8}, "above the largest"},
		{gen.Options{MaxSide: 1}, "from 2"},
		{gen.Options{Rock: &tooMuch}, "from 0 to 1"},
		{gen.Options{Rock: &nan}, "from 0 to 1"},
		{gen.Options{Rock: &some, Families: []string{"maze"}}, "only to the family"},
		{gen.Options{Answer: 5, Families: []string{"maze"}}, "cannot be combined"},
		{gen.Options{Answer: 13_039}, "the longest route known in that size is 13038"},
		{gen.Options{Answer: -2}, "the least is 1"},
		{gen.Options{Answer: dungeon.Trapped, Size: size(2, 1, 1)}, "cannot be trapped"},
	} {
		if _, err := gen.New(1, c.opts); !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("%+v: got %v, want %s", c.opts, err, c.cause)
		}
	}
}

func TestExhaustiveListsEachDungeonOnceSmallestFirst(t *testing.T) {
	seen, cells := map[string]bool{}, 0
	for d := range gen.Exhaustive(6) {
		if seen[d.String()] || d.Size().Cells() < cells {
			t.Fatalf("repeated or out of order:\n%v", d)
		}
		seen[d.String()], cells = true, d.Size().Cells()
	}
	if len(seen) != 5130 {
		t.Errorf("%d dungeons, want 5130", len(seen))
	}
}

func ExampleNew() {
	generator, err := gen.New(7, gen.Options{Answer: 5000})
	if err != nil {
		panic(err)
	}
	d := generator.Next()
	fmt.Println(d.Size(), solvers.Queue(d))
	// Output: 30x30x30 Escaped in 5000 minute(s).
}

func TestEverySideKeepsWithinItsBounds(t *testing.T) {
	all := []gen.Options{{}, {Answer: 5}, {Answer: dungeon.Trapped}}
	for _, family := range gen.Families() {
		all = append(all, gen.Options{Families: []string{family.Name}})
	}
	for _, opts := range all {
		for _, bounds := range [][2]int{{2, 3}, {3, 3}, {5, 7}, {9, 14}} {
			opts.MinSide, opts.MaxSide = bounds[0], bounds[1]
			for _, d := range take(t, 1, 24, opts) {
				if sides := geometry.Sides(d.Size()); slices.Min(sides[:]) < opts.MinSide || slices.Max(sides[:]) > opts.MaxSide {
					t.Fatalf("%+v gave %v", opts, d.Size())
				}
			}
		}
	}
	sides := map[int]bool{}
	for _, d := range take(t, 1, 100, gen.Options{MinSide: 5, MaxSide: 9}) {
		sides[d.Size().Rows] = true
	}
	if len(sides) != 5 {
		t.Errorf("between 5 and 9, the sides drawn are %v", sides)
	}
}
