package score

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

func TestTheSampleIsMeasured(t *testing.T) {
	card := NewCard(problem.Default())
	card.Add(plan.Sample().Test)
	want := Coverage{
		Files: 1, Dungeons: 2, MostInAFile: 2, Trapped: 1, FewestCells: 9, MostCells: 60,
		MostLevels: 3, MostRows: 4, MostColumns: 5, LargestAnswer: 11, WidestLayer: 2, MostSearched: 16,
	}
	if card.Coverage != want {
		t.Errorf("got %+v, want %+v", card.Coverage, want)
	}
	text, err := json.Marshal(card)
	caught, missed, _ := strings.Cut(string(text), `"missed"`)
	if !strings.Contains(caught, `"first-only"`) || !strings.Contains(missed, `"infinity-100"`) || len(card.Caught)+len(card.Missed) != len(bugs.All()) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestEachCommandCatchesItsBug(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	card := NewCard(problem.Default())
	card.Add(plan.Sample().Test)
	// A cost model takes a third of a second to catch.
	card.Missed = slices.DeleteFunc(card.Missed, func(m *bugs.Model) bool { return m.Kind == bugs.Cost })
	card.FindCommands()
	files := plan.JudgeSized(1)
	for _, model := range card.Missed {
		command := card.Commands[model.ID]
		i := slices.IndexFunc(files, func(file *plan.File) bool { return file.Command == command })
		if command == "" || i < 0 || !model.CaughtBy(files[i].Test) {
			t.Errorf("%q does not catch %s", command, model.ID)
		}
	}
}
