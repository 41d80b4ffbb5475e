package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A capacity bug starts at some value of one measure: a side, the answer,
// the cells searched or the widest layer. The measures tend to grow together, so
// each experiment bisects one and then has a control that rules out the others. A
// threshold is the cause only if the failure at hand lies beyond it.

const (
	// Below these, a failure that needs room for its shape would pass for a threshold.
	leastSide    = 8
	leastMeasure = 24
)

func probeThresholds(l *lab) Findings {
	if len(l.test.Dungeons) != 1 || l.run.Verdict.IsCost() {
		return nil
	}
	findings := l.first(probeSide, probeSizedForThirty)
	if findings == nil && reached(l.proof()) >= leastMeasure && l.isRightWhenSmall() {
		findings = l.first(probeSentinel, probeAnswer, probeSearched, probeLayer)
	}
	return findings
}

func (l *lab) proof() *oracle.Certificate { return oracle.Certify(l.test.Dungeons[0]) }

// box is the size in which a threshold is looked for.
func (l *lab) box() dungeon.Size {
	if side := l.test.Dungeons[0].Size().LongestSide(); l.problem.IsDungeonMaster() && side > dungeon.JudgeSide {
		return l.cube(side)
	}
	return l.largest()
}

// isRightWhenSmall rules out the bugs that need no size at all.
func (l *lab) isRightWhenSmall() bool {
	return l.passesAll(l.generate(plan.JudgeDungeons, gen.Options{MaxSide: 3}))
}

// probeSentinel looks for one answer that is wrong between two that are right.
func probeSentinel(l *lab) Findings {
	box, minutes := l.box(), len(l.proof().Layers())-1
	if minutes < leastMeasure || minutes >= l.longestCorridor(box) {
		return nil
	}
	falselyTrapped := l.test.Answers[0] != dungeon.Trapped && slices.Contains(l.run.Claims(), dungeon.Trapped)
	if falselyTrapped && !l.passes(l.corridor(box, minutes)) && l.passes(l.corridor(box, minutes-1), l.corridor(box, minutes+1)) {
		return found("sentinel", mistake.SmallInfinity,
			`it is right on routes of %s and %s minutes, but says "Trapped!" on one of %s`,
			comma(minutes-1), comma(minutes+1), comma(minutes))
	}
	return nil
}

func probeAnswer(l *lab) Findings {
	box, seen := l.box(), len(l.proof().Layers())-1
	build := func(minutes int) []*dungeon.Dungeon { return []*dungeon.Dungeon{l.corridor(box, minutes)} }
	longest := l.longestCorridor(box)
	if seen < leastMeasure || !l.passesAll(build(leastMeasure-1)) {
		return nil
	}
	// A corridor as long as the failing search was deep must fail too, and so must the longest.
	if l.passesAll(build(seen)) || l.passesAll(build(longest)) {
		return nil
	}
	first := l.firstFailing(leastMeasure-1, min(seen, longest), build)
	// A corridor also counts cells searched. A blob has twice as many, and a short answer.
	control := l.blob(box, min(2*first, box.Cells()))
	if int(oracle.Certify(control).Answer()) < first && !l.passes(control) {
		return nil
	}
	advice := "look for a number or a type that is too small for that distance"
	if l.run.Stopped != "" {
		advice = "look for a small array, or a recursion that goes too deep"
	}
	return found("answer-threshold", mistake.SmallNumber,
		"it is right up to %s minutes, and wrong from %s", comma(first-1), comma(first)).or(mistake.SmallInfinity, mistake.NarrowType, mistake.SmallArray).
		seeing("it fails on routes of "+comma(first)+" moves or more", advice)
}

func probeSearched(l *lab) Findings {
	box, seen := l.box(), reached(l.proof())
	all := box.Cells()
	// An overrun may be harmless in one shape and not in another, so a nearly full search also tries its own.
	build := func(cells int) []*dungeon.Dungeon {
		if seen < all*9/10 {
			return []*dungeon.Dungeon{l.blob(box, cells)}
		}
		return []*dungeon.Dungeon{l.blob(box, cells), l.fitted(nearest(l.test.Dungeons[0], cells))}
	}
	// A search queues up to a layer more than it needs.
	most := min(all, seen+seen/4)
	if !l.passesAll(build(leastMeasure-1)) || l.passesAll(build(most)) {
		return nil
	}
	first := l.firstFailing(leastMeasure-1, most, build)
	searched := geometry.CountOpen(build(first)[0]) // with any route to a corner
	// A blob's layers widen until it fills half the cube. Up to there, the control is a corridor.
	if first < all*6/10 && l.passes(l.corridor(box, min(searched+searched/8, l.longestCorridor(box)))) {
		return nil
	}
	if stackOverflow().MatchString(l.run.Detail) {
		return found("searched-threshold", mistake.DeepRecursion, "its stack overflows when %s cells have to be searched, and not with fewer", comma(searched))
	}
	return found("searched-threshold", mistake.SmallQueue,
		"it is right when %s cells have to be searched, and wrong at %s", comma(searched-1), comma(searched)).or(mistake.SmallArray, mistake.SmallNumber).
		seeing("it fails when about "+comma(searched)+" cells are searched", "look for an array or a limit that is too small")
}

func probeLayer(l *lab) Findings {
	box, seen := l.box(), slices.Max(l.proof().Layers())
	if seen < leastMeasure || !l.passes(l.corridor(box, l.longestCorridor(box))) {
		return nil
	}
	trees := append(l.widestTrees(box), newTree(l.test.Dungeons[0]))
	build := func(width int) []*dungeon.Dungeon { return thinned(trees, width) }
	widest := max(len(trees[0].tips), seen)
	if !l.passesAll(build(leastMeasure - 1)) {
		return nil
	}
	if !l.passesAll(build(widest)) {
		// The tips need not be the widest layer of a thinned tree.
		held := 0
		for _, d := range build(l.firstFailing(leastMeasure-1, widest, build)) {
			held = max(held, slices.Max(oracle.Certify(d).Layers()))
		}
		if held > 2*seen {
			return nil
		}
		seen = min(seen, held)
	} else if seen < widest/2 || !l.passesHard(box) {
		// Only a ring that is nearly large enough can pass every thinned tree.
		return nil
	}
	// What a queue loses need not matter, so the first failure does not give its size.
	return found("layer-threshold", mistake.SmallQueue,
		"it fails when a layer of the search has %s cells, but is right on thinner trees and on a corridor of %s",
		comma(seen), comma(l.longestCorridor(box)))
}
