package eval

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/text"
)

// Need is a line that a job cannot be done without: its number, or some of its text.
type Need struct {
	Path, Text string
	Line       int
}

// UnmarshalJSON reads a pair such as ["cart.go", 12] or ["cart.go", "func Total"].
func (n *Need) UnmarshalJSON(data []byte) error {
	var pair [2]json.RawMessage
	if err := json.Unmarshal(data, &pair); err != nil {
		return err
	}
	if json.Unmarshal(pair[1], &n.Line) == nil {
		return json.Unmarshal(pair[0], &n.Path)
	}
	return errors.Join(json.Unmarshal(pair[0], &n.Path), json.Unmarshal(pair[1], &n.Text))
}

// IsIn reports whether some lines of the need's file meet it.
func (n *Need) IsIn(doc *index.Document, lines text.Range) bool {
	return lines.Has(n.Line) || n.Text != "" && strings.Contains(doc.Slice(lines), n.Text)
}

// PackOutcome is how good one task's pack was.
type PackOutcome struct {
	Packed   bool     `json:"packed"` // the task has gold lines or needs, and the rest was measured
	HasLines bool     `json:"has_lines"`
	Ready    bool     `json:"ready"` // every unit, or every need, is in the pack
	Missing  []string `json:"missing,omitzero"`
	Needed   int      `json:"needed"` // definitions in the repository that the gold lines use
	Held     int      `json:"held"`   // those of them whose signature is in the pack
	WantTest bool     `json:"wants_test"`
	HasTest  bool     `json:"has_test"` // some of a test file that the change touched is in the pack
	Tokens   int      `json:"tokens"`
	Pieces   int      `json:"pieces"`
	Stubs    int      `json:"stubs"`  // files with three lines or fewer shown, and not whole
	Chance   float64  `json:"chance"` // the ranking's own estimate that the place for the work is in the pack
}

const (
	minTestLines = 10
	maxStubLines = 3
)

// packed is a pack beside the snapshot that it came from.
type packed struct {
	*pack.Pack
	search *rank.Search
}

func (p packed) ranges(path string) []text.Range {
	if at := slices.IndexFunc(p.Files, func(file pack.File) bool { return file.Path == path }); at >= 0 {
		return p.Files[at].Ranges
	}
	return nil
}

func (p packed) document(path string) *index.Document {
	if id, found := p.search.Find(path); found {
		return p.search.Document(id)
	}
	return &index.Document{Lines: text.NewLines("")}
}

func (p packed) holds(span Span) bool {
	span.End = min(span.End, p.document(span.Path).Count())
	return slices.ContainsFunc(p.ranges(span.Path), func(r text.Range) bool { return r.Contains(span.Range) })
}

func (p packed) meets(need Need) bool {
	return slices.ContainsFunc(p.ranges(need.Path), func(r text.Range) bool { return need.IsIn(p.document(need.Path), r) })
}

func (p packed) lineCount(path string) (count int) {
	for _, r := range p.ranges(path) {
		count += r.Len()
	}
	return count
}

func (p packed) score(task Task) PackOutcome {
	o := PackOutcome{Packed: true, Tokens: p.Tokens, WantTest: len(task.Tests) > 0}
	o.HasLines = !slices.ContainsFunc(task.Spans, func(span Span) bool { return !p.holds(span) })
	for _, unit := range p.units(task) {
		if !p.holds(unit) {
			o.Missing = append(o.Missing, unit.Path+":"+pack.Span(unit.Range))
		}
	}
	for _, need := range task.Needs {
		if !p.meets(need) {
			o.Missing = append(o.Missing, need.Path+":"+cmp.Or(need.Text, strconv.Itoa(need.Line)))
		}
	}
	o.Ready = o.Missing == nil
	o.HasTest = slices.ContainsFunc(task.Tests, func(path string) bool {
		return p.lineCount(path) >= max(min(minTestLines, p.document(path).Count()), 1)
	})
	for _, file := range p.Files {
		o.Pieces += len(file.Ranges)
		if p.lineCount(file.Path) <= maxStubLines && !file.Whole {
			o.Stubs++
		}
	}
	o.Needed, o.Held = p.countDefinitions(task.Spans)
	return o
}

// units returns the definitions that the change edited: those that the task lists, or else those around its lines.
func (p packed) units(task Task) []Span {
	if task.Units != nil {
		return task.Units
	}
	var units []Span
	for _, span := range task.Spans {
		doc := p.document(span.Path)
		span.Range = span.Widen(0, doc.All())
		for _, line := range []int{span.Start, span.End} {
			if unit := pack.UnitAt(doc, line); doc.Regions != nil && doc.Around(line) != nil {
				span.Range = text.Range{Start: min(span.Start, unit.Start), End: max(span.End, unit.End)}
			}
		}
		units = append(units, span)
	}
	return units
}

// countDefinitions counts the definitions that some lines use, and those of them whose signature is in the pack.
func (p packed) countDefinitions(spans []Span) (needed, held int) {
	var sites []xref.Site
	for _, span := range spans {
		id, found := p.search.Find(span.Path)
		if !found {
			continue
		}
		for _, use := range p.search.Outline(id).UsesIn(span.Range) {
			if site, found := p.search.Xref.Resolve(use, id); found && !slices.Contains(sites, site) {
				sites = append(sites, site)
			}
		}
	}
	for _, site := range sites {
		path, line := p.search.Files[site.File].Path, site.Signature.Start
		isListed := slices.ContainsFunc(p.Signatures, func(s pack.Signature) bool { return s.Path == path && s.Lines.Has(line) })
		if isListed || p.meets(Need{Path: path, Line: line}) {
			held++
		}
	}
	return len(sites), held
}
