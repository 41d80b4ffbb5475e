package problem

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// Parse reads a problem file. An error names the line and the cause.
func Parse(id string, text []byte) (*Problem, error) {
	k, err := decodeKeys(string(text))
	if err != nil {
		return nil, err
	}
	k.require("rows", "columns", "open", "rock", "input", "escaped")
	p := &Problem{ID: id, Name: cmp.Or(k.oneLine("name"), strings.TrimSuffix(filepath.Base(id), ".toml")), Source: k.source}
	for _, step := range []func(*keys){
		p.parseRules, p.parseLetters, p.parseInput, p.parseCases, p.parseOutput, p.parseLimits,
		p.checkSides, p.checkEnds, p.checkRules, p.checkTerminator, p.parseSample,
	} {
		if k.err == nil {
			step(k)
		}
	}
	if k.err != nil {
		return nil, k.err
	}
	return p, nil
}

func (p *Problem) parseRules(k *keys) {
	var least, most [3]int
	for axis, name := range sideNames {
		least[axis], most[axis] = k.sides(name)
	}
	p.Least, p.Most = geometry.SizeOf(least), geometry.SizeOf(most)
	p.Corners, p.Square, p.Border = k.flag("corners"), k.flag("square"), k.flag("border")
	p.Reachable, p.SameCell = k.flag("reachable"), k.flag("same_cell")
	if !p.Square {
		return
	}
	low, high := slices.Max(least[p.FirstAxis():]), slices.Min(most[p.FirstAxis():])
	if low > high {
		k.fail("square", "no maze can have equal sides: one is at least %d, and another at most %d", low, high)
	}
	for axis := p.FirstAxis(); axis < 3; axis++ {
		least[axis], most[axis] = low, high
	}
	p.Least, p.Most = geometry.SizeOf(least), geometry.SizeOf(most)
}

func (p *Problem) parseLetters(k *keys) {
	p.Letters = Letters{k.letter("open"), k.letter("rock"), k.letter("start"), k.letter("exit")}
	if p.Separator = k.text("separator"); strings.Contains(p.Separator, "\n") {
		k.fail("separator", "a row is one line, so its cells cannot be parted by a line break")
	}
	owners := map[string]string{}
	for _, key := range []string{"open", "rock", "start", "exit"} {
		switch letter := k.letter(key); {
		case letter == "":
		case owners[letter] != "":
			k.fail(key, "%q is already the letter for %s", letter, owners[letter])
		case strings.Contains(p.Separator, letter):
			k.fail("separator", "it has %q, the letter for %s", letter, key)
		default:
			owners[letter] = key
		}
	}
}

func (p *Problem) parseInput(k *keys) {
	text := strings.TrimSuffix(k.text("input"), "\n") + "\n"
	p.Input = k.template("input", text, sideNames[:], []string{"grid"}, startNames[:], exitNames[:])
	if text = p.Input.String(); strings.Count(text, "{grid}") != 1 || !strings.Contains("\n"+text, "\n{grid}\n") {
		k.fail("input", "it must have {grid} once, alone on its line and not indented")
	}
	p.Origin = k.number("origin", 1, 0, 1)
	switch k.values["blank_line"] {
	case nil, false:
	case true:
		p.BlankLine = AfterEachLevel
	case "between":
		p.BlankLine = BetweenLevels
	default:
		k.fail("blank_line", `expected true, false or "between"`)
	}
}

func (p *Problem) parseCases(k *keys) {
	p.Cases, p.Terminator = Cases(cmp.Or(k.oneLine("cases"), string(One))), k.oneLine("terminator")
	p.MaxCases = k.number("max_cases", Unlimited, 1, Unlimited)
	switch {
	case !slices.Contains([]Cases{One, Count, EOF, Terminator}, p.Cases):
		k.fail("cases", `expected "one", "count", "eof" or "terminator", found %q`, safe.Clip(string(p.Cases), 40))
	case p.Cases == Terminator && p.Terminator == "":
		k.fail("cases", `it needs the last line of a file, such as terminator = "0 0"`)
	case p.Cases != Terminator && p.Terminator != "":
		k.fail("terminator", `it needs cases = "terminator"`)
	case p.Cases == One && k.has("max_cases") && p.MaxCases > 1:
		k.fail("max_cases", `it needs cases = "count", "eof" or "terminator"`)
	case p.Cases == One:
		p.MaxCases = 1
	}
}

