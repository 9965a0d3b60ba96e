package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"ctxpan/index/text"
)

// Section is the part of a brief that a note belongs in.
type Section string

// The sections.
const (
	MustKnow Section = "must_know"
	Risks    Section = "risks"
	Frozen   Section = "frozen"
	Commands Section = "commands"
)

// Author is who wrote a note, if it says.
type Author string

// The authors.
const (
	User Author = "USER"
	Auto Author = "AUTO"
)

// Note is a list item, a table row or a paragraph, with any code block under it.
type Note struct {
	File      *File
	Lines     text.Range
	Headings  []int // the lines of those above it, outermost first
	Section   Section
	Author    Author
	Date      time.Time
	Globs     []string // the files that its front matter says it applies to
	Subjects  int      // how many of the task's subject words it has
	Relevance float64  // from 0 to 1, whoever wrote it and whenever
	Score     float64

	isOnTopic bool // its file's name or title has a subject word of the task
}

// Text is the note as it is written.
func (n *Note) Text() string { return n.File.Slice(n.Lines) }

// Context is the text of the headings above the note.
func (n *Note) Context() string {
	var headings strings.Builder
	for _, line := range n.Headings {
		headings.WriteString(n.File.Line(line) + "\n")
	}
	return headings.String()
}

var (
	retiredStatus = text.Pattern(`(?im)^[\s#*|-]*status[\s:*|]*(?:superseded|deprecated|rejected|obsolete)`)
	listItem      = text.Pattern(`^ ?(?:[-*+]|\d+[.)])[\t\pZ]|^\||^\[(?:USER|AUTO)\]`)
	checkTarget   = text.Pattern(`^(?:test|lint|check|build):|^\s+"(?:test|lint|check|typecheck|build)":\s*"[^^~\d]`)
)

// How far into a decision record its status may stand.
const statusBytes = 600

// IsRecord reports whether the whole file is about one decision.
func (f *File) IsRecord() bool {
	return f.Kind == Decision && !hasAny(strings.ToLower(path.Base(f.Path)), "decisions.", "adrs.", "readme.", "index.")
}

func (f *File) notes() (notes []Note) {
	if f.Kind == Build {
		return f.checkTargets()
	}
	if f.IsRecord() && retiredStatus().MatchString(text.Clip(f.Text, statusBytes)) {
		return nil
	}
	next, start := f.frontMatter()
	fenced := false   // inside a code block
	isInNote := false // the last note goes on, unless a list item starts
	for number := start; number <= f.Count(); number++ {
		line := f.Line(number)
		trimmed := strings.TrimSpace(line)
		isFence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		last := len(notes) - 1
		switch level := headingLevel(line); {
		case fenced || isFence && last >= 0 && notes[last].Lines.End >= number-2 && slices.Equal(notes[last].Headings, next.Headings):
			notes[last].Lines.End = number
		case level > 0:
			next.Headings = slices.DeleteFunc(slices.Clone(next.Headings), func(above int) bool { return headingLevel(f.Line(above)) >= level })
			next.Headings, isInNote = append(next.Headings, number), false
		case strings.Trim(trimmed, "-|:=* ") == "" || strings.HasPrefix(trimmed, "<!--") && strings.HasSuffix(trimmed, "-->"):
			if isInNote && strings.HasPrefix(trimmed, "|") { // the row above named a table's columns
				notes = notes[:last]
			}
			isInNote = false
		case isInNote && !listItem().MatchString(line):
			notes[last].Lines.End = number
		default:
			next.Lines, isInNote = text.Range{Start: number, End: number}, true
			notes = append(notes, next)
		}
		fenced = fenced != isFence
	}
	for i := range notes {
		notes[i].classify()
	}
	return notes
}

func headingLevel(line string) int {
	rest := strings.TrimLeft(line, "#")
	if first, _ := utf8.DecodeRuneInString(rest); !unicode.IsSpace(first) {
		return 0
	}
	return len(line) - len(rest)
}

// frontMatter returns what all of the file's notes share, and the line where they start.
func (f *File) frontMatter() (shared Note, start int) {
	shared = Note{File: f, Date: f.Date}
	if f.Count() == 0 || f.Line(1) != "---" {
		return shared, 1
	}
	key := ""
	for number := 2; number <= f.Count(); number++ {
		value := strings.TrimSpace(f.Line(number))
		if value == "---" {
			return shared, number + 1
		}
		if before, after, isKey := strings.Cut(value, ":"); isKey {
			key, value = before, strings.TrimSpace(after)
		}
		switch key {
		case "description":
			shared.Headings = []int{number}
		case "type": // Claude Code's word for what the user told it
			if value == "user" || value == "feedback" {
				shared.Author = User
			}
		case "paths", "globs", "applyTo":
			shared.Globs = append(shared.Globs, pathsIn(value)...)
		}
	}
	return Note{File: f, Date: f.Date}, 1
}

// checkTargets returns the targets and scripts that test or build a project.
func (f *File) checkTargets() (notes []Note) {
	for number := 1; number <= f.Count(); number++ {
		if checkTarget().MatchString(f.Line(number)) {
			lines := text.Range{Start: number, End: number}
			for f.Path == "Makefile" && lines.End < f.Count() && lines.Len() < 4 && strings.HasPrefix(f.Line(lines.End+1), "\t") {
				lines.End++
			}
			notes = append(notes, Note{File: f, Lines: lines, Section: Commands})
		}
	}
	return notes
}

func (n *Note) classify() {
	content, context := n.Text(), n.Context()
	for _, written := range []string{context, content} {
		if strings.Contains(written, "[USER]") {
			n.Author = User
		} else if strings.Contains(written, "[AUTO]") {
			n.Author = Auto
		}
		n.Date = cmp.Or(dateIn(written), n.Date)
	}
	content, context = strings.ToLower(content), strings.ToLower(context)
	switch {
	case n.File.Kind == Freeze || hasAny(context, "frozen", "do not edit", "do not modify", "do not touch", "off limits") || hasAny(content, "frozen:", "[frozen]", " is frozen", " are frozen"):
		n.Section = Frozen
	case n.File.Kind == Pitfall || hasAny(context, "pitfall", "gotcha", "risk", "known issue", "warning", "caveat", "lesson") || hasAny(content, "pitfall", "gotcha", "warning:", "risk:", "caution", "beware", "careful"):
		n.Section = Risks
	case hasAny(content, "```sh", "```bash", "```console", "```zsh") || hasAny(context, "command") || hasAny(content, "run `", "run: `", "with `make ", "with `npm "):
		n.Section = Commands
	default:
		n.Section = MustKnow
	}
}

func hasAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// pathsIn returns the words of s that may be paths or globs.
func pathsIn(s string) (paths []string) {
	braces := 0
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool {
		switch r {
		case '{':
			braces++
		case '}':
			braces--
		}
		return r == ',' && braces <= 0 || strings.ContainsRune(" \t\n`'\"()[]|;:", r)
	}) {
		word = strings.TrimPrefix(strings.TrimRight(word, ".!?"), "./")
		if strings.ContainsAny(word, "/.") && strings.Trim(word, "/.") != "" {
			paths = append(paths, word)
		}
	}
	return paths
}
