package selection

import (
	"maps"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// Difference names how another selection differs, as in "the pin main.go" or "the budget", for the messages of undo.
// Where one step changed several things it names the cause: an exclude, and not the pins that this removed.
func (s Selection) Difference(other Selection) string {
	if s.Task != other.Task {
		return "the task"
	}
	for _, list := range []struct {
		noun  string
		items []string
	}{
		{"exclude", symmetricDifference(s.Excludes, other.Excludes)},
		{"drop of", symmetricDifference(pinNames(s.Omitted), pinNames(other.Omitted))},
		{"pin", symmetricDifference(pinNames(s.Pins), pinNames(other.Pins))},
		{"waiver", symmetricDifference(s.Waived, other.Waived)},
		{"name", symmetricDifference(slices.Concat(s.Uses, s.Like), slices.Concat(other.Uses, other.Like))},
		{"chase of", symmetricDifference(s.Chased, other.Chased)},
		{"term", slices.Concat(symmetricDifference(s.AddedTerms, other.AddedTerms), symmetricDifference(s.DroppedTerms, other.DroppedTerms))},
		{"pattern", slices.Concat(symmetricDifference(s.Patterns, other.Patterns), symmetricDifference(s.Within, other.Within))},
	} {
		if len(list.items) == 1 {
			return "the " + list.noun + " " + strings.TrimPrefix(list.items[0], "/")
		} else if len(list.items) > 1 {
			return text.Plural(len(list.items), strings.TrimSuffix(list.noun, " of"))
		}
	}
	switch {
	case s.Diff != other.Diff:
		return "the changes to pack"
	case !maps.Equal(s.Details, other.Details):
		return "how much of a file is packed"
	case s.Budget != other.Budget || s.Window != other.Window:
		return "the budget"
	case s.Format != other.Format || s.Bare != other.Bare:
		return "the format"
	case s.Intent != other.Intent:
		return "the intent"
	case s.Role != other.Role:
		return "the role"
	case s.MinCycles != other.MinCycles:
		return "the extra cycle"
	}
	return "a step that changed nothing"
}

// pinNames leaves out line numbers, which change as the pins follow their code.
func pinNames(pins []Pin) (names []string) {
	for _, pin := range pins {
		switch {
		case pin.Definition != "":
			names = append(names, pin.Definition)
		case pin.Lines.Start > 0:
			names = append(names, "in "+pin.Path)
		default:
			names = append(names, pin.Path)
		}
	}
	return names
}

// symmetricDifference returns the items of either list that have no partner in the other.
func symmetricDifference(a, b []string) []string {
	items := slices.Clone(a)
	var extra []string
	for _, item := range b {
		if at := slices.Index(items, item); at >= 0 {
			items = slices.Delete(items, at, at+1)
		} else {
			extra = append(extra, item)
		}
	}
	return append(items, extra...)
}
