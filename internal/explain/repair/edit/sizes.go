package edit

// The slips of an array, a queue, an "infinity" or a type that is too small.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// isSize reports whether a number is in a declared dimension, or in a named constant.
func (p *proposer) isSize(i int) bool {
	v := p.subject[i]
	if v == nil {
		return false
	}
	return v.Constant && v.Rank == 0 && !p.isMoveTable(v) || slices.ContainsFunc(v.Dimensions, func(s syntax.Span) bool { return s.Has(i) })
}

// purposeOf tells from the uses of a number, or of the constant that it defines, what it is too small for.
func (p *proposer) purposeOf(i int) (undoes mistake.ID, isSide bool) {
	undoes = mistake.SmallNumber
	stored, compared := false, false
	for _, use := range around(p.uses[p.sizeName(i)], i, func(j int) int { return j }) {
		fillsList := p.Is(use-1, "[") && (p.Is(use+1, "for") || p.Is(use+2, "*"))
		stored = stored || fillsList || p.Is(use-1, "= return")
		compared = compared || p.Is(use-1, relations+" == !=")
		if array := p.subject[use]; array != nil && array.Rank > 0 && !fillsList {
			undoes, isSide = when(p.queues[array.Name], mistake.SmallQueue, mistake.SmallArray), isSide || array.Rank > 1
		}
	}
	return when(undoes == mistake.SmallNumber && stored && compared, mistake.SmallInfinity, undoes), isSide
}

// tooSmall raises a number: by itself, throughout its statement, or wherever it stands.
func tooSmall(p *proposer, i int) {
	if p.Tokens[i].Kind != syntax.Number || p.aboutMoves[i] {
		return
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(strings.TrimRight(p.At(i), "uUlL"), "'", ""), "_", ""), 64)
	if err != nil {
		return
	}
	const margin = 2 // for a border, or for counting from 1 and a string's end
	value, side, failing := int(min(number, math.MaxInt32)), p.clues.MaxSide, p.clues
	undoes, isSide := p.purposeOf(i)
	moveCount := 2 * p.axes
	if least := when(isSide, 3, 4); value < 10 && (value < least || value == moveCount || !p.isSize(i)) {
		return // a count of axes or moves
	}
	cells := int(math.Pow(float64(side), float64(p.axes)))
	roomy := int(math.Pow(10, math.Ceil(math.Log10(3*float64(cells))))) // holds each cell's three coordinates
	// A side that is too short shows in a thin dungeon, and a count that is too low in a full one.
	isThin := 4*float64(failing.Cells) < math.Pow(float64(failing.LongestSide), float64(p.axes))
	reachesSide := failing.LongestSide >= value-margin
	switch {
	case value <= side+2*margin:
		hides := p.hasLooseBound && value >= side
		p.enlarge(undoes, sizeCost(reachesSide, isThin)+when(hides, hiding, 0), i, max(side, value)+margin, isSide)
		if !isSide {
			p.enlarge(undoes, sizeCost(failing.Cells >= value, !reachesSide), i, roomy, isSide)
		}
	case p.spansSeveralAxes(i): // it is above the longest side, and the cube of a count of cells would not even compile
	case value > cells && undoes == mistake.SmallQueue && failing.Dungeons != 1: // more room would only put off a reset
	case value < 10*roomy:
		cost := sizeCost(moveCount*failing.Cells >= value, failing.Cells >= value)
		if value > cells { // it has room for every cell, so something else fills it
			cost = max(cost, forgotten+hiding)
		}
		p.enlarge(undoes, cost, i, max(roomy, 10*value), isSide)
	}
}

// spansSeveralAxes reports whether a number, or the constant that it defines, is two dimensions of one array.
func (p *proposer) spansSeveralAxes(i int) bool {
	name := p.sizeName(i)
	return slices.ContainsFunc(around(p.uses[name], i, func(j int) int { return j }), func(use int) bool {
		next := p.Skip(use - 1)
		return p.Is(use-1, "[") && p.Is(next, "[") && p.At(next+1) == name
	})
}

// sizeName returns the name of the constant that a number defines, or else the number.
func (p *proposer) sizeName(i int) string {
	if defined := p.subject[i]; defined != nil && defined.Rank == 0 && p.assigned[defined.Name] <= 1 {
		return defined.Name
	}
	return p.At(i)
}

// sizeCost depends on whether the counterexample could fill what is enlarged, and whether it looks as if it does.
func sizeCost(possible, likely bool) float64 {
	const cost = telltale - 2*slightly
	if !possible {
		return cost + unlikely
	}
	return when(likely, cost, lookalike+slightly)
}

func (p *proposer) enlarge(undoes mistake.ID, cost float64, i, value int, isSide bool) {
	text := strconv.Itoa(value)
	var inArray, inStatement, inFile []Edit
	for _, j := range around(p.uses[p.At(i)], i, func(j int) int { return j }) {
		e := p.replace(one(j), text)
		if inFile = append(inFile, e); p.Tokens[j].Statement != p.Tokens[i].Statement {
			continue
		}
		if inStatement = append(inStatement, e); p.subject[j] == p.subject[i] {
			inArray = append(inArray, e)
		}
	}
	change := "raise " + quote(p.At(i)) + " to " + quote(text)
	p.add(undoes, cost, i, change, inArray...)
	p.add(undoes, cost+tieBreak, i, change, inStatement...)
	// The size of a ring, or an "infinity", must change everywhere at once.
	p.add(undoes, when(isSide, cost+slightly, cost-tieBreak), i, change, inFile...)
	p.add(undoes, cost+hiding, i, change, p.replace(one(i), text))
}

// narrowType widens the variables of a declaration that count in bytes.
func narrowType(p *proposer, s *syntax.Statement) {
	const narrow = "char short byte int8_t uint8_t int16_t int8 uint8 int16"
	var edits []Edit
	cost := when(p.clues.Cells < math.MaxInt8, plain+unlikely, plain)
	for i := s.Head.From; i < s.Head.To && p.Language != syntax.Python; i++ {
		if v := p.VariableAt(i); v != nil && v.Token == i && p.holdsLetters(v) {
			cost = plain + unlikely
		}
		if p.Is(i, narrow) && !p.Is(i-1, "(") && p.Tokens[i].Statement == s {
			from, to := when(p.Is(i-1, "unsigned signed"), i-1, i), when(p.Is(i+1, "int"), i+2, i+1)
			edits = append(edits, p.replace(span(from, to), "int"))
		}
	}
	p.changeAll(mistake.NarrowType, cost, s.From, edits)
}

// shortMemset clears the whole array.
func shortMemset(p *proposer, i int) {
	if !p.Is(i, "memset") || !p.Is(i+1, "(") {
		return
	}
	arguments := p.Split(p.Inside(i+1), ",")
	if len(arguments) != 3 || arguments[2].Len() == 0 {
		return
	}
	if array := p.Source(arguments[0]); p.Source(arguments[2]) != "sizeof "+array {
		p.change(mistake.PartialReset, telltale+slightly, arguments[2], "sizeof("+array+")")
	}
}
