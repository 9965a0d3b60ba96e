// Package browse finds code for a person who chooses by hand: definitions and text anywhere in the project.
// Nothing here is redacted, as it is for the user's eyes and not for a model.
package browse

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/selection"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const (
	// MaxMatches is the most lines that Grep returns.
	MaxMatches = 2000
	// A pin on a line takes the whole definition around it, unless that is longer than this.
	maxPinnedLines = 80
	maxShownBytes  = 200
)

// Hit is a line that was found, and the pin that would bring it into a pack.
type Hit struct {
	Pin  selection.Pin
	Line int
	Text string // the line, or the definition's name
	Note string

	Notice    string // why its file cannot be shown, if it cannot
	IsRefused bool   // nor can it be pinned
}

// Definitions lists every definition and heading of the project, those in source files first.
func Definitions(snapshot *index.Snapshot) []Hit {
	ids := sourceFirst(snapshot)
	found := make([][]Hit, len(ids))
	index.InParallel(len(ids), func(at int) {
		path := snapshot.Files[ids[at]].Path
		for _, def := range snapshot.Outline(ids[at]).Definitions {
			found[at] = append(found[at], DefinitionHit(path, def))
		}
	})
	return slices.Concat(found...)
}

// DefinitionHit returns the hit for a definition. Its pin finds it by name if the file has changed since.
func DefinitionHit(path string, def syntax.Definition) Hit {
	name := selection.FullName(def)
	return Hit{Pin: selection.Pin{Path: path, Lines: def.Lines, Definition: name}, Line: def.Signature.Start, Text: name}
}

// Grep returns the first lines that hold some text, those of source files first, and how many there are in all.
// Case counts only if the text has a capital.
func Grep(ctx context.Context, snapshot *index.Snapshot, sought string, isWanted func(path string) bool) (hits []Hit, total int) {
	ids := sourceFirst(snapshot)
	lines := make([][]int, len(ids))
	index.InParallel(len(ids), func(at int) {
		if ctx.Err() == nil && isWanted(snapshot.Files[ids[at]].Path) {
			lines[at] = matchingLines(snapshot.Text(ids[at]), sought)
		}
	})
	for at, numbers := range lines {
		total += len(numbers)
		if room := MaxMatches - len(hits); len(numbers) > 0 && room > 0 && ctx.Err() == nil {
			hits = append(hits, LineHits(snapshot, ids[at], numbers[:min(len(numbers), room)])...)
		}
	}
	return hits, total
}

func matchingLines(content, sought string) (numbers []int) {
	switch {
	case sought != strings.ToLower(sought):
	case len(sought) == utf8.RuneCountInString(sought):
		content = xref.LowerASCII(content)
	default:
		content = strings.ToLower(content)
	}
	if !strings.Contains(content, sought) {
		return nil
	}
	number := 0
	for line := range strings.Lines(content) {
		number++
		if strings.Contains(line, sought) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// LineHits returns a hit for each of some lines of a file.
func LineHits(snapshot *index.Snapshot, id index.ID, numbers []int) (hits []Hit) {
	doc := snapshot.Document(id)
	hashes := selection.HashLines(doc.Text)
	for _, number := range numbers {
		if number > doc.Count() { // the file has changed, and the call will start again
			break
		}
		line := strings.TrimSpace(doc.Line(number))
		line = strings.ToValidUTF8(line[:min(len(line), maxShownBytes)], "")
		hits = append(hits, Hit{Pin: selection.PinLines(snapshot.Files[id].Path, doc, hashes, linesAround(doc, number)), Line: number, Text: line})
	}
	return hits
}

// linesAround returns the definition that holds a line or, if that is long or there is none, its region.
func linesAround(doc *index.Document, line int) text.Range {
	for _, region := range doc.Regions {
		switch def := region.Definition; {
		case !region.Has(line):
		case def != nil && def.Lines.Has(line) && def.Lines.Len() <= maxPinnedLines:
			return def.Lines
		default:
			return region.Range
		}
	}
	return text.Range{Start: line, End: line}
}

// sourceFirst orders the files as a person would want them listed.
func sourceFirst(snapshot *index.Snapshot) []index.ID {
	ids := make([]index.ID, len(snapshot.Files))
	for id := range ids {
		ids[id] = index.ID(id)
	}
	slices.SortStableFunc(ids, func(a, b index.ID) int {
		return cmp.Compare(listOrder(snapshot.Files[a]), listOrder(snapshot.Files[b]))
	})
	return ids
}

func listOrder(file index.File) int {
	switch file.Kind {
	case kind.Source:
		return 0
	case kind.Test:
		return 1
	}
	return 2
}

// Files lists the project's files as hits, those of source first.
func Files(snapshot *index.Snapshot) (hits []Hit) {
	for _, id := range sourceFirst(snapshot) {
		path := snapshot.Files[id].Path
		hits = append(hits, Hit{Pin: selection.Pin{Path: path}, Text: path})
	}
	return hits
}
