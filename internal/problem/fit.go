package problem

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Fit returns d if it is legal, and otherwise a legal dungeon like it: turned, padded with rock,
// with its ends moved to the corners and a route dug, as far as the rules ask for each.
// It returns nil if d is too large however it is turned, as one of several levels is for a flat problem.
func (p *Problem) Fit(d *dungeon.Dungeon) *dungeon.Dungeon {
	for turn := geometry.Symmetry(0); turn < geometry.Symmetries; turn += geometry.Mirrors {
		if !p.Most.Contains(geometry.FarCorner(turn.Size(d.Size()))) {
			continue
		}
		fitted := p.Padded(turn.Apply(d))
		if fitted == nil {
			continue
		}
		if first, last := (dungeon.Point{}), geometry.FarCorner(fitted.Size()); p.Corners && (fitted.Start() != first || fitted.Exit() != last) {
			fitted = geometry.WithEnds(fitted, first, last)
		}
		if p.Reachable {
			fitted = p.Connect(fitted)
		}
		return fitted
	}
	return nil
}

// FitAll fits each dungeon, and leaves out those that cannot be.
func (p *Problem) FitAll(file ...*dungeon.Dungeon) (legal []*dungeon.Dungeon) {
	for _, d := range file {
		if d = p.Fit(d); d != nil {
			legal = append(legal, d)
		}
	}
	return legal
}

// Smallest returns the least legal dungeon that has a route. What it costs is the cost of starting.
func (p *Problem) Smallest() *dungeon.Dungeon {
	pair := dungeon.NewGrid(dungeon.Size{Levels: 1, Rows: 1, Cols: 2}).Dungeon(dungeon.Point{}, dungeon.Point{Col: 1})
	if pair = p.Fit(pair); pair == nil {
		return nil
	}
	return p.Connect(pair)
}

// Holding returns the least legal size that holds size, and reports whether there is one.
func (p *Problem) Holding(size dungeon.Size) (dungeon.Size, bool) {
	size = dungeon.Size{Levels: max(size.Levels, p.Least.Levels), Rows: max(size.Rows, p.Least.Rows), Cols: max(size.Cols, p.Least.Cols)}
	if p.Square {
		size = p.squared(size)
	}
	return size, p.brokenRuleOfSize(size) == ""
}

// Padded adds the rock that d needs for a border and a legal size. It returns nil if there is no room.
func (p *Problem) Padded(d *dungeon.Dungeon) *dungeon.Dungeon {
	sides, offset := geometry.Sides(d.Size()), [3]int{}
	if p.Border {
		for axis, open := range p.openFaces(d) {
			sides[axis], offset[axis] = sides[axis]+open[0]+open[1], open[0]
		}
	}
	size, legal := p.Holding(geometry.SizeOf(sides))
	switch {
	case !legal:
		return nil
	case size == d.Size():
		return d
	}
	return geometry.Pad(d, size, geometry.PointOf(offset))
}

// Connect digs through as little rock as gives d a route.
func (p *Problem) Connect(d *dungeon.Dungeon) *dungeon.Dungeon {
	if solvers.Bitset(d) != dungeon.Trapped {
		return d
	}
	size, grid := d.Size(), d.Grid()
	cost := func(cell dungeon.Point) int {
		switch {
		case d.Open(cell):
			return 0
		case p.Border && p.isOnEdge(size, cell):
			return size.Cells() // dearer than any way through the inside
		}
		return 1
	}
	for _, cell := range geometry.Cheapest(size, d.Start(), d.Exit(), cost) {
		grid.Set(cell, true)
	}
	return grid.Dungeon(d.Start(), d.Exit())
}

func (p *Problem) isOnEdge(size dungeon.Size, cell dungeon.Point) bool {
	for axis := p.FirstAxis(); axis < 3; axis++ {
		if place := geometry.Coords(cell)[axis]; place == 0 || place == geometry.Sides(size)[axis]-1 {
			return true
		}
	}
	return false
}
