package main

import (
	"os"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes/packed"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func TestTheSearchRepeatsAnEmbeddedCorridor(t *testing.T) {
	table, err := os.ReadFile("../corridors.bin")
	if err != nil {
		t.Fatal(err)
	}
	size := dungeon.Size{Levels: 2, Rows: 3, Cols: 4}
	best := smallCorridor(size)
	got, _ := packed.Find(string(packed.Append(nil, size, best.end(size), best.isOpen)), size)
	if want, _ := packed.Find(string(table), size); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestATreeHasAllItsLeavesInOneLayer(t *testing.T) {
	size, root := geometry.Cube(12), dungeon.Point{Level: 5, Row: 5, Col: 5}
	tree := annealTree(size, treePlan{seed: 1, sweeps: 100, odds: schedule{190, 20}, root: root, arms: []int{3}, reach: 3})
	grid := dungeon.NewGrid(size)
	for p := range geometry.Cells(size) {
		grid.Set(p, tree.isOpen(p))
	}
	leaf := pointAt(slices.Index(tree.height[:], 0))
	if layers := oracle.Certify(grid.Dungeon(root, leaf)).Layers(); layers[len(layers)-1] != tree.leaves || tree.leaves < 200 {
		t.Errorf("%d leaves, and layers of %v", tree.leaves, layers)
	}
}
