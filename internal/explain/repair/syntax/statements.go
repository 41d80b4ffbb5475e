package syntax

// A Kind is a sort of statement.
type Kind int

// The kinds of statement.
const (
	Simple Kind = iota
	Declaration
	Empty // a lone semicolon, or pass
	Label // case, default, public
	If    // its children are the branches
	Loop
	Compound // switch, try, with and their like
	Block
	Function
	Type // a class, a struct, a namespace or the whole file
	Macro
)

// A Statement is a node of the tree. Its span leaves out implied tokens at its end.
type Statement struct {
	Span
	Kind Kind
	// Head is the header of a compound statement, less its keyword and parentheses,
	// the signature of a function, or a simple statement less its semicolon.
	Head      Span
	Condition Span
	Parent    *Statement
	Children  []*Statement
	// Closures are the functions written inside a simple statement or a declaration. It is their parent.
	Closures []*Statement

	declared map[string][]*Variable // those whose scope it is
}

// Within returns the innermost statement of a kind that holds s, or nil.
func (s *Statement) Within(kind Kind) *Statement {
	for outer := s.Parent; outer != nil; outer = outer.Parent {
		if outer.Kind == kind {
			return outer
		}
	}
	return nil
}

// Runs reports whether s is code that is executed in turn, and not a definition.
func (f *File) Runs(s *Statement) bool {
	return s.Kind != Function && s.Kind != Type && s.Kind != Macro && s.Kind != Label && (f.Language == Python || s.Within(Function) != nil)
}

func (f *File) newStatement(kind Kind, parent *Statement, from int) *Statement {
	s := &Statement{Kind: kind, Parent: parent, Span: Span{from, from}}
	if f.Statements = append(f.Statements, s); parent != nil {
		parent.Children = append(parent.Children, s)
	}
	return s
}

func (f *File) isImplied(token int) bool { return f.Tokens[token].Start == f.Tokens[token].End }

func (f *File) parseChildren(parent *Statement, inside Span) {
	for inside.Len() > 0 {
		if f.isImplied(inside.From) || f.Language == Go && f.Is(inside.From, ";") {
			inside.From++
		} else {
			inside.From = f.parseStatement(parent, inside)
		}
	}
}

// parseStatement reads one statement from the start of rest, and returns the token after it.
func (f *File) parseStatement(parent *Statement, rest Span) (next int) {
	if rest.Len() == 0 {
		return rest.To
	}
	s := f.newStatement(Simple, parent, rest.From)
	if f.IsName(rest.From) && f.At(rest.From+1) == ":" && f.Is(rest.From+2, "for while do") && rest.Len() > 2 {
		rest.From += 2 // a label stays with its loop
	}
	switch at := rest.From; {
	case parent.Kind == Type && f.Language != Python && !f.Is(at+1, ":"):
		next = f.parseDefinition(s, rest)
	case f.Is(at, "{"):
		s.Kind, next = Block, f.Skip(at)
		f.parseChildren(s, f.Inside(at))
	case f.startsLabel(at):
		s.Kind, next = Label, f.after(rest, ": ->")
	case f.startsCompound(at):
		next = f.parseCompound(s, rest)
	default:
		next = f.after(rest, ";")
		if s.Head = (Span{at, next}); f.At(next-1) == ";" {
			s.Head.To--
		}
		if s.Head.Len() == 0 || f.Language == Python && f.Is(at, "pass") {
			s.Kind = Empty
		}
	}
	next = min(max(next, rest.From+1), rest.To)
	if s.Kind == Simple || s.Kind == Declaration {
		f.parseClosures(s, Span{s.From, next})
	}
	for s.To = next; s.To > s.From+1 && f.isImplied(s.To-1); {
		s.To--
	}
	return next
}

// after returns the token that follows the first of the words, or the end of rest.
func (f *File) after(rest Span, words string) int {
	if at := f.Find(rest, words); at >= 0 {
		return at + 1
	}
	return rest.To
}

func (f *File) startsLabel(at int) bool {
	return f.Language != Python && (f.Is(at, "case default") || f.IsName(at) && f.At(at+1) == ":")
}

func (f *File) startsCompound(at int) bool {
	switch f.Language {
	case Python:
		return f.Is(at, pythonHeaders)
	case Go:
		return f.Is(at, "if for switch select")
	}
	if f.IsName(at) && f.At(at+1) == "(" { // a macro for a loop, as in rep(i, n) { ... }
		body := f.Skip(at + 1)
		return f.Is(body, "{ if for while") || f.IsName(body)
	}
	return f.Is(at, "if for while do switch try catch finally")
}

