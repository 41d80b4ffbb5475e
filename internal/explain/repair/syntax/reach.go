package syntax

import "slices"

// Reached returns the statements less those of the functions, types and macros that main
// never comes to name, such as the unused part of a contest template.
func (f *File) Reached() []*Statement {
	unnamed, reached := map[string][]*Statement{}, map[*Statement]bool{}
	for _, s := range f.Statements {
		if name := f.definedName(s); name != "" {
			unnamed[name] = append(unnamed[name], s)
		}
	}
	var reach func(*Statement)
	mention := func(name string) {
		definitions := unnamed[name]
		delete(unnamed, name)
		for _, s := range definitions {
			for ; s != nil && !reached[s]; s = s.Parent { // Java's main brings its class
				reach(s)
			}
		}
	}
	reach = func(s *Statement) {
		reached[s] = true
		from := s.From
		for _, inner := range slices.Concat(s.Children, s.Closures, []*Statement{{Span: Span{s.To, s.To}}}) {
			for ; from < min(inner.From, s.To); from++ {
				mention(f.At(from))
			}
			if from = inner.To; inner.Len() > 0 && f.definedName(inner) == "" {
				reach(inner)
			}
		}
	}
	reach(f.Root)
	mention("main")
	return slices.DeleteFunc(slices.Clone(f.Statements), func(s *Statement) bool { return !reached[s] })
}

// definedName returns the name without which a definition cannot be used, if it has one.
func (f *File) definedName(s *Statement) string {
	name := -1
	switch {
	case s.Kind == Macro:
		name = s.From
	case s.Kind == Type && s.Head.Len() == 0 && s != f.Root:
		name = f.Find(s.Span, "class struct") + 1
		for f.Is(name+1, ", >") { // template <class T>
			name = f.Find(Span{name, s.To}, "class struct") + 1
		}
	case s.Kind == Function && (s.Parent == f.Root || f.Mentions(s.Head, "static")): // a library may call a method unnamed
		name = f.Find(s.Head, "(") - 1
	}
	if name < s.From || !f.IsName(name) || f.Mentions(s.Head, "operator") || f.Language == Go && f.Is(name, "init") {
		return ""
	}
	return f.At(name)
}
