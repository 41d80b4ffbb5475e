package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// The families made of random rock.

func (d *draw) noise() *dungeon.Dungeon {
	rock := d.rock
	if rock == anyRock {
		rock = d.below(criticalRock(d.size))
	}
	return d.anyEnds(d.rocky(rock))
}

func (d *draw) empty() *dungeon.Dungeon { return d.anyEnds(geometry.Hollow(d.size)) }

// criticalRock is the share of rock above which no long route survives:
// one minus the site percolation threshold of the cubic or the square lattice.
func criticalRock(size dungeon.Size) int {
	wide := 0
	for _, side := range geometry.Sides(size) {
		wide += min(side-1, 2)
	}
	return percent([7]int{0, 30, 20, 35, 41, 55, 69}[wide])
}

func (d *draw) percolation() *dungeon.Dungeon {
	grid := d.rocky(criticalRock(d.size) - d.below(percent(4)))
	// Most open cells are in tiny regions, so look for one in a large cave.
	var cave [][]dungeon.Point
	probe := d.anyEnds(grid)
	for range 8 {
		if layers := flood(probe, d.cell(d.size)); len(layers) > len(cave) {
			cave = layers
		}
		if len(cave) > d.size.LongestSide() {
			break
		}
	}
	if len(cave) < 2 || d.oneIn(5) {
		return probe
	}
	return probe.Grid().Dungeon(cave[0][0], cave[len(cave)-1][0])
}

// flood returns the cells that can be reached from origin, by distance.
func flood(d *dungeon.Dungeon, origin dungeon.Point) [][]dungeon.Point {
	unvisited := d.Grid()
	unvisited.Set(origin, false)
	var layers [][]dungeon.Point
	for cells := []dungeon.Point{origin}; len(cells) > 0; {
		layer := cells
		for _, from := range layer {
			for _, move := range geometry.Moves {
				if p := from.Add(move); unvisited.Open(p) {
					unvisited.Set(p, false)
					cells = append(cells, p)
				}
			}
		}
		layers, cells = append(layers, layer), cells[len(layer):]
	}
	return layers
}

func (d *draw) trapped() *dungeon.Dungeon {
	for !d.fixed && d.size.Cells() < 3 {
		d.size = d.anySize()
	}
	if d.size.Cells() < 3 {
		return d.empty()
	}
	if c := d.orientedToFit(dungeon.Size{Levels: 3, Rows: 1, Cols: 1}); c != nil && d.oneIn(3) {
		d.scatter(c.grid, d.between(percent(60), wholeShare))
		return d.divide(c, 0, false)
	}
	c := d.mirrored()
	d.scatter(c.grid, d.between(percent(60), wholeShare))
	start, exit := d.cell(c.Size), d.cell(c.Size)
	for start.Distance(exit) < 2 {
		start, exit = d.cell(c.Size), d.cell(c.Size)
	}
	c.wallIn([3]dungeon.Point{start, exit, exit}[d.below(3)])
	return c.dungeon(start, exit)
}

func (d *draw) thin() *dungeon.Dungeon {
	sides := geometry.Sides(d.size)
	flat := d.below(3)
	sides[flat] = 1
	if d.oneIn(3) {
		sides[(flat+1)%3] = 1
	}
	if geometry.SizeOf(sides).Cells() < 2 {
		sides[(flat+2)%3] = d.between(2, d.maxSide)
	}
	return d.resized(geometry.SizeOf(sides), (*draw).noise)
}
