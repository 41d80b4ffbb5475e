package repair

import (
	"cmp"
	"math"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/sift"
)

// Costs that weigh a second fault against a rarer slip. They are on the scale of [edit.Candidate].
const (
	followCost  = 1.5 // of leaving a version's own edits for a lead; it is not passed on
	stepCost    = 0.3 // of any lead, besides a quarter of its edit's cost
	brokenCost  = 0.5 // of a lead that spoils some answers
	detourCost  = 0.7 // for each lead of the same version that was followed before
	settledCost = 3   // of a version's own edits, once a certain lead is confirmed; half that for any other
	likelyCost  = 1   // below it, an edit mends what is suspected or seldom right
	usualCost   = 2   // up to it, an edit is a common slip
)

// mostSteps is far above the faults of any program that is worth mending.
const mostSteps = 8

// A version is the source after some steps.
type version struct {
	text    string
	parent  *version
	attempt sift.Attempt // the step from the parent
	depth   int
	cost    float64 // of the steps

	check   *Check   // once it is verified
	failure *Failure // once it is followed
	sifter  Sifter
	// leads are yet to be followed, and followed have been.
	leads, followed []*version

	needless bool   // the fix passes without this step
	pruned   string // the text of a fix without its needless steps
}

func (v *version) after(a sift.Attempt) *version {
	return &version{text: edit.Apply(v.text, a.Edits), parent: v, attempt: a, depth: v.depth + 1}
}

func (v *version) steps() []Step {
	if v.parent == nil {
		return nil
	}
	if v.needless {
		return v.parent.steps()
	}
	return append(v.parent.steps(), Step{v.parent.text, v.text, v.attempt.Mistake, v.attempt.Change, v.isCertain()})
}

// isLead reports whether a step mends some failures, but not all.
func (v *version) isLead() bool {
	if v.depth >= mostSteps {
		return false
	}
	if !v.attempt.Promising {
		return true
	}
	if v.check == nil || v.check.Failed == nil {
		return false
	}
	// Another fault may fail the first test, even one that only the optimiser of an ordinary build brings out.
	return v.check.PassedFirst || v.isCertain() || v.attempt.Evident || v.attempt.Mended > 0
}

// isCertain reports whether a step undoes a mistake that a probe has seen for itself, and spoils nothing.
func (v *version) isCertain() bool {
	undoes := func(f diagnose.Finding) bool {
		return f.Certain && f.Workaround != nil && f.PointsTo(v.attempt.Mistake)
	}
	return v.attempt.Broken == 0 && slices.ContainsFunc(v.parent.failure.Findings, undoes)
}

// isLikely reports whether a step mends what is suspected or seldom right, and does more good than chance would.
func (v *version) isLikely() bool {
	const leastGain = 3
	return v.attempt.Cost < likelyCost && (v.gain() >= leastGain || v.passedUnscreened())
}

// passedUnscreened reports whether a step had a build of its own, which passed the failing input.
func (v *version) passedUnscreened() bool {
	return v.attempt.Promising && !v.attempt.Flawless && v.check.PassedFirst
}

// gain is how much better than its parent a version does on the screens.
func (v *version) gain() float64 {
	const flaw = 20 // a flaw of the form spoils most answers of a screen
	// A step that reaches more answers may bring an old flaw to light.
	return float64(v.attempt.Mended - 3*v.attempt.Broken + flaw*max(v.attempt.Tidied, 0))
}

// isSuspected reports whether a step undoes a mistake that the probes point to.
func (v *version) isSuspected() bool {
	return !v.attempt.Mistake.IsSlip() && slices.Contains(v.parent.failure.Findings.Suspects(), v.attempt.Mistake)
}

// isConfirmed reports whether every step up to v may be shown without a complete fix to vouch for it.
func (v *version) isConfirmed() bool {
	if v.parent == nil {
		return true
	}
	a, before := v.attempt, v.parent.failure.Findings.Causes()
	switch {
	case a.Broken > 0 || !v.parent.isConfirmed():
		return false
	case v.isCertain() && a.Tidied > 0:
		return true
	case len(before) > 0 && slices.ContainsFunc(v.failure.Findings, func(f diagnose.Finding) bool { return f.ID == before[0].ID }):
		return false // the probes still see what they saw
	case a.Flawless && a.Mended > 0 && a.Cost < usualCost:
		return len(v.failure.Findings.Causes()) > 0 // what remains is another fault
	}
	return v.isCertain() || v.check.PassedFirst && v.isSuspected()
}

func compareVersions(a, b *version) int { return cmp.Compare(a.nextCost(), b.nextCost()) }

// nextCost is the cost of the next thing to try from this version, with that of the steps to it.
func (v *version) nextCost() float64 { return v.cost + min(v.sifter.NextCost(), v.leadCost()) }

// leadCost is the cost of following the best lead, or infinity.
func (v *version) leadCost() float64 {
	if len(v.leads) == 0 {
		return math.Inf(1)
	}
	best := v.bestLead()
	if isSure := best.isCertain() || best.attempt.Evident || best.isLikely() && best.passedUnscreened(); isSure && len(v.followed) == 0 {
		return math.Inf(-1)
	}
	return followCost + v.costOf(best)
}

func (v *version) costOf(lead *version) float64 {
	cost := detourCost * float64(len(v.followed))
	if lead.isCertain() {
		return cost
	}
	if lead.isLikely() || lead.attempt.Evident {
		return cost + stepCost/2
	}
	if lead.attempt.Broken > 0 {
		cost += brokenCost
	}
	return cost + stepCost + max(lead.attempt.Cost, 0)/4
}

// bestLead weighs the cost of each edit against how near it comes to mending as much as any.
func (v *version) bestLead() *version {
	const fullGain = 2 // what mending the most is worth
	most := max(slices.MaxFunc(v.leads, func(a, b *version) int { return cmp.Compare(a.gain(), b.gain()) }).gain(), 1)
	rank := func(lead *version) float64 {
		rank := lead.attempt.Cost - fullGain*lead.gain()/most
		if lead.isCertain() {
			rank -= settledCost
		}
		return rank
	}
	return slices.MinFunc(v.leads, func(a, b *version) int { return cmp.Compare(rank(a), rank(b)) })
}

// takeLead removes the best lead, and those that mend just as much: they are mostly the same edit in other words.
func (v *version) takeLead() *version {
	best := v.bestLead()
	best.cost = v.cost + v.costOf(best)
	v.followed = append(v.followed, best)
	v.leads = slices.DeleteFunc(v.leads, func(lead *version) bool {
		a, b := lead.attempt, best.attempt
		return lead == best || a.Mended > 0 && a.Mended == b.Mended && a.Broken == b.Broken && a.Tidied == b.Tidied
	})
	return best
}
