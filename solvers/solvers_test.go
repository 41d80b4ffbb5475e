package solvers_test

import (
	"fmt"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// The properties at the root of the module hold the solvers to much more.
func TestEverySolverMatchesTheCertificate(t *testing.T) {
	generator, err := gen.New(1, gen.Options{MaxSide: 9})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range generator.Take(600) {
		if _, err := oracle.CrossCheck(d, solvers.All()); err != nil {
			t.Fatal(err)
		}
	}
}

func ExampleBitset() {
	file, _ := dungeon.Parse([]byte("2 1 3 S#E ...  1 1 3 S#E"))
	fmt.Println(solvers.Bitset(file[0]))
	fmt.Println(solvers.Bitset(file[1]))
	// Output:
	// Escaped in 4 minute(s).
	// Trapped!
}

// benchmark lets a solver and Queue take turns on the same dungeons, and reports the solver's speed as a multiple.
func benchmark(b *testing.B, solve func(*dungeon.Dungeon) dungeon.Answer, family string, size dungeon.Size) {
	generator, err := gen.New(1, gen.Options{Families: []string{family}, Size: size})
	if err != nil {
		b.Fatal(err)
	}
	file := generator.Take(min(40, 3+8_000_000/size.Cells()))
	spent := func(solve func(*dungeon.Dungeon) dungeon.Answer) float64 {
		start := clock()
		for _, d := range file {
			solve(d)
		}
		return float64(clock() - start)
	}
	solve(file[0]) // the first call of each allocates
	solvers.Queue(file[0])
	var ours, queue float64
	for b.Loop() {
		ours, queue = ours+spent(solve), queue+spent(solvers.Queue)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours/float64(b.N*len(file)*size.Cells()), "ns/cell")
	b.ReportMetric(queue/ours, "x-queue")
}

func BenchmarkSolvers(b *testing.B) {
	for _, family := range []string{"most-paths", "noise", "percolation", "sealed", "maze", "serpentine", "longest", "widest"} {
		for _, name := range []string{"bitset", "bidirectional", "dijkstra"} {
			b.Run(family+"/"+name, func(b *testing.B) { benchmark(b, solvers.All()[name], family, geometry.Cube(dungeon.JudgeSide)) })
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, family := range []string{"most-paths", "empty", "noise", "row-end", "maze", "serpentine"} {
		for _, size := range []dungeon.Size{geometry.Cube(30), geometry.Cube(100), geometry.Cube(256), {Levels: 1, Rows: 256, Cols: 256}} {
			b.Run(fmt.Sprint(family, "/", size), func(b *testing.B) { benchmark(b, solvers.Bitset, family, size) })
		}
	}
}
