package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const (
	latest  = `int main() { scanf("%d"); puts("Trapped!"); } // latest`
	earlier = `int main() { scanf("%d"); puts("Trapped!"); } // earlier`
)

// rowsOf gives each row's name, id, the file's own name or the trouble, and the page's name.
func rowsOf(t *testing.T, found []Submission) (rows []string) {
	t.Helper()
	for _, s := range found {
		if text, _ := os.ReadFile(s.Path); string(text) == earlier {
			t.Errorf("%s is judged", s.Name())
		}
		if s.ownName != "" && filepath.Base(s.Path) != filepath.Base(s.ownName) {
			t.Errorf("%s is built as %s", s.ownName, s.Path)
		}
		for _, row := range s.Rows(new(result.Record)) {
			rows = append(rows, filepath.ToSlash(strings.TrimRight(fmt.Sprint(row.Student, "|", row.StudentID, "|", s.ownName, s.problem, "|", row.FeedbackName), "|")))
		}
	}
	slices.Sort(rows)
	return rows
}

func TestEachSitesDownload(t *testing.T) {
	zipped := zipOf(t, map[string]string{"src/a.c": latest})
	for _, c := range []struct {
		site  string
		files map[string]string
		rows  []string
	}{
		{"Moodle", map[string]string{
			"Ann Lee_101_assignsubmission_file/my_2_3_main.c": latest, "Ann Lee_101_assignsubmission_onlinetext/onlinetext.html": "",
			"Ann Lee_102_assignsubmission_file_/hw3.zip": zipped, ". Budi_103_assignsubmission_file/a.c": latest,
			"张三_104_assignsubmission_file__a_b.c": latest, "Default group_assignsubmission_onlinetext_onlinetext.html": "",
		}, []string{
			". Budi|103|a.c|. Budi_103_assignsubmission_file_feedback",
			"Ann Lee (101)|101|my_2_3_main.c|Ann Lee_101_assignsubmission_file_feedback",
			"Ann Lee (102)|102|hw3.zip/src/a.c|Ann Lee_102_assignsubmission_file_feedback",
			"Default group||no code in a known language, only onlinetext.html",
			"张三|104|_a_b.c|张三_104_assignsubmission_file_feedback",
		}},
		{"Moodle VPL", map[string]string{
			"Lee Ann 11 20261234/2026-10-12-09-00-00/z.c": latest, "Lee Ann 11 20261234/2026-10-02-09-00-00/main.c": earlier,
			"Lee Ann 11 20261234/2026-10-12-09-00-00.ceg/compilation.txt": "", "Team 1 Group 5/2026-10-12-09-00-00/a.c": latest, "Report.txt": "",
		}, []string{"Lee Ann|11|z.c", "Team 1 Group|5|a.c"}},
		{"Canvas", map[string]string{
			"de_la_cruzana_1001_50001_6593_2_main.c": latest, "김민준_LATE_1002_50002_main.c": earlier, "김민준_LATE_1002_100003_main-1.c": latest,
			"wucy_1003_50004_hw3.zip": zipped, "wucy_1003_50004_hw3/src/a.c": earlier, "kimdee_1004_text.html": "",
		}, []string{
			"de_la_cruzana|1001|6593_2_main.c|de_la_cruzana_1001_50001_feedback",
			"kimdee|1004|no code in a known language, only kimdee_1004_text.html|kimdee_1004_feedback",
			"wucy|1003|hw3.zip/src/a.c|wucy_1003_50004_feedback", "김민준|1002|main.c|김민준_1002_100003_feedback",
		}},
		{"Blackboard", map[string]string{
			"HW_3_a_lee_attempt_2026-10-02-09-00-00_main.c": earlier, "HW_3_a_lee_attempt_2026-10-12-09-00-00_e8bfb7.c": latest,
			"HW_3_a_lee_attempt_2026-10-12-09-00-00.txt": "Name: Ann (Annie) Lee (a_lee)\r\n\r\nFiles:\r\n\tOriginal filename: 迷.c\r\n" +
				"\tFilename: HW_3_a_lee_attempt_2026-10-12-09-00-00_e8bfb7.c\r\n",
			"HW_3_b_ray_attempt_2026-10-02-09-00-00_hw3.zip": zipped,
			"HW_3_zs_attempt_2026-10-02-09-00-00_a.c":        earlier, "HW_3_zs_attempt_2026-10-03-09-00-00.txt": "姓名: 张三 (zs)\n",
		}, []string{
			"Ann (Annie) Lee|a_lee|迷.c", "b_ray|b_ray|hw3.zip/src/a.c",
			"张三|zs|no code in a known language, only HW_3_zs_attempt_2026-10-03-09-00-00.txt; this is the latest of several attempts",
		}},
		{"Brightspace", map[string]string{
			"1-50 - Ann Lee-Park - Oct 2, 2026 1205 AM/main.c": earlier, "1-50 - Ann Lee-Park - Oct 2, 2026 926 AM/a.c": latest,
			"1-50 - Ann Lee-Park - Sep 30, 2026 1159 PM/main.c":  earlier,
			"2-50 - Bob Ray - 1 January 2027 0100 - hw - copy.c": latest, "2-50 - Bob Ray - 31 December 2026 2359 - main.c": earlier,
			"3-50 - Zoé - 2 août 2026 926/a.c": latest, "4-50 - Léa - 2 août 2026 926/a.c": earlier, "4-50 - Léa - 9 août 2026 926/a.c": latest,
		}, []string{
			"Ann Lee-Park|1|a.c", "Bob Ray|2|hw - copy.c",
			`Léa|4|which attempt is the latest is not known, since the date "2 août 2026 926" is not in English: download them in English, or remove the others`,
			"Zoé|3|a.c",
		}},
		{"Gradescope", map[string]string{
			"assignment_8_export/submission_9/a.c": latest, "assignment_8_export/submission_10/b.c": latest, "assignment_8_export/submission_12/c.c": latest,
			"assignment_8_export/submission_metadata.yml": `---
submission_9:
  :submitters:
  - {":name": Ann Lee, ":sid": '007'}
  - {":name": Bob Ray, ":sid": 222}
  - {":name": Cy Wu, ":email": cy@example.edu}
  :created_at: !ruby/object:ActiveSupport::TimeWithZone {utc: &1 2026-10-12 09:00:00 Z, time: *1}
submission_10:
  :submitters:
  - :name: Cy Wu
    :email: cy@example.edu
submission_11:
  :submitters:
  - :name: Cy Wu
`,
		}, []string{"Ann Lee|007|a.c", "Bob Ray|222|a.c", "Cy Wu (1)||b.c", "Cy Wu (2)||no code: the download has no files of theirs", "submission_12"}},
	} {
		t.Run(c.site, func(t *testing.T) {
			files := map[string]string{"class.zip": zipOf(t, c.files), "both/download.zip": zipOf(t, c.files)}
			for name, text := range c.files {
				files["unpacked/hw3/"+name] = text
			}
			finder, _ := finderIn(t, files)
			for _, class := range []string{"class.zip", "unpacked", "both"} {
				var notes string
				finder.Note = func(text string) { notes += text }
				found, err := finder.Students(class)
				if rows := rowsOf(t, found); err != nil || !slices.Equal(rows, c.rows) || !strings.Contains(notes, "from "+c.site+",") {
					t.Errorf("%s: %v, %s:\n%s", class, err, notes, strings.Join(rows, "\n"))
				}
			}
		})
	}
}

