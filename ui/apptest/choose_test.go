package apptest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ctxpan/engine/selection"
	"ctxpan/ui"
)

// listed returns the paths in the list of files, from the top.
func (a *app) listed() (paths []string) {
	for _, match := range regexp.MustCompile(`(?m)^┃.[^┃▐]{6,14} (\S+\.\w+) `).FindAllStringSubmatch(a.idle().screen(), -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func TestRowsNeverMoveUnderTheCursor(t *testing.T) {
	for name, key := range map[string]string{"pins": "space", "excludes": "x"} {
		for _, waits := range []bool{true, false} {
			t.Run(fmt.Sprint(name, waits), func(t *testing.T) {
				root := newShop(t)
				for i := range 8 {
					write(t, fmt.Sprintf("package auth\n\n// Password reset emails never arrive.\nfunc Reset%d() {%s}\n", i, strings.Repeat("other();", i)), root, fmt.Sprintf("auth/r%d.go", i))
				}
				a := start(t, root, onTask(resetTask))
				before, press := a.listed(), a.rush
				if waits {
					press = a.press
				}
				press("j")
				press(slices.Repeat([]string{key, "j"}, 5)...)
				if after := a.listed(); len(after) < len(before) || !slices.Equal(after[:len(before)], before) {
					t.Fatalf("the rows were %v, and are %v", before, after)
				}
				if key == "x" {
					a.sees("5 excludes").packs(`path="`+before[5], false).press("k", "x").packs(`path="`+before[5], true)
					return
				}
				a.hasPins(strings.Join(before[1:6], " ")).sees("= sorts")
				if sorted := a.press("=").listed(); slices.Contains(sorted[:5], before[0]) {
					t.Errorf("the pins are not first in %v", sorted)
				}
				a.lacks("= sorts")
			})
		}
	}
}

func TestTheFinderMarksFilesDefinitionsAndText(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask))
	a.press("f", "money").sees("web/money.ts", "export function")
	a.press("tab", "ctrl+u", "@applydisc").sees("cart/discount.go:6", "pins lines 5-8", "1 marked")
	a.press("tab", "ctrl+u", "/smtp.sendm").sees("mail/sender.go:35", "1 / 1")
	a.press("tab", "enter").hasPins("web/money.ts cart/discount.go:5-8 mail/sender.go:30-38").sees("3 places in 3 files")
	a.press("z").hasPins("")
	a.rush("f", ".py", "ctrl+a", "enter").sees("pinned").packs(`path="reports/export.py"`, true).packs(`path="reports/revenue.py"`, true)
}

func TestTheFinderPassesOverExcludedText(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).press("f", "/ApplyDiscount(").sees("cart/discount_test.go:6").press("esc")
	a.press("p", "!*_test.go", "enter", "f", "/ApplyDiscount(").sees("cart/discount.go:6").lacks("discount_test.go:6")
}

func TestWhatWasFoundIsPinnedWhereItIsNow(t *testing.T) {
	root := newShop(t)
	a := start(t, root, onTask(resetTask)).press("D", "Sender.Start", "tab", "ctrl+u", "/s.queue <- m", "tab")
	write(t, "// One.\n// Two.\n"+read(t, root, "mail/sender.go"), root, "mail/sender.go")
	a.press("enter").hasPins("mail/sender.go:32-40 mail/sender.go:23-30")
}

func TestTheTreePinsAndExcludesFoldersAndFiles(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).cursorOn("auth/reset.go").press("T").sees("Project", "▾ auth/", "▸ reports/", "func NewResets")
	if !regexp.MustCompile(`auth/ +\d+ / +~\d+`).MatchString(a.screen()) {
		t.Errorf("auth/ lacks its packed and total tokens:\n%s", a.screen())
	}
	a.press("h", "x").packs(`path="auth/`, false).press("x").packs(`path="auth/reset.go"`, true)
	a.cursorOn("reports/").press("space").hasPins("reports").packs(`path="reports/export.py"`, true)
	a.press("l").cursorOn("export.py").press("x").packs(`path="reports/export.py"`, false).packs(`path="reports/revenue.py"`, true)
	a.cursorOn("cart/").press("l").cursorOn("discount.go").press("enter", "G", "space").hasPins("reports cart/discount.go:5-8")
	a.press("esc", "esc").sees("Files", "›◆")
}

