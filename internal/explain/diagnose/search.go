package diagnose

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// Some bugs depend on the order in which a program lists its moves, so no model
// matches them answer for answer. They still leave a pattern in the mistakes.

// A tally counts a program's mistakes by their sort.
type tally struct {
	wrong         int
	tooLong       int  // escapes when it should, but later
	oddlyLong     int  // and by an odd number, which no route can be
	absurd        int  // escapes when trapped, in more minutes than there are cells
	leaks         int  // escapes when trapped, in a plausible time
	trees, onTree int  // dungeons with dead ends but a single route, and mistakes on them
	noRoute       int  // wrong answers below one minute, "Trapped!" among them
	admits        bool // it does say "Trapped!" at times
	lines, onLine int  // bare corridors, and mistakes on them
}

func probeSearch(l *lab) []result.Note {
	if l.run.Verdict != verdict.WA {
		return nil
	}
	var t tally
	for _, p := range l.smallSamples() {
		if len(p.claims) != len(p.Answers) {
			return nil
		}
		for i, d := range p.Dungeons {
			t.add(d, p.Answers[i], p.claims[i])
		}
	}
	switch {
	case t.wrong < leastSharedMistakes:
		return nil
	case t.tooLong == t.wrong && t.oddlyLong == 0 && t.onTree+t.onLine == 0:
		return found("not-shortest", "it finds a route, but not the shortest",
			"it finds a route, but not the shortest, as DFS, a stack or a greedy search does: it was right on all %d dungeons "+
				"with a single route, and all %d wrong answers were too long. Search breadth first", t.trees+t.lines, t.wrong)
	case t.tooLong == t.wrong && t.onTree > 0 && t.onLine == 0:
		return found("overcount", "it counts cells that are not on the route",
			"it counts cells that are not on the route: it was right on all %d bare corridors, but too long on %d of %d "+
				"dungeons with one route and dead ends. Store the minutes with each queued cell", t.lines, t.onTree, t.trees)
	case t.leaks > 0 && t.tooLong+t.absurd == 0 && t.leaks < t.wrong && t.noRoute == 0 && t.admits:
		return found("illegal-move", "it takes a move that is not allowed",
			"it takes a move that is not allowed (through rock, across a corner or off an edge): all %d wrong answers "+
				"were too short, or escapes from trapped dungeons", t.wrong)
	}
	return nil
}

// probeInfinity needs no more evidence than the failure at hand: no search counts that far.
func probeInfinity(l *lab) []result.Note {
	claims, i := verdict.Claims(l.run.Stdout), l.run.Index
	cells := l.test.Dungeons[i].Size().Cells()
	if l.run.Verdict == verdict.WA && len(claims) == len(l.test.Answers) && l.test.Answers[i] == dungeon.Trapped && int(claims[i]) > 6*cells {
		return found("infinity-printed", `a "not reached" value is printed`,
			`it gives %s minutes for a trapped dungeon of %d cells: a "not reached" or uninitialised distance gets into the answer`,
			comma(int(claims[i])), cells)
	}
	return nil
}

func (t *tally) add(d *dungeon.Dungeon, want, got dungeon.Answer) {
	wrong := 0
	if got != want {
		wrong = 1
	}
	t.wrong += wrong
	t.admits = t.admits || got == dungeon.Trapped
	switch {
	case got < 1:
		t.noRoute += wrong
	case want == dungeon.Trapped && int(got) > d.Size().Cells():
		t.absurd++
	case want == dungeon.Trapped:
		t.leaks++
	case got > want:
		t.tooLong++
		t.oddlyLong += int(got-want) % 2
	}
	switch proof := oracle.Certify(d); {
	case want == dungeon.Trapped:
	case reached(proof) == int(want)+1:
		t.lines, t.onLine = t.lines+1, t.onLine+wrong
	case links(d, proof) == reached(proof)-1:
		t.trees, t.onTree = t.trees+1, t.onTree+wrong
	}
}

// links counts the pairs of neighbours among the cells that S leads to.
func links(d *dungeon.Dungeon, proof *oracle.Certificate) (count int) {
	for p := range geometry.OpenCells(d) {
		for _, move := range geometry.Moves {
			if proof.Labels[d.Size().Index(p)] != oracle.Unreached && d.Open(p.Add(move)) {
				count++
			}
		}
	}
	return count / 2
}
