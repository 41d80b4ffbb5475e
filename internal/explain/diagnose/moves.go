package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// Moves are tried deep inside a cube of rock, where bounds play no part. They are tried
// from two places, since a mistyped coordinate has no effect where all three are equal.
func (s space) centre() dungeon.Point    { return s.point(4, 4, 4) }
func (s space) offCentre() dungeon.Point { return s.point(3, 4, 5) }

// probeSameRow finds a scan that takes one letter from each row. The controls make the same
// moves along a row, with one more that puts S and E in different rows.
func probeSameRow(l *lab) Findings {
	if l.problem.Letters.Start == "" || l.problem.Letters.Exit == "" {
		return nil
	}
	south, roomyCube, offCentre := geometry.Moves[2], l.roomyCube(), l.offCentre()
	var inOneRow, controls []*dungeon.Dungeon
	for _, move := range geometry.Moves[4:] {
		inOneRow = append(inOneRow, straight(roomyCube, offCentre, move, 1), straight(roomyCube, offCentre, move, 2))
		corner := along(offCentre, move, 2)
		controls = append(controls, carve(roomyCube, offCentre, offCentre.Add(move), corner, corner.Add(south)),
			carve(roomyCube, offCentre.Add(south), offCentre, offCentre.Add(move), corner))
	}
	trials := l.trials(inOneRow)
	if len(trials) < len(inOneRow) || !all(trials, trial.isWrong) || !l.allRight(controls...) {
		return nil
	}
	return found("one-letter-a-row", mistake.MissedExit, "it is wrong when S and E are in one row, and right on the same moves when they are not")
}

// probeMoves walks a straight corridor in each direction.
func probeMoves(l *lab) Findings {
	const shapes = 3
	roomyCube := l.roomyCube()
	corridors := func(from dungeon.Point) (file []*dungeon.Dungeon) {
		for _, move := range l.moves() {
			step := straight(roomyCube, from, move, 1)
			file = append(file, step, straight(roomyCube, from, move, 2), opened(step, along(from, move, -1), along(from, move, 2)))
		}
		return file
	}
	got := l.answers(corridors(l.centre())...)
	var wrong, missing []dungeon.Point
	var example []dungeon.Answer
	for i, move := range l.moves() {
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
	case wrong == nil || slices.Contains(got, unknown) || !slices.Equal(got, l.answers(corridors(l.offCentre())...)):
		return nil
	case len(missing) == len(l.moves()):
		return found("exit-blocked", mistake.ExitBlocked, `it says "Trapped!" even when E is next to S, in each of the six directions`).
			seeing("it does not reach E, even from the next cell", "check the test for a free cell, and the test for E")
	case len(wrong) == len(l.moves()):
		return l.describeMiscount(slices.Collect(slices.Chunk(got, shapes)))
	case missing != nil:
		return l.describeMissing(missing)
	}
	return found("one-direction", mistake.Unknown,
		"it goes wrong when it moves %s: straight corridors of 1 and 2 moves %s give %s. It is right when it moves any other way",
		list(wrong, "or", nameStep), explainStep(wrong[len(wrong)-1]), list(example, "and", l.spell)).or(mistake.Moves, mistake.WrongJump).
		seeing("it goes wrong when it moves "+list(wrong, "or", nameStep), "compare the code for that move with the others")
}

// describeMiscount takes the answers for each direction. A missing move does not hide a wrong count in the others.
func (l *lab) describeMiscount(byDirection [][]dungeon.Answer) Findings {
	made := where(byDirection, func(answers []dungeon.Answer) bool { return answers[0] != dungeon.Trapped })
	if 2*len(made) <= len(byDirection) || min(made[0][0], made[0][1]) < 0 {
		return nil
	}
	if !all(made, func(answers []dungeon.Answer) bool { return slices.Equal(answers, made[0]) }) {
		return nil
	}
	return found("miscounts", mistake.Count, "straight corridors of 1 and 2 moves give %s, in every direction in which it finds E",
		list(made[0][:2], "and", l.spell)).avoiding(anyLength)
}

