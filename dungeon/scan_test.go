package dungeon

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestScanningPacksRowsAndStopsAtAnyStrayByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for cols := 1; cols <= MaxSide; cols++ {
		const rows = 3
		words := (cols + 63) / 64
		text, want := make([]byte, rows*(cols+1)+readAhead), make([]uint64, rows*words)
		for row := range rows {
			for col := range cols {
				open := random.IntN(2)
				text[row*(cols+1)+col] = "#."[open]
				want[row*words+col/64] |= uint64(open) << (col % 64)
			}
			text[row*(cols+1)+cols] = '\n'
		}
		for name, scan := range map[string]func([]uint64, []byte, int, int) int{"chosen": scanRows, "portable": scanRowsPortable} {
			bits := make([]uint64, rows*words)
			if got := scan(bits, text, rows, cols); got != rows || !slices.Equal(bits, want) {
				t.Fatalf("%s, %d columns: %d rows of %x, want %x", name, cols, got, bits, want)
			}
			for stray := range 256 {
				spoilt, at := slices.Clone(text), random.IntN(rows*(cols+1))
				if spoilt[at] = byte(stray); spoilt[at] == text[at] || text[at] != '\n' && (stray == '#' || stray == '.') {
					continue
				}
				if got := scan(bits, spoilt, rows, cols); got != at/(cols+1) {
					t.Fatalf("%s, %d columns: byte %#x at %d stopped it after %d rows", name, cols, stray, at, got)
				}
			}
		}
	}
}
