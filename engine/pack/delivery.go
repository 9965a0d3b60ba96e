package pack

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/engine/diff"
	"ctxpan/index/text"
)

// Delivery lists what a pack sends, for its reader's baseline. Its lines are those of the files as they were packed.
type Delivery struct {
	Sent     map[string][]text.Range // as code, or within a diff
	Kept     map[string][]text.Range // what the reader has of a changed file, once they apply its diff
	Outdated []string                // the files whose earlier lines no longer hold
	Told     []string                // keys for the rest: signatures, entries of the map, passages and diffs that were asked for
}

// delivered completes the record of what the text holds. A template may print any part of it, so nothing counts.
func (b *builder) delivered() Delivery {
	if b.template != nil {
		return Delivery{}
	}
	d := b.delivery
	for _, file := range b.rendered {
		switch {
		case file.diff != nil:
			d.Sent = withLines(d.Sent, file.Path, newRanges(file.diff.hunks))
		case file.Origin != "":
			d.Told = append(d.Told, passageKey(file))
		default:
			d.Sent = withLines(d.Sent, file.Path, file.ranges())
		}
	}
	for _, signature := range b.appendix.signatures {
		d.Told = append(d.Told, b.signatureKey(signature))
	}
	for _, line := range b.appendix.mapLines {
		d.Told = append(d.Told, mapKey(line))
	}
	return d
}

// withLines adds lines of a file to a set, which may be nil.
func withLines(set map[string][]text.Range, path string, lines []text.Range) map[string][]text.Range {
	if set == nil {
		set = map[string][]text.Range{}
	}
	set[path] = text.Union(slices.Concat(set[path], lines)...)
	return set
}

// diffKey stays the same while the diff's start does, since later edits reach the reader as diffs of their own.
func diffKey(change *diff.File) string { return cache.Key("diff", change.Path, change.Old.Text) }

func commitsKey(changes *Changes) string {
	return cache.Key("commits", strings.Join(changes.Commits, "\n"))
}

func passageKey(file *excerpt) string {
	return cache.Key("passage", file.Origin, file.Path, fmt.Sprint(file.ranges()), file.Document().Text)
}

func (b *builder) signatureKey(signature Signature) string {
	return cache.Key("signature", signature.Path, b.byPath[signature.Path].Document().Slice(signature.Lines))
}

func mapKey(line string) string {
	path, _, _ := strings.Cut(line, ": ")
	return cache.Key("map", path)
}
