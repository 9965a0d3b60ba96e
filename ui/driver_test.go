package ui

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
	"ctxpan/themes"
	"ctxpan/ui/job"
)

// Patience is how long a test waits for what should happen. It measures nothing.
const Patience = time.Minute

// Shop commits a copy of testdata/shop, and keeps the program away from the user's files, desktop and editor.
func Shop(t testing.TB) (root string) {
	t.Helper()
	home, root := t.TempDir(), filepath.Join(t.TempDir(), "shop")
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home + "/.config", "CLAUDE_CONFIG_DIR": home + "/.claude", "CTXPAN_CACHE_DIR": home + "/cache", "CTXPAN_STATE_DIR": home + "/state",
		"GIT_CONFIG_NOSYSTEM": "1", "VISUAL": "", "EDITOR": "true", "NO_COLOR": "", "HF_HOME": home + "/hub", "HF_HUB_CACHE": "", "CTXPAN_MODEL": "", "CI": "", "COLORFGBG": "",
		"DISPLAY": "", "WAYLAND_DISPLAY": "", "TMUX": "", "STY": "", "SSH_TTY": "", "SSH_CONNECTION": "ssh", // over SSH, no desktop's tool is tried
	} {
		t.Setenv(name, value)
	}
	Must(t, os.CopyFS(root, os.DirFS("../testdata/shop")))
	Git(t, root, "init", "-qb", "main")
	Git(t, root, "add", ".")
	Git(t, root, "commit", "-qm", "Open the shop")
	return root
}

func Git(t testing.TB, root string, args ...string) {
	t.Helper()
	if out, err := exec.Command("git", append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func Read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(data)
}

func Write(t testing.TB, content string, path ...string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o700))
	Must(t, os.WriteFile(filepath.Join(path...), []byte(content), 0o700))
}

// Eventually waits until check has no complaint.
func Eventually(t testing.TB, check func() (complaint string)) {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(5 * time.Millisecond) {
		if complaint := check(); complaint == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
	}
}

// fakeClipboard puts an xclip on the PATH that runs a script, in which $0.txt is the file that it returns.
func fakeClipboard(t testing.TB, script string) string {
	dir := t.TempDir()
	Write(t, "#!/bin/sh\n"+script, dir, "xclip")
	Write(t, "#!/bin/sh\nexit 1", dir, "xsel")
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("DISPLAY", "forwarded:0")
	return filepath.Join(dir, "xclip.txt")
}

// app runs the real program on the real engine, and looks at it between messages.
type app struct {
	t       testing.TB
	model   *model
	program *tea.Program
	ended   chan struct{}
}

func start(t testing.TB, root string, options Options) *app {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background()) // the test's own ends before the clean-up, which waits for the app
	e, err := engine.Open(ctx, root)
	Must(t, err)
	options.Pack, options.Prime.Pack = e.PackOptions(), e.PackOptions()
	a := &app{t: t, model: newModel(ctx, e, themes.Plain(), options), ended: make(chan struct{})}
	a.program = tea.NewProgram(a.model, tea.WithInput(strings.NewReader("")), tea.WithOutput(io.Discard), tea.WithoutSignalHandler())
	go func() {
		defer close(a.ended)
		if _, err := a.program.Run(); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		a.look(func(m *model) { m.watch.Stop(); m.query.Stop(); m.waiting = nil })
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
func (a *app) look(see func(*model)) {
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
	Eventually(a.t, func() (complaint string) {
		a.look(func(m *model) {
			isMatching := m.dialog != nil && m.dialog.matching.Running()
			if m.query.Running() || m.state == "" && m.watch.Running() && m.failure == nil ||
				m.unfinished > 0 || m.preview.loading.Running() || m.pack.loading.Running() || m.prime.Busy() || isMatching {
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

// cursorOn moves to the row of a file, wherever it ranks.
func (a *app) cursorOn(path string) *app {
	a.t.Helper()
	at := -1
	if a.idle().look(func(m *model) { at = m.rowOf(path) }); at < 0 {
		a.t.Fatalf("%s is not listed:\n%s", path, a.screen())
	}
	return a.press("g" + strings.Repeat("j", at))
}

func (a *app) screen() (screen string) {
	a.look(func(m *model) { screen = m.View() })
	return screen
}

func (a *app) sees(wanted ...string) *app {
	a.t.Helper()
	for _, want := range wanted {
		Eventually(a.t, func() string {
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
	if a.idle().look(func(m *model) { result = m.result }); result == nil {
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
	a.idle().look(func(m *model) {
		for _, pin := range m.chosen.Pins {
			pins = strings.TrimSpace(pins + " " + pin.String())
		}
	})
	return pins
}

func (a *app) hasPins(want string) *app {
	a.t.Helper()
	Eventually(a.t, func() string {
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
