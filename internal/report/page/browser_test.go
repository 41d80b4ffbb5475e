package page

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// Each browser starts once, and goes through every scene.
func TestInABrowser(t *testing.T) {
	for name, start := range map[string]func(*testing.T) browser{"Chromium": startChromium, "Firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			browser := start(t)
			for _, scene := range []struct {
				name string
				play func(tab)
			}{
				{"class", useTheTable}, {"marks", useAMarkedClass}, {"failure", readAFailure}, {"viewer", useTheViewer},
				{"phone", stepOnAPhone}, {"other problems", viewOtherProblems},
			} {
				t.Run(scene.name, func(t *testing.T) {
					must(t, browser.resize(1100, 600))
					scene.play(tab{t, browser})
				})
			}
		})
	}
}

func useTheTable(b tab) {
	record := func(name string, v verdict.Verdict, cause string, millis int64) *result.Record {
		r := &result.Record{Solution: "class/week 3/" + name, Verdict: v, Dungeons: 9, CPUMillis: millis, MemoryKiB: 13500}
		if v != verdict.AC {
			r.Counterexample = &result.Counterexample{Input: tinyInput, Expected: oneMinute, Got: "Trapped!\n"}
			r.Diagnoses = []result.Note{{Text: "text", Cause: cause}}
		}
		return r
	}
	b.open(classPage(b,
		record("s13.cpp", "WA", "stale queue", 100), record("s2.cpp", "WA", "stale queue", 20), record("s&t#1.py", "WA", "", 3),
		record("slow.py", "TLE", "a list of marks", 1000), record(norm.NFD.String("김민준.py"), "AC", "", 13),
		&result.Record{Solution: "class/week 3/zoé.rs", Error: "no compiler"},
	), "")
	b.expectText("#headline, #folder", "· class/week 3/ | 1 of 6 passed")
	b.expectText("#verdicts button", "AC 1 | WA 3 | TLE 1 | error 1")
	b.expectText("#causes button", "stale queue 2 | Wrong Answer, cause unknown 1 | a list of marks 1 | could not be judged 1")
	b.expectText("#results > thead th", "Solution | Verdict | Likely cause | Time | Memory")
	b.expectText(".toggle", "s&t#1.py | s2.cpp | s13.cpp | slow.py | zoé.rs | 김민준.py")

	// Columns sort on what they show, with empty cells last.
	b.click("[name=time]")
	b.expectText(".summary .time", "3 ms | 13 ms | 20 ms | 100 ms | 1000 ms | ")
	b.press("Enter")
	b.expectText("[aria-sort=descending], .summary .time", "Time | 1000 ms | 100 ms | 20 ms | 13 ms | 3 ms | ")
	b.click("[name=cause]")
	b.expectText(".summary .cause", "a list of marks | could not be judged no compiler | stale queue | stale queue | Wrong Answer, cause unknown | ")

	// The name filter looks at names alone, however they are composed.
	for _, search := range [][2]string{{"13", "s13.cpp"}, {"민준", "김민준.py"}, {"ZOE", "zoé.rs"}, {"week", ""}, {".py", "slow.py | s&t#1.py | 김민준.py"}} {
		b.focus("#search")
		b.press(strings.Split(search[0], "")...)
		b.expectText(".toggle", search[1])
	}

	// Counts follow the other filters.
	b.expectText("#verdicts button", "AC 1 | WA 1 | TLE 1 | error 0")
	b.click("#verdicts [value=WA]")
	b.expectText("#verdicts button, #causes button", "AC 1 | WA 1 | TLE 1 | error 0 | Wrong Answer, cause unknown 1")
	b.focus("tbody:not([hidden]) .toggle")
	b.press("Enter")

	// A reload, Back and a link each restore the controls and the table together.
	const state = `[$("#search").value, text("[aria-pressed=true]"), text("[aria-sort]"), text(".toggle"), shown(".viewer svg[role]").length].join(";")`
	const opened = ".py;WA 1;Likely cause;s&t#1.py;1"
	b.expect(state, opened)
	link := b.eval("location.hash")
	b.eval("window.old = true, setTimeout(() => location.reload())")
	b.expect("window.old + ';' + "+state, "undefined;"+opened)
	b.eval("history.back()")
	b.expect(state, ".py;WA 1;Likely cause;s&t#1.py;0")
	b.eval("history.back()")
	b.expect(state, ".py;;Likely cause;slow.py | s&t#1.py | 김민준.py;0")
	b.click("#clear")
	b.focus("#causes [value='stale queue']")
	b.press("Enter")
	b.expect(state+" + ';' + document.activeElement.value", ";stale queue 2;Likely cause;s2.cpp | s13.cpp;0;stale queue")
	b.eval(fmt.Sprintf("location.hash = %q", link))
	b.expect(state, opened)

	// So does Back from another page.
	b.open(classPage(b), "")
	b.expectText("h1", "No results")
	b.eval("setTimeout(() => history.back())")
	b.expect(state, opened)

	// A page that a killed run left has no ending, and no headline that could pass for the class's.
	notice, err := Partial("It has not finished.")
	must(b, err)
	b.open(append(bytes.TrimSuffix(classPage(b, record("a.py", "AC", "", 1)), []byte(Tail)), notice...), "")
	b.expectText("h1, #partial", "Partial results | It has not finished.")
}

