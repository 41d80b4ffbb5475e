package gencmd

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func run(args ...string) (string, error) {
	command, out := New(), new(strings.Builder)
	others, err := command.Parse(args)
	if err == nil {
		err = command.Run(others, out, io.Discard)
	}
	return out.String(), err
}

func TestFlagsMayComeBeforeOrAfterTheSeed(t *testing.T) {
	answers := filepath.Join(t.TempDir(), "1.out")
	before, _ := run("--cases", "2", "--size", "1×2X9", "--answer", "8", "7")
	after, err := run("7", "--answer=8", "--size=1x2x9", "--cases=2", "--answers", answers)
	if err != nil || before != after || strings.Count(after, "1 2 9\n") != 2 {
		t.Errorf("%q and %q, %v", before, after, err)
	}
	if text, _ := os.ReadFile(answers); string(text) != strings.Repeat("Escaped in 8 minute(s).\n", 2) {
		t.Errorf("the answers are %q", text)
	}
}

func TestARefusalNamesItsCauseAndPrintsNothing(t *testing.T) {
	for args, want := range map[string]string{
		"1 --min-size 31":             "from 1 to the largest side, 30",
		"1 --min-size 3 --size 3x2x3": "a side below the smallest allowed, 3",
		"--exhaustive 3 --min-size 1": "cannot be combined with --min-size",
		"1 2":                         "one seed at most",
		"1 --rock half":               "a share from 0 to 1",
		"1 --answer 0":                "S and E differ",
		"1 --max-size 257":            "from 2 to 256",
		"1 --exhaustive 3":            "takes no seed",
		"--exhaustive 3 --cases 2":    "cannot be combined with --cases",
	} {
		if out, err := run(strings.Fields(args)...); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("gen %s: printed %q, with the error %v", args, out, err)
		}
	}
}
