// Package targets is built into every checkout that is measured, so it uses only what they all have.
package targets

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus/target"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// FuzzModel stops at the first input that catches the model, before any shrinking.
func FuzzModel(f *testing.F) {
	i := slices.IndexFunc(bugs.All(), func(m *bugs.Model) bool { return m.ID == os.Getenv("FUZZBENCH_MODEL") })
	if i < 0 {
		f.Skip("only the benchmark names a model")
	}
	hunt(f, target.Fuzz, bugs.All()[i])
}

// hunt takes target.Fuzz as an argument, since the type of C differs between checkouts.
func hunt[C any](f *testing.F, fuzz func(*testing.F, func(C, []*dungeon.Dungeon) string), model *bugs.Model) {
	f.Helper()
	fuzz(f, func(_ C, file []*dungeon.Dungeon) string {
		if model.CaughtBy(verdict.NewTest(file...)) {
			return "found the bug\n"
		}
		return ""
	})
}

// FuzzSolve links in what a user's target has, since every execution pays for all linked code.
func FuzzSolve(f *testing.F) {
	if os.Getenv("FUZZBENCH_SOLVE") == "" {
		f.Skip("only the benchmark runs it")
	}
	dungeontest.Fuzz(f, solvers.Queue)
}

// TestListGiveaways saves, for each model, a '1' for each seed that catches it and a '0' for each that does not.
func TestListGiveaways(t *testing.T) {
	path := os.Getenv("FUZZBENCH_GIVEAWAYS")
	if path == "" {
		t.Skip("only the benchmark asks for the list")
	}
	chosen := regexp.MustCompile(os.Getenv("FUZZBENCH_MODELS"))
	models := slices.DeleteFunc(bugs.All(), func(m *bugs.Model) bool { return !chosen.MatchString(m.ID) })
	giveaways := map[string]string{}
	for _, seed := range corpus.Seeds() {
		test := verdict.NewTest(seed.Dungeons()...)
		for _, model := range models {
			giveaways[model.ID] += map[bool]string{false: "0", true: "1"}[model.CaughtBy(test)]
		}
	}
	text, err := json.Marshal(giveaways)
	if err == nil {
		err = os.WriteFile(path, text, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
