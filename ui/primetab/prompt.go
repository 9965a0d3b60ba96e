package primetab

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/themes"
	"ctxpan/ui/job"
	"ctxpan/ui/packfile"
	"ctxpan/views"
)

// prompt asks for a file's name, or for a base from a list that typing narrows.
type prompt struct {
	label, typed string
	isSuggested  bool // typing takes the place of the text
	replaces     bool // the user has been told that the file exists

	choosesBase bool
	bases       []engine.Base
	views.Scroll
}

func (m *Model) askForBase() tea.Cmd {
	p := &prompt{label: "Compare with", choosesBase: true}
	m.prompt = p
	return func() tea.Msg {
		bases := m.engine.Bases(m.ctx)
		return job.Reply(func() tea.Cmd {
			p.bases = bases
			return nil
		})
	}
}

func (m *Model) askForFile() {
	if m.canSend() {
		m.prompt = &prompt{label: "Write to", typed: cmp.Or(m.File, packfile.Suggest("prime", m.Pack.Format)), isSuggested: true}
	}
}

// choices returns the bases that match what was typed, an exact name first. What was typed is one too, since git knows more names.
func (p *prompt) choices() []engine.Base {
	typed := strings.TrimSpace(p.typed)
	choices := slices.DeleteFunc(slices.Clone(p.bases), func(base engine.Base) bool {
		return !strings.Contains(strings.ToLower(base.Name+" "+base.About), strings.ToLower(typed))
	})
	if at := slices.IndexFunc(choices, func(base engine.Base) bool { return base.Name == typed }); at >= 0 {
		return slices.Concat(choices[at:at+1], choices[:at], choices[at+1:])
	}
	if typed != "" {
		choices = append(choices, engine.Base{Name: typed, About: "as a branch, tag or commit", Since: typed})
	}
	return choices
}

// The pane of bases has the prompt and an empty row above its list.
const promptRows = 2

func (m *Model) typed(msg tea.KeyMsg) tea.Cmd {
	p := m.prompt
	before, cursor := p.typed, p.Cursor
	switch runes := []rune(p.typed); {
	case key.Matches(msg, m.keys.cancel):
		m.prompt = nil
	case key.Matches(msg, m.keys.accept):
		return m.accept()
	case msg.Type == tea.KeyDown || msg.Type == tea.KeyCtrlN:
		cursor++
	case msg.Type == tea.KeyUp || msg.Type == tea.KeyCtrlP:
		cursor--
	case msg.Type == tea.KeyBackspace || msg.Type == tea.KeyCtrlH:
		p.typed = string(runes[:max(len(runes)-1, 0)])
	case msg.Type == tea.KeyCtrlU || msg.Type == tea.KeyCtrlW:
		p.typed = ""
	case msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace:
		if p.isSuggested {
			p.typed = ""
		}
		p.typed += strings.TrimRight(string(msg.Runes), "\r\n")
	}
	if p.isSuggested = false; p.typed != before {
		cursor, p.replaces = 0, false
	}
	p.Scroll = p.To(cursor, len(p.choices()), m.height-2-promptRows)
	return nil
}

func (m *Model) accept() tea.Cmd {
	p := m.prompt
	if strings.TrimSpace(p.typed) == "" && len(p.bases) == 0 {
		return nil
	}
	if m.prompt = nil; !p.choosesBase {
		name := strings.TrimSpace(p.typed)
		return m.send(toFile(name, m.engine.Dir, p.replaces || name == m.File))
	}
	choices := p.choices()
	base := choices[min(p.Cursor, len(choices)-1)]
	if base.Full { // the picture is for the same reader
		base.Baseline = m.Request.Baseline
	}
	m.Request.Baseline, m.Request.Since, m.Request.Full, m.Request.Reset = base.Baseline, base.Since, base.Full, false
	m.failure = nil
	return tea.Batch(m.show(nil), m.Refresh())
}

func (p *prompt) line(t *themes.Theme, width int) views.Line {
	label := views.Line{views.S(t.Accent, " "+p.label+" › ")}
	typed := views.Line{views.S(t.Strong, p.typed), views.S(t.Tab, " ")}
	if p.isSuggested {
		typed = views.Line{views.S(t.Tab, p.typed)}
	}
	if p.replaces {
		typed = append(typed, views.S(t.Warning, " exists: enter replaces it"))
	}
	return append(label, typed.Skip(label.Width()+typed.Width()-width)...).Clip(width)
}

func (m *Model) basePane() views.Pane {
	t, p, width := m.theme, m.prompt, m.width-2
	choices, names := p.choices(), 0
	for _, base := range choices {
		names = max(names, views.Line{views.S(nil, base.Name)}.Width())
	}
	rows := []views.Line{p.line(t, width), nil}
	for at := p.Top; at < len(choices) && len(rows) < m.height; at++ {
		name := views.Line{views.S(t.Text, " "+choices[at].Name)}.Fit(min(names+1, width/2))
		rows = append(rows, views.Row(t, append(name, views.S(t.Muted, "  "+choices[at].About)), width, at == p.Cursor, true))
	}
	return views.Pane{Title: views.Title(t, "Baseline", true), Focused: true, Rows: rows, Top: p.Top, Total: len(choices) + promptRows}
}
