package edit

// New statements by analogy with those that the program has.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// thirdOfAKind completes a pair such as "sx = i; sy = j;" beside a place with "sz = k;".
func (p *proposer) thirdOfAKind(at place) {
	siblings := slices.DeleteFunc(slices.Clone(at.beside.Parent.Children), isHole)
	index := slices.IndexFunc(siblings, func(s *syntax.Statement) bool { return s.From > at.beside.From || s == at.beside && !at.after })
	if index < 0 {
		index = len(siblings)
	}
	for first := max(index-2, 0); first <= index && first+1 < len(siblings); first++ {
		a, b := siblings[first], siblings[first+1]
		if a.Kind != syntax.Simple || b.Kind != syntax.Simple || a.Len() != b.Len() || !at.after && !isHole(at.beside) && first != index-2 {
			continue
		}
		versions := [][]Edit{nil}
		for offset := range a.Len() {
			if i, j := a.From+offset, b.From+offset; p.At(i) != p.At(j) && len(versions) <= 100 {
				var longer [][]Edit
				for _, edits := range versions {
					for _, third := range p.thirds(i, j) {
						longer = append(longer, append(slices.Clip(edits), p.replace(one(i), third)))
					}
				}
				versions = longer
			}
		}
		for n, edits := range versions {
			p.addStatement(1.8+float64(n)/20, at, p.rewritten(a, edits))
		}
	}
}

// thirds returns the few tokens that best continue a pair, such as z for x and y.
func (p *proposer) thirds(i, j int) []string {
	options := p.standIns(i)
	if p.Tokens[i].Kind == syntax.Number {
		options = []string{"0", "1", "2"}
	}
	a, b := p.At(i), p.At(j)
	distance := func(name string) (sum int) {
		for _, known := range []string{a, b} {
			if sum += 30; differInOneLetter(name, known) {
				sum -= 30
				for k := range len(name) {
					sum += int(max(name[k], known[k])-min(name[k], known[k])) / 2
				}
			}
			if name[0] != known[0] && len(name) > 1 {
				sum += 5
			}
		}
		if p.assigned[name] == 0 {
			sum -= 3
		}
		return sum
	}
	options = slices.DeleteFunc(options, func(name string) bool { return name == a || name == b })
	slices.SortStableFunc(options, func(x, y string) int { return cmp.Compare(distance(x), distance(y)) })
	return options[:min(len(options), 4)]
}

// rewritten returns the code of a statement after edits within it.
func (p *proposer) rewritten(s *syntax.Statement, edits []Edit) string {
	start, end := p.Bytes(s.Span)
	return strings.TrimSuffix(Apply(p.Text[:end], edits)[start:], ";")
}

// twins copies a statement for another cell or another variable, as from E to S.
func (p *proposer) twins(cost float64, at place, model *syntax.Statement) {
	branch := at.beside.Within(syntax.If)
	if branch == nil {
		branch = at.beside.Parent
	}
	for _, from := range p.tuplesIn(model.Span, 3) {
		for _, to := range p.tuplesIn(branch.Span, 3) {
			code, joint := p.code(model), p.Source(from.at)[len(from.parts[0]):]
			joint = joint[:max(strings.Index(joint, from.parts[1]), 0)]
			p.addStatement(cost, at, strings.Replace(code, p.Source(from.at), strings.Join(to.parts, joint), 1))
		}
	}
	equals := p.Find(model.Head, "=")
	if equals < 0 || p.VariableAt(model.From) == nil {
		return
	}
	for _, name := range p.standIns(model.From) {
		if !isHole(at.beside) && p.assigned[name] > 0 {
			continue
		}
		// The other targets change in the same way: ex, ey, ez become sx, sy, sz.
		old, same := p.At(model.From), 0
		for same < min(len(old), len(name))-1 && old[len(old)-1-same] == name[len(name)-1-same] {
			same++
		}
		var edits []Edit
		for _, target := range p.Split(span(model.From, equals), ",") {
			if rest, found := strings.CutPrefix(p.At(target.From), old[:len(old)-same]); found {
				edits = append(edits, p.replace(one(target.From), name[:len(name)-same]+rest))
			}
		}
		p.addStatement(cost, at, p.rewritten(model, edits))
	}
}

// copyOfACell assigns three coordinates at once, or queues them.
func (p *proposer) copyOfACell(at place) {
	var cells [][]string
	note := func(parts ...string) {
		if p.canSee(at.token(), strings.Join(parts, " ")) && !slices.ContainsFunc(cells, func(cell []string) bool { return slices.Equal(cell, parts) }) {
			cells = append(cells, parts)
		}
	}
	for _, t := range p.tuplesIn(p.Root.Span, 3) {
		note(t.parts...)
	}
	visible := p.Visible(at.token())
	for i, v := range visible {
		if fields := p.fieldsOf(v); len(fields) >= 3 && v.Rank == 0 {
			note(v.Name+"."+fields[0], v.Name+"."+fields[1], v.Name+"."+fields[2])
		} else if i >= 2 && len(v.Name) > 1 && v.Rank == 0 && differInOneLetter(v.Name, visible[i-1].Name) && differInOneLetter(v.Name, visible[i-2].Name) {
			note(visible[i-2].Name, visible[i-1].Name, v.Name)
		}
	}
	for _, from := range cells {
		list := strings.Join(from, ", ")
		for _, v := range visible {
			if p.Language == syntax.Python && v.Rank <= 1 {
				p.addStatement(2.2, at, p.assign(v.Name, "("+list+")"))
				p.addStatement(2.2, at, v.Name+".append(("+list+"))")
			}
		}
		for _, to := range cells {
			if strings.ContainsAny(strings.Join(to, ""), "+-[") || to[0] == from[0] {
				continue
			}
			for n, order := range orders {
				cost := 2 + 0.4*float64(min(n, 1)+min(p.assigned[to[0]], 1))
				a, b, c := from[order[0]], from[order[1]], from[order[2]]
				code := p.assign(to[0], a) + "; " + p.assign(to[1], b) + "; " + p.assign(to[2], c)
				if p.Language == syntax.Python || p.Language == syntax.Go {
					code = p.assign(strings.Join(to, ", "), a+", "+b+", "+c)
				}
				p.addStatement(cost, at, code)
			}
		}
	}
}

var orders = [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
