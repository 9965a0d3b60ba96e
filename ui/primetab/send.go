package primetab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
	"ctxpan/ui/clipboard"
	"ctxpan/ui/job"
	"ctxpan/ui/packfile"
)

// route delivers a prime's output, and answers with how that went.
type route func(ctx context.Context, output string) delivery

type delivery struct {
	receipt string
	file    string // as the user typed it, if the route was to one
	prime   *engine.Prime
	inDoubt bool // the route never says whether the output arrived
	err     error
}

func toClipboard(ctx context.Context, output string) delivery {
	receipt, err := clipboard.Copy(ctx, output)
	return delivery{receipt: receipt.String(), inDoubt: !receipt.Confirmed, err: err}
}

func toFile(typed, dir string, mayReplace bool) route {
	return func(_ context.Context, output string) delivery {
		_, err := packfile.Write(dir, typed, output, mayReplace)
		return delivery{receipt: "written to " + typed, file: typed, err: err}
	}
}

// canSend refuses an empty diff, which would only take the place of the last real one on the clipboard.
func (m *Model) canSend() bool {
	if m.prime == nil || m.isSending {
		return false
	}
	goes := func(file engine.PrimeFile) bool {
		return !slices.Contains(m.Request.LeaveOut, file.Path) && (file.Extent != pack.Pending || m.loading.Running())
	}
	if !m.prime.IsFull && !slices.ContainsFunc(m.files(), goes) {
		m.tell(m.theme.Warning, "nothing to send")
		return false
	}
	return true
}

// send makes the prime again, since the user's last choice may not have loaded, and delivers it if it is of the files that were shown.
func (m *Model) send(by route) tea.Cmd {
	if !m.canSend() {
		return nil
	}
	m.isSending = true
	m.tell(m.theme.Muted, "sending…")
	options, seen := m.Options, m.prime
	return func() tea.Msg {
		sent := m.deliver(options, seen, by)
		return job.Reply(func() tea.Cmd { return m.sent(sent) })
	}
}

func (m *Model) deliver(options Options, seen *engine.Prime, by route) delivery {
	p, err := m.engine.Prime(m.ctx, options.Request, options.Pack)
	if err != nil {
		return delivery{err: err}
	}
	if unseen := p.Unseen(seen, options.Request.LeaveOut); len(unseen) == 1 {
		return delivery{err: fmt.Errorf("not sent: %s changed since you looked. Send again, or leave it out", text.VisibleLine(unseen[0]))}
	} else if len(unseen) > 1 {
		return delivery{err: errors.New("not sent: files changed since you looked. They are shown now")}
	}
	sent := by(m.ctx, p.Output(options.Pack.Format))
	sent.prime = p
	if sent.err == nil && !sent.inDoubt {
		sent.err = p.Delivered(m.ctx)
	}
	return sent
}

func (m *Model) sent(d delivery) tea.Cmd {
	m.isSending, m.message = false, nil
	switch {
	case errors.Is(d.err, fs.ErrExist):
		m.prompt = &prompt{label: "Write to", typed: d.file, replaces: true}
		return nil
	case d.err != nil:
		m.tell(m.theme.Bad, d.err.Error())
		return tea.Batch(m.show(nil), m.Refresh())
	case d.inDoubt && m.Request.Since == "":
		m.tell(m.theme.Warning, d.receipt+" · the baseline has not moved")
		return m.Ask("Did the copy arrive?", "The terminal does not confirm a copy. Paste it to find out.", "Yes, move the baseline", func() tea.Cmd {
			m.isSending = true
			return func() tea.Msg {
				d.receipt, d.inDoubt, d.err = "copied", false, d.prime.Delivered(m.ctx)
				return job.Reply(func() tea.Cmd { return m.sent(d) })
			}
		})
	}
	m.tell(m.theme.Good, d.receipt+" · "+d.prime.Summary())
	if m.Request.Full, m.Request.Reset = false, false; d.file != "" {
		m.File = d.file
	}
	if m.Request.Since == "" { // what is on the screen was sent, and must not be sent again
		return tea.Batch(m.show(nil), m.Refresh())
	}
	return m.Refresh()
}
