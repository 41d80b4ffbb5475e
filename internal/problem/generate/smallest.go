package generate

import (
	"iter"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// Smallest returns up to count legal dungeons: all of the least size, then all of the next, and so on.
// Where even the least size is too large to list, they are the smallest shapes, padded with rock.
func Smallest(p *problem.Problem, count int) (file []*dungeon.Dungeon) {
	const mostCells = 12
	seen := map[string]bool{}
	for cells := 2; cells <= mostCells; cells++ {
		for _, size := range geometry.SizesOf(cells) {
			if !p.Most.Contains(geometry.FarCorner(size)) {
				continue
			}
			for d := range shapesOf(p, size) {
				if d = p.Fit(d); d != nil && !seen[d.String()] {
					seen[d.String()], file = true, append(file, d)
				}
				if len(file) == count {
					return file
				}
			}
		}
	}
	return file
}

// Exhaustive yields every legal dungeon of at most so many cells once, smallest first.
func Exhaustive(p *problem.Problem, mostCells int) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		for cells := 2; cells <= mostCells; cells++ {
			for _, size := range geometry.SizesOf(cells) {
				if p.CheckSize(size) != nil {
					continue
				}
				for d := range shapesOf(p, size) {
					if p.Check(d) == nil && !yield(d) {
						return
					}
				}
			}
		}
	}
}

// shapesOf yields every dungeon of a size whose ends are where the problem allows.
func shapesOf(p *problem.Problem, size dungeon.Size) iter.Seq[*dungeon.Dungeon] {
	if !p.Corners {
		return geometry.AllOf(size)
	}
	return func(yield func(*dungeon.Dungeon) bool) {
		for rocks := range 1 << (size.Cells() - 2) {
			grid := dungeon.NewGrid(size)
			for i := range size.Cells() - 2 {
				grid.Set(size.Point(i+1), rocks>>i&1 == 0)
			}
			if !yield(grid.Dungeon(dungeon.Point{}, geometry.FarCorner(size))) {
				return
			}
		}
	}
}
