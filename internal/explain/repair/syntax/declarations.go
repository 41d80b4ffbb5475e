package syntax

import (
	"cmp"
	"strings"
)

func (f *File) findVariables() {
	for _, s := range f.Statements {
		switch {
		case s.Kind == Macro:
			f.declareMacro(s)
		case f.Language == Python:
			f.findAssigned(s)
		case s.Kind == Function:
			f.findParameters(s)
		case s.Kind == Type && s.Head.Len() > 0 && !f.Is(s.From, "typedef"):
			f.addDeclarators(s.Head, f.At(s.From+1), false, s.Parent)
		case s.Kind == Loop || s.Kind == If:
			f.declareInHeader(s)
		case (s.Kind == Simple || s.Kind == Declaration) && f.declare(s.Head, s.Parent):
			s.Kind = Declaration
		}
	}
	for i := range f.Tokens {
		if v := f.VariableAt(i); v != nil {
			indices, _ := f.Subscripts(i)
			v.Rank = max(v.Rank, len(indices))
		} else if f.IsName(i) && !f.IsMember(i) && f.Is(f.afterTemplate(i+1), "( :: { [") {
			f.markTemplate(i + 1)
		}
	}
}

func (f *File) declareMacro(s *Statement) {
	value := Span{s.From + 1, s.To}
	if value.Len() == 0 || f.Tokens[value.From].Start == f.Tokens[s.From].End { // it has parameters
		return
	}
	if f.Tokens[value.From].Kind == Number || f.Is(value.From, "( -") {
		v := f.add(s.From, f.Root, "int")
		v.Value, v.Constant = value, true
	}
}

func (f *File) declareInHeader(s *Statement) {
	first := f.Split(s.Head, ";")[0]
	switch {
	case first == s.Condition && !f.Is(f.afterType(first.From)+1, "="): // ok && grid[z] only looks like a declaration
	case f.declare(first, s):
	case f.IsName(s.From) && s.Head.From == s.From+2 && f.Is(first.From+1, ",") && f.VariableAt(first.From) == nil: // rep(i, n)
		f.add(first.From, s, "int")
	}
}

func (f *File) findParameters(function *Statement) {
	before := len(f.Variables)
	for i := function.Head.From; i < function.Head.To; i = f.Skip(i) {
		list := f.Inside(i)
		if f.Is(i+1, "->") { // Java's x -> {
			list = Span{i, i + 1}
		} else if f.At(i) != "(" {
			continue
		}
		for _, parameter := range f.Split(list, ",") {
			isUntyped := f.Language == Java && parameter.Len() == 1
			if f.Language != Go && !isUntyped {
				f.declare(parameter, function)
			} else if f.IsName(parameter.From) {
				f.add(parameter.From, function, f.Source(Span{parameter.From + 1, parameter.To}))
			}
		}
	}
	for _, v := range f.Variables[before:] {
		v.Parameter = true
	}
}

// declare adds the variables of a declaration, and reports whether it is one.
func (f *File) declare(s Span, scope *Statement) bool {
	if f.Language == Go {
		return f.declareInGo(s, scope)
	}
	at, constant := s.From, false
	for ; f.Is(at, "static const constexpr final register volatile public private protected struct extern inline"); at++ {
		constant = constant || f.Is(at, "const constexpr final")
	}
	end := f.afterType(at)
	name := end
	for f.Is(name, "* & const") {
		name++
	}
	if end == at || !s.Has(name) || !f.IsName(name) && !f.Is(at, "auto") {
		return f.Is(s.From, "typedef using struct class enum")
	}
	for i := s.From; i < end; i++ {
		f.Tokens[i].InType = true
	}
	f.addDeclarators(Span{end, s.To}, f.Source(Span{at, end}), constant, scope)
	return true
}

func (f *File) afterType(at int) int {
	const arithmetic = "unsigned signed long short int char double"
	if !f.IsName(at) {
		return at
	}
	for f.Is(at, arithmetic) && f.Is(at+1, arithmetic) {
		at++
	}
	for at = f.afterTemplate(at + 1); f.Is(at, ":: .") && f.IsName(at+1); {
		at = f.afterTemplate(at + 2)
	}
	for f.Language == Java && f.At(at) == "[" && f.At(at+1) == "]" {
		at += 2
	}
	return at
}

// afterTemplate returns the token after the arguments of a template that start here, if any do.
func (f *File) afterTemplate(at int) int {
	const longest = 100 // tokens
	if f.At(at) != "<" || f.Language != CPP && f.Language != Java {
		return at
	}
	for i, depth := at, 0; i < min(at+longest, len(f.Tokens)); i++ {
		switch text := f.At(i); {
		case text == "<":
			depth++
		case text == ">" || text == ">>":
			if depth -= len(text); depth <= 0 {
				return i + 1
			}
		case f.Is(at-1, "function"): // its argument is a signature
		case f.Tokens[i].Kind == Punctuation && !f.Is(i, ", :: * . ? [ ]"), f.Is(i, "and or"):
			return at
		}
	}
	return at
}

