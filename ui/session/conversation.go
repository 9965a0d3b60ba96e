package session

import (
	"cmp"
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

// packMode says what the next pack is.
type packMode int

const (
	fresh packMode = iota
	followUp
	// After a copy the pack stays whole until a file or the task changes. Until then the user may only
	// be correcting a copy that was never pasted, and a follow-up to that would be useless.
	followUpOnChange
)

// Conversation is what the model has been sent, by packs and by primes.
type Conversation struct {
	Baseline string // empty until something has been sent
	Holding  prime.Holding
	Packs    int // how many this run has delivered

	session      *Session
	mode         packMode
	named        string // the baseline that the user asked for, if any
	next         string // the baseline that a fresh pack starts
	earlier      string // the last run's, which the user may go on with
	receiptState string // of the work tree when anything was last sent
	sentTask     string
	sentStates   []string // of the work tree, before and after the last pack, which may have been written into it
}

func newConversation(s *Session, named string) *Conversation {
	c := &Conversation{session: s, named: named, Baseline: named, next: cmp.Or(named, newBaselineName())}
	if named != "" {
		c.mode = followUp
	}
	return c
}

// start reads the baseline that the user named, or else finds the last run's.
func (c *Conversation) start() tea.Cmd {
	s := c.session
	return s.Later(func() job.Reply {
		name := c.named
		if name == "" {
			name = latestConversation(s.Engine.Root)
		}
		var holding prime.Holding
		if name != "" {
			holding, _ = s.Engine.Holding(s.Ctx, name) // one that cannot be read is not offered
		}
		return keys.Do(func() {
			if c.Packs == 0 {
				c.earlier, c.Holding = name, holding
			}
		})
	})
}

func (c *Conversation) isFollowUp() bool {
	s := c.session
	hasChanged := !slices.Contains(c.sentStates, s.State) || s.Chosen.Task != c.sentTask
	return s.Defaults.Template == "" && (c.mode == followUp || c.mode == followUpOnChange && hasChanged)
}

// Reader says whom the next pack is for.
func (c *Conversation) Reader() prime.Reader {
	switch {
	case c.session.Options().Format.Is(pack.Brief): // it shortens what it quotes, so its lines cannot be recorded
		return prime.Reader{}
	case c.isFollowUp():
		return prime.Reader{Baseline: c.Baseline}
	}
	return prime.Reader{Baseline: c.next, Fresh: true}
}

// Record runs deliver, which moves a baseline, and makes that baseline the conversation's. Then, even if that failed, it runs done.
func (c *Conversation) Record(baseline string, isPack bool, deliver func(context.Context) error, done func() tea.Cmd) tea.Cmd {
	s, task, before := c.session, c.session.Chosen.Task, c.session.State
	return s.Later(func() job.Reply {
		if err := deliver(s.Ctx); err != nil {
			return func() tea.Cmd { return tea.Batch(done(), s.Warn("it was sent, but cannot be recorded: "+err.Error())) }
		}
		// Without these the row is blank and the next pack a follow-up. The next search reports the cause.
		holding, _ := s.Engine.Holding(s.Ctx, baseline)
		after, _ := s.Engine.State(s.Ctx)
		return func() tea.Cmd {
			c.receiptState = after
			if baseline == "" { // the default one serves primes alone
				return done()
			}
			c.Baseline, c.Holding, c.mode = baseline, holding, followUp
			if isPack {
				c.Packs++
				c.mode, c.sentStates, c.sentTask = followUpOnChange, []string{before, after}, task
			}
			c.next = cmp.Or(c.named, newBaselineName())
			return tea.Batch(done(), s.search(0))
		}
	})
}

// expireReceipt takes down the message about the last delivery once files have changed, as its count would be taken for the next one's.
func (c *Conversation) expireReceipt() {
	if s := c.session; c.receiptState != "" && c.receiptState != s.State && !s.HasUnfinished() {
		s.Message, c.receiptState = nil, ""
	}
}

// SwitchKey chooses between a follow-up and a fresh pack.
func (c *Conversation) SwitchKey() keys.Binding {
	return keys.On("Y", "", "a follow-up, or a fresh pack", func() tea.Cmd {
		switch s := c.session; {
		case c.Holding.Turns == 0:
			return s.Say("nothing has been sent yet, so the pack stands alone")
		case s.Defaults.Template != "" || s.Options().Format.Is(pack.Brief):
			return s.Say("a template or a brief cannot be a follow-up")
		case c.isFollowUp():
			c.mode = fresh
		case c.Baseline == "":
			c.Baseline, c.mode = c.earlier, followUp
		default:
			c.mode = followUp
		}
		return c.session.search(0)
	})
}

// NewKey starts a new conversation.
func (c *Conversation) NewKey() keys.Binding {
	return keys.On("ctrl+t", "", "start a new conversation", func() tea.Cmd {
		c.session.Say("a new conversation: the next pack stands alone")
		return c.Restart()
	})
}

// Restart makes the next pack the first of a conversation.
func (c *Conversation) Restart() tea.Cmd {
	c.Baseline, c.Holding, c.mode = "", prime.Holding{}, fresh
	return c.session.search(0)
}

// Line draws the row of the conversation, or nothing while there is none.
func (c *Conversation) Line(isAboutPack bool, width int) views.Line {
	s := c.session
	if c.Holding.Turns == 0 {
		return nil
	}
	row := views.Conversation{Holding: c.Holding, IsEarlier: c.Baseline == ""}
	if isAboutPack && s.Result != nil {
		row.Pack = s.Result.Pack
	}
	return row.Line(s.Theme, width)
}
