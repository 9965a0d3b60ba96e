package pack

import (
	"cmp"
	"fmt"
	"strings"
	"text/template"

	"ctxpan/index/text"
)

// templateData is what a user's template can print. All of it has passed the guard.
type templateData struct {
	Task, Intent, Role string
	System             string // the instructions
	Context            string // every file, as the format writes it
	Fallback           bool
	Files              []templateFile
}

type templateFile struct {
	Path, Language string
	Source         string // the knowledge source; empty for the repository
	Encoding       string // empty if it is valid UTF-8
	Relevance      float64
	Ranges         []text.Range
	Content        string // as written, with the marks between excerpts
	Fenced         string // the same in a Markdown fence that it cannot close
}

func parseTemplate(source string) (*template.Template, error) {
	if source == "" {
		return nil, nil
	}
	return template.New("pack").Parse(source)
}

// throughTemplate writes the pack with the user's template. A failure is kept for Build to return.
func (b *builder) throughTemplate(files []*excerpt, context string) string {
	data := templateData{
		Task: cmp.Or(b.task, text.Visible(b.input.Task)), Intent: string(b.input.Intent), Role: b.input.Role.Title,
		System: instructions(b.input), Context: context, Fallback: b.input.Fallback,
	}
	for _, file := range files {
		data.Files = append(data.Files, templateFile{
			text.VisibleLine(file.Path), file.Language, file.Origin, file.Encoding, file.Relevance, file.ranges(), file.guarded, fenced(fenceLanguage(file.Language), file.guarded),
		})
	}
	var out strings.Builder
	if err := b.template.Execute(&out, data); err != nil && len(files) > 0 {
		b.err = fmt.Errorf("the template failed: %w", err)
	}
	return out.String()
}
