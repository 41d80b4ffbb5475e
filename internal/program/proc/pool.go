package proc

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed is returned for work that a closed Pool refused or cut short.
var ErrClosed = errors.New("the process pool is closed")

// Pool runs a bounded number of processes at once, first come first served.
// It is safe for concurrent use.
type Pool struct {
	tokens  chan struct{} // holds one token for each slot in use
	closed  context.Context
	cancel  context.CancelFunc
	closing sync.Once

	mu   sync.Mutex
	idle []*supervisor
}

// NewPool returns a pool of jobs slots, at least one. It starts no process
// until one is needed.
func NewPool(jobs int) *Pool {
	closed, cancel := context.WithCancel(context.Background())
	return &Pool{tokens: make(chan struct{}, max(jobs, 1)), closed: closed, cancel: cancel}
}

// Run waits for a free slot and runs spec there. How the program fared is in
// the Result; an error means that it could not be run. If ctx ends, Run kills
// all that the program started and returns ctx.Err().
func (p *Pool) Run(ctx context.Context, spec Spec) (result Result, err error) {
	err = p.With(ctx, func(slot *Slot) error {
		result, err = slot.Run(spec)
		return err
	})
	return result, err
}

// With waits for a free slot and lends it to use, for work that puts files in
// the scratch folder, reads them back, or takes several runs.
func (p *Pool) With(ctx context.Context, use func(*Slot) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p.tokens <- struct{}{}:
		defer func() { <-p.tokens }()
	case <-ctx.Done():
		return ctx.Err()
	case <-p.closed.Done():
		return ErrClosed
	}
	s, err := p.take()
	if err == nil {
		defer p.release(s)
		err = use(&Slot{ctx: ctx, closed: p.closed, supervisor: s})
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case p.closed.Err() != nil:
		return ErrClosed
	}
	return err
}

// take returns the supervisor that was used last, or starts one.
func (p *Pool) take() (*supervisor, error) {
	if p.closed.Err() != nil {
		return nil, ErrClosed
	}
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		s := p.idle[last]
		p.idle = p.idle[:last]
		return s, nil
	}
	p.mu.Unlock()
	return startSupervisor()
}

func (p *Pool) release(s *supervisor) {
	if s.dead || emptyFolder(s.scratch()) != nil {
		_ = s.stop() // the caller has its own result, and the next one gets a new supervisor
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, s)
}

// Close kills what is still running, and returns once every process and
// scratch folder of the pool is gone.
func (p *Pool) Close() (err error) {
	p.closing.Do(func() {
		p.cancel()
		for range cap(p.tokens) { // with every token taken, no slot is in use
			p.tokens <- struct{}{}
		}
		for _, s := range p.idle {
			err = errors.Join(err, s.stop())
		}
	})
	return err
}

// Slot is one place in a Pool, valid during the call to [Pool.With].
type Slot struct {
	ctx, closed context.Context
	supervisor  *supervisor
}

// Scratch returns the slot's private folder, which is lent empty.
func (s *Slot) Scratch() string { return s.supervisor.scratch() }

// Run is like [Pool.Run], but keeps the scratch folder's content.
func (s *Slot) Run(spec Spec) (Result, error) {
	req, err := newRequest(spec, s.Scratch())
	if err != nil {
		return Result{}, err
	}
	stopOnCancel := context.AfterFunc(s.ctx, s.supervisor.disconnect)
	stopOnClose := context.AfterFunc(s.closed, s.supervisor.disconnect)
	result, err := s.supervisor.run(req, spec.Stdin)
	if notCancelled, notClosed := stopOnCancel(), stopOnClose(); !notCancelled || !notClosed {
		s.supervisor.dead = true
		return Result{}, errors.Join(s.ctx.Err(), s.closed.Err())
	}
	return result, err
}

// TempDir makes a folder that lasts until remove is called or this process
// ends, even by SIGKILL. Confined runs cannot write there.
func TempDir() (dir string, remove func() error, err error) {
	s, err := startSupervisor()
	if err != nil {
		return "", nil, err
	}
	return s.scratch(), sync.OnceValue(s.stop), nil
}
