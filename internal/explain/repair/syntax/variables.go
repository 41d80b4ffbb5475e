package syntax

import "strings"

// A Variable is a declared or, in Python, an assigned name. A macro without parameters is a constant.
type Variable struct {
	Name  string
	Token int // where it is declared
	Scope Span
	// Type is as written, without qualifiers. It is empty where the source does not say.
	Type string
	// Rank is the most subscripts that it takes.
	Rank       int
	Dimensions []Span // as declared in C and C++
	Value      Span   // the initialiser
	Constant   bool
	Parameter  bool
}

// Lookup returns the variable that a name means at a token, or nil.
func (f *File) Lookup(name string, at int) (found *Variable) {
	for _, v := range f.Variables {
		if v.Name == name && v.Scope.Has(at) && (found == nil || v.Scope.From >= found.Scope.From) {
			found = v
		}
	}
	return found
}

// VariableAt returns the variable that a token names, or nil.
func (f *File) VariableAt(token int) *Variable {
	if !f.IsName(token) || f.IsMember(token) {
		return nil
	}
	return f.Lookup(f.At(token), token)
}

// IsMember reports whether a token is a name that follows a dot or its like.
func (f *File) IsMember(token int) bool { return f.IsName(token) && f.Is(token-1, ". -> ::") }

// Visible returns the variables that can be named at a token.
func (f *File) Visible(at int) (visible []*Variable) {
	for _, v := range f.Variables {
		if v.Scope.Has(at) && f.Lookup(v.Name, at) == v {
			visible = append(visible, v)
		}
	}
	return visible
}

func (f *File) findVariables() {
	for _, s := range f.Statements {
		switch {
		case s.Kind == Macro:
			if f.Is(s.From+1, "(") && f.Tokens[s.From+1].Start == f.Tokens[s.From].End {
				continue
			}
			if value := (Span{s.From + 1, s.To}); value.Len() > 0 && (f.Tokens[value.From].Kind == Number || f.Is(value.From, "( -")) {
				f.Variables = append(f.Variables, &Variable{Name: f.At(s.From), Token: s.From, Scope: f.Root.Span, Type: "int", Value: value, Constant: true})
			}
		case f.Language == Python:
			f.findAssigned(s)
		case s.Kind == Function:
			f.findParameters(s)
		case s.Kind == Type && s.Head.Len() > 0 && !f.Is(s.From, "typedef"):
			f.addDeclarators(s.Head, f.At(s.From+1), false, s.Parent.Span)
		case s.Kind == Loop || s.Kind == If:
			f.declare(f.Split(s.Head, ";")[0], s.Span)
		case (s.Kind == Simple || s.Kind == Declaration) && f.declare(s.Head, s.Parent.Span):
			s.Kind = Declaration
		}
	}
	for i := range f.Tokens {
		if v := f.VariableAt(i); v != nil {
			indices, _ := f.Subscripts(i)
			v.Rank = max(v.Rank, len(indices))
		} else if end := f.afterTemplate(i + 1); f.IsName(i) && !f.IsMember(i) && end > i+1 && f.Is(end, "( :: { [") {
			for j := i + 1; j < end; j++ {
				f.Tokens[j].InType = f.Tokens[j].Kind != Number // get<0> may be the wrong one
			}
		}
	}
}

func (f *File) findParameters(function *Statement) {
	for i := function.Head.From; i < function.Head.To; i = f.Skip(i) {
		if f.At(i) != "(" {
			continue
		}
		first := len(f.Variables)
		for _, parameter := range f.Split(f.Inside(i), ",") {
			if f.Language != Go {
				f.declare(parameter, function.Span)
			} else if f.IsName(parameter.From) {
				f.add(parameter.From, function.Span, f.Source(Span{parameter.From + 1, parameter.To}))
			}
		}
		for _, v := range f.Variables[first:] {
			v.Parameter = true
		}
	}
}

// add starts a variable's scope at its name, unless it is a member or, in Go, a global.
func (f *File) add(name int, scope Span, typeName string) *Variable {
	if owner := f.Tokens[name].Statement.Parent; f.Language != Python && (f.Language.IsC() && owner == f.Root || owner != nil && owner.Kind != Type) {
		scope.From = name
	}
	v := &Variable{Name: f.At(name), Token: name, Scope: scope, Type: typeName}
	f.Variables = append(f.Variables, v)
	return v
}

// declare adds the variables of a declaration, and reports whether it is one.
func (f *File) declare(s Span, scope Span) bool {
	if f.Language == Go {
		return f.declareInGo(s, scope)
	}
	at, constant := s.From, false
	for ; f.Is(at, "static const constexpr final register volatile public private protected struct extern inline"); at++ {
		constant = constant || f.Is(at, "const constexpr final")
	}
	end := f.afterType(at)
	name := end
	for f.Is(name, "* & && const") {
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
	depth := 0
	for i := at; f.At(at) == "<" && f.Language != Go && f.Language != Python && i < len(f.Tokens); i++ {
		switch text := f.At(i); {
		case text == "<":
			depth++
		case text == ">" || text == ">>":
			if depth -= len(text); depth <= 0 {
				return i + 1
			}
		case f.Tokens[i].Kind == Punctuation && !f.Is(i, ", :: * . ? [ ]"), f.Is(i, "and or"):
			return at
		}
	}
	return at
}

func (f *File) addDeclarators(list Span, typeName string, constant bool, scope Span) {
	for i := list.From; i < list.To; i++ { // the commas in new Map<A, B>() part no declarators
		for j, end := i+1, f.afterTemplate(i+1); f.Is(i-1, "new =") && j < end; j++ {
			f.Tokens[j].InType = f.Tokens[j].Kind != Number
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

func (f *File) declareInGo(s Span, scope Span) bool {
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
	scope := f.Root.Span
	if function := s.Within(Function); s.Kind == Function {
		scope = s.Span
	} else if function != nil {
		scope = function.Span
	}
	bind := func(targets, value Span) {
		for i := targets.From; i < targets.To; i++ {
			isTarget := f.IsName(i) && !f.IsMember(i) && !f.Is(i+1, "[ . (") && !f.Is(i-1, ":")
			if known := f.Lookup(f.At(i), i); isTarget && (known == nil || known.Scope != scope) {
				v := f.add(i, scope, "")
				if v.Parameter = s.Kind == Function; targets.Len() == 1 {
					v.Value = value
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
		if in := f.Find(Span{i, s.Head.To}, "in"); f.At(i) == "for" && in > 0 {
			bind(Span{i + 1, in}, Span{})
		}
	}
}
