package proc

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// supervisor is the main process's handle on one supervisor process.
type supervisor struct {
	cmd           *exec.Cmd
	requestPipe   io.Closer
	requests      *gob.Encoder
	responses     *gob.Decoder
	folder        string
	input, output *os.File
	dead          bool // it has died or been disconnected
}

func startSupervisor() (*supervisor, error) {
	s := new(supervisor)
	if err := s.start(); err != nil {
		_ = s.stop() // only repeats the failure
		return nil, fmt.Errorf("starting a supervisor process: %w", err)
	}
	return s, nil
}

func (s *supervisor) start() error {
	self, err := ownExecutable()
	if err != nil {
		return err
	}
	cmd := &exec.Cmd{
		Path: self,
		Args: []string{"supervisor", supervisorFlag},
		// A small heap keeps the floor under its children's memory figures low.
		Env:         append(os.Environ(), "GOMAXPROCS=1", "GOGC=25", "GORACE=atexit_sleep_ms=0"),
		Stderr:      os.Stderr,
		SysProcAttr: detachedFromTerminal(),
	}
	requestPipe, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	responsePipe, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.cmd, s.requestPipe = cmd, requestPipe
	s.requests, s.responses = gob.NewEncoder(requestPipe), gob.NewDecoder(responsePipe)

	var hello greeting
	if err := s.responses.Decode(&hello); err != nil {
		return err
	}
	if hello.Err != "" {
		return errors.New(hello.Err)
	}
	s.folder = hello.Folder
	if s.input, err = os.OpenFile(hello.InputPath, os.O_WRONLY, 0); err != nil {
		return err
	}
	s.output, err = os.Open(hello.OutputPath)
	return err
}

func (s *supervisor) scratch() string { return filepath.Join(s.folder, scratchName) }

func (s *supervisor) run(req request, stdin []byte) (Result, error) {
	_, err := s.input.WriteAt(stdin, 0)
	if err = errors.Join(err, s.input.Truncate(int64(len(stdin)))); err != nil {
		return Result{}, fmt.Errorf("storing the input: %w", err)
	}
	var resp response
	if err = s.requests.Encode(req); err == nil {
		err = s.responses.Decode(&resp)
	}
	if err != nil {
		s.dead = true
		return Result{}, fmt.Errorf("the supervisor of %s stopped: %w", req.Args[0], err)
	}
	if resp.Err != "" {
		return Result{}, fmt.Errorf("running %s: %s", req.Args[0], resp.Err)
	}
	resp.Result.Stdout = make([]byte, resp.OutputSize)
	if _, err := s.output.ReadAt(resp.Result.Stdout, 0); err != nil {
		return Result{}, fmt.Errorf("fetching the output: %w", err)
	}
	return resp.Result, nil
}

// disconnect makes the supervisor kill its children and exit. Unlike the other
// methods, it may be called during a run.
func (s *supervisor) disconnect() { _ = s.requestPipe.Close() }

// stop returns once the supervisor and its folder are gone.
func (s *supervisor) stop() error {
	if s.cmd == nil {
		return nil
	}
	closeAll(s.input, s.output)
	s.disconnect()
	err := s.cmd.Wait()
	if s.folder != "" {
		// The folder is still there only if the supervisor was killed.
		err = errors.Join(err, removeFolder(s.folder))
	}
	return err
}

// closeAll closes files that hold nothing unwritten. Nil files are fine.
func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
