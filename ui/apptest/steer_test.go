package apptest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/ui"
	"ctxpan/ui/keys"
)

const resetTask = "password reset emails never arrive"

func onTask(task string, pins ...selection.Pin) ui.Options {
	return ui.Options{Selection: selection.Selection{Task: task, Pins: pins}}
}

func paste(content string) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(content), Paste: true}
}

func TestResultsFollowTheTypingAndTheLatestWins(t *testing.T) {
	a := start(t, newShop(t), ui.Options{}).sees("What should the model see?", "ctxpan model pull")
	a.press("ApplyDiscount").sees("cart/discount.go", "func ApplyDiscount")
	a.rush("ctrl+u").rush(strings.Split("quarterly revenue", "")...).rush("ctrl+u").rush(strings.Split(resetTask, "")...)
	if task := a.result().Task; task != resetTask {
		t.Errorf("the result is for %q", task)
	}
	a.sees("auth/reset.go", "bug_fix").lacks("revenue")
	a.press("ctrl+u", "zxqv wvut").sees("Nothing here matches")
}

func TestTypedNamesOfKeysAreText(t *testing.T) {
	a := start(t, newShop(t), ui.Options{})
	a.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("tab")}).send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("up")}).press("q", "?").sees("tabupq?")
}

func TestAPastedIssueStaysOneTask(t *testing.T) {
	a := start(t, newShop(t), onTask("discount"))
	a.send(paste("\r\nReset emails never arrive\r\n\r\n\tq x y\rSender.Send returns nil\r\n")).sees("Reset emails never arrive  +3 lines", "mail/sender.go")
	a.press(" today")
	if task, want := a.result().Task, "Reset emails never arrive today\n\n\tq x y\nSender.Send returns nil"; task != want {
		t.Errorf("the task is %q, want %q", task, want)
	}
	a.press("enter", "z").sees("❯ discount ")
}

func TestPastTasksAreRecalledWhole(t *testing.T) {
	root := newShop(t)
	start(t, root, ui.Options{}).send(paste("Reset emails\nnever arrive")).press("enter", "i", "ctrl+u", "coupon", "enter")
	a := start(t, root, ui.Options{}).press("up").sees("Past tasks", "coupon", "+1 line").press("rese", "enter")
	if task := a.result().Task; task != "Reset emails\nnever arrive" {
		t.Errorf("recalled %q", task)
	}
}

func TestPinsAndExcludesChangeThePackAndUndo(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask))
	first := a.result().Pack.Text
	a.rush("f", "revpy", "enter").hasPins("reports/revenue.py").sees("›● 1.00", " pinned").packs(`path="reports/revenue.py"`, true)
	a.cursorOn("mail/sender.go").press("x").sees("excluded").packs(`path="mail/sender.go"`, false)
	a.cursorOn("auth/reset.go").press("X", "enter").packs(`path="auth/`, false)
	last := a.result().Pack.Text
	if a.press("zzz").result().Pack.Text != first {
		t.Error("undoing every step did not give the first pack")
	}
	if a.press("z").sees("nothing to undo").press("ZZZ").result().Pack.Text != last {
		t.Error("redoing every step did not give the last pack")
	}
	a.cursorOn("/auth/").press("x").packs(`path="auth/reset.go"`, true)
	a.cursorOn("reports/revenue.py").press("space").hasPins("")
}

func TestPinningDefinitionsAndRanges(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).cursorOn("auth/reset.go")
	a.press("enter", "/", "issuetoken", "enter").sees("match 1 of 1").press("space").sees("pinned Resets.Request").hasPins("auth/reset.go:23-32")
	a.press("space").hasPins("")
	a.press("g", "jj", "v", "jjj").sees("space pins 3-6").press("space").hasPins("auth/reset.go:3-6")
	a.press("D", "complete", "enter").hasPins("auth/reset.go:3-6 auth/reset.go:34-42")
	a.press("esc", "g", "}", "}").sees("region ")
}

func TestDetailSwitchesBetweenWholeAndOutline(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).cursorOn("auth/reset.go")
	a.press("d").sees("42 of 42 lines packed").press("d").sees("regions")
	a.press("d").sees("outline").packs("func (r *Resets) Complete", true).packs("no longer valid", false)
}

