package apptest

import (
	"strings"
	"testing"

	"ctxpan/engine/selection"
	"ctxpan/themes"
	"ctxpan/ui"
)

func TestUndoAndRedoSayWhatTheyChanged(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask, selection.Pin{Path: "main.go"}))
	for what, keys := range map[string][]string{
		"the pin main.go": {"space"}, "the exclude main.go": {"x"}, "how much of a file is packed": {"d"}, "the budget": {">"}, "the format": {"B"},
		"the extra cycle": {"r"}, "2 terms": {"a", "smtp queue", "enter"}, "the pattern mail/**": {"p", "mail/**", "enter"}, "the task": {"i", " today", "enter"},
	} {
		a.cursorOn("main.go").press(keys...).press("z").sees("undid " + what).press("Z").sees("redid " + what).press("z")
	}
}

func TestThePreviewStaysOnItsCodeWhenTheFileIsSaved(t *testing.T) {
	root, code := newShop(t), "package main\n\nfunc Walrus() {\n\tdive()\n\tswim()\n\tsurface()\n}\n"
	write(t, code, root, "walrus.go")
	a := start(t, root, onTask("", selection.Pin{Path: "walrus.go"})).cursorOn("walrus.go")
	a.press("enter", "gjjj").sees("in Walrus").press("v", "j")
	write(t, "// one\n// two\n// three\n"+code, root, "walrus.go")
	a.sees("// three").press("space").hasPins("walrus.go:7-8")
}

func TestASearchThatIsConfinedSaysSo(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).press("p", "=auth/**", "enter").sees("only auth/**")
	a.press("z", "p", "=nowhere/**", "enter").sees("Nothing in nowhere/** matches")
}

func TestTheFooterOffersWhatTheRowCanTake(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask, selection.Pin{Path: "main.go"})).cursorOn("main.go").sees("space unpin")
	a.press("x").sees("x let back in").lacks("space pin")
}

func TestOneLongPathDoesNotHideEveryReason(t *testing.T) {
	for _, width := range []int{80, 160} {
		if screen := shown(staged(t, themes.Plain(), 0, stagedCode), width, 40); !strings.Contains(screen, "matches password") {
			t.Errorf("no reasons at %d columns:\n%s", width, screen)
		}
	}
}

func TestWritingExcludesOnlyWhatTheIndexWouldRead(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask))
	a.press("w", "enter").sees("written to context.xml").lacks("1 exclude")
	a.look(func(m *ui.Model) { m.Defaults.Template = "{{.Task}}" })
	a.press("w", "ctrl+u", "mine.txt", "enter").sees("written to mine.txt", "1 exclude")
}
