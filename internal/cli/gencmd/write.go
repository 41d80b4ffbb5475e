package gencmd

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A caseWriter writes one file of cases.
type caseWriter interface {
	Write(*dungeon.Dungeon) error
	Close() error
}

// write prints the dungeons, and then saves their answers if that was asked for.
func (c *Command) write(stdout io.Writer, file cases) (err error) {
	var out caseWriter = dungeon.NewWriter(stdout)
	kind := outfile.Answers
	if c.problem != nil {
		if out, err = c.problem.NewWriter(stdout, file.count); err != nil {
			return err
		}
		kind = answersOf(c.problem)
	}
	if c.answersPath != "" {
		if err := checkAnswersPath(c.answersPath, kind); err != nil {
			return err
		}
	}

	// The answers wait in memory, so that a closed pipe or Ctrl-C leaves no partial file.
	var answers []byte
	index := 0
	for d := range file.all {
		if err := out.Write(d); err != nil {
			return err
		}
		switch {
		case c.answersPath == "":
		case c.problem == nil:
			answers = oracle.Certify(d).Answer().AppendLine(answers)
		default:
			answers = c.problem.AppendLine(answers, index, d, oracle.Certify(d).Answer())
		}
		index++
	}
	if err := out.Close(); err != nil || c.answersPath == "" {
		return err
	}
	return kind.Write(c.answersPath, func(w io.Writer) error {
		_, err := w.Write(answers)
		return err
	})
}

func checkAnswersPath(path string, kind outfile.Kind) error {
	output, _ := os.Stdout.Stat()
	if answers, err := os.Stat(path); err == nil && answers.Mode().IsRegular() && os.SameFile(output, answers) {
		return fmt.Errorf("--answers %s is also the file that takes the dungeons", path)
	}
	return kind.Check(path)
}

// answersOf is [outfile.Answers] in the words of a problem.
func answersOf(p *problem.Problem) outfile.Kind {
	return outfile.Kind{
		Name:    outfile.Answers.Name,
		Matches: func(head []byte) bool { return len(p.Claims(head)) > 0 },
		Unchanged: func(file *os.File) bool {
			lines := bufio.NewScanner(file)
			for lines.Scan() {
				if !p.IsAnswer(lines.Bytes()) {
					return false
				}
			}
			return lines.Err() == nil
		},
	}
}
