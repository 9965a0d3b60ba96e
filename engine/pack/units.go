package pack

import (
	"math"

	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// MaxFunctionLines is the length above which a function is packed in pieces. A type with methods is above maxTypeLines.
const MaxFunctionLines, maxTypeLines = 150, 60

// Units cuts a file into the parts that are packed whole or not at all: each definition with its comments,
// or the lines between definitions. A definition that is very long, or is over maxBytes, stays in its regions.
func Units(doc *index.Document, maxBytes int) (units []text.Range) {
	rest := doc.Definitions
	reach := 0 // the last line of the definitions so far that must stay whole
	for _, region := range doc.Regions {
		if last := len(units) - 1; last >= 0 && reach >= region.Start {
			units[last].End = region.End
		} else {
			units = append(units, region.Range)
		}
		for ; len(rest) > 0 && rest[0].Lines.Start <= region.End; rest = rest[1:] {
			if def := rest[0]; staysWhole(def, rest[1:]) && def.Lines.End <= doc.Count() && len(doc.Slice(def.Lines)) <= maxBytes {
				reach = max(reach, def.Lines.End)
			}
		}
	}
	return units
}

// staysWhole is given the definitions that follow def, which start with its members.
func staysWhole(def syntax.Definition, following []syntax.Definition) bool {
	body := def.Lines.End - def.Signature.Start + 1
	switch {
	case def.Role == syntax.Function || def.Role == syntax.Value || def.IsTest:
		return body <= MaxFunctionLines
	case def.Role == syntax.Heading:
		return false
	}
	for _, member := range following {
		if member.Lines.Start > def.Lines.End {
			break
		}
		if member.Role != syntax.Value {
			return body <= maxTypeLines
		}
	}
	return body <= MaxFunctionLines // it has only fields, so no piece of it stands alone
}

// UnitAt returns the unit that holds a line, whatever its size in bytes.
func UnitAt(doc *index.Document, line int) text.Range {
	for _, unit := range Units(doc, math.MaxInt) {
		if unit.Has(line) {
			return unit
		}
	}
	return text.Range{Start: line, End: line}
}

// IsPreamble reports whether lines hold only what comes before a source file's definitions, such as its licence and imports.
func IsPreamble(doc *index.Document, lines text.Range) bool {
	return len(doc.Definitions) > 0 && doc.Definitions[0].IsSymbol() && lines.End < doc.Definitions[0].Lines.Start
}
