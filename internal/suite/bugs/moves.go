package bugs

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// neighbours returns those of the 26 surrounding steps that keep accepts.
func neighbours(keep func(dungeon.Point) bool) []dungeon.Point {
	var moves []dungeon.Point
	for p := range geometry.Cells(geometry.Cube(3)) {
		if move := p.Add(dungeon.Point{Level: -1, Row: -1, Col: -1}); move != (dungeon.Point{}) && keep(move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// carry brings a coordinate that is one step out of range back in, and moves the next one.
func carry(coordinate, next *int, side int) {
	switch *coordinate {
	case -1:
		*coordinate, *next = side-1, *next-1
	case side:
		*coordinate, *next = 0, *next+1
	}
}

func wrapRows(size dungeon.Size, p dungeon.Point) dungeon.Point {
	carry(&p.Col, &p.Row, size.Cols)
	return p
}

func wrapLevels(size dungeon.Size, p dungeon.Point) dungeon.Point {
	carry(&p.Row, &p.Level, size.Rows)
	return p
}

// wrapNegative indexes as Python does.
func wrapNegative(size dungeon.Size, p dungeon.Point) dungeon.Point {
	coords := geometry.Coords(p)
	for axis, side := range geometry.Sides(size) {
		if coords[axis] < 0 {
			coords[axis] += side
		}
	}
	return geometry.PointOf(coords)
}
