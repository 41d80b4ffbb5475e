package main

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestCheckoutsTakeTurnsAndGetTheirOwnMedians(t *testing.T) {
	pair, calls := [2]*checkout{{root: "other"}, {root: "this"}}, 0
	medians, err := alternate(pair, func(c *checkout) (float64, error) {
		if c != pair[calls%2] {
			t.Errorf("call %d measures %s", calls, c.root)
		}
		calls++
		return float64(calls * calls), nil
	})
	if medians != [2]float64{5 * 5, 6 * 6} || err != nil {
		t.Errorf("got %v, %v", medians, err)
	}
}

func TestABugIsFoundByMutationOnceItsSeedsAreLeftOut(t *testing.T) {
	testenv.SkipUnlessThorough(t) // it builds everything with instrumentation
	c := &checkout{root: "../../..", scratch: t.TempDir()}
	if err := c.prepare("^no-up$"); err != nil {
		t.Fatal(err)
	}
	giveaways := c.giveaways["no-up"]
	if len(c.giveaways) != 1 || !strings.Contains(giveaways, "0") || !strings.Contains(giveaways, "1") {
		t.Fatalf("the seeds that give a model away: %v", c.giveaways)
	}
	for leftOut, mutates := range map[string]bool{"": false, giveaways: true} {
		if s, err := c.hunt("no-up", leftOut, 5000); err != nil || !s.found || s.bySeed == mutates {
			t.Errorf("without the seeds %q: %+v, %v", leftOut, s, err)
		}
	}
}
