package edit

// The slips in the choice and the use of containers.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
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

func wrongEndOfQueue(p *proposer, i int) {
	other, queue := otherEnd[p.Language][p.At(i)], p.VariableAt(i-2)
	switch {
	case other == "", !p.IsMember(i), !p.Is(i+1, "("):
		return
	case queue != nil && !p.queues[queue.Name]: // nothing is taken from it
		return
	case queue != nil && strings.Contains(queue.Type, "vector<"): // it has no other end
		return
	case queue != nil && strings.Contains(queue.Type, "queue<") && p.Is(i, "front"): // pop takes the front in any case
		return
	}
	// Alone, these mend a program that looks at one end and removes the other.
	undoes := when(p.Is(i, "front pop_front pop_back"), mistake.WrongName, mistake.StackForQueue)
	p.change(undoes, telltale+slightly, one(i), other)
	if p.Language == syntax.Python && p.Is(i, "pop") {
		p.change(undoes, plain, span(i, p.Skip(i+1)), "pop(0)")
	}
	var everywhere []Edit
	for _, j := range around(p.uses[p.At(i-2)], i, func(j int) int { return j }) {
		if p.Is(j+2, when(p.Is(i, "back pop_back"), "back pop_back", p.At(i))) {
			everywhere = append(everywhere, p.replace(one(j+2), otherEnd[p.Language][p.At(j+2)]))
		}
	}
	if len(everywhere) > 1 {
		p.changeAll(mistake.StackForQueue, when(p.Is(i, "back pop_back"), plain, uncommon), i, everywhere)
	}
}

// usesOf returns the tokens that name a variable.
func (p *proposer) usesOf(v *syntax.Variable) []int {
	uses := p.uses[v.Name]
	from, _ := slices.BinarySearch(uses, v.Scope.From)
	to, _ := slices.BinarySearch(uses, v.Scope.To)
	return slices.DeleteFunc(slices.Clone(uses[from:to]), func(i int) bool { return p.VariableAt(i) != v })
}

// stackForQueue changes a C++ stack into a queue, or Go's last element into the first.
func stackForQueue(p *proposer, v *syntax.Variable) {
	var edits []Edit
	for _, i := range p.nearestUses("stack", v.Token) {
		if i < v.Token && p.Tokens[i].Statement == p.Tokens[v.Token].Statement {
			edits = append(edits, p.replace(one(i), "queue"))
		}
	}
	isStack, last := len(edits) > 0, "len("+v.Name+")-1]"
	for _, i := range p.usesOf(v) {
		_, next := p.Subscripts(i)
		switch index := strings.ReplaceAll(p.Source(span(i+1, next)), " ", ""); {
		case isStack && p.Is(i+2, "top"):
			edits = append(edits, p.replace(one(i+2), "front"))
		case index == "["+last:
			edits = append(edits, p.replace(span(i, next), v.Name+"[0]"))
		case index == "[:"+last:
			edits = append(edits, p.replace(span(i, next), v.Name+"[1:]"))
		}
	}
	if len(edits) > 1 {
		p.changeAll(mistake.StackForQueue, telltale, v.Token, append(edits, p.include("queue")...))
	}
}

// vectorMethods gives a queue's method for each of a vector's.
var vectorMethods = map[string]string{
	"push_back": "push", "emplace_back": "emplace", "back": "front", "front": "front", "pop_back": "pop", "empty": "empty", "size": "size",
}

// vectorForQueue makes a queue of a C++ vector that is used as a stack, is sorted, or loses its first element at each step.
func vectorForQueue(p *proposer, v *syntax.Variable) {
	vector := p.Tokens[v.Token].Statement.From
	if p.Is(vector, "std") {
		vector += 2
	}
	if !p.Is(vector, "vector") || !p.Is(v.Token-1, "> >>") || !p.Is(v.Token+1, ";") {
		return
	}
	edits, undoes := []Edit{p.replace(one(vector), "queue")}, mistake.StackForQueue
	change, takes := "make "+quote(v.Name)+" a `queue`", false
	var rewritten *syntax.Statement
	for _, i := range p.usesOf(v) {
		switch s, method := p.Tokens[i].Statement, vectorMethods[p.At(i+2)]; {
		case i == v.Token, s == rewritten:
		case s.Kind == syntax.Simple && p.Mentions(s.Head, "sort stable_sort"):
			edits, rewritten, undoes = append(edits, p.remove(s)), s, mistake.SlowQueue
			change += ", and remove " + quote(p.code(s))
		case i == s.From && p.Is(i+2, "erase"):
			edits, rewritten, undoes, takes = append(edits, p.replace(s.Head, v.Name+".pop()")), s, mistake.SlowQueue, true
		case p.Is(i+1, "[") && p.Source(p.Inside(i+1)) == "0":
			edits = append(edits, p.replace(span(i, p.Skip(i+1)), v.Name+".front()"))
		case method != "" && p.IsMember(i+2):
			edits, takes = append(edits, p.replace(one(i+2), method)), takes || method == "pop"
		default:
			return // a queue cannot do that
		}
	}
	if takes {
		p.add(undoes, plain, v.Token, change, append(edits, p.include("queue")...)...)
	}
}

// marksInAList makes a set of a Python list that is searched with "in".
func marksInAList(p *proposer, v *syntax.Variable) {
	if !p.lookedUp[v.Name] || !p.Is(v.Value.From, "[") || p.Skip(v.Value.From) != v.Value.To {
		return
	}
	items := p.Source(p.Inside(v.Value.From))
	edits := []Edit{p.replace(v.Value, when(items == "", "set()", "{"+items+"}"))}
	for _, i := range p.usesOf(v) {
		if p.Is(i+2, "append") {
			edits = append(edits, p.replace(one(i+2), "add"))
		}
	}
	p.changeAll(mistake.MarksInList, lookalike-slightly, v.Token, edits)
}

// sharedRows gives each row of a Python grid a list of its own: [[0] * c] * r holds one row r times.
func sharedRows(p *proposer, s *syntax.Statement) {
	var edits []Edit
	for i := s.Head.From; i < s.Head.To && p.Language == syntax.Python; i++ {
		times := p.Skip(i)
		if p.Is(i, "[") && p.Is(i+1, "[") && p.Is(times, "*") && s.Head.Has(p.Skip(times+1)-1) && !p.Mentions(span(times+1, p.Skip(times+1)), "[") {
			count := span(times+1, p.Skip(times+1))
			loop := " for _ in range(" + p.Source(when(p.Is(count.From, "("), p.Inside(count.From), count)) + ")]"
			edits = append(edits, p.replace(span(times-1, count.To), loop))
		}
	}
	if len(edits) > 0 {
		p.add(mistake.SharedRows, telltale-slightly, s.From, "change "+quote(p.code(s))+" to "+quote(p.code(s, p.effective(edits)...)), edits...)
	}
}
