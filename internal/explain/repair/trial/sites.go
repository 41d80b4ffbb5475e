package trial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// A site is a part of the source at which a running program can choose among variants.
type site struct {
	start, end int
	kind       siteKind
	line       int
}

type siteKind int

const (
	gapSite       siteKind = iota // between two statements, where one can be added
	statementSite                 // any but a declaration, whose scope a choice would end
	conditionSite
	valueSite  // an index or an initialiser
	effectSite // an expression whose value is not used
)

// findSites lists them with each before those inside it.
func findSites(f *syntax.File) (sites []site) {
	add := func(kind siteKind, s syntax.Span) {
		if s.Len() > 0 {
			start, end := f.Bytes(s)
			sites = append(sites, site{start, end, kind, f.Tokens[s.From].Line})
		}
	}
	var addCondition, addValue func(syntax.Span)
	addCondition = func(s syntax.Span) {
		add(conditionSite, s)
		if operands := f.Operands(s); len(operands) > 1 {
			for _, operand := range operands {
				addCondition(operand)
			}
		}
	}
	addValue = func(s syntax.Span) {
		open := f.Find(s, "{")
		switch {
		case open >= 0:
			for _, element := range f.Split(f.Inside(open), ",") {
				addValue(element)
			}
		case f.Language == syntax.Go && s.Len() > 0 && (s.Len() > 2 || f.Tokens[s.To-1].Kind != syntax.Number): // its type is not known
		case s.Len() > 0 && f.Tokens[s.From].Kind != syntax.Quoted:
			add(valueSite, s)
		}
	}

	for _, s := range f.Statements {
		if !f.Runs(s) {
			continue
		}
		if s.Parent.Kind == syntax.Block && !f.Is(s.From, "else catch") {
			start, end := f.Bytes(s.Span)
			sites = append(sites, site{start, start, gapSite, f.Tokens[s.From].Line})
			if s == s.Parent.Children[len(s.Parent.Children)-1] && !f.Is(s.From, "return break continue throw") {
				sites = append(sites, site{end, end, gapSite, f.Tokens[s.To-1].Line})
			}
		}
		isSwitchBody := s.Kind == syntax.Block && f.Is(s.Parent.From, "switch select")
		if s.Kind != syntax.Declaration && !isSwitchBody && !f.Is(s.From, "fallthrough super this") {
			add(statementSite, s.Span)
		}
		if s.Condition.Len() > 1 || s.Condition.Len() == 1 && !f.Is(s.Condition.From, "true") {
			addCondition(s.Condition)
		}
		if clauses := f.Split(s.Head, ";"); f.Language.IsC() && s.Kind == syntax.Loop && len(clauses) == 3 {
			if add(effectSite, clauses[2]); clauses[0].Len() > 0 && !f.Tokens[clauses[0].From].InType {
				add(effectSite, clauses[0])
			}
		}
		for i := s.Head.From; i < s.Head.To && f.Language != syntax.Go; i++ {
			if v := f.VariableAt(i); v != nil && v.Token != i && f.Tokens[i].Statement == s {
				indices, _ := f.Subscripts(i)
				for _, index := range indices {
					addValue(index)
				}
			}
		}
	}
	for _, v := range f.Variables {
		s := f.Tokens[v.Token].Statement
		fixedAtBuild := v.Constant && v.Rank == 0 && (f.Language != syntax.Java || !f.Runs(s)) && f.Source(v.Value) != "" && !f.Mentions(v.Value, "{ . (") ||
			s.Kind == syntax.Macro || f.Mentions(s.Head, "constexpr") || f.Language == syntax.C && (!f.Runs(s) || f.Is(s.From, "static"))
		if !fixedAtBuild && len(s.Closures) == 0 {
			addValue(v.Value)
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1), b.end-a.end)
	})
	return sites
}

// A choice is the text that one candidate wants at one site.
type choice struct {
	site int
	text string
}

// choicesFor puts each edit at the smallest usable site around it. It fails if an edit has none.
func choicesFor(text string, sites []site, unusable map[int]bool, edits []edit.Edit) (choices []choice, ok bool) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool { return e.Role == edit.Include })
	var chosen []int
	for _, e := range edits {
		best := -1
		for i, s := range sites {
			if s.start > e.Start {
				break
			}
			if !unusable[i] && s.holds(text, e) && (best < 0 || s.end-s.start <= sites[best].end-sites[best].start) {
				best = i
			}
		}
		if best < 0 {
			return nil, false
		}
		chosen = append(chosen, best)
	}
	slices.Sort(chosen)
	for _, i := range slices.Compact(chosen) {
		var inside []edit.Edit
		s := sites[i]
		edits = slices.DeleteFunc(edits, func(e edit.Edit) bool {
			if !s.holds(text, e) {
				return false
			}
			e.Start, e.End = min(e.Start, s.end)-s.start, min(e.End, s.end)-s.start
			inside = append(inside, e)
			return true
		})
		if len(inside) > 0 { // otherwise a site around this one has taken its edits
			choices = append(choices, choice{i, edit.Apply(text[s.start:s.end], inside)})
		}
	}
	return choices, true
}

func (s site) holds(text string, e edit.Edit) bool {
	switch {
	case s.kind == gapSite: // the new statement may follow a comment
		return e.Role == edit.NewStatement && (e.Start == s.start || e.Start > s.start && isComment(text[s.start:e.Start]))
	case e.Role == edit.NewStatement:
		return s.kind == statementSite && s.start < e.Start && e.End < s.end
	}
	return s.start <= e.Start && e.End <= s.end
}

func isComment(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t"), "//") && !strings.Contains(text, "\n")
}
