package edit

// The operators for the choice and the use of containers.

import (
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

const (
	pushMethods  = "push push_back push_front emplace emplace_back append appendleft add addLast addFirst offer offerLast offerFirst put PushBack"
	queueMethods = pushMethods + " pop pop_front pop_back popleft poll pollFirst pollLast remove removeFirst removeLast"
)

// otherEnd gives the methods that work at the other end of a queue.
var otherEnd = map[syntax.Language]map[string]string{
	syntax.CPP: {
		"front": "back", "back": "front", "pop_front": "pop_back", "pop_back": "pop_front",
		"push_back": "push_front", "push_front": "push_back", "emplace_front": "emplace_back",
	},
	syntax.Java: {
		"push": "add", "pollLast": "poll", "removeLast": "remove", "peekLast": "peek", "getLast": "getFirst",
		"addFirst": "add", "offerFirst": "offer",
	},
	syntax.Go:     {"Back": "Front", "PushFront": "PushBack"},
	syntax.Python: {"pop": "popleft", "popleft": "pop", "append": "appendleft", "appendleft": "append"},
}

func wrongEndOfQueue(p *proposer) {
	everywhere := map[string][]Edit{}
	p.editable(func(i int) {
		other := otherEnd[p.Language][p.At(i)]
		if v := p.VariableAt(i - 2); v != nil && (strings.Contains(v.Type, "queue<") && p.Is(i, "front") || strings.Contains(v.Type, "vector<")) {
			return // these have no such method, or no use for it
		}
		if other == "" || !p.IsMember(i) || p.At(i+1) != "(" {
			return
		}
		p.change(0.9, one(i), other)
		if p.Language == syntax.Python && p.At(i) == "pop" {
			p.change(1, span(i, p.Skip(i+1)), "pop(0)")
		}
		group := p.At(i)
		if p.Is(i, "back pop_back") {
			group = "back"
		}
		everywhere[group] = append(everywhere[group], p.replace(one(i), other))
		p.add(1.5+1/float64(len(everywhere[group])), i, "use the other end of the queue", append([]Edit{}, everywhere[group]...)...)
	})
	for v := range until(p.ctx, p.Variables) {
		p.stackForQueue(v)
	}
}

// stackForQueue changes a C++ stack into a queue, or Go's last element into the first.
func (p *proposer) stackForQueue(v *syntax.Variable) {
	var edits []Edit
	for i := range p.Tokens {
		last := v.Name + "[len(" + v.Name + ")-1]"
		switch _, next := p.Subscripts(i); {
		case p.Is(i, "stack") && (i < v.Token && p.Tokens[i].Statement == p.Tokens[v.Token].Statement):
			edits = append(edits, p.replace(one(i), "queue"))
		case p.VariableAt(i) != v:
		case p.Is(i+2, "top") && len(edits) > 0:
			edits = append(edits, p.replace(one(i+2), "front"))
		case strings.ReplaceAll(p.Source(span(i, next)), " ", "") == last:
			edits = append(edits, p.replace(span(i, next), v.Name+"[0]"))
		case strings.ReplaceAll(p.Source(span(i, next)), " ", "") == strings.Replace(last, "[", "[:", 1):
			edits = append(edits, p.replace(span(i, next), v.Name+"[1:]"))
		}
	}
	if len(edits) > 1 {
		p.add(0.8, v.Token, "use a queue instead of a stack", append(edits, p.include("queue")...)...)
	}
}

// marksInAList makes a set of a Python list that is searched with "in".
func marksInAList(p *proposer) {
	for v := range until(p.ctx, p.Variables) {
		if p.Language != syntax.Python || p.At(v.Value.From) != "[" || p.Skip(v.Value.From) != v.Value.To {
			continue
		}
		set := "{" + p.Source(p.Inside(v.Value.From)) + "}"
		if set == "{}" {
			set = "set()"
		}
		edits, searched := []Edit{p.replace(v.Value, set)}, false
		for i := range p.Tokens {
			if p.VariableAt(i) == v && p.Is(i+2, "append") {
				edits = append(edits, p.replace(one(i+2), "add"))
			}
			searched = searched || p.VariableAt(i) == v && p.Is(i-1, "in")
		}
		if searched {
			p.add(1.2, v.Token, "keep "+quote(v.Name)+" in a set", edits...)
		}
	}
}

// sharedRows gives each row of a Python grid a list of its own: [[0] * c] * r holds one row r times.
func sharedRows(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		var edits []Edit
		for i := s.Head.From; i < s.Head.To && p.Language == syntax.Python; i++ {
			if times := p.Skip(i); p.At(i) == "[" && p.At(i+1) == "[" && p.At(times) == "*" {
				count := span(times+1, p.Skip(times+1))
				loop := " for _ in range(" + strings.TrimSuffix(strings.TrimPrefix(p.Source(count), "("), ")") + ")]"
				edits = append(edits, p.replace(span(times-1, count.To), loop))
			}
		}
		p.add(0.7, s.From, "make a new list for each row", edits...)
	}
}

// include returns the edit that adds a C or C++ header, unless the file has one of its names.
func (p *proposer) include(names ...string) []Edit {
	at := strings.Index(p.Text, "#include")
	for _, name := range append(names, "bits/stdc++.h") {
		if at < 0 || strings.Contains(p.Text, "<"+name+">") {
			return nil
		}
	}
	return []Edit{{at, at, "#include <" + names[0] + ">" + p.Newline(), Include}}
}
