package edit

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A proposer collects the candidates of the operators.
type proposer struct {
	*facts
	clues      Clues
	candidates []*Candidate
	byEdits    map[string]*Candidate
}

// add records and returns a candidate that bears on a token, unless its edits overlap or change nothing.
func (p *proposer) add(undoes mistake.ID, cost float64, token int, change string, edits ...Edit) *Candidate {
	edits = p.effective(edits)
	key := make([]byte, 0, 128)
	for i, e := range edits {
		if i > 0 && e.Start < edits[i-1].End {
			return nil
		}
		key = append(binary.AppendUvarint(binary.AppendUvarint(key, uint64(e.Start)), uint64(e.End)), e.Text+"\x00"...)
	}
	if slices.Contains(p.clues.Suspects, undoes) {
		cost -= min(cost/2, mostSuspicion)
	}
	if slices.Contains(p.clues.Lines, p.Tokens[token].Line) {
		cost -= onNamedLine
	}
	switch known := p.byEdits[string(key)]; {
	case len(edits) == 0:
	case known == nil:
		c := &Candidate{Edits: edits, Cost: cost, Change: change, Mistake: undoes, Statement: p.Tokens[token].Statement}
		p.candidates, p.byEdits[string(key)] = append(p.candidates, c), c
	case cost < known.Cost:
		known.Cost, known.Change, known.Mistake = cost, change, undoes
	}
	return p.byEdits[string(key)]
}

// addEvident records a candidate for a slip that the source alone shows.
func (p *proposer) addEvident(undoes mistake.ID, token int, change string, edits ...Edit) {
	if c := p.add(undoes, evident/2*float64(len(edits)), token, change, edits...); c != nil {
		c.Evident = true
	}
}

// suspectsFirst reports whether a mistake is the one that the probes point to, and not only one that would look the same.
func (p *proposer) suspectsFirst(m mistake.ID) bool { return slices.Index(p.clues.Suspects, m) == 0 }

// effective returns a copy of the edits that change something, in order.
func (p *proposer) effective(edits []Edit) []Edit {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return p.Text[e.Start:e.End] == e.Text })
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return edits
}

// change proposes other text for a span.
func (p *proposer) change(undoes mistake.ID, cost float64, s syntax.Span, text string) {
	p.add(undoes, cost, s.From, "change "+quote(p.Source(s))+" to "+quote(text), p.replace(s, text))
}

// changeAll proposes several replacements as one, and spells them out.
func (p *proposer) changeAll(undoes mistake.ID, cost float64, token int, edits []Edit) {
	p.add(undoes, cost, token, p.spellOut(edits), edits...)
}

func (p *proposer) spellOut(edits []Edit) string {
	var changes []string
	for _, e := range p.effective(edits) {
		if e.Role != Include {
			changes = withNew(changes, quote(p.Text[e.Start:e.End])+" to "+quote(e.Text))
		}
	}
	return "change " + strings.Join(changes, ", and ")
}

var lineBreak = lazy.Regexp(`\s*\n\s*`)

func quote(code string) string {
	if strings.Contains(code, "\n") {
		code = lineBreak().ReplaceAllString(code, " ")
	}
	return "`" + code + "`"
}

func one(token int) syntax.Span { return span(token, token+1) }

func span(from, to int) syntax.Span { return syntax.Span{From: from, To: to} }

// withNew adds the items that a list lacks, while it is short.
func withNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if len(list) < mostOfAKind && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// around returns the neighbours of a token in a list that is in the order of the source.
func around[T any](list []T, token int, position func(T) int) []T {
	middle := sort.Search(len(list), func(i int) bool { return position(list[i]) >= token })
	return list[max(middle-mostNeighbours, 0):min(middle+mostNeighbours, len(list))]
}

func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	value, found := cache[key]
	if !found {
		value = compute()
		cache[key] = value
	}
	return value
}

// when returns a if the condition holds, and otherwise b.
func when[T any](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}
