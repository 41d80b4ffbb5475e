package geometry

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func parse(t *testing.T, text string) *dungeon.Dungeon {
	t.Helper()
	file, err := dungeon.Parse([]byte(text + "\n\n0 0 0\n"))
	if err != nil {
		t.Fatal(err)
	}
	return file[0]
}

func TestPadAddsRockAndCutsOffWhatFallsOutside(t *testing.T) {
	got := Pad(parse(t, "1 1 4\n.S.E"), SizeOf([3]int{1, 2, 3}), dungeon.Point{Row: 1, Col: -1})
	if want := parse(t, "1 2 3\n###\nS.E"); !got.Equal(want) {
		t.Errorf("got\n%v", got)
	}
}

func TestTheSymmetriesAreDistinctAndKeepDistances(t *testing.T) {
	d := WithCell(Hollow(SizeOf([3]int{2, 3, 4})).Dungeon(dungeon.Point{}, dungeon.Point{Row: 1, Col: 3}), dungeon.Point{Col: 1}, false)
	seen := map[string]bool{}
	for s := range Symmetry(Symmetries) {
		image := s.Apply(d)
		seen[image.String()] = true
		if s.Source(image.Size()) != d.Size() || image.Start().Distance(image.Exit()) != 4 || CountOpen(image) != 23 {
			t.Errorf("symmetry %d gives\n%v", s, image)
		}
	}
	if len(seen) != Symmetries {
		t.Errorf("%d distinct images", len(seen))
	}
}

func TestOpenCellsCrossWordBoundaries(t *testing.T) {
	size := SizeOf([3]int{2, 2, 70})
	d := Hollow(size).Dungeon(dungeon.Point{}, FarCorner(size))
	if !slices.Equal(slices.Collect(OpenCells(d)), slices.Collect(Cells(size))) || CountOpen(d) != 280 {
		t.Errorf("%d open cells", CountOpen(d))
	}
}

func TestAllWithCellsKeepsToItsRange(t *testing.T) {
	// Three cells lie in a line along one of 3 axes, with 6 places for S and E and 2 kinds of third cell.
	if got := slices.Collect(AllWithCells(3, 3)); len(got) != 3*6*2 || TotalCells(got) != 3*len(got) {
		t.Errorf("%d dungeons with %d cells", len(got), TotalCells(got))
	}
}

func TestLegsJoinStepsInOneDirection(t *testing.T) {
	path := []dungeon.Point{{}}
	for _, move := range []int{4, 4, 0, 2, 5, 3, 1} {
		path = append(path, path[len(path)-1].Add(Moves[move]))
	}
	if got := Legs(path, 6); got != "east 2, up 1, south 1, west 1, north 1, down 1" {
		t.Error(got)
	}
	if got := Legs(path, 2); got != "east 2, up 1, and 4 more turns" {
		t.Error(got)
	}
}
