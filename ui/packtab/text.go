package packtab

import (
	"context"
	"maps"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/ui/job"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

const (
	// What cannot be highlighted in this time is shown plain.
	highlightTimeout = 600 * time.Millisecond
	// An empty pane waits only this long, and the other colours follow.
	firstHighlight = 40 * time.Millisecond
)

// packText is the pane that shows the pack as the model will get it.
type packText struct {
	panes.Text
	session *session.Session
	starts  map[string]int // the line on which each file starts
	shown   *retrieve.Result
	loading job.Latest
}

func newPackText(s *session.Session) *packText {
	p := &packText{session: s}
	p.Text = panes.Text{Shell: s.Shell, Code: views.Code{Wrapped: true}, StopName: "file"}
	p.Stops = func() []int { return slices.Collect(maps.Values(p.starts)) }
	return p
}

func (p *packText) load() tea.Cmd {
	result := p.session.Result
	if p.shown == result {
		return nil
	}
	p.shown = result
	if result == nil {
		p.loading.Stop()
		p.Code.Text, p.starts = nil, nil
		return nil
	}
	if p.Code.Text == nil {
		return p.highlight(result, firstHighlight)
	}
	return p.highlight(result, highlightTimeout)
}

func (p *packText) highlight(result *retrieve.Result, timeout time.Duration) tea.Cmd {
	s, format := p.session, p.session.Options().Format
	return p.loading.Start(s.Ctx, func(ctx context.Context) job.Reply {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		var lines []views.Line
		var starts map[string]int
		if format == pack.JSON {
			lines = views.JSONText(ctx, s.Theme, result.Output(format, s.Explain))
		} else {
			lines, starts = views.PackText(ctx, s.Theme, result.Pack)
		}
		isCutShort := ctx.Err() != nil
		return func() tea.Cmd {
			p.Code.Text, p.starts = lines, starts
			if isCutShort && timeout < highlightTimeout {
				return p.highlight(result, highlightTimeout)
			}
			return nil
		}
	})
}

// show scrolls to what an entry of the account stands for.
func (p *packText) show(entry views.Entry) {
	switch start, isPacked := p.starts[entry.Path]; {
	case isPacked:
		p.Code.Scroll = views.Scroll{Cursor: start, Top: start}
	case entry.Label == views.UserSection:
		p.Code.Scroll = views.Scroll{Cursor: len(p.Code.Text)}
	case entry.Path == "":
		p.Code.Scroll = views.Scroll{}
	}
}

func (p *packText) View(focused bool) views.Pane {
	t, code, options := p.session.Theme, p.Code, p.session.Options()
	code.Focused = focused
	form := string(options.Format)
	if options.Template != "" {
		form = "your template"
	} else if options.Bare {
		form += ", context only"
	}
	return views.Pane{
		Title: views.Title(t, "What the model will see", focused), Note: views.Muted(t, form), Foot: views.Position(t, code.Cursor, len(code.Text)),
		Rows: code.Lines(t, p.Width, p.Height), Top: code.Top, Total: len(code.Text),
	}
}
