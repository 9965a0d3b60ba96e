package actions

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
)

func (s Selection) askName() tea.Cmd {
	if s.Chosen.IsEmpty() {
		return s.Say("there is nothing to save yet")
	}
	return s.Open(dialog.Prompt("Save the selection", "o reopens it, and ctxpan pack --selection NAME replays it.", s.Name, func(name string) tea.Cmd {
		if err := selection.CheckName(name); err != nil {
			return s.Warn(err.Error())
		}
		return s.Later(func() job.Reply {
			save := keys.With(s.save, name)
			if !s.Store.Has(name) {
				return save
			}
			return keys.With(s.Open, dialog.Confirm("Replace "+name+"?", "A selection is already saved under that name.", "Replace it", save))
		})
	}))
}

func (s Selection) save(name string) tea.Cmd {
	chosen := s.Chosen
	chosen.SetOptions(s.Options()) // a replay is the same whatever the settings become
	s.Name = name
	return s.Attempt(func() error { return s.Store.Save(name, chosen) }, "saved as "+name)
}

// OpenSaved offers the saved selections, and the drafts of earlier runs.
func (s Selection) OpenSaved() tea.Cmd {
	draft := s.Draft
	return s.Open(dialog.Finder("Open a selection", "Nothing is saved yet: s saves a selection.", dialog.Fuzzy(func() (choices []dialog.Choice, _ error) {
		for _, entry := range s.Store.List() {
			if !draft.Is(entry) {
				choices = append(choices, s.savedChoice(entry))
			}
		}
		return choices, nil
	})))
}

func (s Selection) savedChoice(entry selection.Entry) dialog.Choice {
	saved, err := s.Store.Open(entry)
	name, summary := entry.Name, saved.Summary()
	label := name + ": " + selection.Headline(saved.Task)
	if entry.IsDraft {
		name, label = "", selection.Headline(saved.Task)
	}
	if err != nil {
		summary = "unreadable"
	}
	return dialog.Choice{
		Label: label,
		Note:  strings.TrimPrefix(summary+" · "+entry.Saved.Format("Jan 2 15:04"), " · "),
		Run: func() tea.Cmd {
			if err != nil {
				return s.Warn(err.Error())
			}
			return tea.Batch(s.Retrieve.ShowFile(""), s.Begin(saved, name))
		},
		Delete: func() tea.Cmd {
			return s.Open(dialog.Confirm("Delete this selection?", label, "Delete it", func() tea.Cmd {
				return s.Attempt(func() error { return s.Store.Delete(entry) }, "deleted")
			}))
		},
	}
}

func (s Selection) askShare() tea.Cmd {
	var choices []dialog.Choice
	offer := func(label, done string, shared selection.Selection) {
		choices = append(choices, dialog.Choice{Label: label, Run: func() tea.Cmd {
			return tea.Sequence(s.Attempt(func() error { return s.Store.Share(shared) }, done), s.LoadForAgents())
		}})
	}
	if summary := s.Chosen.Summary(); summary != "" {
		offer("Make these active: "+summary, "agents now get "+summary, s.Chosen)
	}
	advice := "Active pins and excludes steer what the hook gives an agent in this project, until you withdraw them."
	if summary := s.ForAgents.Summary(); summary != "" {
		offer("Withdraw the active ones: "+summary, "agents now get no pins or excludes", selection.Selection{})
		var names []string
		for _, pin := range s.ForAgents.Pins {
			names = append(names, pin.String())
		}
		names = slices.Concat(names, s.ForAgents.Excludes)
		advice += fmt.Sprintf(" Active now: %s.", strings.Join(names[:min(len(names), 6)], ", "))
	}
	if choices == nil {
		return s.Say("pin or exclude something first, then A makes it active for agents")
	}
	menu := dialog.Menu("Agents", choices, 0)
	menu.Advice = advice
	return s.Open(menu)
}
