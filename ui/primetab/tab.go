// Package primetab is the Prime tab: what has changed, beside its diff, before it goes to a model.
package primetab

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/ui/job"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// Below this width the list goes above the diff, which needs the columns more.
const sideBySideWidth = 100

const (
	listPane = iota
	diffPane
)

// Options are what the tab starts with.
type Options struct {
	Request prime.Request
	Pack    pack.Options
	File    string // where to write, unless the user says otherwise
}

// Tab is the Prime tab. Only copying or writing moves a baseline.
type Tab struct {
	*session.Session
	options Options

	prime     *prime.Result // nil until the first has loaded
	failure   error         // of the last load
	compared  string        // the state of the tree when it began
	loading   job.Latest
	isSending bool

	conversation string // its baseline when the tab last looked
	packs        int    // and how many it had

	set  panes.Set
	area views.Rect
	list *changeList
	diff *diffView
}

// New returns the tab. It compares nothing until it is opened.
func New(s *session.Session, options Options) *Tab {
	options.Request.Review, options.Pack.Template = true, ""
	t := &Tab{Session: s, options: options, list: &changeList{theme: s.Theme}, diff: &diffView{shell: s.Shell}}
	t.set.Panes = []panes.Pane{t.list, t.diff}
	return t
}

// Enter is called when the user opens the tab.
func (t *Tab) Enter() tea.Cmd {
	t.compared = ""
	return nil
}

// Sync compares again if files have changed, and lays the tab out.
func (t *Tab) Sync(area views.Rect) tea.Cmd {
	if t.Tab != shell.PrimeTab {
		return nil
	}
	refresh := t.followConversation()
	if t.compared != t.State {
		t.compared = t.State
		refresh = t.refresh()
	}
	t.list.title = t.title()
	if len(t.list.files) == 0 {
		t.set.Focus = listPane
	}
	highlight := t.diff.show(t.list.current())
	height := min(len(t.list.files)+2, max(area.Height/3, 3))
	first, second := area.Above(area.Height - height)
	if area.Width >= sideBySideWidth {
		first, second = area.Beside(t.list.widthIn(area.Width))
	}
	t.area = area
	t.set.Place(area, []views.Rect{first, second})
	return tea.Batch(refresh, highlight)
}

// IsBusy reports whether a comparison or its highlighting is under way.
func (t *Tab) IsBusy() bool { return t.loading.Running() || t.diff.highlighting.Running() }

func (t *Tab) refresh() tea.Cmd {
	options := t.options
	return t.loading.Start(t.Ctx, func(ctx context.Context) job.Reply {
		p, err := t.Engine.Prime(ctx, options.Request, options.Pack)
		return func() tea.Cmd {
			if t.prime != nil && p != nil && p.Subject != t.prime.Subject { // any message was about other changes
				t.Message = nil
			}
			t.prime, t.failure = p, err
			t.list.show(p)
			return nil
		}
	})
}

// reload is refresh for when what is on screen no longer holds, and must not be sent.
func (t *Tab) reload() tea.Cmd {
	t.prime, t.failure = nil, nil
	t.list.show(nil)
	return t.refresh()
}

// leaveOut sets which files are left out. The list shows it at once, and the costs follow.
func (t *Tab) leaveOut(paths []string) tea.Cmd {
	t.options.Request.LeaveOut = paths
	for i, file := range t.list.files {
		if slices.Contains(paths, file.Path) {
			t.list.files[i].Extent = prime.LeftOut
		}
	}
	return t.refresh()
}

func (t *Tab) toggleFile() tea.Cmd {
	file := t.list.current()
	if file.File == nil {
		return nil
	}
	paths := slices.Clone(t.options.Request.LeaveOut) // a running command may hold the old list
	if at := slices.Index(paths, file.Path); at >= 0 {
		return t.leaveOut(slices.Delete(paths, at, at+1))
	}
	return t.leaveOut(append(paths, file.Path))
}

func (t *Tab) toggleAll() tea.Cmd {
	var paths []string
	if len(t.options.Request.LeaveOut) == 0 && t.prime != nil && !t.prime.IsFull {
		for _, file := range t.list.files {
			paths = append(paths, file.Path)
		}
	}
	return t.leaveOut(paths)
}

// Point handles the mouse.
func (t *Tab) Point(msg tea.MouseMsg) tea.Cmd { return t.set.Point(msg) }

// Status returns what the prime costs.
func (t *Tab) Status(width int) (cost, cautions views.Line) {
	if t.prime == nil {
		return nil, nil
	}
	return views.PrimeCost(t.Theme, t.prime).Clip(width), nil
}

// View draws the tab in exactly its area.
func (t *Tab) View() views.Block {
	if len(t.list.files) > 0 {
		return t.set.View(t.Theme, true)
	}
	return views.Pane{Title: views.Title(t.Theme, t.title(), true), Focused: true, Rows: t.notice()}.Render(t.Theme, t.area.Width, t.area.Height)
}

func (t *Tab) title() string {
	title := "Prime"
	if t.prime != nil && t.prime.IsFull {
		title = "Full prime"
	} else if t.prime != nil {
		title = "Since " + t.prime.Since
	}
	if name := t.options.Request.Baseline; name != "" && name != t.Conversation.Baseline {
		title += " of " + name
	}
	return title
}

func (t *Tab) notice() []views.Line {
	const advice = "Press S to compare with a branch or commit, or to get an overview of the whole project."
	notice := func(heading string, more ...string) []views.Line {
		return views.Notice(t.Theme, t.area.Width-2, t.area.Height-2, heading, more...)
	}
	switch {
	case t.failure != nil:
		return notice("Cannot compare", t.failure.Error(), advice)
	case t.prime == nil:
		return notice("Comparing…")
	case t.prime.IsFull:
		return notice("No files to show")
	}
	return notice("Nothing has changed since "+t.prime.Since, advice)
}
