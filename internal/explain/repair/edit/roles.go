package edit

import (
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// roles are what the parts of the program do in a search of a maze. They tell
// which mistake an edit undoes, and which edits would wreck something.
type roles struct {
	isVariable  map[string]bool
	sides       []*syntax.Variable
	coordinates map[string]bool // as they are written
	queues      map[string]bool // their names, and those of the indices of their ends
	searched    map[string]bool // written outside the loops that read
	lookedUp    map[string]bool // with Python's "in"
	distances   map[string]bool // printed in an answer
	aboutMoves  map[int]bool    // the tokens of the move tables, of their uses and of the loops over them
	bounds      map[int]*bound
	// hasLooseBound is set if coordinates may be both 0 and equal to a side.
	hasLooseBound bool
	// The statements that read the input, and that are loops, with all those around them.
	reading, looping map[*syntax.Statement]bool
	answers          map[*syntax.Statement]answer
	otherNumbers     map[string]bool // printed beside the distance
	lackingANumber   []printOf
	// toGrid is the statement that reads the grid, then each that holds or calls the one before.
	toGrid      []*syntax.Statement
	dungeonLoop *syntax.Statement
}

const (
	readers = "scanf scanf_s fscanf cin getchar getc gets fgets getline input read readline readLine next nextInt nextLine nextToken " +
		"Scan Scanf Scanln Fscan Fscanf Fscanln ReadString ReadLine ReadBytes"
	pushMethods = "push push_back push_front emplace emplace_back append appendleft add addLast addFirst offer offerLast offerFirst put PushBack"
	popMethods  = "pop pop_front pop_back popleft poll pollFirst pollLast remove removeFirst removeLast"
)

func (k *facts) findRoles() {
	k.roles = roles{
		isVariable: map[string]bool{}, coordinates: map[string]bool{}, queues: map[string]bool{}, searched: map[string]bool{},
		otherNumbers: map[string]bool{}, lookedUp: map[string]bool{}, distances: map[string]bool{}, aboutMoves: map[int]bool{}, bounds: map[int]*bound{},
		reading: map[*syntax.Statement]bool{}, looping: map[*syntax.Statement]bool{}, answers: map[*syntax.Statement]answer{},
	}
	for _, i := range k.tokens {
		s := k.Tokens[i].Statement
		if k.reads(i) {
			markOutwards(k.reading, s)
		}
		if s.Kind == syntax.Loop {
			markOutwards(k.looping, s)
		}
		if found, _ := k.answerIn(i); found != nil {
			k.answers[s] = found
		}
	}
	k.findShortAnswers()
	k.findBareAnswers()
	k.findOtherNumbers()
	for _, s := range k.statements {
		if k.reading[s] && s.Kind == syntax.Function {
			markOutwards(k.reading, k.caller(s))
		}
	}
	for _, i := range k.tokens {
		if v := k.VariableAt(i); v != nil {
			k.noteRole(v, i)
		}
	}
	k.findBounds()
	k.findGridReader()
}

func (k *facts) reads(i int) bool {
	if v := k.VariableAt(i); v != nil && k.Is(i+1, ">>") {
		return strings.HasSuffix(v.Type, "fstream")
	}
	return k.Is(i, readers) && k.Is(i+1, "(") || k.Is(i, "cin") && !k.Is(i+2, "tie")
}

func markOutwards(marked map[*syntax.Statement]bool, s *syntax.Statement) {
	for ; s != nil && !marked[s]; s = s.Parent {
		marked[s] = true
	}
}

func (k *facts) noteRole(v *syntax.Variable, at int) {
	s := k.Tokens[at].Statement
	indices, next := k.Subscripts(at)
	k.isVariable[v.Name] = true
	if k.printsDistance(at) {
		k.distances[v.Name] = true
	}
	if k.Is(at-1, "in") && s.Condition.Has(at) && k.Tokens[at-2].Kind != syntax.Quoted {
		k.lookedUp[v.Name] = true
	}
	if len(indices) > 0 && k.Is(next, "=") && !k.inReadingLoop(s) {
		k.searched[v.Name] = true
	}
	if k.Is(next+1, popMethods) || len(indices) == 1 && k.Source(indices[0]) == "1:" {
		k.queues[v.Name] = true
	}
	switch {
	case k.isMoveTable(v) && at == v.Token:
		k.markMoves(span(at, v.Value.To))
	case len(indices) == 0, at == v.Token:
	case k.isMoveTable(v):
		k.markMoves(span(at-1, next))
		if loop := s.Within(syntax.Loop); loop != nil && k.Mentions(loop.Head, k.At(indices[0].From)) {
			k.markMoves(loop.Head)
		}
	case k.isEndOfQueue(indices[0]):
		k.queues[v.Name], k.queues[strings.Trim(k.Source(indices[0]), "+ ")] = true, true
	case len(indices) > 1:
		for _, index := range indices {
			k.coordinates[k.Source(index)] = k.VariableAt(index.From) != nil
		}
	}
}

func (k *facts) markMoves(s syntax.Span) {
	for i := s.From; i < s.To; i++ {
		k.aboutMoves[i] = true
	}
}

// isEndOfQueue recognises q[head++] and q[tail].
func (k *facts) isEndOfQueue(index syntax.Span) bool {
	name := strings.Trim(k.Source(index), "+ ")
	return k.stepped[name] && !k.inReadingLoop(k.Tokens[index.From].Statement)
}

// isMoveTable recognises the lists of steps by their values.
func (k *facts) isMoveTable(v *syntax.Variable) bool {
	return cached(k.moveTables, v, func() bool {
		values := k.Source(v.Value)
		lostItsSign := k.Mentions(v.Value, "1") && strings.Trim(values, "{}[](),+01 \t\r\n") == ""
		return (k.Mentions(v.Value, "-") || lostItsSign) && k.Mentions(v.Value, "0") && strings.Count(values, ",") >= 3
	})
}

// inReadingLoop reports whether a loop that reads holds a statement. The outermost, over the dungeons, does not count.
func (k *facts) inReadingLoop(s *syntax.Statement) bool {
	for loop := s.Within(syntax.Loop); loop != nil; loop = loop.Within(syntax.Loop) {
		if k.reading[loop] && loop.Within(syntax.Loop) != nil {
			return true
		}
	}
	return false
}

// isGrid reports whether an array holds what was read.
func (k *facts) isGrid(v *syntax.Variable) bool {
	return v.Rank >= 2 && (k.holdsLetters(v) || !k.searched[v.Name] && !k.queues[v.Name])
}

// printsDistance reports whether a token is a part of the number in an answer, and no index. Of several numbers it cannot tell.
func (k *facts) printsDistance(at int) bool {
	s := k.Tokens[at].Statement
	if k.answers[s] == nil || len(k.wording[0]) != 2 {
		return false
	}
	for i := s.From; i < at; i++ {
		if k.Is(i, "[") && k.Inside(i).Has(at) {
			return false
		}
	}
	return true
}

// isDistance reports whether the variable at a token counts moves.
func (k *facts) isDistance(at int) bool {
	v := k.VariableAt(at)
	if v == nil || k.coordinates[k.Source(span(at, k.afterUse(at)))] || k.queues[v.Name] {
		return false
	}
	return v.Rank == 0 && k.distances[v.Name] || v.Rank >= 2 && !k.isGrid(v)
}

// testsFor reports whether a statement's condition has a letter of the grid in it.
func (k *facts) testsFor(s *syntax.Statement, letter string) bool {
	return letter != "" && k.Mentions(s.Condition, `'`+letter+`' "`+letter+`"`)
}

func (k *facts) pushes(s *syntax.Statement) bool {
	storesEntry := k.queues[k.At(s.From)] && k.Is(s.From+1, "[") && k.Mentions(s.Head, "++")
	return storesEntry || k.Mentions(s.Head, pushMethods)
}
