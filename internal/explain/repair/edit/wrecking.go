package edit

// Some edits can pass every test by wrecking a part of the program, such as n = 0 to stop
// a search. They teach nothing, so the operators ask here before they propose.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// plainStore matches a statement that sets or steps a variable with no call.
var plainStore = lazy.Regexp(`^([\pL_][\pL\d_]*) *(?:[+-]?=([^(]*)|\+\+|--)$`)

// wrecksABound reports whether a new statement changes a side, or ends a loop by setting what it counts with.
func (p *proposer) wrecksABound(at place, code string) bool {
	match := cached(p.storeIn, code, func() []string { return plainStore().FindStringSubmatch(code) })
	if match == nil {
		return false
	}
	target, value := p.Lookup(match[1], at.token()), strings.TrimSpace(match[2])
	if p.isSide(target) {
		return true
	}
	if v := p.Lookup(value, at.token()); value == "" || strings.Contains(code, "+=") || v != nil && !v.Constant {
		return false // the loop may need this step
	}
	for loop := at.beside.Within(syntax.Loop); loop != nil; loop = loop.Within(syntax.Loop) {
		counts := p.Mentions(loop.Condition, relations) || p.queues[match[1]]
		if counts && p.Mentions(loop.Condition, match[1]) {
			return true
		}
	}
	return false
}

// wrecksAsAName reports whether a variable, in place of the one at a token, would fix what should vary.
func (p *proposer) wrecksAsAName(at int, other *syntax.Variable) bool {
	v, b, s := p.VariableAt(at), p.bounds[at], p.Tokens[at].Statement
	switch {
	case p.Is(at+1, relations+" == !=") && p.At(at+2) == other.Name && p.afterUse(at+2) == at+3: // x < x
		return true
	case p.Is(at-1, relations+" == !=") && p.At(at-2) == other.Name && p.VariableAt(at-2) == other:
		return true
	case other.Rank > 0, !other.Constant && !p.isSide(other), v.Constant:
		return false
	case p.isSide(v):
		return other.Constant && b != nil
	case p.isWritten(at):
		return p.assigned[other.Name] > 0 || !p.reading[s]
	}
	isIndex := p.Is(at-1, "[") && p.Is(at+1, "]") && !p.Mentions(s.Head, "new")
	return isIndex || s.Condition == one(at) || b != nil && b.coordinate.Has(at)
}

// joinsBoundsAsTheRestDo is true of each || in "x < 0 || y < 0 || z < 0". To change only one would switch two bounds off.
func (p *proposer) joinsBoundsAsTheRestDo(at int) bool {
	if !p.joinsBounds(at) {
		return false
	}
	head, alike := p.Tokens[at].Statement.Head, 0
	for i := max(head.From, at-mostNeighbours); i < min(head.To, at+mostNeighbours); i++ {
		if !p.joinsBounds(i) {
			continue
		}
		if p.At(i) != p.At(at) {
			return false
		}
		alike++
	}
	return alike > 1
}

// indexesWithASide reports whether a tuple has a side or a constant for a coordinate.
func (k *facts) indexesWithASide(t tuple) bool {
	return slices.ContainsFunc(t.parts, func(part string) bool {
		v := k.Lookup(part, t.at.From)
		return v != nil && (v.Constant || k.isSide(v))
	})
}

// oncePerIndex matches, without blanks, the header of a loop that runs as many times as its limit says.
var oncePerIndex = lazy.Regexp(`=0;\w+<\w+;|=1;\w+<=\w+;|range\((0,)?\w+\)|range\(1,\w+\+1\)`)

// mustKeepValue is true of the constant in "while 1", and of the count of a loop that reads each row
// or cell once. One more turn of such a loop could only swallow a line end by accident.
func (p *proposer) mustKeepValue(at int) bool {
	s := p.Tokens[at].Statement
	if s.Condition == one(at) {
		return true
	}
	isCount := s.Kind == syntax.Loop || p.Is(at-2, "range")
	return isCount && p.reading[s] && oncePerIndex().MatchString(strings.Join(strings.Fields(p.Source(s.Head)), ""))
}

// readsNumbers is true of a statement whose copy, among the rows, could only work by failing.
func (p *proposer) readsNumbers(s *syntax.Statement) bool {
	isSide := func(v *syntax.Variable) bool { return p.Mentions(s.Head, v.Name) }
	return p.reading[s] && (containsAny(p.code(s), "%d", "int", "Int") || slices.ContainsFunc(p.sides, isSide))
}
