package ui

import (
	"errors"
	"io/fs"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/selection"
	"ctxpan/index/kind"
	"ctxpan/index/text"
	"ctxpan/ui/clipboard"
	"ctxpan/ui/job"
	"ctxpan/ui/packfile"
)

// afresh searches once more before it acts, so that no pack leaves that is older than the last key or the last edit.
func (m *model) afresh(act func() tea.Cmd) tea.Cmd {
	if m.state == "" && m.failure != nil { // there is no index to search
		return act()
	}
	m.waiting = append(m.waiting, act)
	return m.search(0)
}

// deliver hands the pack as it is now to send, with a few words on what it holds.
func (m *model) deliver(send func(output, summary string) tea.Cmd) tea.Cmd {
	return m.afresh(func() tea.Cmd {
		if m.failure != nil {
			return m.warn(m.failure.Error())
		} else if m.result == nil || m.result.IsEmpty() {
			return m.warn("there is no pack yet: type a task, or pin a file with f")
		}
		p := m.result.Pack
		summary := text.Plural(len(p.Files), "file") + ", " + text.Number(p.Tokens) + " tokens"
		if len(p.Redacted) > 0 {
			summary += ", " + text.Plural(len(p.Redacted), "secret") + " redacted,"
		}
		return tea.Batch(send(m.result.Output(m.packOptions().Format, m.options.Explain), summary), m.rememberTask())
	})
}

func (m *model) copyPack() tea.Cmd {
	return m.deliver(func(output, summary string) tea.Cmd {
		return m.later(func() job.Reply {
			receipt, err := clipboard.Copy(m.ctx, output)
			return func() tea.Cmd {
				switch {
				case err != nil:
					return m.askFile("Write a file instead", err.Error()+".")
				case !receipt.Confirmed:
					return m.warn(summary + " " + receipt.String() + " · w writes a file")
				}
				return m.confirm(summary + " " + receipt.String())
			}
		})
	})
}

func (m *model) writePack() tea.Cmd {
	return m.askFile("Write the pack", "A relative path starts from "+m.engine.Dir+".")
}

func (m *model) askFile(title, advice string) tea.Cmd {
	return m.prompt(title, advice, packfile.Suggest("context", m.packOptions().Format), func(name string) tea.Cmd { return m.write(name, false) })
}

func (m *model) write(name string, mayReplace bool) tea.Cmd {
	return m.deliver(func(output, summary string) tea.Cmd {
		return m.later(func() job.Reply {
			path, err := packfile.Write(m.engine.Dir, name, output, mayReplace)
			inProject, outside := m.engine.Locate(path)
			return func() tea.Cmd {
				switch {
				case errors.Is(err, fs.ErrExist):
					return m.askOverwrite(name, func() tea.Cmd { return m.write(name, true) })
				case err != nil:
					return m.warn("cannot write the pack: " + err.Error())
				}
				if m.confirm(summary + " written to " + name); outside != nil || kind.IsPack(output) {
					return nil
				}
				// The index does not know a brief or the text of a template, which would match its own task better than any code.
				return m.change(func(s *selection.Selection) { s.Exclude(glob.Exactly(inProject)) })
			}
		})
	})
}

func (m *model) askOverwrite(name string, run func() tea.Cmd) tea.Cmd {
	return m.ask("Overwrite "+name+"?", "That file exists already.", "Overwrite it", run)
}