func useAMarkedClass(b tab) {
	records := []*result.Record{everyField(markup)}
	for i := 1; i < 600; i++ {
		student := fmt.Sprint("student ", i)
		records = append(records, &result.Record{
			Student: student, Solution: "class/" + student + "/a.cpp", Verdict: "RE", Points: new(i % 101),
			Diagnoses: []result.Note{{Cause: fmt.Sprint("cause ", i%7)}},
		})
	}
	records[500].Fix = &result.Fix{Diff: crlfDiff, Lines: []int{23}, Complete: true}
	b.open(classPage(b, records...), "#open=class/student+500/a.cpp")
	b.expectText("#results > thead th", "Student | Solution | Verdict | Points | Likely cause | Line | Tests")
	b.expectText(".open .summary", "student 500 a.cpp RE 96 cause 3 23")
	b.expect(`box(".open").top >= box("thead").bottom - 2 && box(".open").top < innerHeight`, "true")
	b.expect(`shown("#causes button").length`, "5")
	b.click("#all-causes")
	b.expect(`shown("#causes button").length`, "8")

	// A whole word singles a student out.
	b.focus("#search")
	b.press("t", " ", "1")
	b.expectText(".toggle", "student 1")
	b.click("#clear")

	b.click("tbody[data-verdict=WA] .verdict")
	b.expect(`[text("[data-verdict=WA] .toggle"), document.images.length, document.title]`, markup+",0,Dungeon Master: 0 of 600 passed")
	b.expect(`performance.getEntriesByType("resource").length`, "0")
	b.click("#causes [value='cause 3']")
	must(b, b.browser.resize(360, 700))
	b.expect(`[innerWidth, document.documentElement.scrollWidth <= innerWidth]`, "360,true")
}

