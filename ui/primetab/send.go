package primetab

import (
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/ui/job"
	"ctxpan/ui/shell"
)

// checkSeen refuses a prime that holds changes which the user was not shown.
func checkSeen(p, seen *prime.Result, leftOut []string) error {
	switch unseen := p.Unseen(seen, leftOut); len(unseen) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("not sent: %s changed since you looked. Send again, or leave it out", unseen[0])
	}
	return errors.New("not sent: files changed since you looked. They are shown now")
}

// hasContent is false for an empty diff, which would only take the place of the last real one on the clipboard.
func (t *Tab) hasContent() bool {
	willBeSent := func(file prime.File) bool {
		mayFit := file.Extent != pack.Pending || t.loading.Running()
		return mayFit && !slices.Contains(t.options.Request.LeaveOut, file.Path)
	}
	return t.prime != nil && (t.prime.IsFull || slices.ContainsFunc(t.list.files, willBeSent))
}

func (t *Tab) fileRequest() shell.FileRequest {
	return shell.FileRequest{What: "prime", Stem: "prime", Format: t.options.Pack.Format, Own: t.options.File, Write: t.send}
}

func (t *Tab) askFile() tea.Cmd {
	if !t.hasContent() {
		return t.Warn("nothing to send")
	}
	return t.AskFile(t.fileRequest())
}

// send makes the prime again, since the user's last choice may not have loaded, and delivers it if it is of the files that were shown.
func (t *Tab) send(to shell.Destination) tea.Cmd {
	if t.isSending {
		return nil
	}
	if !t.hasContent() {
		return t.Warn("nothing to send")
	}
	t.isSending = true
	t.Say("sending…")
	options, seen := t.options, t.prime
	return t.Later(func() job.Reply {
		p, err := t.Engine.Prime(t.Ctx, options.Request, options.Pack)
		if err == nil {
			err = checkSeen(p, seen, options.Request.LeaveOut)
		}
		var receipt shell.Receipt
		if err == nil {
			receipt, err = to.Send(t.Ctx, p.Output(options.Pack.Format))
		}
		return func() tea.Cmd {
			t.isSending, t.Message = false, nil
			if err != nil {
				return tea.Batch(t.Failed(err, t.fileRequest()), t.reload())
			}
			if to.Name != "" {
				t.options.File = to.Name
			}
			return t.sent(p, receipt, options.Request)
		}
	})
}

// sent moves the baseline, if the prime has one, once the reader is known to have the text.
func (t *Tab) sent(p *prime.Result, receipt shell.Receipt, request prime.Request) tea.Cmd {
	if request.Since != "" {
		return t.Say(receipt.Words + " · " + p.Summary())
	}
	if !receipt.IsConfirmed {
		t.Warn(receipt.Words + " · the baseline has not moved")
		receipt.Words = "copied"
	}
	return t.IfArrived(receipt, func() tea.Cmd {
		t.prime = nil // it must not be sent again
		t.list.show(nil)
		t.loading.Stop()
		return t.Conversation.Record(request.Baseline, false, p.Delivered, func() tea.Cmd {
			t.Confirm(receipt.Words + " · " + p.Summary())
			t.options.Request.Full, t.options.Request.Reset = false, false
			return t.reload()
		})
	})
}
