package apptest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/ui"
)

// TestRandomKeys presses whatever is bound, at any size and without waiting, while files change.
func TestRandomKeys(t *testing.T) {
	starts := []ui.Options{{}, onTask("zxqv"), onTask(resetTask), onTask("価格 reset", selection.Pin{Path: "価格/👩‍👩‍👧 \x1b[31m.go"}, selection.Pin{Path: "reports"})}
	for seed, options := range starts {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			root, random := newShop(t), rand.New(rand.NewPCG(uint64(seed), 1))
			t.Chdir(root)
			fakeClipboard(t, "cat >/dev/null")
			awkward := "package 価格 // 👩‍👩‍👧 e\u0301 \x1b]0;title\a \u202e\n\tvar reset = \"" + strings.Repeat("価", 900) + "\"\n"
			write(t, awkward, root, "価格/👩‍👩‍👧 \x1b[31m.go")
			a := start(t, root, options)
			width, height := 160, 50
			for range 400 {
				switch dice := random.IntN(100); {
				case dice < 5:
					width, height = random.IntN([]int{12, 180}[random.IntN(2)]), random.IntN([]int{8, 50}[random.IntN(2)])
					a.program.Send(tea.WindowSizeMsg{Width: width, Height: height})
				case dice < 13:
					a.program.Send(tea.MouseMsg{X: random.IntN(120), Y: random.IntN(30), Button: tea.MouseButton(random.IntN(6)), Action: tea.MouseAction(random.IntN(3))})
				case dice < 15:
					a.program.Send(paste("reset 価格\n\x1b[2J👩‍👩‍👧"))
				case dice < 17:
					write(t, strings.Repeat(awkward, random.IntN(3)), root, "auth/reset.go")
				case dice < 30:
					a.idle()
				default:
					a.rush(a.randomKey(random))
				}
				view := a.screen()
				checkFrame(t, view, width, height)
				if strings.ContainsAny(view, "\x1b\a\t\u202e") || a.hasEnded() {
					t.Fatalf("the app ended, or a control character reached the terminal: %q", view)
				}
			}
		})
	}
}

// randomKey never ends the app, and never types a path that leaves the project.
func (a *app) randomKey(random *rand.Rand) string {
	names := []string{"reset", "価", "9", "backspace", "left", "enter", "esc"}
	a.look(func(m *ui.Model) {
		actions, last := m.Keys()
		for _, action := range append(actions, last...) {
			names = append(names, action.Keys()[0])
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == "q" || name == "ctrl+c" || name == "/" && m.HasUnfinished() })
	})
	return names[random.IntN(len(names))]
}
