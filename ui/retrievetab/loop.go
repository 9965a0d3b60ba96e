package retrievetab

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/config"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index/text"
	"ctxpan/ui/actions"
	"ctxpan/ui/dialog"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// loop is the pane that shows one cycle of the search, and in which the user steers it.
type loop struct {
	*session.Session
	panes.Size
	files  *fileList
	needs  needs
	cursor int // an item
	top    int // a row
}

func (l *loop) layout() views.Loop {
	if l.Result == nil {
		return views.Loop{}
	}
	return views.NewLoop(l.Theme, l.Result, l.files.cycle, l.Chosen.Request(), l.Width)
}

func (l *loop) current() views.Item {
	if items := l.layout().Items; l.cursor < len(items) {
		return items[l.cursor]
	}
	return views.Item{}
}

func (l *loop) keys() []keys.Binding {
	item := l.current()
	adds := map[views.ItemKind]string{views.Restorable: "restore", views.Chasable: "chase", views.Waivable: "chase"}
	removes := map[views.ItemKind]string{views.Droppable: "drop", views.Removable: "remove", views.Waivable: "waive"}
	return []keys.Binding{
		keys.On("space enter", adds[item.Kind], "chase a need or a gap, or take back", keys.With(l.chaseItem, item)),
		keys.On("x", removes[item.Kind], "waive a need, drop a term, or take back", keys.With(l.dropItem, item)),
		keys.On("l right", "next", "next item", keys.Do(func() { l.cursor++ })),
		keys.On("h left", "", "previous item", keys.Do(func() { l.cursor = max(l.cursor-1, 0) })),
	}
}

func (l *loop) runCycle() tea.Cmd {
	if l.Result == nil {
		return l.Say("type a task first")
	}
	count := max(len(l.Result.Cycles), l.Chosen.MinCycles) + 1
	if count > config.MaxCycles {
		return l.Say(fmt.Sprintf("%d cycles is the most", config.MaxCycles))
	}
	return l.Change(func(c *selection.Selection) { c.MinCycles = count })
}

// chaseItem chases an item, or takes back what the user did to it.
func (l *loop) chaseItem(item views.Item) tea.Cmd {
	switch item.Kind {
	case views.Chasable, views.Waivable:
		return l.needs.toggleChase(item.Subject)
	case views.Restorable, views.Removable:
		return l.takeBack(item)
	}
	return l.Say("space chases needs and gaps, and x drops terms and learned paths")
}

// dropItem waives or drops an item, or takes back what the user did to it.
func (l *loop) dropItem(item views.Item) tea.Cmd {
	switch item.Kind {
	case views.Waivable:
		return l.needs.toggleWaiver(item.Subject)
	case views.Droppable:
		return l.Change(func(c *selection.Selection) { c.DroppedTerms = selection.With(c.DroppedTerms, item.Subject) })
	case views.Restorable, views.Removable:
		return l.takeBack(item)
	}
	return l.Say("x waives needs, and drops terms and learned paths")
}

func (l *loop) takeBack(item views.Item) tea.Cmd {
	return l.Change(func(c *selection.Selection) {
		for _, list := range []*[]string{&c.DroppedTerms, &c.AddedTerms, &c.Uses, &c.Like, &c.Patterns, &c.Within, &c.Chased} {
			*list = selection.Without(*list, item.Subject)
		}
	})
}

func (l *loop) askTerm() tea.Cmd {
	return l.Open(dialog.Prompt("Add a term", "It counts as part of the task's first line.", "", func(written string) tea.Cmd {
		return l.Change(func(c *selection.Selection) {
			for word := range strings.FieldsSeq(written) {
				c.AddedTerms = selection.With(c.AddedTerms, word)
				c.DroppedTerms = selection.Without(c.DroppedTerms, word)
			}
		})
	}))
}

func (l *loop) askPattern() tea.Cmd {
	return l.Open(dialog.Prompt("Add a path pattern", "auth/** favours · =auth/** searches only there · !*.md excludes", "", func(written string) tea.Cmd {
		glob := l.Engine.AnchorAtRoot(strings.TrimSpace(strings.TrimLeft(written, "!=")))
		if err := (retrieve.Request{Task: written, Patterns: []string{glob}}).Check(); err != nil {
			return l.Warn(err.Error())
		}
		switch written[0] {
		case '!':
			return actions.File{Session: l.Session}.ExcludeGlob(glob)
		case '=':
			return l.Change(func(c *selection.Selection) { c.Within = selection.With(c.Within, glob) })
		}
		return l.Change(func(c *selection.Selection) { c.Patterns = selection.With(c.Patterns, glob) })
	}))
}

func (l *loop) Move(rows int) {
	layout := l.layout()
	if len(layout.Items) == 0 {
		l.cursor, l.top = 0, 0
		return
	}
	item := layout.Items[min(l.cursor, len(layout.Items)-1)]
	l.cursor = layout.Near(item.Row+rows, item.X)
	l.top = views.Scroll{Top: l.top}.To(layout.Items[l.cursor].Row, layout.Rows, l.Height).Top
}

func (l *loop) Click(x, row int) tea.Cmd {
	l.cursor = l.layout().Near(l.top+row, x)
	return nil
}

func (l *loop) View(focused bool) views.Pane {
	t := l.Theme
	if l.Result == nil {
		return views.Pane{Title: views.Title(t, "Cycle", focused)}
	}
	layout, cycle := l.layout(), l.Result.Cycles[l.files.cycle]
	pane := views.Pane{Title: views.Cycles(t, l.files.cycle, len(l.Result.Cycles), focused), Top: l.top, Total: layout.Rows}
	if focused {
		pane.Rows = layout.Lines(t, l.cursor)[min(l.top, layout.Rows):]
	} else {
		pane.Rows, pane.Top = layout.Compact(t, l.Height), 0
	}
	switch {
	case l.files.isLastCycle():
		pane.Foot = views.Muted(t, "stopped: "+l.Result.Stop)
	case l.files.cycle+1 < l.Chosen.MinCycles && len(cycle.Refinements) == 0:
		pane.Foot = views.Muted(t, "went on, as you asked")
	default:
		pane.Foot = views.Muted(t, "went on, with "+text.Plural(len(cycle.Refinements), "refinement"))
	}
	if len(cycle.Gaps) > 0 {
		pane.Note = views.Muted(t, text.Plural(len(cycle.Gaps), "gap"))
	}
	pane.Summary = views.CycleSummary(t, cycle)
	return pane
}
