package edit

// What can be named at a token, and what it can hold.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// visible returns the variables in scope at a token, or the most used of them.
func (k *facts) visible(at int) []*syntax.Variable {
	head := k.Tokens[at].Statement.Head
	last := when(head.Has(at), head.To-1, at) // one look serves a whole statement
	all := cached(k.visibleAt, last, func() []*syntax.Variable {
		all := slices.DeleteFunc(k.Visible(last), k.isUnused)
		if len(all) > mostVariables {
			slices.SortStableFunc(all, func(a, b *syntax.Variable) int { return len(k.uses[b.Name]) - len(k.uses[a.Name]) })
		}
		return all[:min(len(all), mostVariables)]
	})
	var found []*syntax.Variable
	for _, v := range all {
		if v = k.Lookup(v.Name, at); v != nil {
			found = append(found, v)
		}
	}
	return found
}

// isUnused is true of a global that nothing names, unless it is a table of moves, which a slip may have left out.
func (k *facts) isUnused(v *syntax.Variable) bool {
	return len(k.uses[v.Name]) <= 1 && !k.Runs(k.Tokens[v.Token].Statement) && !v.Parameter && !k.isMoveTable(v)
}

// unusedName returns the name, lengthened if the program has it already.
func (k *facts) unusedName(name string) string {
	for len(k.uses[name]) > 0 {
		name += "2"
	}
	return name
}

var nameInCode = lazy.Regexp(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.|->|::)?\b[\pL_][\pL\d_]*`)

// canSee reports whether every variable in some code is visible at a token.
func (k *facts) canSee(at int, code string) bool {
	names := cached(k.namesIn, code, func() []string { return nameInCode().FindAllString(code, -1) })
	return !slices.ContainsFunc(names, func(name string) bool { return k.isVariable[name] && k.Lookup(name, at) == nil })
}

// valuesFor returns what a variable or its cells might be set to, the program's own constants first.
func (k *facts) valuesFor(v *syntax.Variable) []string {
	values := slices.Clone(k.values[v.Name])
	hints := v.Type + " " + k.Source(v.Value) + strings.Join(values, " ")
	switch {
	case containsAny(hints, "True", "False"):
		return withNew(values, "True", "False")
	case containsAny(hints, "true", "false"):
		return withNew(values, "true", "false")
	case strings.Contains(hints, "bool") && k.Language.IsC() && len(values) > 0: // it writes them as numbers
		return withNew(values, "1", "0")
	case strings.Contains(hints, "bool"):
		return withNew(values, "true", "false")
	case k.holdsLetters(v):
		return withNew(values, "'"+k.posed.Letters.Rock+"'", "'"+k.posed.Letters.Open+"'")
	case k.isNumeric(v):
		return withNew(values, "0", "1", "-1")
	}
	return values
}

// constants returns the names of the numbers that are visible at a token.
func (k *facts) constants(at int) (names []string) {
	for _, v := range k.visible(at) {
		if v.Constant && v.Rank == 0 && k.isNumeric(v) {
			names = withNew(names, v.Name)
		}
	}
	return names
}

func (k *facts) holdsLetters(v *syntax.Variable) bool {
	return strings.ContainsAny(strings.Join(k.values[v.Name], ""), `'"`)
}

var numericType = lazy.Regexp(`\b(u?int\d*(_t)?|` + strings.ReplaceAll(arithmetic, " ", "|") + `)\b`)

// isNumeric is true for numbers and arrays of them, and where the type is not known.
func (k *facts) isNumeric(v *syntax.Variable) bool {
	switch {
	case v.Type == "":
		return true
	case v.Type == "auto": // unless its next use shows it to be an object or a function
		next := k.nearestUses(v.Name, v.Token+1)
		return !k.Is(next[len(next)-1]+1, ". -> (")
	case v.Rank == 0 && strings.ContainsAny(v.Type, "<*["):
		return false
	}
	return cached(k.numericTypes, v.Type, func() bool { return numericType().MatchString(v.Type) })
}

// nearestUses returns the last use of a name before a token and the first from it on, where there are such.
func (k *facts) nearestUses(name string, at int) []int {
	uses := k.uses[name]
	next, _ := slices.BinarySearch(uses, at)
	return uses[max(next-1, 0):min(next+1, len(uses))]
}

// areAlike reports whether one variable could stand for the other and still compile.
func (k *facts) areAlike(a, b *syntax.Variable) bool {
	switch {
	case a == b, a.Rank != b.Rank:
		return false
	case k.Language == syntax.Java && (a.Type == "boolean") != (b.Type == "boolean"):
		return false
	}
	return a.Type == b.Type || k.isNumeric(a) && k.isNumeric(b)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
