package dialog

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
	"ctxpan/views"
)

// Search returns the choices that match a query, best first, and how many there are to choose from.
// It runs in a command.
type Search func(ctx context.Context, query string) (matches []Choice, total int, err error)

type finder struct {
	ctx       context.Context
	search    Search
	empty     string // what to say when there is nothing to choose from
	searching job.Latest
	hasAnswer bool
	total     int
	failure   error
}

// Finder offers the choices that search gives for what has been typed.
func Finder(title, empty string, search Search) *Dialog {
	return &Dialog{Title: title, field: NewField(""), finder: &finder{search: search, empty: empty}}
}

// SetQuery gives a finder the text that it starts with.
func (d *Dialog) SetQuery(query string) { d.field = NewField(query) }

func (d *Dialog) search() tea.Cmd {
	f, query := d.finder, d.field.Value()
	return f.searching.Start(f.ctx, func(ctx context.Context) job.Reply {
		matches, total, err := f.search(ctx, query)
		return func() tea.Cmd {
			d.choices, d.scroll = matches, views.Scroll{}
			f.hasAnswer, f.total, f.failure = true, total, err
			return nil
		}
	})
}
