package shapes

// A queue that is too small loses entries while it takes in the widest layer. That
// changes the answer only if every shortest route to E is among them. So E goes one step
// past that layer, behind a single leaf.

import (
	"math"
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes/packed"
)

// minSealedLayer is the smallest layer that gives up leaves so that E has one way in.
// No queue is too small for less, and the few leaves matter more.
const minSealedLayer = 100

// Widest returns a dungeon with as many cells as we can place at one distance from S,
// and with E just beyond them, where a queue that loses entries is likely to miss it.
// The size must be valid.
//
// The pick chooses the branch that leads to E. Which branches a program loses depends on
// its order of directions, so consecutive picks take branches that complement each other.
// They do so only if the caller turns or mirrors the whole run of dungeons alike.
func Widest(size dungeon.Size, pick uint64) *dungeon.Dungeon {
	if shape, ok := packed.Find(treeTable, size); ok {
		grid, door := shape.Grid(), shape.Door(pick)
		seal(grid, door)
		return grid.Dungeon(shape.Start, door.Exit)
	}
	grid, start := widestHTree(size), centre(size)
	f := searchFrom(grid, start)
	door := f.chooseDoor(pick)
	if door.Exit != door.Leaf && len(f.widest) >= minSealedLayer {
		seal(grid, door)
	}
	return grid.Dungeon(start, door.Exit)
}

// Overflow is Widest for a queue that is only a little too small. Such a queue loses just the
// last few cells of the layer, so E lies behind one of those. Which cells come last depends
// on the order of directions, so consecutive picks turn or mirror the dungeon: [Overflows] of
// them cover every order in the judge's cube. In other sizes eight catch a queue of up to
// four fifths of the layer.
func Overflow(size dungeon.Size, pick uint64) *dungeon.Dungeon {
	shape, ok := packed.Find(treeTable, size)
	if !ok {
		// At each fork of an H-tree, only the order of two opposite directions matters.
		return geometry.Symmetry(pick % geometry.Mirrors).Apply(Widest(size, 0))
	}
	choice := overflowDoors[pick%Overflows]
	grid, door := shape.Grid(), packed.Door{Leaf: geometry.PointOf(choice.door[0]), Exit: geometry.PointOf(choice.door[1])}
	seal(grid, door)
	return choice.symmetry.Apply(grid.Dungeon(shape.Start, door.Exit))
}

// Overflows is the length of the cycle of Overflow's picks in the judge's cube.
const Overflows = 24

// Under each of the 720 orders of directions, a ring of 8,192 loses one of these leaves of the
// searched tree. They are a set cover from among all leaves and symmetries, and a test checks it.
var (
	doorA, doorB, doorC = [2][3]int{{2, 1, 26}, {2, 2, 26}}, [2][3]int{{17, 2, 4}, {18, 2, 4}}, [2][3]int{{17, 1, 5}, {18, 1, 5}}

	overflowDoors = [Overflows]struct {
		symmetry geometry.Symmetry
		door     [2][3]int // the leaf, then the exit
	}{
		{5, doorA}, {6, doorA}, {8, doorA}, {13, doorA}, {17, doorA}, {20, doorA}, {23, doorA}, {27, doorA},
		{29, doorA}, {31, doorA}, {33, doorA}, {36, doorA}, {39, doorA}, {41, doorA}, {43, doorA}, {45, doorA},
		{11, doorB}, {19, doorB}, {38, doorB}, {39, doorB}, {42, doorB}, {1, doorC}, {29, doorC}, {47, doorC},
	}
)

// seal closes every way to the exit but the door's leaf.
func seal(grid *dungeon.Grid, door packed.Door) {
	for _, move := range moves {
		if other := door.Exit.Add(move); other != door.Leaf && grid.Open(other) {
			grid.Set(other, false)
		}
	}
}

// Depths count from 1 at S, so that fresh memory is rock.
const (
	solid     = 0
	unreached = math.MaxUint16
)

// A searchedGrid is a grid after a breadth-first search.
type searchedGrid struct {
	paddedBox
	size   dungeon.Size
	depth  []uint16
	widest []int32 // the first of the largest layers after S, in the order of the search
}

func searchFrom(grid *dungeon.Grid, start dungeon.Point) *searchedGrid {
	size := grid.Size()
	f := &searchedGrid{paddedBox: newPaddedBox(size), size: size}
	depth, open := make([]uint16, f.outer.Cells()), 0
	for i, word := range grid.Bits() {
		row, col := i/size.RowWords(), i%size.RowWords()*64
		first := int(f.cell(dungeon.Point{Level: row / size.Rows, Row: row % size.Rows, Col: col}))
		for ; word != 0; word &= word - 1 {
			depth[first+bits.TrailingZeros64(word)] = unreached
			open++
		}
	}
	queue := append(make([]int32, 0, open), f.cell(start))
	depth[queue[0]] = 1
	for head := 0; head < len(queue); {
		for end := len(queue); head < end; head++ {
			for _, step := range &f.steps {
				if next := queue[head] + step; depth[next] == unreached {
					depth[next] = depth[queue[head]] + 1
					queue = append(queue, next)
				}
			}
		}
		if len(queue)-head > len(f.widest) {
			f.widest = queue[head:]
		}
	}
	f.depth = depth
	return f
}

// chooseDoor returns a leaf of the widest layer and a neighbour of it that no earlier layer
// touches. When no leaf has one, as in a single row, E is the leaf itself.
func (f *searchedGrid) chooseDoor(pick uint64) packed.Door {
	// A branch is one run of the layer, and reversed bits spread a counter evenly over it.
	first, _ := bits.Mul64(bits.Reverse64(pick), uint64(len(f.widest)))
	for i := range f.widest {
		leaf := f.widest[(int(first)+i)%len(f.widest)]
		for _, step := range f.steps {
			if exit := f.point(leaf + step); f.size.Contains(exit) && !f.touchesBefore(leaf+step, f.depth[leaf]) {
				return packed.Door{Leaf: f.point(leaf), Exit: exit}
			}
		}
	}
	leaf := f.point(f.widest[first])
	return packed.Door{Leaf: leaf, Exit: leaf}
}

func (f *searchedGrid) touchesBefore(cell int32, depth uint16) bool {
	early := func(cell int32) bool { return f.depth[cell] != solid && f.depth[cell] < depth }
	for _, step := range f.steps {
		if early(cell + step) {
			return true
		}
	}
	return early(cell)
}