func TestTwoDownloadsGiveEachStudentOneRow(t *testing.T) {
	finder, _ := finderIn(t, map[string]string{
		"class/early.zip":  zipOf(t, map[string]string{"ann_1_10_a.c": earlier, "bob_2_11_a.c": latest}),
		"class/late.zip":   zipOf(t, map[string]string{"ann_LATE_1_12_a-1.c": latest, "cy_3_13_a.c": latest}),
		"class/dee/main.c": latest,
	})
	found, err := finder.Students("class")
	want := []string{"ann|1|a.c|ann_1_12_feedback", "bob|2|a.c|bob_2_11_feedback", "cy|3|a.c|cy_3_13_feedback", "dee"}
	if rows := rowsOf(t, found); err != nil || !slices.Equal(rows, want) {
		t.Errorf("%v, %q", err, rows)
	}
}

func TestNamesThatOnlyLookLikeCanvasMergeNobody(t *testing.T) {
	zipped := zipOf(t, map[string]string{"a.c": latest})
	for _, names := range [][]string{{"hw_3_2026001_ann", "hw_3_2026002_bob"}, {"ann_2026_10_12", "bob_2026_10_13"}, {"ann_1_3_hw", "bob_2_3_hw"}, {"ann", "bob", "cy_1_2_hw"}} {
		files := map[string]string{}
		for _, name := range names {
			files[name+".zip"] = zipped
		}
		finder, _ := finderIn(t, files)
		if found, err := finder.Students("."); err != nil || !slices.Equal(rowsOf(t, found), names) {
			t.Errorf("%v, %q", err, rowsOf(t, found))
		}
	}
}

