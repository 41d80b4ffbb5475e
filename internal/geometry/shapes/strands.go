package shapes

// Each level is filled with diagonal staircases, two cells in every four, and the next
// level's staircases lie over the gaps: half of all cells are open and no two strands
// touch. A lone level needs no such gaps, and has two cells in every three.
//
// The strands stop short of the four side walls, to leave a margin for ties. The corridor
// climbs through a sheet of strands, one a level, and comes down through the next sheet.

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// A strand is the staircase of the cells of a level where Col-Row is diagonal or
// diagonal+1, and Col+Row runs from first to last in steps of by, which is 1 or -1.
type strand struct{ level, diagonal, first, last, by int }

func (s strand) at(sum int) dungeon.Point {
	col := (sum + s.diagonal + 1) >> 1
	return dungeon.Point{Level: s.level, Row: sum - col, Col: col}
}

// strandsOf lists the strands of a box in the order in which the corridor takes them.
func strandsOf(size dungeon.Size, offset int) []strand {
	spacing := 4
	if size.Levels == 1 {
		spacing = 3
	}
	var strands []strand
	for sheet, rising := -size.Rows-offset, true; sheet < size.Cols; sheet += spacing {
		for level := range size.Levels {
			if !rising {
				level = size.Levels - 1 - level
			}
			diagonal := sheet + sheetShift(level, size.Levels)
			low := max(2-diagonal, diagonal+3)
			high := min(2*size.Cols-5-diagonal, 2*size.Rows-4+diagonal)
			switch {
			case low > high: // the diagonal misses the box
			case rising == (level%2 == 0):
				strands = append(strands, strand{level, diagonal, low, high, 1})
			default:
				strands = append(strands, strand{level, diagonal, high, low, -1})
			}
		}
		// With two levels the turns at the top and at the bottom would cross, so every sheet rises.
		rising = !rising || size.Levels == 2
	}
	return strands
}

// sheetShift returns how far a sheet is shifted on a level. It goes left, left, right, right,
// because two ties on one wall that lean the same way leave little room for each other.
// The turn into the next sheet has room only at one point of that cycle, so two levels
// are repeated when the top would miss it.
func sheetShift(level, levels int) int {
	if levels == 2 {
		return 2 * level
	}
	if level >= 4 && levels%4 >= 2 {
		level -= 2
	}
	return [4]int{4, 2, 0, 2}[level%4]
}
