package primetab

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"

	"ctxpan/cache"
	"ctxpan/engine"
	"ctxpan/themes"
	"ctxpan/ui/job"
)

// user works the tab on a primed copy of the shop, in which some files have since changed.
type user struct {
	*testing.T
	tab  *Model
	root string
}

func newUser(t *testing.T, width, height int) *user {
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "CTXPAN_CACHE_DIR": filepath.Join(home, "cache"), "GIT_CONFIG_NOSYSTEM": "1",
	} {
		t.Setenv(name, value)
	}
	u := &user{T: t, root: filepath.Join(home, "shop")}
	u.must(os.CopyFS(u.root, os.DirFS("../../testdata/shop")))
	for _, args := range []string{"init -qb main", "add .", "-c user.name=Test -c user.email=test@example.com commit -qm Open"} {
		u.must(exec.Command("git", append([]string{"-C", u.root}, strings.Fields(args)...)...).Run())
	}
	e, err := engine.Open(t.Context(), u.root)
	u.must(err)
	t.Cleanup(e.Close)
	first, err := e.Prime(t.Context(), engine.PrimeRequest{}, e.PackOptions())
	u.must(err)
	u.must(first.Delivered(t.Context()))

	u.write("mail/sender.go", strings.NewReplacer("net/smtp", "net/mail", "Message, 100", "Message, 変更\x1b[2J+"+strings.Repeat("9", 90)).Replace(u.read("mail/sender.go")))
	u.write("notes.md", "# Notes\nno line end")
	u.write("logo.png", "\x00\x01")
	u.must(os.Rename(u.path("web/money.ts"), u.path("web/price.ts")))
	u.must(os.Remove(u.path("legacy/mailer.go")))
	u.tab = New(t.Context(), e, themes.Plain(), Options{Pack: e.PackOptions()})
	u.tab.SetSize(width, height)
	u.run(u.tab.Refresh())
	return u
}

func (u *user) must(err error) {
	if u.Helper(); err != nil {
		u.Fatal(err)
	}
}

func (u *user) path(name string) string { return filepath.Join(u.root, name) }

func (u *user) read(name string) string {
	data, err := os.ReadFile(u.path(name))
	u.must(err)
	return string(data)
}

func (u *user) write(name, content string) {
	u.must(os.WriteFile(u.path(name), []byte(content), 0o600))
}

func (u *user) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			u.run(cmd)
		}
	case job.Reply:
		u.run(msg())
	}
}

func keyNamed(name string) tea.KeyMsg {
	if named, found := map[string]tea.KeyType{
		"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "down": tea.KeyDown, "ctrl+d": tea.KeyCtrlD, "ctrl+u": tea.KeyCtrlU,
	}[name]; found {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

func (u *user) press(keys string) {
	for name := range strings.FieldsSeq(keys) {
		u.run(u.tab.Press(keyNamed(name)))
	}
}

func (u *user) sees(words ...string) {
	u.Helper()
	screen := strings.Join(u.tab.View(), "\n") + "\n" + u.tab.Status(200).Text()
	for _, wanted := range words {
		if !strings.Contains(screen, wanted) {
			u.Fatalf("no %q in\n%s", wanted, screen)
		}
	}
}

func TestScreens(t *testing.T) {
	for _, size := range [][2]int{{80, 21}, {200, 24}} {
		t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
			u := newUser(t, size[0], size[1])
			u.press("j j n n")
			golden.RequireEqual(t, []byte(strings.Join(u.tab.View(), "\n")))
		})
	}
}

func TestLookingMovesNothingAndWhatIsLeftOutStaysPending(t *testing.T) {
	u := newUser(t, 120, 30)
	stored := u.read(cache.PrimeFile)
	u.press("n n s z r b full enter")
	u.sees("Full prime", "README.md")
	u.press("b HEAD enter")
	u.sees("Since HEAD", "5 files")
	u.press("b nowhere enter")
	u.sees("Cannot compare", `no commit "nowhere"`)
	u.press("b enter g j j x")
	u.sees("Since the last prime", "✕ M mail/sender.go")
	if u.read(cache.PrimeFile) != stored {
		t.Fatal("looking moved the baseline")
	}
	u.press("w enter")
	u.sees("written to prime.xml", "1 file", "mail/sender.go")
	if sent := u.read("prime.xml"); strings.Contains(sent, "sender.go") || !strings.Contains(sent, "+# Notes") {
		t.Fatal(sent)
	}
	u.press("w")
	u.sees("nothing to send")
	u.press("x w enter")
	u.sees("Nothing has changed")
	if sent := u.read("prime.xml"); !strings.Contains(sent, `+import "net/mail"`) || strings.Contains(sent, "# Notes") {
		t.Fatal(sent)
	}
}

