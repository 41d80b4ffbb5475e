package trial

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// An Outcome is what one candidate did.
type Outcome struct {
	Ending Ending
	CPU    time.Duration
	Output []byte
}

// An Ending is how a run ended.
type Ending string

// The endings that matter apart. Any other is a crash.
const (
	OK     Ending = "ok"
	Slow   Ending = "slow"
	Status Ending = "status" // a C program's exit status was not 0, which old code may leave to chance
)

// Run runs each candidate on a test, with a limit of CPU time. A nil candidate is the original.
// If the judge gives one dungeon a run, the outputs are joined as [verdict.Test.Try] joins them.
func (b *Batch) Run(ctx context.Context, candidates []*edit.Candidate, test *verdict.Test, limit time.Duration) (all []Outcome, err error) {
	for _, input := range verdict.Files(test.Input) {
		outcomes, err := b.runEach(ctx, candidates, &verdict.Test{Input: input, Expected: test.Expected}, limit)
		if err != nil {
			return nil, err
		}
		for i, earlier := range all {
			if outcomes[i].Output = slices.Concat(bytes.TrimSpace(earlier.Output), []byte("\n"), outcomes[i].Output); earlier.Ending != OK {
				outcomes[i] = earlier
			}
		}
		all = outcomes
	}
	return all, nil
}

func (b *Batch) runEach(ctx context.Context, candidates []*edit.Candidate, test *verdict.Test, limit time.Duration) (outcomes []Outcome, err error) {
	for len(outcomes) < len(candidates) {
		result, err := b.drive(ctx, candidates[len(outcomes):], test, limit, false)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, parseOutcomes(result.Stdout)...)
		// A candidate that stops the driver has failed. Java's driver reports it first.
		if len(outcomes) < len(candidates) && !bytes.Contains(result.Stdout, []byte("stuck 0 ")) {
			if len(result.Stdout) == 0 && result.Exceeded == proc.None {
				return nil, ErrNoBatch
			}
			outcomes = append(outcomes, Outcome{})
		}
	}
	return outcomes[:len(candidates)], nil
}

// Reached returns the lines that the original runs on a test.
func (b *Batch) Reached(ctx context.Context, test *verdict.Test, limit time.Duration) (map[int]bool, error) {
	test = &verdict.Test{Input: verdict.Files(test.Input)[0], Expected: test.Expected}
	result, err := b.drive(ctx, []*edit.Candidate{nil}, test, limit, true)
	lines := map[int]bool{}
	for line := range bytes.Lines(result.Stderr) {
		var number int
		if _, err := fmt.Sscanf(string(line), "@%d", &number); err != nil {
			continue
		}
		if b.picks != nil && number >= 0 && number < len(b.bench.sites) {
			number = b.bench.sites[number].line
		}
		lines[number] = true
	}
	return lines, err
}

func (b *Batch) drive(ctx context.Context, candidates []*edit.Candidate, test *verdict.Test, limit time.Duration, trace bool) (proc.Result, error) {
	original, room := b.bench.original, 4*len(test.Expected)+4<<10
	input, output := original.Program.NamedFiles()
	request := fmt.Appendf(nil, "%d %d %d %d\n%s\n%s\n", len(candidates), limit.Microseconds(), room, len(test.Input), cmp.Or(input, "df.in"), cmp.Or(output, "df.out"))
	for _, c := range candidates {
		text := b.bench.file.Text
		switch {
		case b.picks != nil:
			request = append(request, b.picks[c]...)
		case c != nil:
			request = base64.StdEncoding.AppendEncode(request, []byte(edit.Apply(text, c.Edits)))
		case trace:
			request = append(request, '@')
			fallthrough
		default:
			request = base64.StdEncoding.AppendEncode(request, []byte(text))
		}
		request = append(request, '\n')
	}
	limits := original.Limits
	limits.CPU = 5*time.Second + time.Duration(len(candidates))*(limit+20*time.Millisecond)
	limits.Output = int64(len(candidates)) * int64(room+100)
	return b.program.Run(ctx, original.Pool, append(request, test.Input...), limits)
}

func parseOutcomes(reply []byte) (outcomes []Outcome) {
	for {
		var outcome Outcome
		var length int
		head, rest, _ := bytes.Cut(reply, []byte("\n"))
		if _, err := fmt.Sscan(string(head), &outcome.Ending, &outcome.CPU, &length); err != nil || length < 0 || length > len(rest) {
			return outcomes
		}
		outcome.CPU *= time.Microsecond
		outcome.Output, reply = rest[:length], rest[length:]
		outcomes = append(outcomes, outcome)
	}
}
