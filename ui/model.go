// Package ui is the app: its state, its keys, and the commands that call the engine.
//
// Update never waits. Slow work runs in a command on copies of what it needs, and answers with a reply.
package ui

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/models"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/themes"
	"ctxpan/ui/clipboard"
	"ctxpan/ui/job"
	"ctxpan/ui/primetab"
	"ctxpan/views"
)

// Tab is one of the app's pages.
type Tab int

// The tabs.
const (
	RetrieveTab Tab = iota
	PackTab
	PrimeTab
)

// pane is a part of the screen that can have the keyboard.
type pane int

const (
	taskPane pane = iota
	filesPane
	previewPane
	loopPane
	whyPane
	accountPane
	textPane
	paneCount
)

type model struct {
	// These never change, so commands may read them.
	ctx        context.Context
	engine     *engine.Engine
	store      selection.Store
	theme      *themes.Theme
	options    Options
	lacksModel bool // search by meaning is neither set up nor switched off
	indexing   atomic.Pointer[progress]

	width, height int
	tab           Tab
	focus         pane
	zoomed        bool
	mouse         bool
	dialog        *dialog
	help          *views.Scroll // nil while the page is closed
	message       views.Line    // until the next key
	isNotice      bool          // the message is about the result, and goes with it
	spinner       spinner.Model
	spins         int // for how many ticks the engine has been busy; 0 if it is not

	chosen       selection.Selection // its lists are shared with commands, so edits are made on a clone
	past, future []selection.Selection
	draft        *selection.Draft
	cannotSave   bool
	shared       selection.Selection // what is active for agents
	name         string              // that chosen was saved or opened under

	project               engine.Status
	state                 string // of the tree; empty until the index is ready
	watch, query, errands job.Latest
	result                *retrieve.Result
	failure               error
	cycle                 int
	waiting               []job.Reply // for the result of the query
	unfinished            int         // commands begun by later
	isQuitting            bool
	outcome               Outcome

	task    taskField
	files   views.Files
	preview preview
	loopAt  views.Scroll // the cursor is an item, and the top a row
	why     views.Scroll
	pack    packTab
	prime   *primetab.Model
	primed  string // the state that the Prime tab has compared
}

type progress struct{ done, total int }

// later runs work that quitting waits for, such as a copy or a save.
func (m *model) later(work func() job.Reply) tea.Cmd {
	m.unfinished++
	return func() tea.Msg {
		finish := work()
		return job.Reply(func() tea.Cmd {
			m.unfinished--
			return finish()
		})
	}
}

func newModel(ctx context.Context, e *engine.Engine, theme *themes.Theme, options Options) *model {
	m := &model{
		ctx: ctx, engine: e, store: selection.Store{Root: e.Root}, theme: theme, options: options,
		mouse: e.Settings.App.Mouse, chosen: options.Selection, name: options.Name, spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot)),
		task: newTaskField(options.Selection.Task), prime: primetab.New(ctx, e, theme, options.Prime),
	}
	m.prime.Ask = m.ask
	m.draft, m.lacksModel = m.store.NewDraft(), models.Suggestion(e.Settings.Model) != ""
	e.Observer = index.Observer{Progress: func(done, total int) { m.indexing.Store(&progress{done, total}) }}
	if m.show(options.Tab); !m.chosen.AsksAnything() && m.tab == RetrieveTab {
		m.focus = taskPane
	}
	m.listFiles()
	if len(e.Warnings) > 0 {
		m.warn(strings.Join(e.Warnings, "; "))
	}
	return m
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(m.watchTree(0), m.keep(), m.rememberTask(), m.loadShared(), m.applyMouse(), m.settle())
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	return m, tea.Batch(cmd, m.settle())
}

func (m *model) handle(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case job.Reply:
		return msg()
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.prime.SetSize(m.width, m.height-1-footerRows)
	case tea.KeyMsg:
		m.message, m.isQuitting = nil, false
		if msg.Paste {
			msg.Runes = []rune(clipboard.Pasted(m.ctx, string(msg.Runes)))
		}
		return m.press(msg)
	case tea.MouseMsg:
		return m.point(msg)
	case tea.ResumeMsg:
		return m.resume()
	case spinner.TickMsg:
		if m.spins++; !m.isBusy() {
			m.spins = 0
			return nil
		}
		m.spinner, cmd = m.spinner.Update(msg)
	}
	return cmd
}

// settle brings what is shown into line with the state, whatever changed it.
func (m *model) settle() tea.Cmd {
	cmds := []tea.Cmd{m.loadPreview(), m.loadPackText(), m.loadPrime(), m.quitWhenDone()}
	if m.isBusy() && m.spins == 0 {
		m.spins, cmds = 1, append(cmds, m.spinner.Tick)
	}
	for _, p := range m.panes() {
		m.move(p, 0)
	}
	return tea.Batch(cmds...)
}

// loadPrime compares when the Prime tab opens, and when files change while it is open.
func (m *model) loadPrime() tea.Cmd {
	if m.tab != PrimeTab {
		m.primed = ""
	} else if m.primed != m.state {
		m.primed = m.state
		return m.prime.Refresh()
	}
	return nil
}

func (m *model) isBusy() bool {
	return m.query.Running() || m.errands.Running() || m.state == "" && m.failure == nil
}

// resume picks up after another program has had the terminal.
func (m *model) resume() tea.Cmd { return tea.Batch(m.applyMouse(), m.watchTree(0)) }

func (m *model) show(tab Tab) {
	if m.tab, m.focus, m.help = tab, filesPane, nil; tab == PackTab {
		m.focus = accountPane
	}
}

func (m *model) say(message string) tea.Cmd {
	m.message, m.isNotice = views.Line{views.S(m.theme.Text, message)}, false
	return nil
}

func (m *model) confirm(message string) tea.Cmd {
	m.message, m.isNotice = views.Line{views.S(m.theme.Good, "✓ "+message)}, false
	return nil
}

func (m *model) warn(message string) tea.Cmd {
	m.message, m.isNotice = views.Line{views.S(m.theme.Warning, "! "+message)}, false
	return nil
}

// attempt runs work in a command, and reports how it went.
func (m *model) attempt(work func() error, success string) tea.Cmd {
	return m.later(func() job.Reply {
		err := work()
		return func() tea.Cmd {
			if err != nil {
				return m.warn(err.Error())
			}
			return m.confirm(success)
		}
	})
}
