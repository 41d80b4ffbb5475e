package page

import (
	"encoding/base64"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const (
	markup    = `</pre><img src=x onerror="document.title='owned'"><script>document.title='owned'</script>`
	tinyInput = "1 1 2\nSE\n\n0 0 0\n"
	oneMinute = "Escaped in 1 minute(s).\n"
	// crlfDiff has line ends and a Latin-1 byte that HTML text cannot hold.
	crlfDiff = "--- a.cpp\n+++ a.cpp\n@@ -22,2 +22,2 @@\n int z; // \xe9\r\n-if (z > L) continue;\r\n+if (z >= L) continue;\r\n"
)

func classPage(t testing.TB, records ...*result.Record) []byte {
	t.Helper()
	text, err := Head("Dungeon Master")
	must(t, err)
	for _, record := range records {
		row, err := Row(record)
		must(t, err)
		text = append(text, row...)
	}
	return append(text, Tail...)
}

func singlePage(t testing.TB, r *result.Record) []byte {
	t.Helper()
	text, err := Single(r)
	must(t, err)
	return text
}

// words is the text of a page's main part, as a reader without scripts gets it.
func words(page []byte) string {
	_, main, _ := strings.Cut(string(page), "<main")
	main = regexp.MustCompile(`</?mark>`).ReplaceAllString("<main"+main, "")
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(main, " "))), " ")
}

// everyField has text in each field that a page shows.
func everyField(text string) *result.Record {
	example := &result.Counterexample{Input: text, Expected: text, Got: "x" + text, Stderr: text}
	notes := []result.Note{{ID: text, Text: text, Cause: text, Guess: text, Input: text}}
	return &result.Record{
		Solution: text, Student: text, Language: text, Verdict: "WA", Detail: text, Error: text, Reproduce: text, NoFix: text,
		Faults: []result.Fault{
			{Text: text, Hint: text, Cause: text, Evidence: text, Code: []result.DiffLine{{Sign: text, Text: text}, {Sign: "-"}}}, {Text: text, Cause: "x" + text},
		},
		Counterexample: example, Diagnoses: notes, Warnings: notes, Points: new(0),
		Tests: []result.TestResult{{Name: text, Verdict: "WA"}}, Groups: []result.GroupMark{{Name: text, Of: 5}},
		Fix: &result.Fix{Diff: "@@ -1 +1 @@\n-" + text + "\n+x" + text + "\n", Change: text, Verified: text, Warnings: []result.Note{{Text: text}}, Verdict: "WA", Counterexample: example},
	}
}

