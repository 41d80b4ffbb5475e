package edit

// The operators for a slip of one token, or the same slip in a few.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// confusions gives what an operator may have been typed for: the usual slips, then the rarer ones.
var confusions = map[string][2]string{
	"<": {"<=", "> !="}, "<=": {"<", ">= =="}, ">": {">=", "< !="}, ">=": {">", "<= =="},
	"==": {"!=", "<= >="}, "!=": {"==", "< >"}, "+": {"-", "*"}, "-": {"+", ""}, "*": {"", "+"},
	"&&": {"||", ""}, "||": {"&&", ""}, "and": {"or", ""}, "or": {"and", ""}, "&": {"", "&&"}, "|": {"", "||"},
	"++": {"", "--"}, "--": {"", "++"}, "+=": {"", "-= ="}, "-=": {"", "+= ="}, "/": {"", "%"}, "//": {"", "%"},
	"true": {"false", ""}, "false": {"true", ""}, "True": {"False", ""}, "False": {"True", ""},
	"min": {"", "max"}, "max": {"", "min"}, "elif": {"", "if"}, "first": {"", "second"}, "second": {"", "first"},
}

// confusionsAt adds the slips that depend on where the token stands.
func (p *proposer) confusionsAt(i int) (usual, rare []string) {
	s := p.Tokens[i].Statement
	inCondition, table := s.Condition.Has(i), confusions[p.At(i)]
	switch {
	case p.Is(i, "* & + -") && p.isUnary(i), p.Is(i, "min max") && p.At(i+1) != "(", p.Is(i, "== !=") && p.comparesObjects(i),
		p.Is(i, "+") && (strings.HasPrefix(p.At(i+1), `"`) || strings.HasPrefix(p.At(i-1), `"`)), s.Kind == syntax.Loop && s.Condition == one(i):
		table = [2]string{}
	case p.Is(i, "<< >>") && inCondition && !p.Mentions(s.Condition, "cin"):
		table[0] = p.At(i)[:1] + "= " + p.At(i)[:1]
	case p.Is(i, "=") && inCondition:
		table[0] = "=="
	case p.Is(i, "==") && s.Kind == syntax.Simple && p.Find(s.Head, "== = return ?") == i:
		table = [2]string{"=", ""}
	case p.Is(i, "=") && s.Kind == syntax.Simple && p.Tokens[min(i+1, len(p.Tokens)-1)].Kind == syntax.Number:
		table[1] = "+="
	case p.Is(i, "if") && s.From == i && len(s.Children) == 1 && p.Language != syntax.Go && p.Mentions(s.Children[0].Span, queueMethods):
		table[1] = "while"
	}
	return strings.Fields(table[0]), strings.Fields(table[1])
}

// comparesObjects is true in C++ where only the operator that is written may be defined.
func (p *proposer) comparesObjects(i int) bool {
	v := p.VariableAt(i + 1)
	return p.Language == syntax.CPP && v != nil && !isNumeric(v) && !p.Is(i+2, ". [ ->") && p.Mentions(p.Root.Span, "operator")
}

func (p *proposer) isUnary(i int) bool {
	return i == 0 || !p.IsName(i-1) && !p.Is(i-1, ") ] ++ --") && p.Tokens[i-1].Kind != syntax.Number && p.Tokens[i-1].Kind != syntax.Quoted
}

func wrongOperator(p *proposer) {
	p.editable(func(i int) {
		usual, rare := p.confusionsAt(i)
		for _, operator := range usual {
			p.change(1, one(i), operator)
		}
		for _, operator := range rare {
			p.change(2.2, one(i), operator)
		}
		switch {
		case p.Is(i, "! not"):
			p.add(1.8, i, "remove "+quote(p.At(i)), Edit{Start: p.Tokens[i].Start, End: p.Tokens[min(i+1, len(p.Tokens)-1)].Start})
		case p.Is(i, "else") && p.Is(i+1, "if") && p.Language != syntax.Go:
			p.add(2.2, i, "remove `else`", Edit{Start: p.Tokens[i].Start, End: p.Tokens[i+1].Start})
		}
	})
}

