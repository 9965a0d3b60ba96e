package actions

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/intent"
	"ctxpan/engine/selection"
	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/ui/keys"
	"ctxpan/ui/session"
)

// Selection undoes, saves, opens and clears the selection, and sets what it says of the task.
type Selection struct{ *session.Session }

// Keys returns the bindings.
func (s Selection) Keys() []keys.Binding {
	return []keys.Binding{
		keys.On("z", "undo", "undo", s.Undo),
		keys.On("Z", "", "redo", s.Redo),
		keys.On("i", "task", "edit the task", s.Retrieve.EditTask),
		keys.On("I", "", "choose the intent", s.chooseIntent),
		keys.On("R", "", "choose the role", s.chooseRole),
		keys.On("s", "save", "save under a name", s.askName),
		keys.On("o ctrl+o", "", "open a saved or earlier one", s.OpenSaved),
		keys.On("ctrl+r", "", "recall a past task", s.RecallTask),
		keys.On("C", "", "clear, and start on a new task", s.clear),
		keys.On("A", "", "make pins and excludes active for agents", s.askShare),
	}
}

// IntentNames lists the intents that a user can choose.
func IntentNames() (names []string) {
	for _, name := range intent.Names {
		names = append(names, string(name))
	}
	return names
}

// RoleNames lists the roles that a user can choose.
func RoleNames() (names []string) {
	for _, role := range intent.Roles {
		names = append(names, role.Name)
	}
	return names
}

func (s Selection) chooseIntent() tea.Cmd {
	const guessed = "from the task"
	names := append([]string{guessed}, IntentNames()...)
	return choose(s.Session, "Intent", names, cmp.Or(s.Chosen.Intent, guessed), func(c *selection.Selection, name string) {
		c.Intent = strings.TrimPrefix(name, guessed)
	})
}

func (s Selection) chooseRole() tea.Cmd {
	current, _ := intent.ParseRole(cmp.Or(s.Chosen.Role, s.Engine.Settings.Role))
	return choose(s.Session, "Role", RoleNames(), current.Name, func(c *selection.Selection, name string) { c.Role = name })
}

func (s Selection) clear() tea.Cmd {
	var blank selection.Selection
	blank.SetOptions(s.Options())
	return tea.Batch(s.Begin(blank, ""), s.Retrieve.EditTask())
}

// RecallTask offers the project's past tasks.
func (s Selection) RecallTask() tea.Cmd {
	return s.Open(dialog.Finder("Past tasks", "No past tasks yet.", dialog.Fuzzy(func() (choices []dialog.Choice, err error) {
		tasks, err := s.Store.Tasks()
		for _, task := range tasks {
			choice := dialog.Choice{Label: selection.Headline(task), Run: keys.With(s.SetTask, task)}
			if more := strings.Count(task, "\n"); more > 0 {
				choice.Note = "+" + text.Plural(more, "line")
			}
			choices = append(choices, choice)
		}
		return choices, err
	})))
}
