package primetab

import (
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/prime"
)

func (t *Tab) askBase() tea.Cmd {
	conversation := t.Conversation.Baseline
	return t.AskBase("Compare with", func(bases []prime.Base) []prime.Base {
		if conversation == "" {
			return bases
		}
		return append([]prime.Base{{Name: "this conversation", About: "what the model was last sent", Baseline: conversation}}, bases...)
	}, t.setBase)
}

func (t *Tab) setBase(base prime.Base) tea.Cmd {
	request := &t.options.Request
	if !base.Full { // an overview is for the same reader
		request.Baseline = base.Baseline
	}
	request.Since, request.Full, request.Reset = base.Since, base.Full, false
	return t.reload()
}

// followConversation starts from the conversation's baseline after each pack, and from the default one when it ends.
func (t *Tab) followConversation() tea.Cmd {
	c := t.Conversation
	if c.Baseline == t.conversation && c.Packs == t.packs {
		return nil
	}
	t.conversation, t.packs = c.Baseline, c.Packs
	return t.setBase(prime.Base{Baseline: c.Baseline})
}
