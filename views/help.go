package views

import (
	"github.com/charmbracelet/bubbles/key"

	"ctxpan/themes"
)

// Hints lists as many of the bindings as fit, and always those in last.
func Hints(t *themes.Theme, bindings, last []key.Binding, width int) Line {
	hint := func(b key.Binding) Line {
		return Line{{" " + b.Help().Key, t.Key}, {" " + b.Help().Desc + " ", t.Muted}}
	}
	var left, right Line
	for _, binding := range last {
		right = append(right, hint(binding)...)
	}
	for _, binding := range bindings {
		if left.Width()+hint(binding).Width()+right.Width() >= width {
			break
		}
		left = append(left, hint(binding)...)
	}
	return Spread(left, right, width)
}

// KeyGroup is the bindings of one part of the app.
type KeyGroup struct {
	Title    string
	Bindings []key.Binding
}

const helpColumn = 48

// Help sets the groups in as many columns as fit.
func Help(t *themes.Theme, groups []KeyGroup, width int) (lines []Line) {
	columns := make([][]Line, max(min(width/helpColumn, 3), 1))
	for _, group := range groups {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		column := []Line{{{" " + group.Title, t.Strong}}}
		for _, binding := range group.Bindings {
			column = append(column, append(Line{{"  " + binding.Help().Key, t.Key}}.Fit(13), Span{binding.Help().Desc, t.Text}))
		}
		columns[shortest] = append(append(columns[shortest], column...), nil)
	}
	for i, column := range columns {
		for row, line := range column {
			if row == len(lines) {
				lines = append(lines, nil)
			}
			lines[row] = append(lines[row].Fit(i*(width/len(columns))), line...)
		}
	}
	return lines
}

// Legend explains the marks, in the form of a group of keys.
func Legend() KeyGroup {
	group := KeyGroup{Title: "Marks"}
	for _, mark := range [][2]string{
		{"●", "pinned whole, or added by you"}, {"◆", "pinned lines"}, {"▌", "packed lines"}, {"✕", "excluded, or dropped"},
		{"▲ ▼ new", "movement since the cycle before"}, {"+", "a term or path that the loop learned"}, {"! ○ ✓", "a critical, open or closed gap"},
	} {
		group.Bindings = append(group.Bindings, key.NewBinding(key.WithHelp(mark[0], mark[1])))
	}
	return group
}
