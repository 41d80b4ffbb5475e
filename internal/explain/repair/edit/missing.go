package edit

// The operators for a statement that is missing. Each makes statements from the
// program's own names and constants, and is cheap only where such a statement belongs.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// elsewhere is the extra cost of a statement away from its usual place.
const elsewhere = 2.5

func (p *proposer) assign(target, value string) string { return target + p.spaced("=") + value }

// missingReset restores a variable before each dungeon.
func missingReset(p *proposer) {
	for at := range until(p.ctx, p.places()) {
		cost := 1.7
		if !p.startsADungeon(at) {
			cost += elsewhere
		} else if at.after || at.beside.Within(syntax.Function) != nil && at.beside.Within(syntax.Loop) == nil && at.beside != at.beside.Parent.Children[0] {
			cost += 0.3
		}
		for _, v := range p.Visible(at.token()) {
			if v.Constant || isMoveTable(p.File, v) || p.Tokens[v.Token].Statement.Kind == syntax.Loop {
				continue
			}
			for n, code := range p.resets(v) {
				var header []Edit
				if strings.HasPrefix(code, "memset") {
					header = p.include("string.h", "cstring", "memory.h")
				}
				p.addStatement(cost+float64(n)/10, at, code, header...)
			}
		}
	}
}

// startsADungeon is true at the top level of the loop over the dungeons, and of functions.
func (p *proposer) startsADungeon(at place) bool {
	block := at.beside.Parent
	if block.Kind != syntax.Block {
		return false
	}
	owner, index := block.Parent, slices.Index(block.Children, at.beside)
	beforeWork := at.after || index == 0 || block.Children[index-1].Kind == syntax.If || at.beside.Kind == syntax.Loop || p.Mentions(at.beside.Head, pushMethods)
	switch owner.Kind {
	case syntax.Loop:
		return owner.Within(syntax.Loop) == nil && (beforeWork || p.Mentions(at.beside.Head, "("))
	case syntax.Function:
		return beforeWork && p.Mentions(block.Span, "for while")
	}
	return false
}

var containerType = regexp.MustCompile(`(?i)queue|stack|deque|vector|list|set\b|map\b|\[\]`)

// resets returns the statements that would give a variable its first value again.
func (p *proposer) resets(v *syntax.Variable) (codes []string) {
	name, hints := v.Name, v.Type+" "+p.Source(v.Value)
	isContainer := containerType.MatchString(hints) && len(v.Dimensions) == 0
	switch {
	case p.Language.IsC() && len(v.Dimensions) > 0:
		// memset can only repeat one byte. A value that the program tests for comes first.
		used := slices.DeleteFunc(slices.Clone(p.values[name]), func(value string) bool { return value != "false" && value != "-1" && value != "'#'" })
		for _, value := range withNew(used, "0", "-1", "0x3f") {
			codes = append(codes, fmt.Sprintf("memset(%s, %s, sizeof(%[1]s))", name, value))
		}
	case p.Language == syntax.CPP && isContainer && (strings.Contains(v.Type, "queue") || strings.Contains(v.Type, "stack")):
		codes = append(codes, fmt.Sprintf("while (!%s.empty()) %[1]s.pop()", name))
	case p.Language == syntax.Go && strings.HasPrefix(v.Type, "[]"):
		codes = append(codes, p.assign(name, "nil"))
	case p.Language == syntax.Go && strings.HasPrefix(v.Type, "["):
		codes = append(codes, p.assign(name, v.Type+"{}"))
	case p.Language == syntax.Go && isContainer:
		codes = append(codes, "clear("+name+")", p.assign(name, name+"[:0]"))
	case p.Language == syntax.Java && v.Rank > 0:
	case isContainer:
		codes = append(codes, name+".clear()")
	case v.Rank == 0 && !v.Parameter:
		for _, value := range p.valuesFor(v) {
			codes = append(codes, p.assign(name, value))
		}
		for _, field := range p.fieldsOf(v) {
			codes = append(codes, p.assign(name+"."+field, "0"))
		}
		for _, other := range p.Variables { // the two ends of a queue
			if p.stepped[name] && p.stepped[other.Name] && other.Token > v.Token && other.Scope.To == v.Scope.To && areAlike(p.File, v, other) && p.Language != syntax.Go {
				codes = append(codes, p.assign(name, p.assign(other.Name, "0")))
			}
		}
	}
	if v.Value.Len() > 0 && (p.At(v.Value.From) != "{" || p.Language == syntax.Python) && !strings.Contains(p.Source(v.Value), "\n") && (v.Rank > 0 || isContainer) {
		codes = append(codes, p.assign(name, p.Source(v.Value)))
	}
	return codes
}