func (f *File) parseCompound(s *Statement, rest Span) int {
	keyword := rest.From
	switch {
	case f.Is(keyword, "if elif"):
		s.Kind = If
	case f.Is(keyword, "def"):
		s.Kind = Function
	case f.Is(keyword, "else switch select try catch except finally with class"):
		s.Kind = Compound
	default:
		s.Kind = Loop
	}
	rest.From++
	if f.Language == Go || f.Language == Python {
		s.Head = Span{rest.From, f.blockAfterHeader(rest)}
		rest.From = s.Head.To
	} else if f.At(rest.From) == "(" {
		s.Head, rest.From = f.Inside(rest.From), f.Skip(rest.From)
	}
	rest.From = f.parseStatement(s, rest)

	following := rest.From
	if f.Language == Python {
		following++ // past the implied semicolon
	}
	switch {
	case !rest.Has(following):
	case s.Kind == If && f.Is(following, "elif else"):
		if f.At(following) == "else" {
			following++
		}
		rest.From = f.parseStatement(s, Span{following, rest.To})
	case f.Is(keyword, "do"):
		s.Head, rest.From = f.Inside(following+1), f.after(rest, ";")
	case f.Language != Python && f.Is(following, "catch finally"):
		rest.From = f.parseCompound(s, rest)
	}

	switch clauses := f.Split(s.Head, ";"); {
	case s.Kind == If || f.Is(keyword, "while do"):
		s.Condition = clauses[len(clauses)-1]
	case len(clauses) == 3:
		s.Condition = clauses[1]
	case f.Language == Go && s.Kind == Loop && f.Find(s.Head, "range") < 0:
		s.Condition = s.Head
	}
	return rest.From
}

// blockAfterHeader tells the brace of a block from that of a literal by what stands around the pair.
func (f *File) blockAfterHeader(rest Span) int {
	inInit := false // as in: if x := []int{1}; ...
	for i := rest.From; i < rest.To; i = f.Skip(i) {
		inInit = f.Is(i, ":=") || inInit && !f.Is(i, "; range") && !f.Is(i+1, "type")
		endsStatement := f.Is(f.Skip(i), "; else") || f.Skip(i) >= rest.To
		if f.At(i) == "{" && endsStatement && (!inInit || f.Language == Python) {
			return i
		}
	}
	return rest.To
}

// parseDefinition reads a member of a file or a class: a function, a type or a declaration.
func (f *File) parseDefinition(s *Statement, rest Span) int {
	brace := f.Find(rest, "{ ;")
	if f.Language == Go && f.Is(rest.From, "func") {
		brace = f.blockAfterHeader(Span{rest.From, f.after(rest, ";")})
	}
	header := Span{rest.From, brace}
	parameters := f.Find(header, "(")
	isRecord := f.Language == Java && f.Is(parameters-2, "record")
	switch {
	case f.At(brace) != "{":
	case f.Language == Go && !f.Is(rest.From, "func"): // a struct or a literal
	case f.Find(header, "=") >= 0 && f.Find(header, "operator") < 0: // an initialiser
	case parameters >= 0 && !isRecord, f.Is(brace-1, "static"):
		s.Kind, s.Head = Function, header
		return f.parseStatement(s, Span{brace, rest.To})
	case f.Find(header, "class struct union namespace interface") >= 0, isRecord:
		s.Kind = Type
		f.parseChildren(s, f.Inside(brace))
		if f.Language == Java || f.Is(rest.From, "namespace") {
			return f.Skip(brace)
		}
		s.Head = Span{f.Skip(brace), f.after(rest, ";") - 1} // the variables after the brace
		return s.Head.To + 1
	case f.Language == Java: // an enum or an initialiser block
		s.Kind = Declaration
		return f.Skip(brace)
	}
	s.Kind, s.Head = Declaration, Span{rest.From, f.after(rest, ";") - 1}
	return s.Head.To + 1
}

// parseClosures reads the lambdas and function literals that have a block for a body.
func (f *File) parseClosures(owner *Statement, within Span) {
	for i := within.From; i < within.To; i++ {
		head := f.closureHead(Span{i, within.To})
		if f.At(head.To) != "{" || head.Len() == 0 {
			continue
		}
		closure := &Statement{Kind: Function, Parent: owner, Head: head, Span: head}
		f.Statements, owner.Closures = append(f.Statements, closure), append(owner.Closures, closure)
		closure.To = f.parseStatement(closure, Span{head.To, within.To})
		i = closure.To - 1
	}
}

// closureHead returns what would stand before the body, if a closure starts rest.
func (f *File) closureHead(rest Span) Span {
	at, next := rest.From, f.Skip(rest.From)
	switch {
	case f.Language == Java && f.At(next) == "->":
		return Span{at, next + 1}
	case f.IsName(at-1) || f.Is(at-1, ") ]"): // a subscript, or the type of a function
	case f.Language == Go && f.Is(at, "func"), f.Language == CPP && f.Is(at, "[") && f.Is(next, "( {"):
		return Span{at, f.Find(rest, "{ ; = ) } ]")}
	}
	return Span{}
}
