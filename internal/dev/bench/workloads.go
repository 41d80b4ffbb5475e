package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	dungeonsAFile = 1000
	// A file repeats this many dungeons, which is too many for a branch predictor to learn.
	distinct = 40
)

type workload struct {
	name   string
	family string
	rock   float64
}

var workloads = []workload{
	{"open", "noise", 0}, {"rock30", "noise", 0.3}, {"rock62", "noise", 0.62},
	{"trapped", "sealed", 0}, {"maze", "maze", 0}, {"snake", "serpentine", 0},
}

func (w workload) path(folder string) string { return filepath.Join(folder, w.name+".in") }

func (w workload) write(folder string) error {
	opts := gen.Options{Families: []string{w.family}, Size: geometry.Cube(dungeon.JudgeSide)}
	if w.family == "noise" {
		opts.Rock = &w.rock
	}
	generator, err := gen.New(1, opts)
	if err != nil {
		return err
	}
	file := generator.Take(distinct)
	for i := 0; i < len(file) && w.family == "noise"; i++ {
		file[i] = cornerToCorner(file[i])
	}
	return os.WriteFile(w.path(folder), dungeon.Format(slices.Repeat(file, dungeonsAFile/distinct)...), 0o666)
}

// cornerToCorner clears room around both ends, so that the search crosses the whole grid.
func cornerToCorner(d *dungeon.Dungeon) *dungeon.Dungeon {
	grid, far := d.Grid(), geometry.FarCorner(d.Size())
	for p := range geometry.Cells(geometry.Cube(4)) {
		grid.Set(p, true)
		grid.Set(far.Add(geometry.Negate(p)), true)
	}
	return grid.Dungeon(dungeon.Point{}, far)
}
