package ui

import (
	"reflect"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/ui/job"
)

const maxUndo = 200

// change makes one step that can be undone.
func (m *model) change(edit func(*selection.Selection)) tea.Cmd {
	next := m.chosen.Clone()
	if edit(&next); reflect.DeepEqual(next, m.chosen) {
		return nil
	}
	m.checkpoint()
	return m.adopt(next)
}

func (m *model) checkpoint() {
	m.past, m.future, m.task.isEditing = append(m.past[max(len(m.past)-maxUndo, 0):], m.chosen), nil, false
}

func (m *model) undo() tea.Cmd { return m.travel(&m.past, &m.future, "undo", "undid") }
func (m *model) redo() tea.Cmd { return m.travel(&m.future, &m.past, "redo", "redid") }

func (m *model) travel(from, to *[]selection.Selection, verb, done string) tea.Cmd {
	if len(*from) == 0 {
		return m.say("nothing to " + verb)
	}
	next := (*from)[len(*from)-1]
	*from, *to, m.task.isEditing = (*from)[:len(*from)-1], append(*to, m.chosen), false
	m.say(done + " " + m.chosen.Difference(next))
	return m.adopt(next)
}

// adopt makes a selection the current one, shows at once what needs no engine, and asks for the rest.
func (m *model) adopt(next selection.Selection) tea.Cmd {
	if next.Task != m.task.text() {
		m.task.set(next.Task)
	}
	m.chosen = next
	m.listFiles()
	return tea.Batch(m.search(0), m.keep())
}

// keep writes the draft, so that not even a crash loses the selection.
func (m *model) keep() tea.Cmd {
	m.draft.Set(m.chosen)
	return m.persist(m.draft.Flush)
}

// persist saves something unasked. It tells of a failure once, and not after every key.
func (m *model) persist(save func() error) tea.Cmd {
	return m.later(func() job.Reply {
		err := save()
		return func() tea.Cmd {
			if err != nil && !m.cannotSave {
				m.cannotSave = true
				return m.warn("cannot keep your work: " + err.Error())
			}
			return nil
		}
	})
}
