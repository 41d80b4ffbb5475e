// Bench times whole runs of solve, gen and validate against a C++ baseline, and
// prints each as a multiple of the baseline's speed. Run it from the checkout:
//
//	go run ./internal/dev/bench
package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

var (
	source = pflag.String("baseline", "internal/dev/bench/baseline/bfs.cpp", "compare with the C++ program in `FILE`")
	inputs = pflag.String("workloads", "", "take open.in, rock30.in and the others from `DIR` instead of making them")
	pairs  = pflag.Uint("pairs", 21, "take the median of `N` paired runs")
)

func main() {
	pflag.Parse()
	log.SetFlags(0)
	scratch, err := os.MkdirTemp("", "dungeonfuzz-bench-")
	if err == nil {
		err = errors.Join(compareAll(scratch), os.RemoveAll(scratch))
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func compareAll(scratch string) error {
	baseline, tool, generator := filepath.Join(scratch, "baseline"), filepath.Join(scratch, "dungeonfuzz"), filepath.Join(scratch, "gen")
	noise := []string{generator, "1", "--cases", fmt.Sprint(dungeonsAFile), "--family", "noise", "--rock", "0.3", "--size", "30x30x30"}
	noiseFile := filepath.Join(scratch, "noise.in")
	var text []byte
	for _, step := range [][]string{
		{cmp.Or(os.Getenv("CXX"), "g++"), "-O2", "-o", baseline, *source}, {"go", "build", "-o", scratch, "./cmd/..."}, noise,
	} {
		var err error
		if text, _, err = run(step, os.DevNull, true); err != nil {
			return err
		}
	}
	emptyFile := filepath.Join(scratch, "empty.in")
	err := errors.Join(os.WriteFile(noiseFile, text, 0o666), os.WriteFile(emptyFile, []byte("0 0 0\n"), 0o666))

	fmt.Printf("%-16s %12s %12s %7s\n", "command", "baseline ms", "our ms", "ratio")
	if err == nil {
		err = compare("solve nothing", []string{baseline}, []string{tool, "solve"}, emptyFile)
	}
	for _, w := range workloads {
		if err == nil && *inputs == "" {
			err = w.write(scratch)
		}
		if err == nil {
			err = compare("solve "+w.name, []string{baseline}, []string{tool, "solve"}, w.path(cmp.Or(*inputs, scratch)))
		}
	}
	if err != nil {
		return err
	}
	return errors.Join(compare("gen", []string{baseline}, noise, noiseFile), compare("validate", []string{baseline}, []string{tool, "validate"}, noiseFile))
}

// compare alternates the two commands, so that both meet the same noise.
func compare(name string, baseline, ours []string, input string) error {
	var theirTimes, ourTimes, ratios []float64
	solving := strings.HasPrefix(name, "solve")
	for range max(*pairs, 1) {
		want, theirs, err := run(baseline, input, true)
		if err != nil {
			return err
		}
		got, our, err := run(ours, input, solving)
		if err != nil {
			return err
		} else if solving && !bytes.Equal(got, want) {
			return fmt.Errorf("%s: the answers differ from the baseline's", name)
		}
		theirTimes, ourTimes = append(theirTimes, 1000*theirs.Seconds()), append(ourTimes, 1000*our.Seconds())
		ratios = append(ratios, theirs.Seconds()/our.Seconds())
	}
	fmt.Printf("%-16s %12.1f %12.1f %7.1f\n", name, median(theirTimes), median(ourTimes), median(ratios))
	return nil
}

// run returns the CPU time of all threads, user and system. Output that is not kept goes to the null device.
func run(args []string, input string, keep bool) (output []byte, cpu time.Duration, err error) {
	in, err := os.Open(input)
	if err != nil {
		return nil, 0, err
	}
	var out bytes.Buffer
	command := exec.Command(args[0], args[1:]...)
	if command.Stdin, command.Stderr = in, os.Stderr; keep {
		command.Stdout = &out
	}
	if err = errors.Join(command.Run(), in.Close()); err != nil {
		return nil, 0, fmt.Errorf("%s: %w", args[0], err)
	}
	return out.Bytes(), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
