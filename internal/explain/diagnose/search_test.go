package diagnose

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// gave is a survey in which the program gave these answers to these pictures, in turn.
func gave(pictures []string, answers ...answer) (trials []trial) {
	for i, got := range answers {
		t := newTrial(drawn(pictures[i]))
		t.got = got
		trials = append(trials, t)
	}
	return trials
}

// afterSurvey is the lab of a program with a wrong answer, whose survey is given.
func afterSurvey(t *testing.T, p *problem.Problem, trials ...[]trial) *lab {
	l := when(func(t turn) bool { return t.Size().Cells() == 2 }, 0).labIn(t, p, drawn("SE"))
	l.surveyed = slices.Concat(trials...)
	return l
}

func TestTheNumberPrintedWhenTrappedIsNamed(t *testing.T) {
	// These have 1, 2, 2 and 3 layers, 1, 2, 3 and 4 cells to search, and 3, 4, 5 and 6 in all.
	trapped := []string{"S#E", "S.#E", ".S.#E", ".S..#E"}
	const nonsense = problem.Nonsense
	for _, c := range []struct {
		answers []answer
		want    string
	}{
		{[]answer{7, 7, 7, 7}, "infinity-printed: it gives 7 on a trapped dungeon, and the like on 3 more"},
		{[]answer{7, 7, 7}, ""},
		{[]answer{nonsense, nonsense, nonsense, nonsense}, "it gives a negative or huge number"},
		{[]answer{crashed, crashed, crashed, crashed}, ""},
		{[]answer{19, 25, 31, 37}, "infinity-printed: it gives 19"},
		{[]answer{19, 25, 31, 36}, ""},
		{[]answer{0, 1, 1, 2}, "depth-when-trapped … fits all 4 wrong answers"},
		{[]answer{2, 3, 4, 5}, "count-when-trapped … fits all 4 wrong answers"},
	} {
		says(t, probeSearch(afterSurvey(t, nil, gave(trapped, c.answers...))), c.want)
	}
}

func TestInfinityOnSomeTrappedDungeonsComesWithTheirTrait(t *testing.T) {
	f := when(func(t turn) bool { return t.right == dungeon.Trapped && t.Size().Rows == 1 }, 999)
	says(t, probeSearch(f.lab(t, drawn("S#E"))), "infinity-printed … shared-trait … R is 1")
	f = when(func(t turn) bool { return t.right == dungeon.Trapped }, 999)
	same(t, len(probeSearch(f.lab(t, drawn("S#E")))), 1)
}

func TestLongAnswersAreToldApartByTheShapesThatHaveThem(t *testing.T) {
	shape := func(picture string) func(...answer) []trial {
		return func(answers ...answer) []trial {
			return gave(slices.Repeat([]string{picture}, len(answers)), answers...)
		}
	}
	corridors, trees, rooms, nextToS := shape("S..E"), shape(".S..E"), shape("S.. ..E"), shape("SE ..")
	right := corridors(3, 3, 3, 3)
	for _, c := range []struct {
		trials [][]trial
		want   string
	}{
		{[][]trial{right, trees(3, 3), rooms(5, 5, 7, 5, 3)}, "not-shortest … right on all 6 dungeons with a single route, and all 4 wrong answers"},
		{[][]trial{right, trees(3, 4), rooms(5, 5, 7)}, "overcount … all 4 bare corridors, but too long on 1 of 2 dungeons"},
		{[][]trial{right, rooms(5, 5, 7, 4)}, ""},
		{[][]trial{right, rooms(5, 5, 7, 1)}, ""},
		{[][]trial{right[1:], rooms(5, 5, 7, 5)}, ""},
		{[][]trial{right, corridors(5), rooms(5, 5, 7)}, ""},
		{[][]trial{right, nextToS(3, 3, 3, 3)}, "answer-overwritten"},
		{[][]trial{right, nextToS(3, 3, 3), rooms(5)}, "not-shortest"},
	} {
		says(t, probeSearch(afterSurvey(t, nil, c.trials...)), c.want)
	}
}

func TestAConstantAnswerNeedsEightMistakesAndNoOtherAnswer(t *testing.T) {
	corners, pictures := flat(9, "corners = true"), slices.Repeat([]string{"S.E"}, 9)
	repeated := func(got answer, count int) []trial { return gave(pictures, slices.Repeat([]answer{got}, count)...) }
	says(t, probeConstant(afterSurvey(t, corners, repeated(5, 8))), "it gives 5 on all 8 dungeons tried")
	says(t, probeConstant(afterSurvey(t, corners, repeated(problem.Nonsense, 8))), "it gives a negative or huge number on all 8")
	says(t, probeConstant(afterSurvey(t, corners, repeated(5, 7))), "")
	says(t, probeConstant(afterSurvey(t, corners, repeated(5, 8), repeated(2, 1))), "")
	says(t, probeConstant(afterSurvey(t, corners, repeated(crashed, 8))), "")
	says(t, probeConstant(afterSurvey(t, nil, repeated(5, 8))), "")
}
