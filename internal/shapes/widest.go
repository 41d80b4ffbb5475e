package shapes

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// Widest returns a dungeon with a large breadth-first layer before the exit.
// The pick chooses where the exit goes.
func Widest(size dungeon.Size, pick uint64) *dungeon.Dungeon {
	grid := dungeon.NewGrid(size)
	for i := range grid.Bits() {
		grid.Bits()[i] = ^uint64(0)
	}
	start := dungeon.Point{Level: size.Levels / 2, Row: size.Rows / 2, Col: size.Cols / 2}
	return grid.Dungeon(start, size.Point(int(pick%uint64(size.Index(start)))))
}
