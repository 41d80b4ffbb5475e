package main

// The exit search picks the leaves behind which E goes. Which leaves a full queue loses
// depends on how it overflows and on the order in which the program tries the six
// directions, so every such scenario is simulated. The chosen exits form a cycle in which
// each one catches, as far as it can, the scenarios that its neighbours miss.

import (
	"slices"
)

const (
	// queueRoom is the largest queue aimed at. Smaller ones lose more.
	queueRoom   = 5000
	exitCount   = 32
	shortlisted = 192
)

type overflow int

const (
	overwrites    overflow = iota // the oldest entry
	dropsMarked                   // the new entry, which still counts as seen
	dropsUnmarked                 // the new entry, which another parent may push again
	overflows
)

type scenario struct {
	overflow overflow
	steps    [6]int
}

func allScenarios() []scenario {
	var scenarios []scenario
	for n := range 720 {
		order := steps
		for i := range order {
			j := i + n%(6-i)
			order[i], order[j], n = order[j], order[i], n/(6-i)
		}
		for overflow := range overflows {
			scenarios = append(scenarios, scenario{overflow, order})
		}
	}
	return scenarios
}

type cellSet [paddedCells]bool

// run searches from root with a queue of the given room. It returns the cells that were
// popped, and all that were pushed, in order, in the space of queue.
func (s scenario) run(unseen cellSet, root, room int, queue []int) (popped cellSet, pushed []int) {
	queue, unseen[root] = append(queue[:0], root), false
	for head := 0; head < len(queue); {
		slot := head
		for slot+room < len(queue) {
			slot += room
		}
		cell := queue[slot]
		popped[cell], head = true, head+1
		for _, step := range &s.steps {
			switch next := cell + step; {
			case !unseen[next]:
			case s.overflow == overwrites || len(queue)-head < room:
				queue, unseen[next] = append(queue, next), false
			case s.overflow == dropsMarked:
				unseen[next] = false
			}
		}
	}
	return popped, queue
}

// A door is a cell for E and the one leaf that is left open beside it.
type door struct {
	leaf, exit int
	catches    []bool // for each scenario
}

// chooseDoors returns the cycle of exits for a tree.
func chooseDoors(t *tree, root int) []*door {
	var open cellSet
	for cell, height := range t.height {
		open[cell] = height != rock
	}
	scenarios, queue := allScenarios(), make([]int, 0, paddedCells)
	doors := shortlist(t, &open, root, scenarios)
	for _, d := range doors {
		sealed := open
		for _, step := range steps {
			sealed[d.exit+step] = d.exit+step == d.leaf
		}
		for _, s := range scenarios {
			popped, _ := s.run(sealed, root, queueRoom, queue)
			d.catches = append(d.catches, !popped[d.leaf])
		}
	}
	cycle := slices.Clone(doors[:exitCount])
	for turn := range 6 * exitCount {
		replaceDoor(cycle, turn%exitCount, doors)
	}
	return cycle
}

// shortlist returns, for each stretch of the layer, the door whose leaf is lost most often
// under the overflow that loses it least. Sealing a door changes the odds a little, and is
// too slow to simulate for every leaf.
func shortlist(t *tree, open *cellSet, root int, scenarios []scenario) []*door {
	_, order := scenarios[0].run(*open, root, paddedCells, nil)
	leaves := order[len(order)-t.leaves:]
	losses, queue := make([][overflows]int, len(leaves)), make([]int, 0, paddedCells)
	for _, s := range scenarios {
		popped, _ := s.run(*open, root, queueRoom, queue)
		for i, leaf := range leaves {
			if !popped[leaf] {
				losses[i][s.overflow]++
			}
		}
	}
	doors, best := make([]*door, shortlisted), make([]int, shortlisted)
	for i, leaf := range leaves {
		stretch, least := i*shortlisted/len(leaves), slices.Min(losses[i][:])
		if exit := t.roomBehind(leaf, open); exit != 0 && least > best[stretch] {
			doors[stretch], best[stretch] = &door{leaf: leaf, exit: exit}, least
		}
	}
	return slices.DeleteFunc(doors, func(d *door) bool { return d == nil })
}

// roomBehind returns the rock beside leaf that touches only leaves, and the fewest, or 0.
func (t *tree) roomBehind(leaf int, open *cellSet) int {
	exit, fewest := 0, len(steps)+1
	for _, step := range steps {
		cell, touched := leaf+step, 0
		if !t.inside[cell] || open[cell] || t.beside[cell] != 0 {
			continue
		}
		for _, onward := range steps {
			if open[cell+onward] {
				touched++
			}
		}
		if touched < fewest {
			exit, fewest = cell, touched
		}
	}
	return exit
}

// replaceDoor puts in a slot of the cycle the unused door that breaks up the longest runs of misses.
func replaceDoor(cycle []*door, slot int, doors []*door) {
	weights := make([]int64, len(cycle[slot].catches))
	for s := range weights {
		weights[s] = 1
		for _, way := range [...]int{1, exitCount - 1} {
			for i := (slot + way) % exitCount; weights[s] < 1<<40 && !cycle[i].catches[s]; i = (i + way) % exitCount {
				weights[s] *= 3
			}
		}
	}
	best := int64(-1)
	for _, d := range doors {
		if at := slices.IndexFunc(cycle, func(used *door) bool { return used.exit == d.exit }); at >= 0 && at != slot {
			continue
		}
		var gain int64
		for s, caught := range d.catches {
			if caught {
				gain += weights[s]
			}
		}
		if gain > best {
			cycle[slot], best = d, gain
		}
	}
}
