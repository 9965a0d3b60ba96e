package ui

import (
	"context"
	"errors"
	"io"
	"log"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/ui/console"
	"ctxpan/ui/primetab"
	"ctxpan/ui/shell"
)

// An answer waits for the next frame, so this is the most that bubbletea allows. A frame with no change draws nothing.
const framesPerSecond = 120

// Options say what the app starts with.
type Options struct {
	Selection selection.Selection
	Name      string       // that Selection was saved under
	Baseline  string       // of a conversation to go on with
	Pack      pack.Options // for whatever Selection leaves open
	Explain   bool         // a JSON pack splits its scores
	Tab       shell.Tab
	Prime     primetab.Options

	WantsPack bool   // quitting hands the pack over
	File      string // where it will then be written, so that the app can ask before that overwrites
}

// Outcome is how the app ended.
type Outcome struct {
	IsCancelled bool
	LastMessage string           // a message that came too late to be read
	Result      *retrieve.Result // if the pack was wanted, and there is one
	Format      pack.Format
	Failure     error // why there is none
}

// Run runs the app until the user quits. It draws on the terminal even if stdout is redirected.
func Run(ctx context.Context, e *engine.Engine, options Options) (Outcome, error) {
	tty, err := openTerminal()
	if err != nil {
		return Outcome{}, err
	}
	defer tty.close()
	theme, warning := tty.theme(e.Settings.App.Theme)
	if warning != nil {
		e.Warnings = append(e.Warnings, warning.Error())
	}
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // bleve logs, which would tear the screen
	working, stop := context.WithCancel(ctx)
	defer stop()

	m := New(working, e, theme, options)
	var program *tea.Program
	keys, release, err := console.Reader(tty.in, tty.out, func(msg tea.Msg) { program.Send(msg) })
	if err != nil {
		return Outcome{}, err
	}
	defer release()
	program = tea.NewProgram(m, tea.WithInput(keys), tea.WithOutput(tty.out), tea.WithAltScreen(), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond))
	defer context.AfterFunc(ctx, program.Quit)()
	if tty.typedAhead != "" && m.isTyping() {
		m.Chosen.Task = tty.typedAhead
	}
	_, err = program.Run()
	m.Draft.Set(m.Chosen)
	if err := m.Draft.Flush(); err != nil { // the pack is still handed over
		m.Outcome.LastMessage = "the selection was not kept: " + err.Error()
	}
	return m.Outcome, errors.Join(err, ctx.Err())
}
