package apptest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxpan/cache"
	"ctxpan/engine/selection"
	"ctxpan/ui"
)

func replace(t *testing.T, root, path, old, replacement string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(root, path), []byte(strings.Replace(read(t, root, path), old, replacement, 1)), 0o600))
}

// chatting opens the app on a task. The function that it returns copies, and gives what is then on the clipboard.
func chatting(t *testing.T, root string, options ui.Options) (a *app, copied func() string) {
	clipboard := fakeClipboard(t, `cat >"$0.txt"`)
	a = start(t, root, options)
	return a, func() string {
		t.Helper()
		a.press("y").sees("copied with xclip")
		return read(t, clipboard)
	}
}

func holds(t *testing.T, content string, wanted map[string]bool) {
	t.Helper()
	for part, want := range wanted {
		if strings.Contains(content, part) != want {
			t.Errorf("it should hold %q: %t\n%s", part, want, content)
		}
	}
}

func TestAThreeTurnConversation(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask(resetTask))
	a.lacks("the model has")
	first := copied()
	a.sees("Fresh pack · the model has", "1 turn")

	replace(t, root, "auth/reset.go", "30 * time.Minute", "45 * time.Minute")
	a.sees("Follow-up saves", " sent ").lacks("copied")
	second := copied()
	holds(t, second, map[string]bool{"+const resetLifetime = 45": true, "func NewResets": false, resetTask: true})
	if len(second) > len(first)/2 {
		t.Errorf("the follow-up is %d bytes, after %d", len(second), len(first))
	}
	a.sees("2 turns")

	a.press("i", "ctrl+u", "and the coupon in ApplyDiscount", "enter").sees("Follow-up")
	holds(t, copied(), map[string]bool{"func ApplyDiscount": true, "resetLifetime": false})

	a.press("i", "ctrl+u", resetTask, "enter", "Y").sees("Fresh pack").packs("func NewResets", true)
	a.press("Y").sees("Follow-up").packs("func NewResets", false)
	a.press("ctrl+t").packs("func NewResets", true).lacks("the model has")
	holds(t, copied(), map[string]bool{"func NewResets": true})
	a.sees("1 turn")
}

func TestCopyingAgainBeforeAnythingChangesGivesTheWholePack(t *testing.T) {
	a, copied := chatting(t, newShop(t), onTask(resetTask))
	if first := copied(); copied() != first {
		t.Error("the second copy differs")
	}
	a.press("f", "money.ts", "enter")
	holds(t, copied(), map[string]bool{"func NewResets": true, "formatPrice": true})
	a.press("f", "revenue.py", "enter", "Y")
	holds(t, copied(), map[string]bool{"func NewResets": false, `path="reports/revenue.py"`: true})
}

func TestAfterAPackPrimeOpensOnWhatChangedSince(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask("", selection.Pin{Path: "web/money.ts"}))
	copied()
	replace(t, root, "web/money.ts", "EUR", "CHF")
	replace(t, root, "README.md", "#", "# The")
	a.press("3").sees("Since the last pack", "2 files", "›● M web/money.ts", "CHF")
	holds(t, copied(), map[string]bool{"CHF": true, "func NewResets": false})
	a.sees("Nothing has changed", "2 turns").press("1").sees("Follow-up").packs("CHF", false)
	if _, err := os.Stat(filepath.Join(root, cache.PrimeFile)); err == nil {
		t.Error("the default baseline was moved")
	}
	a.press("3", "ctrl+t").sees("Full prime")
}

func TestThePreviewCountsTheLinesThatTheModelHas(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask("", selection.Pin{Path: "auth/reset.go"}, selection.Pin{Path: "web/money.ts"}))
	copied()
	replace(t, root, "web/money.ts", "EUR", "CHF")
	a.sees("Follow-up").cursorOn("auth/reset.go").sees(" lines sent").lacks("lines packed")
}

func TestPrimeShowsWholeFileNamesThatDiffer(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask(resetTask))
	copied()
	write(t, "package a\n", root, "east/internal/reader/fetcher/response_handler.go")
	write(t, "package b\n", root, "west/internal/reader/fetcher/response_handler.go")
	a.resize(120, 30).press("3").sees("A east/…/response_handler.go", "A west/…/response_handler.go")
}

func TestTheNextRunMayGoOnWithTheConversation(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask(resetTask))
	copied()
	<-a.rush("q").ended
	replace(t, root, "auth/reset.go", "30 * time.Minute", "45 * time.Minute")
	a = start(t, root, onTask(resetTask)).sees("Fresh pack · last run's chat has").packs("func NewResets", true)
	a.press("Y").sees("Follow-up").packs("func NewResets", false).packs("+const resetLifetime = 45", true)
}

func TestTwoWindowsAreTwoConversations(t *testing.T) {
	root := newShop(t)
	a, copied := chatting(t, root, onTask(resetTask))
	copied()
	_, copiedThere := chatting(t, root, onTask("ApplyDiscount"))
	copiedThere()
	a.press("i", "ctrl+u", "ApplyDiscount", "enter").sees("Follow-up").packs("func ApplyDiscount", true)
}

func TestANewTaskIsANewConversation(t *testing.T) {
	a, copied := chatting(t, newShop(t), onTask(resetTask))
	copied()
	a.press("C", "reset links expire", "enter").packs("func (r *Resets) Complete", true).lacks("Follow-up")
}

func TestARenameFillsItsChecklist(t *testing.T) {
	a := start(t, withCallers(t), onTask("rename ApplyDiscount to WithCoupon")).resize(80, 24).sees("Needs", "uses", "dispatch", "evaluate", "refine")
	for i := range 5 {
		a.packs(fmt.Sprintf("ApplyDiscount(%d,", i), true)
	}
	a.lacks("! chase")
	a.resize(120, 24).sees("Dispatch", "Evaluate", "Refine").resize(80, 24)
	a.press("tab", "tab").sees("Dispatch", "Evaluate", "uses of ApplyDiscount").press("G").sees("Refine")
}

func TestANeedIsChasedOrWaivedWithOneKey(t *testing.T) {
	a := start(t, withCallers(t), ui.Options{}).resize(80, 24).press("esc", "U", "ApplyDiscount", "enter").sees("uses").packs("ApplyDiscount(4,", true)
	a.press("b", "220", "enter").sees("○", "! chase W waive")
	a.press("!").sees("chasing", "●").press("z")
	a.press("W").sees(" waived").look(func(m *ui.Model) {
		if len(m.Chosen.Waived) != 1 {
			t.Errorf("waived %v", m.Chosen.Waived)
		}
	})
	a.press("z").sees("undid the waiver")
	a.press("tab", "tab").cursorOnItem("●uses of").press("x").sees("What should the model see?")
}

func TestLikeNamesAFeatureToCopy(t *testing.T) {
	a := start(t, newShop(t), onTask("add gift cards")).press("L", "coupon", "enter").sees("like coupon").packs("func ApplyDiscount", true)
	a.press("L", "?!", "enter").sees("take a name")
}

func TestABranchIsReviewedFromTheApp(t *testing.T) {
	root := newShop(t)
	git(t, root, "switch", "-qc", "topic")
	replace(t, root, "cart/discount.go", "25", "35")
	git(t, root, "commit", "-qam", "Be kinder to staff")
	a := start(t, root, ui.Options{}).press("review", "enter", "S", "main", "enter").sees("changes since main").packs(`"STAFF": 35`, true)
	a.press("z").sees("undid the changes").lacks("changes since main")
}
