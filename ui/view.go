package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"ctxpan/index/text"
	"ctxpan/themes"
	"ctxpan/views"
)

// The spinner shows after this many ticks, so that quick answers do not blink.
const quietSpins = 3

// View returns exactly as many rows and columns as the terminal has.
func (m *model) View() string {
	if m.width <= 0 || m.height <= 0 {
		return ""
	}
	t, body := m.theme, m.body()
	screen := views.Rows([]views.Line{m.header()}, m.width, 1)
	switch {
	case m.help != nil:
		lines := m.helpLines()
		page := views.Pane{Title: views.Title(t, "Keys", true), Focused: true, Rows: lines[min(m.help.Top, len(lines)):], Top: m.help.Top, Total: len(lines)}
		screen = append(screen, page.Render(t, body.width, body.height+1)...)
	case m.tab == PrimeTab:
		screen = append(screen, m.prime.View()...)
	default:
		screen = slices.Concat(screen, views.Rows([]views.Line{m.taskLine()}, m.width, 1), m.bodyView())
	}
	if m.dialog != nil {
		box, place := m.dialogView()
		screen = views.Overlay(views.Dim(t, screen), box, place.x, place.y)
	}
	screen = append(screen, views.Rows(m.footer(), m.width, footerRows)...)
	return strings.Join(screen[:m.height], "\n")
}

func (m *model) header() views.Line {
	t := m.theme
	tabs, _ := views.Tabs(t, tabNames(), int(m.tab))
	var facts views.Line
	add := func(style themes.Style, fact string) {
		if fact != "" && tabs.Width()+facts.Width()+len(fact)+4 < m.width {
			if facts != nil {
				facts = append(facts, views.S(t.Muted, " · "))
			}
			facts = append(facts, views.S(style, fact))
		}
	}
	if shared := m.shared.Summary(); shared != "" {
		add(t.Pin, "agents: "+shared)
	}
	add(t.Key, m.name)
	if m.chosen.Diff != "" {
		add(t.Key, "changes since "+m.chosen.Diff)
	}
	add(t.Text, filepath.Base(m.engine.Root))
	add(t.Muted, m.project.Branch)
	if m.state != "" {
		add(t.Muted, text.Plural(m.project.Files, "file"))
	}
	return views.Spread(tabs, append(facts, views.Gap(1)), m.width)
}

func (m *model) taskLine() views.Line {
	t, input := m.theme, m.task.input
	prompt, cursor, placeholder := views.S(t.Muted, " ❯ "), -1, "Press i to type a task"
	if m.focus == taskPane && m.dialog == nil {
		prompt.Style, cursor, placeholder = t.Accent, input.Position(), "Describe the task, or paste an issue"
	}
	if m.spins > quietSpins {
		prompt.Text = " " + m.spinner.View() + " "
	}
	var about views.Line
	if m.result != nil && m.width >= 60 {
		about = views.Line{views.S(t.Key, "  "+string(m.result.Intent.Name)), views.S(t.Muted, fmt.Sprintf(" %.1f · %s ", m.result.Intent.Confidence, m.result.Role))}
	}
	var more views.Line
	if overflow := m.task.overflow(); overflow != "" {
		more = views.Line{views.S(t.Pin, " "+overflow)}
	}
	typed := views.Input(t, input.Value(), cursor, placeholder, m.width-4-about.Width()-more.Width())
	return views.Spread(slices.Concat(views.Line{prompt}, typed, more), about, m.width)
}

func (m *model) footer() []views.Line {
	t := m.theme
	hints := func(actions []action) (bindings []key.Binding) {
		for _, a := range actions {
			if a.hint != "" {
				bindings = append(bindings, key.NewBinding(key.WithHelp(a.Help().Key, a.hint)))
			}
		}
		return bindings
	}
	actions, last := m.keys()
	bindings := hints(actions)
	if m.tab == PrimeTab && m.help == nil && m.dialog == nil {
		bindings = m.prime.Hints()
	}
	keys, gauge, message := views.Hints(t, bindings, hints(last), m.width), views.Line{views.Gap(1)}, m.message
	cells := min(max(m.width/8, 4), 24)
	if done := m.indexing.Load(); done != nil && done.done < done.total && m.isBusy() {
		gauge = slices.Concat(gauge, views.Progress(t, t.Warning, done.done, done.total, cells),
			views.Line{views.S(t.Text, " indexing "+text.Number(done.done)+" / "+text.Plural(done.total, "file"))})
	} else if m.tab == PrimeTab {
		gauge = m.prime.Status(m.width)
	} else if m.result != nil {
		gauge = append(gauge, views.Gauge(t, m.result, cells)...)
	}
	if gauge.Width()+message.Width()+3 > m.width && message != nil { // a message is never cut for the sake of the keys
		if rows := views.Wrap(message[0].Style, message.Text(), m.width-2); len(rows) > 1 {
			return []views.Line{append(views.Line{views.Gap(1)}, rows[0]...), append(views.Line{views.Gap(1)}, rows[1]...)}
		}
		return []views.Line{gauge, append(views.Line{views.Gap(1)}, message...)}
	}
	if message == nil && m.tab != PrimeTab {
		message = m.cautions(m.width - gauge.Width() - 3)
	}
	if message != nil {
		gauge = views.Spread(gauge, append(slices.Clip(message), views.Gap(1)), m.width)
	}
	return []views.Line{gauge, keys}
}

// cautions is what the user should know of the pack before it leaves.
func (m *model) cautions(room int) views.Line {
	if m.result == nil {
		return nil
	}
	p := m.result.Pack
	var parts []string
	if len(p.Redacted) > 0 {
		parts = append(parts, text.Plural(len(p.Redacted), "secret")+" redacted")
	}
	if len(p.Flagged) > 0 {
		parts = append(parts, text.Plural(len(p.Flagged), "line")+" flagged")
	}
	if len(p.Notes) > 0 {
		parts = append(parts, text.Plural(len(p.Notes), "file")+" cut short")
	}
	if parts == nil {
		return nil
	}
	const pointer = " · see Pack"
	caution := "! " + strings.Join(parts, " · ")
	if m.tab != PackTab && len(caution+pointer) <= room {
		caution += pointer
	}
	return views.Line{views.S(m.theme.Warning, caution)}.Clip(max(room, 12))
}