func readAFailure(b tab) {
	const dungeons, wrong = 40, 33
	input := strings.Repeat("1 1 2\nSE\n\n", dungeons) + "0 0 0\n"
	got := strings.Repeat(oneMinute, wrong-1) + "Escaped in 1\u00a0minute(s).\n" + strings.Repeat(oneMinute, dungeons-wrong)
	b.open(classPage(b, &result.Record{Solution: "b.cpp", Verdict: "AC"}, &result.Record{
		Solution: "a.cpp", Verdict: "WA", Fix: &result.Fix{Diff: crlfDiff, Lines: []int{23}, Complete: true},
		Faults: []result.Fault{
			{Text: "It steps outside.", Hint: "Stay inside.", Cause: "bounds", Lines: []int{23}, Code: []result.DiffLine{{Sign: "+", Text: "z >= L"}}},
			{Text: "Probably marks are kept.", Cause: "marks", Lines: []int{30}, Evidence: "It is right alone."},
		},
		Counterexample: &result.Counterexample{
			Input: input, Expected: strings.Repeat(oneMinute, dungeons), Got: got, Dungeon: wrong, Stderr: "first words\n" + strings.Repeat("debug\n", 30) + "last words\n",
		},
	}), "#open=a.cpp")
	b.expectText(".open .summary :is(.cause, .line), .fault h2, .evidence p", "bounds Also: marks | 23 and 30 | Line 23 | Line 30")
	b.click(".evidence summary")
	b.expectText(".evidence p", "It is right alone.")
	b.expectText(".differs > *", "33 | Escaped in 1spaceminute(s). | Escaped in 1U+00A0 no-break spaceminute(s).")
	b.expect(`[within(".differs th", ".outputs"), within(".outputs tbody th", ".outputs"), $("[name=dungeon]").value]`, "true,false,33 of 40: 1×1×2")

	// Copy fills the real clipboard, and the button resets.
	b.eval(`new MutationObserver(() => (window.labels ??= []).push($(".copy").textContent)).observe($(".copy"), {childList: true})`)
	b.click(".copy")
	b.expect("window.labels", "Copied,Copy")
	b.eval(`document.body.appendChild(document.createElement("textarea")).focus()`)
	must(b, b.browser.press("Control", "v"))
	b.expect(`$("textarea").value`, input)
	b.eval(`$("textarea").remove()`)

	// Paper has every line of every box, no control, and a key with its colours.
	poppler := b.print()
	paper := poppler("pdftotext", "-raw", "-", "-")
	for text, want := range map[string]int{
		"minute(s).": 2 * dungeons, "no-break space": 1, "SE": dungeons, "0 0 0": 1, "first words": 1, "last words": 1, "z >= L": 1,
		"Copy": 0, "Play": 0, "Filter": 0, "patch": 0,
	} {
		if count := strings.Count(paper, text); count != want {
			b.Errorf("%q is printed %d times, want %d:\n%s", text, count, want, paper)
		}
	}
	page := strconv.Itoa(strings.Count(paper[:max(0, strings.Index(paper, "rock"))], "\f") + 1)
	word := regexp.MustCompile(`xMin="(\d+)\S* yMin="(\d+)[^>]*>rock<`).FindStringSubmatch(poppler("pdftotext", "-bbox", "-", "-"))
	if word == nil {
		b.Fatalf("the key is not printed:\n%s", paper)
	}
	left, _ := strconv.Atoi(word[1])
	image := poppler("pdftoppm", "-gray", "-r", "72", "-f", page, "-l", page, "-x", strconv.Itoa(left-9), "-y", word[2], "-W", "4", "-H", "8", "-")
	if swatch := []byte(image[len(image)-4*8:]); slices.Min(swatch) > 100 {
		b.Errorf("the key's swatch for rock is blank: %v", swatch)
	}
}

