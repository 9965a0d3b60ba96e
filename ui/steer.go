package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/config"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
	"ctxpan/views"
)

func (m *model) loop() views.Loop {
	if m.result == nil {
		return views.Loop{}
	}
	width, _ := m.inside(loopPane)
	return views.NewLoop(m.theme, m.result, m.cycle, m.chosen.Request(), width)
}

func (m *model) item() views.Item {
	if items := m.loop().Items; m.loopAt.Cursor < len(items) {
		return items[m.loopAt.Cursor]
	}
	return views.Item{}
}

func stepItem(step int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.loopAt.Cursor = max(m.loopAt.Cursor+step, 0)
		return nil
	}
}

func stepCycle(step int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if m.result == nil {
			return nil
		}
		if m.cycle+step == len(m.result.Cycles) {
			return m.say("that was the last cycle: r runs one more")
		}
		m.cycle = max(m.cycle+step, 0)
		m.listFiles()
		return nil
	}
}

func (m *model) runCycle() tea.Cmd {
	if m.result == nil {
		return m.say("type a task first")
	}
	count := max(len(m.result.Cycles), m.chosen.MinCycles) + 1
	if count > config.MaxCycles {
		return m.say(fmt.Sprintf("%d cycles is the most", config.MaxCycles))
	}
	return m.change(func(s *selection.Selection) { s.MinCycles = count })
}

// toggleItem drops a term or a learned path, chases a gap, or takes back what the user did.
func (m *model) toggleItem() tea.Cmd {
	item := m.item()
	if item.Handle == views.Fixed {
		return m.say("terms and learned paths can be dropped, and gaps chased")
	}
	return m.change(func(s *selection.Selection) {
		switch {
		case item.Handle == views.Droppable:
			s.DroppedTerms = selection.With(s.DroppedTerms, item.Subject)
		case item.Handle == views.Restorable:
			s.DroppedTerms = selection.Without(s.DroppedTerms, item.Subject)
		case item.Handle == views.Chasable && !slices.Contains(s.Chased, item.Subject):
			s.Chased = selection.With(s.Chased, item.Subject)
			s.MinCycles = min(max(s.MinCycles, m.cycle+2), config.MaxCycles) // a gap is closed by the cycle after it
		default:
			for _, list := range []*[]string{&s.AddedTerms, &s.Patterns, &s.Within, &s.Chased} {
				*list = selection.Without(*list, item.Subject)
			}
		}
	})
}

func (m *model) askTerm() tea.Cmd {
	return m.prompt("Add a term", "It counts as part of the task's first line.", "", func(written string) tea.Cmd {
		return m.change(func(s *selection.Selection) {
			for word := range strings.FieldsSeq(written) {
				s.AddedTerms, s.DroppedTerms = selection.With(s.AddedTerms, word), selection.Without(s.DroppedTerms, word)
			}
		})
	})
}

func (m *model) askPattern() tea.Cmd {
	return m.prompt("Add a path pattern", "auth/** favours · =auth/** searches only there · !*.md excludes", "", func(written string) tea.Cmd {
		glob := strings.TrimSpace(strings.TrimLeft(written, "!="))
		if err := (retrieve.Request{Task: written, Patterns: []string{glob}}).Check(); err != nil {
			return m.warn(err.Error())
		}
		if written[0] == '!' {
			return m.exclude(glob)
		}
		return m.change(func(s *selection.Selection) {
			if written[0] == '=' {
				s.Within = selection.With(s.Within, glob)
			} else {
				s.Patterns = selection.With(s.Patterns, glob)
			}
		})
	})
}

// choose offers values for one field of the selection.
func (m *model) choose(title string, values []string, current string, set func(*selection.Selection, string)) tea.Cmd {
	choices := make([]choice, len(values))
	for i, value := range values {
		choices[i] = choice{label: value, run: func() tea.Cmd { return m.change(func(s *selection.Selection) { set(s, value) }) }}
		if value == current {
			choices[i].note = "now"
		}
	}
	return m.menu(title, choices, max(slices.Index(values, current), 0))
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

func (m *model) chooseIntent() tea.Cmd {
	const guessed = "from the task"
	names := append([]string{guessed}, IntentNames()...)
	return m.choose("Intent", names, cmp.Or(m.chosen.Intent, guessed), func(s *selection.Selection, name string) { s.Intent = strings.TrimPrefix(name, guessed) })
}

func (m *model) chooseRole() tea.Cmd {
	current, _ := intent.ParseRole(cmp.Or(m.chosen.Role, m.engine.Settings.Role))
	return m.choose("Role", RoleNames(), current.Name, func(s *selection.Selection, name string) { s.Role = name })
}

func (m *model) packOptions() pack.Options { return m.chosen.Options(m.options.Pack) }

func (m *model) chooseFormat() tea.Cmd {
	formats := pack.InApp.Formats()
	return m.choose("Format", formats, string(m.packOptions().Format), func(s *selection.Selection, name string) { s.Format = pack.Format(name) })
}

func (m *model) toggleBare() tea.Cmd {
	return m.change(func(s *selection.Selection) { s.Bare = !s.Bare })
}

func (m *model) budget() int {
	if m.chosen.Window > 0 && m.result != nil {
		return m.result.Pack.Budget
	}
	return m.packOptions().Budget
}

func (m *model) setBudget(budget int) tea.Cmd {
	return m.change(func(s *selection.Selection) { s.Budget, s.Window = budget, 0 })
}

func (m *model) askBudget() tea.Cmd {
	return m.prompt("Budget", "Tokens in the whole pack, such as 8192 or 32k. It is "+text.Number(m.budget())+" now.", "", func(written string) tea.Cmd {
		budget, err := tokens.ParseAmount(written)
		if err == nil {
			err = pack.Options{Budget: budget}.Check()
		}
		if err != nil {
			return m.warn(err.Error())
		}
		return m.setBudget(budget)
	})
}

func stepBudget(step int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if budget, exists := selection.StepBudget(m.budget(), step); exists {
			return m.setBudget(budget)
		}
		return m.say("b sets any budget")
	}
}
