package pack

import (
	"cmp"
	"slices"
	"text/template"

	"ctxpan/engine/rank"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
)

const (
	bytesPerToken    = 4  // for ordering snippets; what is taken is counted exactly
	maxBytesPerToken = 12 // text longer than this allows is not worth counting
	markTokens       = 8
	signatureTokens  = 25
	// A strong file goes in whole if that takes no more than this share of the budget.
	cheapShare  = 0.1
	cheapTokens = 1200
	// With less room than this, nothing worth having fits.
	minRoom = 12
)

// builder is a pack in the making.
type builder struct {
	counter      tokens.Counter
	style        style
	template     *template.Template // nil unless the user gave one
	err          error              // the template's
	input        Input
	task         string // without the secrets that were found in files
	system, user string
	diffs, files []*excerpt
	rendered     []*excerpt // those of both that are in the text
	limit, used  int        // tokens
	taken        []choice
}

// choice is lines of a file that go in together or not at all.
type choice struct {
	file    *excerpt
	lines   text.Range
	density float64 // value for each token
}

func (b *builder) fill() {
	b.used = b.counter.Count(b.assemble(b.diffs))
	b.takeDemands()
	for _, file := range b.files {
		if file.Detail == Auto && file.Relevance >= rank.Strong && file.Pins == nil {
			if doc := file.Document(); len(doc.Text) <= bytesPerToken*min(int(cheapShare*float64(b.limit)), cheapTokens) {
				b.take(choice{file: file, lines: doc.All()})
			}
		}
	}
	snippets := b.snippets(func(file *excerpt, snippet Snippet) bool { return file.Detail != Outline && !snippet.PinOnly })
	// The costs of marks and redactions are estimates, so the exact count may leave room, or lack it.
	for range 2 {
		snippets = slices.DeleteFunc(snippets, b.take)
		b.measure()
	}
	for b.used > b.limit && len(b.taken) > 0 {
		for excess := b.used - b.limit; excess > 0 && len(b.taken) > 0; {
			last := b.taken[len(b.taken)-1]
			b.taken = b.taken[:len(b.taken)-1]
			last.file.change(last.file.withContext(last.lines), -1)
			excess -= max(b.cost(last.file, last.file.withContext(last.lines), b.limit), 1)
		}
		b.measure()
	}
}

// takeDemands packs what the user asked for. If that is too much, the lesser demands stay whole
// while they fit an equal share, and the others are cut to their best regions.
func (b *builder) takeDemands() {
	var demands []choice
	total := 0
	for _, file := range b.files {
		for _, lines := range file.Requested() {
			cost := b.cost(file, file.withContext(lines), b.limit)
			demands, total = append(demands, choice{file, lines, -float64(cost)}), total+cost
		}
	}
	slices.SortStableFunc(demands, byDensity)
	var cut []choice
	for i, demand := range demands {
		isFair := total <= b.limit-b.used || i == len(demands)-1 || -demand.density <= float64(b.limit-b.used)/float64(min(len(demands)-i, 3))
		total += int(demand.density)
		if !isFair || !b.take(demand) {
			cut = append(cut, demand)
		}
	}
	regions := b.snippets(func(file *excerpt, snippet Snippet) bool {
		return slices.ContainsFunc(cut, func(c choice) bool { return c.file == file && c.lines.Overlaps(snippet.Range) })
	})
	for _, region := range regions {
		for _, c := range cut {
			if c.file == region.file && c.lines.Overlaps(region.lines) {
				b.takeStart(choice{file: c.file, lines: text.Range{Start: max(c.lines.Start, region.lines.Start), End: min(c.lines.End, region.lines.End)}})
			}
		}
	}
}

// takeStart takes c or, if its file would otherwise be absent, as much of its start as fits.
func (b *builder) takeStart(c choice) {
	for !b.take(c) && c.file.chosen == 0 && c.lines.Len() > 1 {
		c.lines.End -= (c.lines.Len() + 3) / 4
	}
}

func byDensity(a, b choice) int { return cmp.Compare(b.density, a.density) }

func (b *builder) snippets(keep func(*excerpt, Snippet) bool) []choice {
	var choices []choice
	for _, file := range b.files {
		for _, snippet := range file.Snippets {
			size := snippet.Bytes/bytesPerToken + markTokens
			if snippet.Bytes == 0 {
				size = signatureTokens
			}
			if keep(file, snippet) {
				choices = append(choices, choice{file, snippet.Range, snippet.Value / float64(size)})
			}
		}
	}
	slices.SortStableFunc(choices, byDensity)
	return choices
}

// take adds a choice if it fits, and reports whether it did.
func (b *builder) take(c choice) bool {
	room := b.limit - b.used
	if room < minRoom || c.lines.Len() > room {
		return false
	}
	ranges := c.file.withContext(c.lines)
	cost := b.cost(c.file, ranges, room)
	if cost > room || ranges == nil {
		return false
	}
	c.file.change(ranges, 1)
	b.used, b.taken = b.used+cost, append(b.taken, c)
	return true
}

// cost is about how many tokens ranges would add. Past room, it only says so.
func (b *builder) cost(file *excerpt, ranges []text.Range, room int) (cost int) {
	doc := file.Document()
	if file.chosen == 0 {
		cost += b.counter.Count(b.style.file(file, GapMark+"\n"))
	}
	for _, r := range ranges {
		for _, run := range file.runs(r, false) {
			content := doc.Slice(run)
			if len(content) > maxBytesPerToken*room {
				return room + 1
			}
			cost += b.counter.Count(content)
			if !file.has(run.Start-1) && !file.has(run.End+1) {
				cost += b.counter.Count(mark(run))
			}
		}
	}
	return cost
}
