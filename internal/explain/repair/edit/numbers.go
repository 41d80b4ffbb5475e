package edit

// The slips of a number that is printed beside the distance, such as that of the case.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// findOtherNumbers notes the variables that are printed where the problem has such a number.
func (k *facts) findOtherNumbers() {
	for s, a := range k.answers {
		template := when(slices.Equal(a, k.wording[0]), k.posed.Escaped, k.posed.Trapped)
		placeholders := slices.DeleteFunc(slices.Clone(template), func(piece problem.Piece) bool { return piece.Name == "" })
		numbers := k.numbersIn(k.textOf(s), ", <<")
		for n, number := range numbers[:min(len(numbers), len(placeholders))] {
			if !placeholders[n:n+1].Has("moves", "cells", "between") {
				k.otherNumbers[strings.Trim(number, "+ ")] = true
			}
		}
	}
}

// setsOtherNumber is true of such a variable where it is printed, and of the value that it counts from.
func (k *facts) setsOtherNumber(at int) bool {
	if v := k.subject[at]; v != nil && k.stepped[v.Name] {
		return k.otherNumbers[v.Name]
	}
	return k.answers[k.Tokens[at].Statement] != nil && k.otherNumbers[k.At(at)] && !k.Is(at-1, "[")
}

// restartedCounter declares the counter of the cases before the loop over them.
func restartedCounter(p *proposer, v *syntax.Variable) {
	s, loop := p.Tokens[v.Token].Statement, p.dungeonLoop
	if !p.otherNumbers[v.Name] || loop == nil || !inBlock(s) || holder(s) != loop || v.Value.Len() == 0 {
		return
	}
	code, removal := p.code(s), p.remove(s)
	if declarator := span(v.Token, v.Value.To); p.Find(s.Head, ",") >= 0 {
		code, removal = v.Type+" "+p.Source(declarator), p.cutBack(span(v.Token-1, declarator.To))
		if p.Is(declarator.To, ",") {
			removal = p.cut(v.Token, declarator.To+1)
		}
	}
	p.add(mistake.OtherNumber, plain, v.Token, "move "+quote(code)+" before the loop", p.insert(place{loop, false}, code), removal)
}
