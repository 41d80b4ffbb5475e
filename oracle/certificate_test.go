package oracle_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func parse(text string) *dungeon.Dungeon {
	file, err := dungeon.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return file[0]
}

func TestEachRuleOfVerifyStopsAForgery(t *testing.T) {
	// The cells are numbered 0 1 2 over 3 4 5.
	for _, c := range []struct {
		rows   string
		path   []int
		labels []int32
		fault  string
	}{
		{"S.E ...", []int{0, 1, 2}, []int32{0, 1, 2, 1, 2, 3}, "<nil>"},
		{"S#E .#.", nil, []int32{0, -1, -1, 1, -1, -1}, "<nil>"},
		{"S.E ...", nil, nil, "0 labels for 6 cells"},
		{"S.E ...", nil, []int32{-1, -1, -1, -1, -1, -1}, "the start is not labelled 0"},
		{"S.E ...", nil, []int32{0, 1, -1, 1, 2, -1}, "neighbour"},
		{"S.E ...", []int{0, 3, 4, 5, 2}, []int32{0, 1, 4, 1, 2, 3}, "neighbour"},
		{"S.E ...", []int{0, 3, 4, 5, 2}, []int32{0, math.MinInt32, 4, 1, 2, 3}, "neighbour"},
		{"S.E ...", []int{0, 3, 4, 5, 2}, []int32{0, 1, 2, 1, 2, 3}, "the path has 5 cells"},
		{"S.E ...", []int{1, 2}, []int32{0, 1, 1, 1, 2, 2}, "does not lead"},
		{"S.E ...", []int{0, 1}, []int32{0, 1, 1, 1, 2, 2}, "does not lead"},
		{"S.E ...", []int{0, 2}, []int32{0, 1, 1, 1, 2, 2}, "not allowed"},
		{"S#E ...", []int{0, 1, 2}, []int32{0, 1, 2, 1, 2, 3}, "not allowed"},
	} {
		d, proof := parse("1 2 3 "+c.rows), oracle.Certificate{Labels: c.labels}
		for _, cell := range c.path {
			proof.Path = append(proof.Path, d.Size().Point(cell))
		}
		if err := proof.Verify(d); !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestLayersStopAtTheExit(t *testing.T) {
	for rows, want := range map[string][]int{"SE. ...": {1, 2}, "S.. ..E": {1, 2, 2, 1}, "S#E ..#": {1, 1, 1}} {
		if got := oracle.Certify(parse("1 2 3 " + rows)).Layers(); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", rows, got, want)
		}
	}
}

func ExampleCrossCheck() {
	panel := solvers.All()
	panel["manhattan"] = func(d *dungeon.Dungeon) dungeon.Answer { return dungeon.Answer(d.Start().Distance(d.Exit())) }
	_, err := oracle.CrossCheck(parse("1 2 3 S#E ..."), panel)
	fmt.Print(err)
	// Output:
	// solver manhattan is wrong: it answered "Escaped in 2 minute(s)."
	// the certified answer is "Escaped in 4 minute(s)." for
	// 1 2 3
	// S#E
	// ...
	//
	// 0 0 0
}

func TestARouteKeepsToItsLevelWhileItCan(t *testing.T) {
	want := []dungeon.Point{{}, {Col: 1}, {Row: 1, Col: 1}, {Level: 1, Row: 1, Col: 1}}
	if got := oracle.Certify(parse("2 2 2 S. ..  .. .E")).Path; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCrossCheckNamesEachKindOfFault(t *testing.T) {
	d, panel := parse("1 2 3 S#E ..."), solvers.All()
	if answer, err := oracle.CrossCheck(d, panel); answer != 4 || err != nil {
		t.Fatalf("right solvers gave %v, %v", answer, err)
	}
	panel["panics"] = func(*dungeon.Dungeon) dungeon.Answer { panic("lost") }
	panel["vandal"] = func(d *dungeon.Dungeon) dungeon.Answer { clear(d.Bits()); return 4 }
	answer, err := oracle.CrossCheck(d, panel)
	found, _ := errors.AsType[*oracle.Disagreement](err)
	if answer != 4 || found == nil || !maps.Equal(found.Wrong, map[string]string{"panics": "panicked: lost", "vandal": "changed the dungeon"}) {
		t.Errorf("got %v, %v", answer, err)
	}
	if !d.Equal(parse("1 2 3 S#E ...")) {
		t.Error("the caller's dungeon was changed")
	}
}
