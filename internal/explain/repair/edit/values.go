package edit

// The slips of a wrong number or letter.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// integerAt returns a decimal number with its sign, if one ends at the token.
func (p *proposer) integerAt(i int) (value int, at syntax.Span, found bool) {
	if p.Tokens[i].Kind != syntax.Number {
		return 0, at, false
	}
	if at = one(i); p.Is(i-1, "+ -") && p.isUnary(i-1) {
		at.From--
	}
	value, err := strconv.Atoi(p.At(i))
	return when(p.Is(at.From, "-"), -value, value), at, err == nil
}

func wrongConstant(p *proposer, i int) {
	const largest = 1000 // beyond it, one more or less is no slip
	value, at, found := p.integerAt(i)
	if !found || value > largest || p.mustKeepValue(i) {
		return
	}
	moveCount := 2 * p.axes
	cost := when(p.isSize(i), plain+elsewhere, plain+tieBreak) // tooSmall knows when a size matters
	propose := func(cost float64, other int) {
		isIndex := p.Language != syntax.Python && p.Is(at.From-1, "[ <") && p.Is(i+1, "] >")
		isLimit := p.limitAt(max(i-1, 0)) == at || p.limitAt(max(i-2, 0)) == at
		switch {
		case other < 0 && (isIndex || p.Is(at.From-1, "+ -")), other <= 0 && isLimit:
		case p.Is(i-2, "get") && !p.hasElement(other):
		case isLimit && p.aboutMoves[i] && other > value && other > p.longestMoveTable()+1: // it would read past the table
		default:
			p.change(p.undoneByAdding(at.From, other-value), when(other == moveCount, cost-slightly, cost), at, strconv.Itoa(other))
		}
	}
	propose(cost, value+1)
	propose(cost, value-1)
	if value >= 4 && value != moveCount && !p.isSize(i) { // a digit left out
		propose(cost+telltale, 10*value)
	}
	switch {
	case value == 1 && at.Len() == 2: // +1
		propose(cost, -1)
	case value == 1, value == -1:
		propose(cost+lessLikely, -value)
	case value == 0 && p.Is(i-1, "[ <"): // the first axis for the last
		propose(cost+lessLikely, 2)
	case value == 2:
		propose(cost+lessLikely, 0)
	case value == 3, value == 4, value == 6, value == 8: // the axes, or the moves of another maze
		propose(cost+lessLikely, moveCount)
	}
}

// startsBeforeTheGrid mends a loop that counts a coordinate from -1 up to its side. A larger array would only hide that.
func startsBeforeTheGrid(p *proposer, i int) {
	value, at, found := p.integerAt(i)
	if !found || value != -1 || !p.Is(at.From-1, "=") || !p.coordinates[p.At(at.From-2)] {
		return
	}
	if limit := p.limitAt(i + 3); p.Is(i+1, ";") && p.isSide(p.scalarIn(limit)) {
		p.addEvident(mistake.Bounds, i, "change `-1` to `0`", p.replace(at, "0"))
	}
}

// hasElement reports whether the tuples of a C++ program have an element, as far as it shows.
func (p *proposer) hasElement(index int) bool {
	return index < p.axes || slices.ContainsFunc(p.uses["get"][:min(len(p.uses["get"]), mostNeighbours)], func(i int) bool { return p.At(i+2) == strconv.Itoa(index) })
}

// wrongLetter compares with another letter, or with the digit where there is the number, and the other way round.
func wrongLetter(p *proposer, i int) {
	all := p.posed.Letters
	letters, letter := all.Rock+all.Open+all.Start+all.Exit, p.letterAt(i)
	if p.Tokens[i].Kind == syntax.Number && p.Is(i-1, "== !=") && len(p.At(i)) == 1 && strings.Contains(letters, p.At(i)) {
		p.change(mistake.WrongValue, forgotten, one(i), "'"+p.At(i)+"'")
	}
	isForeign := !strings.Contains(letters, letter) // of another wording of the problem, or in the other case
	if strings.TrimSpace(letter) == "" || isForeign && !p.Is(i-1, "== != case") && !p.Is(i+1, "in") {
		return
	}
	quoted := func(letter string) string { return p.At(i)[:1] + letter + p.At(i)[2:] }
	for other := range strings.SplitSeq(letters, "") {
		var everywhere []Edit
		for _, j := range when(isForeign, around(p.uses[p.At(i)], i, func(j int) int { return j }), nil) {
			everywhere = append(everywhere, p.replace(one(j), quoted(other)))
		}
		p.changeAll(mistake.WrongValue, telltale-slightly, i, everywhere)
		p.change(mistake.WrongValue, when(isForeign, telltale, uncommon-slightly), one(i), quoted(other))
	}
	if _, err := strconv.Atoi(letter); err == nil {
		p.change(mistake.WrongValue, forgotten, one(i), letter)
	}
	if letter == all.Open && all.Exit != "" && p.Is(i-1, "== !=") && !p.inReadingLoop(p.Tokens[i].Statement) { // the exit is no open cell
		edits := []Edit{p.replace(one(i-1), opposites[p.At(i-1)]), p.replace(one(i), quoted(all.Rock))}
		p.changeAll(mistake.ExitBlocked, forgotten, i, edits)
	}
}

// interpolation matches a value in a formatted string, as in f"{minutes + 1}".
var interpolation = lazy.Regexp(`\{([^{}]+?)( ?[+-] ?1)?\}`)

// offByOne adds or drops a 1 in a value that is stored, returned, compared or printed.
func offByOne(p *proposer, i int) {
	plus, minus := p.spaced("+")+"1", p.spaced("-")+"1"
	switch s := p.Tokens[i].Statement; {
	case p.Is(i, "1") && p.Is(i-1, "+ -") && !p.isUnary(i-1) && !p.mustKeepValue(i):
		p.add(p.undoneByAdding(i, -1), forgotten, i, "remove "+quote(p.Source(span(i-1, i+1))), p.cutBack(span(i-1, i+1)))
	case p.Is(i-1, "f") && p.Tokens[i].Kind == syntax.Quoted && p.answers[s] != nil:
		for _, match := range interpolation().FindAllStringSubmatchIndex(p.At(i), mostOfAKind) {
			for _, shift := range []string{"", plus, minus} {
				undoes := when(p.otherNumbers[p.At(i)[match[2]:match[3]]], mistake.OtherNumber, mistake.WrongValue)
				p.change(when(p.printsDistance(i), mistake.Count, undoes), rare-slightly, one(i), p.At(i)[:match[3]]+shift+p.At(i)[match[1]-1:])
			}
		}
	case p.Runs(s) && p.isWholeNumber(i) && !p.mustKeepValue(i):
		value := span(i, p.afterUse(i))
		cost := when(p.Is(i-1, "[ (") || p.Is(value.To, ","), remote+somewhat, rare) // an index or an argument
		p.change(p.undoneByAdding(i, 1), cost, value, p.Source(value)+plus)
		p.change(p.undoneByAdding(i, -1), cost, value, p.Source(value)+minus)
	}
}

// isWholeNumber reports whether a variable starts at a token, is a number, and is all of an operand.
func (p *proposer) isWholeNumber(i int) bool {
	v := p.VariableAt(i)
	if v == nil || i == v.Token {
		return false
	}
	indices, _ := p.Subscripts(i)
	next := p.afterUse(i)
	isNumber := len(indices) >= v.Rank && (p.isNumeric(v) || p.IsMember(next-1))
	return isNumber && p.Is(i-1, relations+" = := return , ( [ << ? :") && p.Is(next, "; , ) ] } { << && || and or :")
}
