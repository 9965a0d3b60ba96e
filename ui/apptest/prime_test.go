package apptest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"ctxpan/cache"
	"ctxpan/engine"
	"ctxpan/engine/prime"
	"ctxpan/ui"
	"ctxpan/ui/shell"
)

// reviewing opens the Prime tab on a primed shop, in which some files have since changed.
func reviewing(t *testing.T) (a *app, root string) {
	root = newShop(t)
	e, err := engine.Open(t.Context(), root)
	must(t, err)
	defer e.Close()
	first, err := e.Prime(t.Context(), prime.Request{}, e.PackOptions())
	must(t, err)
	must(t, first.Delivered(t.Context()))

	edits := strings.NewReplacer("net/smtp", "net/mail", "Message, 100", "Message, 変更\x1b[2J+"+strings.Repeat("9", 90))
	must(t, os.WriteFile(filepath.Join(root, "mail/sender.go"), []byte(edits.Replace(read(t, root, "mail/sender.go"))), 0o600))
	must(t, os.WriteFile(filepath.Join(root, "notes.md"), []byte("# Notes\nno line end"), 0o600))
	must(t, os.WriteFile(filepath.Join(root, "logo.png"), []byte("\x00\x01"), 0o600))
	must(t, os.Rename(filepath.Join(root, "web/money.ts"), filepath.Join(root, "web/price.ts")))
	must(t, os.Remove(filepath.Join(root, "legacy/mailer.go")))
	return start(t, root, ui.Options{Tab: shell.PrimeTab}).resize(120, 40), root
}

func TestPrimeScreens(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {200, 27}} {
		t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
			a, _ := reviewing(t)
			rows := strings.Split(a.resize(size[0], size[1]).press("j", "j", "n", "n").screen(), "\n")
			golden.RequireEqual(t, []byte(strings.Join(rows[1:len(rows)-2], "\n")))
		})
	}
}

func TestLookingMovesNothingAndWhatIsLeftOutStaysPending(t *testing.T) {
	a, root := reviewing(t)
	stored := read(t, root, cache.PrimeFile)
	a.press("n", "n", "|", "E", "ctrl+l", "S", "full", "enter").sees("Full prime", "README.md")
	a.press("S", "HEAD", "enter").sees("Since HEAD", "5 files")
	a.press("S", "nowhere", "enter").sees("Cannot compare", `no commit "nowhere"`)
	a.press("S", "enter", "gjj", "x").sees("Since the last prime", "✕ M mail/sender.go")
	if read(t, root, cache.PrimeFile) != stored {
		t.Fatal("looking moved the baseline")
	}
	a.press("w", "enter").sees("written to prime.xml", "1 file", "mail/sender.go")
	if sent := read(t, root, "prime.xml"); strings.Contains(sent, "sender.go") || !strings.Contains(sent, "+# Notes") {
		t.Fatal(sent)
	}
	a.press("w").sees("nothing to send")
	a.press("x", "w", "enter").sees("Nothing has changed")
	if sent := read(t, root, "prime.xml"); !strings.Contains(sent, `+import "net/mail"`) || strings.Contains(sent, "# Notes") {
		t.Fatal(sent)
	}
}

func TestWritingAPrimeAsksBeforeItOverwritesAndSurvivesFailure(t *testing.T) {
	a, root := reviewing(t)
	stored, readme := read(t, root, cache.PrimeFile), read(t, root, "README.md")
	a.press("w", "ctrl+u", "EADME.md", "home", "R", "enter").sees("Overwrite README.md?")
	a.press("enter", "w", "ctrl+u", "nowhere/prime.xml", "enter").sees("no such file", "5 files")
	if read(t, root, "README.md") != readme || read(t, root, cache.PrimeFile) != stored {
		t.Fatal("a file was changed")
	}
	a.press("w", "ctrl+u", "README.md", "enter", "2").sees("written to README.md")
}

func TestNothingUnseenIsSent(t *testing.T) {
	a, root := reviewing(t)
	a.look(func(m *ui.Model) { m.StopWatching() })
	write(t, "private\n", root, "unseen.txt")
	a.press("w", "enter").sees("not sent", "A unseen.txt")
	if _, err := os.Stat(filepath.Join(root, "prime.xml")); err == nil {
		t.Fatal("it was written")
	}
}

func TestAFileThatIsLeftOutMayKeepChanging(t *testing.T) {
	a, root := reviewing(t)
	a.cursorOn("notes.md").press("x").look(func(m *ui.Model) { m.StopWatching() })
	write(t, "GET /health\n", root, "notes.md")
	a.press("w", "enter").sees("written to prime.xml")
}

func TestHunksLeadThroughTheFilesAndFoldsOpen(t *testing.T) {
	a, _ := reviewing(t)
	a.press("nnn").sees("hunk 2 of 2", "22 unchanged lines")
	a.press("enter", "enter").sees("func NewSender")
	a.press("NN").sees("type OldMailer")
}

func TestALargerBudgetLetsAPendingChangeThrough(t *testing.T) {
	a, root := reviewing(t)
	write(t, strings.Repeat("one more line of notes\n", 200), root, "notes.md")
	a.press("<<<<<").sees("/ 1,000 tokens", "1 without room")
	a.press("<").sees("the last step")
	a.press(">>").sees("/ 4,000 tokens").lacks("without room")
}

func TestAPrimesReceiptGoesWhenThereAreNewChanges(t *testing.T) {
	a, root := reviewing(t)
	a.press("w", "enter").sees("written to prime.xml")
	write(t, "changed again\n", root, "notes.md")
	a.sees("changed again").lacks("written to")
}
