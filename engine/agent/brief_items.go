package agent

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/engine/guard"
	"ctxpan/engine/memory"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
)

const (
	briefFiles      = 8      // that a brief nobody asked for names
	minBriefValue   = 0.01   // the chance that a region needs to be in such a brief
	minSnippetValue = 0.0002 // and to be in any
	briefLineBytes  = 400
	briefNoteBytes  = 900
	pinnedRunLines  = 30 // a pin is offered in runs of this many lines, so that part of it may fit
)

// item is one entry of a brief: a tag that names its source, a title, and lines quoted from a file.
type item struct {
	section   memory.Section
	tag, path string
	encoding  string // as in pack.Source
	title     string
	document  text.Lines
	lines     text.Range
	heading   int // the line of document that is the title, if any
	isNote    bool
	relevance float64
	place     int // in its section, where code comes before notes

	guarded           *guard.File // of document
	body              string      // the quoted lines, made safe
	redacted, flagged []pack.Finding
}

func (it *item) quoted() string {
	if it.lines.Start == 0 {
		return ""
	}
	return it.document.Slice(it.lines)
}

func (it *item) maxBytes() int {
	if it.isNote {
		return briefNoteBytes
	}
	return it.lines.Len() * briefLineBytes
}

// key stays the same when lines merely move.
func (it *item) key() string {
	if it.path == "" {
		return cache.Key(it.title)
	}
	return cache.Key(it.path, it.quoted())
}

// briefItems lists what is on offer, the most needed first.
func briefItems(input briefInput, threshold float64) (items []*item) {
	for _, note := range input.Notes {
		it := &item{
			section: note.Section, tag: strings.TrimSpace(string(note.File.Kind) + " " + string(note.Author)), path: note.File.Path,
			document: note.File.Lines, lines: note.Lines, isNote: true, relevance: note.Relevance, place: len(input.Sources) + len(items),
		}
		if last := len(note.Headings) - 1; last >= 0 {
			it.heading = note.Headings[last]
			if note.File.IsRecord() {
				it.heading = note.Headings[0] // its title says more than "Context" does
			}
		}
		items = append(items, it)
	}
	var excerpts []*item
	values := map[*item]float64{}
	for i, source := range input.Sources {
		if threshold > 0 && !source.Pinned && (source.Relevance < threshold || i >= briefFiles) {
			continue
		}
		file := item{section: memory.MustKnow, tag: cmp.Or(safeLine(source.Origin), "code"), path: source.Path, encoding: source.Encoding, relevance: source.Relevance, place: i}
		for at, snippet := range briefSnippets(&input.Sources[i]) {
			if threshold == 0 || snippet.Value >= minBriefValue || at == 0 && len(excerpts) == 0 {
				quote := file
				quote.document, quote.lines = source.Document().Lines, snippet.Range
				excerpts, values[&quote] = append(excerpts, &quote), snippet.Value
			}
		}
		file.title = strings.Join(input.Reasons[source.Path], "; ")
		items = append(items, &file)
	}
	for _, question := range input.Questions {
		items = append(items, &item{section: openQuestions, tag: "gap", title: question, place: len(input.Sources) + len(items)})
	}
	slices.SortStableFunc(excerpts, func(a, b *item) int { return cmp.Compare(values[b], values[a]) })
	// A small brief should show its best code before it names its eighth file.
	first := min(len(excerpts), 1)
	named := min(len(input.Notes)+1, len(items))
	return slices.Concat(items[:named], excerpts[:first], items[named:], excerpts[first:])
}

// briefSnippets returns a source's snippets that do not overlap, best first. What the user demanded is worth more than any other.
func briefSnippets(source *pack.Source) (snippets []pack.Snippet) {
	for _, demand := range source.Requested() {
		for start := demand.Start; start <= demand.End; start += pinnedRunLines {
			run := pack.Snippet{Range: text.Range{Start: start, End: min(start+pinnedRunLines-1, demand.End)}, Value: 1}
			for _, snippet := range source.Snippets {
				if snippet.Overlaps(run.Range) {
					run.Value += snippet.Value
				}
			}
			snippets = append(snippets, run)
		}
	}
	snippets = append(snippets, source.Snippets...)
	slices.SortStableFunc(snippets, func(a, b pack.Snippet) int { return cmp.Compare(b.Value, a.Value) })
	var kept []pack.Snippet
	for _, snippet := range snippets {
		isPadding := snippet.Value < minSnippetValue && kept != nil
		if !snippet.PinOnly && !isPadding && !slices.ContainsFunc(kept, func(other pack.Snippet) bool { return other.Overlaps(snippet.Range) }) {
			kept = append(kept, snippet)
		}
	}
	return kept
}

