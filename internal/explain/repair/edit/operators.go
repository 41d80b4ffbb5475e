package edit

// The slips of typing one operator for another.

import (
	"fmt"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// confusions gives what an operator may have been typed for: the usual slips, then the rarer ones.
var confusions = map[string][2]string{
	"<": {"<=", "> !="}, "<=": {"<", ">= =="}, ">": {">=", "< !="}, ">=": {">", "<= =="},
	"==": {"!=", "<= >="}, "!=": {"==", "< >"}, "+": {"-", "*"}, "-": {"+", ""}, "*": {"", "+"},
	"&&": {"||", ""}, "||": {"&&", ""}, "and": {"or", ""}, "or": {"and", ""}, "&": {"", "&&"}, "|": {"", "||"},
	"++": {"", "--"}, "--": {"", "++"}, "+=": {"", "-= ="}, "-=": {"", "+= ="}, "/": {"", "%"}, "//": {"", "%"},
	"true": {"false", ""}, "false": {"true", ""}, "True": {"False", ""}, "False": {"True", ""},
	"min": {"", "max"}, "max": {"", "min"}, "first": {"", "second"}, "second": {"", "first"},
}

// confusionsAt adds the slips that depend on where the token stands, and drops those that would not compile.
func (p *proposer) confusionsAt(i int) [2]string {
	s := p.Tokens[i].Statement
	switch inCondition := s.Condition.Has(i); {
	case p.Is(i, "* & + -") && p.isUnary(i), p.Is(i, "min max") && !p.Is(i+1, "("):
		return [2]string{}
	case p.Is(i, "+") && (strings.HasPrefix(p.At(i+1), `"`) || strings.HasPrefix(p.At(i-1), `"`)):
		return [2]string{}
	case p.Is(i, "< <= true True") && p.mustKeepValue(i):
		return [2]string{}
	case p.Is(i, "true True") && p.Is(i-1, "=") && p.Is(i-2, "]") && !p.inReadingLoop(s): // to undo a mark more often hides a slip
		return [2]string{"", confusions[p.At(i)][0]}
	case p.Is(i, "<< >>") && inCondition && !p.reading[s]:
		return [2]string{p.At(i)[:1] + "= " + p.At(i)[:1]}
	case p.Is(i, "=") && inCondition:
		return [2]string{"=="}
	case p.Is(i, "==") && s.Kind == syntax.Simple && p.Find(s.Head, "== = return ?") == i:
		return [2]string{"="}
	case p.Is(i, "=") && s.Kind == syntax.Simple && p.constantAt(i+1) != "":
		return [2]string{"", "+="}
	case p.Is(i, "if") && s.From == i && p.couldBeALoop(s):
		return [2]string{"", "while"}
	}
	return confusions[p.At(i)]
}

// couldBeALoop is true of an if that works on a queue.
func (p *proposer) couldBeALoop(s *syntax.Statement) bool {
	return p.Language != syntax.Go && len(s.Children) == 1 && p.Mentions(s.Children[0].Span, pushMethods+" "+popMethods)
}

func (p *proposer) isUnary(i int) bool {
	if i == 0 {
		return true
	}
	kind := p.Tokens[i-1].Kind
	return !p.IsName(i-1) && !p.Is(i-1, ") ] ++ --") && kind != syntax.Number && kind != syntax.Quoted
}

// undoneByOperator returns the mistake of having the token where another operator belongs.
func (p *proposer) undoneByOperator(i int, operator string) mistake.ID {
	switch b := p.bounds[i]; {
	case p.aboutMoves[i]:
		return mistake.Moves
	case b != nil && b.operator == i && operator[0] == p.At(i)[0]:
		return b.undoneBy(b.cut(operator) - b.cut(p.At(i)))
	case p.joinsBounds(i): // the wrong one lets everything through
		return mistake.Bounds
	case p.Is(i, "false False") && p.Is(i-1, "=") && p.Is(i-2, "]") && p.isBesideAPush(p.Tokens[i].Statement):
		return mistake.Marks
	case p.Is(i, "true false True False"):
		return mistake.WrongValue
	case p.Is(i, "first second"):
		return mistake.WrongName
	}
	return mistake.WrongOperator
}

func wrongOperator(p *proposer, i int) {
	if p.joinsBoundsAsTheRestDo(i) {
		return
	}
	for rarity, operators := range p.confusionsAt(i) {
		for operator := range strings.FieldsSeq(operators) {
			p.change(p.undoneByOperator(i, operator), when(rarity == 0, plain, rare-slightly), one(i), operator)
		}
	}
	switch {
	case p.Is(i, "! not"):
		p.add(mistake.WrongTest, forgotten+slightly, i, "remove "+quote(p.At(i)), p.cut(i, i+1))
	case p.Is(i, "elif"):
		p.change(p.undoneByParting(i), uncommon-slightly, one(i), "if")
	case p.Is(i, "else") && p.Is(i+1, "if"):
		blanks, _ := p.Indentation(i)
		edit := p.cut(i, i+1)
		if p.Language == syntax.Go { // the if needs a line of its own
			edit.Start, edit.Text = p.Tokens[i-1].End, p.newline+blanks
		}
		p.add(p.undoneByParting(i+1), uncommon-slightly, i, "change `else if` to `if`", edit)
	}
}

// undoneByParting returns the mistake of chaining the if at a token to the one before.
func (p *proposer) undoneByParting(i int) mistake.ID {
	s := p.Tokens[i].Statement
	missesExit := s.Parent != nil && p.testsFor(s, p.posed.Letters.Exit) && p.testsFor(s.Parent, p.posed.Letters.Start)
	return when(missesExit, mistake.MissedExit, mistake.WrongTest)
}

// boundSlip returns the usual twin of a token that could be a part of a bound, or "".
func (p *proposer) boundSlip(i int) (twin string, undoes mistake.ID) {
	if p.Is(i, relations+" << >> && || and or") && !p.Tokens[i].InType {
		if twin, _, _ = strings.Cut(p.confusionsAt(i)[0], " "); twin != "" {
			return twin, p.undoneByOperator(i, twin)
		}
	}
	startsLoop := p.Is(i-1, "=") && p.Tokens[i].Statement.Kind == syntax.Loop
	if isLimit := p.Is(i-1, relations) || p.Is(i+1, "< <=") || startsLoop; isLimit && p.Is(i, "0 1") && !p.mustKeepValue(i) {
		return when(p.Is(i, "0"), "1", "0"), p.undoneByAdding(i, when(p.Is(i, "0"), 1, -1))
	}
	return "", ""
}

// sameSlipInBounds mends two, three or all of the like tokens on neighbouring lines.
func sameSlipInBounds(p *proposer, i int) {
	const mostLines, mostOthers = 4, 5
	twin, undoes := p.boundSlip(i)
	if twin == "" {
		return
	}
	var others []int
	for _, j := range around(p.uses[p.At(i)], i, func(j int) int { return j }) {
		if j > i && len(others) < mostOthers && p.Tokens[j].Line <= p.Tokens[i].Line+mostLines {
			if otherTwin, _ := p.boundSlip(j); otherTwin == twin {
				others = append(others, j)
			}
		}
	}
	propose := func(cost float64, others ...int) {
		edits, common := []Edit{p.replace(one(i), twin)}, undoes
		for _, j := range others {
			edits = append(edits, p.replace(one(j), twin))
			if _, other := p.boundSlip(j); other != undoes {
				common = when(p.Is(i, "0 1"), mistake.WrongValue, mistake.WrongOperator)
			}
		}
		isBound := common == mistake.Bounds || common == mistake.TightBounds
		if isBound && len(edits) == p.axes && p.bounds[i] != nil { // the same bound on each axis
			cost -= lessLikely
		}
		p.add(common, cost, i, fmt.Sprintf("change %s to %s in %d places", quote(p.At(i)), quote(twin), len(edits)), edits...)
	}
	for n, second := range others {
		if n >= 2 && !p.Is(i, relations) {
			break
		}
		cost := uncommon + 2*slightly*float64(n)
		propose(cost, second)
		if third := 2*n + 1; third < len(others) { // three bounds are evenly spread
			propose(cost+tieBreak, second, others[third])
		}
	}
	if len(others) > 2 {
		propose(rare+somewhat, others...)
	}
}
