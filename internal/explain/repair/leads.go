package repair

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// followLead keeps the edit that mends the most, and searches again from there.
func (t *step) followLead(ctx context.Context, until time.Time) (*result.Fix, error) {
	best, next := t.leads[0], t.from.after(t.leads[0].Candidate)
	// Leads that mend the same dungeons are mostly the same edit in other words.
	t.leads = slices.DeleteFunc(t.leads, func(other lead) bool { return other.mended == best.mended && other.broken == best.broken })
	fix, changed := t.newFix(next)
	if changed > mostChangedLines {
		return nil, nil
	}
	ruling, err := t.Verify(ctx, t.source.encode(next.text), t.failing, Shrinking)
	if err != nil || ruling.Record.Counterexample == nil {
		return nil, err
	}
	next.record = ruling.Record
	next.doubtful = t.from.doubtful || !best.mendsAClass(t.sieve.dungeons())
	if !next.doubtful && (t.partial == nil || len(t.from.changes) > 0 && strings.HasPrefix(fix.Change, t.partial.Change)) {
		fix.Verdict, fix.Counterexample, fix.Verified = next.record.Verdict, next.record.Counterexample, best.account()
		t.partial = fix
	}
	if len(next.changes) == mostSteps || changed == mostChangedLines {
		return nil, nil
	}
	if !best.isCertain() {
		until = time.Now().Add(time.Until(until) * 2 / 3)
	} else {
		t.waiting, t.alone, t.leads = nil, nil, nil // any fix needs this edit
	}
	return t.mend(ctx, next, until)
}

// A lead is a candidate that mends some of the failures on the small tests.
type lead struct {
	*edit.Candidate
	mended, of, broken int  // dungeons
	reworded           int  // tests on which it mends the text of the output
	unproven           bool // it passed the small tests, and failed a larger one
}

func compareLeads(a, b lead) int {
	gain := func(l lead) int {
		if l.isCertain() {
			return 1<<30 + l.reworded
		}
		return l.mended - 3*l.broken
	}
	return cmp.Or(gain(b)-gain(a), byCost(a.Candidate, b.Candidate))
}

// isCertain is true of right words for wrong ones, which no other edit could make needless.
func (l lead) isCertain() bool { return l.reworded > 0 && l.broken == 0 && l.Cost < likelyCost }

// mendsAClass reports whether a lead is worth showing by itself. Most answers must be right
// after it: an edit that always says "Trapped!" would also mend a program that always crashes.
func (l lead) mendsAClass(dungeons int) bool {
	mendsMany := l.mended >= 5 && 4*l.mended >= l.of && 2*(l.of-l.mended) <= dungeons
	return l.broken == 0 && (l.isCertain() || mendsMany && (!l.unproven || l.Cost < 2))
}

func (l lead) account() string {
	if l.isCertain() {
		return "With this change its output has the right form, and no small dungeon that it had right goes wrong."
	}
	return fmt.Sprintf("This change mends %d of its %d wrong answers on small dungeons, and spoils no right one.", l.mended, l.of)
}
