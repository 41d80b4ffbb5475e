package edit

import (
	"slices"
	"sort"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A place is where a statement can go: before or after another one, or in an empty block.
type place struct {
	beside *syntax.Statement
	after  bool
}

// placesAt returns the gaps beside a statement. Each gap of the file belongs to one statement.
func (k *facts) placesAt(s *syntax.Statement) []place {
	switch {
	case !k.Runs(s), k.Is(s.From, "import from global elif else except finally"):
		return nil
	case s.Kind == syntax.Block:
		return when(len(s.Children) == 0 && s.Parent.Kind != syntax.Function, []place{{s, true}}, nil)
	case !inBlock(s) && s.Kind != syntax.Simple:
		return nil
	case k.isJump(s), inBlock(s) && sibling(s, 1) != nil:
		return []place{{s, false}}
	}
	return []place{{s, false}, {s, true}}
}

// token returns one at which the same names are visible as at the place.
func (at place) token() int {
	s := at.beside
	if len(s.Children)+len(s.Closures) > 0 || s.Kind == syntax.Declaration && !at.after {
		return s.From
	}
	return s.To - 1
}

// branchAt returns the if whose branch ends at a place, or leaves by a jump just after it. Otherwise it returns nil.
func (k *facts) branchAt(at place) *syntax.Statement {
	owner := holder(at.beside)
	return when(owner.Kind == syntax.If && (at.after || k.isJump(at.beside)), owner, nil)
}

// costAtEndOfBranch is that of a statement which usually ends a branch.
func (k *facts) costAtEndOfBranch(at place, cost float64) float64 {
	return when(k.branchAt(at) != nil, cost, cost+elsewhere)
}

// addStatement proposes a new statement, if its names are visible at the place.
func (p *proposer) addStatement(undoes mistake.ID, cost float64, at place, code string, more ...Edit) {
	if !p.canSee(at.token(), code) || p.wrecksABound(at, code) {
		return
	}
	anchor := at.beside.From
	if at.beside.Parent != p.Root {
		anchor = at.beside.Parent.From // a jump before the place may be why it is not reached
	}
	p.add(undoes, cost, anchor, "add "+quote(code), append(slices.Clip(more), p.insert(at, code))...)
}

func inBlock(s *syntax.Statement) bool {
	return s.Parent != nil && (s.Parent.Kind == syntax.Block || s.Parent.Kind == syntax.Type)
}

// holder returns the statement whose body or branch s is a part of.
func holder(s *syntax.Statement) *syntax.Statement {
	return when(s.Parent.Kind == syntax.Block, s.Parent.Parent, s.Parent)
}

// body returns the statements of a loop or a function, or of the first branch of an if.
func body(s *syntax.Statement) []*syntax.Statement {
	if len(s.Children) > 0 && s.Children[0].Kind == syntax.Block {
		return s.Children[0].Children
	}
	return s.Children[:min(len(s.Children), 1)]
}

// sibling returns the statement so many places after s, or nil.
func sibling(s *syntax.Statement, offset int) *syntax.Statement {
	all := when(inBlock(s), s.Parent.Children, nil)
	index := offset + sort.Search(len(all), func(i int) bool { return all[i].From >= s.From })
	if index < 0 || index >= len(all) {
		return nil
	}
	return all[index]
}

func (k *facts) isJump(s *syntax.Statement) bool { return k.Is(s.From, "break continue return goto") }

// isShort reports whether a statement is one that a small fix could remove, move or copy.
func (k *facts) isShort(s *syntax.Statement, lines int) bool {
	if !k.Runs(s) || k.Is(s.From, "import from global") || k.Tokens[s.To-1].Line-k.Tokens[s.From].Line >= lines {
		return false
	}
	return s.Kind == syntax.Simple || inBlock(s) && (s.Kind == syntax.If || s.Kind == syntax.Loop)
}
