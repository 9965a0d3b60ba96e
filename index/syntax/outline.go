// Package syntax finds what a file defines, uses and imports, and cuts it into regions.
//
// It knows no language: index/lang gives it grammars and queries.
package syntax

import (
	"cmp"
	"slices"

	"ctxpan/index/text"
)

// Role says what sort of thing a definition is. Query files name their captures after these.
type Role uint8

// The roles of a definition.
const (
	Function    Role = iota
	Type             // class, struct, interface, enum, alias
	Value            // constant, variable, field, macro without arguments
	Declaration      // a signature whose body is elsewhere
	Scope            // namespace, impl or test block: it holds definitions without defining its name
	Heading
)

var roles = map[string]Role{"function": Function, "type": Type, "value": Value, "declaration": Declaration, "scope": Scope}

// Definition is a named part of a file.
type Definition struct {
	Name      string
	Owner     string // the type or scope that it belongs to
	Role      Role
	Lines     text.Range
	Signature text.Range // from the line of its name to the line that opens its body
}

// IsSymbol reports whether code can refer to the definition by its name.
func (d Definition) IsSymbol() bool { return d.Role != Scope && d.Role != Heading }

// Use is a name that a file refers to, and the lines that do.
type Use struct {
	Name  string
	Lines []int32
}

// Outline is the structure of one file.
type Outline struct {
	Definitions []Definition // in file order, outer before inner
	Uses        []Use        // by name
	Imports     []string     // as written
}

// nest orders the definitions, drops the local variables, and names each one's owner.
func (o *Outline) nest() {
	slices.SortStableFunc(o.Definitions, func(a, b Definition) int {
		return cmp.Or(a.Lines.Start-b.Lines.Start, b.Lines.End-a.Lines.End)
	})
	var kept, around []Definition
	for _, def := range o.Definitions {
		for len(around) > 0 && (around[len(around)-1].Lines.End < def.Lines.End || around[len(around)-1].Lines.Len() == 1) {
			around = around[:len(around)-1]
		}
		if len(around) > 0 {
			parent := around[len(around)-1]
			if def.Role == Value && parent.Role == Function {
				continue
			}
			def.Owner = cmp.Or(def.Owner, parent.Name)
		}
		kept, around = append(kept, def), append(around, def)
	}
	o.Definitions = kept
}

// Around returns the definitions whose bodies hold line, outermost first.
func (o *Outline) Around(line int) []Definition {
	var around []Definition
	for _, def := range o.Definitions {
		if def.Lines.Start > line {
			break
		}
		if def.Lines.Has(line) && def.Signature.Start < line {
			around = append(around, def)
		}
	}
	return around
}

// Reference is a name and a line that refers to it.
type Reference struct {
	Name string
	Line int
}

// UsesIn returns the first reference to each name within lines.
func (o *Outline) UsesIn(lines text.Range) []Reference {
	var names []Reference
	for _, use := range o.Uses {
		if at, _ := slices.BinarySearch(use.Lines, int32(lines.Start)); at < len(use.Lines) && lines.Has(int(use.Lines[at])) {
			names = append(names, Reference{use.Name, int(use.Lines[at])})
		}
	}
	return names
}