func (p *Problem) parseOutput(k *keys) {
	p.Escaped = k.template("escaped", k.oneLine("escaped"), lengthNames[:], []string{"case"}, sideNames[:])
	p.Trapped = k.template("trapped", k.oneLine("trapped"), []string{"case"}, sideNames[:])
	if !p.Escaped.Has(lengthNames[:]...) {
		k.fail("escaped", "it must give the length of the route, as {moves}, {cells} or {between}")
	}
	if p.Trapped == nil && !p.Reachable {
		k.fail("trapped", "this key is missing: give the line for a maze with no route, or promise one with reachable = true")
	}
	p.claims = sync.OnceValue(func() *regexp.Regexp { return claimPattern(p.Escaped, p.Trapped) })
}

func (p *Problem) parseLimits(k *keys) {
	p.MemoryLimit, p.StatesTime = limit(k, "memory_limit", defaultMemory, ParseMemory), k.has("time_limit")
	if p.TimeLimit = limit(k, "time_limit", defaultTime, ParseTime); p.TimeLimit < time.Millisecond {
		k.fail("time_limit", "it must be at least 1ms")
	}
}

// checkSides makes sure that a reader knows the size when it comes to the grid.
func (p *Problem) checkSides(k *keys) {
	header := p.Input[:slices.Index(p.Input, Piece{Name: "grid"})]
	for axis, name := range sideNames {
		isFixed := geometry.Sides(p.Least)[axis] == geometry.Sides(p.Most)[axis]
		isImplied := p.Square && header.Has(sideNames[p.FirstAxis():]...)
		if !header.Has(name) && !isFixed && !isImplied {
			k.fail("input", "{%s} must come before {grid}, unless that side is fixed or square = true", name)
		}
	}
}

// checkEnds makes sure that a reader can find the start and the exit.
func (p *Problem) checkEnds(k *keys) {
	for i, names := range [2][3]string{startNames, exitNames} {
		end := [2]string{"start", "exit"}[i]
		for axis, name := range names {
			isNeeded := geometry.Sides(p.Most)[axis] > 1 && !k.has(end) && !p.Corners
			if isNeeded && !p.Input.Has(name) {
				k.fail("input", "nothing says where the %s is: add {%s} and its like, a letter for %[1]s, or corners = true", end, name)
			}
		}
		if p.SameCell && k.has(end) {
			k.fail("same_cell", "the start cannot be the exit if the %s has a letter of its own", end)
		}
	}
}

func (p *Problem) checkRules(k *keys) {
	switch {
	case p.Corners && p.Border:
		k.fail("border", "no maze can meet the rules: the corners cannot be both the ends and rock")
	case p.Smallest() != nil:
	case p.Border:
		k.fail("border", "no maze can meet the rules: a border leaves no room for a start and an exit in %s", p.SizeText(p.Most))
	default:
		k.fail("columns", "no maze can meet the rules: %s has no room for a start and an exit", p.SizeText(p.Most))
	}
}

func (p *Problem) checkTerminator(k *keys) {
	if p.Cases == Terminator && p.canStartCase(p.Terminator) {
		k.fail("terminator", "%q could also be the first line of a case", p.Terminator)
	}
}

func (p *Problem) parseSample(k *keys) {
	text := k.text("sample")
	if !k.has("sample") {
		return
	}
	var err error
	if p.Sample, _, err = p.Read(bytes.NewReader([]byte(text))); err != nil {
		k.fail("sample", "in its %v", err)
	} else if len(p.Sample) == 0 {
		k.fail("sample", "it has no case")
	}
}
