package pack

import (
	"cmp"
	"slices"

	"ctxpan/index"
	"ctxpan/index/text"
)

const (
	// Lines that are worth less than this for each token are padding. A budget above usualBudget lowers the bar.
	paddingDensity = 3e-6
	usualBudget    = 16_000.0
	// What one more piece, and one more file, cost a reader, in tokens.
	pieceTokens = 60
	fileTokens  = 60
	// A gap of no more bytes than this is closed, and a file of no more than shortBytes goes in whole.
	gapBytes   = 300
	shortBytes = 1500
	// So does a file of which this share is packed.
	mostly = 0.7
	// A definition that would take more than this share of the budget is packed in pieces.
	unitShare    = 0.25
	maxStubLines = 3
)

// fileOptions is what one file still has to offer.
type fileOptions struct {
	file    *excerpt
	worth   []float64 // of all lines up to each
	options []option  // the best last
}

// option is lines that could be taken next.
type option struct {
	wanted      []text.Range // a unit and the opening lines of what is around it
	standsAlone bool         // it is worth reading as all that the pack has of its file
	density     float64      // value for each token
}

// takeBest adds whichever lines give most value for their tokens, until the rest is padding or nothing fits within until tokens.
func (b *builder) takeBest(files []*fileOptions, until int) {
	floor := b.paddingFloor()
	for {
		var best *fileOptions
		for _, m := range files {
			if m.bestDensity() > max(floor, best.bestDensity()) {
				best = m
			}
		}
		if best == nil {
			return
		}
		last := len(best.options) - 1
		wanted := best.options[last].wanted
		best.options = best.options[:last]
		file := best.file
		isTaken := b.takeRanges(file, file.closeGaps(file.ranges(), wanted), until)
		if !isTaken {
			isTaken = b.takeRanges(file, wanted, until)
		}
		if isTaken {
			best.updateDensities()
		}
	}
}

func (b *builder) paddingFloor() float64 {
	size := max(float64(b.limit)/usualBudget, 1)
	return paddingDensity / (size * size)
}

func (m *fileOptions) bestDensity() float64 {
	if m == nil || len(m.options) == 0 {
		return 0
	}
	return m.options[len(m.options)-1].density
}

// allOptions lists the options of every file: its units, its exact snippets, and all of it.
func (b *builder) allOptions() (files []*fileOptions) {
	wider := b.widerSnippets()
	for _, file := range b.files {
		snippets := slices.DeleteFunc(slices.Concat(file.Snippets, wider[file]), func(s Snippet) bool { return s.PinOnly })
		if file.Detail == Outline || len(snippets) == 0 || file.isWhole() || file.Document().Count() == 0 {
			continue
		}
		m := &fileOptions{file: file, worth: cumulativeWorth(file.Document(), snippets)}
		m.addUnits(b.units(file), b.paddingFloor())
		for _, snippet := range snippets {
			if snippet.IsExact {
				m.options = append(m.options, option{wanted: file.withContext(snippet.Range), standsAlone: snippet.Len() > maxStubLines || len(file.Document().Text) <= shortBytes})
			}
		}
		if file.mayGoWhole() {
			m.options = append(m.options, option{wanted: []text.Range{file.Document().All()}, standsAlone: true})
		}
		m.updateDensities()
		files = append(files, m)
	}
	return files
}

func (b *builder) units(file *excerpt) []text.Range {
	return Units(file.Document(), int(unitShare*float64(b.limit*bytesPerToken)))
}

// cumulativeWorth spreads each snippet's value over its lines, so that any run of lines can be valued at once.
func cumulativeWorth(doc *index.Document, snippets []Snippet) []float64 {
	worth := make([]float64, doc.Count()+1)
	for _, snippet := range snippets {
		for line := snippet.Start; line <= min(snippet.End, doc.Count()); line++ {
			worth[line] += snippet.Value / float64(snippet.Len())
		}
	}
	for line := 1; line < len(worth); line++ {
		worth[line] += worth[line-1]
	}
	return worth
}

func (m *fileOptions) valueOf(r text.Range) float64 { return m.worth[r.End] - m.worth[r.Start-1] }

func (m *fileOptions) addUnits(units []text.Range, floor float64) {
	doc := m.file.Document()
	isRanked := slices.ContainsFunc(m.file.Snippets, func(s Snippet) bool { return !s.IsExact })
	for _, unit := range units {
		if !isRanked || m.valueOf(unit) <= floor*float64(len(doc.Slice(unit))/bytesPerToken) {
			continue
		}
		standsAlone := unit.Len() > maxStubLines && !IsPreamble(doc, unit)
		m.options = append(m.options, option{wanted: m.file.withContext(unit), standsAlone: standsAlone})
	}
}

// updateDensities works out what each option would add, given the lines that are already chosen.
func (m *fileOptions) updateDensities() {
	doc, held := m.file.Document(), m.file.ranges()
	m.options = slices.DeleteFunc(m.options, func(o option) bool { return text.Subtract(o.wanted, held) == nil })
	for at := range m.options {
		o := &m.options[at]
		after := m.file.closeGaps(held, o.wanted)
		value, cost := 0.0, pieceTokens*max(len(after)-len(held), 0)
		for _, run := range text.Subtract(after, held) {
			value += m.valueOf(run)
			cost += 1 + len(doc.Slice(run))/bytesPerToken
		}
		if held == nil {
			cost += fileTokens
		}
		o.density = 0
		if held != nil || o.standsAlone {
			o.density = value / float64(cost)
		}
	}
	slices.SortStableFunc(m.options, func(a, b option) int { return cmp.Compare(a.density, b.density) })
}

// closeGaps returns the lines of held and wanted with small gaps closed, or the whole file if it is short or mostly there.
func (f *excerpt) closeGaps(held, wanted []text.Range) []text.Range {
	doc := f.Document()
	ranges := text.Union(slices.Concat(held, wanted)...)
	if !f.mayGoWhole() {
		return ranges
	}
	gaps := text.Subtract([]text.Range{doc.All()}, ranges)
	missing := 0
	for _, gap := range gaps {
		size := len(doc.Slice(gap))
		if size <= gapBytes && gap.Start > 1 {
			ranges = append(ranges, gap)
		} else {
			missing += size
		}
	}
	if len(doc.Text) <= shortBytes || float64(missing) <= (1-mostly)*float64(len(doc.Text)) {
		return []text.Range{doc.All()}
	}
	return text.Union(ranges...)
}

// mayGoWhole is false where the user chose lines or regions of a file, and for a passage of a knowledge source.
func (f *excerpt) mayGoWhole() bool { return f.Detail != Regions && f.Pins == nil && f.Origin == "" }
