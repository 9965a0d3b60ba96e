package diff

import (
	"slices"
	"strings"

	"ctxpan/index/syntax"
)

const maxHeadingNames = 3

// Heading names the definitions that a hunk changes, if the file has an outline.
func (f *File) Heading(hunk Hunk) string {
	if f.Outline == nil || f.Status == Added {
		return ""
	}
	var names []string
	for _, line := range hunk {
		if line.Op == Keep || len(names) == maxHeadingNames {
			continue
		}
		if name := f.nameAt(line); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// nameAt names the innermost definition that holds a changed line. A field counts as part of its type.
func (f *File) nameAt(line Line) (name string) {
	for _, def := range f.Outline.Definitions {
		if def.Lines.Start > line.New {
			break
		}
		// A removed line stood after line.New, and so outside a definition that ends there.
		holds := def.Lines.Has(line.New) && (line.Op == Add || line.New < def.Lines.End)
		if !holds || !def.IsSymbol() || def.Role == syntax.Value && name != "" {
			continue
		}
		name = def.Name
		if def.Owner != "" && !strings.ContainsAny(def.Owner, " \"'`") { // or it is the title of a block
			name = def.Owner + "." + name
		}
	}
	return name
}
