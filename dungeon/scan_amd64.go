//go:build !purego

package dungeon

import "golang.org/x/sys/cpu"

func scanRows(bits []uint64, text []byte, rows, cols int) int {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		return scanRowsPortable(bits, text, rows, cols)
	}
	// The assembly checks no bounds, so they are checked here.
	_, _ = bits[rows*((cols+63)/64)-1], text[rows*(cols+1)+readAhead-1]
	return scanRowsAVX2(&bits[0], &text[0], rows, cols)
}

// scanRowsAVX2 does what scanRowsPortable does, 64 cells at a time.
//
//go:noescape
func scanRowsAVX2(bits *uint64, text *byte, rows, cols int) int
