// Package corpus turns the arguments of a native fuzz target, and the files in which
// Go saves them, into dungeons.
//
// Users keep corpora of these arguments, so their types, their order and the
// dungeons that they stand for never change.
package corpus

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	// A shape below firstFamily tiles the grid with the bytes; the others name a family.
	firstFamily = 128
	// families is how many a shape can name. One added later would move all the others.
	families = 33
	// Their places in gen.Families.
	longestFamily, widestFamily = 9, 10
)

// An Entry is the arguments of one fuzz input, in their order.
type Entry struct {
	Shape, Levels, Rows, Cols uint8
	Start, Exit, Earlier      uint16
	Cells                     []byte
}

// Args returns the arguments, as testing.F.Add takes them.
func (e Entry) Args() []any {
	return []any{e.Shape, e.Levels, e.Rows, e.Cols, e.Start, e.Exit, e.Earlier, e.Cells}
}

// Seeds returns the entries that fuzzing starts from: every family in four sizes, then
// more of the extremes. Go names a seed by its place, so new ones go last.
func Seeds() []Entry {
	const last = dungeon.JudgeSide - 1
	seeds := []Entry{
		{Cols: 1},
		{Levels: 1, Rows: 2, Cols: 3, Exit: 22, Earlier: 1, Cells: []byte{0x12, 0x48, 0x21}},
		{Levels: last, Rows: last, Cols: last, Exit: 26_998, Cells: []byte{0x11, 0x80, 0x06, 0x40, 0x29, 0x00, 0x84}},
	}
	cube := func(family, side uint8, seed, earlier uint16) Entry {
		return Entry{Shape: firstFamily + family, Levels: side, Rows: side, Cols: side, Start: seed, Earlier: earlier}
	}
	for i, side := range []uint8{4, 2, 11, last} {
		for family := range uint8(families) {
			seeds = append(seeds, cube(family, side, uint16(family), [...]uint16{0, 1, 0x1122, 0}[i]))
		}
	}
	// A lost cell matters only on the way to E, so the widest layer comes with many exits.
	for seed := range uint16(12) {
		seeds = append(seeds, cube(widestFamily, last, 100+seed, 0))
	}
	seeds = append(seeds, cube(longestFamily, last, 100, 1))
	return slices.Concat(seeds, spelledOut("requeue-lure", dungeon.Size{Levels: 2, Rows: 5, Cols: 13}, 4),
		spelledOut("astar-far-lure", geometry.Cube(dungeon.JudgeSide), 1))
}

// Mutant returns the entry with one or two arguments changed at random.
func (e Entry) Mutant(random *rand.Rand) Entry {
	sides := []*uint8{&e.Levels, &e.Rows, &e.Cols}
	for range 1 + random.IntN(2) {
		switch number := random.Uint32(); random.IntN(8) {
		case 0, 1:
			e.Shape = uint8(number)
		case 2, 3:
			*sides[random.IntN(len(sides))] = uint8(number)
		case 4:
			e.Start = uint16(number)
		case 5:
			e.Exit = uint16(number)
		case 6:
			e.Earlier = uint16(number)
		default:
			e.Cells = binary.LittleEndian.AppendUint16(slices.Clip(e.Cells), uint16(number))
		}
	}
	return e
}

// spelledOut returns entries with a bit for every cell, for a family that no shape names.
func spelledOut(family string, size dungeon.Size, count int) (entries []Entry) {
	generator, err := gen.New(1, gen.Options{Families: []string{family}, Size: size})
	if err != nil {
		panic(err)
	}
	for _, d := range generator.Take(count) {
		entries = append(entries, entryOf(d))
	}
	return entries
}

// entryOf returns an entry that stands for d, which has no side above 30.
func entryOf(d *dungeon.Dungeon) Entry {
	size := d.Size()
	start, exit := size.Index(d.Start()), size.Index(d.Exit())
	cells := bytes.Repeat([]byte{0xff}, (size.Cells()+7)/8)
	for p := range geometry.OpenCells(d) {
		cells[size.Index(p)/8] &^= 1 << (size.Index(p) % 8)
	}
	return Entry{
		Levels: uint8(size.Levels - 1), Rows: uint8(size.Rows - 1), Cols: uint8(size.Cols - 1),
		Start: uint16(start), Exit: uint16((exit - start - 1 + size.Cells()) % size.Cells()), Cells: cells,
	}
}

// Dungeons returns the one or two dungeons that the entry stands for. Unless Earlier is 0
// another dungeon comes first, for the bugs of state. The bits of Earlier from the second
// on say by how much each side of that one is longer.
func (e Entry) Dungeons() []*dungeon.Dungeon {
	last := decode(e.Shape, e.Levels, e.Rows, e.Cols, e.Start, e.Exit, e.Cells)
	if e.Earlier == 0 {
		return []*dungeon.Dungeon{last}
	}
	longer := func(side uint8, shift int) uint8 { return side + uint8(e.Earlier>>shift&31) }
	return []*dungeon.Dungeon{decode(e.Shape, longer(e.Levels, 1), longer(e.Rows, 6), longer(e.Cols, 11), e.Exit, e.Start, e.Cells), last}
}

// decode returns a valid dungeon for any arguments. The sides are arguments of their
// own, and the bytes repeat, so that a short input reaches the full size.
func decode(shape, levels, rows, cols uint8, start, exit uint16, cells []byte) *dungeon.Dungeon {
	side := func(n uint8) int { return 1 + int(n)%dungeon.JudgeSide }
	size := dungeon.Size{Levels: side(levels), Rows: side(rows), Cols: side(cols)}
	size.Cols += max(0, 2-size.Cells())

	if shape >= firstFamily {
		name := gen.Families()[(shape-firstFamily)%families].Name
		// A family that does not fit the size gives way to tiling.
		if generator, err := gen.New(uint64(start)<<16|uint64(exit), gen.Options{Families: []string{name}, Size: size}); err == nil {
			return toggled(generator.Next(), cells)
		}
	}
	first := int(start) % size.Cells()
	return tiled(size, cells).Dungeon(size.Point(first), size.Point((first+1+int(exit)%(size.Cells()-1))%size.Cells()))
}

// tiled has rock for each set bit.
func tiled(size dungeon.Size, bits []byte) *dungeon.Grid {
	grid := geometry.Hollow(size)
	if len(bits) == 0 {
		return grid
	}
	// A row is one word, and the last is read with up to eight bytes to spare.
	bits = bits[:min(len(bits), size.Cells()/8+1)]
	tiles := bytes.Repeat(bits, (size.Cells()/8+8)/len(bits)+1)
	for row := range grid.Bits() {
		first := row * size.Cols
		grid.Bits()[row] = ^(binary.LittleEndian.Uint64(tiles[first/8:]) >> (first % 8))
	}
	return grid
}

// toggled flips one cell for each pair of bytes.
func toggled(d *dungeon.Dungeon, places []byte) *dungeon.Dungeon {
	grid := d.Grid()
	for ; len(places) >= 2; places = places[2:] {
		p := d.Size().Point(int(binary.LittleEndian.Uint16(places)) % d.Size().Cells())
		grid.Set(p, !grid.Open(p))
	}
	return grid.Dungeon(d.Start(), d.Exit())
}
