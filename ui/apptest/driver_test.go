// Package apptest drives the whole app: in this process by keys and screens, and as the real program on a terminal.
package apptest

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
	"ctxpan/themes"
	"ctxpan/ui"
	"ctxpan/ui/job"
)

// app runs the real program on the real engine, and looks at it between messages.
type app struct {
	t       testing.TB
	model   *ui.Model
	program *tea.Program
	ended   chan struct{}
}

func start(t testing.TB, root string, options ui.Options) *app {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background()) // the test's own ends before the clean-up, which waits for the app
	e, err := engine.Open(ctx, root)
	must(t, err)
	options.Pack, options.Prime.Pack = e.PackOptions(), e.PackOptions()
	a := &app{t: t, model: ui.New(ctx, e, themes.Plain(), options), ended: make(chan struct{})}
	a.program = tea.NewProgram(a.model, tea.WithInput(strings.NewReader("")), tea.WithOutput(io.Discard), tea.WithoutSignalHandler())
	go func() {
		defer close(a.ended)
		if _, err := a.program.Run(); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		a.idle().look(func(m *ui.Model) { m.StopWatching() })
		a.idle()
		a.program.Quit()
		<-a.ended
		cancel()
		e.Close()
	})
	a.program.Send(tea.WindowSizeMsg{Width: 160, Height: 50})
	return a
}

// look runs see in the program's own goroutine, or here once the program has ended.
func (a *app) look(see func(*ui.Model)) {
	seen := make(chan struct{})
	a.program.Send(job.Reply(func() tea.Cmd { see(a.model); close(seen); return nil }))
	select {
	case <-seen:
	case <-a.ended:
		see(a.model)
	}
}

func (a *app) hasEnded() bool {
	select {
	case <-a.ended:
		return true
	default:
		return false
	}
}

func (a *app) idle() *app {
	a.t.Helper()
	eventually(a.t, func() (complaint string) {
		a.look(func(m *ui.Model) {
			if !m.IsIdle() {
				complaint = "the app is still busy"
			}
		})
		if a.hasEnded() {
			return ""
		}
		return complaint
	})
	return a
}

// keyNamed returns the key of a name, such as "ctrl+r". Any other text is typed.
func keyNamed(name string) tea.KeyMsg {
	if name == "space" || name == " " {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name {
			return tea.KeyMsg{Type: kind}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// rush sends keys without waiting for what they start.
func (a *app) rush(names ...string) *app {
	for _, name := range names {
		a.program.Send(keyNamed(name))
	}
	return a
}

func (a *app) press(names ...string) *app {
	a.t.Helper()
	for _, name := range names {
		a.idle().rush(name)
	}
	return a.idle()
}

func (a *app) send(msg tea.Msg) *app {
	a.program.Send(msg)
	return a.idle()
}

// pressUntil presses a key until the screen matches a pattern.
func (a *app) pressUntil(key, pattern string) *app {
	a.t.Helper()
	wanted := regexp.MustCompile("(?m)" + pattern)
	for range 99 {
		if wanted.MatchString(a.idle().screen()) {
			return a
		}
		a.rush(key)
	}
	a.t.Fatalf("%s never led to %s:\n%s", key, pattern, a.screen())
	return a
}

// cursorOn moves to the row of a file, wherever it ranks.
func (a *app) cursorOn(path string) *app {
	a.t.Helper()
	return a.press("g").pressUntil("j", `^┃›[^┃▐]* `+regexp.QuoteMeta(strings.TrimPrefix(path, "/"))+" ")
}

func (a *app) resize(width, height int) *app {
	return a.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func (a *app) screen() (screen string) {
	a.look(func(m *ui.Model) { screen = m.View() })
	return screen
}

func (a *app) sees(wanted ...string) *app {
	a.t.Helper()
	for _, want := range wanted {
		eventually(a.t, func() string {
			if screen := a.screen(); !strings.Contains(screen, want) {
				return "no " + want + " in:\n" + screen
			}
			return ""
		})
	}
	return a.idle()
}

func (a *app) lacks(unwanted string) {
	a.t.Helper()
	if screen := a.idle().screen(); strings.Contains(screen, unwanted) {
		a.t.Fatalf("%s is in:\n%s", unwanted, screen)
	}
}

func (a *app) result() (result *retrieve.Result) {
	a.t.Helper()
	a.idle().look(func(m *ui.Model) { result = m.Result })
	if result == nil {
		a.t.Fatalf("there is no result:\n%s", a.screen())
	}
	return result
}

func (a *app) packs(code string, want bool) *app {
	a.t.Helper()
	if pack := a.result().Pack.Text; strings.Contains(pack, code) != want {
		a.t.Fatalf("the pack should hold %q: %t\n%s", code, want, pack)
	}
	return a
}

func (a *app) pins() (pins string) {
	a.idle().look(func(m *ui.Model) {
		for _, pin := range m.Chosen.Pins {
			pins = strings.TrimSpace(pins + " " + pin.String())
		}
	})
	return pins
}

func (a *app) hasPins(want string) *app {
	a.t.Helper()
	eventually(a.t, func() string {
		if got := a.pins(); got != want {
			return "the pins are " + got + ", want " + want
		}
		return ""
	})
	return a
}

// checkFrame fails unless a view fills its terminal exactly.
func checkFrame(t testing.TB, view string, width, height int) {
	t.Helper()
	if width == 0 || height == 0 {
		return
	}
	rows := strings.Split(view, "\n")
	for _, row := range rows {
		if len(rows) != height || ansi.StringWidth(row) != width {
			t.Fatalf("%d rows, one of %d cells, in a terminal of %dx%d:\n%s", len(rows), ansi.StringWidth(row), width, height, view)
		}
	}
}
