package retrievetab

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/engine/browse"
	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/ui/dialog"
)

// withTypedPath adds a file that the query names exactly and the list lacks: one that git ignores, some lines of one,
// or one that cannot be packed, whose entry says why.
func (t *Tab) withTypedPath(ctx context.Context, choices []dialog.Choice, query string) ([]dialog.Choice, error) {
	pin, err := t.Engine.ParsePin(strings.TrimSpace(query))
	if err != nil || slices.ContainsFunc(choices, func(choice dialog.Choice) bool { return choice.Label == pin.String() }) {
		return choices, nil //nolint:nilerr // most queries are not paths
	}
	info, err := os.Stat(filepath.Join(t.Engine.Root, pin.Path))
	if err != nil || info.IsDir() {
		return choices, nil //nolint:nilerr // the tree pins folders
	}
	hit := browse.Hit{Pin: selection.Pinned(pin), Line: pin.Lines.Start}
	choice := dialog.Choice{Label: pin.String(), IsPath: true, Note: "as typed", Hit: &hit}
	err = t.Engine.With(ctx, func(snapshot *index.Snapshot) error {
		file, isListed := snapshot.Lookup(pin.Path)
		reason := snapshot.Denied(pin.Path)
		if reason == "" {
			reason = file.Skip
		}
		switch {
		case reason != "":
			choice.Note, hit.IsRefused = "never packed", true
			hit.Notice = pin.Path + " is never packed: " + reason
		case !isListed:
			choice.Note = "git ignores it"
			hit.Notice = "Git ignores this file. It is read once you pin it, and for as long as it is pinned."
		}
		return nil
	})
	if !strings.ContainsAny(query, "./") { // a bare word may only happen to be the name of a built program
		return append(choices, choice), err
	}
	return slices.Insert(choices, 0, choice), err
}
