// Package syntax finds what a file defines, uses and imports, and cuts it into regions.
//
// It knows no language: index/lang gives it grammars, queries and lexers.
package syntax

import (
	"slices"
	"strings"

	"ctxpan/index/refs"
	"ctxpan/index/text"
)

// Role says what sort of thing a definition is. Query files name their captures after these.
type Role uint8

// The roles of a definition.
const (
	Function    Role = iota
	Type             // class, struct, interface, enum, alias, table
	Value            // constant, variable, field, macro without arguments
	Declaration      // a signature whose body is elsewhere
	Scope            // namespace, impl, route or test block: it has a title, and defines no name
	Heading
	Key // an entry of a data file, such as YAML
)

// Definition is a named part of a file.
type Definition struct {
	Name      string
	Owner     string // the type or scope that it belongs to
	Role      Role
	IsTest    bool       // one test case. Some runners go by names alone, so trust it only in a test file, or in Rust and Zig
	Lines     text.Range // with the comments, attributes and decorators directly above it
	Signature text.Range // from the line of its name to the line that opens its body
}

// IsSymbol reports whether code can refer to the definition by its name.
func (d Definition) IsSymbol() bool { return d.Role < Scope }

// Code returns the definition's lines from its name on, without the comments and attributes above.
func (d Definition) Code() text.Range { return text.Range{Start: d.Signature.Start, End: d.Lines.End} }

// holdsStatements reports whether what is declared inside is local.
func (d Definition) holdsStatements() bool { return d.Role == Function || d.IsTest }

// Use is a name that a file refers to, and the lines that do.
type Use struct {
	Name  string
	Lines []int32
}

// Outline is the structure of one file.
type Outline struct {
	Definitions []Definition // in file order, outer before inner
	Uses        []Use        // by name
	Imports     []string     // as written, sorted
	Packages    []string     // the packages or namespaces that it declares itself part of
	References  *refs.File   // nil if its code was not parsed; stored apart, see Snapshot.References

	// These serve only to link files, and are not stored with the outline.
	Exports     []string // names that it adds to its package, besides those of its top-level definitions
	Unqualified []string // names that it uses and that may come from a package that it sees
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

// LinesUsing returns the lines that refer to name, in order.
func (o *Outline) LinesUsing(name string) []int32 {
	at, found := slices.BinarySearchFunc(o.Uses, name, func(use Use, name string) int { return strings.Compare(use.Name, name) })
	if !found {
		return nil
	}
	return o.Uses[at].Lines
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
