package pack

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const maxNamedFiles = 30

// leaveOutKnown takes what the reader has out of a finished pack. The room that this frees goes to the pins and needs
// that did not fit. The rest of it stays empty, so that asking again does not bring ever less relevant code.
func (b *builder) leaveOutKnown(diffTokens int) *FollowUp {
	if b.input.Reader == nil {
		return nil
	}
	b.limit += b.freed
	followUp := &FollowUp{Saved: b.used + b.freed - diffTokens, LeftOut: map[string][]text.Range{}}
	for _, change := range b.input.Reader.Changes.Files {
		followUp.Changed = append(followUp.Changed, change.Path)
	}
	var names []string
	lines := 0
	for _, file := range b.files {
		if had := b.takeBackKnown(file); had != nil {
			names = append(names, text.VisibleLine(file.Path))
			lines += text.CountLines(had)
			followUp.LeftOut[file.Path] = had
		}
	}
	b.dropSentLists()
	if names != nil {
		b.style = framed{style: b.style, before: list(b.style, "not-repeated", []string{notRepeated(lines, names)})}
	}
	b.measure()
	followUp.Saved = max(followUp.Saved-b.used, 0)
	b.takeOutstanding()
	return followUp
}

// takeOutstanding packs the pins and the places of needs that neither the pack nor the reader has.
func (b *builder) takeOutstanding() {
	if !b.needsOnly {
		b.takeRestOf(b.takeRequests())
	}
	b.takeMissing()
	if float64(b.limit-b.used) >= unitShare*float64(b.limit) { // any unit would fit, so room is not why one is left out
		clear(b.noRoom)
	}
}

// takeBackKnown undoes the choice of a file's lines that the reader has, and returns them.
func (b *builder) takeBackKnown(file *excerpt) []text.Range {
	known, chosen := b.known[file.Path], file.ranges()
	if file.Origin != "" {
		known = nil
		if chosen != nil && b.wasSent(passageKey(file)) {
			known = chosen
		}
	}
	if known == nil {
		return nil
	}
	rest := text.Subtract(chosen, known)
	had := text.Subtract(chosen, rest)
	for _, run := range rest {
		if strings.TrimSpace(file.Document().Slice(run)) == "" { // blank lines are not worth a piece of their own
			known = text.Union(append([]text.Range{run}, known...)...)
			b.markShown(file.Path, known)
		}
	}
	rest = text.Subtract(chosen, known)
	if had != nil && !slices.ContainsFunc(rest, func(run text.Range) bool { return !b.isScrap(file, run) }) {
		rest = nil
	}
	gone := text.Subtract(chosen, rest)
	file.change(gone, -1)
	file.Omitted = text.Union(slices.Concat(file.Omitted, known)...)
	delete(b.noRoom, file)
	for at, taken := range b.taken {
		if taken.file == file {
			b.taken[at].ranges = text.Subtract(taken.ranges, gone)
		}
	}
	b.taken = slices.DeleteFunc(b.taken, func(taken addition) bool { return taken.ranges == nil })
	return had
}

// isScrap reports whether lines were worth packing only beside their neighbours: a file's imports, or a few lines from inside a definition.
func (b *builder) isScrap(file *excerpt, lines text.Range) bool {
	for _, need := range b.input.Needs {
		if slices.ContainsFunc(need.Places, func(place Place) bool { return place.Path == file.Path && place.Lines.Overlaps(lines) }) {
			return false
		}
	}
	doc := file.Document()
	if IsPreamble(doc, lines) {
		return true
	}
	holdsDefinition := slices.ContainsFunc(doc.Definitions, func(def syntax.Definition) bool {
		isField := def.Role == syntax.Value && def.Owner != ""
		return !isField && lines.Contains(def.Lines)
	})
	return lines.Len() <= maxStubLines && !holdsDefinition
}

func (b *builder) dropSentLists() {
	all := b.appendix
	b.appendix = appendix{mapLines: slices.DeleteFunc(all.mapLines, func(line string) bool { return b.wasSent(mapKey(line)) })}
	for at, signature := range all.signatures {
		if !b.wasSent(b.signatureKey(signature)) {
			b.appendix.signatures = append(b.appendix.signatures, signature)
			b.appendix.signatureLines = append(b.appendix.signatureLines, all.signatureLines[at])
		}
	}
}

func notRepeated(lines int, names []string) string {
	more := ""
	if len(names) > maxNamedFiles {
		names, more = names[:maxNamedFiles], fmt.Sprintf(" and %d more", len(names)-maxNamedFiles)
	}
	return "You already have " + text.Plural(lines, "line") + " that this task needs, in " + strings.Join(names, ", ") + more
}