func TestTheTreeNeedsNoTask(t *testing.T) {
	start(t, newShop(t), ui.Options{}).press("esc", "T").cursorOn("main.go").press("space").packs("func main", true)
}

func TestGoingToADefinitionAndBack(t *testing.T) {
	a := start(t, newShop(t), onTask("", selection.Pin{Path: "main.go"})).press("enter", "/", "resets.Request", "enter")
	a.press("enter").sees("━ auth/reset.go ━", "›24").press("jjj", "enter").sees("━ mail/sender.go ━", "in Sender.Send")
	a.press("space").hasPins("main.go mail/sender.go:21-28")
	a.press("esc").sees("━ auth/reset.go ━", "›27").press("esc").sees("━ main.go ━", "›15")
	a.press("j", "enter").sees("is not defined in this project")
}

func TestARequestLeadsToItsHandler(t *testing.T) {
	root := newShop(t)
	write(t, "export function forgot() {\n  return fetch(\"/forgot\");\n}\n", root, "web/forgot.ts")
	a := start(t, root, onTask("", selection.Pin{Path: "web/forgot.ts"})).cursorOn("web/forgot.ts").press("enter", "gj", "enter")
	a.sees(`HandleFunc("/forgot"`).press("esc").sees("━ web/forgot.ts ━")
}

func TestKeysTypedAheadActWhereTheJumpLands(t *testing.T) {
	a := start(t, newShop(t), onTask("", selection.Pin{Path: "main.go"})).press("enter", "/", "NewSender", "enter")
	a.rush("enter", "space").hasPins("main.go mail/sender.go:16-19")
}

// withCallers adds five callers of ApplyDiscount to the shop.
func withCallers(t *testing.T) (root string) {
	root = newShop(t)
	for i := range 5 {
		write(t, fmt.Sprintf("package cart\n\nfunc Offer%d() int {\n\treturn ApplyDiscount(%[1]d, \"STAFF\")\n}\n", i), root, fmt.Sprintf("cart/offer%d.go", i))
	}
	return root
}

func TestUsesAreListedAndSomeOrAllPinned(t *testing.T) {
	a := start(t, withCallers(t), onTask("", selection.Pin{Path: "cart/discount.go"})).press("enter", "G", "kk", "u").sees("Uses of ApplyDiscount", "cart/offer4.go:4")
	a.press("offer", "tab", "down", "tab", "enter").hasPins("cart/discount.go cart/offer0.go:3-5 cart/offer2.go:3-5")
	a.press("u", "ctrl+a", "enter").packs("func Offer4", true).packs("func TestApplyDiscount", true)
}

func TestCallersCalleesAndTestsAreOfTheDefinitionAtTheCursor(t *testing.T) {
	a := start(t, withCallers(t), onTask("", selection.Pin{Path: "cart/discount.go"}, selection.Pin{Path: "auth/reset.go"}))
	a.cursorOn("cart/discount.go").press("enter", "G", "c").sees("pinned 3 of ", " callers of ApplyDiscount · c pins more")
	a.press("c", "c").packs("func Offer4", true).lacks("c pins more")
	a.press("t").sees("pinned 1 of 1 tests of ApplyDiscount").press("esc")

	a.cursorOn("auth/reset.go").press("enter", "G", "m").sees("definitions that Resets.Complete uses")
	if pins := a.pins(); !strings.Contains(pins, "auth/token.go:") || strings.Contains(pins, "mail/") {
		t.Errorf("m on Complete pinned %s", pins)
	}
	a.press("t").sees("found no tests of Resets.Complete")
}

func TestOneDefinitionIsDroppedAndItsFileStays(t *testing.T) {
	root := newShop(t)
	a := start(t, root, onTask(resetTask, selection.Pin{Path: "auth/reset.go"})).cursorOn("auth/reset.go")
	a.press("enter", "G", "x").sees("dropped Resets.Complete", "42 ✕").packs("no longer valid", false).packs("func NewResets", true).lacks("! 1 note")
	write(t, "// One.\n// Two.\n// Three.\n"+read(t, root, "auth/reset.go"), root, "auth/reset.go")
	a.sees("45 ✕").packs("no longer valid", false).packs("Reset your password", true).packs("storePassword(token", false)
	a.press("x").packs("no longer valid", true).press("z").sees("undid the drop of Resets.Complete").packs("no longer valid", false)
	a.press("space").packs("no longer valid", true)
}