// sameSlipInBounds mends two or three comparisons on neighbouring lines alike.
func sameSlipInBounds(p *proposer) {
	type slip struct {
		at       syntax.Span
		from, to string
	}
	var slips []slip
	p.editable(func(i int) {
		if usual, _ := p.confusionsAt(i); p.Is(i, "< <= > >= << >> && || and or") && len(usual) > 0 {
			slips = append(slips, slip{one(i), p.At(i), usual[0]})
		} else if p.Is(i, "0 1") && (p.Is(i-1, "< <= > >=") || p.Is(i+1, "< <=") || p.Is(i-1, "=") && p.Tokens[i].Statement.Kind == syntax.Loop) {
			slips = append(slips, slip{one(i), p.At(i), map[string]string{"0": "1", "1": "0"}[p.At(i)]})
		}
	})
	for i, first := range slips {
		var alike []Edit
		for _, other := range slips[i+1:] {
			if other.from == first.from && other.to == first.to && p.Tokens[other.at.From].Line-p.Tokens[first.at.From].Line <= 4 && len(alike) < 5 {
				alike = append(alike, p.replace(other.at, other.to))
			}
		}
		propose := func(cost float64, others ...Edit) {
			p.add(cost, first.at.From, fmt.Sprintf("change %s to %s in %d places", quote(first.from), quote(first.to), 1+len(others)),
				append([]Edit{p.replace(first.at, first.to)}, others...)...)
		}
		for j, second := range alike {
			if j >= 2 && !p.Is(first.at.From, "< <= > >=") {
				break
			}
			propose(2+float64(j)/5, second)
			for k, third := range alike[j+1:] {
				if k == j { // three bounds are evenly spread
					propose(2.05+float64(j)/5, second, third)
				}
			}
		}
		if len(alike) > 2 {
			propose(2.6, alike...)
		}
	}
}

// integerAt returns a decimal number with its sign, if one ends at the token.
func (p *proposer) integerAt(i int) (value int, at syntax.Span, found bool) {
	value, err := strconv.Atoi(p.At(i))
	if at = one(i); p.Is(i-1, "+ -") && p.isUnary(i-1) {
		if at.From--; p.At(i-1) == "-" {
			value = -value
		}
	}
	return value, at, err == nil && p.Tokens[i].Kind == syntax.Number
}

func wrongConstant(p *proposer) {
	p.editable(func(i int) {
		if token := p.Tokens[i]; token.Kind == syntax.Quoted && len(token.Text) == 3 && strings.ContainsAny(token.Text, "#.SEse") {
			for _, cell := range "#.SE" {
				p.change(1.9, one(i), token.Text[:1]+string(cell)+token.Text[2:])
			}
		}
		value, at, found := p.integerAt(i)
		if !found || value > 1000 {
			return
		}
		cost := 1.05
		if p.isSize(i) {
			cost = 3.5 // tooSmall knows when a size matters
		}
		propose := func(cost float64, other int) {
			if p.At(i-1) == "<" && p.Tokens[i-1].InType && other > 2 { // get<3> of three
				return
			}
			if other == 6 { // the number of moves
				cost -= 0.1
			}
			if other >= 0 || !p.Is(at.From-1, "+ -") && (p.Language == syntax.Python || !p.Is(at.From-1, "[ <") || !p.Is(i+1, "] >")) {
				p.change(cost, at, strconv.Itoa(other))
			}
		}
		propose(cost, value+1)
		propose(cost, value-1)
		if value >= 4 && value != 6 && !p.isSize(i) {
			propose(cost+0.8, 10*value)
		}
		switch {
		case value == 1 && at.Len() == 2:
			propose(cost, -1)
		case value == 1 || value == -1:
			propose(cost+0.6, -value)
		case value == 0 && p.Is(i-1, "[ <"):
			propose(cost+0.6, 2)
		case value == 2:
			propose(cost+0.6, 0)
		case value == 3 || value == 4 || value == 8:
			propose(cost+0.6, 6)
		}
	})
}

