package retrievetab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/engine/glob"
	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

// A query of the finder that starts with one of these is for definitions, or for text.
const definitionPrefix, textPrefix = "@", "/"

// Searching text reads every file, so it waits this long for the next key.
const grepPause = 80 * time.Millisecond

// No screen shows more lines than this after a hit.
const previewedLines = 120

// find opens the finder of files, definitions and text on a query.
func (t *Tab) find(query string) tea.Cmd {
	here, isWanted := t.current().Path, t.isWanted()
	files := dialog.Fuzzy(func() ([]dialog.Choice, error) {
		hits, err := t.hits(t.Ctx, browse.Files)
		return choicesOf(hits), err
	})
	definitions := dialog.Fuzzy(func() ([]dialog.Choice, error) {
		hits, err := t.hits(t.Ctx, browse.Definitions)
		isElsewhere := func(hit browse.Hit) bool { return hit.Pin.Path != here }
		local := slices.DeleteFunc(slices.Clone(hits), isElsewhere)
		others := slices.DeleteFunc(hits, func(hit browse.Hit) bool { return !isElsewhere(hit) })
		return choicesOf(append(local, others...)), err
	})
	finder := dialog.Finder("Find and pin", "Nothing to list.", func(ctx context.Context, query string) ([]dialog.Choice, int, error) {
		if name, found := strings.CutPrefix(query, definitionPrefix); found {
			return definitions(ctx, name)
		}
		if sought, found := strings.CutPrefix(query, textPrefix); found {
			return t.grep(ctx, sought, isWanted)
		}
		choices, total, err := files(ctx, query)
		if err == nil {
			choices, err = t.withTypedPath(ctx, choices, query)
		}
		return choices, total, err
	})
	finder.SetQuery(query)
	finder.Placeholder = "a file, " + definitionPrefix + "definition or " + textPrefix + "text"
	return t.Open(t.asPicker(finder))
}

// isWanted returns a test, fit for a command, that is false for excluded files.
func (t *Tab) isWanted() func(path string) bool {
	excludes := slices.Concat(t.Engine.Settings.Exclude, t.Chosen.Excludes)
	return func(path string) bool { return !glob.Matches(excludes, path) }
}

// hits runs a search on an up-to-date snapshot. It belongs in a command.
func (t *Tab) hits(ctx context.Context, search func(*index.Snapshot) []browse.Hit) (hits []browse.Hit, err error) {
	err = t.Engine.With(ctx, func(snapshot *index.Snapshot) error {
		hits = search(snapshot)
		return nil
	})
	return hits, err
}

func (t *Tab) grep(ctx context.Context, sought string, isWanted func(string) bool) (choices []dialog.Choice, total int, err error) {
	if strings.TrimSpace(sought) == "" {
		return nil, 0, nil
	}
	job.Sleep(ctx, grepPause)
	hits, err := t.hits(ctx, func(snapshot *index.Snapshot) (hits []browse.Hit) {
		hits, total = browse.Grep(ctx, snapshot, sought, isWanted)
		return hits
	})
	choices = choicesOf(hits)
	for i, choice := range choices {
		if at := strings.Index(strings.ToLower(choice.Label), strings.ToLower(sought)); at >= 0 && at+len(sought) <= len(choice.Label) {
			for offset := range choice.Label[at : at+len(sought)] {
				choices[i].Matched = append(choices[i].Matched, at+offset)
			}
		}
	}
	return choices, total, err
}

func choicesOf(hits []browse.Hit) []dialog.Choice {
	choices := make([]dialog.Choice, len(hits))
	for i, hit := range hits {
		choices[i] = dialog.Choice{Label: hit.Text, Note: hit.Note, IsPath: hit.Line == 0, Hit: &hits[i]}
		if hit.Line > 0 {
			choices[i].Place = fmt.Sprintf("%s:%d", hit.Pin.Path, hit.Line)
		}
	}
	return choices
}

// asPicker lets the user preview, mark and pin the hits of a finder.
func (t *Tab) asPicker(finder *dialog.Dialog) *dialog.Dialog {
	return finder.WithPicker(dialog.Picker{Preview: t.previewHit, IsPinned: t.isPinned, Pin: t.pinPicked, GoTo: t.goTo})
}

func (t *Tab) previewHit(ctx context.Context, hit browse.Hit) views.Code {
	if hit.Notice != "" {
		return views.Code{Text: views.Unhighlighted(t.Theme, hit.Notice), Wrapped: true}
	}
	doc, err := t.Engine.Document(ctx, hit.Pin.Path)
	if err != nil {
		return views.Code{Text: views.Unhighlighted(t.Theme, err.Error()), Wrapped: true}
	}
	// Only the lines near the hit can show. They are highlighted from the start of a region, which is outside any comment.
	code := views.Code{Text: views.Unhighlighted(t.Theme, doc.Text)}
	near := text.Range{Start: 1, End: min(hit.Line+previewedLines, doc.Count())}
	for _, region := range doc.Regions {
		if region.Start <= hit.Line-previewedLines/2 && region.Start <= near.End {
			near.Start = region.Start
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 4*firstHighlight)
	defer cancel()
	copy(code.Text[near.Start-1:], views.Highlight(ctx, t.Theme, hit.Pin.Path, doc.Slice(near)))
	if hit.Line > 0 {
		code.Cursor, code.Pinned = hit.Line-1, []text.Range{hit.Pin.Lines}
	}
	return code
}

// isPinned reports whether the user's pins already hold a hit.
func (t *Tab) isPinned(hit browse.Hit) bool {
	return slices.ContainsFunc(t.Chosen.Pins, func(pin selection.Pin) bool {
		return !pin.Missing && pin.Covers(hit.Pin.Path) && (pin.Lines.Start == 0 || pin.Lines.Has(hit.Line))
	})
}

func (t *Tab) pinHits(hits []browse.Hit) tea.Cmd {
	return t.Change(func(c *selection.Selection) {
		for _, hit := range hits {
			// A pin on lines would take the place of one on their whole file.
			if !slices.ContainsFunc(c.Pins, func(pin selection.Pin) bool { return pin.Path == hit.Pin.Path && pin.Lines.Start == 0 }) {
				c.Pin(hit.Pin)
			}
		}
	})
}

// pinPicked pins what the user took from a finder. The list is then sorted again, so that the pins are in sight.
func (t *Tab) pinPicked(hits []browse.Hit) tea.Cmd {
	refusal := hits[0].Notice
	hits = slices.DeleteFunc(slices.Clone(hits), func(hit browse.Hit) bool { return hit.IsRefused })
	if len(hits) == 0 {
		return t.Warn(refusal)
	}
	first, paths := hits[0].Pin, map[string]bool{}
	for _, hit := range hits {
		paths[hit.Pin.Path] = true
	}
	switch {
	case len(hits) == 1 && first.Definition != "":
		t.Confirm("pinned " + first.Definition)
	case len(hits) == 1:
		t.Confirm("pinned " + first.String())
	case !slices.ContainsFunc(hits, func(hit browse.Hit) bool { return hit.Line > 0 }):
		t.Confirm("pinned " + text.Plural(len(hits), "file"))
	default:
		t.Confirm("pinned " + text.Plural(len(hits), "place") + " in " + text.Plural(len(paths), "file"))
	}
	was := t.files.current().Path
	return tea.Batch(t.pinHits(hits), t.AfterSearch(keys.Do(func() {
		if t.files.current().Path != was { // the user has gone on meanwhile
			return
		}
		t.files.sort()
		if t.set.Focus == filesPane {
			t.files.reveal(first.Path)
		}
	})))
}