func useTheViewer(b tab) {
	generator, err := gen.New(1, gen.Options{Families: []string{"longest"}})
	must(b, err)
	longest := generator.Next()
	file := dungeon.Format(slices.Concat(plan.Sample().Dungeons, []*dungeon.Dungeon{longest})...)
	// The file ends as Luogu's do, with no blank line and no terminator.
	input := strings.TrimSuffix(string(file), "0 0 0\n") + "1 1 30\nS" + strings.Repeat(".", 28) + "E\n"
	b.open(singlePage(b, &result.Record{Solution: "a.cpp", Verdict: "TLE", Counterexample: &result.Counterexample{Input: input, Expected: oneMinute, Dungeon: 1}}), "")
	b.expect(`[shown(".differs, #search, #results").length, $("[name=dungeon]").value, text(".why").includes("may not be at fault")]`, "0,3 of 4: 30×30×30,true")

	// The route is the certified one, which in this corridor is the only one.
	route := oracle.Certify(longest).Path
	expectMinute := func(minute int) {
		b.Helper()
		at := route[minute]
		b.expect(`text("output").split(" · ")[1] + ";" + text(".stage figcaption") + ";" + $(".stage .tip").getAttribute("transform")`,
			fmt.Sprintf("level %d, row %d, column %d, then %s;Level %[1]d of 30;translate(%[5]d.5 %[6]d.5)",
				at.Level+1, at.Row+1, at.Col+1, geometry.Direction(at, route[minute+1]), at.Col, at.Row))
	}
	b.focus("[name=minute]")
	b.press("7", "0")
	expectMinute(70)
	b.click("[name=forward]")
	expectMinute(71)
	b.focus("[name=slider]")
	b.press("ArrowRight")
	expectMinute(72)
	b.expect(`[box(".stage .floor").width >= 500, shown(".levels .tip").length]`, "true,1")
	b.click(".levels label:last-child")
	b.expectText(".stage figcaption", "Level 30 of 30")

	// The picker keeps the focus from step to step.
	b.focus("[name=dungeon]")
	b.press("ArrowUp")
	b.expectText(".answer, .why, output", "There is no route. |  | Minute 0 of 0 · 1 cell reached, and no way to E")
	b.press("ArrowUp")
	b.expectText("output, .levels figcaption", "Minute 11 of 11 · level 3, row 4, column 5, at E · 16 cells reached | Level 1 | Level 2 | Level 3")
	b.expect(`shown(".map .up, .map .down").filter((e) => e.getAttribute("d")).map((e) => e.classList)`, "up,up")
	b.expect(`$(".end.start").getBBox().y + $(".end.start").getBBox().height < $(".walked").getBBox().y - 0.1`, "true")

	// A strip is played to its end, and stays readable on a phone.
	b.press("ArrowDown", "ArrowDown", "ArrowDown")
	must(b, b.browser.resize(360, 700))
	b.eval(`$("[name=speed]").value = 50, $("[name=play]").addEventListener("click", () => window.began = $("[name=play]").textContent + text("output"))`)
	b.click("[name=play]")
	b.expect("window.began", "PauseMinute 0 of 29 · level 1, row 1, column 1, then east · 1 cell reached")
	b.expectText("[name=play], output", "Play | Minute 29 of 29 · level 1, row 1, column 30, at E · 30 cells reached")
	b.expect(`[box(".map .floor").height >= 24, within(".map .tip", ".levels .window"), document.documentElement.scrollWidth <= innerWidth]`, "true,true,true")
}

func stepOnAPhone(b tab) {
	must(b, b.browser.resize(360, 640))
	const level = "...\n...\n...\n\n"
	input := "6 3 3\nS" + level[1:] + strings.Repeat(level, 4) + "...\n...\n..E\n\n0 0 0\n"
	b.open(singlePage(b, &result.Record{Solution: "a.cpp", Verdict: "WA", Counterexample: &result.Counterexample{Input: input, Expected: oneMinute, Dungeon: 1}}), "")
	b.click("[name=first]")
	for minute := range 10 {
		b.expect(`[$("[name=minute]").value, within(".current .tip", ".map"), box(".current .tip").bottom <= innerHeight, box(".buttons").top >= 0]`,
			fmt.Sprint(minute, ",true,true,true"))
		b.eval(`$("[name=forward]").click()`)
	}
}

func viewOtherProblems(b tab) {
	b.open(singlePage(b, &result.Record{Solution: "a.py", Problem: "swea5105", Verdict: "WA", Dungeons: 3, Counterexample: &result.Counterexample{
		Input: "1\n5\n13101\n10101\n10101\n10101\n10021\n", Expected: "#1 5\n", Got: "#1 6\n", Dungeon: 1,
	}}), "")
	b.expectText(".eyebrow, .answer, output",
		"Distance in a Maze | The shortest route takes 6 moves. | Move 6 of 6 · row 1, column 2, at the exit · 11 cells reached")
	b.expect(`[$("[name=dungeon]").value, shown(".letter").map((e) => e.textContent)]`, "5×5,3,2")
	b.expect(`[$("main").innerText, ...shown("main [aria-label]").map((e) => e.ariaLabel + e.title)].join().match(/dungeon|minute|level/i)`, "null")

	b.open(singlePage(b, &result.Record{Solution: "a.py", Problem: "acwing844", Verdict: "RE", Counterexample: &result.Counterexample{Input: "1 1\n0\n", Expected: "0\n"}}), "")
	b.expectText("output", "Move 0 of 0 · row 1, column 1, at the exit · 1 cell reached")
}
