package result

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func rewritten(saved []byte) (string, error) {
	var out strings.Builder
	var failed error
	err := Read(bytes.NewReader(saved), func(r *Record) { failed = errors.Join(failed, Write(&out, r)) })
	return out.String(), errors.Join(err, failed)
}

// The file is what a release wrote. It is never regenerated.
func TestFormatOneOpensWhole(t *testing.T) {
	saved, err := os.ReadFile("testdata/format-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(saved)
	for name, text := range map[string][]byte{
		"as saved": saved, "UTF-16": wide, "CRLF and blank lines": bytes.ReplaceAll(saved, []byte("\n"), []byte("\r\n\r\n")),
		"CR": bytes.ReplaceAll(saved, []byte("\n"), []byte("\r")), "joined": bytes.ReplaceAll(saved, []byte("\n"), []byte("\ufeff")),
	} {
		if got, err := rewritten(text); err != nil || got != string(saved) {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	const good = `{"solution":"a","verdict":"AC","later":1}` + "\n"
	for line, cause := range map[string]string{
		"a.cpp,AC":                          "expected a JSON object",
		`{"format":2,"solution":7}`:         "format 2 is newer",
		`{"verdict":"AC"}`:                  `no "solution"`,
		`{"solution":"a"}`:                  "neither",
		`{"solution":"a","verdict":"OK"}`:   "unknown verdict",
		`{"solution":"a","dungeons":"ten"}`: `"dungeons" is a JSON string`,
		`{`:                                 "spread over several",
		`[{"solution":"a"}]`:                "an array",
		`{"solution":"a","verd`:             "cut short",
	} {
		for _, after := range []string{"", good} {
			_, err := rewritten([]byte(good + line + "\n" + after))
			fault, _ := errors.AsType[*LineError](err)
			if fault == nil || fault.Line != 2 || !strings.Contains(fault.Cause, cause) || fault.CutShort != (cause == "cut short" && after == "") {
				t.Errorf("%s: got %+v", line, fault)
			}
		}
	}
}

func TestMergingKeepsTheSmallestFailureInAnyOrder(t *testing.T) {
	records := []*Record{
		{Solution: "a", Seed: 1, Verdict: "AC", Dungeons: 100, CPUMillis: 9},
		{Solution: "a", Seed: 1, Verdict: "AC", Dungeons: 100},
		{Solution: "a", Seed: 2, Verdict: "WA", Dungeons: 10, Counterexample: &Counterexample{Input: "a long one"}},
		{Solution: "a", Seed: 3, Verdict: "RE", Dungeons: 1, Counterexample: &Counterexample{Input: "short"}},
		{Solution: "b", Error: "no compiler"},
		{Solution: "b", Verdict: "AC"},
	}
	for first := range records {
		merger := Merger{}
		for i := range records {
			merger.Add(records[(first+i)%len(records)])
		}
		got := merger.Records()
		if len(got) != 2 || got[0].Verdict != "RE" || got[0].Dungeons != 111 || got[0].CPUMillis != 9 || got[1].Verdict != "AC" {
			t.Errorf("from record %d: %+v, %+v", first, got[0], got[1])
		}
	}
}

func TestMergingKeepsTheFixAndTheLowerMarks(t *testing.T) {
	records := []*Record{
		{Solution: "a", Seed: 1, Verdict: "AC", Points: new(100)},
		{Solution: "a", Seed: 2, Verdict: "WA", Points: new(80), Counterexample: &Counterexample{Input: "short"}, NoFix: "none found"},
		{Solution: "a", Seed: 3, Verdict: "WA", Points: new(60), Counterexample: &Counterexample{Input: "a long one"}, Fix: &Fix{Complete: true}},
		{Solution: "a", Seed: 4, Verdict: "WA", Student: "ann", Fix: &Fix{}},
	}
	for first := range records {
		merger := Merger{}
		for i := range records {
			merger.Add(records[(first+i)%len(records)])
		}
		if got := merger.Records()[0]; got.Seed != 2 || !got.Fix.Complete || got.NoFix != "" || *got.Points != 60 || got.Student != "ann" {
			t.Errorf("from record %d: %+v", first, got)
		}
	}
}

// The time of a line must not grow with the number of seeds or of solutions.
func BenchmarkReadAndMerge(b *testing.B) {
	for name, varied := range map[string]string{"seeds": `"solution":"a","seed":%d`, "solutions": `"solution":"a%d"`} {
		for _, lines := range []int{10_000, 100_000} {
			var saved []byte
			for i := range lines {
				saved = fmt.Appendf(saved, `{"verdict":"AC","dungeons":21000,`+varied+"}\n", i)
			}
			b.Run(fmt.Sprint(name, "/", lines), func(b *testing.B) {
				for b.Loop() {
					merger := Merger{}
					if err := Read(bytes.NewReader(saved), merger.Add); err != nil || len(merger.Records()) == 0 {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
			})
		}
	}
}
