// Package apptest drives the whole app: in this process by keys and screens, and as the real program on a terminal.
package apptest

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
	"ctxpan/themes"
	"ctxpan/ui"
	"ctxpan/ui/job"
)

// patience is how long a test waits for what should happen. It measures nothing.
const patience = time.Minute

// newShop commits a copy of testdata/shop, and keeps the program away from the user's files, desktop and editor.
func newShop(t testing.TB) (root string) {
	t.Helper()
	home, root := t.TempDir(), filepath.Join(t.TempDir(), "shop")
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home + "/.config", "CLAUDE_CONFIG_DIR": home + "/.claude", "CTXPAN_CACHE_DIR": home + "/cache", "CTXPAN_STATE_DIR": home + "/state",
		"GIT_CONFIG_NOSYSTEM": "1", "VISUAL": "", "EDITOR": "true", "NO_COLOR": "", "HF_HOME": home + "/hub", "HF_HUB_CACHE": "", "CTXPAN_MODEL": "", "CI": "", "COLORFGBG": "",
		"DISPLAY": "", "WAYLAND_DISPLAY": "", "TMUX": "", "STY": "", "SSH_TTY": "", "SSH_CONNECTION": "ssh", // over SSH, no desktop's tool is tried
	} {
		t.Setenv(name, value)
	}
	must(t, os.CopyFS(root, os.DirFS("../../testdata/shop")))
	git(t, root, "init", "-qb", "main")
	git(t, root, "add", ".")
	git(t, root, "commit", "-qm", "Open the shop")
	return root
}

func git(t testing.TB, root string, args ...string) {
	t.Helper()
	if out, err := exec.Command("git", append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func write(t testing.TB, content string, path ...string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o700))
	must(t, os.WriteFile(filepath.Join(path...), []byte(content), 0o700))
}

// eventually waits until check has no complaint.
func eventually(t testing.TB, check func() (complaint string)) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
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
	write(t, "#!/bin/sh\n"+script, dir, "xclip")
	write(t, "#!/bin/sh\nexit 1", dir, "xsel")
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("DISPLAY", "forwarded:0")
	return filepath.Join(dir, "xclip.txt")
}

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
