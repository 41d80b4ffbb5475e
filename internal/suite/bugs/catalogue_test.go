package bugs

import (
	"regexp"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestEachModelHasItsOwnIDAndTwoSentences(t *testing.T) {
	seen := map[string]bool{}
	for _, model := range All() {
		if text := model.ID + "|" + model.Mistake + "|" + model.Makes.Remedy(); seen[model.ID] || !regexp.MustCompile(`^[a-z0-9-]+\|It .+\.\|[a-z].+$`).MatchString(text) {
			t.Errorf("repeated or malformed: %s", text)
		}
		seen[model.ID] = true
	}
	if len(seen) < 40 {
		t.Errorf("only %d models", len(seen))
	}
}

// A model that is wrong in some other way than it says would give false diagnoses.
func TestModelsGoWrongAsTheySay(t *testing.T) {
	const escaped = "Escaped in 1 minute(s).\n"
	cases := map[string][3]string{ // a file that it passes, one that it fails, and its output for that
		"no-up":            {"2 1 1 E S", "2 1 1 S E", "Trapped!\n"},
		"no-west":          {"1 1 2 SE", "1 1 2 ES", "Trapped!\n"},
		"diagonal-moves":   {"2 1 2 S# #E", "1 2 2 S# #E", escaped},
		"row-wrap":         {"1 2 2 S# #E", "1 2 2 #S E#", escaped},
		"level-leak":       {"2 2 1 S # # E", "2 2 1 # S E #", escaped},
		"negative-index":   {"1 1 4 #S#E", "1 1 3 S#E", escaped},
		"stale-flag":       {"1 1 3 S#E 1 1 2 SE", "1 1 2 SE 1 1 3 S#E", escaped + escaped},
		"stale-marks":      {"1 1 2 SE", "1 1 2 SE 1 1 2 SE", escaped + "Trapped!\n"},
		"first-only":       {"1 1 2 SE", "1 1 2 SE 1 1 2 SE", escaped},
		"one-letter-a-row": {"1 2 1 S E", "1 1 4 #S.E", "Trapped!\n"},
		"missing-bang":     {"1 1 2 SE", "1 1 3 S#E", "Trapped\n"},
	}
	test := func(text string) *verdict.Test {
		file, err := dungeon.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return verdict.NewTest(file...)
	}
	for _, model := range All() {
		c, listed := cases[model.ID]
		if delete(cases, model.ID); !listed {
			continue
		}
		if run, _ := test(c[1]).Try(t.Context(), model, 1); model.CaughtBy(test(c[0])) || string(run.Stdout) != c[2] {
			t.Errorf("%s fails %q, or prints %q for %q", model.ID, c[0], run.Stdout, c[1])
		}
	}
	if len(cases) > 0 {
		t.Errorf("no such models: %v", cases)
	}
}
