package diagnose

import (
	"cmp"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

const seed = 2251

var (
	axisNames = [3]string{"level", "row", "column"}
	sideNames = [3]string{"L", "R", "C"}
	// roomyCube leaves rock on all sides of a short corridor near its centre.
	roomyCube = geometry.Cube(9)
)

func point(level, row, col int) dungeon.Point { return dungeon.Point{Level: level, Row: row, Col: col} }

// along returns the cell that lies a number of moves from p.
func along(p, move dungeon.Point, moves int) dungeon.Point {
	return p.Add(point(moves*move.Level, moves*move.Row, moves*move.Col))
}

// generate draws the dungeons of an experiment. They are the same every time.
func generate(count int, opts gen.Options) []*dungeon.Dungeon {
	generator, err := gen.New(seed, opts)
	if err != nil {
		panic(err)
	}
	return generator.Take(count)
}

// carve opens the cells in solid rock, with S on the first and E on the last.
func carve(size dungeon.Size, cells ...dungeon.Point) *dungeon.Dungeon {
	grid := dungeon.NewGrid(size)
	for _, p := range cells {
		grid.Set(p, true)
	}
	return grid.Dungeon(cells[0], cells[len(cells)-1])
}

// straight is a corridor of one move, repeated.
func straight(size dungeon.Size, start, move dungeon.Point, moves int) *dungeon.Dungeon {
	var cells []dungeon.Point
	for i := range moves + 1 {
		cells = append(cells, along(start, move, i))
	}
	return carve(size, cells...)
}

func opened(d *dungeon.Dungeon, cells ...dungeon.Point) *dungeon.Dungeon {
	for _, p := range cells {
		d = geometry.WithCell(d, p, true)
	}
	return d
}

// sealed fills the neighbours of a cell with rock.
func sealed(d *dungeon.Dungeon, p dungeon.Point) *dungeon.Dungeon {
	for _, move := range geometry.Moves {
		if d.Open(p.Add(move)) {
			d = geometry.WithCell(d, p.Add(move), false)
		}
	}
	return d
}

func longestCorridor(side int) int { return len(shapes.Longest(geometry.Cube(side))) - 1 }

// corridor has a given answer, and layers of one cell.
func corridor(side, minutes int) *dungeon.Dungeon {
	return carve(geometry.Cube(side), shapes.Longest(geometry.Cube(side))[:min(max(minutes, 1), longestCorridor(side))+1]...)
}

// blob has a given number of cells to search, those nearest to a corner, and a short answer.
func blob(side, cells int) *dungeon.Dungeon {
	byDistance := slices.SortedStableFunc(geometry.Cells(geometry.Cube(side)), func(a, b dungeon.Point) int {
		return cmp.Compare(a.Level+a.Row+a.Col, b.Level+b.Row+b.Col)
	})
	return carve(geometry.Cube(side), byDistance[:min(max(cells, 2), len(byDistance))]...)
}

// nearest keeps E and the given number of cells nearest to S.
func nearest(d *dungeon.Dungeon, cells int) *dungeon.Dungeon {
	labels, grid := oracle.Certify(d).Labels, d.Grid()
	byDistance := slices.SortedStableFunc(geometry.OpenCells(d), func(a, b dungeon.Point) int {
		return cmp.Compare(uint32(labels[d.Size().Index(a)]), uint32(labels[d.Size().Index(b)])) // the unreached come last
	})
	for _, p := range byDistance[min(cells, len(byDistance)):] {
		grid.Set(p, false)
	}
	return grid.Dungeon(d.Start(), d.Exit())
}

// A tree is a dungeon with a wide layer, ready to be thinned.
type tree struct {
	trial
	tips []dungeon.Point // the widest layer
}

// widestTrees has E in several places, since which entries a queue loses is not known.
func widestTrees(side int) []tree {
	trees := make([]tree, max(2, 8*dungeon.JudgeSide*dungeon.JudgeSide/(side*side)))
	for pick := range trees {
		trees[pick] = newTree(shapes.Widest(geometry.Cube(side), uint64(pick)))
	}
	return trees
}

func newTree(d *dungeon.Dungeon) tree {
	t := tree{trial: newTrial(d)}
	layers := t.proof.Layers()
	depth := slices.Index(layers, slices.Max(layers))
	for p := range geometry.OpenCells(d) {
		if t.depth(p) == depth {
			t.tips = append(t.tips, p)
		}
	}
	return t
}

// thinned keeps of each tree the route to E, and the routes to the given number of tips.
func thinned(trees []tree, width int) []*dungeon.Dungeon {
	var file []*dungeon.Dungeon
	for _, t := range trees {
		grid := dungeon.NewGrid(t.Size())
		for _, p := range t.proof.Path {
			grid.Set(p, true)
		}
		for _, p := range t.tips[:min(width, len(t.tips))] {
			for !grid.Open(p) {
				grid.Set(p, true)
				back := slices.IndexFunc(geometry.Moves[:], func(move dungeon.Point) bool { return t.depth(p.Add(move)) == t.depth(p)-1 })
				p = p.Add(geometry.Moves[back])
			}
		}
		file = append(file, grid.Dungeon(t.Start(), t.Exit()))
	}
	return file
}