func TestWritingAsksBeforeItReplacesAndSurvivesFailure(t *testing.T) {
	u := newUser(t, 120, 30)
	stored, readme := u.read(cache.PrimeFile), u.read("README.md")
	u.press("w README.md enter")
	u.sees("exists")
	u.press("esc w ctrl+u nowhere/prime.xml enter")
	u.sees("no such file", "5 files")
	if u.read("README.md") != readme || u.read(cache.PrimeFile) != stored {
		t.Fatal("a file was changed")
	}
	u.press("w ctrl+u README.md enter enter")
	u.sees("written to README.md")
}

func TestNothingUnseenIsSent(t *testing.T) {
	u := newUser(t, 120, 30)
	u.write("unseen.txt", "private\n")
	u.press("w enter")
	u.sees("not sent", "unseen.txt")
	if _, err := os.Stat(u.path("prime.xml")); err == nil {
		t.Fatal("it was written")
	}
}

func TestAFileThatIsLeftOutMayKeepChanging(t *testing.T) {
	u := newUser(t, 120, 30)
	u.tab.Request.LeaveOut = []string{"server.txt"}
	u.write("server.txt", "GET /health\n")
	u.press("w enter")
	u.sees("written to prime.xml")
}

func TestLateAnswerIsDropped(t *testing.T) {
	u := newUser(t, 120, 30)
	late := u.tab.Refresh()()
	u.press("b HEAD enter")
	u.run(func() tea.Msg { return late })
	u.sees("Since HEAD")
}

func TestHunksLeadThroughTheFilesAndFoldsOpen(t *testing.T) {
	u := newUser(t, 120, 40)
	u.press("n n n")
	u.sees("hunk 2 of 2", "22 unchanged lines")
	u.press("enter enter")
	u.sees("func NewSender")
	u.press("N N")
	u.sees("type OldMailer")
}

func TestAnyKeysAtAnySizeFillTheAreaExactly(t *testing.T) {
	u, random := newUser(t, 0, 0), rand.New(rand.NewPCG(3, 3))
	keys := strings.Fields("j j j k g G n n N s z tab enter esc esc ctrl+d ctrl+u down x a b f")
	for range 400 {
		switch random.IntN(6) {
		case 0:
			u.tab.SetSize(random.IntN(1+random.IntN(250)), random.IntN(1+random.IntN(60)))
		case 1:
			buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelDown, tea.MouseButtonWheelUp}
			u.run(u.tab.Point(tea.MouseMsg{X: random.IntN(100), Y: random.IntN(12), Button: buttons[random.IntN(3)]}))
		default:
			if u.press(keys[random.IntN(len(keys))]); u.tab.Typing() && random.IntN(2) == 0 {
				u.tab.SetSize(u.tab.width, u.tab.height)
				u.press([]string{"enter", "down enter", "down down enter"}[random.IntN(3)])
			}
		}
		screen := u.tab.View()
		if len(screen) != u.tab.height {
			t.Fatalf("%d rows in an area of %d", len(screen), u.tab.height)
		}
		for _, row := range screen {
			if ansi.StringWidth(row) != u.tab.width || strings.Contains(row, "\x1b") {
				t.Fatalf("%q in an area %d wide", row, u.tab.width)
			}
		}
	}
}

func TestALargerBudgetLetsAPendingChangeThrough(t *testing.T) {
	u := newUser(t, 120, 30)
	u.write("notes.md", strings.Repeat("one more line of notes\n", 200))
	u.press("< < < < <")
	u.sees("/ 1,000 tokens", "1 without room")
	u.press("<")
	u.sees("sets any budget")
	u.press("> >")
	if u.sees("/ 4,000 tokens"); len(u.tab.prime.Pack.Dropped) > 0 {
		t.Errorf("%v is still pending", u.tab.prime.Pack.Dropped)
	}
}

func TestTheStatusFollowsNewChanges(t *testing.T) {
	u := newUser(t, 120, 30)
	u.press("w enter")
	u.sees("written to prime.xml")
	u.write("notes.md", "changed again\n")
	u.run(u.tab.Refresh())
	if status := u.tab.Status(200).Text(); strings.Contains(status, "written") {
		t.Errorf("the status is still %q", status)
	}
}
