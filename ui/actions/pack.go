// Package actions holds the keys that work alike in the Retrieve and Pack tabs.
package actions

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index/kind"
	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
)

// Pack shapes and delivers the pack.
type Pack struct{ *session.Session }

// CopyKey is apart from Keys, since the footer always shows it.
func (p Pack) CopyKey() keys.Binding {
	return keys.On("y", "copy", "copy it", keys.With(p.deliver, shell.Destination{}))
}

// Keys returns the bindings.
func (p Pack) Keys() []keys.Binding {
	return slices.Concat(
		[]keys.Binding{keys.On("w", "write", "write it to a file", func() tea.Cmd { return p.AskFile(p.fileRequest()) })},
		p.BudgetKeys(p.budget(), p.setBudget),
		[]keys.Binding{
			keys.On("F", "format", "choose the format", p.chooseFormat),
			keys.On("B", "", "context only, or all sections", p.toggleBare),
			keys.On("S", "", "add the changes since a branch or commit", p.askDiff),
			p.Conversation.SwitchKey(),
		})
}

func (p Pack) budget() int {
	if p.Chosen.Window > 0 && p.Result != nil {
		return p.Result.Pack.Budget
	}
	return p.Options().Budget
}

func (p Pack) setBudget(budget int) tea.Cmd {
	return p.Change(func(c *selection.Selection) { c.Budget, c.Window = budget, 0 })
}

func (p Pack) chooseFormat() tea.Cmd {
	formats := pack.InApp.Formats()
	return choose(p.Session, "Format", formats, string(p.Options().Format), func(c *selection.Selection, name string) { c.Format = pack.Format(name) })
}

func (p Pack) askDiff() tea.Cmd {
	var none []prime.Base
	if p.Chosen.Diff != "" {
		none = []prime.Base{{Name: "nothing", About: "pack no changes"}}
	}
	return p.AskBase("Add the changes since", func(bases []prime.Base) []prime.Base {
		return append(none, slices.DeleteFunc(bases, func(base prime.Base) bool { return base.Since == "" })...)
	}, func(base prime.Base) tea.Cmd {
		return p.Change(func(c *selection.Selection) { c.Diff = base.Since })
	})
}

func (p Pack) toggleBare() tea.Cmd {
	return p.Change(func(c *selection.Selection) { c.Bare = !c.Bare })
}

func (p Pack) fileRequest() shell.FileRequest {
	return shell.FileRequest{What: "pack", Stem: "context", Format: p.Options().Format, Write: p.deliver}
}

func (p Pack) deliver(to shell.Destination) tea.Cmd {
	return p.AfterSearch(func() tea.Cmd {
		if p.Failure != nil {
			return p.Warn(p.Failure.Error())
		}
		if p.Result == nil || p.Result.IsEmpty() {
			return p.Warn("there is no pack yet: type a task, or pin a file with f")
		}
		return tea.Batch(p.send(p.Result, to), p.RememberTask())
	})
}

func (p Pack) send(result *retrieve.Result, to shell.Destination) tea.Cmd {
	output, baseline := result.Output(p.Options().Format, p.Explain), p.Reader.Baseline
	return p.Later(func() job.Reply {
		receipt, err := to.Send(p.Ctx, output)
		if err != nil {
			return func() tea.Cmd { return p.Failed(err, p.fileRequest()) }
		}
		exclude := p.excludeOutput(to, output)
		return func() tea.Cmd {
			if !receipt.IsConfirmed {
				p.Warn(summary(result.Pack) + " " + receipt.Words + " · w writes a file")
				receipt.Words = "copied"
			}
			return p.IfArrived(receipt, func() tea.Cmd {
				p.Confirm(summary(result.Pack) + " " + receipt.Words)
				return p.Conversation.Record(baseline, true, result.Delivered, keys.With(p.Change, exclude))
			})
		}
	})
}

// excludeOutput returns the edit that keeps a written file out of later packs, where it would match its own task best.
// The index passes over most packs by their opening, but not over a brief or the text of a template.
func (p Pack) excludeOutput(to shell.Destination, output string) func(*selection.Selection) {
	if to.Path != "" && !kind.IsPack(output) {
		if inProject, err := p.Engine.Locate(to.Path); err == nil {
			return func(c *selection.Selection) { c.Exclude(glob.Exactly(inProject)) }
		}
	}
	return func(*selection.Selection) {}
}

func summary(p *pack.Pack) string {
	words := text.Plural(len(p.Files), "file") + ", " + text.Number(p.Tokens) + " tokens"
	if p.FollowUp != nil {
		words = "a follow-up of " + words
	}
	if len(p.Redacted) > 0 {
		words += ", " + text.Plural(len(p.Redacted), "secret") + " redacted,"
	}
	return words
}

// choose offers values for one field of the selection.
func choose(s *session.Session, title string, values []string, current string, set func(*selection.Selection, string)) tea.Cmd {
	choices := make([]dialog.Choice, len(values))
	for i, value := range values {
		choices[i] = dialog.Choice{Label: value, Run: keys.With(s.Change, func(c *selection.Selection) { set(c, value) })}
		if value == current {
			choices[i].Note = "now"
		}
	}
	return s.Open(dialog.Menu(title, choices, max(slices.Index(values, current), 0)))
}
