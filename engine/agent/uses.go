package agent

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/guard"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/text"
)

// UseList is where a name is defined and used, by path and line.
type UseList struct {
	Name        string       `json:"name"`
	Definitions []ListedLine `json:"definitions"`
	Uses        []ListedLine `json:"uses"`
}

// ListedLine is a definition or a use.
type ListedLine struct {
	Path       string `json:"path"`
	Line       int    `json:"line"`
	End        int    `json:"end,omitzero"` // of a definition
	Kind       string `json:"kind"`
	In         string `json:"in"` // the definition around a use, or the owner of a definition
	IsNamesake bool   `json:"namesake,omitzero"`
	Text       string `json:"text"`
}

// A longer line is shown as the part around the name.
const maxLineBytes = 240

// ListUses puts definitions and uses into words, with their lines redacted. The allowed values are no secrets.
func ListUses(resolver *xref.Resolver, name string, sites []xref.Site, uses []xref.Use, allowed []string) *UseList {
	list := &UseList{Definitions: make([]ListedLine, len(sites)), Uses: make([]ListedLine, len(uses))}
	byFile := map[index.ID][]*ListedLine{}
	for i, site := range sites {
		list.Definitions[i] = ListedLine{Line: site.Signature.Start, End: site.Lines.End, Kind: site.Noun(), In: site.Owner}
		byFile[site.File] = append(byFile[site.File], &list.Definitions[i])
	}
	for i, use := range uses {
		list.Uses[i] = ListedLine{Line: use.Line, Kind: use.Kind.String(), In: use.In.Name, IsNamesake: use.IsNamesake}
		byFile[use.File] = append(byFile[use.File], &list.Uses[i])
	}
	files := slices.Sorted(maps.Keys(byFile))
	guards := make([]*guard.File, len(files))
	index.InParallel(len(files), func(at int) {
		guards[at] = guard.NewFile(resolver.Files[files[at]].Path, text.NewLines(resolver.Source(files[at])), allowed...)
		mayRepeat := func(l *ListedLine) bool { return l.Line <= guards[at].All().End && guards[at].MayRepeatSecret(l.Line) }
		if slices.ContainsFunc(byFile[files[at]], mayRepeat) {
			guards[at].ScanNamesIfSmall()
		}
		for _, lines := range runsOf(byFile[files[at]]) {
			guards[at].Scan(lines)
		}
	})
	redactor := guard.NewRedactor(guards...)
	for at, file := range files {
		for _, listed := range byFile[file] {
			line, _ := redactor.Lines(guards[at], text.Range{Start: listed.Line, End: min(listed.Line, guards[at].All().End)})
			listed.Path, listed.In, listed.Text = resolver.Files[file].Path, redactor.Replace(listed.In), around(strings.TrimSpace(line), name)
		}
	}
	list.Name = redactor.Replace(name)
	return list
}

// runsOf joins lines that are close, since the guard reads around each of them anyway.
func runsOf(listed []*ListedLine) (runs []text.Range) {
	const maxGap = 16
	slices.SortFunc(listed, func(a, b *ListedLine) int { return a.Line - b.Line })
	for _, l := range listed {
		if last := len(runs) - 1; last >= 0 && l.Line <= runs[last].End+maxGap {
			runs[last].End = l.Line
		} else {
			runs = append(runs, text.Range{Start: l.Line, End: l.Line})
		}
	}
	return runs
}

// around returns a line or, if it is long, the part that has the name.
func around(line, name string) string {
	if len(line) <= maxLineBytes {
		return line
	}
	start := max(strings.Index(line, name)-maxLineBytes/3, 0)
	part := strings.ToValidUTF8(text.Clip(line[start:], maxLineBytes), "")
	if start+maxLineBytes < len(line) {
		part += "…"
	}
	if start > 0 {
		part = "…" + part
	}
	return part
}

// IsEmpty reports whether the name was found nowhere.
func (l *UseList) IsEmpty() bool { return len(l.Definitions)+len(l.Uses) == 0 }

// JSON returns the list for a program.
func (l *UseList) JSON() string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(l) // strings and numbers cannot fail
	return text.VisibleJSON(out.String())
}

// String returns a line for each definition and then for each use, which starts as grep's do.
func (l *UseList) String() string {
	var out strings.Builder
	write := func(listed ListedLine, label string) {
		if listed.In != "" {
			label += " in " + listed.In
		}
		if listed.IsNamesake {
			label += ", namesake"
		}
		out.WriteString(text.VisibleLine(fmt.Sprintf("%s:%d: [%s] %s", listed.Path, listed.Line, label, listed.Text)) + "\n")
	}
	for _, listed := range l.Definitions {
		write(listed, "definition")
	}
	for _, listed := range l.Uses {
		write(listed, listed.Kind)
	}
	return out.String()
}

// Summary counts the list in one line.
func (l *UseList) Summary() string {
	counts, files, namesakes := map[string]int{}, map[string]bool{}, 0
	for _, use := range l.Uses {
		counts[use.Kind]++
		files[use.Path] = true
		if use.IsNamesake {
			namesakes++
		}
	}
	possible := text.Number(counts[xref.Possible.String()]) + " possible"
	if namesakes > 0 {
		possible += " (" + text.Plural(namesakes, "namesake") + ")"
	}
	return fmt.Sprintf("%s, and %s in %s: %s certain, %s, %s", text.Plural(len(l.Definitions), "definition"),
		text.Plural(len(l.Uses), "use"), text.Plural(len(files), "file"),
		text.Number(counts[xref.Certain.String()]), possible, text.Plural(counts[xref.Mention.String()], "mention"))
}

// Alternatives names a few definitions as a user would ask for them, to follow an error.
func Alternatives(resolver *xref.Resolver, sites []xref.Site) string {
	var names []string
	for _, site := range sites {
		name := resolver.Files[site.File].Path + ":" + site.Name
		if site.Owner != "" {
			name = site.Owner + "." + site.Name
		}
		if len(names) < shownOfKind && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return "; try " + strings.Join(names, ", ")
}
