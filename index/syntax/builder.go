package syntax

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"ctxpan/index/text"
)

const (
	maxSignatureLines = 8
	maxNameBytes      = 120
)

// Span is a run of bytes. End is one past the last.
type Span struct{ Start, End int }

func (s Span) encloses(other Span) bool {
	return s.Start <= other.Start && other.End <= s.End && s != other
}

// Found is a definition as a parser sees it, in bytes.
type Found struct {
	Span
	Name, Owner    string // without an Owner, it belongs to the definition around it
	Role           Role
	IsTest         bool
	NameAt, BodyAt int // BodyAt is 0 if there is no body
}

// Builder collects what a parser finds in a text, and makes an Outline of it.
type Builder struct {
	text.Lines
	Found       []Found
	Preambles   []Span // comments, attributes and decorators, which belong to a definition directly below them
	Imports     []string
	Packages    []string
	Exports     []string
	uses        map[string][]int32
	unqualified map[string]bool
}

// NewBuilder starts the outline of content.
func NewBuilder(content string) *Builder {
	return &Builder{Lines: text.NewLines(content), uses: map[string][]int32{}, unqualified: map[string]bool{}}
}

// Source returns the text of a span.
func (b *Builder) Source(s Span) string { return b.Text[s.Start:s.End] }

// LineOf returns the number of the line that holds a byte.
func (b *Builder) LineOf(offset int) int {
	return max(1, sort.Search(b.Count(), func(i int) bool { return b.Offset(i+1) > offset }))
}

// Define adds a definition, unless it has no name.
func (b *Builder) Define(def Found) {
	title, _, _ := strings.Cut(strings.TrimSpace(def.Name), "\n")
	def.Name = text.Clip(title, maxNameBytes)
	if def.Name != "" {
		b.Found = append(b.Found, def)
	}
}

// Use records a reference to name at a byte.
func (b *Builder) Use(name string, offset int) {
	if len(name) > 1 && len(name) <= maxNameBytes {
		b.uses[name] = append(b.uses[name], int32(b.LineOf(offset)))
	}
}

// UseUnqualified is Use for a name that may be defined at the top of another file, with no import that names it.
func (b *Builder) UseUnqualified(name string, offset int) {
	b.Use(name, offset)
	b.unqualified[name] = true
}

// Outline orders and nests the definitions, drops the local ones, and gives each its lines.
func (b *Builder) Outline() Outline {
	slices.Sort(b.Imports)
	outline := Outline{
		Definitions: b.definitions(),
		Imports:     slices.Compact(b.Imports),
		Packages:    slices.Compact(b.Packages),
		Exports:     b.Exports,
		Unqualified: slices.Sorted(maps.Keys(b.unqualified)),
	}
	for _, name := range slices.Sorted(maps.Keys(b.uses)) {
		lines := b.uses[name]
		slices.Sort(lines)
		outline.Uses = append(outline.Uses, Use{name, slices.Compact(lines)})
	}
	return outline
}

func (b *Builder) definitions() []Definition {
	slices.SortStableFunc(b.Found, func(x, y Found) int { return cmp.Or(x.Start-y.Start, y.End-x.End, x.NameAt-y.NameAt) })
	type parent struct {
		Span
		Definition
	}
	var kept []Definition
	var around []parent
	preambles, lastStart := b.preambleLines(), 0
	for _, found := range b.Found {
		for len(around) > 0 && !around[len(around)-1].encloses(found.Span) {
			around = around[:len(around)-1]
		}
		def := b.inLines(found)
		if len(around) > 0 {
			outer := around[len(around)-1].Definition
			switch {
			case outer.holdsStatements() && (def.Role == Value || def.Role == Declaration):
				continue
			case outer.Name == def.Name && outer.Signature.Start == def.Signature.Start && outer.Role == def.Role: // f = memo(function f() {…})
				continue
			case outer.Role == def.Role && outer.Lines == def.Lines: // two names of one thing, as in "typedef struct a {…} b"
				def.Owner = cmp.Or(def.Owner, outer.Owner)
			default:
				def.Owner = cmp.Or(def.Owner, outer.Name)
			}
		}
		around = append(around, parent{found.Span, def})
		// Of several definitions that start on one line, the comment above is the first one's.
		if def.Lines.Start > lastStart {
			lastStart = def.Lines.Start
			def.Lines.Start = b.startOfPreamble(def.Lines.Start, preambles)
		}
		kept = append(kept, def)
	}
	return kept
}

func (b *Builder) inLines(found Found) Definition {
	first, last := b.LineOf(found.Start), b.lastLineOf(found.Span)
	named := min(max(b.LineOf(found.NameAt), first), last)
	opening := named
	switch {
	case found.BodyAt > 0 && strings.HasPrefix(b.Text[found.BodyAt:], "{"):
		opening = b.LineOf(found.BodyAt)
	case found.BodyAt > found.Start:
		opening = b.lastLineOf(Span{found.Start, found.BodyAt})
	case found.Role == Declaration:
		opening = last
	}
	return Definition{
		Name: found.Name, Owner: found.Owner, Role: found.Role, IsTest: found.IsTest,
		Lines:     text.Range{Start: first, End: last},
		Signature: text.Range{Start: named, End: min(max(opening, named), named+maxSignatureLines-1, last)},
	}
}

// lastLineOf returns the line of a span's last character that is not white space.
func (b *Builder) lastLineOf(s Span) int {
	length := len(strings.TrimRight(b.Source(s), " \t\n"))
	return b.LineOf(s.Start + max(length-1, 0))
}

// preambleLines maps the last line of each preamble to its first, for those that have their lines to themselves.
func (b *Builder) preambleLines() map[int]int {
	slices.SortFunc(b.Preambles, func(x, y Span) int { return x.Start - y.Start })
	firstLines := map[int]int{}
	for at := 0; at < len(b.Preambles); {
		// Those that share a line count as one, such as an attribute and a comment after it.
		run := b.Preambles[at]
		for at++; at < len(b.Preambles) && b.sharesLine(run, b.Preambles[at]); at++ {
			run.End = max(run.End, b.Preambles[at].End)
		}
		first, last := b.LineOf(run.Start), b.lastLineOf(run)
		before, after := b.Text[b.Offset(first):run.Start], b.Text[min(run.End, b.Offset(last+1)):b.Offset(last+1)]
		if isBlank(before) && isBlank(after) && !strings.HasPrefix(b.Source(run), "#!") {
			firstLines[last] = first
		}
	}
	return firstLines
}

func (b *Builder) sharesLine(run, next Span) bool {
	if next.Start < run.End {
		return true
	}
	return b.lastLineOf(run) == b.LineOf(next.Start) && isBlank(b.Text[run.End:next.Start])
}

// startOfPreamble returns the first line of the preambles directly above line.
// One that is indented further ends the block before, as a last comment in a Python function does.
func (b *Builder) startOfPreamble(line int, preambles map[int]int) int {
	depth := Indentation(b.Line(line))
	for preambles[line-1] > 0 && Indentation(b.Line(preambles[line-1])) <= depth {
		line = preambles[line-1]
	}
	return line
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// Indentation counts the spaces and tabs that a line starts with.
func Indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// Unquote removes the quotation marks around a string literal.
func Unquote(literal string) string {
	if len(literal) >= 2 && strings.ContainsAny(literal[:1], "\"'`") && strings.HasSuffix(literal, literal[:1]) {
		return literal[1 : len(literal)-1]
	}
	return literal
}
