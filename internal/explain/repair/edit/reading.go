package edit

// The slips of reading a grid: line ends that are left in the input, and input from a local file.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// missingRead skips a line end: after the sides, after each row, or on the blank line after each level.
func missingRead(p *proposer, grid *syntax.Statement) {
	read := p.lineEndReader(grid)
	if read == "" {
		return
	}
	if header := p.headerBefore(grid); header != nil {
		p.addStatement(mistake.MissingStatement, lookalike, place{header, true}, read)
	} else if inBlock(grid) {
		p.addStatement(mistake.MissingStatement, lookalike, place{grid, false}, read)
	}
	undoes := when(p.posed.BlankLine == problem.Nowhere, mistake.NewlineAsCell, mistake.BlankLine)
	if grid.Kind != syntax.Loop && undoes == mistake.BlankLine {
		p.unfoldLevels(grid, read)
	}
	for inner := p.lastReadIn(grid); inner != nil; inner = p.lastReadIn(inner) {
		if undoes == mistake.BlankLine || inner.Kind == syntax.Loop {
			p.addStatement(undoes, lookalike, place{inner, true}, read)
		}
		undoes = mistake.NewlineAsCell
	}
}

// lastReadIn returns the last statement of a loop's body that reads, or nil.
func (p *proposer) lastReadIn(loop *syntax.Statement) *syntax.Statement {
	for _, s := range slices.Backward(when(loop.Kind == syntax.Loop, body(loop), nil)) {
		if p.reading[s] {
			return s
		}
	}
	return nil
}

// lineEndReader returns a call that takes a line end from the input, by the means that a statement
// reads with. It returns "" if those means skip whitespace anyway.
func (p *proposer) lineEndReader(s *syntax.Statement) string {
	switch {
	case !p.Language.IsC():
	case p.Mentions(s.Span, "cin") && p.Mentions(s.Span, "get getline"):
		return when(p.Mentions(s.Span, "std"), "std::", "") + "cin.ignore()"
	default:
		return when(p.Mentions(s.Span, `getchar getc gets fgets "%c"`), "getchar()", "")
	}
	for i := s.From; i < s.To; i++ {
		readsLine := p.Is(i, "input read readline readLine nextLine Scanln Fscanln ReadString ReadLine ReadBytes") && p.Is(i+1, "(")
		if !readsLine && p.Source(span(i, min(i+3, s.To))) != "Scan()" {
			continue
		}
		first := i
		for p.IsMember(first) && first-2 >= s.From {
			first -= 2
		}
		targets := func(argument string) bool { return strings.Contains(argument, "&") }
		arguments := slices.DeleteFunc(strings.Split(p.Source(p.Inside(i+1)), ","), targets)
		return p.Source(span(first, i+2)) + strings.Join(arguments, ",") + ")"
	}
	return ""
}

// unfoldLevels writes Python's "grid = [level for _ in range(l)]" as a loop, which has room for one more read.
func (p *proposer) unfoldLevels(s *syntax.Statement, read string) {
	list := p.Inside(s.From + 2)
	loop := p.Find(list, "for")
	if !p.Is(s.From+1, "=") || !p.Is(s.From+2, "[") || loop < 0 {
		return
	}
	name := p.At(s.From)
	code := p.assign(name, "[]") + "\n" + p.compound(p.Source(span(loop, list.To)), name+".append("+p.Source(span(list.From, loop))+")", read)
	p.add(mistake.BlankLine, lookalike, s.From, "read the levels in a loop, with "+quote(read)+" after each", p.rewriteLines(s, s, code))
}

// newlineAsCell reads each cell in a way that skips whitespace.
func newlineAsCell(p *proposer, i int) {
	s := p.Tokens[i].Statement
	if !p.Language.IsC() || !p.inReadingLoop(s) {
		return
	}
	switch v := p.VariableAt(s.From); {
	case p.At(i) == `"%c"` && p.Is(i-2, "scanf scanf_s"):
		p.change(mistake.NewlineAsCell, plain, one(i), `" %c"`)
	case p.Is(i, "get") && p.Is(i-2, "cin") && p.Inside(i+1).Len() > 0:
		p.change(mistake.NewlineAsCell, plain, span(i-2, p.Skip(i+1)), "cin"+p.spaced(">>")+p.Source(p.Inside(i+1)))
	case p.Is(i, "getchar") && p.Is(i-1, "=") && v != nil && v.Type == "char":
		p.change(mistake.NewlineAsCell, plain, s.Head, `scanf(" %c", &`+p.Source(span(s.From, i-1))+")")
	}
}

// endsInOtherOrder reads the coordinates of the start and of the exit in another order.
func endsInOtherOrder(p *proposer, _ *syntax.Statement) {
	var targets []syntax.Span
	for _, i := range when(p.posed.Input.Has("start.row"), p.tokens, nil) {
		v, s, target := p.VariableAt(i), p.Tokens[i].Statement, span(i, p.afterUse(i))
		isNumber := v != nil && v.Rank == 0 && !p.isSide(v) && (p.isNumeric(v) || target.Len() > 1)
		if isNumber && p.reading[s] && len(s.Children) == 0 && p.takesValue(i) && !p.inReadingLoop(s) {
			targets = append(targets, target)
		}
	}
	for _, order := range when(len(targets) == 2*p.axes, orders[p.axes], nil) {
		var edits []Edit
		var names []string
		for n, target := range targets {
			names = append(names, p.Source(targets[n-n%p.axes+order[n%p.axes]]))
			edits = append(edits, p.replace(target, names[n]))
		}
		p.add(mistake.Coordinate, forgotten, targets[0].From, "read them in the order "+quote(strings.Join(names, ", ")), edits...)
	}
}

// localFile removes the statements that put files in place of standard input and output.
func localFile(p *proposer, _ *syntax.Statement) {
	redirects := slices.DeleteFunc(slices.Clone(p.copyable), func(s *syntax.Statement) bool {
		replacesStream := p.Is(s.From+2, "stdin stdout Stdin Stdout") && p.Is(s.From+3, "= ,")
		return !replacesStream && !p.Mentions(s.Head, "freopen setIn setOut")
	})
	p.removeAll(mistake.SurplusStatement, telltale, redirects...)
}
