// Package primetab is the Prime tab: what has changed, beside its diff, before it goes to a model.
package primetab

import (
	"context"
	"math"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/selection"
	"ctxpan/themes"
	"ctxpan/ui/job"
	"ctxpan/views"
)

// Options are what the tab starts with.
type Options struct {
	Request engine.PrimeRequest
	Pack    pack.Options
	File    string // where to write, unless the user says otherwise
}

// Model is the tab. All its work is done in commands that answer with a job.Reply, and only copying or writing moves a baseline.
type Model struct {
	ctx    context.Context
	engine *engine.Engine
	theme  *themes.Theme
	keys   keyMap
	Options
	Ask func(title, advice, deed string, run func() tea.Cmd) tea.Cmd // opens the app's dialog

	width, height int
	prime         *engine.Prime // nil until the first has loaded
	failure       error         // of the last load
	loading       job.Latest
	isSending     bool
	message       views.Line // stands in the status row until the next key

	list      views.Scroll
	inDiff    bool // the diff has the keyboard
	diff      views.Diff
	colouring job.Latest
	sides     *bool        // the user's choice of side by side; without one, the width decides
	unfolded  bool         // all folds are open
	opened    map[int]bool // folds that are, by where they start

	prompt *prompt // nil unless the user is typing
}

// New returns a tab that is empty until Refresh.
func New(ctx context.Context, e *engine.Engine, theme *themes.Theme, options Options) *Model {
	options.Request.Review, options.Pack.Template = true, ""
	return &Model{ctx: ctx, engine: e, theme: theme, keys: newKeyMap(), Options: options}
}

// SetSize gives the tab its area.
func (m *Model) SetSize(width, height int) {
	m.width, m.height = max(width, 0), max(height, 0)
	m.layOutDiff()
	m.list = m.list.To(m.list.Cursor, len(m.files()), m.panes().list.rows())
}

// Typing reports whether every key, even one that is the app's, is text for the tab.
func (m *Model) Typing() bool { return m.prompt != nil }

// Busy reports whether a command of the tab's has yet to answer.
func (m *Model) Busy() bool {
	return m.loading.Running() || m.colouring.Running() || m.isSending
}

// Refresh compares again. It is for when the tab opens, and when files change while it is open.
func (m *Model) Refresh() tea.Cmd {
	options := m.Options
	return m.loading.Start(m.ctx, func(ctx context.Context) job.Reply {
		p, err := m.engine.Prime(ctx, options.Request, options.Pack)
		return func() tea.Cmd {
			m.failure = err
			return m.show(p)
		}
	})
}

func (m *Model) files() []engine.PrimeFile {
	if m.prime == nil {
		return nil
	}
	return m.prime.Files
}

func (m *Model) current() (engine.PrimeFile, bool) {
	if len(m.files()) == 0 {
		return engine.PrimeFile{}, false
	}
	return m.files()[m.list.Cursor], true
}

// show puts a prime on the screen, and keeps the user's place in it.
func (m *Model) show(p *engine.Prime) tea.Cmd {
	was, hadFile := m.current()
	if m.prime != nil && p != nil && p.Subject != m.prime.Subject { // the message was about other files
		m.message = nil
	}
	m.prime = p
	cursor := slices.IndexFunc(m.files(), func(file engine.PrimeFile) bool { return hadFile && file.Path == was.Path })
	if cursor < 0 {
		return m.open(m.list.Cursor)
	}
	m.list = m.list.To(cursor, len(p.Files), m.panes().list.rows())
	if slices.Equal(p.Files[cursor].Lines, was.Lines) {
		return nil
	}
	top := m.diff.Top
	cmd := m.open(cursor)
	m.scrollTo(top)
	return cmd
}

// open shows the diff of the file at a place in the list.
func (m *Model) open(cursor int) tea.Cmd {
	m.list = m.list.To(cursor, len(m.files()), m.panes().list.rows())
	file, _ := m.current()
	m.diff, m.opened = views.Diff{File: file.File, Hunk: -1}, map[int]bool{}
	m.inDiff = m.inDiff && file.File != nil
	cmd := m.colour()
	m.layOutDiff()
	return cmd
}

func (m *Model) colour() tea.Cmd {
	file := m.diff.File
	if file == nil {
		m.colouring.Stop()
		return nil
	}
	m.diff.Code = views.PlainDiffCode(m.theme, file)
	return m.colouring.Start(m.ctx, func(ctx context.Context) job.Reply {
		code := views.HighlightDiff(ctx, m.theme, file)
		return func() tea.Cmd {
			m.diff.Code = code
			m.layOutDiff()
			return nil
		}
	})
}

// leaveOut sets which files are left out. The list shows it at once, and the costs follow.
func (m *Model) leaveOut(paths []string) tea.Cmd {
	m.Request.LeaveOut = paths
	for i, file := range m.files() {
		if slices.Contains(paths, file.Path) {
			m.prime.Files[i].Extent = engine.LeftOut
		}
	}
	return m.Refresh()
}

func (m *Model) toggleFile() tea.Cmd {
	file, found := m.current()
	if !found {
		return nil
	}
	paths := slices.Clone(m.Request.LeaveOut) // a running command may hold the old list
	if at := slices.Index(paths, file.Path); at >= 0 {
		return m.leaveOut(slices.Delete(paths, at, at+1))
	}
	return m.leaveOut(append(paths, file.Path))
}

func (m *Model) toggleAll() tea.Cmd {
	var paths []string
	if len(m.Request.LeaveOut) == 0 && m.prime != nil && !m.prime.IsFull {
		for _, file := range m.files() {
			paths = append(paths, file.Path)
		}
	}
	return m.leaveOut(paths)
}

func (m *Model) stepBudget(step int) tea.Cmd {
	budget := m.Pack.Budget
	switch {
	case m.Pack.Window > 0 && m.prime != nil:
		budget = m.prime.Pack.Budget
	case budget == 0 && m.Pack.Window == 0: // no limit
		budget = math.MaxInt32
	}
	budget, exists := selection.StepBudget(budget, step)
	if !exists {
		m.tell(m.theme.Muted, "--budget sets any budget")
		return nil
	}
	m.Pack.Budget, m.Pack.Window = budget, 0
	return m.Refresh()
}
