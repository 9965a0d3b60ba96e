package pack

import (
	"fmt"
	"strconv"
	"strings"

	"ctxpan/engine/guard"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// excerpt is the lines chosen from one source.
type excerpt struct {
	*Source
	uses     []uint16     // for each line, how many choices want it
	chosen   int          // how many lines are wanted at all
	diff     *guardedDiff // if set, the body is this, and not the chosen lines
	guard    *guard.File
	redacted []guard.Finding
	flagged  []int
	guarded  string // the body, made safe
	rendered string // the same as the format writes it
	tokens   int    // of that
}

func (f *excerpt) has(line int) bool { return line < len(f.uses) && f.uses[line] > 0 }

func (f *excerpt) isWhole() bool { return f.chosen > 0 && f.chosen == f.Document().Count() }

// change adds a choice of lines, or with -1 takes it back.
func (f *excerpt) change(ranges []text.Range, by int) {
	if f.uses == nil {
		f.uses = make([]uint16, f.Document().Count()+1)
	}
	for _, r := range ranges {
		for line := r.Start; line <= r.End; line++ {
			if f.uses[line] == 0 {
				f.chosen++
			}
			f.uses[line] += uint16(by)
			if f.uses[line] == 0 {
				f.chosen--
			}
		}
	}
}

// runs returns the stretches of within whose lines are, or are not, chosen.
func (f *excerpt) runs(within text.Range, chosen bool) []text.Range {
	var runs []text.Range
	for line := within.Start; line <= within.End; line++ {
		switch last := len(runs) - 1; {
		case f.has(line) != chosen:
		case last >= 0 && runs[last].End == line-1:
			runs[last].End = line
		default:
			runs = append(runs, text.Range{Start: line, End: line})
		}
	}
	return runs
}

func (f *excerpt) ranges() []text.Range {
	if f.chosen == 0 {
		return nil
	}
	return f.runs(f.Document().All(), true)
}

// withContext returns r after the opening lines of the definitions that it is inside.
func (f *excerpt) withContext(r text.Range) []text.Range {
	doc := f.Document()
	r.End = min(r.End, doc.Count())
	if r.Start > r.End {
		return nil
	}
	var ranges []text.Range
	for _, def := range doc.Around(r.Start) {
		ranges = append(ranges, text.Range{Start: def.Signature.Start, End: min(def.Signature.End, def.Signature.Start+2, r.Start-1)})
	}
	return append(ranges, r)
}

// Requested returns the lines that the user asked for by pin or by detail.
func (s *Source) Requested() []text.Range {
	if !s.Pinned && s.Detail != Whole && s.Detail != Outline {
		return nil
	}
	doc := s.Document()
	switch {
	case s.Detail == Outline:
		return append(outlineOf(doc.Outline, doc.Count()), s.Pins...)
	case s.Detail == Whole || s.Pins == nil && s.Detail == Auto:
		return []text.Range{doc.All()}
	}
	return s.Pins
}

// outlineOf returns the signatures of a file's definitions or, if it has none, its first lines.
func outlineOf(outline *syntax.Outline, lines int) []text.Range {
	var signatures []text.Range
	for _, def := range outline.Definitions {
		if def.Role != syntax.Value || def.Owner == "" {
			signatures = append(signatures, def.Signature)
		}
	}
	if signatures == nil {
		return []text.Range{{Start: 1, End: min(lines, 10)}}
	}
	return signatures
}

// Shortfall tells the user which of the requested lines are not among those shown, or returns "".
func (s *Source) Shortfall(shown []text.Range) string {
	chosen := excerpt{Source: s}
	chosen.change(shown, 1)
	return chosen.shortfall()
}

// shortfall tells the user of lines that they asked for and did not get.
func (f *excerpt) shortfall() string {
	wanted, got := 0, 0
	for _, r := range text.Subtract(f.Requested(), f.Omitted) {
		for _, run := range f.runs(r, true) {
			got += run.Len()
		}
		wanted += r.Len()
	}
	switch name := text.VisibleLine(f.Path); {
	case f.Pinned && wanted == 0 && f.Document().Count() == 0:
		return name + " is pinned but empty"
	case got == wanted:
		return ""
	case got == 0:
		return name + " does not fit the budget, and was left out"
	default:
		return fmt.Sprintf("%s does not fit the budget, and was cut to its best regions (%d of %d lines)", name, got, wanted)
	}
}

// scan looks for secrets in the chosen lines.
func (f *excerpt) scan(allowed []string) {
	if f.guard == nil {
		f.guard = guard.NewFile(f.Path, f.Document().Lines, allowed...)
	}
	f.guard.ScanNamesIfSmall()
	for _, r := range f.ranges() {
		f.guard.Scan(r)
	}
}

// GapMark starts the line that says which lines follow, and so that others were left out.
const GapMark = "⋮"

// body returns the chosen lines without their secrets. It notes the lines that it changed, and those that address a model.
func (f *excerpt) body(redactor *guard.Redactor) string {
	if f.diff != nil {
		return f.diffBody(redactor)
	}
	var body strings.Builder
	doc := f.Document()
	f.redacted, f.flagged = nil, nil
	ranges := f.ranges()
	for _, r := range ranges {
		if !f.isWhole() {
			body.WriteString(mark(r))
		}
		for line := r.Start; line <= r.End; line++ {
			if guard.IsInstruction(doc.Line(line)) {
				f.flagged = append(f.flagged, line)
			}
		}
		lines, changed := redactor.Lines(f.guard, r)
		f.redacted = append(f.redacted, changed...)
		body.WriteString(lines)
		if !strings.HasSuffix(body.String(), "\n") {
			body.WriteByte('\n')
		}
	}
	if ranges[len(ranges)-1].End < doc.Count() {
		body.WriteString(GapMark + "\n")
	}
	return body.String()
}

func mark(r text.Range) string { return GapMark + " " + Span(r) + "\n" }

// Span writes a range as "10-58", or one line as "10".
func Span(r text.Range) string {
	if r.Len() == 1 {
		return strconv.Itoa(r.Start)
	}
	return fmt.Sprintf("%d-%d", r.Start, r.End)
}
