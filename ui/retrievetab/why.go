package retrievetab

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// why is the pane that explains the rank of the current file.
type why struct {
	*session.Session
	panes.Size
	current func() views.FileRow
	top     int

	path     string
	asked    *retrieve.Result // that the evidence is for, or is being loaded for
	evidence []string
	loading  job.Latest
}

// sync loads the evidence for the current file.
func (w *why) sync() tea.Cmd {
	row, result := w.current(), w.Result
	if row.Path == w.path && result == w.asked {
		return nil
	}
	if row.Path != w.path || row.File == nil {
		w.top, w.evidence = 0, nil
	}
	w.path, w.asked = row.Path, result
	if row.File == nil {
		w.loading.Stop()
		return nil
	}
	return w.loading.Start(w.Ctx, func(ctx context.Context) job.Reply {
		var evidence []string
		// Without evidence the pane still has the ranking's reasons, and the next search reports any failure.
		_ = w.Engine.With(ctx, func(snapshot *index.Snapshot) error {
			evidence = browse.Evidence(snapshot, result, *row.File)
			return nil
		})
		return keys.Do(func() { w.evidence = evidence })
	})
}

func (w *why) lines() []views.Line { return views.Why(w.Theme, w.current(), w.evidence, w.Width) }

func (w *why) Move(rows int) { w.top = max(min(w.top+rows, len(w.lines())-w.Height), 0) }

func (w *why) Click(int, int) tea.Cmd { return nil }

func (w *why) View(focused bool) views.Pane {
	t, row, lines := w.Theme, w.current(), w.lines()
	return views.Pane{
		Title: views.Title(t, "Why", focused), Note: views.Verdict(t, row), Summary: views.Muted(t, strings.Join(views.Reasons(row, w.evidence), "; ")),
		Rows: lines[min(w.top, len(lines)):], Top: w.top, Total: len(lines),
	}
}
