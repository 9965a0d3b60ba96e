package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/index/text"
)

const maxEditedRunes = 1000

// taskField edits the first line of a task, and carries the rest of a pasted one along.
type taskField struct {
	input     textinput.Model
	rest      string
	isEditing bool // the keys of one visit are one step to undo
}

func newInput(value string) textinput.Model {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	input.SetValue(value)
	return input
}

func typeInto(input *textinput.Model, msg tea.KeyMsg) {
	msg.Paste = msg.Type == tea.KeyRunes && !msg.Alt // or letters that arrive together and spell "end" would move the cursor
	*input, _ = input.Update(msg)
}

func newTaskField(task string) (f taskField) {
	f.set(task)
	return f
}

func (f *taskField) text() string { return f.input.Value() + f.rest }

func (f *taskField) set(task string) {
	first, _, _ := strings.Cut(task, "\n")
	runes := 0
	for at := range first {
		if runes++; runes > maxEditedRunes {
			first = first[:at]
			break
		}
	}
	f.input, f.rest = newInput(first), task[len(first):]
}

func (f *taskField) paste(pasted string) {
	pasted = strings.Trim(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted), "\n")
	line, at := []rune(f.input.Value()), f.input.Position()
	f.set(string(line[:at]) + pasted + string(line[at:]) + f.rest)
	if !strings.Contains(pasted, "\n") {
		f.input.SetCursor(at + len([]rune(pasted)))
	}
}

// overflow says how much of the task is not on its line.
func (f *taskField) overflow() string {
	if lines := strings.Count(f.rest, "\n"); lines > 0 {
		return "+" + text.Plural(lines, "line")
	} else if f.rest != "" {
		return "+" + text.Plural(len(f.rest), "byte")
	}
	return ""
}

func (m *model) typeTask(msg tea.KeyMsg) tea.Cmd {
	before := m.task.text()
	switch {
	case msg.Paste:
		m.task.paste(string(msg.Runes))
	case msg.Type == tea.KeyBackspace && m.task.input.Value() == "":
		m.task.rest = ""
	default:
		typeInto(&m.task.input, msg)
	}
	if m.task.text() == before {
		return nil
	}
	if !m.task.isEditing {
		m.checkpoint()
	}
	m.task.isEditing = true
	m.errands.Stop()
	m.chosen.Task, m.chosen.MinCycles = m.task.text(), 0
	pause := typingPause
	if m.engine.Settings.Model.Endpoint != "" { // each query then costs a request
		pause = consultPause
	}
	return tea.Batch(m.search(pause), m.keep())
}

func (m *model) setTask(task string) tea.Cmd {
	return m.change(func(s *selection.Selection) { s.Task, s.MinCycles = task, 0 })
}

func (m *model) editTask() tea.Cmd {
	m.show(RetrieveTab)
	m.focus = taskPane
	return nil
}

// focusOn gives a pane the keyboard. A task that the user moves on from joins the past ones.
func (m *model) focusOn(p pane) tea.Cmd {
	leavesTask := m.focus == taskPane && p != taskPane
	if m.focus = p; !leavesTask {
		return nil
	}
	m.task.isEditing = false
	return tea.Batch(m.rememberTask(), m.consult())
}

func (m *model) rememberTask() tea.Cmd {
	task := m.chosen.Task
	return m.persist(func() error { return m.store.Remember(m.ctx, task) })
}

func (m *model) recallTask() tea.Cmd {
	return m.pick(&dialog{title: "Past tasks", empty: "No past tasks yet."}, func() (choices []choice, err error) {
		tasks, err := m.store.Tasks()
		for _, task := range tasks {
			field := newTaskField(task)
			choices = append(choices, choice{label: selection.Headline(task), note: field.overflow(), run: func() tea.Cmd { return m.setTask(task) }})
		}
		return choices, err
	})
}
