package proc

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"
)

func TestEachLimit(t *testing.T) {
	const cpu = 200 * time.Millisecond
	for _, tc := range []struct {
		name   string
		guest  []string
		limits Limits
		want   Limit
	}{
		{"endless loop", []string{"spin"}, Limits{CPU: cpu}, CPU},
		{"endless loop in children", []string{"parent-of", "spin"}, Limits{CPU: cpu}, CPU},
		{"sleep", []string{"sleep"}, Limits{CPU: cpu}, Idle},
		{"memory held", []string{"hold-memory", "100"}, Limits{Memory: 64 * mebibyte}, Memory},
		{"memory touched just before the end", []string{"touch-memory", "64"}, Limits{Memory: 64 * mebibyte}, Memory},
		{"memory only in sum", []string{"parent-of", "hold-memory", "70"}, Limits{Memory: 128 * mebibyte}, Memory},
		{"memory within the limit", []string{"touch-memory", "16"}, Limits{Memory: 128 * mebibyte}, None},
		{"endless output", []string{"flood"}, Limits{Output: mebibyte}, Output},
		{"much on standard error", []string{"complain"}, Limits{Output: 10}, None},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			result := run(t, newPool(t, 1), Spec{Args: guest(tc.guest...), Limits: tc.limits})
			if result.Exceeded != tc.want {
				t.Fatalf("exceeded %v, want %v (CPU %v, peak %d)", result.Exceeded, tc.want, result.CPU, result.PeakMemory)
			}
			if tc.want == CPU && result.CPU <= tc.limits.CPU || tc.want == Memory && result.PeakMemory <= tc.limits.Memory {
				t.Errorf("CPU %v and peak %d do not bear out the verdict", result.CPU, result.PeakMemory)
			}
		})
	}
}

func TestOutputLimitIsExact(t *testing.T) {
	pool := newPool(t, 1)
	for input, want := range map[string]Limit{"12345": None, "123456": Output} {
		result := run(t, pool, Spec{Args: guest("echo"), Stdin: []byte(input), Limits: Limits{Output: 5}})
		if result.Exceeded != want || string(result.Stdout) != "12345" {
			t.Errorf("%s: exceeded %v with output %q", input, result.Exceeded, result.Stdout)
		}
	}
}

func TestLongStandardErrorKeepsBothEnds(t *testing.T) {
	stderr := run(t, newPool(t, 1), Spec{Args: guest("complain")}).Stderr
	if !bytes.HasPrefix(stderr, []byte("first")) || !bytes.HasSuffix(stderr, []byte("last")) || len(stderr) > 3*keptAtEachEnd {
		t.Errorf("kept %d bytes, starting %.20q", len(stderr), stderr)
	}
}

func TestStartAndEndIgnoresHowWritesAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var whole []byte
		kept := headAndTail{kept: keptAtEachEnd}
		for range random.IntN(8) {
			chunk := bytes.Repeat([]byte{byte(random.Uint32())}, random.IntN(2<<random.IntN(16)))
			whole = append(whole, chunk...)
			must(kept.Write(chunk))
		}
		got, n := kept.bytes(), min(len(whole), keptAtEachEnd)
		if !bytes.HasPrefix(got, whole[:n]) || !bytes.HasSuffix(got, whole[len(whole)-n:]) ||
			bytes.Equal(got, whole) != (len(whole) <= 2*keptAtEachEnd) {
			t.Fatalf("%d bytes were kept wrongly as %d", len(whole), len(got))
		}
	}
}

func TestOnlySleepCountsAsIdle(t *testing.T) {
	limits := Limits{CPU: time.Second}
	for _, tc := range []struct {
		name    string
		asleep  bool
		looks   time.Duration
		between time.Duration
		want    Limit
	}{
		{"starved for a minute", false, time.Minute / sampleInterval, sampleInterval, None},
		{"suspended for an hour", true, 1, time.Hour, None},
		{"asleep for three seconds", true, 3 * time.Second / sampleInterval, sampleInterval, Idle},
		{"stuck for five minutes", false, 5 * time.Minute / sampleInterval, sampleInterval, Idle},
	} {
		m := meter{limits: limits}
		for range tc.looks {
			m.record(usage{asleep: tc.asleep}, tc.between)
		}
		if got := m.exceeded(); got != tc.want {
			t.Errorf("%s: exceeded %v, want %v", tc.name, got, tc.want)
		}
	}
}
