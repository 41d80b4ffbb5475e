package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// missingReset restores a variable before each dungeon.
func missingReset(p *proposer, at place) {
	cost, usual := forgotten, p.startsADungeon(at)
	switch {
	case !usual:
		cost += elsewhere
	case at.after, at.beside.Parent.Parent.Kind == syntax.Function && sibling(at.beside, -1) != nil:
		cost += somewhat
	}
	for _, v := range p.visible(at.token()) {
		if v.Constant || p.isMoveTable(v) || p.Tokens[v.Token].Statement.Kind == syntax.Loop {
			continue
		}
		undoes, cost := when(usual && p.clues.Dungeons != 1, p.leftOver(v), mistake.MissingStatement), cost
		switch {
		case p.isGrid(v) && p.hasLooseBound: // it would hide > for >=
			continue
		case p.isGrid(v) && !p.precedesReading(at): // it would wipe the dungeon that was just read
			continue
		case p.isGrid(v) && len(p.bounds) > 0 && !p.suspectsFirst(mistake.StaleGrid): // with right bounds, the old cells might not matter
			cost += hiding
		case p.queues[v.Name] && len(v.Dimensions) > 0: // nor would the old entries, with its ends reset
			cost += hiding
		}
		for n, code := range p.resets(v) {
			header := when(strings.HasPrefix(code, "memset"), p.include("string.h", "cstring", "memory.h"), nil)
			p.addStatement(undoes, cost+slightly*float64(n), at, code, header...)
		}
	}
}

// precedesReading reports whether a place comes before the next dungeon is read, or may do so.
func (p *proposer) precedesReading(at place) bool {
	return len(p.toGrid) == 0 || slices.ContainsFunc(p.toGrid, func(s *syntax.Statement) bool {
		endsLoop := at.after && holder(at.beside) == p.dungeonLoop
		return s.Parent == at.beside.Parent && (endsLoop || !at.after && at.beside.From <= s.From)
	})
}

// missingCall calls, before each dungeon, a function such as init() that nothing calls.
func missingCall(p *proposer, at place) {
	if at.after || !p.startsADungeon(at) {
		return
	}
	for _, name := range p.uncalled {
		p.addStatement(mistake.MissingStatement, forgotten, at, name+"()")
	}
}

// halfReset turns "head = tail", which empties an array queue but frees no room, into "head = tail = 0".
func halfReset(p *proposer, s *syntax.Statement) {
	a, b := p.At(s.From), p.At(s.From+2)
	if s.Kind == syntax.Simple && s.Head.Len() == 3 && p.Is(s.From+1, "=") && p.queues[a] && p.queues[b] {
		p.change(mistake.StaleQueue, plain, s.Head, p.resetBoth(a, b))
	}
}

func (p *proposer) resetBoth(a, b string) string {
	return when(p.Language == syntax.Go, p.assign(a+", "+b, "0, 0"), p.assign(a, p.assign(b, "0")))
}

// leftOver returns the mistake of not resetting a variable.
func (p *proposer) leftOver(v *syntax.Variable) mistake.ID {
	switch {
	case p.queues[v.Name]:
		return mistake.StaleQueue
	case p.isGrid(v), len(v.Dimensions) == 1 && containerType().MatchString(v.Type): // a graph is a copy of the grid
		return mistake.StaleGrid
	case v.Rank >= 2, p.isSet(v):
		return mistake.StaleMarks
	case v.Rank == 0 && p.distances[v.Name] && !p.coordinates[v.Name]:
		return mistake.StaleAnswer
	}
	return mistake.StaleState
}

// startsADungeon is true before the work in the loop over the dungeons, and in a function that has loops.
func (p *proposer) startsADungeon(at place) bool {
	s, block := at.beside, at.beside.Parent
	if block.Kind != syntax.Block {
		return false
	}
	previous := sibling(s, -1)
	beforeWork := at.after || previous == nil || previous.Kind == syntax.If || s.Kind == syntax.Loop || p.pushes(s)
	switch owner := block.Parent; owner.Kind {
	case syntax.Loop:
		isOverDungeons := owner == p.dungeonLoop || p.dungeonLoop == nil && owner.Within(syntax.Loop) == nil
		return isOverDungeons && (beforeWork || p.Mentions(s.Head, "("))
	case syntax.Function:
		return beforeWork && p.looping[block]
	}
	return false
}

