// Search finds the shapes that package shapes embeds, and writes corridors.bin and
// trees.bin in the current directory. Seeds and step counts are fixed, so every run
// writes the same bytes. It takes about seven minutes on one core.
package main

import (
	"log"
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes/packed"
)

// rodSection is the largest cross-section that is searched at every length the judge allows.
const rodSection = 6

var (
	cubeCorridor = corridorPlan{
		seed: 1, sweeps: 50000, odds: schedule{140, 80}, penalty: schedule{5, 24}, followEnd: 100, start: staircases,
	}
	cubeTree = treePlan{
		seed: 1, sweeps: 20000, odds: schedule{190, 20},
		root: dungeon.Point{Level: 14, Row: 14, Col: 14}, arms: []int{8, 4, 2}, reach: 3,
	}
)

func main() {
	log.SetFlags(0)
	for name, search := range map[string]func() []byte{"corridors.bin": corridorTable, "trees.bin": treeTable} {
		if err := os.WriteFile(name, search(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func corridorTable() []byte {
	var cube paths
	annealCorridor(packed.JudgeCube, cubeCorridor, &cube)
	log.Printf("%v: a corridor of %d cells", packed.JudgeCube, cube.cells)
	table := packed.Append(nil, packed.JudgeCube, cube.end(packed.JudgeCube), cube.isOpen)
	for cols := 2; cols <= dungeon.JudgeSide; cols++ {
		for rows := 1; rows <= cols; rows++ {
			for levels := 1; levels <= rows && (cols <= packed.SmallSide || levels*rows <= rodSection); levels++ {
				size := dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
				best := smallCorridor(size)
				table = packed.Append(table, size, best.end(size), best.isOpen)
			}
		}
	}
	return table
}

// smallCorridor keeps the best of a hot run from rock and a cooler one from the lattice.
func smallCorridor(size dungeon.Size) *paths {
	var best paths
	for _, plan := range []corridorPlan{
		{seed: 1, sweeps: 12000, odds: schedule{450, 150}, penalty: schedule{2, 10}, followEnd: 4, start: solidRock},
		{seed: 2, sweeps: 12000, odds: schedule{260, 140}, penalty: schedule{3, 14}, followEnd: 10, start: staircases},
	} {
		annealCorridor(size, plan, &best)
	}
	return &best
}

func treeTable() []byte {
	tree := annealTree(packed.JudgeCube, cubeTree)
	log.Printf("%v: a layer of %d cells", packed.JudgeCube, tree.leaves)
	var doors []packed.Door
	for _, d := range chooseDoors(tree, cellAt(cubeTree.root)) {
		doors = append(doors, packed.Door{Leaf: pointAt(d.leaf), Exit: pointAt(d.exit)})
	}
	return packed.Append(nil, packed.JudgeCube, cubeTree.root, tree.isOpen, doors...)
}
