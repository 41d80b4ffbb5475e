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
	tooLong       int // escapes when it should, but later
	oddlyLong     int // and by an odd number, which no route can be
	absurd        int // escapes when trapped, in more minutes than there are cells
	leaks         int // escapes when trapped, in a plausible time
	trees, onTree int // dungeons with dead ends but a single route, and mistakes on them
	lines, onLine int // bare corridors, and mistakes on them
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
	case t.leaks > 0 && t.tooLong+t.absurd == 0 && t.leaks < t.wrong && onlyShortcuts(l.smallSamples()):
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
	switch {
	case want == dungeon.Trapped && int(got) > d.Size().Cells():
		t.absurd++
	case want == dungeon.Trapped && got > 0:
		t.leaks++
	case want != dungeon.Trapped && got > want:
		t.tooLong++
		t.oddlyLong += int(got-want) % 2
	}
	if want == dungeon.Trapped {
		return
	}
	switch cells, links := reachable(d); {
	case cells == int(want)+1:
		t.lines, t.onLine = t.lines+1, t.onLine+wrong
	case links == cells-1:
		t.trees, t.onTree = t.trees+1, t.onTree+wrong
	}
}

// onlyShortcuts reports whether every answer is at most the right one, and at least
// one minute, and whether the program does admit to being trapped at times.
func onlyShortcuts(samples []sample) bool {
	admits := false
	for _, p := range samples {
		for i, got := range p.claims {
			if got != p.Answers[i] && got < 1 {
				return false
			}
			admits = admits || got == dungeon.Trapped
		}
	}
	return admits
}

// reachable counts the cells that S leads to, and the pairs of neighbours among them.
func reachable(d *dungeon.Dungeon) (cells, links int) {
	labels := oracle.Certify(d).Labels
	for p := range geometry.OpenCells(d) {
		if labels[d.Size().Index(p)] == oracle.Unreached {
			continue
		}
		cells++
		for _, move := range geometry.Moves {
			if d.Open(p.Add(move)) {
				links++
			}
		}
	}
	return cells, links / 2
}