var containerType = lazy.Regexp(`(?i)queue|stack|deque|vector|list|set\b|map\b|\[\]`)

// resets returns the statements that would give a variable its first value again.
func (p *proposer) resets(v *syntax.Variable) []string {
	return cached(p.resetsOf, v, func() []string {
		value := p.Source(v.Value)
		isContainer := containerType().MatchString(v.Type+" "+value) && len(v.Dimensions) == 0
		codes := when(v.Rank > 0 || isContainer, p.clearings, p.scalarResets)(v, isContainer)
		isExpression := value != "" && (value[0] != '{' || p.Language == syntax.Python)
		if isExpression && !strings.Contains(value, "\n") && (v.Rank > 0 || isContainer) {
			codes = append(codes, p.assign(v.Name, value))
		}
		return codes
	})
}

func (p *proposer) clearings(v *syntax.Variable, isContainer bool) (codes []string) {
	switch name := v.Name; {
	case len(v.Dimensions) == 1 && containsAny(v.Type, "vector<", "list<"): // the neighbours of each cell
		index := p.unusedName("cell")
		loop := p.assign(index, "0") + "; " + index + p.spaced("<") + p.Source(v.Dimensions[0]) + "; " + index + "++"
		return []string{"for (int " + loop + ") " + name + "[" + index + "].clear()"}
	case p.Language.IsC() && len(v.Dimensions) > 0:
		// memset can only repeat one byte. A value that the program tests for comes first.
		repeatable := []string{"false", "-1", "'" + p.posed.Letters.Rock + "'"}
		used := slices.DeleteFunc(slices.Clone(p.values[name]), func(value string) bool { return !slices.Contains(repeatable, value) })
		for _, value := range withNew(used, "0", "-1", "0x3f") {
			codes = append(codes, fmt.Sprintf("memset(%s, %s, sizeof(%[1]s))", name, value))
		}
	case p.Language == syntax.CPP && containsAny(v.Type, "queue", "stack"):
		return []string{fmt.Sprintf("while (!%s.empty()) %[1]s.pop()", name)}
	case p.Language == syntax.Go && strings.HasPrefix(v.Type, "["):
		return []string{p.assign(name, when(strings.HasPrefix(v.Type, "[]"), "nil", v.Type+"{}"))}
	case p.Language == syntax.Go && isContainer:
		return []string{"clear(" + name + ")", p.assign(name, name+"[:0]")}
	case p.Language == syntax.Java && v.Rank > 0: // an array has no such method
	case isContainer && (!p.Language.IsC() || containerType().MatchString(v.Type)): // and not only its value, as in x = list.back()
		return []string{name + ".clear()"}
	}
	return codes
}

func (p *proposer) scalarResets(v *syntax.Variable, _ bool) (codes []string) {
	if v.Parameter {
		return nil
	}
	values := p.valuesFor(v)
	if p.distances[v.Name] || slices.ContainsFunc(p.usesOf(v), func(i int) bool { return p.Is(i-1, "return") }) {
		values = withNew(values, p.constants(v.Scope.To-1)...) // such as an "infinity"
	}
	for _, value := range values {
		codes = append(codes, p.assign(v.Name, value))
	}
	for _, field := range when(v.Type == "", nil, p.fields[v.Type]) {
		codes = append(codes, p.assign(v.Name+"."+field, "0"))
	}
	for _, other := range p.visible(v.Scope.To - 1) { // the two ends of a queue
		areEnds := p.stepped[v.Name] && p.stepped[other.Name] && other.Token > v.Token
		if areEnds && other.Scope.To == v.Scope.To && p.areAlike(v, other) {
			codes = append(codes, p.resetBoth(v.Name, other.Name))
		}
	}
	return codes
}
