package dialog

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

// Picker makes a finder one for code: it has a preview, and several of its choices can be marked. Each needs a Hit.
type Picker struct {
	Preview  func(context.Context, browse.Hit) views.Code // it runs in a command
	IsPinned func(browse.Hit) bool
	Pin      func([]browse.Hit) tea.Cmd
	GoTo     func(browse.Hit) tea.Cmd

	enterGoes bool
	marked    []browse.Hit // they stay marked as the query changes
	isMarked  map[place]bool
	previewed place
	path      string // of code
	code      views.Code
	loading   job.Latest
}

// place tells one hit from another.
type place struct {
	path string
	line int
}

func placeOf(hit browse.Hit) place { return place{hit.Pin.Path, hit.Line} }

// WithPicker adds a picker to a finder.
func (d *Dialog) WithPicker(picker Picker) *Dialog {
	d.picker = &picker
	d.picker.isMarked = map[place]bool{}
	return d
}

// GoingTo makes enter go to the hit under the cursor, unless some are marked.
func (d *Dialog) GoingTo() *Dialog {
	d.picker.enterGoes = true
	return d
}

func (d *Dialog) pickerKeys() []keys.Binding {
	markAndMove := func(rows int) func() tea.Cmd {
		return keys.Do(func() {
			d.toggleMark()
			d.move(rows, 0)
		})
	}
	enter, goTo := keys.On("enter", "pin", "", d.pinMarked), keys.On("ctrl+g", "go to", "", d.goTo)
	if d.picker.enterGoes && len(d.picker.marked) == 0 {
		enter, goTo.Hint = keys.On("enter", "go to", "", d.goTo), ""
	}
	return []keys.Binding{
		enter, keys.On("tab", "mark", "", markAndMove(1)), keys.On("shift+tab", "", "", markAndMove(-1)),
		keys.On("ctrl+a", "mark all", "", keys.Do(d.toggleAll)), goTo,
	}
}

func (d *Dialog) goTo() tea.Cmd {
	hit := d.current().Hit
	if hit == nil {
		return nil
	}
	d.close()
	return d.picker.GoTo(*hit)
}

func (d *Dialog) toggleMark() {
	if hit := d.current().Hit; hit != nil {
		d.picker.mark(*hit, !d.picker.isMarked[placeOf(*hit)])
	}
}

func (p *Picker) mark(hit browse.Hit, isWanted bool) {
	at := placeOf(hit)
	switch {
	case isWanted == p.isMarked[at]:
	case isWanted:
		p.marked = append(p.marked, hit)
	default:
		p.marked = slices.DeleteFunc(p.marked, func(other browse.Hit) bool { return placeOf(other) == at })
	}
	p.isMarked[at] = isWanted
}

// toggleAll marks every match or, if they all are marked, none.
func (d *Dialog) toggleAll() {
	p := d.picker
	if !slices.ContainsFunc(d.choices, func(choice Choice) bool { return !p.isMarked[placeOf(*choice.Hit)] }) {
		p.marked = nil
		clear(p.isMarked)
		return
	}
	for _, choice := range d.choices {
		p.mark(*choice.Hit, true)
	}
}

// pinMarked pins the marked hits or, with none, the one under the cursor.
func (d *Dialog) pinMarked() tea.Cmd {
	hits := d.picker.marked
	if len(hits) == 0 && len(d.choices) > 0 {
		hits = []browse.Hit{*d.current().Hit}
	}
	if len(hits) == 0 {
		return nil
	}
	d.close()
	return d.picker.Pin(hits)
}

// loadPreview loads the code of the choice under the cursor. The last stays until then, so nothing flickers.
func (d *Dialog) loadPreview() tea.Cmd {
	p, hit := d.picker, d.current().Hit
	if hit == nil {
		p.loading.Stop()
		p.previewed, p.path, p.code = place{}, "", views.Code{}
		return nil
	}
	if p.previewed == placeOf(*hit) {
		return nil
	}
	p.previewed = placeOf(*hit)
	return p.loading.Start(d.finder.ctx, func(ctx context.Context) job.Reply {
		code := p.Preview(ctx, *hit)
		return keys.Do(func() { p.path, p.code = hit.Pin.Path, code })
	})
}
