package diagnose

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// moving is a search with these moves.
func moving(moves ...dungeon.Point) fault {
	return func(t turn) answer {
		minutes := map[dungeon.Point]answer{t.Start(): 0}
		for queue := []dungeon.Point{t.Start()}; len(queue) > 0; queue = queue[1:] {
			if queue[0] == t.Exit() {
				return minutes[t.Exit()]
			}
			for _, move := range moves {
				if _, seen := minutes[queue[0].Add(move)]; !seen && t.Open(queue[0].Add(move)) {
					minutes[queue[0].Add(move)], queue = minutes[queue[0]]+1, append(queue, queue[0].Add(move))
				}
			}
		}
		return dungeon.Trapped
	}
}

func TestOneLetterARowNeedsEveryRowWrongAndTheControlsRight(t *testing.T) {
	inOneRow := func(t turn) bool { return t.Start().Level == t.Exit().Level && t.Start().Row == t.Exit().Row }
	says(t, probeSameRow(when(inOneRow, dungeon.Trapped).lab(t, drawn("SE"))), "one-letter-a-row")
	says(t, probeSameRow(when(inOneRow, unknown).lab(t, drawn("SE"))), "")
	says(t, probeSameRow(when(func(t turn) bool { return t.right == 1 }, dungeon.Trapped).lab(t, drawn("SE"))), "")
	says(t, probeSameRow(always(dungeon.Trapped).lab(t, drawn("SE"))), "")
}

func TestTheShorterListOfMovesIsTold(t *testing.T) {
	for made, want := range map[int]string{
		2: "missing-moves: it only ever moves up (level +1) or down (level -1);",
		3: "missing-moves: it never moves north (row -1), east (column +1) or west (column -1), though it makes the other moves",
		5: "no-west: it never moves west (column -1), though",
		6: "",
	} {
		says(t, probeMoves(moving(geometry.Moves[:made]...).lab(t, drawn("SE"))), want)
	}
}

func TestAMoveIsNotMissingIfItIsMadeAfterTwoOthers(t *testing.T) {
	east := geometry.Moves[4]
	for least, want := range map[answer]bool{3: false, 4: true} {
		same(t, when(func(t turn) bool { return t.right < least }, dungeon.Trapped).lab(t, drawn("SE")).neverMakes(east), want)
	}
}

func TestAMiscountIsAlikeInMostDirections(t *testing.T) {
	trapped := []answer{dungeon.Trapped, dungeon.Trapped}
	for _, c := range []struct {
		answers []answer
		made    int
		want    string
	}{
		{[]answer{0, 1}, 4, "straight corridors of 1 and 2 moves give 0 and 1"},
		{[]answer{0, 1}, 3, ""},
		{[]answer{2, crashed}, 6, ""},
	} {
		byDirection := slices.Concat(slices.Repeat([][]answer{c.answers}, c.made), slices.Repeat([][]answer{trapped}, 6-c.made))
		says(t, fault(never).lab(t, drawn("SE")).describeMiscount(byDirection), c.want)
	}
}

func TestTwoExtraMovesAreBothNamed(t *testing.T) {
	f := moving(append(geometry.Moves[:], point(0, 0, 2), point(0, 1, 1))...)
	says(t, probeExtraMoves(f.lab(t, drawn("SE"))), "it goes (column +2) or (row +1, column +1) in one step")
}

func TestASearchThatIgnoresRockIsNotSaidToMoveDiagonally(t *testing.T) {
	direct := fault(func(t turn) answer { return answer(t.Start().Distance(t.Exit())) })
	extra, throughRock := direct.lab(t, drawn("SE")).extraMoves()
	same(t, []int{len(extra), len(throughRock)}, []int{0, 6})
}