func TestWhyLeadsWithWhatAPersonWouldSay(t *testing.T) {
	a := start(t, newShop(t), onTask("IssueToken gives tokens that never expire"))
	a.cursorOn("auth/token.go").sees("│ defines IssueToken at line")
	screen := a.cursorOn("auth/reset.go").sees("│ calls IssueToken at line 25").screen()
	if strings.Index(screen, "│ score ") < strings.Index(screen, "calls IssueToken at") {
		t.Errorf("the sum of signals is not below the reasons:\n%s", screen)
	}
	a.resize(80, 24).sees("Why  calls IssueToken at line 25")
}

func TestAnIgnoredFileComesInByItsExactPath(t *testing.T) {
	root := newShop(t)
	write(t, "gen/\n.env\n", root, ".gitignore")
	write(t, "export type Walrus = {}\n", root, "gen/types.ts")
	write(t, "TUSKS=two\n", root, ".env")
	a := start(t, root, onTask(resetTask)).press("f", "gen/ty").sees("Nothing matches")
	a.press("pes.ts").sees("git ignores it", "It is read once you pin it").press("enter").packs("type Walrus", true).sees("● 1.00", "export type Walrus")
	a.press("f", "web/basket.ts:2-3", "enter").hasPins("gen/types.ts web/basket.ts:2-3")
	replace(t, root, "gen/types.ts", "Walrus", "WalrusCalf")
	eventually(t, func() string {
		if !strings.Contains(a.result().Pack.Text, "type WalrusCalf") {
			return "the pack does not follow the edit"
		}
		return ""
	})
	a.press("z", "z").packs("type Walrus", false)
}

func TestTheFinderSaysWhyAFileIsNeverPacked(t *testing.T) {
	root := newShop(t)
	write(t, "TUSKS=two\n", root, ".env")
	write(t, "package x\n", root, "x.envelope.go")
	write(t, "auth/token.go\n", root, ".ctxpanignore")
	write(t, "\x00\x01", root, "reset")
	a := start(t, root, onTask(resetTask))
	a.press("f", ".env").sees("x.envelope.go", ".env is never packed: holds secrets").lacks("TUSKS")
	a.press("enter").sees(".env is never packed").hasPins("")
	a.press("f", "auth/token.go", "enter").sees("never packed: ignored by .ctxpanignore").hasPins("")
	a.press("f", "reset", "enter").hasPins("auth/reset.go")
}

func TestAPinFromThePreviewsFinderIsInSight(t *testing.T) {
	a := start(t, newShop(t), onTask(resetTask)).cursorOn("auth/reset.go").press("enter", "f", "money.ts", "enter")
	screen := a.sees("━ auth/reset.go ━", "1.00 web/money.ts").screen()
	if strings.Index(screen, "web/money.ts") > strings.Index(screen, "auth/token.go") {
		t.Errorf("the pin is not on top:\n%s", screen)
	}
}

func TestAFirstPinLeavesTheCursorOnItsDefinition(t *testing.T) {
	a := start(t, newShop(t), ui.Options{}).press("esc", "D", "Resets.Complete", "ctrl+g").sees("in Resets.Complete")
	a.press("m").sees("that Resets.Complete uses", "in Resets.Complete")
	a.press("space").sees("space unpin").press("x").sees("x let back in")
}

func TestThePreviewOpensAtWhatTheJobIsAbout(t *testing.T) {
	root := newShop(t)
	filler := "package cart\n\n// Totals add up a cart.\nfunc Totals() {\n" + strings.Repeat("\tadd(cart, total)\n", 120)
	write(t, filler+"\tround(1)\n\tGiftWrap()\n}\n", root, "cart/totals.go")
	write(t, "package cart\n\n// gift_wrap is optional.\nfunc GiftWrap() {}\n", root, "cart/wrap.go")
	git(t, root, "add", ".")
	git(t, root, "commit", "-qm", "Add totals")
	start(t, root, onTask("add a cart option like gift_wrap")).cursorOn("cart/totals.go").sees("126 ▌", "has GiftWrap at line 126")
	replace(t, root, "cart/totals.go", "round(1)", "round(2)")
	start(t, root, onTask("review my changes")).cursorOn("cart/totals.go").sees("round(2)", "changed at line 125, in Totals")
}
