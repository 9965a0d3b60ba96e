package links

import (
	"path"
	"strings"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// source is a file that has been read.
type source struct {
	text.Lines
	id       index.ID
	path     string
	language string
	kind     kind.Kind
}

func (l *Linker) source(id index.ID) *source { return l.read([]index.ID{id})[0] }

// read returns files in the order given. It reads the new ones on all cores.
func (l *Linker) read(files []index.ID) []*source {
	sources := make([]*source, len(files))
	var unread []int
	for at, id := range files {
		sources[at] = l.sources[id]
		if sources[at] == nil {
			unread = append(unread, at)
		}
	}
	if unread == nil {
		return sources
	}
	index.InParallel(len(unread), func(i int) {
		id := files[unread[i]]
		file := &l.Files[id]
		sources[unread[i]] = &source{text.NewLines(l.Source(id)), id, file.Path, file.Language, file.Kind}
	})
	for _, at := range unread {
		l.sources[files[at]] = sources[at]
	}
	return sources
}

var templateExtensions = text.Set(".html .htm .erb .haml .slim .jinja .jinja2 .j2 .twig .ejs .hbs .pug .njk .heex .eex .cshtml .razor .jsp .tmpl .gohtml .templ .liquid")

// isCode reports whether a string in a file is something that the program uses, and not a part of a document or of data.
func (s *source) isCode() bool {
	if templateExtensions[path.Ext(s.path)] {
		return s.kind != kind.Docs
	}
	return lang.Named(s.language).Category == lang.Code
}

// lineAt returns the number of the line that holds a byte.
func (s *source) lineAt(offset int) int {
	low, high := 1, s.Count()
	for low < high {
		if middle := (low + high + 1) / 2; s.Offset(middle) <= offset {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

// block returns a line and the lines below it that are indented further, with the bracket or "end" that closes them.
func (s *source) block(line int) text.Range {
	indent, end := indentation(s.Line(line)), line
	for next := line + 1; next <= s.Count(); next++ {
		content := strings.TrimSpace(s.Line(next))
		if content == "" {
			continue
		}
		if indentation(s.Line(next)) <= indent {
			if content == "end" || strings.IndexByte(")]}", content[0]) >= 0 && end > line {
				end = next
			}
			break
		}
		end = next
	}
	return text.Range{Start: line, End: end}
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return hasAnyPrefix(line, "//", "/*", "* ", "-- ", "<!--") || strings.HasPrefix(line, "#") && !hasAnyPrefix(line, "#[", "#{")
}
