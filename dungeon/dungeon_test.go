package dungeon_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func size(levels, rows, cols int) dungeon.Size {
	return dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
}

func point(level, row, col int) dungeon.Point { return dungeon.Point{Level: level, Row: row, Col: col} }

func parse(t *testing.T, text string) *dungeon.Dungeon {
	t.Helper()
	file, err := dungeon.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file[0]
}

func TestAnswersAreWordedAsTheJudgeWants(t *testing.T) {
	for answer, want := range map[dungeon.Answer]string{-1: "Trapped!", 1: "Escaped in 1 minute(s).", 13038: "Escaped in 13038 minute(s)."} {
		if got := string(answer.AppendLine([]byte("> "))); answer.String() != want || got != "> "+want+"\n" {
			t.Errorf("%d: got %q and %q", answer, answer, got)
		}
	}
}

func TestPointsAddAndMeasure(t *testing.T) {
	p, q := point(1, 20, 300), point(4, 10, 700)
	if p.Add(q) != point(5, 30, 1000) || p.Distance(q) != 413 || q.Distance(p) != 413 {
		t.Errorf("the sum is %v, and the distances %d and %d", p.Add(q), p.Distance(q), q.Distance(p))
	}
}

func TestCellsAreNumberedInReadingOrder(t *testing.T) {
	s, index := size(3, 4, 5), 0
	for level := -1; level <= 3; level++ {
		for row := -1; row <= 4; row++ {
			for col := -1; col <= 5; col++ {
				p, inside := point(level, row, col), min(level, row, col) >= 0 && level < 3 && row < 4 && col < 5
				if s.Contains(p) != inside || inside && (s.Index(p) != index || s.Point(index) != p) {
					t.Fatalf("%v: inside %t, number %d, want %t and %d", p, s.Contains(p), s.Index(p), inside, index)
				} else if inside {
					index++
				}
			}
		}
	}
	if s.Cells() != index {
		t.Errorf("%d cells, want %d", s.Cells(), index)
	}
}

func TestValidSizes(t *testing.T) {
	for s, want := range map[dungeon.Size]string{
		size(1, 1, 2): "<nil>", size(256, 256, 256): "<nil>", size(1, 1, 1): "1x1x1: one cell",
		size(2, 0, 2): "from 1 to 256", size(-1, -1, 2): "from 1 to 256", size(1, 257, 1): "from 1 to 256",
	} {
		if err := s.Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %v, want %s", s, err, want)
		}
	}
}

func TestEveryViewOfADungeonShowsTheSameCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range []dungeon.Size{size(2, 3, 5), size(3, 4, 64), size(3, 4, 130)} {
		grid, want := dungeon.NewGrid(s), make([]byte, s.Cells())
		for i := range want {
			want[i] = "#."[random.IntN(2)]
			grid.Set(s.Point(i), true)
			grid.Set(s.Point(i), want[i] == '.')
		}
		start, exit := point(1, 2, 3), point(0, 1, 4)
		want[s.Index(start)], want[s.Index(exit)] = 'S', 'E'
		d := grid.Dungeon(start, exit)
		levels := d.Levels()
		for i, cell := range want {
			if p := s.Point(i); d.At(p) != cell || levels[p.Level][p.Row][p.Col] != cell || d.Open(p) != (cell != '#') {
				t.Fatalf("%v of %v: At gives %c and Levels %c, want %c", p, s, d.At(p), levels[p.Level][p.Row][p.Col], cell)
			}
		}
		if outside := point(0, 0, s.Cols); d.Open(outside) || d.At(outside) != '#' {
			t.Errorf("%v is open outside", s)
		}
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if !parse(t, strings.ReplaceAll(d.String(), "\n", lineEnd)).Equal(d) {
				t.Errorf("%v came back changed with %q", s, lineEnd)
			}
		}
	}
}

func TestEqualSeesEveryDifference(t *testing.T) {
	d := parse(t, "1 2 2 S. .E")
	for text, want := range map[string]bool{"1 2 2 S. .E": true, "2 1 2 S. .E": false, "1 2 2 .S .E": false, "1 2 2 S. E.": false, "1 2 2 S# .E": false} {
		if d.Equal(parse(t, text)) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
	if parse(t, "1 1 2 SE").Equal(parse(t, "1 1 3 SE#")) {
		t.Error("a column of rock made no difference")
	}
}

// writeLog keeps the length of each write.
type writeLog []int

func (w *writeLog) Write(p []byte) (int, error) { *w = append(*w, len(p)); return len(p), nil }

func TestWritingTakesLittleMemoryAndFewCalls(t *testing.T) {
	d, writes := hollow(size(100, 100, 100)), new(writeLog)
	writer := dungeon.NewWriter(writes)
	if writer.Write(d) != nil || writer.Close() != nil || len(*writes) > 12 || (*writes)[0] > 110_000 {
		t.Errorf("a megabyte was written as %v", *writes)
	}
	if count := testing.AllocsPerRun(2, func() { dungeon.Format(d) }); count > 1 {
		t.Errorf("Format made %v allocations, want 1", count)
	}
}
