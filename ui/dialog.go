package ui

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/views"
)

// dialog floats over the screen and has the keyboard: a menu, a fuzzy finder, or a question with a typed answer.
type dialog struct {
	title      string
	advice     string
	empty      string // for a finder with nothing to offer
	holdsPaths bool

	input  *textinput.Model // nil for a menu
	submit func(string) tea.Cmd

	choices []choice
	matches fuzzy.Matches
	views.Scroll
	matching   job.Latest
	isAccepted bool // enter came before the matches did
}

type choice struct {
	label, note string
	run         func() tea.Cmd
	remove      func() tea.Cmd // nil if it cannot be deleted
}

type labels []choice

func (l labels) String(i int) string { return l[i].label }
func (l labels) Len() int            { return len(l) }

func match(query string, choices []choice) fuzzy.Matches {
	if query = strings.ReplaceAll(query, " ", ""); query != "" {
		return fuzzy.FindFrom(query, labels(choices))
	}
	matches := make(fuzzy.Matches, len(choices))
	for i := range matches {
		matches[i].Index = i
	}
	return matches
}

func (m *model) menu(title string, choices []choice, cursor int) tea.Cmd {
	m.dialog = &dialog{title: title, choices: choices, matches: match("", choices), Scroll: views.Scroll{Cursor: cursor}}
	return nil
}

// ask offers to do one thing. The cursor starts on the safe answer.
func (m *model) ask(title, advice, deed string, run func() tea.Cmd) tea.Cmd {
	m.menu(title, []choice{{label: "Cancel", run: func() tea.Cmd { return nil }}, {label: deed, run: run}}, 0)
	m.dialog.advice = advice
	return nil
}

func (m *model) prompt(title, advice, value string, submit func(string) tea.Cmd) tea.Cmd {
	m.dialog = &dialog{title: title, advice: advice, input: new(newInput(value)), submit: submit}
	return nil
}

// pick opens a finder at once, and fills it when load, which runs in a command, has answered.
func (m *model) pick(d *dialog, load func() ([]choice, error)) tea.Cmd {
	m.dialog, d.input = d, new(newInput(""))
	return m.later(func() job.Reply {
		choices, err := load()
		return func() tea.Cmd {
			if d.choices = append([]choice{}, choices...); err != nil {
				d.empty = err.Error()
			}
			return m.filter(d)
		}
	})
}

func (m *model) filter(d *dialog) tea.Cmd {
	if d.choices == nil {
		return nil
	}
	query, choices := d.input.Value(), d.choices
	return d.matching.Start(m.ctx, func(context.Context) job.Reply {
		matches := match(query, choices)
		return func() tea.Cmd {
			if d.matches, d.Scroll = matches, (views.Scroll{}); d.isAccepted && m.dialog == d {
				return m.accept()
			}
			return nil
		}
	})
}

func (m *model) typeInDialog(msg tea.KeyMsg) tea.Cmd {
	d := m.dialog
	if d.input == nil {
		if number := msg.String(); len(number) == 1 && number[0] > '0' && int(number[0]-'0') <= min(len(d.choices), 9) {
			d.Cursor = int(number[0] - '1')
			return m.accept()
		}
		return nil
	}
	before := d.input.Value()
	if typeInto(d.input, msg); d.input.Value() == before {
		return nil
	}
	return m.filter(d)
}

func (m *model) accept() tea.Cmd {
	d := m.dialog
	if d.submit != nil {
		m.dialog = nil
		if answer := strings.TrimSpace(d.input.Value()); answer != "" {
			return d.submit(answer)
		}
		return nil
	}
	if d.isAccepted = d.choices == nil || d.matching.Running(); d.isAccepted || len(d.matches) == 0 {
		return nil
	}
	m.dialog = nil
	return d.current().run()
}

func (d *dialog) current() choice {
	if len(d.matches) == 0 {
		return choice{}
	}
	return d.choices[d.matches[d.Cursor].Index]
}

func (m *model) dismiss() tea.Cmd {
	m.dialog, m.help = nil, nil
	return nil
}

const (
	finderWidth, menuWidth = 90, 68
	finderRows             = 14
)

// dialogLayout returns the open dialog's place, and the rows that come before its choices.
func (m *model) dialogLayout() (place rect, head []views.Line) {
	d, t := m.dialog, m.theme
	place.width, place.height = min(menuWidth, m.width), len(d.choices)
	isFinder := d.input != nil && d.submit == nil
	if isFinder {
		place.width, place.height = min(finderWidth, max(m.width-8, place.width)), finderRows
	}
	if d.input != nil {
		head = append(head, append(views.Line{views.S(t.Accent, " ❯ ")}, views.Input(t, d.input.Value(), d.input.Position(), "", place.width-6)...))
	}
	if d.advice != "" {
		for _, line := range views.Wrap(t.Muted, d.advice, place.width-4) {
			head = append(head, append(views.Line{views.Gap(1)}, line...))
		}
	}
	place.height = min(place.height+len(head)+2, max(m.height-footerRows, 0))
	place.x, place.y = (m.width-place.width)/2, max(m.height-place.height, 0)/3
	return place, head
}

func (m *model) moveInDialog(by int) {
	place, head := m.dialogLayout()
	m.dialog.Scroll = m.dialog.To(m.dialog.Cursor+by, len(m.dialog.matches), place.height-2-len(head))
}

func (m *model) dialogView() (views.Block, rect) {
	d, t := m.dialog, m.theme
	place, rows := m.dialogLayout()
	pane, width := views.Pane{Title: views.Title(t, d.title, true), Focused: true}, place.width-2
	for at := d.Top; at < len(d.matches) && len(rows) < place.height-2; at++ {
		c := d.choices[d.matches[at].Index]
		label := views.Line{views.S(t.Text, c.label)}
		if d.holdsPaths {
			label = views.Path(t, t.Text, c.label, width-3)
		}
		if label.Text() == c.label {
			for _, offset := range d.matches[at].MatchedIndexes {
				_, size := utf8.DecodeRuneInString(c.label[offset:])
				label = label.Mark(offset, offset+size, t.Accent)
			}
		}
		lead := views.Gap(2)
		if d.input == nil {
			lead = views.S(t.Muted, fmt.Sprintf(" %d ", at+1))
		}
		rows = append(rows, views.Row(t, views.Spread(append(views.Line{lead}, label...), views.Line{views.S(t.Muted, c.note+" ")}, width-1), width, at == d.Cursor, true))
	}
	if d.input != nil && d.submit == nil {
		pane.Note = views.Line{views.S(t.Muted, text.Number(len(d.matches))+" / "+text.Number(len(d.choices)))}
		switch {
		case d.choices == nil:
			rows = append(rows, views.Notice(t, width, finderRows, "Loading…")...)
		case len(d.choices) == 0:
			rows = append(rows, views.Notice(t, width, finderRows, d.empty)...)
		case len(d.matches) == 0 && !d.matching.Running():
			rows = append(rows, views.Notice(t, width, finderRows, "Nothing matches", "Try fewer letters.")...)
		}
	}
	pane.Rows = rows
	return pane.Render(t, place.width, place.height), place
}
