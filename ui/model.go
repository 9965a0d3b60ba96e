// Package ui runs the app. It routes keys, the mouse and replies to the open tab, and draws what is around it.
//
// Update never waits. Slow work runs in a command on copies of what it needs, and answers with a job.Reply.
package ui

import (
	"context"
	"strings"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/themes"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/ui/packtab"
	"ctxpan/ui/primetab"
	"ctxpan/ui/retrievetab"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// tab is one of the app's pages.
type tab interface {
	Enter() tea.Cmd               // the user opened it
	Sync(area views.Rect) tea.Cmd // called after every message, open or not
	IsBusy() bool
	Keys() (bindings, last []keys.Binding) // those in last end the footer, however narrow it is
	Help() []keys.Group
	Point(tea.MouseMsg) tea.Cmd
	View() views.Block
	Status(width int) (left, right views.Line)
}

// Model is the app, as a bubbletea model.
type Model struct {
	*session.Session
	Outcome Outcome

	options  Options
	tabs     []tab // by shell.Tab
	retrieve *retrievetab.Tab

	width, height int
	hasMouse      bool
	help          *views.Scroll // nil while the page is closed
	heldKeys      []tea.KeyMsg  // typed ahead of something that is loading
	isQuitting    bool
}

// New returns the app on a project.
func New(ctx context.Context, e *engine.Engine, theme *themes.Theme, options Options) *Model {
	s := session.New(&shell.Shell{Ctx: ctx, Engine: e, Theme: theme, Tab: options.Tab}, options.Selection, options.Baseline)
	s.Name, s.Defaults, s.Explain = options.Name, options.Pack, options.Explain
	m := &Model{Session: s, options: options, retrieve: retrievetab.New(s), hasMouse: e.Settings.App.Mouse}
	s.Retrieve = m.retrieve
	m.tabs = []tab{m.retrieve, packtab.New(s), primetab.New(s, options.Prime)}
	if len(e.Warnings) > 0 {
		m.Warn(strings.Join(e.Warnings, "; "))
	}
	return m
}

// Init starts the index and the first search.
func (m *Model) Init() tea.Cmd { return tea.Batch(m.Start(), m.applyMouse(), m.sync()) }

// Update handles one message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	if _, isKey := msg.(tea.KeyMsg); !isKey { // each key is followed by its own sync
		cmd = tea.Batch(cmd, m.sync())
	}
	return m, tea.Batch(cmd, m.pressHeldKeys())
}

func (m *Model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case job.Reply:
		return msg()
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return m.receive(msg)
	case tea.MouseMsg:
		return m.point(msg)
	case tea.ResumeMsg: // another program has had the terminal
		return tea.Batch(m.applyMouse(), m.WatchTree())
	case spinner.TickMsg:
		return m.Tick(msg)
	}
	return nil
}

// sync brings what is shown into line with the state, whatever changed it.
func (m *Model) sync() tea.Cmd {
	var cmds []tea.Cmd
	for _, tab := range m.tabs {
		cmds = append(cmds, tab.Sync(m.tabArea()))
	}
	cmds = append(cmds, m.quitWhenDone(), m.StartSpinner())
	if m.Dialog.IsOpen() {
		cmds = append(cmds, m.Dialog.Sync(views.Rect{Width: m.width, Height: max(m.height-footerRows, 0)}))
	}
	return tea.Batch(cmds...)
}

// IsIdle reports whether the screen will stay as it is until a key is pressed or a file changes.
func (m *Model) IsIdle() bool {
	return !m.IsSearching() && !m.HasUnfinished() && !m.Dialog.IsBusy() && len(m.heldKeys) == 0 && !m.openTab().IsBusy()
}

func (m *Model) openTab() tab { return m.tabs[m.Tab] }

func (m *Model) switchTo(tab shell.Tab) tea.Cmd {
	m.Tab, m.help = tab, nil
	return tea.Batch(m.retrieve.LeaveTask(), m.openTab().Enter())
}

func tabNames() []string { return []string{"Retrieve", "Pack", "Prime"} }
