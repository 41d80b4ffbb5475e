//go:build !amd64 || purego

package dungeon

func scanRows(bits []uint64, text []byte, rows, cols int) int {
	return scanRowsPortable(bits, text, rows, cols)
}
