package dungeontest

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus/target"
)

const (
	seedVariable   = "DUNGEONFUZZ_SEED"
	budgetVariable = "DUNGEONFUZZ_BUDGET"
	// defaultSeed is fixed, so that a test gives the same result each time.
	defaultSeed = 1
)

// Options choose what [CheckWith] tries. The environment variables DUNGEONFUZZ_SEED and
// DUNGEONFUZZ_BUDGET override them, so that a test can explore without being edited.
type Options struct {
	// Seed chooses the plan. Zero means 1.
	Seed uint64
	// Budget, if set, is how long to go on in all, with fresh dungeons after the plan.
	Budget time.Duration
}

// resolve applies the defaults and the environment.
func (o Options) resolve() (_ Options, err error) {
	o.Seed = cmp.Or(o.Seed, defaultSeed)
	if text := os.Getenv(seedVariable); text != "" {
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return o, fmt.Errorf("%s is %q: expected a whole number, such as 7", seedVariable, text)
		}
	}
	if text := os.Getenv(budgetVariable); text != "" {
		if o.Budget, err = time.ParseDuration(text); err != nil || o.Budget < 0 {
			return o, fmt.Errorf("%s is %q: expected a time, such as 30s", budgetVariable, text)
		}
	}
	return o, nil
}

func (o Options) areDefault() bool { return o == Options{Seed: defaultSeed} }

// replay returns the command that runs a test with these options, or "" if a plain "go test" does.
func (o Options) replay(t testing.TB) string {
	if o.areDefault() {
		return ""
	}
	return fmt.Sprintf("%s=%d %s=%v %s", seedVariable, o.Seed, budgetVariable, o.Budget, target.RunCommand(t.Name()))
}

// flags returns the options as flags of "dungeonfuzz check".
func (o Options) flags() []string {
	if o.areDefault() {
		return nil
	}
	return []string{"--seed", fmt.Sprint(o.Seed), "--budget", o.Budget.String()}
}