func TestNoSourceIsLeftWithoutARow(t *testing.T) {
	finder, _ := finderIn(t, map[string]string{"class.zip": zipOf(t, map[string]string{
		"Ann_1_assignsubmission_file/a.c": latest, "bob/a.c": latest, "cy.c": latest, "../dee.c": latest, "index.html": "",
	})})
	found, err := finder.Students("class.zip")
	want := []string{"Ann|1|a.c|Ann_1_assignsubmission_file_feedback", "bob", "cy.c", "||it could not be unpacked: its path leads out of the zip or is not valid"}
	if rows := rowsOf(t, found); err != nil || !slices.Equal(rows, want) || found[2].warning.ID != "no-student" {
		t.Errorf("%v, %q", err, rows)
	}
}

func TestAFileOfAFlatDownloadIsFoundWithItsOthers(t *testing.T) {
	finder, _ := finderIn(t, map[string]string{
		"kim_4_50_Main.java": "class Main { Maze m; void main() {} }", "kim_4_51_Maze-1.java": "class Maze {}", "lee_5_52_a.c": latest,
	})
	found := finder.Solutions([]string{"kim_4_50_Main.java", "lee_5_52_a.c"})
	if found[0].Name() != "kim_4_50_Main.java" || len(lang.Helpers(found[0].Path)) != 1 || found[1].InZip() {
		t.Errorf("%+v", found)
	}
}

func TestTheSolutionIsToldFromWhatTestsIt(t *testing.T) {
	const script = "import sys\nfor line in sys.stdin: print('Trapped!')\n"
	for want, files := range map[string]map[string]string{
		"src/dungeon.c": {"src/dungeon.c": latest, "tests/test_it.py": "import subprocess\nassert 'Escaped' in subprocess.getoutput('./a.out')"},
		"a.py":          {"a.py": "print(input(), 'Traped')", "verify.py": "import subprocess\nsubprocess.run(['a'], stdin=f) == 'Trapped!'"},
		"b.py":          {"b.py": script, "expected.py": "print('Escaped in 11 minute(s).')"},
		"c.py":          {"c.py": script, "tests/main.py": script},
		"test.cpp":      {"test.cpp": latest, "z_gen.cpp": "int main() {}"},
		"contest.py":    {"contest.py": "import unittest\n" + script, "gen.py": "print(input())"},
		"A.java":        {"A.java": "class A { void main() { System.in; } }", "ATest.java": `class ATest { void main() { eq("Trapped!"); } }`},
		"run.c":         {"run.c": "int main() { solve(); }", "bfs.c": `void solve() { getchar(); puts("Trapped!"); }`, "z_gen.c": "int main() {}"},
	} {
		class := map[string]string{"bob/a.c": latest}
		for name, text := range files {
			class["ann/"+name] = text
		}
		finder, _ := finderIn(t, nil)
		if err := os.WriteFile("class.zip", []byte(zipOf(t, class)), 0o666); err != nil {
			t.Fatal(err)
		}
		if found, err := finder.Students("class.zip"); err != nil || filepath.ToSlash(found[0].Name()) != "class.zip/ann/"+want {
			t.Errorf("%v: judged %s, not %s", err, described(found), want)
		}
	}
}
