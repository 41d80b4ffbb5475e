// Package problem describes one wording of "the shortest way out of a maze". It owns the two things
// that vary between wordings: the text of the input and the output, and which mazes are legal.
//
// A problem is data: a small TOML file, described in docs/problems.md. The built-in ones are such files too.
package problem

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// A Problem is a parsed problem file. It must not be changed, so goroutines may share it.
type Problem struct {
	// ID is what --problem takes: the name of a built-in problem, or the path of the user's file.
	ID string
	// Name is the title, and Source the text of the file.
	Name, Source string

	Letters Letters
	// Input is the template of one case.
	Input Template
	// Origin is what coordinates count from.
	Origin    int
	Separator string
	BlankLine BlankLine
	Cases     Cases
	// MaxCases is the most cases in a file, or Unlimited.
	MaxCases   int
	Terminator string
	// Escaped and Trapped are the lines of output. Trapped may be empty if a route is promised.
	Escaped, Trapped Template

	Least, Most                                  dungeon.Size
	Corners, Square, Border, Reachable, SameCell bool

	TimeLimit   time.Duration
	MemoryLimit int64
	// StatesTime says that TimeLimit is from the file, and not the default.
	StatesTime bool
	// Sample is the statement's example, if the file has one.
	Sample []Maze

	claims func() *regexp.Regexp
}

// Letters are the cells of a grid, one character each. Start and Exit are empty
// if the ends are coordinates or corners.
type Letters struct{ Open, Rock, Start, Exit string }

// Cases says how a reader knows that a file has ended.
type Cases string

// The ways to end a file.
const (
	One        Cases = "one"
	Count      Cases = "count"
	EOF        Cases = "eof"
	Terminator Cases = "terminator"
)

// Unlimited is the MaxCases of a problem that sets none.
const Unlimited = math.MaxInt32

// BlankLine says where a grid has blank lines.
type BlankLine int

// The places of blank lines.
const (
	Nowhere BlankLine = iota
	AfterEachLevel
	BetweenLevels
)

// OneCase reports whether a file holds one case, so that each costs a run.
func (p *Problem) OneCase() bool { return p.MaxCases == 1 }

// Flat reports whether every maze has a single level.
func (p *Problem) Flat() bool { return p.Most.Levels == 1 }

// WithMaxSide returns the problem with another longest side.
func (p *Problem) WithMaxSide(side int) *Problem {
	wider := *p
	wider.Most = dungeon.Size{Levels: side, Rows: side, Cols: side}
	return &wider
}

// OneToAFile returns the problem with each case in a file of its own, which hides what one does to the next.
func (p *Problem) OneToAFile() *Problem {
	single := *p
	single.MaxCases = 1
	return &single
}

//go:embed builtin/*.toml
var builtinFiles embed.FS

// Names lists the built-in problems. The first is the default.
func Names() []string {
	return []string{"dungeon", "luogu", "abc007c", "acwing844", "boj2178", "openjudge2753", "openjudge7218", "poj2225", "swea5105"}
}

var parsedBuiltins sync.Map

// Builtin returns the problem with one of the [Names], and nil for any other name.
func Builtin(name string) *Problem {
	if p, parsed := parsedBuiltins.Load(name); parsed {
		return p.(*Problem)
	}
	text, err := builtinFiles.ReadFile("builtin/" + name + ".toml")
	if err != nil {
		return nil
	}
	p, err := Parse(name, text)
	if err != nil {
		panic(err)
	}
	first, _ := parsedBuiltins.LoadOrStore(name, p)
	return first.(*Problem)
}

// Default returns Dungeon Master.
func Default() *Problem { return Builtin("dungeon") }

// IsDefault reports whether the problem is the built-in Dungeon Master, with any largest side.
func (p *Problem) IsDefault() bool { return p.ID == Names()[0] && p.IsBuiltin() }

// IsBuiltin reports whether the problem can be found again by its ID.
func (p *Problem) IsBuiltin() bool {
	return slices.Contains(Names(), p.ID) && Builtin(p.ID).Source == p.Source
}

// Load returns the built-in problem of that name, or else reads the file.
func Load(nameOrPath string) (*Problem, error) {
	if name := strings.ToLower(nameOrPath); slices.Contains(Names(), name) {
		return Builtin(name), nil
	}
	file, err := os.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor one of %s", nameOrPath, strings.Join(Names(), ", "))
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read

	const maxBytes = 1 << 20
	text, err := readText(file, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	p, err := Parse(nameOrPath, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return p, nil
}
