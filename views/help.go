package views

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"ctxpan/themes"
)

const helpColumnWidth = 52

// KeyGroup is the bindings of one part of the app.
type KeyGroup struct {
	Title    string
	Bindings []key.Binding
}

func newHelp(t *themes.Theme) help.Model {
	return help.Model{ShortSeparator: "  ", Styles: help.Styles{
		ShortKey: *t.Key, ShortDesc: *t.Muted, FullKey: t.Key.Width(12).PaddingLeft(2), FullDesc: *t.Text,
	}}
}

// Hints draws a row of as many of the bindings as fit, and always those in last.
func Hints(t *themes.Theme, bindings, last []key.Binding, width int) string {
	hints := newHelp(t)
	right := hints.ShortHelpView(last) + " "
	room := width - lipgloss.Width(right)
	// bubbles would let a last hint overflow when its ellipsis has no room, so the hints are counted here.
	count, used := 0, 0
	for _, binding := range bindings {
		used += lipgloss.Width(binding.Help().Key+binding.Help().Desc) + 3
		if used >= room {
			break
		}
		count++
	}
	return fit(fit(" "+hints.ShortHelpView(bindings[:count]), room)+right, width)
}

// Help sets the groups in as many columns as fit.
func Help(t *themes.Theme, groups []KeyGroup, width int) Block {
	columns := make([]string, max(min(width/helpColumnWidth, 3), 1))
	for _, group := range groups {
		shortest := slices.Index(columns, slices.MinFunc(columns, func(a, b string) int { return lipgloss.Height(a) - lipgloss.Height(b) }))
		columns[shortest] += " " + t.Strong.Render(group.Title) + "\n" + newHelp(t).FullHelpView([][]key.Binding{group.Bindings}) + "\n\n"
	}
	for i, column := range columns {
		columns[i] = lipgloss.PlaceHorizontal(width/len(columns), lipgloss.Left, strings.TrimSuffix(column, "\n\n"))
	}
	return strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, columns...), "\n")
}
