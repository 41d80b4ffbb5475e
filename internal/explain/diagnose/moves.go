package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Moves are tried deep inside a cube of rock, where bounds play no part. They are tried
// from two places, since a mistyped coordinate has no effect where all three are equal.
var centre, offCentre = point(4, 4, 4), point(3, 4, 5)

// probeMoves walks a straight corridor in each of the six directions.
func probeMoves(l *lab) []result.Note {
	const shapes = 3
	corridors := func(from dungeon.Point) (file []*dungeon.Dungeon) {
		for _, move := range geometry.Moves {
			step := straight(roomyCube, from, move, 1)
			file = append(file, step, straight(roomyCube, from, move, 2), opened(step, along(from, move, -1), along(from, move, 2)))
		}
		return file
	}
	got := l.answers(corridors(centre)...)
	var wrong, missing []dungeon.Point
	var example []dungeon.Answer
	for i, move := range geometry.Moves {
		answers := got[i*shapes:][:shapes]
		if answers[0] == 1 && answers[1] == 2 {
			continue
		}
		wrong, example = append(wrong, move), answers[:2]
		if answers[0] == dungeon.Trapped && answers[1] != 2 && answers[2] != 1 && l.neverMakes(move) {
			missing = append(missing, move)
		}
	}
	switch {
	case wrong == nil || slices.Contains(got, unknown) || !slices.Equal(got, l.answers(corridors(offCentre)...)):
		return nil
	case len(missing) == len(geometry.Moves):
		return guess(found("exit-blocked", "it never reaches E", `it says "Trapped!" even when E is next to S, in each of the six directions`),
			"the test for a free cell rejects E or every cell, or the arrival at E is not noticed")
	case len(wrong) == len(geometry.Moves):
		if min(got[0], got[1]) < 0 || !slices.Equal(got, slices.Repeat(got[:shapes], len(wrong))) {
			return nil
		}
		return guess(found("miscounts", "it miscounts the minutes", "straight corridors of 1 and 2 moves give %s, in every direction", list(example, "and", spell)),
			"the count does not start at 0, or does not grow by 1 a move")
	case missing != nil:
		return l.describeMissing(missing)
	}
	hint := "the code for that move differs from the others in an index, a test or the minutes that it adds"
	if len(wrong) > 2 {
		hint = "the loop over the moves is left early, as by a break in place of a continue"
	}
	return guess(found("one-direction", "it goes wrong in some directions only",
		"it goes wrong when it moves %s: straight corridors of 1 and 2 moves %s give %s. It is right when it moves any other way",
		list(wrong, "or", nameStep), explainStep(wrong[len(wrong)-1]), list(example, "and", spell)), hint)
}

// describeMissing also looks for the moves that have taken the place of the missing ones.
func (l *lab) describeMissing(missing []dungeon.Point) []result.Note {
	never := "it never moves " + list(missing, "or", explainStep)
	if extra, _ := l.extraMoves(); extra != nil {
		return guess(found("mistyped-move", "a move is mistyped", "%s, but it does go %s in one step", never, listSteps(extra)),
			"an entry in the table of moves is wrong")
	}
	id := "missing-moves"
	if len(missing) == 1 {
		id = "no-" + nameStep(missing[0])
	} else if slices.Equal(missing, geometry.Moves[:2]) {
		id = "flat-moves"
	}
	made := where(geometry.Moves[:], func(move dungeon.Point) bool { return !slices.Contains(missing, move) })
	text := never + ", though it makes the other moves"
	if len(made) < len(missing) {
		text = "it only ever moves " + list(made, "or", explainStep)
	}
	hint := "an entry in the table of moves is wrong or missing, or the loop over it is too short"
	// Rows or levels that are one object make a neighbour along that axis look visited, both ways.
	if all(missing, func(move dungeon.Point) bool {
		return move.Col == 0 && slices.Contains(missing, geometry.Negate(move))
	}) {
		hint = "the table of moves or the loop over it leaves them out, or those neighbours share one mark, as with [[0] * C] * R in Python"
	}
	return guess(found(id, "it never moves "+list(missing, "or", nameStep), "%s", text), hint)
}

