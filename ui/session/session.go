// Package session is the state that the Retrieve and Pack tabs share: the selection, its undo history, and its latest result.
package session

import (
	"reflect"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/models"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/ui/job"
	"ctxpan/ui/shell"
)

const maxUndo = 200

// Navigator is how a key of any tab leads to the Retrieve tab.
type Navigator interface {
	EditTask() tea.Cmd
	ShowFile(path string) tea.Cmd // with an empty path, the cursor stays where it is
}

// Session is the user's selection and the engine's answer to it.
type Session struct {
	*shell.Shell
	Retrieve Navigator
	Store    selection.Store
	Defaults pack.Options // for whatever the selection leaves open
	Explain  bool         // a JSON pack splits its scores

	Chosen       selection.Selection // commands share its lists, so only Change may edit it
	Name         string              // that it was saved or opened under
	ForAgents    selection.Selection // the pins and excludes that steer the hook
	Draft        *selection.Draft
	Conversation *Conversation

	Project  engine.Status
	State    string // identifies the work tree's content; empty until the index is ready
	Result   *retrieve.Result
	Answered selection.Selection // what Result is the answer to; Chosen may be ahead of it
	Reader   prime.Reader        // whom Result is for
	Failure  error
	Revision int // rises whenever Chosen or Result changes

	past, future []selection.Selection
	isTyping     bool // the keys of one visit to the task line are one step to undo
	cannotSave   bool

	watch, query, remote job.Latest
	waiting              []job.Reply // to run when the query has answered
	activity
	provisional
}

// New starts a session on a selection. With a baseline, it goes on with that conversation.
func New(sh *shell.Shell, chosen selection.Selection, baseline string) *Session {
	s := &Session{Shell: sh, Store: selection.Store{Root: sh.Engine.Root}, Chosen: chosen, Revision: 1}
	s.Draft, s.Conversation = s.Store.NewDraft(), newConversation(s, baseline)
	s.spinner = spinner.New(spinner.WithSpinner(spinner.MiniDot))
	s.lacksModel = models.Suggestion(sh.Engine.Settings.Model) != ""
	sh.Engine.Watch()
	sh.Engine.Observer.Notice = nil // stderr is the screen
	sh.Engine.Observer.Progress = func(done, total int) { s.indexing.Store(&progress{done, total}) }
	return s
}

// Start builds or checks the index, and then searches.
func (s *Session) Start() tea.Cmd {
	return tea.Batch(s.WatchTree(), s.listUnindexed(), s.saveDraft(), s.RememberTask(), s.LoadForAgents(), s.Conversation.start())
}

// Options returns the pack options of the selection.
func (s *Session) Options() pack.Options { return s.Chosen.Options(s.Defaults) }

// Change edits the selection, as one step that can be undone.
func (s *Session) Change(edit func(*selection.Selection)) tea.Cmd {
	next := s.Chosen.Clone()
	edit(&next)
	if reflect.DeepEqual(next, s.Chosen) {
		return nil
	}
	s.checkpoint()
	return s.adopt(next)
}

// Begin starts on another selection, and a new conversation. The current one stays on disk as a draft, and undo returns to it.
func (s *Session) Begin(next selection.Selection, name string) tea.Cmd {
	s.Draft, s.Name = s.Store.NewDraft(), name
	s.checkpoint()
	return tea.Batch(s.Conversation.Restart(), s.adopt(next))
}

// SetTask replaces the task.
func (s *Session) SetTask(task string) tea.Cmd {
	return s.Change(func(c *selection.Selection) { c.Task, c.MinCycles = task, 0 })
}

// TypeTask is SetTask for one key of many. It waits a moment for the next before it searches.
func (s *Session) TypeTask(task string) tea.Cmd {
	if !s.isTyping {
		s.checkpoint()
	}
	s.isTyping = true
	s.remote.Stop()
	s.Chosen.Task, s.Chosen.MinCycles = task, 0
	pause := loneKeyPause
	switch {
	case s.Engine.Settings.Model.Endpoint != "": // each query then costs a request
		pause = remotePause
	case s.IsSearching():
		pause = typingPause
	}
	return tea.Batch(s.search(pause), s.saveDraft())
}

// EndTyping adds the task to the past ones, and lets it go to remote services.
func (s *Session) EndTyping() tea.Cmd {
	s.isTyping = false
	return tea.Batch(s.RememberTask(), s.askRemote())
}

// Undo goes back one step.
func (s *Session) Undo() tea.Cmd { return s.stepHistory(&s.past, &s.future, "undo", "undid") }

// Redo takes back an Undo.
func (s *Session) Redo() tea.Cmd { return s.stepHistory(&s.future, &s.past, "redo", "redid") }

func (s *Session) checkpoint() {
	s.past = append(s.past[max(len(s.past)-maxUndo, 0):], s.Chosen)
	s.future, s.isTyping = nil, false
}

func (s *Session) stepHistory(from, to *[]selection.Selection, verb, done string) tea.Cmd {
	if len(*from) == 0 {
		return s.Say("nothing to " + verb)
	}
	last := len(*from) - 1
	next := (*from)[last]
	*from, *to = (*from)[:last], append(*to, s.Chosen)
	s.isTyping = false
	s.Say(done + " " + s.Chosen.Difference(next))
	return s.adopt(next)
}

func (s *Session) adopt(next selection.Selection) tea.Cmd {
	s.Chosen = next
	s.Revision++
	return tea.Batch(s.search(0), s.saveDraft())
}

// saveDraft writes the selection, so that not even a crash loses it.
func (s *Session) saveDraft() tea.Cmd {
	s.Draft.Set(s.Chosen)
	return s.autosave(s.Draft.Flush)
}

// RememberTask adds the task to the past ones.
func (s *Session) RememberTask() tea.Cmd {
	task := s.Chosen.Task
	return s.autosave(func() error { return s.Store.Remember(s.Ctx, task) })
}

// autosave tells of a failure once, and not after every key.
func (s *Session) autosave(save func() error) tea.Cmd {
	return s.Later(func() job.Reply {
		err := save()
		return func() tea.Cmd {
			if err == nil || s.cannotSave {
				return nil
			}
			s.cannotSave = true
			return s.Warn("cannot keep your work: " + err.Error())
		}
	})
}

// LoadForAgents reads ForAgents from the store.
func (s *Session) LoadForAgents() tea.Cmd {
	return s.Later(func() job.Reply {
		shared, err := s.Store.Shared()
		return func() tea.Cmd {
			s.ForAgents = shared
			if err != nil {
				return s.Warn(err.Error())
			}
			return nil
		}
	})
}
