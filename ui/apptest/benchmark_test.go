package apptest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"ctxpan/themes"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
)

// BenchmarkKeyPress handles a key and draws the frame, at 200x60 in full colour.
func BenchmarkKeyPress(b *testing.B) {
	palette, _ := themes.Named("dark")
	m := staged(b, themes.Bind(termenv.TrueColor, palette), 5000, strings.Repeat(stagedCode, 5000))
	if !strings.Contains(shown(m, 200, 60), "50,000 lines") {
		b.Fatal("the long file is not open")
	}
	for _, c := range []struct {
		name       string
		enter, try []string
	}{
		{"move in 5000 results", []string{"1"}, []string{"j", "k"}},
		{"pin among 5000 results", []string{"1"}, []string{"space", "z"}},
		{"type over 5000 results", []string{"i"}, []string{"a", "backspace"}},
		{"page in 50000 lines", []string{"enter", "enter"}, []string{"pgdown", "pgup"}},
		{"pin in 50000 lines", []string{"1", "enter", "g"}, []string{"space", "z"}},
		{"move in the finder", []string{"1", "f"}, []string{"down", "up"}},
		{"move in the tree", []string{"esc", "T"}, []string{"j", "k"}},
		{"page in the pack", []string{"2", "tab"}, []string{"G", "g"}},
	} {
		shown(m, 200, 60, c.enter...)
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				m.Update(keyNamed(c.try[i%2]))
				m.View()
			}
			if b.N%2 == 1 {
				m.Update(keyNamed(c.try[1]))
			}
		})
	}
}

// BenchmarkPin runs from the key to the new ranking and pack.
func BenchmarkPin(b *testing.B) {
	a := onBenchRepo(b)
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		a.press("b", fmt.Sprint(16_000+i), "enter", "g"+strings.Repeat("j", i%10)) // a new budget, so that no answer is cached
		b.StartTimer()
		answered := make(chan struct{})
		a.program.Send(job.Reply(func() tea.Cmd {
			_, cmd := a.model.Update(keyNamed("space"))
			return tea.Batch(cmd, a.model.AfterSearch(keys.Do(func() { close(answered) })))
		}))
		<-answered
		b.StopTimer()
		a.press("z")
		b.StartTimer()
	}
}

// BenchmarkFinder runs from a key in the finder to its matches and their preview.
func BenchmarkFinder(b *testing.B) {
	a := onBenchRepo(b)
	for _, c := range [][2]string{{"files", "sessio"}, {"definitions", "@sessio"}, {"text", "/sessio"}} {
		a.press("f", c[1])
		b.Run(c[0], func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				a.press([]string{"n", "backspace"}[i%2])
			}
			if b.N%2 == 1 {
				a.press("backspace")
			}
		})
		a.press("esc")
	}
}

// onBenchRepo opens the app on the checkout that CTXPAN_BENCH_REPO names.
func onBenchRepo(b *testing.B) *app {
	root := os.Getenv("CTXPAN_BENCH_REPO")
	if root == "" {
		b.Skip("CTXPAN_BENCH_REPO is not set")
	}
	newShop(b)
	return start(b, root, onTask("session cookie is not deleted on logout"))
}