// probeExtraMoves walls S in, with E just behind the wall.
func probeExtraMoves(l *lab) []result.Note {
	const diagonals, diagonalsInALevel = 20, 4
	extra, throughRock := l.extraMoves()
	if extra != nil {
		id := "illegal-move"
		if len(extra) == diagonals {
			id = "all-26-moves"
		} else if len(extra) == diagonalsInALevel && !slices.ContainsFunc(extra, func(p dungeon.Point) bool { return p.Level != 0 }) {
			id = "diagonal-moves"
		}
		return guess(found(id, "it takes a move that is not allowed", "it goes %s in one step, which is none of the six moves", listSteps(extra)),
			"the table of moves has a wrong or extra entry, or the loop over it runs past its end")
	}
	if throughRock == nil {
		return nil
	}
	id := "through-rock"
	if slices.Equal(throughRock, geometry.Moves[:2]) {
		id = "climbs-rock"
	}
	return guess(found(id, "it walks through rock", "it walks through a cell of rock to reach E when it moves %s", list(throughRock, "or", nameStep)),
		"the test for rock is missing there, or looks at another cell")
}

// extraMoves returns the diagonals and jumps that take the program one minute, and the moves that it makes through rock.
func (l *lab) extraMoves() (extra, throughRock []dungeon.Point) {
	var steps []dungeon.Point
	for _, move := range geometry.Moves {
		steps = append(steps, along(move, move, 1))
	}
	for p := range geometry.Cells(geometry.Cube(3)) {
		if step := p.Add(point(-1, -1, -1)); step.Distance(dungeon.Point{}) > 1 {
			steps = append(steps, step)
		}
	}
	leaps := func(from dungeon.Point) []dungeon.Answer {
		var file []*dungeon.Dungeon
		for _, step := range steps {
			file = append(file, carve(roomyCube, from, from.Add(step)))
		}
		return l.answers(file...)
	}
	got := leaps(centre)
	if !slices.Contains(got, 1) && !slices.Contains(got, 2) {
		return nil, nil
	}
	// The control rules out a program that prints the same number whenever it is trapped.
	again, control := leaps(offCentre), l.answerAfter(carve(roomyCube, centre, point(1, 7, 2)))
	for i, step := range steps {
		switch {
		case got[i] != again[i] || got[i] == control:
		case got[i] == 1:
			extra = append(extra, step)
		case got[i] == 2 && i < len(geometry.Moves):
			throughRock = append(throughRock, geometry.Moves[i])
		}
	}
	return extra, throughRock
}

// neverMakes holds the controls for a move that seems to be missing. It must fail in a dungeon of two cells,
// where no array is too small, and after other moves, where a negative count is not taken for "Trapped!".
func (l *lab) neverMakes(move dungeon.Point) bool {
	start := point(max(0, -move.Level), max(0, -move.Row), max(0, -move.Col))
	far := start.Add(start).Add(move)
	file := []*dungeon.Dungeon{straight(geometry.SizeOf([3]int{far.Level + 1, far.Row + 1, far.Col + 1}), start, move, 1)}
	// A mistyped move may cut one of the two corners.
	sideways := point(move.Col, move.Level, move.Row)
	for _, side := range []int{1, -1} {
		file = append(file, carve(roomyCube, along(centre, sideways, 2*side), along(centre, sideways, side), centre, centre.Add(move)))
	}
	got := l.answers(file...)
	return got[0] != 1 && slices.Contains(got[1:], dungeon.Trapped)
}

func nameStep(move dungeon.Point) string { return geometry.Direction(dungeon.Point{}, move) }

// explainStep adds what a move does to the indices, as in "west (column -1)".
func explainStep(move dungeon.Point) string { return nameStep(move) + " " + spellStep(move) }

func spellStep(step dungeon.Point) string {
	var changes []string
	for axis, change := range geometry.Coords(step) {
		if change != 0 {
			changes = append(changes, fmt.Sprintf("%s %+d", axisNames[axis], change))
		}
	}
	return "(" + strings.Join(changes, ", ") + ")"
}

func listSteps(steps []dungeon.Point) string {
	if len(steps) > 2 {
		return fmt.Sprintf("%s or %d other such ways", spellStep(steps[0]), len(steps)-1)
	}
	return list(steps, "or", spellStep)
}
