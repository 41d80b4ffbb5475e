package shrink

import (
	"iter"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// smallCells is the size up to which every single cell is worth a run.
const smallCells = 200

// Candidates yields valid dungeons that are smaller or simpler than d, boldest
// first, for property-testing libraries that drive the shrinking themselves.
// Taking candidates of candidates always comes to an end.
func Candidates(d *dungeon.Dungeon) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		for _, edits := range [...]iter.Seq[*dungeon.Dungeon]{cuts(d), simplifications(d)} {
			for edited := range edits {
				if isSmaller(candidate{edited}, candidate{d}) && !yield(edited) {
					return
				}
			}
		}
	}
}

// editEach tries the edits on one dungeon of the file at a time.
func (s *shrinker) editEach(edits func(*dungeon.Dungeon) iter.Seq[*dungeon.Dungeon]) bool {
	improved := false
	for i := range len(s.best) {
		file := s.best
		improved = s.tryEach(func(yield func(candidate) bool) {
			for edited := range edits(file[i]) {
				if !yield(slices.Concat(file[:i], candidate{edited}, file[i+1:])) {
					return
				}
			}
		}) || improved
	}
	return improved
}

// A cut deletes count slabs across one axis, from first on.
type cut struct{ axis, first, count int }

// allCuts yields the cuts of a box: all but an outer slab, then halves, quarters
// and so on down to single slabs.
func allCuts(size dungeon.Size) iter.Seq[cut] {
	return func(yield func(cut) bool) {
		sides := geometry.Sides(size)
		for axis, side := range sides {
			if side > 2 && (!yield(cut{axis, 1, side - 1}) || !yield(cut{axis, 0, side - 1})) {
				return
			}
		}
		for count := size.LongestSide() / 2; count >= 1; count /= 2 {
			for axis, side := range sides {
				for first := side - count; count < side && first > -count; first -= count {
					if !yield(cut{axis, max(first, 0), count}) {
						return
					}
				}
			}
		}
	}
}

// apply returns d without the slabs, or nil if too little would be left.
// An S or E inside them moves to the nearest slab that stays.
func (c cut) apply(d *dungeon.Dungeon) *dungeon.Dungeon {
	sides := geometry.Sides(d.Size())
	count := min(c.count, sides[c.axis]-c.first, sides[c.axis]-1)
	if count <= 0 {
		return d
	}
	sides[c.axis] -= count
	size := geometry.SizeOf(sides)
	if size.Cells() < 2 {
		return nil
	}
	moved := func(p dungeon.Point) (to dungeon.Point, kept bool) {
		coords := geometry.Coords(p)
		was := coords[c.axis]
		if was >= c.first {
			coords[c.axis] = min(max(was-count, c.first), sides[c.axis]-1)
		}
		return geometry.PointOf(coords), was < c.first || was >= c.first+count
	}
	grid := dungeon.NewGrid(size)
	for p := range geometry.OpenCells(d) {
		if to, kept := moved(p); kept {
			grid.Set(to, true)
		}
	}
	start, _ := moved(d.Start())
	exit, _ := moved(d.Exit())
	if start == exit {
		exit = size.Point((size.Index(start) + size.Cells() - 1) % size.Cells())
	}
	return grid.Dungeon(start, exit)
}

// cuts yields d cropped to S and E, then with slabs deleted.
func cuts(d *dungeon.Dungeon) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		if !yield(cropToEnds(d, 0)) || !yield(cropToEnds(d, 1)) {
			return
		}
		for c := range allCuts(d.Size()) {
			if smaller := c.apply(d); smaller != nil && !yield(smaller) {
				return
			}
		}
	}
}

func cropToEnds(d *dungeon.Dungeon, margin int) *dungeon.Dungeon {
	start, exit := geometry.Coords(d.Start()), geometry.Coords(d.Exit())
	var low, sides [3]int
	for axis, side := range geometry.Sides(d.Size()) {
		low[axis] = max(min(start[axis], exit[axis])-margin, 0)
		sides[axis] = min(max(start[axis], exit[axis])+margin+1, side) - low[axis]
	}
	return geometry.Pad(d, geometry.SizeOf(sides), geometry.Negate(geometry.PointOf(low)))
}

// cutsOfAll makes the same cut in every dungeon. State that is carried over sits
// at fixed coordinates, so the dungeons have to stay lined up.
func cutsOfAll(file candidate) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var longest [3]int
		for _, d := range file {
			for axis, side := range geometry.Sides(d.Size()) {
				longest[axis] = max(longest[axis], side)
			}
		}
		for c := range allCuts(geometry.SizeOf(longest)) {
			smaller := make(candidate, len(file))
			for i, d := range file {
				if smaller[i] = c.apply(d); smaller[i] == nil {
					smaller[i] = d
				}
			}
			if !yield(smaller) {
				return
			}
		}
	}
}

// simplifications keep the size. They bring S and E together and fill cells with
// rock, which frees slabs for the next round of cuts.
func simplifications(d *dungeon.Dungeon) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		start, exit := d.Start(), d.Exit()
		for _, p := range approaches(exit, start) {
			if !yield(geometry.WithCell(geometry.WithEnds(d, start, p), exit, d.Open(p))) {
				return
			}
		}
		for _, p := range approaches(start, exit) {
			if !yield(geometry.WithCell(geometry.WithEnds(d, p, exit), start, d.Open(p))) {
				return
			}
		}

		open, finest := slices.Collect(geometry.OpenCells(d)), 1
		if d.Size().Cells() > smallCells {
			finest = max(len(open)/8, 1)
		}
		for span := len(open); span >= finest; span /= 2 {
			for run := range slices.Chunk(open, span) {
				grid := d.Grid()
				for _, p := range run {
					grid.Set(p, false)
				}
				if !yield(grid.Dungeon(start, exit)) {
					return
				}
			}
		}
	}
}

// approaches returns cells between from and target: along each axis, all the way,
// half the way and one step.
func approaches(from, target dungeon.Point) []dungeon.Point {
	var cells []dungeon.Point
	for axis, goal := range geometry.Coords(target) {
		gap := goal - geometry.Coords(from)[axis]
		for _, step := range slices.Compact([]int{gap, gap / 2, max(min(gap, 1), -1)}) {
			coords := geometry.Coords(from)
			coords[axis] += step
			if p := geometry.PointOf(coords); p != from && p != target {
				cells = append(cells, p)
			}
		}
	}
	return cells
}
