package solvers_test

import (
	"fmt"
	"maps"
	"slices"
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

func benchmark(b *testing.B, solve func(*dungeon.Dungeon) dungeon.Answer, family string, size dungeon.Size) {
	generator, err := gen.New(1, gen.Options{Families: []string{family}, Size: size})
	if err != nil {
		b.Fatal(err)
	}
	file := generator.Take(min(20, 1+4_000_000/size.Cells()))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		solve(file[i%len(file)])
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(size.Cells()), "ns/cell")
}

func BenchmarkSolvers(b *testing.B) {
	for _, family := range []string{"most-paths", "noise", "percolation", "sealed", "maze", "serpentine", "longest", "widest"} {
		for _, name := range slices.Sorted(maps.Keys(solvers.All())) {
			b.Run(family+"/"+name, func(b *testing.B) { benchmark(b, solvers.All()[name], family, geometry.Cube(dungeon.JudgeSide)) })
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, family := range []string{"most-paths", "noise", "row-end", "maze", "serpentine"} {
		for _, size := range []dungeon.Size{geometry.Cube(30), geometry.Cube(100), geometry.Cube(256), {Levels: 1, Rows: 256, Cols: 256}} {
			for _, name := range []string{"queue", "bitset"} {
				b.Run(fmt.Sprint(family, "/", size, "/", name), func(b *testing.B) { benchmark(b, solvers.All()[name], family, size) })
			}
		}
	}
}
