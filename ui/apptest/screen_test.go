package apptest

import (
	"fmt"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"ctxpan/engine"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index/text"
	"ctxpan/themes"
	"ctxpan/ui"
	"ctxpan/ui/job"
)

const stagedCode = `package mail

// Send queues a message. 送信する 📨 A sender that was never started drops it.
func (s *Sender) Send(m Message) error {
	if s.queue == nil {
		return nil // the emails are lost
	}
	s.queue <- m
	return nil
}
`

// staged returns the app on a fixed result with some weak files more, and code in its preview.
func staged(t testing.TB, theme *themes.Theme, weakFiles int, code string) *ui.Model {
	lines := []text.Range{{Start: 3, End: 10}}
	files := []retrieve.File{
		{Path: "mail/sender.go", Kind: "source", Relevance: 1, Score: 5.5, Origin: retrieve.Pinned, Best: lines, Reasons: []string{"pinned", "defines Send"}, Methods: []string{"lexical"},
			Signals: []rank.Contribution{{Group: rank.Match, Meaning: "its text matches the task", Points: 6}, {Group: rank.Scope, Meaning: "is outside the scope", Points: -0.5}}},
		{Path: "auth/reset.go", Relevance: 0.88, Reasons: []string{"matches password, reset"}},
		{Path: "文書/📨 メール.md", Relevance: 0.55, Reasons: []string{"matches emails"}},
		{Path: "internal/platform/notifications/delivery/transports/smtp/connection_pool.go", Relevance: 0.24, Reasons: []string{"defines Pool"}},
	}
	for i := range weakFiles {
		files = append(files, retrieve.File{Path: fmt.Sprintf("generated/part%d.go", i), Relevance: 0.2, Reasons: []string{"matches reset"}})
	}
	gap := retrieve.Gap{Kind: retrieve.MissingDefinition, Subject: "Pool", Text: "Pool is used at mail/sender.go:8, but its definition is not selected", Critical: true}
	packed := "<system>\nYou are a senior developer. Find the root cause, then give the smallest change that fixes it.\n</system>\n<context>\n" +
		"<file path=\"mail/sender.go\">\n⋮ 3-10\n" + code[len("package mail\n\n"):] + "</file>\n</context>\n<user>\n" + resetTask + "\n</user>\n"
	result := &retrieve.Result{
		Task: resetTask, Intent: intent.Intent{Name: intent.BugFix, Confidence: 0.9}, Role: "developer", Files: files, Stop: "nothing more to learn",
		Grade: retrieve.Good, Level: retrieve.KeywordLevel, Because: "the task's own words were enough",
		Cycles: []retrieve.Cycle{
			{Files: []retrieve.File{files[0], files[2], files[1]}, Gaps: []retrieve.Gap{gap}},
			{Files: files, Keywords: []string{"password", "reset", "emails"}, Learned: []string{"Send"}, Patterns: []string{"mail/*"}, Closed: []retrieve.Gap{gap},
				Methods: []retrieve.Method{{Name: "lexical", Files: 3}, {Name: "dependency", Files: 2}},
				Gaps:    []retrieve.Gap{{Kind: retrieve.UnknownName, Subject: "arrive", Text: `"arrive" is nowhere in the repository`}}},
		},
		Pack: &pack.Pack{
			Text: packed, Tokens: 7412, Budget: 16_000, Sections: pack.Sections{System: 88, Context: 7310, User: 14}, Dropped: []string{files[3].Path},
			Files:    []pack.File{{Path: files[0].Path, Ranges: lines, Tokens: 640}, {Path: files[1].Path, Whole: true, Tokens: 6260}, {Path: files[2].Path, Tokens: 410}},
			Redacted: []pack.Finding{{Path: "auth/reset.go", Line: 12, Rule: "github-pat"}},
		},
	}
	root := newShop(t)
	write(t, code, root, files[0].Path)
	e, err := engine.Open(t.Context(), root)
	must(t, err)
	t.Cleanup(e.Close)
	m := ui.New(t.Context(), e, theme, ui.Options{Pack: e.PackOptions(), Selection: selection.Selection{
		Task: resetTask, Excludes: []string{"/legacy/"}, DroppedTerms: []string{"never"},
		Pins: []selection.Pin{{Path: files[0].Path, Lines: text.Range{Start: 5, End: 7}}, {Path: "gone.go", Missing: true}},
	}})
	m.State, m.Project = "staged", engine.Status{Branch: "main", Files: 1204}
	m.SetResult(result, nil)
	m.Retrieve.ShowFile(files[0].Path)
	return m
}

// finish runs a command and all that follow from it, one after another.
func finish(m *ui.Model, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			finish(m, cmd)
		}
	case job.Reply:
		_, next := m.Update(msg)
		finish(m, next)
	}
}

// shown returns the screen after some keys. A key that changes the selection would replace the staged result.
func shown(m *ui.Model, width, height int, keys ...string) string {
	_, cmd := m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	finish(m, cmd)
	for _, name := range keys {
		_, cmd = m.Update(keyNamed(name))
		finish(m, cmd)
	}
	return m.View()
}

// Run go test ./ui/apptest -run Golden -update after a change that is meant.
func TestGoldenScreens(t *testing.T) {
	scenes := map[string][]string{"files": nil, "range": {"enter", "v", "j"}, "loop": {"tab", "tab", "l"}, "pack": {"2"}, "menu": {"R"}, "help": {"?"}}
	for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 60}} {
		for scene, keys := range scenes {
			if size[0] != 80 && scene != "files" && scene != "pack" {
				continue
			}
			t.Run(fmt.Sprintf("%s-%dx%d", scene, size[0], size[1]), func(t *testing.T) {
				screen := shown(staged(t, themes.Plain(), 0, stagedCode), size[0], size[1], keys...)
				checkFrame(t, screen, size[0], size[1])
				golden.RequireEqual(t, []byte(screen+"\n"))
			})
		}
	}
}

func TestGoldenThemes(t *testing.T) {
	plain := shown(staged(t, themes.Plain(), 0, stagedCode), 80, 24)
	for _, name := range themes.Names() {
		t.Run(name, func(t *testing.T) {
			palette, _ := themes.Named(name)
			screen := shown(staged(t, themes.Bind(termenv.TrueColor, palette), 0, stagedCode), 80, 24)
			if ansi.Strip(screen) != plain {
				t.Error("the theme changes the text")
			}
			if slices.Contains([]string{"dark", "light", "none"}, name) {
				golden.RequireEqual(t, []byte(screen+"\n"))
			}
		})
	}
}

func TestEverySizeIsFilledExactly(t *testing.T) {
	for _, keys := range [][]string{nil, {"i"}, {"enter"}, {"tab", "tab"}, {"2"}, {"3"}, {"3", "?"}, {"f"}, {"w"}, {"?"}} {
		m := staged(t, themes.Plain(), 30, stagedCode)
		shown(m, 80, 24, keys...)
		for _, width := range []int{0, 1, 2, 3, 4, 5, 9, 20, 33, 60, 81, 109, 110, 111, 250} {
			for height := range 20 {
				checkFrame(t, shown(m, width, height), width, height)
			}
		}
	}
}
