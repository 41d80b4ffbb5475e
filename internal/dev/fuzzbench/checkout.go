package main

import (
	"bytes"
	_ "embed" // for the target
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

//go:embed targets/targets_test.go
var targetSource []byte

// leaveOutSource goes into package corpus, whose own Seeds is renamed.
const leaveOutSource = `package corpus

import "os"

func Seeds() (seeds []Entry) {
	giveaways := os.Getenv("FUZZBENCH_LEAVE_OUT")
	for i, seed := range everySeed() {
		if giveaways == "" || giveaways[i] == '0' {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}
`

// A checkout is one version of the project, with its fuzz targets built.
type checkout struct {
	root, scratch string
	giveaways     map[string]string // by model, as TestListGiveaways saves them
}

// prepare builds the targets with an overlay, so that any commit can be measured and none is edited.
// It lists the giveaways of the models that match a regular expression, unless the scratch folder has the list.
func (c *checkout) prepare(models string) (err error) {
	if c.root, err = filepath.Abs(c.root); err != nil {
		return err
	}
	if err := c.writeOverlay(); err != nil {
		return err
	}
	const bench = "./internal/dev/fuzzbench/targets"
	overlay, list := "-overlay="+c.path("overlay.json"), c.path(fmt.Sprintf("giveaways-%08x.json", crc32.ChecksumIEEE([]byte(models))))
	steps := [][]string{
		{"go", "test", overlay, "-vet=off", "-c", "-fuzz=FuzzModel", "-o", c.path("models.exe"), bench},
		{"go", "test", "-vet=off", "-c", "-fuzz=FuzzSolvers", "-o", c.path("solvers.exe"), "."},
	}
	if _, err := os.Stat(list); errors.Is(err, fs.ErrNotExist) {
		steps = append(steps, []string{"go", "test", overlay, "-vet=off", "-c", "-o", c.path("list.exe"), bench}, []string{c.path("list.exe")})
	}
	for _, step := range steps {
		command := exec.Command(step[0], step[1:]...)
		command.Dir, command.Env = c.root, append(os.Environ(), "FUZZBENCH_GIVEAWAYS="+list, "FUZZBENCH_MODELS="+models)
		if out, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%v in %s: %w\n%s", step, c.root, err, out)
		}
	}
	text, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, &c.giveaways)
}

func (c *checkout) path(name string) string { return filepath.Join(c.scratch, name) }

func (c *checkout) writeOverlay() error {
	const corpus = "internal/suite/corpus/corpus.go"
	seeds, err := os.ReadFile(filepath.Join(c.root, corpus))
	if err != nil {
		return err
	}
	err = os.MkdirAll(c.scratch, 0o777)
	replace := map[string]string{}
	for name, text := range map[string][]byte{
		corpus:                              bytes.Replace(seeds, []byte("func Seeds()"), []byte("func everySeed()"), 1),
		"internal/suite/corpus/leaveout.go": []byte(leaveOutSource),
		"internal/dev/fuzzbench/targets/targets_test.go": targetSource,
	} {
		replace[filepath.Join(c.root, name)] = c.path(filepath.Base(name))
		err = errors.Join(err, os.WriteFile(c.path(filepath.Base(name)), text, 0o666))
	}
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always marshal
	return errors.Join(err, os.WriteFile(c.path("overlay.json"), text, 0o666))
}

// A session is one run of the fuzzer from an empty corpus.
type session struct {
	cpu        time.Duration // of the coordinator and its one worker
	executions int
	found      bool
	bySeed     bool
}

// hunt fuzzes a bug model without the seeds that have a '1' in leftOut.
func (c *checkout) hunt(model, leftOut string, executions uint) (session, error) {
	return c.fuzz("models.exe", "FuzzModel", executions, "FUZZBENCH_MODEL="+model, "FUZZBENCH_LEAVE_OUT="+leftOut)
}

var executionCount = lazy.Regexp(`execs: (\d+)`)

func (c *checkout) fuzz(binary, target string, executions uint, env ...string) (s session, err error) {
	folder, err := os.MkdirTemp(c.scratch, "session-")
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	command := exec.Command(c.path(binary), "-test.run=^$", "-test.fuzz=^"+target+"$",
		fmt.Sprintf("-test.fuzztime=%dx", executions), "-test.parallel=1", "-test.fuzzminimizetime=1s", "-test.fuzzcachedir="+folder)
	command.Dir, command.Env = folder, append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	s.found = bytes.Contains(out, []byte("found the bug"))
	s.bySeed = bytes.Contains(out, []byte("seed#"))
	// Go kills a worker that spends ten seconds on an input, as a slow model may on a busy machine.
	if err != nil && !s.found && !bytes.Contains(out, []byte("hung or terminated")) {
		return s, fmt.Errorf("%s in %s: %w\n%s", target, c.root, err, out)
	}
	for _, match := range executionCount().FindAllSubmatch(out, -1) {
		s.executions, _ = strconv.Atoi(string(match[1])) // it matched as digits
	}
	s.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return s, nil
}
