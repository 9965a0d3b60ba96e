package shell

import (
	"context"
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/prime"
	"ctxpan/ui/dialog"
	"ctxpan/ui/keys"
)

// AskBase offers something to compare the work tree with. offer chooses among the bases that the project has.
func (s *Shell) AskBase(title string, offer func([]prime.Base) []prime.Base, set func(prime.Base) tea.Cmd) tea.Cmd {
	load := sync.OnceValue(func() []prime.Base { return offer(s.Engine.Bases(s.Ctx)) })
	return s.Open(dialog.Finder(title, "", func(_ context.Context, query string) (choices []dialog.Choice, total int, _ error) {
		for _, base := range matchBases(load(), strings.TrimSpace(query)) {
			choices = append(choices, dialog.Choice{Label: base.Name, Note: base.About, Run: keys.With(set, base)})
		}
		return choices, max(len(load()), len(choices)), nil
	}))
}

// matchBases returns the bases that hold what was typed, an exact name first.
// What was typed is a base too, since git knows more names than are listed.
func matchBases(bases []prime.Base, typed string) []prime.Base {
	matches := slices.DeleteFunc(slices.Clone(bases), func(base prime.Base) bool {
		return !strings.Contains(strings.ToLower(base.Name+" "+base.About), strings.ToLower(typed))
	})
	if at := slices.IndexFunc(matches, func(base prime.Base) bool { return base.Name == typed }); at >= 0 {
		return slices.Concat(matches[at:at+1], matches[:at], matches[at+1:])
	}
	if typed != "" {
		matches = append(matches, prime.Base{Name: typed, About: "as a branch, tag or commit", Since: typed})
	}
	return matches
}
