// Package oracle gives answers that come with a proof, and holds solvers to them.
//
// Solvers that agree may share a mistake. A [Certificate] can be checked without
// any search, so trust rests on [Certificate.Verify] alone.
package oracle

import (
	"errors"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Unreached is the label of a cell that no route from S leads to.
const Unreached = -1

// A Certificate proves the answer to one dungeon.
type Certificate struct {
	// Path is a shortest route, S first and E last. It is empty when trapped.
	Path []dungeon.Point
	// Labels has the distance from S of each cell, or Unreached, in the order of
	// [dungeon.Size.Index].
	Labels []int32
}

// Answer returns the answer that the certificate claims.
func (c *Certificate) Answer() dungeon.Answer {
	if len(c.Path) == 0 {
		return dungeon.Trapped
	}
	return dungeon.Answer(len(c.Path) - 1)
}

// Verify returns nil only if c.Answer() is the answer to d.
//
// S is labelled 0, and a move from a labelled cell leads to a labelled cell and
// raises the label by one at most. So the labelled cells are a closed set, and no
// route to a cell is shorter than its label. If E has no label it is cut off;
// otherwise a path as long as its label is a shortest one.
func (c *Certificate) Verify(d *dungeon.Dungeon) error {
	size := d.Size()
	if len(c.Labels) != size.Cells() {
		return fmt.Errorf("%d labels for %d cells", len(c.Labels), size.Cells())
	}
	if c.Labels[size.Index(d.Start())] != 0 {
		return errors.New("the start is not labelled 0")
	}
	for i, label := range c.Labels {
		if label == Unreached {
			continue
		}
		p := size.Point(i)
		for _, step := range [6]dungeon.Point{{Level: 1}, {Level: -1}, {Row: 1}, {Row: -1}, {Col: 1}, {Col: -1}} {
			q := p.Add(step)
			if !d.Open(q) {
				continue
			}
			if next := c.Labels[size.Index(q)]; next == Unreached || int64(next) > int64(label)+1 {
				return fmt.Errorf("%v is labelled %d, but its neighbour %v is labelled %d", p, label, q, next)
			}
		}
	}

	if exit := c.Labels[size.Index(d.Exit())]; int(exit) != len(c.Path)-1 {
		return fmt.Errorf("the exit is labelled %d, but the path has %d cells", exit, len(c.Path))
	}
	if len(c.Path) > 0 && (c.Path[0] != d.Start() || c.Path[len(c.Path)-1] != d.Exit()) {
		return errors.New("the path does not lead from the start to the exit")
	}
	for i, p := range c.Path {
		if !d.Open(p) || i > 0 && p.Distance(c.Path[i-1]) != 1 {
			return fmt.Errorf("move %d of the path, to %v, is not allowed", i, p)
		}
	}
	return nil
}
