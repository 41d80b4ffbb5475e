package diagnose

import (
	"cmp"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

const seed = 2251

func point(level, row, col int) dungeon.Point { return dungeon.Point{Level: level, Row: row, Col: col} }

// along returns the cell that lies a number of moves from p.
func along(p, move dungeon.Point, moves int) dungeon.Point {
	return p.Add(point(moves*move.Level, moves*move.Row, moves*move.Col))
}

// generate draws the dungeons of an experiment. They are legal, and the same every time. MaxSide is
// for cubes that may be as small as two cells, and grows to give as much variety in another problem.
func (l *lab) generate(count int, opts gen.Options) []*dungeon.Dungeon {
	if l.problem.Flat() {
		opts.MaxSide += opts.MaxSide / 2
	}
	if opts.MaxSide > 0 {
		opts.MaxSide += l.problem.Smallest().Size().LongestSide() - 2
		opts.MaxSide = min(opts.MaxSide, l.problem.Most.LongestSide())
	}
	if opts.Size != (dungeon.Size{}) {
		opts.Size, _ = l.problem.Holding(opts.Size)
	}
	file := slices.Repeat([]*dungeon.Dungeon{l.problem.Smallest()}, count)
	stream, err := generate.New(l.problem, seed, opts)
	if err != nil {
		l.refused = true
		return file
	}
	for i := range file {
		file[i] = stream.Next()
	}
	return file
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

// room has three open cells on each axis, from 1 to 3, with S and E in opposite corners.
func (s space) room(size dungeon.Size) *dungeon.Dungeon {
	return geometry.Pad(geometry.Hollow(s.cube(3)).Dungeon(dungeon.Point{}, s.point(2, 2, 2)), size, s.point(1, 1, 1))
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

func (s space) longestCorridor(size dungeon.Size) int {
	if s.problem.Corners { // it can be folded to fill nearly half of a level
		return size.Rows * size.Cols * 2 / 5
	}
	return len(shapes.Longest(size)) - 1
}

// corridor has a given answer, and layers of one cell. Between corners, a short one needs a smaller size.
func (l *lab) corridor(size dungeon.Size, minutes int) *dungeon.Dungeon {
	minutes = min(max(minutes, 1), l.longestCorridor(size))
	if l.problem.Corners {
		return l.generate(1, gen.Options{Answer: dungeon.Answer(minutes)})[0]
	}
	return l.padded(carve(size, shapes.Longest(size)[:minutes+1]...))
}

// blob has a given number of cells to search, those nearest to a corner, and a short answer.
func (s space) blob(size dungeon.Size, cells int) *dungeon.Dungeon {
	byDistance := slices.SortedStableFunc(geometry.Cells(size), func(a, b dungeon.Point) int {
		return cmp.Compare(a.Level+a.Row+a.Col, b.Level+b.Row+b.Col)
	})
	return s.fitted(carve(size, byDistance[:min(max(cells, 2), len(byDistance))]...))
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
func (s space) widestTrees(size dungeon.Size) []tree {
	const most = 8
	trees := make([]tree, min(most, max(2, most*dungeon.JudgeSide*dungeon.JudgeSide/(size.Levels*size.Cols))))
	for pick := range trees {
		trees[pick] = newTree(s.padded(shapes.Widest(size, uint64(pick))))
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
