package pack

import (
	"text/template"

	"ctxpan/engine/guard"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
)

const (
	bytesPerToken    = 4  // for ordering choices; what is taken is counted exactly
	maxBytesPerToken = 12 // text longer than this allows is not worth counting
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
	needsOnly    bool
	task         string // without the secrets that were found in files
	system, user string
	diffs, files []*excerpt
	rendered     []*excerpt      // those of both that are in the text
	redactor     *guard.Redactor // knows their secrets
	limit, used  int             // tokens
	taken        []addition

	byPath   map[string]*excerpt     // the files that needs may name
	inDiffs  map[string][]text.Range // the lines that the diffs show, or that the reader has
	noRoom   map[*excerpt]bool       // the files of which something did not fit
	appendix appendix

	known    map[string][]text.Range // the lines that the reader of a follow-up has
	freed    int                     // the tokens of the diffs that they have
	delivery Delivery
}

// choice is lines of a file that go in together or not at all.
type choice struct {
	file  *excerpt
	lines text.Range
}

// addition is the new lines that one choice brought.
type addition struct {
	file   *excerpt
	ranges []text.Range
}

// fill packs what the user asked for, then what the job needs, and then the most valuable of the rest.
func (b *builder) fill() {
	b.byPath = map[string]*excerpt{}
	for _, file := range b.files {
		if file.Origin == "" {
			b.byPath[file.Path] = file
		}
	}
	b.used = b.counter.Count(b.assemble(b.diffs))
	if b.needsOnly {
		b.takeMissing()
		return
	}
	cut := b.takeRequests()
	forCode := b.limit - b.appendixRoom(b.limit-b.used)
	b.takeNeeds()
	if len(b.taken) == 0 && b.inDiffs == nil {
		b.takeStartOfNeeds()
	}
	b.takeBest(b.allOptions(), forCode)
	b.takeRestOf(cut)
	b.measure()
	b.takeAppendix()
	b.trim()
}

// trim takes back the last choices until the text fits, since the costs of marks and redactions were estimates.
func (b *builder) trim() {
	for b.used > b.limit && b.appendix.dropLast() {
		b.measure()
	}
	for b.used > b.limit && len(b.taken) > 0 {
		for excess := b.used - b.limit; excess > 0 && len(b.taken) > 0; {
			last := b.taken[len(b.taken)-1]
			b.taken = b.taken[:len(b.taken)-1]
			last.file.change(last.ranges, -1)
			b.markNoRoom(last.file)
			excess -= max(b.cost(last.file, last.ranges, b.limit), 1)
		}
		b.measure()
	}
}

// take adds a choice, under the opening lines of the definitions around it, and reports whether it fitted.
func (b *builder) take(c choice) bool {
	return b.takeRanges(c.file, c.file.withContext(c.lines), b.limit)
}

// takeRanges adds lines of a file if the pack then has at most until tokens, and reports whether they are in it.
func (b *builder) takeRanges(file *excerpt, ranges []text.Range, until int) bool {
	var fresh []text.Range
	for _, r := range text.Subtract(text.Union(ranges...), file.Omitted) {
		fresh = append(fresh, file.runs(r.Widen(0, file.Document().All()), false)...)
	}
	if fresh == nil {
		return ranges != nil
	}
	room := until - b.used
	cost := b.cost(file, fresh, room)
	if cost > room {
		b.markNoRoom(file)
		return false
	}
	file.change(fresh, 1)
	b.used += cost
	b.taken = append(b.taken, addition{file, fresh})
	return true
}

func (b *builder) markNoRoom(file *excerpt) {
	if b.noRoom == nil {
		b.noRoom = map[*excerpt]bool{}
	}
	b.noRoom[file] = true
}

// cost is about how many tokens ranges would add. It stops counting once they cannot fit, and returns room+1.
func (b *builder) cost(file *excerpt, ranges []text.Range, room int) (cost int) {
	doc := file.Document()
	for _, r := range ranges {
		for _, run := range file.runs(r, false) {
			content := doc.Slice(run)
			if len(content) > maxBytesPerToken*(room-cost) {
				return room + 1
			}
			cost += b.counter.Count(content)
			if !file.has(run.Start-1) && !file.has(run.End+1) {
				cost += b.counter.Count(mark(run))
			}
		}
	}
	if file.chosen == 0 {
		cost += b.counter.Count(b.style.file(file, GapMark+"\n"))
	}
	return cost
}
