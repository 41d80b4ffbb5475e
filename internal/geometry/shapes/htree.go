package shapes

// An H-tree forks in two along one axis after another, so all its tips are equally far
// from the root, and they are spread through the whole box. Rock lines its trunk. From
// the tips a crown spreads freely, and the layer at which the crowns meet is the wide one.
// How many forks suit a side is hard to predict, so a few trees are grown, 64 cells at
// a time, and the widest is kept.

import (
	"math/bits"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// fewCells is the largest box in which no forks at all may be best.
const fewCells = 1024

// A fork is two opposite arms of one length.
type fork struct{ axis, arm int }

func centre(size dungeon.Size) dungeon.Point {
	return dungeon.Point{Level: size.Levels / 2, Row: size.Rows / 2, Col: size.Cols / 2}
}

// widestHTree returns the open cells of the best tree, whose root is the centre.
func widestHTree(size dungeon.Size) *dungeon.Grid {
	var most [3]int
	for axis, side := range geometry.Sides(size) {
		for armsFor(side, most[axis]+1) != nil {
			most[axis]++
		}
	}
	var tried [][]fork
	var best *dungeon.Grid
	bestWidth, grower := -1, newGrower(size)
	if size.Cells() <= fewCells {
		best, bestWidth = grower.grow(nil)
	}
	for fewer := range 8 {
		counts := most
		for axis := range counts {
			counts[axis] = max(0, counts[axis]-fewer>>axis&1)
		}
		forks := orderForks(size, counts)
		if slices.ContainsFunc(tried, func(old []fork) bool { return slices.Equal(old, forks) }) {
			continue
		}
		tried = append(tried, forks)
		if grid, width := grower.grow(forks); width > bestWidth {
			best, bestWidth = grid, width
		}
	}
	return best
}

// armsFor returns the arms, shortest first, of count forks that spread their tips evenly
// along a side, or nil if they do not fit. Each arm outreaches the shorter ones together
// by two, so that rock parts a branch from the trunk above it.
func armsFor(side, count int) []int {
	for _, roundUp := range [...]int{2, 0} { // in quarters of a cell
		arms, reach := make([]int, count), 0
		for i := range arms {
			arms[i] = max(1, (4*side>>(count-i+1)+roundUp)/4)
			if i > 0 {
				arms[i] = max(arms[i], reach+2)
			}
			reach += arms[i]
		}
		if 2*reach < side {
			return arms
		}
	}
	return nil
}

// orderForks returns about the given number of forks along each axis, root first. Two
// in a row never share an axis, for the second would run back over the first.
func orderForks(size dungeon.Size, counts [3]int) []fork {
	var arms [3][]int
	for axis, side := range geometry.Sides(size) {
		others := counts[(axis+1)%3] + counts[(axis+2)%3]
		arms[axis] = armsFor(side, min(counts[axis], others+1))
	}
	var forks []fork
	for previous := -1; ; {
		next, urgency := fork{axis: -1}, 0
		for axis, left := range arms {
			if axis == previous || len(left) == 0 {
				continue
			}
			// The longest arm goes first, unless an axis needs every other turn that is left.
			arm, need := left[len(left)-1], 0
			if len(left) > len(arms[(axis+1)%3])+len(arms[(axis+2)%3]) {
				need = dungeon.MaxSide
			}
			if need+arm > urgency {
				next, urgency = fork{axis, arm}, need+arm
			}
		}
		if next.axis < 0 {
			return forks
		}
		forks, previous = append(forks, next), next.axis
		arms[previous] = arms[previous][:len(arms[previous])-1]
	}
}

// A grower grows trees in one box. Its slices are laid out as in [dungeon.Grid.Bits].
type grower struct {
	size        dungeon.Size
	open        []uint64
	blocked     []uint64 // cells that the crown may not enter
	layer, next []uint64
}

func newGrower(size dungeon.Size) *grower {
	words := func() []uint64 { return dungeon.NewGrid(size).Bits() }
	return &grower{size: size, blocked: words(), layer: words(), next: words()}
}

// grow returns a tree and the size of its last layer, stopping before the layers shrink.
func (g *grower) grow(forks []fork) (*dungeon.Grid, int) {
	grid := dungeon.NewGrid(g.size)
	g.open = grid.Bits()
	clear(g.layer)
	clear(g.blocked)
	g.branch(geometry.Coords(centre(g.size)), forks)
	g.spread(g.open)
	copy(g.blocked, g.next)
	for width := 0; ; g.layer, g.next = g.next, g.layer {
		for i, word := range g.layer {
			g.open[i] |= word
			g.blocked[i] |= word
		}
		nextWidth := g.spread(g.layer)
		if nextWidth < max(width, 1) {
			return grid, width
		}
		width = nextWidth
	}
}

// branch opens the trunk below a cell, and puts the tips in the layer.
func (g *grower) branch(from [3]int, forks []fork) {
	if len(forks) == 0 {
		g.set(g.layer, from)
		return
	}
	axis, arm := forks[0].axis, forks[0].arm
	at := from
	for at[axis] = from[axis] - arm + 1; at[axis] < from[axis]+arm; at[axis]++ {
		g.set(g.open, at)
	}
	g.branch(at, forks[1:])
	at[axis] = from[axis] - arm
	g.branch(at, forks[1:])
}

func (g *grower) set(cells []uint64, at [3]int) {
	cells[(at[0]*g.size.Rows+at[1])*g.size.RowWords()+at[2]>>6] |= 1 << (at[2] & 63)
}

// spread sets next to the given cells and their neighbours, less the blocked, and counts them.
func (g *grower) spread(cells []uint64) (count int) {
	words, rows := g.size.RowWords(), g.size.Rows
	levelWords, lastMask := rows*words, ^uint64(0)>>(-g.size.Cols&63)
	for i, level := 0, 0; level < g.size.Levels; level++ {
		for row := range rows {
			for word := range words {
				near := cells[i] | cells[i]<<1 | cells[i]>>1
				if word > 0 {
					near |= cells[i-1] >> 63
				}
				if word < words-1 {
					near |= cells[i+1] << 63
				} else {
					near &= lastMask
				}
				if row > 0 {
					near |= cells[i-words]
				}
				if row < rows-1 {
					near |= cells[i+words]
				}
				if level > 0 {
					near |= cells[i-levelWords]
				}
				if level < g.size.Levels-1 {
					near |= cells[i+levelWords]
				}
				g.next[i] = near &^ g.blocked[i]
				count += bits.OnesCount64(g.next[i])
				i++
			}
		}
	}
	return count
}