func TestRelativesArePinnedWithOneKey(t *testing.T) {
	a := start(t, newShop(t), onTask("", selection.Pin{Path: "auth/reset.go"}, selection.Pin{Path: "cart/discount.go"}))
	for _, c := range [][3]string{
		{"cart/discount.go", "t", "cart/discount_test.go:5-9"}, {"auth/reset.go", "c", "main.go:11-20"}, {"auth/reset.go", "mmm", "mail/sender.go:"},
	} {
		if pins := a.cursorOn(c[0]).press(strings.Split(c[1], "")...).pins(); !strings.Contains(pins, c[2]) {
			t.Errorf("%s on %s pinned %s, want %s", c[1], c[0], pins, c[2])
		}
	}
	a.cursorOn("auth/reset.go").press("t").sees("found no tests of reset.go")
}

// cursorOnItem moves along the items of the Cycle pane to the first that starts with some text.
func (a *app) cursorOnItem(start string) *app {
	a.t.Helper()
	return a.press(strings.Repeat("h", 99)).pressUntil("l", "^┃.+›"+regexp.QuoteMeta(start))
}

func TestSteeringTheLoop(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask))
	cycles := len(a.result().Cycles)
	if got := len(a.press("r").result().Cycles); got != cycles+1 {
		t.Fatalf("%d cycles after one more than %d", got, cycles)
	}
	a.sees("stopped: ").press("[[[[[").sees("after cycle 1 of", "Cycle [1] 2", "lexical").press("tab", "tab")

	keywords := func() []string { return a.result().Cycles[0].Keywords }
	a.cursorOnItem("password")
	a.press("x").sees("✕password")
	if slices.Contains(keywords(), "password") {
		t.Error("the dropped term was searched for")
	}
	a.cursorOnItem("✕password")
	a.press("space")
	if !slices.Contains(keywords(), "password") {
		t.Error("the restored term was not searched for")
	}
	a.press("a", "ApplyDiscount", "enter").sees("●ApplyDiscount").packs("func ApplyDiscount", true)
	a.press("p", "=auth/**", "enter").packs(`path="cart/`, false)
	a.cursorOnItem("●auth/**")
	a.press("x").packs(`path="cart/`, true).press("p", "!cart", "enter").packs(`path="cart/`, false)
	a.press("p", "[", "enter").sees("not a valid glob")

	a.press("I", "2").sees("test 1.0").press("R", "3").sees("· qa").packs("QA lead", true).press("[[[[[")
	gaps := a.result().Cycles[0].Gaps
	a.press("g").pressUntil("l", `›. \w+ is used at`).press("space").look(func(m *ui.Model) {
		isChased := func(gap retrieve.Gap) bool { return slices.Equal(m.Chosen.Chased, []string{gap.Subject}) }
		if !slices.ContainsFunc(gaps, isChased) {
			t.Errorf("chasing %v, want one of %v", m.Chosen.Chased, gaps)
		}
	})
}

func TestABadBudgetSaysWhatToDo(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask))
	a.press("<").sees("/ 12,000 tokens").press(">>").sees("/ 24,000 tokens").press("b", "300", "enter").sees("/ 300 tokens")
	a.press("b", "lots", "enter").sees("! ", "/ 300 tokens")
	a.press("b", "3", "enter").sees("over the budget of 3", "z undoes").press("z").sees("/ 300 tokens")
}

func TestAnEditElsewhereKeepsCursorAndPins(t *testing.T) {
	root := newShop(t)
	a := start(t, root, onTask(resetTask)).cursorOn("mail/sender.go").press("D", "Sender.Start", "enter").hasPins("mail/sender.go:30-38")
	write(t, "// One.\n// Two.\n"+strings.Replace(read(t, root, "mail/sender.go"), "Message, 100", "Message, 4242", 1), root, "mail/sender.go")
	a.hasPins("mail/sender.go:32-40").sees("›◆ 1.00", "Message, 4242").packs("Message, 4242", true)

	git(t, root, "mv", "mail/sender.go", "mail/courier.go")
	a.hasPins("mail/courier.go:32-40").sees("is now mail/courier.go")
	git(t, root, "stash", "-q")
	a.hasPins("mail/sender.go:30-38")
}

