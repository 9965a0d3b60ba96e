package session

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/index/text"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// The spinner shows after this many ticks, so that quick answers do not blink.
const quietTicks = 3

// activity is what the screen says of work in progress.
type activity struct {
	spinner    spinner.Model
	ticks      int // for how long the engine has been busy; 0 if it is not
	indexing   atomic.Pointer[progress]
	lacksModel bool // search by meaning is neither set up nor switched off
}

type progress struct{ done, total int }

func (s *Session) isBusy() bool { return s.IsSearching() || s.IsAskingRemote() }

// StartSpinner sets the spinner going if the engine has become busy.
func (s *Session) StartSpinner() tea.Cmd {
	if !s.isBusy() || s.ticks > 0 {
		return nil
	}
	s.ticks = 1
	return s.spinner.Tick
}

// Tick turns the spinner, or stops it.
func (s *Session) Tick(msg spinner.TickMsg) (next tea.Cmd) {
	if !s.isBusy() {
		s.ticks = 0
		return nil
	}
	s.ticks++
	s.spinner, next = s.spinner.Update(msg)
	return next
}

// Spinner returns its frame, or nothing unless the engine has been busy for a while.
func (s *Session) Spinner() string {
	if s.ticks <= quietTicks {
		return ""
	}
	return s.spinner.View()
}

func gaugeCells(width int) int { return min(max(width/8, 4), 24) }

// Indexing draws the progress of the index, or nothing if it is up to date.
func (s *Session) Indexing(width int) views.Line {
	t, p := s.Theme, s.indexing.Load()
	if p == nil || p.done >= p.total || !s.isBusy() {
		return nil
	}
	words := " indexing " + text.Number(p.done) + " / " + text.Plural(p.total, "file")
	return slices.Concat(views.Line{views.Gap(1)}, views.Progress(t, t.Warning, p.done, p.total, gaugeCells(width)), views.Line{views.S(t.Text, words)})
}

// Status returns the pack's size, and what the user should know of it before it leaves.
func (s *Session) Status(width int) (gauge, cautions views.Line) {
	if s.Result == nil {
		return nil, nil
	}
	gauge = append(views.Line{views.Gap(1)}, views.Gauge(s.Theme, s.Result, gaugeCells(width))...)
	return gauge, views.Cautions(s.Theme, s.Result.Pack, s.Tab != shell.PackTab, width-gauge.Width()-3)
}

// Advice says why there is nothing to list, and what to do next.
func (s *Session) Advice(width, height int) []views.Line {
	notice := func(heading string, advice ...string) []views.Line {
		return views.Notice(s.Theme, width, height, heading, advice...)
	}
	withOffer := func(advice ...string) []string {
		if s.lacksModel {
			return append(advice, "To find code by meaning too, run: ctxpan model pull")
		}
		return advice
	}
	switch {
	case s.Failure != nil && s.State == "":
		return notice(s.Failure.Error(), "The index could not be read. ctxpan keeps trying.")
	case s.Failure != nil:
		return notice(s.Failure.Error(), "z undoes the last change, b sets the budget, and i edits the task.")
	case s.State == "" && s.ticks > quietTicks:
		return notice("Indexing "+filepath.Base(s.Engine.Root), "Go on typing: rough results come at once, and the real ones when it is done. Next time only what changed is read.")
	case s.Result != nil && len(s.Chosen.Within) > 0:
		return notice("Nothing in "+strings.Join(s.Chosen.Within, ", ")+" matches the task", "To search everywhere, remove the path in the Cycle pane.")
	case s.Result != nil:
		return notice("Nothing here matches the task", withOffer("Try the names that the code would use, or press f to pin a file.")...)
	case s.isBusy() && s.Chosen.AsksAnything():
		return nil
	}
	return notice("What should the model see?", withOffer(
		"Type a task or paste an issue. The files that it needs appear as you type. Pin and exclude until the pack is right, then copy it with y.",
		"ctrl+o reopens an earlier selection, and ctrl+r recalls a past task.")...)
}
