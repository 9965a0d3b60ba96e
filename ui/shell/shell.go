// Package shell is what all tabs share: the engine, the status line, the dialog, and ways to deliver a text.
package shell

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/themes"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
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

// Shell is the part of the app that is around the tabs.
type Shell struct {
	// These never change, so commands may read them.
	Ctx    context.Context
	Engine *engine.Engine
	Theme  *themes.Theme

	Tab     Tab // the open one
	Dialog  *dialog.Dialog
	Message views.Line // on the status line until the next key

	isNotice   bool // Message came from Notify
	unfinished int  // commands begun by Later
}

// Open shows a dialog, in place of any other.
func (s *Shell) Open(d *dialog.Dialog) tea.Cmd {
	s.Dialog = d
	return d.Start(s.Ctx)
}

// Say puts a message on the status line. It returns no command, so that an action can end with it.
func (s *Shell) Say(message string) tea.Cmd { return s.show(s.Theme.Text, message) }

// Confirm is Say for something that worked.
func (s *Shell) Confirm(message string) tea.Cmd { return s.show(s.Theme.Good, "✓ "+message) }

// Warn is Say for something that did not.
func (s *Shell) Warn(message string) tea.Cmd { return s.show(s.Theme.Warning, "! "+message) }

// Notify warns of what is true of the latest result. With no notices, it takes down those of the result before.
func (s *Shell) Notify(notices []string) {
	if len(notices) > 0 {
		s.Warn(strings.Join(notices, "; "))
		s.isNotice = true
	} else if s.isNotice {
		s.Message = nil
	}
}

func (s *Shell) show(style themes.Style, message string) tea.Cmd {
	s.Message, s.isNotice = views.Line{views.S(style, message)}, false
	return nil
}

// Later runs work that quitting waits for, such as a copy or a save.
func (s *Shell) Later(work func() job.Reply) tea.Cmd {
	s.unfinished++
	return func() tea.Msg {
		finish := work()
		return job.Reply(func() tea.Cmd {
			s.unfinished--
			return finish()
		})
	}
}

// HasUnfinished reports whether any work of Later is still running.
func (s *Shell) HasUnfinished() bool { return s.unfinished > 0 }

// Attempt runs work in a command, and reports how it went.
func (s *Shell) Attempt(work func() error, success string) tea.Cmd {
	return s.Later(func() job.Reply {
		err := work()
		return func() tea.Cmd {
			if err != nil {
				return s.Warn(err.Error())
			}
			return s.Confirm(success)
		}
	})
}
