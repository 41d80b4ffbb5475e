package shapes

// Weaving makes a corridor for any size. It lays strands that do not touch, then ties
// each to the next with a small breadth-first search through the margin along the walls.
// A tie never touches anything else, and a strand that cannot be reached is cleared away,
// so a bad fit costs length but never makes a short cut.

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	// tieReach bounds the cells that the search for one tie may visit. It grows while
	// ties fail, because the next strand is then further away.
	tieReach = 200
	// tieTries is how often both loose ends are shortened before a strand is given up.
	tieTries = 10
	// weaveBudget is the number of cells to spend on trying several offsets.
	weaveBudget = 12000
)

// offsets shift the staircases against the walls, which decides how well the corners
// fill. The best on average come first.
var offsets = [...]int{11, 10, 7, 4, 6, 9, 8, 5}

type weaveCell uint8

const (
	border weaveCell = iota
	vacant
	visited // by the search for the current tie
	taken   // by the corridor, or by a strand that waits for it
)

type weaver struct {
	paddedBox
	cells []weaveCell
	path  []int32
	queue []tieStep
	reach int // of the next search
	by    int // the direction of the last strand followed
}

type tieStep struct {
	cell int32
	from int // index in the queue
}

// weave returns the woven corridor of an ascending size, empty if it is too narrow.
func weave(size dungeon.Size) []dungeon.Point {
	var best []int32
	for _, offset := range offsets[:max(1, min(len(offsets), weaveBudget/size.Cells()))] {
		if cells := weaveStrands(size, strandsOf(size, offset)); len(cells) > len(best) {
			best = cells
		}
	}
	box, path := newPaddedBox(size), make([]dungeon.Point, len(best))
	for i, cell := range best {
		path[i] = box.point(cell)
	}
	return path
}

func weaveStrands(size dungeon.Size, strands []strand) []int32 {
	if len(strands) == 0 {
		return nil
	}
	w := &weaver{paddedBox: newPaddedBox(size), reach: tieReach, path: make([]int32, 0, size.Cells()/2)}
	w.cells = make([]weaveCell, w.outer.Cells())
	for p := range geometry.Cells(size) {
		w.cells[w.cell(p)] = vacant
	}
	for _, s := range strands {
		w.mark(s, taken)
	}
	w.follow(strands[0])
	for _, s := range strands[1:] {
		// Entering at the wrong end would put every later tie on the wrong wall.
		if s.by == w.by || !w.join(s) {
			w.mark(s, vacant)
		}
	}
	return w.path
}

func (w *weaver) mark(s strand, state weaveCell) {
	for sum := min(s.first, s.last); sum <= max(s.first, s.last); sum++ {
		w.cells[w.cell(s.at(sum))] = state
	}
}

func (w *weaver) follow(s strand) {
	w.by = s.by
	for sum := s.first; sum != s.last+s.by; sum += s.by {
		w.path = append(w.path, w.cell(s.at(sum)))
	}
}

func (w *weaver) tip() int32 { return w.path[len(w.path)-1] }

// join extends the corridor through a strand, and reports whether it could.
func (w *weaver) join(s strand) bool {
	for range tieTries {
		head := w.cell(s.at(s.first))
		if w.tie(head) {
			w.follow(s)
			w.reach = tieReach
			return true
		}
		if len(w.path) > 1 {
			w.cells[w.tip()] = vacant
			w.path = w.path[:len(w.path)-1]
		}
		if s.first != s.last {
			w.cells[head] = vacant
			s.first += s.by
		}
	}
	w.reach = min(4*w.reach, len(w.cells))
	return false
}

// tie extends the corridor to a neighbour of head, through cells that touch nothing
// else. It takes a shortest way, which cannot touch itself.
func (w *weaver) tie(head int32) bool {
	tip := w.tip()
	w.queue = append(w.queue[:0], tieStep{cell: tip})
	found := w.search(tip, head)
	for _, step := range w.queue[1:] {
		w.cells[step.cell] = vacant
	}
	if found {
		w.lay(len(w.queue) - 1)
	}
	return found
}

// search reports whether it got beside head. The last entry of the queue is then there.
func (w *weaver) search(tip, head int32) bool {
	for from := 0; from < len(w.queue) && from < w.reach; from++ {
		for _, step := range &w.steps {
			cell := w.queue[from].cell + step
			if w.cells[cell] != vacant {
				continue
			}
			if free, arrived := w.inspect(cell, tip, head); free {
				w.cells[cell] = visited
				w.queue = append(w.queue, tieStep{cell, from})
				if arrived {
					return true
				}
			}
		}
	}
	return false
}

// inspect reports whether cell touches no taken cell but tip and head, and if it touches head.
func (w *weaver) inspect(cell, tip, head int32) (free, arrived bool) {
	for _, step := range &w.steps {
		if next := cell + step; next == head {
			arrived = true
		} else if w.cells[next] == taken && next != tip {
			return false, false
		}
	}
	return true, arrived
}

// lay appends the way that the search took to the given entry of its queue.
func (w *weaver) lay(entry int) {
	if entry == 0 {
		return
	}
	step := w.queue[entry]
	w.lay(step.from)
	w.cells[step.cell] = taken
	w.path = append(w.path, step.cell)
}
