package cli

import (
	"os"
	"sync/atomic"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
)

// A progressBar shows on standard error, if that is a terminal, and leaves no trace.
type progressBar struct {
	display *mpb.Progress
	bar     *mpb.Bar
	label   atomic.Value
}

const barSteps = 1000

func newProgressBar(wanted bool) *progressBar {
	p := new(progressBar)
	p.label.Store("")
	if wanted && terminal.IsTerminal(os.Stderr) {
		p.display = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
		// One step more than can be set, so that the bar stays until it is closed.
		p.bar = p.display.AddBar(barSteps+1,
			mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return p.label.Load().(string) }, decor.WC{W: 11, C: decor.DindentRight})),
			mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
	}
	return p
}

func (p *progressBar) set(label string, done float64) {
	if p.bar != nil {
		p.label.Store(label)
		p.bar.SetCurrent(int64(done * barSteps))
	}
}

func (p *progressBar) close() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}
