package proc

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
)

func init() {
	if len(os.Args) == 2 && os.Args[1] == supervisorFlag {
		new(server).serve()
	}
}

var errStopping = errors.New("the supervisor was told to stop")

// server is the state of a supervisor process.
type server struct {
	folder        string
	input, output *os.File
	inputPath     string
	launcher      launcher

	working  sync.Mutex // held while there is a child, or while setting up
	stopping atomic.Bool
}

// serve answers requests until they end or a signal comes. It never returns.
func (s *server) serve() {
	defer s.exit()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		<-signals
		s.exit()
	}()

	requests, responses := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	hello, err := s.setUp()
	if err != nil {
		hello.Err = err.Error()
	}
	if responses.Encode(hello) != nil || err != nil {
		return
	}
	for {
		var req request
		if requests.Decode(&req) != nil {
			return
		}
		resp, err := s.run(req)
		if err != nil {
			resp.Err = err.Error()
		}
		if errors.Is(err, errStopping) || responses.Encode(resp) != nil {
			return
		}
	}
}

func (s *server) setUp() (hello greeting, err error) {
	s.working.Lock()
	defer s.working.Unlock()
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return hello, err
	}
	if s.folder, err = os.MkdirTemp(temp, "dungeonfuzz-"); err != nil {
		return hello, err
	}
	hello.Folder = s.folder
	scratch := filepath.Join(s.folder, scratchName)
	if err := os.Mkdir(scratch, 0o700); err != nil {
		return hello, err
	}
	if s.input, hello.InputPath, err = createSharedFile(s.folder, "input"); err != nil {
		return hello, err
	}
	if s.output, hello.OutputPath, err = createSharedFile(s.folder, "output"); err != nil {
		return hello, err
	}
	s.inputPath = hello.InputPath
	return hello, s.launcher.setUp(scratch)
}

func (s *server) run(req request) (response, error) {
	s.working.Lock()
	defer s.working.Unlock()
	// Each run opens the input anew, to get it read-only and at its start.
	stdin, err := os.Open(s.inputPath)
	if err != nil {
		return response{}, err
	}
	defer closeAll(stdin)

	stdout := &cappedOutput{file: s.output, limit: req.Limits.Output}
	stderr := &headAndTail{kept: max(req.KeptStderr, keptAtEachEnd)}
	c, err := s.launcher.start(req, stdin, stdout, stderr)
	if err != nil {
		return response{}, err
	}
	result, err := watch(c, req.Limits, stdout, &s.stopping)
	offset, seekErr := stdin.Seek(0, io.SeekCurrent) // the child shares it
	result.Stderr, result.Unread = stderr.bytes(), seekErr == nil && offset == 0
	return response{Result: result, OutputSize: stdout.size}, errors.Join(err, stdout.err)
}

// exit waits for a run to notice the request to stop and kill its processes.
func (s *server) exit() {
	s.stopping.Store(true)
	s.working.Lock()
	closeAll(s.input, s.output)
	if s.folder != "" {
		_ = removeFolder(s.folder) // the main process, if alive, tries again and reports
	}
	os.Exit(0)
}
