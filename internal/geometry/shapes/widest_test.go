package shapes

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// certifiedWidth returns the largest layer that is no further from S than E is, and
// whether E lies beyond it.
func certifiedWidth(t *testing.T, d *dungeon.Dungeon) (width int, beforeExit bool) {
	t.Helper()
	proof := oracle.Certify(d)
	if proof.Answer() == dungeon.Trapped {
		t.Fatalf("%v: E cannot be reached", d.Size())
	}
	layers := proof.Layers()[:proof.Answer()+1]
	width = slices.Max(layers)
	return width, slices.Index(layers, width) < len(layers)-1
}

func emptyBoxWidth(size dungeon.Size) int {
	layers := make([]int, 3*size.LongestSide())
	for index := range size.Cells() {
		layers[size.Point(index).Distance(centre(size))]++
	}
	return slices.Max(layers)
}

// Of all 27,000 sizes, 103 small ones fall up to a quarter short of an empty box, and two have E on the
// widest layer. They stay so, because a seed must keep its dungeon.
func TestWidestIsWideAtEverySize(t *testing.T) {
	var narrow, exitOnLayer []dungeon.Size
	for pick, size := range testSizes() {
		width, beforeExit := certifiedWidth(t, Widest(size, uint64(pick)))
		if width >= minSealedLayer && !beforeExit {
			exitOnLayer = append(exitOnLayer, size)
		}
		want := emptyBoxWidth(size)
		if min(size.Levels, size.Rows, size.Cols) >= 16 {
			want = size.Cells() / 7
		}
		if width < want {
			narrow = append(narrow, size)
		}
		if 4*width < 3*want {
			t.Errorf("%v: a layer of %d, want %d", size, width, want)
		}
	}
	if len(narrow) != testenv.Effort(0, 103) || len(exitOnLayer) != testenv.Effort(0, 2) {
		t.Errorf("the layer is too narrow in %v, and E is not beyond it in %v", narrow, exitOnLayer)
	}
}

func TestWidestKeepsItsRecords(t *testing.T) {
	const sealingCost = 5 // E may have five other leaves beside it
	for _, record := range []struct {
		size  dungeon.Size
		width int
	}{
		{box(10, 10, 10), 215}, {box(13, 13, 13), 486}, {box(1, 30, 30), 129}, {box(2, 30, 30), 311},
		{box(20, 20, 20), 1739}, {box(29, 30, 28), 5790}, {box(30, 30, 30), 8245}, {box(100, 100, 100), 238591},
	} {
		if width, _ := certifiedWidth(t, Widest(record.size, 0)); width > record.width || width < record.width-sealingCost {
			t.Errorf("%v: a layer of %d, want %d", record.size, width, record.width)
		}
	}
}

func TestPickMovesTheExit(t *testing.T) {
	const picks = 32
	size, exits := box(30, 30, 30), map[dungeon.Point]bool{}
	for pick := range uint64(picks) {
		d := Widest(size, ^pick)
		if !d.Equal(Widest(size, ^pick)) {
			t.Fatalf("pick %d gave two different dungeons", ^pick)
		}
		exits[d.Exit()] = true
	}
	if len(exits) != picks {
		t.Errorf("%d picks gave %d exits", picks, len(exits))
	}
}