func TestAResultShowsWhatItsRecordHolds(t *testing.T) {
	wrong := &result.Counterexample{Input: tinyInput, Expected: oneMinute, Got: "Trapped!\n", Stderr: "queue: 0\n", Cells: 2, FoundCells: 27000}
	for name, test := range map[string]struct {
		record     result.Record
		want, omit []string
	}{
		"accepted": {
			result.Record{Verdict: "AC", Language: "C++", Dungeons: 21405, Seed: 7, CPUMillis: 3, TimeLimitMillis: 1000, MemoryKiB: 5120, MemoryLimitKiB: 65536},
			[]string{"Accepted, C++, after 21,405 dungeons with seed 7. Peak use: 3 of 1000 ms, 5.0 of 64 MB."}, []string{"cause", "Fix", "points"},
		},
		"not judged": {result.Record{Error: "no code, only essay.docx"}, []string{"could not be judged", "no code, only essay.docx"}, []string{"Checked"}},
		"no plan":    {result.Record{Verdict: "AC", Dungeons: 1, NoPlan: true}, []string{"1 dungeon in the given tests. The plan was not run."}, []string{"seed"}},
		"no cause": {
			result.Record{Verdict: "WA", Counterexample: wrong, NoFix: "None of 900 edits mends it."},
			[]string{"No cause was found", "None of 900 edits mends it.", "2 cells shrunk from 27,000", "queue: 0"}, nil,
		},
		"guess": {
			result.Record{Verdict: "WA", Counterexample: wrong, Diagnoses: []result.Note{{Text: "It is right alone.", Cause: "state", Guess: "A queue is kept."}}},
			[]string{"Observed It is right alone. A guess, not tested: A queue is kept."}, []string{"No cause"},
		},
		"fix": {
			result.Record{Verdict: "WA", Fix: &result.Fix{Diff: crlfDiff, Lines: []int{23}, Complete: true, Change: "Use >=.", Verified: "It passes."}},
			[]string{`Fix line 23 Use >=. 22 int z; // \xe9 23 - if (z > L) continue; + if (z >= L) continue; It passes.`}, []string{"artial"},
		},
		"partial fix": {
			result.Record{Verdict: "RE", Fix: &result.Fix{Diff: crlfDiff, Lines: []int{3, 23}, Verdict: "WA", Counterexample: wrong}},
			[]string{"Partial fix lines 3 and 23", "WA With the partial fix, it still fails on this input.", "1 1 2 SE", "Trapped!"}, nil,
		},
		"fix that was not verified in time": {
			result.Record{Verdict: "WA", Fix: &result.Fix{Diff: crlfDiff, Lines: []int{23}}}, []string{"Possible fix line 23"}, []string{"artial"},
		},
		"faults": {
			result.Record{
				Verdict: "WA", Counterexample: wrong, Diagnoses: []result.Note{{Text: "It is right in rock.", Guess: "Untested."}, {ID: "route-exists", Text: "S is next to E."}},
				Faults: []result.Fault{
					{Text: "It steps outside: use `>=`.", Hint: "It steps outside.", Lines: []int{23}, Code: []result.DiffLine{{Sign: "-", Number: 23, Text: "z > L"}, {Sign: "+", Text: "z >= L"}}},
					{Text: "Probably the marks are kept: clear them.", Evidence: "It is right alone."},
				},
				Fix: &result.Fix{Diff: crlfDiff, Lines: []int{23}, Change: "Use >=.", Verified: "It still gets WA.", Verdict: "WA"},
			},
			[]string{
				"Wrong Answer Line 23 It steps outside: use >= . 23 - z > L + z >= L Partial fix It still gets WA. Save as a patch " +
					"Fault Probably the marks are kept: clear them. Evidence What the experiments showed " +
					"Observed It is right in rock. Certain S is next to E. Observed It is right alone. Failing input",
			},
			[]string{"No cause", "Untested", "Use >=."},
		},
		"warning that only the fix gets": {
			result.Record{
				Verdict: "WA", Warnings: []result.Note{{Text: "Old."}},
				Fix: &result.Fix{Complete: true, Verified: "It passes.", Warnings: []result.Note{{Text: "Old."}, {Text: "It fails a long file."}}},
			},
			[]string{"It passes. Save as a patch Warning after the fix It fails a long file. Warning Old."}, nil,
		},
		"marks": {
			result.Record{
				Verdict: "WA", Student: "Ana", Solution: "class/Ana/src/a.py", Points: new(0),
				Groups: []result.GroupMark{{Name: "wording", Of: 10}, {Name: "speed", Of: 20}},
				Tests:  []result.TestResult{{Name: "1.in", Verdict: "AC", CPUMillis: 4}, {Name: "2.in", Verdict: "TLE"}},
			},
			[]string{"· src/a.py Ana", "0 / 30 points", "wording 0 / 10", "1 of 2 passed AC 1.in 4 ms TLE 2.in"}, []string{"class/"},
		},
	} {
		text := words(singlePage(t, &test.record))
		for _, want := range test.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %q is not in: %s", name, want, text)
			}
		}
		for _, omit := range test.omit {
			if strings.Contains(text, omit) {
				t.Errorf("%s: %q is in: %s", name, omit, text)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	record := everyField(markup + "\u202e\x1b")
	withoutFaults := *record
	withoutFaults.Faults = nil
	for _, page := range [][]byte{singlePage(t, record), classPage(t, record), singlePage(t, &withoutFaults)} {
		if text := string(page); strings.Contains(text, "<img") || strings.Count(text, "<script") != 1 || strings.ContainsAny(text, "\u202e\x1b") {
			t.Errorf("markup or a control character got through:\n%s", text)
		}
	}
}

func TestThePatchKeepsItsBytes(t *testing.T) {
	page := singlePage(t, &result.Record{Verdict: "WA", Fix: &result.Fix{Diff: crlfDiff}})
	link := regexp.MustCompile(`href="data:[^"]*;base64,([^"]*)"`).FindSubmatch(page)
	if link == nil {
		t.Fatalf("no link to the patch in %s", words(page))
	}
	if patch, err := base64.StdEncoding.DecodeString(html.UnescapeString(string(link[1]))); err != nil || string(patch) != crlfDiff {
		t.Errorf("got %q, %v", patch, err)
	}
}
