package edit

// The operators for an array, a queue, an "infinity" or a type that is too small.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// unlikely is the extra cost of enlarging what the counterexample is too small to fill.
const unlikely = 4

// isSize reports whether a number is in the dimension of an array, or in a named constant.
func (p *proposer) isSize(i int) bool {
	return slices.ContainsFunc(p.Variables, func(v *syntax.Variable) bool {
		return v.Constant && v.Rank == 0 && v.Value.Has(i) && !isMoveTable(p.File, v) || slices.ContainsFunc(v.Dimensions, func(s syntax.Span) bool { return s.Has(i) })
	})
}

// tooSmall raises a number: by itself, throughout its statement, or wherever it stands.
func tooSmall(p *proposer) {
	// A power of ten that holds every cell three times over.
	roomy := int(math.Pow(10, math.Ceil(math.Log10(3*math.Pow(float64(p.clues.MaxSide), 3)))))
	p.editable(func(i int) {
		number, err := strconv.ParseFloat(strings.TrimRight(p.At(i), "uUlL"), 64)
		value := int(min(number, 1e12))
		if p.Tokens[i].Kind != syntax.Number || err != nil || value < 10 && (value < 3 || !p.isSize(i) || value == 6 || p.inMoveTable(i) || value == 3 && !p.inCube(i)) {
			return
		}
		side, clues := p.clues.MaxSide, p.clues
		// A side that is too short shows in a thin dungeon, and a count that is too low in a full one.
		isThin := 4*clues.Cells < clues.LongestSide*clues.LongestSide*clues.LongestSide
		switch {
		case value < side+5:
			p.enlarge(i, max(side+2, value+2), sizeCost(clues.LongestSide >= value-2, isThin))
			if !p.inCube(i) {
				p.enlarge(i, roomy, sizeCost(clues.Cells >= value, clues.LongestSide < value-2))
			}
		case value < 10*roomy:
			p.enlarge(i, max(roomy, 10*value), sizeCost(6*clues.Cells >= value, clues.Cells >= value))
		}
	})
}

// sizeCost depends on whether the counterexample could fill what is enlarged, and whether it looks as if it does.
func sizeCost(possible, likely bool) float64 {
	switch {
	case !possible:
		return 0.6 + unlikely
	case !likely:
		return 1.4
	}
	return 0.6
}

func (p *proposer) inMoveTable(i int) bool {
	return slices.ContainsFunc(p.Variables, func(v *syntax.Variable) bool {
		return isMoveTable(p.File, v) && span(v.Token, v.Value.To).Has(i)
	})
}

// inCube reports whether a number, or the constant that it defines, is a dimension among several.
func (p *proposer) inCube(i int) bool {
	name := p.At(i)
	for v := range until(p.ctx, p.Variables) {
		if v.Constant && v.Value.Has(i) {
			name = v.Name
		}
	}
	return strings.Contains(p.Text, "["+name+"][") || strings.Contains(p.Text, "]["+name+"]")
}

func (p *proposer) enlarge(i, value int, cost float64) {
	text := strconv.Itoa(value)
	var inArray, inStatement, inFile []Edit
	p.editable(func(j int) {
		if p.At(j) != p.At(i) {
			return
		}
		e := p.replace(one(j), text)
		if inFile = append(inFile, e); p.Tokens[j].Statement == p.Tokens[i].Statement {
			if inStatement = append(inStatement, e); !p.Mentions(span(min(i, j), max(i, j)), ",") {
				inArray = append(inArray, e)
			}
		}
	})
	change := fmt.Sprintf("raise %s to %s", quote(p.At(i)), quote(text))
	p.add(cost, i, change, inArray...)
	p.add(cost+0.05, i, change, inStatement...)
	if p.inCube(i) {
		p.add(cost+0.1, i, change, inFile...)
	} else { // the size of a ring, or an "infinity", must change everywhere at once
		p.add(cost-0.05, i, change, inFile...)
	}
	p.add(cost+1.5, i, change, p.replace(one(i), text))
}

// narrowType widens the variables of a declaration that count in bytes.
func narrowType(p *proposer) {
	const narrow = "char short byte int8_t uint8_t int16_t int8 uint8 int16"
	for i := range p.Tokens {
		s, first := p.Tokens[i].Statement, i
		if !p.Is(i, narrow) || p.Language == syntax.Python || p.Is(i+1, "int") || p.Is(i-1, "(") {
			continue
		}
		if p.Is(i-1, "unsigned signed") {
			first--
		}
		holdsCells := slices.ContainsFunc(p.Variables, func(v *syntax.Variable) bool {
			return s.Head.Has(v.Token) && strings.Contains(strings.Join(p.values[v.Name], ""), "'")
		})
		cost := 1.0
		if holdsCells || p.clues.Cells < math.MaxInt8 {
			cost += unlikely
		}
		var inStatement []Edit
		for j := i + 1; j < s.Head.To; j++ {
			if p.At(j) == p.At(i) {
				inStatement = append(inStatement, p.replace(one(j), "int"))
			}
		}
		p.add(cost, i, fmt.Sprintf("change %s to `int`", quote(p.Source(span(first, i+1)))), append(inStatement, p.replace(span(first, i+1), "int"))...)
	}
}

// shortMemset clears the whole array.
func shortMemset(p *proposer) {
	p.editable(func(i int) {
		if p.Is(i, "memset") && p.Is(i+1, "(") {
			if arguments := p.Split(p.Inside(i+1), ","); len(arguments) == 3 && arguments[2].Len() > 0 {
				p.change(0.9, arguments[2], "sizeof("+p.Source(arguments[0])+")")
			}
		}
	})
}