// describeMissing also looks for the moves that have taken the place of the missing ones.
func (l *lab) describeMissing(missing []dungeon.Point) Findings {
	never := "it never moves " + list(missing, "or", explainStep)
	if extra, _ := l.extraMoves(); extra != nil {
		return found("mistyped-move", mistake.Moves, "%s, but it does go %s in one step", never, listSteps(extra)).saying("the move " + list(missing, "or", explainStep) + " is mistyped")
	}
	id := "missing-moves"
	if len(missing) == 1 {
		id = "no-" + nameStep(missing[0])
	} else if slices.Equal(missing, geometry.Moves[:2]) {
		id = "flat-moves"
	}
	made := where(l.moves(), func(move dungeon.Point) bool { return !slices.Contains(missing, move) })
	text := never + ", though it makes the other moves"
	if len(made) < len(missing) {
		text = "it only ever moves " + list(made, "or", explainStep)
	}
	findings := found(id, mistake.Moves, "%s", text).saying(never)
	// Rows or levels that are one object make a neighbour along that axis look visited, both ways.
	if all(missing, func(move dungeon.Point) bool { return move.Col == 0 && slices.Contains(missing, geometry.Negate(move)) }) {
		return findings.or(mistake.SharedRows)
	}
	return findings
}

// probeExtraMoves walls S in, with E just behind the wall.
func probeExtraMoves(l *lab) Findings {
	const diagonals, diagonalsInALevel = 20, 4
	extra, throughRock := l.extraMoves()
	if extra != nil {
		id := "illegal-move"
		if len(extra) == diagonals {
			id = "all-26-moves"
		} else if len(extra) == diagonalsInALevel && !slices.ContainsFunc(extra, func(p dungeon.Point) bool { return p.Level != 0 }) {
			id = "diagonal-moves"
		}
		return found(id, mistake.Moves, "it goes %s in one step, which is none of the six moves", listSteps(extra)).saying("it can go " + listSteps(extra) + " in one step")
	}
	if throughRock == nil {
		return nil
	}
	id := "through-rock"
	if slices.Equal(throughRock, geometry.Moves[:2]) {
		id = "climbs-rock"
	}
	return found(id, mistake.RockTest, "it walks through a cell of rock to reach E when it moves %s", list(throughRock, "or", nameStep))
}

// extraMoves returns the diagonals and jumps that take the program one minute, and the moves that it makes through rock.
func (l *lab) extraMoves() (extra, throughRock []dungeon.Point) {
	if l.problem.Reachable {
		return nil, nil
	}
	roomyCube := l.roomyCube()
	var steps []dungeon.Point
	for _, move := range l.moves() {
		steps = append(steps, along(move, move, 1))
	}
	for p := range geometry.Cells(l.cube(3)) {
		if step := p.Add(l.point(-1, -1, -1)); step.Distance(dungeon.Point{}) > 1 {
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
	got := leaps(l.centre())
	if !slices.Contains(got, 1) && !slices.Contains(got, 2) {
		return nil, nil
	}
	// The control rules out a program that prints the same number whenever it is trapped.
	again, control := leaps(l.offCentre()), l.answerAfter(carve(roomyCube, l.centre(), l.point(1, 7, 2)))
	for i, step := range steps {
		switch {
		case got[i] != again[i] || got[i] == control:
		case got[i] == 1:
			extra = append(extra, step)
		case got[i] == 2 && i < len(l.moves()):
			throughRock = append(throughRock, l.moves()[i])
		}
	}
	return extra, throughRock
}

// neverMakes holds the controls for a move that seems to be missing. It must fail in a dungeon of two cells,
// where no array is too small, and after other moves, where a negative count is not taken for "Trapped!".
func (l *lab) neverMakes(move dungeon.Point) bool {
	start := point(max(0, -move.Level), max(0, -move.Row), max(0, -move.Col))
	far := start.Add(start).Add(move)
	file := []*dungeon.Dungeon{l.padded(straight(geometry.SizeOf([3]int{far.Level + 1, far.Row + 1, far.Col + 1}), start, move, 1))}
	// A mistyped move may cut one of the two corners.
	centre, sideways := l.centre(), point(move.Col, move.Level, move.Row)
	if l.problem.Flat() {
		sideways = point(0, move.Col, move.Row)
	}
	for _, side := range []int{1, -1} {
		file = append(file, carve(l.roomyCube(), along(centre, sideways, 2*side), along(centre, sideways, side), centre, centre.Add(move)))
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
