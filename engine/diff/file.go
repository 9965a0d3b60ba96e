package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Status says what happened to a file.
type Status string

// The things that can happen to a file.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Renamed  Status = "renamed"
	Deleted  Status = "deleted"
	Hidden   Status = "hidden" // it is still there, but may no longer be read
)

// Context is how many unchanged lines a hunk has on each side of a change.
const Context = 3

// File is the change to one file.
type File struct {
	Path     string
	OldPath  string // if it was renamed
	Status   Status
	Language string
	Kind     kind.Kind
	Outline  *syntax.Outline // of the new version; nil if hunks need no headings
	Encoding string          // what the new text was decoded from; empty if it is valid UTF-8
	Note     string          // why it has no diff, if it should
	OldLost  bool            // nothing holds the old text, so Lines has the new one, unmarked
	ModeOnly bool            // its content is the same, and was not read

	Old, New       text.Lines
	Lines          []Line
	Added, Removed int
}

// Compare fills in the file's two versions and their difference.
func (f *File) Compare(before, after string) {
	f.Old, f.New, f.Lines = text.NewLines(before), text.NewLines(after), Lines(before, after)
	for _, line := range f.Lines {
		switch line.Op {
		case Add:
			f.Added++
		case Remove:
			f.Removed++
		}
	}
}

// FormerPath is where the file was before the change.
func (f *File) FormerPath() string { return cmp.Or(f.OldPath, f.Path) }

// Follow returns where some lines of the old version, which are in order, stand in the new one.
func (f *File) Follow(old []text.Range) []text.Range {
	switch {
	case f.OldLost || f.Status == Deleted || f.Status == Hidden:
		return nil
	case f.ModeOnly:
		return slices.Clone(old)
	}
	var now []text.Range
	for _, line := range f.Lines {
		for len(old) > 0 && old[0].End < line.Old {
			old = old[1:]
		}
		if line.Op == Keep && len(old) > 0 && old[0].Has(line.Old) {
			now = append(now, text.Range{Start: line.New, End: line.New})
		}
	}
	return text.Union(now...)
}

// HasText reports whether a reader needs more than the file's name and status.
func (f *File) HasText() bool {
	return f.Status != Deleted && (f.Added+f.Removed > 0 || f.OldLost && len(f.Lines) > 0)
}

// IsBulk reports whether the file is data, or code that nobody in the project wrote.
func (f *File) IsBulk() bool {
	return f.Kind == kind.Data || f.Kind == kind.Generated || f.Kind == kind.Vendored
}

// Hunk is a stretch of a file's lines.
type Hunk []Line

// Hunks returns the changed lines, each with up to context lines around it.
func (f *File) Hunks(context int) []Hunk {
	near := Near(f.Lines, context)
	return f.Stretches(func(at int) bool { return f.OldLost || near[at] })
}

// Near tells, for each line, whether it is within context lines of a change.
func Near(lines []Line, context int) []bool {
	near, done := make([]bool, len(lines)), 0
	for at, line := range lines {
		if line.Op == Keep {
			continue
		}
		for done = max(done, at-context); done <= min(at+context, len(lines)-1); done++ {
			near[done] = true
		}
	}
	return near
}

// Stretches returns the runs of lines whose positions are wanted.
func (f *File) Stretches(wanted func(at int) bool) []Hunk {
	var hunks []Hunk
	start := 0
	for at := range len(f.Lines) + 1 {
		if at < len(f.Lines) && wanted(at) {
			continue
		}
		if start < at {
			hunks = append(hunks, f.Lines[start:at])
		}
		start = at + 1
	}
	return hunks
}

// Ranges returns the lines of each version that the hunk covers. Either may be empty.
func (h Hunk) Ranges() (before, after text.Range) {
	first, last := h[0], h[len(h)-1]
	before, after = text.Range{Start: first.Old, End: last.Old}, text.Range{Start: first.New, End: last.New}
	switch first.Op {
	case Add:
		before.Start++
	case Remove:
		after.Start++
	}
	return before, after
}

// String writes the hunk as in a unified diff.
func (h Hunk) String() string { return h.Under("") }

// Under is String with a heading after the line numbers.
func (h Hunk) Under(heading string) string {
	if heading != "" {
		heading = " " + heading
	}
	var out strings.Builder
	before, after := h.Ranges()
	_, _ = fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@%s\n", min(before.Start, before.End), before.Len(), min(after.Start, after.End), after.Len(), heading)
	for _, line := range h {
		out.WriteByte(byte(line.Op))
		out.WriteString(line.Text)
		if !strings.HasSuffix(line.Text, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return out.String()
}

// Excerpt makes the file some lines of a text that has no other version.
func (f *File) Excerpt(content string, ranges []text.Range) {
	f.New = text.NewLines(content)
	for _, r := range ranges {
		for number := r.Start; number <= min(r.End, f.New.Count()); number++ {
			f.Lines = append(f.Lines, Line{Keep, number, number, f.New.Slice(text.Range{Start: number, End: number})})
		}
	}
}
