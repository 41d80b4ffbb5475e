// Fuzzbench measures how long "go test -fuzz" takes to find each bug model, from an empty
// corpus and without the seeds that catch that model outright. It compares this checkout with
// another, in alternating runs and in CPU time:
//
//	go run ./internal/dev/fuzzbench ../older-checkout
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

var (
	models = pflag.String("models", "", "measure only the models whose id matches `REGEXP`")
	runs   = pflag.Uint("runs", 5, "take the median of `N` runs")
	limit  = pflag.Uint("limit", 30_000, "give up on a model after `N` executions, and time as many for the rates")
	keep   = pflag.String("keep", "", "keep the builds and the lists of seeds in `DIR` for the next time")
)

func main() {
	pflag.Parse()
	log.SetFlags(0)
	if pflag.NArg() != 1 {
		log.Fatal("usage: go run ./internal/dev/fuzzbench [flags] OTHER-CHECKOUT")
	}
	if err := compare(pflag.Arg(0)); err != nil {
		log.Fatal("fuzzbench: ", err)
	}
}

func compare(other string) (err error) {
	if _, err := regexp.Compile(*models); err != nil {
		return err
	}
	scratch, err := filepath.Abs(*keep)
	if *keep == "" {
		scratch, err = os.MkdirTemp("", "dungeonfuzz-fuzzbench-")
		defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	}
	if err != nil {
		return err
	}
	pair := [2]*checkout{{root: other, scratch: filepath.Join(scratch, "other")}, {root: ".", scratch: filepath.Join(scratch, "this")}}
	for _, c := range pair {
		if err := c.prepare(*models); err != nil {
			return err
		}
	}
	if err := compareTimes(pair); err != nil {
		return err
	}
	return compareExecutions(pair)
}

func compareTimes(pair [2]*checkout) error {
	fmt.Printf("%-24s %9s %6s %9s %6s %6s\n", "CPU time to the bug", "other, s", "found", "this, s", "found", "ratio")
	var others, ours, ratios []float64
	for _, id := range slices.Sorted(maps.Keys(pair[0].giveaways)) { // a model that the other lacks cannot be compared
		found := map[*checkout]int{}
		seconds, err := alternate(pair, func(c *checkout) (float64, error) {
			s, err := c.hunt(id, c.giveaways[id], *limit)
			if s.found && s.bySeed && strings.Contains(c.giveaways[id], "0") { // with no seed left, Go makes one
				return 0, fmt.Errorf("a seed of %s gave %s away: delete the lists that --keep has kept", c.root, id)
			}
			if s.found {
				found[c]++
			}
			return s.cpu.Seconds(), err
		})
		if err != nil {
			return err
		}
		others, ours, ratios = append(others, seconds[0]), append(ours, seconds[1]), append(ratios, seconds[1]/seconds[0])
		fmt.Printf("%-24s %9.2f %6d %9.2f %6d %6.2f\n", id, seconds[0], found[pair[0]], seconds[1], found[pair[1]], seconds[1]/seconds[0])
	}
	if len(ratios) > 0 {
		fmt.Printf("%-24s %9.2f %6s %9.2f %6s %6.2f\n\n", "median", median(others), "", median(ours), "", median(ratios))
	}
	return nil
}

func compareExecutions(pair [2]*checkout) error {
	fmt.Printf("%-24s %9s %9s %6s\n", "executions a CPU-second", "other", "this", "ratio")
	for _, target := range [][2]string{{"solvers.exe", "FuzzSolvers"}, {"models.exe", "FuzzSolve"}} {
		rates, err := alternate(pair, func(c *checkout) (float64, error) {
			s, err := c.fuzz(target[0], target[1], *limit, "FUZZBENCH_SOLVE=1")
			return math.Round(float64(s.executions) / s.cpu.Seconds()), err
		})
		if err != nil {
			return err
		}
		fmt.Printf("%-24s %9.0f %9.0f %6.2f\n", target[1], rates[0], rates[1], rates[1]/rates[0])
	}
	return nil
}

// alternate returns each checkout's median. Taking turns lets both meet the same noise.
func alternate(pair [2]*checkout, measure func(*checkout) (float64, error)) (medians [2]float64, err error) {
	var values [2][]float64
	for range max(*runs, 1) {
		for i, c := range pair {
			value, err := measure(c)
			if err != nil {
				return medians, err
			}
			values[i] = append(values[i], value)
		}
	}
	return [2]float64{median(values[0]), median(values[1])}, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
