package packed

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

func TestARecordReadsBackAsWritten(t *testing.T) {
	size, start := dungeon.Size{Levels: 2, Rows: 3, Cols: 67}, dungeon.Point{Level: 1, Row: 2, Col: 3}
	open := func(p dungeon.Point) bool { return size.Index(p)%3 != 0 }
	doors := []Door{{Leaf: dungeon.Point{Col: 1}, Exit: dungeon.Point{Col: 2}}, {Leaf: dungeon.Point{Row: 1}, Exit: dungeon.Point{Level: 1}}}
	table := string(Append(Append(nil, geometry.Cube(3), dungeon.Point{}, open), size, start, open, doors...))

	shape, found := Find(table, size)
	if !found || shape.Start != start || shape.Door(1) != doors[1] || shape.Door(2) != doors[0] {
		t.Fatalf("got %+v, %v", shape, found)
	}
	grid := shape.Grid()
	for p := range geometry.Cells(size) {
		if shape.Open(p) != open(p) || grid.Open(p) != open(p) {
			t.Errorf("cell %v differs", p)
		}
	}
	if _, found := Find(table, JudgeCube); found {
		t.Error("found a size that was not written")
	}
}