// wrongMoveTable sets the one number that keeps a table, or three lists, from holding the six moves.
func wrongMoveTable(p *proposer) {
	var lists [][]int // the tokens of the numbers
	for v := range until(p.ctx, p.Variables) {
		var numbers []int
		for i := v.Value.From; i < v.Value.To; i++ {
			if value, _, found := p.integerAt(i); found && value >= -2 && value <= 2 {
				numbers = append(numbers, i)
			}
		}
		if len(numbers) == 18 {
			p.completeMoves(func(move, axis int) int { return numbers[3*move+axis] })
			p.completeMoves(func(move, axis int) int { return numbers[6*axis+move] })
		} else if len(numbers) == 6 {
			if lists = append(lists, numbers); len(lists) >= 3 {
				p.completeMoves(func(move, axis int) int { return lists[len(lists)-3+axis][move] })
			}
		}
	}
}

func (p *proposer) completeMoves(tokenOf func(move, axis int) int) {
	missing := [][3]int{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
	var moves [6][3]int
	for move := range moves {
		for axis := range 3 {
			moves[move][axis], _, _ = p.integerAt(tokenOf(move, axis))
		}
		missing = slices.DeleteFunc(missing, func(m [3]int) bool { return m == moves[move] })
	}
	for move := 0; move < len(moves) && len(missing) == 1; move++ {
		if norm := moves[move][0]*moves[move][0] + moves[move][1]*moves[move][1] + moves[move][2]*moves[move][2]; norm == 1 &&
			slices.Index(moves[:], moves[move]) == move && !slices.Contains(moves[move+1:], moves[move]) {
			continue // the only copy of a right move
		}
		var edits []Edit
		for axis, step := range missing[0] {
			if _, at, _ := p.integerAt(tokenOf(move, axis)); step != moves[move][axis] {
				edits = append(edits, p.replace(at, strconv.Itoa(step)))
			}
		}
		cost := 0.2 * float64(len(edits))
		for axis := range 3 { // +1 and -0 are how a slip in a sign looks
			if _, at, _ := p.integerAt(tokenOf(move, axis)); p.At(at.From) == "+" {
				cost -= 0.1
			}
		}
		p.add(cost, tokenOf(move, 0), "make the table hold each of the six moves", edits...)
	}
}

// offByOne adds or drops a 1 in a value that is stored, returned, compared or printed.
func offByOne(p *proposer) {
	plus, minus := p.spaced("+")+"1", p.spaced("-")+"1"
	p.editable(func(i int) {
		if p.At(i) == "1" && p.Is(i-1, "+ -") && !p.isUnary(i-1) {
			p.add(1.7, i, "remove "+quote(p.Source(span(i-1, i+1))), Edit{Start: p.Tokens[i-2].End, End: p.Tokens[i].End})
		}
		v := p.VariableAt(i)
		if v == nil || i == v.Token || !p.Is(i-1, "= := return , ( [ << < <= >= > ? :") || !p.Runs(p.Tokens[i].Statement) {
			return
		}
		indices, next := p.Subscripts(i)
		isField := p.At(next) == "." && p.At(next+2) != "("
		if isField {
			next += 2
		}
		if len(indices) < v.Rank || !isNumeric(v) && !isField || !p.Is(next, "; , ) ] } { << && || and or :") {
			return
		}
		cost := 2.3
		if p.Is(i-1, "[ (") || p.Is(next, ",") {
			cost = 3
		}
		p.change(cost, span(i, next), p.Source(span(i, next))+plus)
		p.change(cost, span(i, next), p.Source(span(i, next))+minus)
	})
}

func wrongJump(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		if !p.Is(s.From, "break continue return") || s.Within(syntax.Loop) == nil || s.Head.Len() == 0 {
			continue
		}
		cost := 1.0
		if p.Is(s.From, "return") {
			cost = 2.2
		} else if p.returnsNothing(s) {
			p.change(2.2, s.Head, "return")
		}
		p.change(cost, s.Head, "break")
		p.change(cost, s.Head, "continue")
	}
}

func (p *proposer) returnsNothing(s *syntax.Statement) bool {
	function := s.Within(syntax.Function)
	return function != nil && (p.Language == syntax.Python || p.Mentions(span(function.From, p.Find(function.Head, "(")), "void") ||
		p.Language == syntax.Go && p.At(function.Head.To-1) == ")")
}
