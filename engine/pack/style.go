package pack

import (
	"strconv"
	"strings"

	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// style writes the parts of a pack so that no text can end the part that it is in.
type style interface {
	section(name, content string) string
	context(fallback bool) (opening, closing string)
	file(f *excerpt, body string) string
	// list frames lines of our own words and of paths.
	list(name, body string) string
}

const fallbackLabel = "nothing matched the task, so these are the files with uncommitted changes"

func joinLines(numbers []int) string {
	written := make([]string, len(numbers))
	for i, number := range numbers {
		written[i] = strconv.Itoa(number)
	}
	return strings.Join(written, ",")
}

type xmlStyle struct{}

// Only these are escaped: the tags are delimiters for a model, which reads code best as it is written.
var (
	fileBoundary    = text.Pattern(`(?i)<(/\s*(?:file|context)\s*(?:>|$)|file\s+path\s*=)`)
	sectionBoundary = text.Pattern(`(?i)<(/?\s*(?:file|context|system|user)(?:\s*>|\s+path\s*=))`)
	attribute       = strings.NewReplacer(`"`, "&quot;", "<", "&lt;", ">", "&gt;")
)

func (xmlStyle) section(name, content string) string {
	return "<" + name + ">\n" + sectionBoundary().ReplaceAllString(text.Visible(content), "&lt;$1") + "\n</" + name + ">\n"
}

func (xmlStyle) context(fallback bool) (opening, closing string) {
	if fallback {
		return `<context fallback="` + fallbackLabel + "\">\n", "</context>\n"
	}
	return "<context>\n", "</context>\n"
}

func (xmlStyle) file(f *excerpt, body string) string {
	tag := `<file path="` + attribute.Replace(text.VisibleLine(f.Path)) + `"`
	if f.Origin != "" {
		tag += ` source="` + attribute.Replace(text.VisibleLine(f.Origin)) + `"`
	}
	if f.Encoding != "" {
		tag += ` encoding="` + f.Encoding + `"`
	}
	if f.flagged != nil {
		tag += ` instruction-like-lines="` + joinLines(f.flagged) + `"`
	}
	if escaped := fileBoundary().ReplaceAllString(body, "&lt;$1"); escaped != body {
		tag, body = tag+` escaped="&lt; before file and context tags"`, escaped
	}
	return tag + ">\n" + body + "</file>\n"
}

func (xmlStyle) list(name, body string) string {
	return "<" + name + ">\n" + strings.ReplaceAll(body, "<", "&lt;") + "</" + name + ">\n"
}

type markdownStyle struct{}

func (markdownStyle) section(name, content string) string {
	content = text.Visible(content) + "\n"
	if strings.HasPrefix(content, "#") || strings.Contains(content, "\n#") || strings.Contains(content, "```") {
		content = fenced("text", content) // or its headings would pass for ours
	}
	if name == "user" {
		return "# USER\n\n" + content
	}
	return "# " + strings.ToUpper(name) + "\n\n" + content + "\n"
}

func (markdownStyle) context(fallback bool) (opening, closing string) {
	if fallback {
		return "# CONTEXT\n\nFallback: " + fallbackLabel + ".\n\n", ""
	}
	return "# CONTEXT\n\n", ""
}

func (markdownStyle) file(f *excerpt, body string) string {
	heading := "## " + text.VisibleLine(f.Path)
	if f.Origin != "" {
		heading += " (source: " + text.VisibleLine(f.Origin) + ")"
	}
	if f.Encoding != "" {
		heading += " (encoding: " + f.Encoding + ")"
	}
	if f.flagged != nil {
		heading += " (instruction-like lines: " + joinLines(f.flagged) + ")"
	}
	return heading + "\n\n" + fenced(fenceLanguage(f.Language), body) + "\n"
}

func (markdownStyle) list(name, body string) string {
	return "## " + strings.ToUpper(name) + "\n\n" + fenced("text", body) + "\n"
}

func fenceLanguage(language string) string {
	if language == diffLanguage {
		return language
	}
	return lang.Named(language).Fence()
}

// fenced puts content in a fence that is longer than any run of backticks in it.
func fenced(language, content string) string {
	longest, run := 2, 0
	for i := range len(content) {
		run++
		if content[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + content + fence + "\n"
}

// framed is a style whose context has lists before and after the files.
type framed struct {
	style
	before, after string
}

func (f framed) context(fallback bool) (opening, closing string) {
	opening, closing = f.style.context(fallback)
	return opening + f.before, f.after + closing
}

// list writes a section whose lines hold only ctxpan's own words and paths, and no file's text, or nothing if there are none.
func list(s style, name string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return s.list(name, strings.Join(lines, "\n")+"\n")
}
