package edit

// The slips in the coordinates of a cell: they are in another order, or one of them is repeated or never saved.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// cellsIn returns the cells that a span has as the subscripts of an array, with their repeats.
func (p *proposer) cellsIn(s syntax.Span) (cells []tuple) {
	for _, t := range around(p.tuples, s.From, func(t tuple) int { return t.at.From }) {
		if s.Has(t.at.From) && len(t.parts) == p.axes && p.VariableAt(t.at.From-2) != nil && p.Is(t.at.From-1, "[") {
			cells = append(cells, t)
		}
	}
	return cells
}

// indicesInOtherOrder mends a block in which one array is indexed with the same coordinates in two orders.
func indicesInOtherOrder(p *proposer, block *syntax.Statement) {
	if block.Kind != syntax.Block {
		return
	}
	cells := p.cellsIn(block.Span)
	for _, wrong := range cells {
		right := slices.IndexFunc(cells, func(t tuple) bool { return p.At(t.at.From-2) == p.At(wrong.at.From-2) && t.reorders(wrong) })
		if right < 0 {
			continue
		}
		var edits []Edit
		for _, t := range cells {
			if t.equals(wrong) {
				edits = append(edits, p.replace(t.at, strings.Join(cells[right].parts, "][")))
			}
		}
		p.add(mistake.Coordinate, telltale, wrong.at.From, "change "+quote(wrong.subscripts())+" to "+quote(cells[right].subscripts()), edits...)
	}
}

// reorders reports whether two tuples have the same parts in different orders.
func (t tuple) reorders(other tuple) bool {
	return !t.equals(other) && slices.Equal(slices.Sorted(slices.Values(t.parts)), slices.Sorted(slices.Values(other.parts)))
}

// repeatedCoordinate mends a cell such as [i][j][j]. The slip is evident where the program has [i][j][k] nearby.
func repeatedCoordinate(p *proposer, wrong tuple) {
	if len(wrong.parts) != p.axes || !wrong.repeats() || p.indexesWithASide(wrong) {
		return
	}
	nearby := around(p.tuples, wrong.at.From, func(t tuple) int { return t.at.From })
	for i := wrong.at.From; i < wrong.at.To; i++ {
		for _, name := range p.standIns(i) {
			mended := tuple{parts: partSeparator().Split(p.Source(span(wrong.at.From, i))+name+p.Source(span(i+1, wrong.at.To)), -1)}
			change := "change " + quote(p.At(i)) + " to " + quote(name)
			switch {
			case mended.repeats():
			case slices.ContainsFunc(nearby, mended.equals):
				p.addEvident(mistake.Coordinate, i, change, p.replace(one(i), name))
			case differInOneLetter(p.At(i), name) && p.isDeclaredBeside(wrong, name):
				p.add(mistake.Coordinate, telltale, i, change, p.replace(one(i), name))
			}
		}
	}
}

// isDeclaredBeside reports whether a variable is declared next to a part of a tuple, as the z of "int x, y, z" is.
func (p *proposer) isDeclaredBeside(t tuple, name string) bool {
	v := p.Lookup(name, t.at.From)
	return v != nil && slices.ContainsFunc(t.parts, func(part string) bool {
		other := p.Lookup(part, t.at.From)
		return other != nil && distance(v.Token, other.Token) == 2
	})
}

var partSeparator = lazy.Regexp(`\s*(,|\]\s*\[)\s*`)

func (t tuple) repeats() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(t.parts)))) < len(t.parts)
}

// unsavedCoordinate mends a program that saves all but one coordinate of S or E, and takes the last from the sample.
func unsavedCoordinate(p *proposer, s *syntax.Statement) {
	if s.Kind != syntax.If || !p.testsFor(s, p.posed.Letters.Start) && !p.testsFor(s, p.posed.Letters.Exit) || len(body(s)) == 0 {
		return
	}
	cells := p.cellsIn(s.Condition)
	if len(cells) == 0 {
		return
	}
	saved, unsaved := p.savedCoordinates(s, cells[0])
	if len(unsaved) != 1 || len(saved) != p.axes-1 {
		return
	}
	name := p.nameBeside(saved)
	store := p.assign(name, unsaved[0])
	edits := []Edit{p.insert(place{body(s)[len(body(s))-1], !p.isJump(body(s)[len(body(s))-1])}, store)}
	if p.Language != syntax.Python {
		last := saved[len(saved)-1]
		edits = append(edits, p.replace(one(last.Token), when(last.Value.Len() == 0, last.Name+", "+name, name+", "+last.Name)))
	}
	assumed := p.constantsBeside(saved)
	for _, value := range assumed {
		uses := slices.Clone(edits)
		for _, other := range assumed {
			if p.Source(other) == p.Source(value) {
				uses = append(uses, p.replace(other, name))
			}
		}
		p.add(mistake.UnsavedCoordinate, forgotten, s.From, "add "+quote(store)+", and use it in place of "+quote(p.Source(value)), uses...)
	}
}

// savedCoordinates returns the variables in which a branch keeps coordinates of a cell, and the coordinates that it does not keep.
func (p *proposer) savedCoordinates(branch *syntax.Statement, cell tuple) (saved []*syntax.Variable, unsaved []string) {
	work := branch.Children[0].Span
	for i := work.From; i < work.To && len(saved) < p.axes; i++ {
		if v := p.VariableAt(i); v != nil && v.Rank == 0 && p.takesValue(i) && !slices.Contains(cell.parts, v.Name) {
			saved = withNew(saved, v)
		}
	}
	return saved, slices.DeleteFunc(slices.Clone(cell.parts), func(part string) bool { return p.Mentions(work, part) })
}

// nameBeside returns a new name that starts as those of some variables do, such as end_z for end_x and end_y.
func (p *proposer) nameBeside(others []*syntax.Variable) string {
	prefix := others[0].Name[:len(others[0].Name)-1]
	if !strings.HasPrefix(others[len(others)-1].Name, prefix) {
		prefix = ""
	}
	return p.unusedName(prefix + when(strings.HasSuffix(others[0].Name, "z"), "x", "z"))
}

// constantsBeside returns each index, argument or operand that is 0, 1 or a side, in the statements that read some variables.
func (p *proposer) constantsBeside(variables []*syntax.Variable) (constants []syntax.Span) {
	var readers []*syntax.Statement
	for _, use := range p.usesOf(variables[0]) {
		if s := p.Tokens[use].Statement; !p.isWritten(use) && use != variables[0].Token && p.Mentions(s.Head, variables[len(variables)-1].Name) {
			readers = withNew(readers, s)
		}
	}
	for _, s := range readers {
		for i := s.Head.From; i < s.Head.To; i++ {
			value := when(p.isSide(p.scalarIn(span(i, i+3))), span(i, i+3), one(i))
			isFixed := p.Is(i, "0 1") || p.isSide(p.VariableAt(i))
			standsAlone := p.Is(i-1, "[ ( { , ==") && p.Is(value.To, "] ) } , && and {")
			if isFixed && standsAlone {
				constants = withNew(constants, value)
			}
		}
	}
	return constants
}
