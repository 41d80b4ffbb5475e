package dungeon

import "encoding/binary"

// scanRowsPortable packs up to rows lines of exactly cols cells, all '#' or '.',
// from text into bits. It returns how many lines came before one of another kind.
// It may load readAhead bytes past the last line.
func scanRowsPortable(bits []uint64, text []byte, rows, cols int) int {
	words := (cols + 63) / 64
	for row := range rows {
		line := text[row*(cols+1):]
		if line[cols] != '\n' {
			return row
		}
		var word, stray uint64
		for col := 0; col < cols; col += 8 {
			inRow := ^uint64(0) >> (8 * max(col+8-cols, 0))
			cells := binary.LittleEndian.Uint64(line[col:])
			// Bit 2 tells '.' from '#'. Rebuilding the text from it shows any other byte.
			open := cells >> 2 & everyByte & inRow
			stray |= (cells ^ ('#'*everyByte + open*('.'-'#'))) & inRow
			word |= open * 0x0102040810204080 >> 56 << (col & 63)
			if col&63 == 56 || col+8 >= cols {
				bits[row*words+col>>6], word = word, 0
			}
		}
		if stray != 0 {
			return row
		}
	}
	return rows
}
