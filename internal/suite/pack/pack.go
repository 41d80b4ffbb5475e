// Package pack writes test sets and problem packages.
package pack

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A format arranges the files of a package. Each is in a file format_NAME.go.
type format struct {
	arrange func(*Package) error
	// maxSide is the longest side of a setter's test of Dungeon Master.
	maxSide int
	// topFolder says that a zip holds a folder of its own name, with the package in that.
	topFolder bool
}

var formats = map[string]format{"kattis": kattis, "kattis-legacy": kattisLegacy, "flat": flat}

// Formats returns the names that --format takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// A Package is a problem in memory.
type Package struct {
	Problem *problem.Problem
	// Tests has the sample, the rest of the plan's tests, and then the setter's own.
	Tests []*plan.File
	// Solutions are the setter's, each with a run on every test.
	Solutions []*score.Solution
	// TimeLimit is in whole milliseconds. Zero leaves the choice to Write.
	TimeLimit time.Duration
	// RunAlone judges a source on a test, with no file beside it and these compiler flags. Solutions need it.
	RunAlone func(name string, text []byte, flags []string, test *plan.File) (*result.Record, error)

	dest    string
	format  format
	seed    uint64
	note    func(text string)
	files   fstest.MapFS
	listing []Entry
}

// An Entry is a test or a setter's solution in a package, with what it is or came from if its path does not say.
type Entry struct{ Path, Origin string }

// New starts a package for dest: a folder, or a zip if it ends in .zip. It refuses a destination
// that holds anything. The first tests are the plan's judge-sized files, proved to catch every model.
func New(p *problem.Problem, dest, formatName string, seed uint64, note func(text string)) (*Package, error) {
	format, known := formats[formatName]
	if !known {
		return nil, fmt.Errorf("--format %q: expected one of %s", formatName, strings.Join(Formats(), ", "))
	}
	if err := checkVacant(dest); err != nil {
		return nil, err
	}
	tests, card := plan.JudgeSizedFor(p, seed), score.NewCard(p)
	for _, file := range tests {
		card.Add(file.Test)
	}
	// A plan of few cases may miss a bug under some seed. The first seed's misses none.
	catching := card.FindCommands()
	for _, model := range card.Missed {
		if file := catching[model.ID]; file == nil {
			return nil, fmt.Errorf("the tests of seed %d miss the bug %s: try another --seed", seed, model.ID)
		} else if !slices.Contains(tests, file) {
			tests = append(tests, file)
		}
	}
	for _, file := range tests {
		file.Test = verdict.CertifiedTestOf(p, file.Mazes...)
	}
	return &Package{Problem: p, Tests: tests, dest: dest, format: format, seed: seed, note: note}, nil
}

// OfOwnTests returns the problem with the sides that an added test may have.
func (p *Package) OfOwnTests() *problem.Problem {
	if p.Problem.IsDefault() {
		return p.Problem.WithMaxSide(p.format.maxSide)
	}
	return p.Problem
}

// MemoryLimit returns the limit that the package sets, in bytes. Dungeon Master's leaves room for its examples in Java and Python.
func (p *Package) MemoryLimit() int64 {
	if p.Problem.IsDefault() {
		return 512 << 20
	}
	return p.Problem.MemoryLimit
}

// AddTest appends a certified test, unless the package has the same input already.
func (p *Package) AddTest(test *plan.File) {
	for mazes := range slices.Chunk(test.Mazes, p.Problem.MaxCases) {
		part := *test
		if len(mazes) < len(test.Mazes) {
			part.Test = verdict.CertifiedTestOf(p.Problem, mazes...)
		}
		p.addOnce(&part)
	}
}

func (p *Package) addOnce(test *plan.File) {
	if i := slices.IndexFunc(p.Tests, func(old *plan.File) bool { return bytes.Equal(old.Input, test.Input) }); i >= 0 {
		p.note(fmt.Sprintf("%s is the same test as %s, so it is packed once", test.Name, p.Tests[i].Name))
		return
	}
	p.Tests = append(p.Tests, test)
}

// AddCounterexamples appends a test for each wrong solution that the tests let through,
// and returns all the tests.
func (p *Package) AddCounterexamples(solutions []*score.Solution) ([]*plan.File, error) {
	for _, s := range solutions {
		if !s.GetsThrough() {
			continue
		}
		test, err := verdict.ReadTest(p.Problem, s.Record.Counterexample.Input)
		if err != nil {
			return nil, err
		}
		p.AddTest(&plan.File{Test: test, Name: "catches " + filepath.Base(s.Path), Own: true})
	}
	return p.Tests, nil
}

// Write stores the whole package or nothing, and lists its tests and the setter's solutions.
// It returns a *LimitError if the package would let a slow solution pass.
func (p *Package) Write(ctx context.Context) ([]Entry, error) {
	if err := p.arrange(); err != nil {
		return nil, err
	}
	top := ""
	if p.format.topFolder {
		top = p.name() + "/"
	}
	return p.listing, store(ctx, p.dest, p.files, top)
}

// arrange goes on without a sound limit, so that the notes tell the setter of every other problem too.
func (p *Package) arrange() error {
	p.files = fstest.MapFS{}
	limitErr := p.chooseTimeLimit()
	return cmp.Or(p.format.arrange(p), limitErr)
}

// name returns the name of the package's folder, or that of its zip without the extension.
func (p *Package) name() string {
	if archive.IsZip(p.dest) {
		return stem(p.dest)
	}
	folder, _ := filepath.Abs(p.dest) // without a working directory, storing fails too
	return filepath.Base(folder)
}

func (p *Package) addFile(path string, text []byte) { p.files[path] = &fstest.MapFile{Data: text} }

// addTestFiles stores a test under a path without its extension.
func (p *Package) addTestFiles(stem, answerExtension string, test *plan.File) {
	p.addFile(stem+".in", test.Input)
	p.addFile(stem+answerExtension, test.Expected)
	entry := Entry{Path: stem + ".in"}
	if test.Own || !strings.Contains(stem, test.Name) {
		entry.Origin = test.Name
	}
	p.listing = append(p.listing, entry)
}

// stem returns a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
