package dungeontest_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// In a test of your own, pass its *testing.T.
func ExampleCheck() {
	oneTooMany := func(d *dungeon.Dungeon) dungeon.Answer {
		if answer := solvers.Queue(d); answer != dungeon.Trapped {
			return answer + 1
		}
		return dungeon.Trapped
	}
	t := new(recorder)
	dungeontest.Check(t, oneTooMany)
	fmt.Print(t.between("Probably", "\n\n  level 1"))
	// Output:
	// Probably the moves are counted wrongly: start at 0, and add 1 for each move.
	//
	// Input (2 cells):
	// 1 1 2
	// SE
	//
	// 0 0 0
}

// In a test, draw with dungeontest.Rapid(30).Draw(t, "dungeon") inside rapid.Check.
func ExampleRapid() {
	d := dungeontest.Rapid(3).Example(1)
	fmt.Println(d.Size().LongestSide() <= 3, solvers.Dijkstra(d) == oracle.Certify(d).Answer())
	// Output: true true
}

func ExampleGopter() {
	neverTrapped := prop.ForAll(func(d *dungeon.Dungeon) bool { return solvers.Queue(d) != dungeon.Trapped }, dungeontest.Gopter(30))
	result := neverTrapped.Check(gopter.DefaultTestParametersWithSeed(1))
	shrunk := result.Args[0].Arg.(*dungeon.Dungeon)
	fmt.Println(result.Status, "on", shrunk.Size().Cells(), "cells")
	// Output: FAILED on 3 cells
}

// Run it with: go test -fuzz FuzzSolve -fuzztime 30s
func FuzzSolve(f *testing.F) { dungeontest.Fuzz(f, solvers.Queue) }

// Only "go test" can supply a *testing.F, so this example runs the target
//
//	func FuzzSolve(f *testing.F) { dungeontest.Fuzz(f, solvers.Queue) }
//
// in a second copy of its own test binary, as "go test -fuzz FuzzSolve -fuzztime 300x" would.
func ExampleFuzz() {
	dir, _ := os.MkdirTemp("", "fuzz")
	defer func() { _ = os.RemoveAll(dir) }()
	self, _ := os.Executable()
	fuzz := exec.Command(self, "-test.run=^$", "-test.fuzz=^FuzzSolve$", "-test.fuzztime=300x", "-test.fuzzcachedir="+dir)
	fuzz.Dir = dir
	out, err := fuzz.CombinedOutput()
	fmt.Println("ran 300 inputs:", bytes.Contains(out, []byte("execs: 300")), "error:", err)
	// Output: ran 300 inputs: true error: <nil>
}
