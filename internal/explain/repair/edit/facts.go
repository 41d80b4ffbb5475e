package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// facts are how the program uses its names. New statements and tests are made from them.
type facts struct {
	file *syntax.File
	// values are the constants that a variable or its cells are given or compared with.
	values map[string][]string
	// assigned counts the assignments to each variable or field.
	assigned map[string]int
	// stepped are the variables that count up outside the header of a loop.
	stepped map[string]bool
	fields  []string
	tuples  []tuple
	// sides are the variables that bound the loops and the coordinates.
	sides []string
	// lines are where each name is used.
	lines map[string][]int
	// tight is set if most operators have no blanks around them.
	tight bool

	visible map[int]map[string]bool
	names   map[string][]string
}

// A tuple is the coordinates of a cell, as subscripts or as arguments.
type tuple struct {
	parts []string
	at    syntax.Span
}

func (t tuple) subscripts() string { return "[" + strings.Join(t.parts, "][") + "]" }

func gatherFacts(f *syntax.File) *facts {
	known := &facts{
		file: f, values: map[string][]string{}, assigned: map[string]int{}, stepped: map[string]bool{},
		lines: map[string][]int{}, visible: map[int]map[string]bool{}, names: map[string][]string{},
	}
	blanks := 0
	for i, token := range f.Tokens {
		if token.Text == "=" && f.Text[token.Start-min(token.Start, 1)] == ' ' {
			blanks++
		} else if token.Text == "=" {
			blanks--
		}
		if token.Kind == syntax.Name {
			known.lines[token.Text] = append(known.lines[token.Text], token.Line)
		}
		if v := f.VariableAt(i); v != nil {
			known.noteUse(v, i)
		}
		if f.IsMember(i) && !f.Is(i+1, "( <") && !f.Is(i-1, "::") || f.VariableAt(i) != nil && isField(f, f.VariableAt(i)) {
			known.fields = withNew(known.fields, token.Text)
		}
		if f.Is(i, "( { [") && token.Statement.Kind != syntax.Function && token.Statement.Kind != syntax.Block {
			if parts := f.Split(f.Inside(i), ","); len(parts) == 3 || len(parts) == 4 {
				known.noteTuple(parts[:3])
			}
		}
	}
	known.tight = blanks < 0
	return known
}

func isField(f *syntax.File, v *syntax.Variable) bool {
	s := f.Tokens[v.Token].Statement
	return s.Kind == syntax.Declaration && s.Parent.Kind == syntax.Type && s.Parent != f.Root && !f.Mentions(s.Head, "static")
}

// fieldsOf returns the fields of a variable's type, if the source defines it.
func (k *facts) fieldsOf(v *syntax.Variable) (fields []string) {
	for _, field := range k.file.Variables {
		owner := k.file.Tokens[field.Token].Statement.Parent
		if isField(k.file, field) && isNumeric(field) && field.Rank == 0 && (k.file.Mentions(span(owner.From, owner.Children[0].From), v.Type) || k.file.Mentions(owner.Head, v.Type)) {
			fields = append(fields, field.Name)
		}
	}
	return fields
}

func withNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (k *facts) noteUse(v *syntax.Variable, at int) {
	f, name := k.file, v.Name
	indices, next := f.Subscripts(at)
	if f.At(next) == "." && f.IsName(next+1) && f.At(next+2) != "(" {
		name, next = name+"."+f.At(next+1), next+2
	}
	if f.Is(next, "= := += -= ++ --") || f.Is(at-1, "++ -- >> &") {
		k.assigned[name]++
	}
	if f.Tokens[at].Statement.Kind != syntax.Loop && (f.Is(next, "++ +=") || f.Is(at-1, "++")) {
		k.stepped[name] = true
	}
	if value := k.constantAt(next + 1); value != "" && f.Is(next, "= := == != < > <= >=") {
		k.values[name] = withNew(k.values[name], value)
	}
	if at != v.Token && len(indices) == v.Rank && !isMoveTable(f, v) {
		k.noteTuple(indices)
	}
	if v.Rank == 0 && f.Is(at-1, "< <= >= >") && !f.Tokens[at-1].InType && isNumeric(v) && !v.Constant && !f.Is(at+1, ".") || f.At(at-2) == "range" && f.At(at+1) == ")" {
		k.sides = withNew(k.sides, v.Name)
	}
}

