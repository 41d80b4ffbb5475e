package main

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func TestARockyWorkloadCrossesTheWholeGrid(t *testing.T) {
	rock := 0.3
	generator, err := gen.New(1, gen.Options{Families: []string{"noise"}, Size: geometry.Cube(dungeon.JudgeSide), Rock: &rock})
	if err != nil {
		t.Fatal(err)
	}
	if answer := oracle.Certify(cornerToCorner(generator.Next())).Answer(); answer < 3*(dungeon.JudgeSide-1) {
		t.Errorf("the answer is %v", answer)
	}
}
