package bugs

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestACostBugOnALargeDungeonStaysWithinMemory(t *testing.T) {
	text := "100 100 100\nS" + strings.Repeat(".", 99) + strings.Repeat("\n"+strings.Repeat(".", 100), 9998) + "\n" + strings.Repeat(".", 99) + "E\n0 0 0\n"
	model := &Model{quirks: quirks{marking: markOnPop}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	outcome, _ := model.Run(t.Context(), []byte(text), 1)
	runtime.ReadMemStats(&after)
	if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; outcome.Stopped != verdict.MLE || megabytes > 64 {
		t.Errorf("it ended with %q, having allocated %d MB", outcome.Stopped, megabytes)
	}
}

// Long thin dungeons make the arrays large, so the marks of tiny ones are cleared one by one.
func TestTheRightProgramIsRightInLargeArrays(t *testing.T) {
	cells := "S" + strings.Repeat(".", 254) + "E"
	column := strings.Join(strings.Split(cells, ""), " ")
	file, err := dungeon.Parse([]byte("1 1 256 " + cells + " 1 256 1 " + column + " 1 1 3 S.E 1 2 2 S. .E 1 1 3 S#E"))
	if err != nil {
		t.Fatal(err)
	}
	if Right().CaughtBy(verdict.NewTest(slices.Repeat(file, 2)...)) {
		t.Error("it gives a wrong answer")
	}
}
