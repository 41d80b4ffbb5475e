package edit

// The slips of any other missing statement. Each is made from the program's own names
// and constants, or by analogy with a statement that it has.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// missingAssignment sets a flag or a number, steps a counter, or gives a value to a variable that never gets one.
func missingAssignment(p *proposer, at place) {
	cost, visible := p.costAtEndOfBranch(at, rare+slightly), p.visible(at.token())
	add := func(cost float64, code string) { p.addStatement(mistake.MissingStatement, cost, at, code) }
	for _, v := range visible {
		if v.Rank > 0 || v.Constant || !p.isNumeric(v) {
			continue
		}
		values := p.valuesFor(v)
		isFlag := len(values) == 2
		for _, value := range when(isFlag, values, p.values[v.Name]) {
			add(cost, p.assign(v.Name, value))
		}
		if p.branchAt(at) == nil {
			continue
		}
		if !isFlag && v.Type != "bool" {
			add(cost+lessLikely, v.Name+p.word("++", " += 1"))
			add(cost+lessLikely+2*slightly, v.Name+p.word("--", " -= 1"))
		}
		for _, other := range visible {
			if p.assigned[v.Name] == 0 && !v.Parameter && p.areAlike(v, other) {
				add(cost+lessLikely, p.assign(v.Name, other.Name))
			}
		}
	}
}

// missingGlobal lets a Python function set a variable of the file, where it would make one of its own.
func missingGlobal(p *proposer, v *syntax.Variable) {
	function := p.Tokens[v.Token].Statement.Within(syntax.Function)
	if p.Language != syntax.Python || function == nil || v.Parameter || len(body(function)) == 0 {
		return
	}
	isDeclared := func(s *syntax.Statement) bool { return p.Is(s.From, "global nonlocal") && p.Mentions(s.Head, v.Name) }
	if p.Lookup(v.Name, function.To) != nil && !slices.ContainsFunc(body(function), isDeclared) {
		keyword := when(function.Within(syntax.Function) == nil, "global ", "nonlocal ")
		p.addStatement(mistake.MissingStatement, forgotten, place{body(function)[0], false}, keyword+v.Name)
	}
}

func (p *proposer) copyableNear(s *syntax.Statement) []*syntax.Statement {
	return around(p.copyable, s.From, func(s *syntax.Statement) int { return s.From })
}

// missingCopy repeats a statement, as it is or for another cell or variable.
func missingCopy(p *proposer, at place) {
	cost := p.costAtEndOfBranch(at, remote)
	for _, model := range p.copyableNear(at.beside) {
		if model == at.beside || p.isJump(model) || p.readsNumbers(model) {
			continue
		}
		codes := []string{p.code(model)}
		if branch := p.branchAt(at); branch != nil {
			codes = slices.Concat(codes, p.forOtherCells(model, branch), p.forUnsetVariables(model))
		}
		for _, code := range codes {
			p.addStatement(mistake.MissingStatement, cost, at, code)
		}
	}
}

// forOtherCells rewrites a statement for each cell that a branch names.
func (p *proposer) forOtherCells(model, branch *syntax.Statement) (codes []string) {
	for _, from := range p.tuplesIn(model.Span, p.axes) {
		joint, _, _ := strings.Cut(p.Source(from.at)[len(from.parts[0]):], from.parts[1]) // "][" or ", "
		for _, to := range p.tuplesIn(branch.Span, p.axes) {
			codes = append(codes, p.code(model, p.replace(from.at, strings.Join(to.parts, joint))))
		}
	}
	return codes
}

// forUnsetVariables rewrites an assignment for each variable that never gets a value, as from ex, ey, ez to sx, sy, sz.
func (p *proposer) forUnsetVariables(model *syntax.Statement) (codes []string) {
	equals, old := p.Find(model.Head, "="), p.At(model.From)
	if equals < 0 {
		return nil
	}
	for _, name := range p.standIns(model.From) {
		if p.assigned[name] > 0 {
			continue
		}
		from, to := old, name
		for min(len(from), len(to)) > 1 && from[len(from)-1] == to[len(to)-1] {
			from, to = from[:len(from)-1], to[:len(to)-1]
		}
		var edits []Edit
		for _, target := range p.Split(span(model.From, equals), ",") {
			if rest, found := strings.CutPrefix(p.At(target.From), from); found {
				edits = append(edits, p.replace(one(target.From), to+rest))
			}
		}
		codes = append(codes, p.code(model, edits...))
	}
	return codes
}

// thirdOfAKind completes a pair such as "sx = i; sy = j;" just before a place with "sz = k;".
func thirdOfAKind(p *proposer, at place) {
	const mostVersions = 100
	last := when(at.after, 0, -1)
	a, b := sibling(at.beside, last-1), sibling(at.beside, last)
	if a == nil || a.Kind != syntax.Simple || b.Kind != syntax.Simple || a.Len() != b.Len() {
		return
	}
	versions := [][]Edit{nil}
	for offset := range a.Len() {
		i, j := a.From+offset, b.From+offset
		if p.At(i) == p.At(j) || len(versions) > mostVersions {
			continue
		}
		var longer [][]Edit
		thirds := p.thirds(i, j)
		for _, edits := range versions {
			for _, third := range thirds {
				longer = append(longer, append(slices.Clip(edits), p.replace(one(i), third)))
			}
		}
		versions = longer
	}
	for n, edits := range when(p.readsNumbers(a), nil, versions) {
		p.addStatement(mistake.MissingStatement, forgotten+slightly+tieBreak*float64(n), at, p.code(a, edits...))
	}
}

// thirds returns the few tokens that best continue a pair, such as z for x and y.
func (p *proposer) thirds(i, j int) []string {
	const most = 4
	a, b := p.At(i), p.At(j)
	options := when(p.Tokens[i].Kind == syntax.Number, []string{"0", "1", "2"}, p.standIns(i))
	options = slices.DeleteFunc(options, func(name string) bool { return name == a || name == b })
	rank := func(name string) int { // of two names that are as near, one that never gets a value goes first
		return 2*(unlikeness(name, a)+unlikeness(name, b)) + min(p.assigned[name], 1)*5
	}
	slices.SortStableFunc(options, func(x, y string) int { return rank(x) - rank(y) })
	return options[:min(len(options), most)]
}

// unlikeness is low for names that differ in one letter, not the first, by a short way in the alphabet.
func unlikeness(name, known string) int {
	const unrelated, otherInitial = 30, 5
	sum := when(len(name) > 1 && name[0] != known[0], otherInitial, 0)
	if !differInOneLetter(name, known) {
		return sum + unrelated
	}
	for i := range len(name) {
		sum += distance(int(name[i]), int(known[i])) / 2
	}
	return sum
}
