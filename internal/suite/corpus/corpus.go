// Package corpus turns the arguments of a native fuzz target into dungeons.
//
// Users keep corpora of these arguments, so their types, their order and the
// dungeons that they stand for never change.
package corpus

import (
	"encoding/binary"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	// A shape below firstFamily tiles the grid with the bytes; the others name a family.
	firstFamily = 128
	// families is how many a shape can name. One added later would move all the others.
	families = 33
)

// Fuzz seeds the corpus and calls test on every input. No input is skipped.
func Fuzz(f *testing.F, test func(*testing.T, []*dungeon.Dungeon)) {
	f.Helper()
	const last = dungeon.JudgeSide - 1
	f.Add(uint8(0), uint8(0), uint8(0), uint8(1), uint16(0), uint16(0), uint16(0), []byte{})
	f.Add(uint8(0), uint8(1), uint8(2), uint8(3), uint16(0), uint16(22), uint16(1), []byte{0x12, 0x48, 0x21})
	f.Add(uint8(0), uint8(last), uint8(last), uint8(last), uint16(0), uint16(26_998), uint16(0), []byte{0x11, 0x80, 0x06, 0x40, 0x29, 0x00, 0x84})
	for i, side := range []uint8{4, 2, 11, last} {
		for family := range uint8(families) {
			f.Add(firstFamily+family, side, side, side, uint16(family), uint16(0), [...]uint16{0, 1, 0x1122, 0}[i], []byte{})
		}
	}
	f.Fuzz(func(t *testing.T, shape, levels, rows, cols uint8, start, exit, earlier uint16, cells []byte) {
		test(t, decodeFile(shape, levels, rows, cols, start, exit, earlier, cells))
	})
}

// decodeFile puts another dungeon first, unless earlier is 0, for the bugs of state.
// Its bits from the second on say by how much each side of that one is longer.
func decodeFile(shape, levels, rows, cols uint8, start, exit, earlier uint16, cells []byte) []*dungeon.Dungeon {
	last := decode(shape, levels, rows, cols, start, exit, cells)
	if earlier == 0 {
		return []*dungeon.Dungeon{last}
	}
	longer := func(side uint8, shift int) uint8 { return side + uint8(earlier>>shift&31) }
	return []*dungeon.Dungeon{decode(shape, longer(levels, 1), longer(rows, 6), longer(cols, 11), exit, start, cells), last}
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
	for p := range geometry.Cells(size) {
		if i := size.Index(p); len(bits) > 0 && bits[i/8%len(bits)]>>(i%8)&1 != 0 {
			grid.Set(p, false)
		}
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