// secureItems passes every item through the guard. A secret found anywhere is hidden everywhere.
func secureItems(items []*item, allowed []string) {
	type source struct{ path, text string }
	files, redactor := map[source]*guard.File{}, guard.NewRedactor()
	for _, it := range items {
		if it.heading == 0 && it.lines.Start == 0 {
			continue
		}
		it.guarded = files[source{it.path, it.document.Text}]
		if it.guarded == nil {
			it.guarded = guard.NewFile(it.path, it.document, allowed...)
			files[source{it.path, it.document.Text}] = it.guarded
		}
		it.guarded.Scan(text.Range{Start: it.heading, End: it.heading})
		it.guarded.Scan(it.lines)
		redactor.Learn(it.guarded)
	}
	for _, it := range items {
		it.secure(redactor)
	}
}

// redact returns some lines of the item's file without their secrets, and notes those that changed.
func (it *item) redact(r text.Range, redactor *guard.Redactor) string {
	lines, changed := redactor.Lines(it.guarded, r)
	for _, finding := range changed {
		it.redacted = append(it.redacted, pack.Finding{Path: it.path, Line: finding.Line, Rule: finding.Rule})
	}
	return strings.TrimSuffix(lines, "\n")
}

func (it *item) String() string {
	source := it.tag
	if it.path != "" {
		source += " " + safeLine(it.path)
	}
	if it.lines.Start > 0 {
		source += ":" + pack.Span(it.lines)
	}
	if it.encoding != "" {
		source += ", read as " + it.encoding
	}
	return strings.TrimSpace("- ["+source+"] "+it.title) + "\n" + it.body
}

// secure indents all that the item quotes, so that no line of a file can pass for a section or an item.
func (it *item) secure(redactor *guard.Redactor) {
	if it.heading > 0 {
		heading := it.redact(text.Range{Start: it.heading, End: it.heading}, redactor)
		it.title = strings.TrimPrefix(strings.TrimLeft(heading, "# "), "description: ")
	}
	it.title = safeLine(redactor.Replace(it.title))
	if it.lines.Start == 0 {
		return
	}
	lines, replaced := guard.Neutralise(strings.Split(it.redact(it.lines, redactor), "\n"))
	for _, at := range replaced {
		it.flagged = append(it.flagged, pack.Finding{Path: it.path, Line: it.lines.Start + at, Rule: "neutralised"})
	}
	limit := briefLineBytes
	if it.isNote {
		lines, limit = strings.Split(text.Clip(strings.Join(lines, "\n"), briefNoteBytes), "\n"), briefNoteBytes
	}
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(strings.TrimRight("    "+text.Visible(text.Clip(line, limit)), " ") + "\n")
	}
	it.body = body.String()
}

// joined makes one item of a file's name and its first excerpt, and of excerpts that touch. That only saves room.
func joined(items []*item) (fewer []*item) {
	for _, it := range items {
		last := len(fewer) - 1
		if last < 0 || it.isNote || fewer[last].place != it.place || fewer[last].lines.Start > 0 && fewer[last].lines.End+1 != it.lines.Start {
			fewer = append(fewer, it)
			continue
		}
		both := *fewer[last]
		both.lines, both.body = text.Range{Start: cmp.Or(both.lines.Start, it.lines.Start), End: it.lines.End}, both.body+it.body
		fewer[last] = &both
	}
	return fewer
}

func safeLine(s string) string {
	safe, _ := guard.Neutralise([]string{s})
	return text.VisibleLine(text.Clip(safe[0], briefLineBytes))
}
