package pack

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/problemtest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// compiled returns a function that runs a C++ source, and gives its output and exit status.
func compiled(t *testing.T, source string) func(input []byte) (string, int) {
	program := filepath.Join(t.TempDir(), "program.exe")
	compile := exec.Command("g++", "-Wall", "-Werror", "-o", program, "-x", "c++", "-")
	compile.Stdin = strings.NewReader(source)
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(input []byte) (string, int) {
		command := exec.Command(program)
		command.Stdin = bytes.NewReader(input)
		output, _ := command.Output()
		return string(output), command.ProcessState.ExitCode()
	}
}

// The C++ is a second implementation of the text and the rules, so each checks the other.
func TestTheValidatorAndTheSolutionAgreeWithAnyProblem(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "g++")
	random := rand.New(rand.NewPCG(5, 6))
	problems := []*problem.Problem{problem.Builtin("poj2225"), problem.Builtin("abc007c")}
	for range 8 {
		problems = append(problems, problemtest.Random(random))
	}
	for _, p := range problems {
		pkg := newPackage("kattis", "maze", new(string))
		pkg.Problem, pkg.Tests = p, plan.JudgeSizedFor(p, 1)
		files := arranged(t, pkg)
		validate, solve := compiled(t, files["input_validators/validate.cpp"]), compiled(t, files["submissions/accepted/bfs.cpp"])
		for _, test := range pkg.Tests {
			_, status := validate(test.Input)
			if output, _ := solve(test.Input); status != 42 || output != string(test.Expected) {
				t.Fatalf("%s: status %d and output %q for\n%s", test.Name, status, output, p.Source)
			}
		}
		for range 200 {
			damaged := bytes.Clone(pkg.Tests[random.IntN(min(3, len(pkg.Tests)))].Input)
			damaged[random.IntN(len(damaged))] = damaged[random.IntN(len(damaged))]
			_, err := p.ReadExact(bytes.NewReader(damaged))
			if _, status := validate(damaged); (status == 42) != (err == nil) {
				t.Fatalf("status %d, but %v, on\n%s\nfor\n%s", status, err, damaged, p.Source)
			}
		}
	}
}

func TestAStatementHasTheProblemsWordsAsText(t *testing.T) {
	pkg := newPackage("kattis-legacy", "maze", new(string))
	source := strings.Replace(problem.Builtin("swea5105").Source, "Distance in a Maze", `R&D: <mazes>`, 1)
	var err error
	if pkg.Problem, err = problem.Parse("mine.toml", []byte(source)); err != nil {
		t.Fatal(err)
	}
	pkg.Tests = []*plan.File{plan.SampleOf(pkg.Problem)}
	files := arranged(t, pkg)
	requireTexts(t, files, map[string]string{
		"problem.yaml": `name: "R&D: <mazes>"`, "problem_statement/problem.html": "<h1>R&amp;D: &lt;mazes&gt;</h1>",
		"problem_statement/problem.en.tex": `\texttt{\#}$k$\texttt{ }$z$`, "submissions/accepted/bfs.cpp": "moves - 1",
	})
	for _, word := range []string{"dungeon", "level", "minute"} {
		if statement := files["problem_statement/problem.en.tex"]; strings.Contains(statement, word) {
			t.Errorf("it speaks of a %s:\n%s", word, statement)
		}
	}
}