// missingMark stores a mark or a distance in a cell, where a cell is queued or tested.
func missingMark(p *proposer) {
	for at := range until(p.ctx, p.places()) {
		s, around := at.beside, at.beside.Span
		cost := 1.7
		if branch := s.Within(syntax.If); !p.Mentions(s.Head, pushMethods) {
			if cost += 0.9; branch == nil || !at.after && !isHole(s) {
				cost += elsewhere - 0.9
			}
		}
		if outer := s.Within(syntax.Loop); outer != nil && outer.Within(syntax.Loop) != nil {
			around = outer.Within(syntax.Loop).Span
		} else if function := s.Within(syntax.Function); function != nil {
			around = function.Span
		} else if outer != nil {
			around = outer.Span
		}
		for _, v := range p.Visible(at.token()) {
			if v.Constant || isMoveTable(p.File, v) {
				continue
			}
			if p.Language == syntax.Python && strings.Contains(p.Source(v.Value), "set(") || strings.Contains(strings.ToLower(v.Type), "set<") {
				p.markInSet(cost, at, v)
			}
			cells := p.tuplesIn(around, v.Rank)
			for _, cell := range cells {
				target, cost := v.Name+cell.subscripts(), cost
				if !slices.ContainsFunc(p.tuplesIn(cmp.Or(s.Parent.Parent, s).Span, v.Rank), func(t tuple) bool { return slices.Equal(t.parts, cell.parts) }) {
					cost += 0.6
				}
				for _, value := range p.valuesFor(v) {
					p.addStatement(cost, at, p.assign(target, value))
				}
				for _, from := range cells {
					if isNumeric(v) && !strings.Contains(v.Type, "char") && !strings.Contains(v.Type, "bool") && !slices.Equal(from.parts, cell.parts) {
						p.addStatement(cost+0.1, at, p.assign(target, v.Name+from.subscripts()+p.spaced("+")+"1"))
					}
				}
			}
		}
	}
}

// markInSet adds what is queued at a place, or a part of it, to a set.
func (p *proposer) markInSet(cost float64, at place, set *syntax.Variable) {
	around, method := at.beside.Parent.Span, "add"
	if p.Language == syntax.CPP {
		method = "insert"
	}
	for i := around.From; i < around.To; i++ {
		if p.Is(i, "(") && p.Is(i-1, pushMethods) {
			p.addStatement(cost, at, set.Name+"."+method+"("+p.Source(p.Inside(i))+")")
		} else if v := p.VariableAt(i); v != nil && v != set && p.Language == syntax.Python && v.Rank == 0 {
			p.addStatement(cost+0.5, at, set.Name+".add("+v.Name+")")
		}
	}
	for _, cell := range p.tuplesIn(around, 3) {
		p.addStatement(cost, at, set.Name+"."+method+"("+p.word("{", "(")+strings.Join(cell.parts, ", ")+p.word("}", ")")+")")
	}
}

// missingStatement covers the rest: a jump, a flag, a step of a counter, or the twin of another statement.
func missingStatement(p *proposer) {
	for at := range until(p.ctx, p.places()) {
		s, cost := at.beside, 2.4
		if endsABranch := at.after && s.Within(syntax.If) != nil && (s.Parent.Kind == syntax.If || s.Parent.Parent.Kind == syntax.If); !endsABranch && !isHole(s) {
			cost += elsewhere
		}
		if at.after || isHole(s) {
			for _, jump := range p.jumpsAt(s) {
				p.addStatement(cost-0.3, at, jump)
			}
		}
		visible := p.Visible(at.token())
		for _, v := range visible {
			if v.Rank > 0 || v.Constant || !isNumeric(v) {
				continue
			}
			for _, value := range p.values[v.Name] {
				p.addStatement(cost, at, p.assign(v.Name, value))
			}
			if values := p.valuesFor(v); len(values) == 2 { // a flag
				p.addStatement(cost, at, p.assign(v.Name, values[0]))
				p.addStatement(cost, at, p.assign(v.Name, values[1]))
			} else if isHole(s) || cost < 3 {
				p.addStatement(cost+0.6, at, v.Name+p.word("++", " += 1"))
				p.addStatement(cost+0.8, at, v.Name+p.word("--", " -= 1"))
			}
			for _, other := range visible {
				if areAlike(p.File, v, other) && (isHole(s) || p.assigned[v.Name] == 0 && !v.Parameter && cost < 3) {
					p.addStatement(cost+0.6, at, p.assign(v.Name, other.Name))
				}
			}
		}
		p.thirdOfAKind(at)
		if isHole(s) {
			p.copyOfACell(at)
		}
		for _, model := range p.Statements {
			if p.isShort(model, 1) && model.Kind == syntax.Simple && !p.isJump(model) && model != s {
				p.addStatement(cost+0.3, at, p.code(model))
				if cost < 3 {
					p.twins(cost+0.3, at, model)
				}
			}
		}
	}
}

func (p *proposer) jumpsAt(s *syntax.Statement) (jumps []string) {
	if s.Within(syntax.Loop) != nil {
		jumps = append(jumps, "break", "continue")
	}
	function := s.Within(syntax.Function)
	if p.returnsNothing(s) {
		jumps = append(jumps, "return")
	}
	for _, other := range p.Statements {
		if p.Is(other.From, "return") && other.Within(syntax.Function) == function && p.isShort(other, 1) {
			jumps = withNew(jumps, p.code(other))
		}
	}
	if function != nil && p.Mentions(span(function.From, function.Head.To), "bool boolean int") {
		jumps = withNew(jumps, "return 0", "return 1", "return -1", "return true", "return false")
	}
	return jumps
}
