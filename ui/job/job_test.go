package job

import (
	"context"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestOnlyTheLatestReplyCounts(t *testing.T) {
	var latest Latest
	var shown string
	start := func(name string) Reply {
		return latest.Start(t.Context(), func(context.Context) Reply {
			return func() tea.Cmd {
				shown += name
				return nil
			}
		})().(Reply)
	}
	early, late := start("early"), start("late")
	late()
	early()
	if shown != "late" || latest.Running() {
		t.Errorf("shown %q, still running: %t", shown, latest.Running())
	}
}