// markTemplate leaves out the numbers, since get<0> may be the wrong one.
func (f *File) markTemplate(at int) {
	for i, end := at, f.afterTemplate(at); i < end; i++ {
		f.Tokens[i].InType = f.Tokens[i].Kind != Number
	}
}

func (f *File) addDeclarators(list Span, typeName string, constant bool, scope *Statement) {
	for i := list.From; i < list.To; i = f.Skip(i) {
		if f.Is(i-1, "new =") { // the comma in new Map<A, B>() parts no declarators
			f.markTemplate(i + 1)
		}
	}
	for _, part := range f.Split(list, ",") {
		pointers := ""
		for ; f.Is(part.From, "* & && const"); part.From++ {
			pointers += strings.Repeat("*", strings.Count(f.At(part.From), "*"))
			f.Tokens[part.From].InType = true
		}
		if f.At(part.From) == "[" { // auto [z, y, x] = ...
			for _, name := range f.Split(f.Inside(part.From), ",") {
				f.add(name.From, scope, "")
			}
		}
		isPrototype := f.At(part.From+1) == "(" && (f.Inside(part.From+1).Len() == 0 || f.Is(part.From+2, "int void char const"))
		if part.Len() == 0 || !f.IsName(part.From) || isPrototype {
			continue
		}
		v := f.add(part.From, scope, typeName+pointers)
		v.Constant, v.Rank = constant, strings.Count(typeName, "[")
		next := part.From + 1
		for ; f.At(next) == "["; next = f.Skip(next) {
			v.Dimensions, v.Rank = append(v.Dimensions, f.Inside(next)), v.Rank+1
		}
		if f.At(next) == "=" {
			v.Value = Span{next + 1, part.To}
		} else if f.At(next) == "{" {
			v.Value = Span{next, part.To}
		}
	}
}

func (f *File) declareInGo(s Span, scope *Statement) bool {
	lines := []Span{s}
	switch {
	case f.Is(s.From, "var const") && f.At(s.From+1) == "(":
		lines = f.Split(f.Inside(s.From+1), ";")
	case f.Is(s.From, "var const"):
		lines[0].From++
	case f.Find(s, ":=") < 0:
		return f.Is(s.From, "type")
	}
	for _, line := range lines {
		var values []Span
		if equals := f.Find(line, "= :="); equals >= 0 {
			values, line.To = f.Split(Span{equals + 1, line.To}, ","), equals
		}
		names := f.Split(line, ",")
		written := Span{names[len(names)-1].From + 1, line.To}
		for i, name := range names {
			if name.Len() == 0 || !f.IsName(name.From) || f.At(name.From) == "_" {
				continue
			}
			v := f.add(name.From, scope, f.Source(written))
			if v.Constant = f.Is(s.From, "const"); len(values) == len(names) && !f.Is(values[i].From, "range") {
				v.Value = values[i]
			}
		}
	}
	return true
}

// findAssigned adds the names that a Python statement binds, each once a function.
func (f *File) findAssigned(s *Statement) {
	scope := cmp.Or(s.Within(Function), f.Root)
	if s.Kind == Function {
		scope = s
	}
	bind := func(targets, value Span) {
		for i := targets.From; i < targets.To; i++ {
			isTarget := f.IsName(i) && !f.IsMember(i) && !f.Is(i+1, "[ . (") && !f.Is(i-1, ": =")
			if isTarget && scope.declared[f.At(i)] == nil {
				v := f.add(i, scope, "")
				if v.Parameter = s.Kind == Function; targets.Len() == 1 {
					v.Value, v.Constant = value, f.namesANumber(i, value)
				}
			} else if f.IsName(i) && f.At(i+1) == "[" {
				_, next := f.Subscripts(i)
				i = next - 1
			}
		}
	}
	if s.Kind == Function {
		bind(f.Inside(s.Head.From+1), Span{})
	}
	parts := f.Split(s.Head, "=")
	for _, targets := range parts[:len(parts)-1] {
		bind(targets, parts[len(parts)-1])
	}
	for i := s.From; i < s.Head.To; i++ {
		if f.At(i) == "for" {
			bind(Span{i + 1, f.Find(Span{i, s.Head.To}, "in")}, Span{})
		}
	}
}

// namesANumber recognises a Python constant such as INF = 10**9 by its capitals. A short name is more often a side.
func (f *File) namesANumber(name int, value Span) bool {
	const shortest = 3
	isNumber := value.Len() > 0 && f.Tokens[value.From].Kind == Number || f.Mentions(value, `inf "inf" 'inf' maxsize`)
	return isNumber && !f.Mentions(value, "[") && len(f.At(name)) >= shortest && f.At(name) == strings.ToUpper(f.At(name))
}
