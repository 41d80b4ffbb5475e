package syntax

import "slices"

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
func (f *File) Lookup(name string, at int) *Variable {
	if !f.Root.Has(at) {
		return nil
	}
	for scope := f.Tokens[at].Statement; scope != nil; scope = scope.Parent {
		for _, v := range slices.Backward(scope.declared[name]) {
			if v.Scope.Has(at) {
				return v
			}
		}
	}
	return nil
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

// Visible returns the variables that can be named at a token, in the order of the source.
func (f *File) Visible(at int) (visible []*Variable) {
	for scope := f.Tokens[at].Statement; scope != nil; scope = scope.Parent {
		for _, named := range scope.declared {
			visible = append(visible, named...)
		}
	}
	slices.SortFunc(visible, func(a, b *Variable) int { return a.Token - b.Token })
	return slices.DeleteFunc(visible, func(v *Variable) bool { return f.Lookup(v.Name, at) != v })
}

// add starts a variable's scope at its name, unless it is Python's, a macro, a member or, in Go, a global.
func (f *File) add(name int, scope *Statement, typeName string) *Variable {
	v := &Variable{Name: f.At(name), Token: name, Scope: scope.Span, Type: typeName}
	isGlobalOfC := f.Language.IsC() && scope == f.Root && scope.Has(name)
	if isGlobalOfC || f.Language != Python && scope.Kind != Type {
		v.Scope.From = name
	}
	if scope.declared == nil {
		scope.declared = map[string][]*Variable{}
	}
	f.Variables, scope.declared[v.Name] = append(f.Variables, v), append(scope.declared[v.Name], v)
	return v
}
