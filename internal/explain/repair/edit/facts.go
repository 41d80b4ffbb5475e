package edit

import (
	"slices"
	"sort"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// facts are what the code that main reaches has in it, and how it uses its names.
type facts struct {
	*syntax.File
	posed   *problem.Problem
	wording []answer
	axes    int

	statements []*syntax.Statement
	variables  []*syntax.Variable
	places     []place
	tokens     []int               // that an operator may change
	copyable   []*syntax.Statement // the simple statements of one line
	tuples     []tuple
	uncalled   []string // the functions without parameters that main does not reach

	uses     map[string][]int    // the tokens with each text
	values   map[string][]string // the constants that a variable or its cells are given or compared with
	assigned map[string]int
	stepped  map[string]bool // counts up outside the header of a loop
	// subject is the variable whose declaration or new value a token is a part of.
	subject map[int]*syntax.Variable
	// fields are the numeric ones of a type, under its name and under ".field" for each of them.
	// Those of Go and Python, whose types are not read, are all under "".
	fields       map[string][]string
	numericTypes map[string]bool

	roles
	style

	visibleAt  map[int][]*syntax.Variable
	namesIn    map[string][]string
	tuplesAt   map[syntax.Span][]tuple
	includes   map[string][]Edit
	storeIn    map[string][]string
	resetsOf   map[*syntax.Variable][]string
	moveTables map[*syntax.Variable]bool
}

// A tuple is the coordinates of a cell, as subscripts or as arguments.
type tuple struct {
	parts []string
	at    syntax.Span
}

func (t tuple) subscripts() string { return "[" + strings.Join(t.parts, "][") + "]" }

func (t tuple) equals(other tuple) bool { return slices.Equal(t.parts, other.parts) }

func gatherFacts(f *syntax.File, posed *problem.Problem) *facts {
	k := &facts{
		File: f, posed: posed, wording: wordingOf(posed), axes: when(posed.Flat(), 2, 3),
		statements: f.Reached(), uses: map[string][]int{}, values: map[string][]string{},
		assigned: map[string]int{}, stepped: map[string]bool{}, subject: map[int]*syntax.Variable{}, fields: map[string][]string{},
		numericTypes: map[string]bool{}, visibleAt: map[int][]*syntax.Variable{}, namesIn: map[string][]string{},
		tuplesAt: map[syntax.Span][]tuple{}, includes: map[string][]Edit{}, storeIn: map[string][]string{},
		resetsOf: map[*syntax.Variable][]string{}, moveTables: map[*syntax.Variable]bool{},
	}
	reached := map[*syntax.Statement]bool{}
	for _, s := range k.statements {
		reached[s] = true
		k.noteStatement(s)
	}
	for i, token := range f.Tokens {
		if reached[token.Statement] {
			k.noteToken(i)
		}
	}
	for _, s := range f.Statements {
		if !reached[s] && reached[s.Parent] && k.functionName(s) != "" && k.Is(k.Find(s.Head, "(")+1, ") void") {
			k.uncalled = withNew(k.uncalled, k.functionName(s))
		}
	}
	for _, v := range f.Variables {
		if reached[f.Tokens[v.Token].Statement] {
			k.variables = append(k.variables, v)
		}
	}
	for _, s := range k.statements {
		if s.Kind == syntax.Type && s != f.Root {
			k.noteFields(s)
		}
	}
	k.findRoles()
	k.tokens = slices.DeleteFunc(k.tokens, func(i int) bool { return !k.isEditable(i) })
	slices.SortStableFunc(k.tuples, func(a, b tuple) int { return a.at.From - b.at.From })
	k.findStyle()
	return k
}

// isEditable leaves out imports, types, signatures, the set-up of streams and the globals that nothing uses.
func (k *facts) isEditable(i int) bool {
	token, v := k.Tokens[i], k.subject[i]
	switch s := token.Statement; {
	case token.InType, token.Start == token.End, s.Kind == syntax.Type, k.Is(s.From, "import from package using typedef type"):
		return false
	case s.Kind == syntax.Function:
		return k.Language == syntax.Python
	case k.Is(s.From+2, "tie") || k.Is(s.From+4, "tie"): // std::cin.tie(0) takes no other number
		return false
	default:
		return v == nil || !k.isUnused(v)
	}
}

const arithmetic = "int long short char unsigned byte bool boolean size_t"

func (k *facts) noteStatement(s *syntax.Statement) {
	k.places = append(k.places, k.placesAt(s)...)
	if s.Kind == syntax.Simple && k.isShort(s, 1) {
		k.copyable = append(k.copyable, s)
	}
	isAlias := s.Kind == syntax.Macro || k.Is(s.From, "typedef using")
	if isAlias && k.Mentions(s.Span, arithmetic) && !k.Mentions(s.Span, "< { (") { // typedef long long ll
		for i := s.From; i < s.To; i++ {
			k.numericTypes[k.At(i)] = true
		}
	}
}

func (k *facts) noteToken(i int) {
	s, v := k.Tokens[i].Statement, k.VariableAt(i)
	k.tokens, k.uses[k.At(i)] = append(k.tokens, i), append(k.uses[k.At(i)], i)
	switch {
	case v != nil && (v.Token == i || i == s.From && k.Is(i+1, "=")):
		k.subject[i] = v
	case s.Kind == syntax.Macro && i == s.From: // outside the scope of every variable
		k.subject[i] = k.Lookup(k.At(i), 0)
	case i > s.From && k.Tokens[i-1].Statement == s && !k.Is(i, ";"):
		k.subject[i] = k.subject[i-1]
	}
	if v != nil {
		k.noteUse(v, i)
	}
	if k.IsMember(i) && !k.Is(i+1, "(") {
		k.fields[""] = withNew(k.fields[""], k.At(i))
	}
	if k.Is(i, "( { [") && s.Kind != syntax.Function && s.Kind != syntax.Block {
		if parts := k.Split(k.Inside(i), ","); len(parts) == k.axes || len(parts) == k.axes+1 { // with a distance
			k.noteTuple(parts[:k.axes])
		}
	}
}

func (k *facts) noteFields(owner *syntax.Statement) {
	var fields, keys []string
	for i := owner.From; i < owner.To; i++ {
		s, v := k.Tokens[i].Statement, k.VariableAt(i)
		switch {
		case s == owner && k.IsName(i):
			keys = append(keys, k.At(i))
		case s.Parent != owner, s.Kind != syntax.Declaration, v == nil, k.Mentions(s.Head, "static"):
		case v.Token == i && v.Rank == 0 && k.isNumeric(v):
			fields, keys = withNew(fields, v.Name), append(keys, "."+v.Name)
		}
	}
	for _, key := range keys {
		k.fields[key] = withNew(k.fields[key], fields...)
	}
}

// afterUse returns the token after a variable with its subscripts and its field.
func (k *facts) afterUse(at int) int {
	_, next := k.Subscripts(at)
	hasField := k.At(next) == "." && k.IsName(next+1) && k.At(next+2) != "("
	return when(hasField, next+2, next)
}

func (k *facts) isWritten(at int) bool {
	return k.Is(k.afterUse(at), "= := += -= ++ --") || k.Is(at-1, "++ -- >> &")
}

// takesValue is also true of each name in "l, r, c = ...".
func (k *facts) takesValue(at int) bool {
	return k.isWritten(at) || k.Is(at+1, ",") && k.Find(span(at, k.Tokens[at].Statement.Head.To), "= :=") >= 0
}

func (k *facts) noteUse(v *syntax.Variable, at int) {
	name, next := v.Name, k.afterUse(at)
	if k.IsMember(next - 1) {
		name += "." + k.At(next-1)
	}
	if k.isWritten(at) {
		k.assigned[name]++
	}
	if k.Tokens[at].Statement.Kind != syntax.Loop && (k.Is(next, "++ +=") || k.Is(at-1, "++")) {
		k.stepped[name] = true
	}
	if value := k.constantAt(next + 1); value != "" && k.Is(next, "= := == != < > <= >=") {
		k.values[name] = withNew(k.values[name], value)
	}
	if indices, _ := k.Subscripts(at); at != v.Token && len(indices) == v.Rank && !k.isMoveTable(v) {
		k.noteTuple(indices)
	}
}

func (k *facts) noteTuple(parts []syntax.Span) {
	var t tuple
	for _, part := range parts {
		if part.Len() == 0 || k.VariableAt(part.From) == nil || k.Mentions(part, "++ -- = : (") {
			return
		}
		t.parts, t.at = append(t.parts, k.Source(part)), span(parts[0].From, part.To)
	}
	if len(parts) > 0 {
		k.tuples = append(k.tuples, t)
	}
}

// constantAt returns the literal or named constant that is the whole expression at a token, or "".
func (k *facts) constantAt(at int) string {
	last := when(k.Is(at, "-"), at+1, at)
	if !k.Is(last+1, "; ) , { && || and or ? :") {
		return ""
	}
	isLiteral := k.Tokens[last].Kind == syntax.Number || k.letterAt(last) != "" || k.Is(at, "true false True False None null nil")
	if v := k.VariableAt(last); isLiteral || v != nil && v.Constant {
		return k.Source(span(at, last+1))
	}
	return ""
}

// letterAt returns the character in a literal that has just one, or "".
func (k *facts) letterAt(i int) string {
	if text := k.At(i); len(text) == 3 && k.Tokens[i].Kind == syntax.Quoted {
		return text[1:2]
	}
	return ""
}

// tuplesIn returns the distinct tuples of a length in a span, less those that are no cell.
func (k *facts) tuplesIn(s syntax.Span, length int) []tuple {
	all := cached(k.tuplesAt, s, func() (found []tuple) {
		first := sort.Search(len(k.tuples), func(i int) bool { return k.tuples[i].at.From >= s.From })
		for _, t := range k.tuples[first:] {
			if t.at.From >= s.To || len(found) == 2*mostOfAKind {
				break
			}
			if !slices.ContainsFunc(found, t.equals) && !k.indexesWithASide(t) {
				found = append(found, t)
			}
		}
		return found
	})
	return slices.DeleteFunc(slices.Clone(all), func(t tuple) bool { return len(t.parts) != length })
}
