package check

import (
	"os"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func TestAPanicIsTheErrorOfOneSolution(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	c := &Checker{Site: judge.Sites[0]}
	record := c.withProgram(t.Context(), Submission{Command: []string{self}}, func(string, float64) {},
		func(*judge.Judge) (*result.Record, error) { panic("oops") })
	if record.Verdict != "" || !strings.Contains(record.Error, "a bug in dungeonfuzz, not in the solution: oops") {
		t.Errorf("got %+v", record)
	}
}