func TestTheMouse(t *testing.T) {
	a := start(t, newShop(t), onTask("", selection.Pin{Path: "auth/reset.go"}))
	at := func(x, y int, action tea.MouseAction) *app {
		return a.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: action})
	}
	a.press("enter", "g", "esc")
	at(120, 6, tea.MouseActionPress)
	at(120, 9, tea.MouseActionMotion).press("space").hasPins("auth/reset.go:3-6")
	at(2, 4, tea.MouseActionPress).hasPins("").press("z")
	at(24, 0, tea.MouseActionPress).sees("What the model will see").press("M")
	at(12, 0, tea.MouseActionPress).sees("What the model will see")
}

func TestHelpListsEveryKeyThatWorks(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).resize(200, 90)
	for _, key := range []string{"1", "tab", "tab", "tab", "2", "tab", "3", "tab"} {
		var bindings, last []keys.Binding
		a.press(key).look(func(m *ui.Model) { bindings, last = m.Keys() })
		page := a.press("?").screen()
		for _, binding := range append(bindings, last...) {
			if !strings.Contains(page, binding.Help().Desc) {
				t.Errorf("the help page lacks %v", binding.Help())
			}
		}
		a.press("q").lacks("this page")
	}
}

func TestALearnedFolderCanBeDropped(t *testing.T) {
	root := newShop(t)
	for i := range 6 {
		write(t, "Invoices are sent by emails.\n", root, "notes", strconv.Itoa(i)+".txt")
	}
	a := start(t, root, ui.Options{Selection: selection.Selection{Task: "password token emails", MinCycles: 2, Cycles: 2}}).press("tab", "tab")
	steers := func(glob string) bool {
		last := a.result().Cycles[1]
		return slices.Contains(slices.Concat(last.Patterns, last.Excludes), glob)
	}
	for glob, mark := range map[string]string{"auth/*": "+", "notes/*": "−"} {
		a.cursorOnItem(mark + glob)
		a.press("x").sees("✕" + glob)
		if steers(glob) {
			t.Errorf("%s was dropped, and still steers", glob)
		}
		a.cursorOnItem("✕" + glob)
		a.press("space")
		if !steers(glob) {
			t.Errorf("%s was not restored", glob)
		}
	}
}

func TestANoticeGoesWhenItStopsBeingTrue(t *testing.T) {
	root := newShop(t)
	a := start(t, root, onTask(resetTask, selection.Pin{Path: "web/money.ts"})).idle()
	git(t, root, "rm", "-q", "web/money.ts")
	a.sees("web/money.ts is missing")
	git(t, root, "reset", "-q", "--hard")
	a.sees("● 1.00").lacks("missing")
}

// A key that two tabs bind has the same help in both, or one that is listed here as the same idea.
func TestAKeyMeansOneThingInAllTabs(t *testing.T) {
	sameIdea := map[string]string{
		"x": "exclude|leave the file out", "X": "exclude a folder|leave out all", "d": "whole", "S": "since", "n": "^next", "N": "^previous",
		"}": "^next", "{": "^previous", "enter": "^go to|^show", "l": "^go to", "right": "^go to", "esc": "^back",
	}
	a, meanings := start(t, newShop(t), onTask(resetTask)), map[string]string{}
	for _, tab := range []string{"1", "2", "3"} {
		a.press(tab).look(func(m *ui.Model) {
			bindings, last := m.Keys()
			for _, binding := range append(bindings, last...) {
				for _, key := range binding.Keys() {
					meaning := binding.Help().Desc
					if idea := sameIdea[key]; idea != "" && regexp.MustCompile(idea).MatchString(meaning) {
						meaning = idea
					}
					if earlier, isBound := meanings[key]; isBound && earlier != meaning {
						t.Errorf("%s is %q in tab %s, and elsewhere %q", key, meaning, tab, earlier)
					}
					meanings[key] = meaning
				}
			}
		})
	}
}
