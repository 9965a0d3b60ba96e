package shell

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/ui/keys"
)

var budgetSteps = []int{1000, 2000, 4000, 8000, 12_000, 16_000, 24_000, 32_000, 48_000, 64_000, 100_000, 128_000, 200_000, 500_000, 1_000_000}

// BudgetKeys binds the keys that change a budget, which is 0 if there is no limit.
func (s *Shell) BudgetKeys(budget int, set func(int) tea.Cmd) []keys.Binding {
	step := func(direction int) tea.Cmd {
		if next, exists := stepBudget(budget, direction); exists {
			return set(next)
		}
		return s.Say("that is the last step of the budget")
	}
	return []keys.Binding{
		keys.On("b", "budget", "set the budget", func() tea.Cmd { return s.askBudget(budget, set) }),
		keys.On(">", "", "a larger budget", keys.With(step, 1)),
		keys.On("<", "", "a smaller budget", keys.With(step, -1)),
	}
}

// stepBudget returns the step above a budget, or with a direction of -1 the one below.
func stepBudget(budget, direction int) (next int, exists bool) {
	at, isStep := slices.BinarySearch(budgetSteps, budget)
	if budget == 0 {
		at = len(budgetSteps)
	}
	if isStep || direction < 0 {
		at += direction
	}
	if at < 0 || at >= len(budgetSteps) {
		return budget, false
	}
	return budgetSteps[at], true
}

func (s *Shell) askBudget(budget int, set func(int) tea.Cmd) tea.Cmd {
	now := text.Number(budget)
	if budget == 0 {
		now = "unlimited"
	}
	return s.Open(dialog.Prompt("Budget", "Tokens in the whole pack, such as 8192 or 32k. It is "+now+" now.", "", func(written string) tea.Cmd {
		budget, err := tokens.ParseAmount(written)
		if err == nil {
			err = pack.Options{Budget: budget}.Check()
		}
		if err != nil {
			return s.Warn(err.Error())
		}
		return set(budget)
	}))
}
