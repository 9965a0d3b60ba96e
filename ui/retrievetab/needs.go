package retrievetab

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/config"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/ui/dialog"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// needs is the checklist of what the job needs, on a row above the panes.
type needs struct {
	*session.Session
	files *fileList
}

func (n needs) list() []views.Need {
	if n.Result == nil {
		return nil
	}
	return views.Needs(n.Result, n.files.cycle, n.Chosen.Chased)
}

func (n needs) chaseFirst() tea.Cmd {
	list := n.list()
	if at := slices.IndexFunc(list, func(need views.Need) bool { return !need.IsMet() && !need.IsChased }); at >= 0 {
		n.Say("chasing " + list[at].What)
		return n.toggleChase(list[at].ID)
	}
	if slices.ContainsFunc(list, func(need views.Need) bool { return !need.IsMet() }) {
		return n.Say("every open need is being chased: > gives them more room")
	}
	return n.Say("no need is open")
}

func (n needs) waiveFirst() tea.Cmd {
	list := n.list()
	if at := slices.IndexFunc(list, func(need views.Need) bool { return !need.IsMet() }); at >= 0 {
		n.Say("waived " + list[at].What + " · z undoes")
		return n.toggleWaiver(list[at].ID)
	}
	return n.Say("no need is open: x in the Cycle pane waives one that is met")
}

// toggleChase has the loop go after a need or a gap first, or takes that back.
func (n needs) toggleChase(subject string) tea.Cmd {
	return n.Change(func(c *selection.Selection) {
		if slices.Contains(c.Chased, subject) {
			c.Chased = selection.Without(c.Chased, subject)
			return
		}
		c.Chased, c.Waived = selection.With(c.Chased, subject), selection.Without(c.Waived, subject)
		c.MinCycles = min(max(c.MinCycles, n.files.cycle+2), config.MaxCycles) // it is met by the cycle after this one
	})
}

func (n needs) toggleWaiver(id string) tea.Cmd {
	return n.Change(func(c *selection.Selection) {
		if slices.Contains(c.Waived, id) {
			c.Waived = selection.Without(c.Waived, id)
			return
		}
		c.Waived, c.Chased = selection.With(c.Waived, id), selection.Without(c.Chased, id)
	})
}

func (n needs) askUses(name string) tea.Cmd {
	return n.askNames("Uses of", "The pack gets every use of this name, as a rename needs.", name, func(c *selection.Selection) *[]string { return &c.Uses })
}

func (n needs) askLike(name string) tea.Cmd {
	return n.askNames("Like", "The pack gets this feature in every layer, as a model for a new one.", name, func(c *selection.Selection) *[]string { return &c.Like })
}

// askNames adds a name to one list of the selection. The Cycle pane takes it back.
func (n needs) askNames(title, advice, name string, list func(*selection.Selection) *[]string) tea.Cmd {
	return n.Open(dialog.Prompt(title, advice, name, func(written string) tea.Cmd {
		written = strings.Trim(written, "`")
		if err := (retrieve.Request{Uses: []string{written}}).Check(); err != nil {
			return n.Warn(err.Error())
		}
		return n.Change(func(c *selection.Selection) { *list(c) = selection.With(*list(c), written) })
	}))
}

func (n needs) view(width int) views.Line {
	if n.Result == nil {
		return nil
	}
	return views.Checklist(n.Theme, n.Result.Job.Title, n.list(), width)
}
