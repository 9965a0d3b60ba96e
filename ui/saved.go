package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/ui/job"
)

func (m *model) askName() tea.Cmd {
	if m.chosen.IsEmpty() {
		return m.say("there is nothing to save yet")
	}
	return m.prompt("Save the selection", "o reopens it, and ctxpan pack --selection NAME replays it.", m.name, func(name string) tea.Cmd {
		if err := selection.CheckName(name); err != nil {
			return m.warn(err.Error())
		}
		return m.later(func() job.Reply {
			if !m.store.Has(name) {
				return func() tea.Cmd { return m.save(name) }
			}
			return func() tea.Cmd {
				return m.ask("Replace "+name+"?", "A selection is already saved under that name.", "Replace it", func() tea.Cmd { return m.save(name) })
			}
		})
	})
}

func (m *model) save(name string) tea.Cmd {
	chosen := m.chosen
	chosen.SetOptions(m.packOptions()) // a replay is the same whatever the settings become
	m.name = name
	return m.attempt(func() error { return m.store.Save(name, chosen) }, "saved as "+name)
}

func (m *model) openSaved() tea.Cmd {
	draft := m.draft
	return m.pick(&dialog{title: "Open a selection", empty: "Nothing is saved yet: s saves a selection."}, func() (choices []choice, _ error) {
		for _, entry := range m.store.List() {
			if !draft.Is(entry) {
				choices = append(choices, m.savedChoice(entry))
			}
		}
		return choices, nil
	})
}

func (m *model) savedChoice(entry selection.Entry) choice {
	saved, err := m.store.Open(entry)
	name, summary := entry.Name, saved.Summary()
	label := name + ": " + selection.Headline(saved.Task)
	if entry.IsDraft {
		name, label = "", selection.Headline(saved.Task)
	}
	if err != nil {
		summary = "unreadable"
	}
	return choice{
		label: label, note: strings.TrimPrefix(summary+" · "+entry.Saved.Format("Jan 2 15:04"), " · "),
		run: func() tea.Cmd {
			if err != nil {
				return m.warn(err.Error())
			}
			return m.begin(saved, name, filesPane)
		},
		remove: func() tea.Cmd {
			return m.ask("Delete this selection?", label, "Delete it", func() tea.Cmd {
				return m.attempt(func() error { return m.store.Delete(entry) }, "deleted")
			})
		},
	}
}

func (m *model) deleteChoice() tea.Cmd { return m.dialog.current().remove() }

// begin starts on another selection. The current one stays on disk as a draft, and can be undone to.
func (m *model) begin(next selection.Selection, name string, focus pane) tea.Cmd {
	m.show(RetrieveTab)
	m.draft, m.name, m.focus = m.store.NewDraft(), name, focus
	m.checkpoint()
	return m.adopt(next)
}

func (m *model) startAfresh() tea.Cmd {
	var blank selection.Selection
	blank.SetOptions(m.packOptions())
	return m.begin(blank, "", taskPane)
}

func (m *model) loadShared() tea.Cmd {
	return m.later(func() job.Reply {
		shared, err := m.store.Shared()
		return func() tea.Cmd {
			if m.shared = shared; err != nil {
				return m.warn(err.Error())
			}
			return nil
		}
	})
}

func (m *model) askShare() tea.Cmd {
	var choices []choice
	offer := func(label, done string, shared selection.Selection) {
		choices = append(choices, choice{label: label, run: func() tea.Cmd {
			return tea.Sequence(m.attempt(func() error { return m.store.Share(shared) }, done), m.loadShared())
		}})
	}
	if summary := m.chosen.Summary(); summary != "" {
		offer("Make these active: "+summary, "agents now get "+summary, m.chosen)
	}
	advice := "Active pins and excludes steer what the hook gives an agent in this project, until you withdraw them."
	if summary := m.shared.Summary(); summary != "" {
		offer("Withdraw the active ones: "+summary, "agents now get no pins or excludes", selection.Selection{})
		var names []string
		for _, pin := range m.shared.Pins {
			names = append(names, pin.String())
		}
		names = slices.Concat(names, m.shared.Excludes)
		advice += fmt.Sprintf(" Active now: %s.", strings.Join(names[:min(len(names), 6)], ", "))
	}
	if choices == nil {
		return m.say("pin or exclude something first, then A makes it active for agents")
	}
	m.menu("Agents", choices, 0)
	m.dialog.advice = advice
	return nil
}
