// Package score measures a set of tests against the bug models and real solutions.
package score

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A Card is the score of the tests added so far.
type Card struct {
	Problem *problem.Problem `json:"-"`
	Caught  []*bugs.Model    `json:"caught"`
	Missed  []*bugs.Model    `json:"missed"`
	// Commands has, by model id, a gen command whose output catches each missed model.
	Commands map[string]string `json:"commands"`
	// Saved has, by model id, the path of a copy of that output.
	Saved    map[string]string `json:"saved,omitzero"`
	Coverage Coverage          `json:"coverage"`

	Solutions []*Solution `json:"solutions,omitzero"`
	// Redundant are tests that can all go: the others reject the same solutions and models.
	Redundant []string   `json:"redundant_tests,omitzero"`
	TimeLimit *TimeLimit `json:"time_limit,omitzero"`

	models []*bugs.Model
}

// Coverage has the counts and the extremes of a set of tests.
type Coverage struct {
	Files         int `json:"files"`
	Answered      int `json:"files_with_answers"`
	Dungeons      int `json:"dungeons"`
	MostInAFile   int `json:"most_dungeons_in_a_file"`
	Trapped       int `json:"trapped"`
	FewestCells   int `json:"fewest_cells"`
	MostCells     int `json:"most_cells"`
	MostLevels    int `json:"most_levels"`
	MostRows      int `json:"most_rows"`
	MostColumns   int `json:"most_columns"`
	LargestAnswer int `json:"largest_answer"`
	WidestLayer   int `json:"widest_layer"`
	MostSearched  int `json:"most_cells_searched"`
}

// NewCard returns the score of no tests at all.
func NewCard(p *problem.Problem) *Card {
	models := Models(p)
	return &Card{Problem: p, Missed: models, Commands: map[string]string{}, models: models}
}

// Models returns the bugs that can apply to a problem: those that some file of its plan shows.
func Models(p *problem.Problem) []*bugs.Model {
	if p.IsDefault() {
		return bugs.All()
	}
	hidden := bugs.All()
	for _, file := range plan.JudgeSizedFor(p, 1) {
		hidden = survivors(hidden, file.Test)
	}
	return slices.DeleteFunc(bugs.All(), func(m *bugs.Model) bool { return slices.Contains(hidden, m) })
}

// Add scores one more file.
func (c *Card) Add(test *verdict.Test) {
	c.Missed = survivors(c.Missed, test)
	c.Caught = slices.DeleteFunc(slices.Clone(c.models), func(m *bugs.Model) bool { return slices.Contains(c.Missed, m) })
	c.Coverage.Files++
	c.Coverage.MostInAFile = max(c.Coverage.MostInAFile, len(test.Dungeons))
	for _, m := range test.Mazes {
		c.Coverage.add(m)
	}
}

// FindCommands fills in Commands, and returns their output by model id.
func (c *Card) FindCommands() map[string]*plan.File {
	left, catching := c.Missed, map[string]*plan.File{}
	for file := range plan.Printable(c.Problem) {
		if len(left) == 0 {
			break
		}
		next := survivors(left, file.Test)
		for _, model := range left {
			if !slices.Contains(next, model) {
				c.Commands[model.ID], catching[model.ID] = file.Command, file
			}
		}
		left = next
	}
	return catching
}

// survivors returns the models that pass the test. To bound memory on any machine, few
// run at once, and the cost models, which queue millions of cells, take turns.
func survivors(models []*bugs.Model, test *verdict.Test) []*bugs.Model {
	const mostAtOnce = 4
	left := slices.Clone(models)
	var costly sync.Mutex
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for i, model := range models {
		group.Go(func() error {
			if model.Kind == bugs.Cost {
				costly.Lock()
				defer costly.Unlock()
			}
			if model.CaughtBy(test) {
				left[i] = nil
			}
			return nil
		})
	}
	_ = group.Wait() // no model returns an error
	return slices.DeleteFunc(left, func(m *bugs.Model) bool { return m == nil })
}

func (c *Coverage) add(m problem.Maze) {
	size := m.Size()
	if c.Dungeons++; c.Dungeons == 1 || size.Cells() < c.FewestCells {
		c.FewestCells = size.Cells()
	}
	c.MostCells = max(c.MostCells, size.Cells())
	c.MostLevels, c.MostRows, c.MostColumns = max(c.MostLevels, size.Levels), max(c.MostRows, size.Rows), max(c.MostColumns, size.Cols)
	if problem.IsSameCell(m) {
		return
	}
	proof := oracle.Certify(m.(*dungeon.Dungeon))
	if proof.Answer() == dungeon.Trapped {
		c.Trapped++
	}
	c.LargestAnswer = max(c.LargestAnswer, int(proof.Answer()))
	searched := 0
	for _, layer := range proof.Layers() {
		c.WidestLayer, searched = max(c.WidestLayer, layer), searched+layer
	}
	c.MostSearched = max(c.MostSearched, searched)
}