func (k *facts) noteTuple(parts []syntax.Span) {
	f, t := k.file, tuple{}
	for _, part := range parts {
		if part.Len() == 0 || f.VariableAt(part.From) == nil || f.Mentions(part, "++ -- = : (") {
			return
		}
		t.parts, t.at = append(t.parts, f.Source(part)), span(parts[0].From, part.To)
	}
	if len(parts) > 0 {
		k.tuples = append(k.tuples, t)
	}
}

// constantAt returns the literal or named constant that is the whole expression at a token, or "".
func (k *facts) constantAt(at int) string {
	f, end := k.file, at+1
	if f.At(at) == "-" {
		end++
	}
	if !f.Is(end, "; ) , { && || and or ? :") {
		return ""
	}
	token, v := f.Tokens[end-1], f.VariableAt(end-1)
	if token.Kind == syntax.Number || token.Kind == syntax.Quoted && len(token.Text) == 3 || f.Is(at, "true false True False None null nil") || v != nil && v.Constant {
		return f.Source(span(at, end))
	}
	return ""
}

// isMoveTable recognises the lists of steps by their values.
func isMoveTable(f *syntax.File, v *syntax.Variable) bool {
	return v.Value.Len() > 6 && f.Mentions(v.Value, "-") && f.Mentions(v.Value, "0") && f.Mentions(v.Value, ",")
}

// tuplesIn returns the distinct tuples of a length in a span.
func (k *facts) tuplesIn(s syntax.Span, length int) (found []tuple) {
	for _, t := range k.tuples {
		if s.Has(t.at.From) && len(t.parts) == length && !slices.ContainsFunc(found, func(other tuple) bool { return slices.Equal(t.parts, other.parts) }) {
			found = append(found, t)
		}
	}
	return found
}

var nameInCode = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.|->|::)?\b[\pL_][\pL\d_]*`)

// canSee reports whether every variable in some code is visible at a token.
func (k *facts) canSee(at int, code string) bool {
	if k.visible[at] == nil {
		k.visible[at] = map[string]bool{}
		for _, v := range k.file.Variables {
			k.visible[at][v.Name] = k.visible[at][v.Name] || v.Scope.Has(at)
		}
	}
	if k.names[code] == nil {
		k.names[code] = nameInCode.FindAllString(code, -1)
	}
	for _, name := range k.names[code] {
		if visible, isVariable := k.visible[at][name]; isVariable && !visible {
			return false
		}
	}
	return true
}

// valuesFor returns what a variable or its cells might be set to, the program's own constants first.
func (k *facts) valuesFor(v *syntax.Variable) []string {
	values, language := slices.Clone(k.values[v.Name]), k.file.Language
	hints := v.Type + " " + k.file.Source(v.Value) + strings.Join(values, " ")
	switch {
	case strings.Contains(hints, "True") || strings.Contains(hints, "False"):
		return withNew(values, "True", "False")
	case strings.Contains(hints, "bool") || strings.Contains(hints, "true") || strings.Contains(hints, "false"):
		if language.IsC() && len(values) > 0 && !strings.Contains(hints, "true") && !strings.Contains(hints, "false") {
			return withNew(values, "1", "0")
		}
		return withNew(values, "true", "false")
	case strings.Contains(strings.Join(values, ""), "'") || strings.Contains(strings.Join(values, ""), `"`):
		return withNew(values, "'#'", "'.'")
	case isNumeric(v):
		return withNew(values, "0", "1", "-1")
	}
	return values
}

var numericType = regexp.MustCompile(`\b(u?int\d*(_t)?|long|short|char|unsigned|byte|bool|boolean|size_t|ll|lld|LL)\b`)

// isNumeric is true for numbers and arrays of them, and where the type is not known.
func isNumeric(v *syntax.Variable) bool {
	return v.Type == "" || v.Type == "auto" && v.Value.Len() != 5 || // not auto cell = queue.front()
		numericType.MatchString(v.Type) && (v.Rank > 0 || !strings.ContainsAny(v.Type, "<*["))
}

// areAlike reports whether one variable could stand for the other and still compile.
func areAlike(f *syntax.File, a, b *syntax.Variable) bool {
	if f.Language == syntax.Java && (a.Type == "boolean") != (b.Type == "boolean") {
		return false
	}
	return a != b && a.Rank == b.Rank && (a.Type == b.Type || isNumeric(a) && isNumeric(b))
}
