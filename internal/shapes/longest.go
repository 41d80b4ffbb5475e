package shapes

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// Longest returns a long corridor that never touches itself across a face, in order
// from one end to the other. It has at least two cells. The caller must not change it.
func Longest(size dungeon.Size) []dungeon.Point {
	var floor, path []dungeon.Point
	for row := 0; row < size.Rows; row += 2 {
		for step := range size.Cols {
			col := step
			if row%4 == 2 {
				col = size.Cols - 1 - step
			}
			floor = append(floor, dungeon.Point{Row: row, Col: col})
		}
		if row+1 < size.Rows {
			floor = append(floor, floor[len(floor)-1].Add(dungeon.Point{Row: 1}))
		}
	}
	for level := 0; level < size.Levels; level += 2 {
		for step := range floor {
			if level%4 == 2 {
				step = len(floor) - 1 - step
			}
			path = append(path, floor[step].Add(dungeon.Point{Level: level}))
		}
		if level+1 < size.Levels {
			path = append(path, path[len(path)-1].Add(dungeon.Point{Level: 1}))
		}
	}
	return path
}
