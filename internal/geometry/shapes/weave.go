package shapes

// Weaving makes a corridor for any size. It lays strands that do not touch, then ties
// each to the next with a small breadth-first search through the margin along the walls.
// A tie never touches anything else, and a strand that cannot be reached is cleared away,
// so a bad fit costs length but never makes a short cut.

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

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

type loomCell uint8

const (
	rim loomCell = iota
	vacant
	visited // by the search for the current tie
	taken   // by the corridor, or by a strand that waits for it
)

type loom struct {
	rimmed
	cells []loomCell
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
	box, path := rimmedBox(size), make([]dungeon.Point, len(best))
	for i, cell := range best {
		path[i] = box.point(cell)
	}
	return path
}

func weaveStrands(size dungeon.Size, strands []strand) []int32 {
	if len(strands) == 0 {
		return nil
	}
	l := newLoom(size)
	for _, s := range strands {
		l.mark(s, taken)
	}
	l.follow(strands[0])
	for _, s := range strands[1:] {
		// Entering at the wrong end would put every later tie on the wrong wall.
		if s.by == l.by || !l.join(s) {
			l.mark(s, vacant)
		}
	}
	return l.path
}

func newLoom(size dungeon.Size) *loom {
	l := &loom{rimmed: rimmedBox(size), reach: tieReach, path: make([]int32, 0, size.Cells()/2)}
	l.cells = make([]loomCell, l.outer.Cells())
	for level := range size.Levels {
		for row := range size.Rows {
			line := l.cells[l.cell(dungeon.Point{Level: level, Row: row}):][:size.Cols]
			for col := range line {
				line[col] = vacant
			}
		}
	}
	return l
}

func (l *loom) mark(s strand, state loomCell) {
	for sum := min(s.first, s.last); sum <= max(s.first, s.last); sum++ {
		l.cells[l.cell(s.at(sum))] = state
	}
}

func (l *loom) follow(s strand) {
	l.by = s.by
	for sum := s.first; sum != s.last+s.by; sum += s.by {
		l.path = append(l.path, l.cell(s.at(sum)))
	}
}

func (l *loom) tip() int32 { return l.path[len(l.path)-1] }

// join extends the corridor through a strand, and reports whether it could.
func (l *loom) join(s strand) bool {
	for range tieTries {
		head := l.cell(s.at(s.first))
		if l.tie(head) {
			l.follow(s)
			l.reach = tieReach
			return true
		}
		if len(l.path) > 1 {
			l.cells[l.tip()] = vacant
			l.path = l.path[:len(l.path)-1]
		}
		if s.first != s.last {
			l.cells[head] = vacant
			s.first += s.by
		}
	}
	l.reach = min(4*l.reach, len(l.cells))
	return false
}

// tie extends the corridor to a neighbour of head, through cells that touch nothing
// else. It takes a shortest way, which cannot touch itself.
func (l *loom) tie(head int32) bool {
	tip := l.tip()
	l.queue = append(l.queue[:0], tieStep{cell: tip})
	found := l.search(tip, head)
	for _, step := range l.queue[1:] {
		l.cells[step.cell] = vacant
	}
	if found {
		l.lay(len(l.queue) - 1)
	}
	return found
}

// search reports whether it got beside head. The last entry of the queue is then there.
func (l *loom) search(tip, head int32) bool {
	for from := 0; from < len(l.queue) && from < l.reach; from++ {
		for _, step := range &l.steps {
			cell := l.queue[from].cell + step
			if l.cells[cell] != vacant {
				continue
			}
			if free, arrived := l.inspect(cell, tip, head); free {
				l.cells[cell] = visited
				l.queue = append(l.queue, tieStep{cell, from})
				if arrived {
					return true
				}
			}
		}
	}
	return false
}

// inspect reports whether cell touches no taken cell but tip and head, and if it touches head.
func (l *loom) inspect(cell, tip, head int32) (free, arrived bool) {
	for _, step := range &l.steps {
		if next := cell + step; next == head {
			arrived = true
		} else if l.cells[next] == taken && next != tip {
			return false, false
		}
	}
	return true, arrived
}

// lay appends the way that the search took to the given entry of its queue.
func (l *loom) lay(entry int) {
	if entry == 0 {
		return
	}
	step := l.queue[entry]
	l.lay(step.from)
	l.cells[step.cell] = taken
	l.path = append(l.path, step.cell)
}
