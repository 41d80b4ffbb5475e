package oracle

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Certify solves d and returns the proof, already verified. It takes O(cells) time.
// It panics rather than return a proof that does not hold.
func Certify(d *dungeon.Dungeon) *Certificate {
	c := &Certificate{Labels: distances(d)}
	c.Path = walkBack(d, c.Labels)
	if err := c.Verify(d); err != nil {
		panic(fmt.Sprintf("oracle: its own certificate is false (%v) for\n%v", err, d))
	}
	return c
}

// moves is in the order that makes a route keep to its level while it can.
var moves = [6]dungeon.Point{{Level: -1}, {Level: 1}, {Row: -1}, {Row: 1}, {Col: -1}, {Col: 1}}

func distances(d *dungeon.Dungeon) []int32 {
	size := d.Size()
	labels := slices.Repeat([]int32{Unreached}, size.Cells())
	labels[size.Index(d.Start())] = 0
	layer, next := []dungeon.Point{d.Start()}, []dungeon.Point(nil)
	for minutes := int32(1); len(layer) > 0; minutes++ {
		for _, p := range layer {
			for _, move := range moves {
				if q := p.Add(move); d.Open(q) && labels[size.Index(q)] == Unreached {
					labels[size.Index(q)] = minutes
					next = append(next, q)
				}
			}
		}
		layer, next = next, layer[:0]
	}
	return labels
}

func walkBack(d *dungeon.Dungeon, labels []int32) []dungeon.Point {
	size, p := d.Size(), d.Exit()
	if labels[size.Index(p)] == Unreached {
		return nil
	}
	path := make([]dungeon.Point, labels[size.Index(p)]+1)
	for minutes := len(path) - 1; minutes >= 0; minutes-- {
		path[minutes] = p
		for _, move := range moves {
			if q := p.Add(move); d.Open(q) && int(labels[size.Index(q)]) == minutes-1 {
				p = q
				break
			}
		}
	}
	return path
}

// Layers returns how many cells lie at each distance from S, starting with 0.
// It stops at the distance of E, where a search would.
func (c *Certificate) Layers() []int {
	var layers []int
	for _, label := range c.Labels {
		if label < 0 || len(c.Path) > 0 && int(label) >= len(c.Path) {
			continue
		}
		for int(label) >= len(layers) {
			layers = append(layers, 0)
		}
		layers[label]++
	}
	return layers
}
