package dialog

import (
	"context"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"ctxpan/ui/job"
	"ctxpan/views"
)

// Search returns the choices that match a query, best first, and how many there are to choose from.
// It runs in a command.
type Search func(ctx context.Context, query string) (matches []Choice, total int, err error)

type finder struct {
	ctx        context.Context
	search     Search
	empty      string // what to say when there is nothing to choose from
	searching  job.Latest
	hasAnswer  bool
	total      int
	failure    error
	isAccepted bool // enter came before the matches did
}

// Finder offers the choices that search gives for what has been typed.
func Finder(title, empty string, search Search) *Dialog {
	return &Dialog{Title: title, field: NewField(""), finder: &finder{search: search, empty: empty}}
}

// Fuzzy searches the labels of a list, which it loads once.
func Fuzzy(load func() ([]Choice, error)) Search {
	load = sync.OnceValues(load)
	return func(_ context.Context, query string) ([]Choice, int, error) {
		choices, err := load()
		query = strings.ReplaceAll(query, " ", "")
		if query == "" {
			return choices, len(choices), err
		}
		var matches []Choice
		for _, match := range fuzzy.FindFrom(query, labels(choices)) {
			choice := choices[match.Index]
			choice.Matched = match.MatchedIndexes
			matches = append(matches, choice)
		}
		return matches, len(choices), err
	}
}

type labels []Choice

func (l labels) String(i int) string { return l[i].Label }
func (l labels) Len() int            { return len(l) }

func (d *Dialog) search() tea.Cmd {
	f, query := d.finder, d.field.Value()
	return f.searching.Start(f.ctx, func(ctx context.Context) job.Reply {
		matches, total, err := f.search(ctx, query)
		return func() tea.Cmd {
			d.choices, d.scroll = matches, views.Scroll{}
			f.hasAnswer, f.total, f.failure = true, total, err
			if !f.isAccepted {
				return nil
			}
			f.isAccepted = false
			return d.accept()
		}
	})
}
