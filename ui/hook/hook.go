// Package hook answers Claude Code's hook events. Whatever goes wrong, it says nothing, and the prompt goes on.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ctxpan/cache"
	"ctxpan/engine"
	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/task"
	"ctxpan/engine/transcript"
	"ctxpan/index/text"
)

// The events that it answers.
const (
	PromptEvent = "UserPromptSubmit"
	StartEvent  = "SessionStart"
)

const (
	switchFile = ".claude/DISABLE_SMART_CONTEXT"
	// The hook sets this itself, so that an agent which it starts does not call it again.
	switchVariable = "CTXPAN_DISABLE_HOOK"

	maxEventBytes  = 64 << 20
	maxPromptBytes = 64 << 10
	// With more files than this to read, the index is left to a background build.
	maxPendingFiles = 300
	// The deadline also has to cover the start of the process, and then its children's end.
	startAllowance = 100 * time.Millisecond
	stopAllowance  = 50 * time.Millisecond
)

var errBehind = errors.New("the index is missing or far behind")

type event struct {
	Name       string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Agent      string `json:"agent_id"`
	Transcript string `json:"transcript_path"`
	Dir        string `json:"cwd"`
	Source     string `json:"source"`
	Prompt     string `json:"prompt"`
}

// machineTag opens a turn that Claude Code wrote itself. It does not always say so in the source.
var machineTag = text.Pattern(`^\s*<(?:task-notification|system-reminder|teammate-message|tick|(?:local-command|bash)-[a-z]+)[\s>]`)

func (e event) isFromPerson() bool {
	return slices.Contains([]string{"", "user", "sdk"}, e.Source) && !machineTag().MatchString(e.Prompt)
}

type reply struct {
	Output struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// Hook answers one event.
type Hook struct {
	Dir     string // overrides the event's
	Started time.Time
	In      io.Reader
	Out     io.Writer

	event  event
	engine *engine.Engine
}

// Run returns by the deadline. Its error only says why it was silent.
func (h *Hook) Run(ctx context.Context) error {
	if os.Getenv(switchVariable) != "" {
		return errors.New(switchVariable + " is set")
	}
	if err := os.Setenv(switchVariable, "1"); err != nil {
		return err
	}
	if err := h.withDeadline(ctx, config.Defaults().Agents.HookDeadline, h.open); err != nil {
		return err
	}
	settings := &h.engine.Settings
	deadline := settings.Agents.HookDeadline
	if settings.UsesLLM() {
		deadline = max(deadline, settings.Agents.HookLLMDeadline)
	}
	err := h.withDeadline(ctx, deadline, h.answer)
	if errors.Is(err, errBehind) || errors.Is(err, context.DeadlineExceeded) && h.event.Name == PromptEvent {
		return errors.Join(err, startBuild(h.engine))
	}
	return err
}

// withDeadline runs a step, and gives up on it when it panics or outlasts the deadline.
func (h *Hook) withDeadline(ctx context.Context, milliseconds int, step func(context.Context) error) error {
	limit := time.Duration(milliseconds) * time.Millisecond
	ctx, cancel := context.WithDeadline(ctx, h.Started.Add(max(limit-startAllowance-stopAllowance, limit/2)))
	defer cancel()
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- fmt.Errorf("panic: %v", fault)
			}
		}()
		done <- step(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(stopAllowance):
		return ctx.Err()
	}
}

func (h *Hook) open(ctx context.Context) (err error) {
	input := transform.NewReader(io.LimitReader(h.In, maxEventBytes), unicode.BOMOverride(transform.Nop))
	if err := json.NewDecoder(input).Decode(&h.event); err != nil {
		return fmt.Errorf("cannot read the event: %w", err)
	}
	h.event.Name = cmp.Or(h.event.Name, PromptEvent)
	h.engine, err = engine.Open(ctx, cmp.Or(h.Dir, h.event.Dir, os.Getenv("CLAUDE_PROJECT_DIR"), "."))
	return err
}

func (h *Hook) answer(ctx context.Context) error {
	switch h.event.Name {
	case StartEvent:
		if err := h.restart(ctx); err != nil { // before isOff, since /prime's baseline must be reset even then
			return err
		}
	case PromptEvent:
	default:
		return fmt.Errorf("nothing to do on %s", h.event.Name)
	}
	switch {
	case h.isOff():
		return errors.New("switched off")
	case !h.engine.Indexed():
		return errBehind
	case h.event.Name == StartEvent:
		return nil
	case !h.event.isFromPerson():
		return errors.New("no person wrote the prompt")
	case isBuilding(h.engine.Root):
		return errors.New("the index is being built")
	}
	prompt := taskOf(h.event.Prompt)
	if task.Parse(prompt, nil, nil).OnlySteers() {
		return errors.New("the prompt names nothing new")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	h.engine.Observer.Progress = func(_, total int) {
		if total > maxPendingFiles {
			cancel(errBehind)
		}
	}
	err := h.withConversation(ctx, func(conversation *cache.Conversation) error { return h.inject(ctx, prompt, conversation) })
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

func (h *Hook) isOff() bool {
	return !h.engine.Settings.Agents.Hook || !h.engine.IsProject() ||
		slices.ContainsFunc([]string{h.engine.Root, h.engine.Dir, os.Getenv("CLAUDE_PROJECT_DIR")}, func(dir string) bool {
			_, err := os.Lstat(filepath.Join(dir, switchFile))
			return dir != "" && err == nil
		})
}

var slashCommand = text.Pattern(`^/[\w:-]+(?:\s|$)`)

// taskOf drops the name of a slash command, and the middle of a huge paste.
func taskOf(prompt string) string {
	prompt = strings.TrimSpace(prompt)
	if strings.HasPrefix(prompt, "/") {
		prompt = slashCommand().ReplaceAllString(prompt, "")
	}
	if len(prompt) > maxPromptBytes {
		return prompt[:maxPromptBytes/2] + "\n" + prompt[len(prompt)-maxPromptBytes/2:]
	}
	return prompt
}

// restart forgets what a conversation was told, unless it only resumes.
func (h *Hook) restart(ctx context.Context) error {
	if h.event.Source == "resume" {
		return nil
	}
	return errors.Join(h.engine.RestartConversation(h.event.Session), h.withConversation(ctx, func(conversation *cache.Conversation) error {
		conversation.Told = nil
		return nil
	}))
}

// withConversation gives use what the conversation was told since its last compaction.
// That is read from the transcript, for those who registered no hook for the start of a session.
func (h *Hook) withConversation(ctx context.Context, use func(*cache.Conversation) error) error {
	id := cmp.Or(h.event.Session, h.event.Transcript)
	if id == "" {
		return use(&cache.Conversation{})
	}
	return cache.UpdateConversation(ctx, id+" "+h.event.Agent, func(conversation *cache.Conversation) error {
		var compacted bool
		if len(conversation.Told) == 0 {
			conversation.Transcript = -1 // skip to the end: nothing was told, so earlier compactions do not matter
		}
		compacted, conversation.Transcript = transcript.Compacted(h.event.Transcript, conversation.Transcript)
		if compacted {
			conversation.Told = nil
		}
		return use(conversation)
	})
}

func (h *Hook) inject(ctx context.Context, prompt string, conversation *cache.Conversation) error {
	pins, excludes, err := selection.ForAgents(ctx, h.engine)
	if err != nil {
		return err
	}
	settings := h.engine.Settings.Agents
	result, told, err := h.engine.Brief(ctx, retrieve.Request{Task: prompt, Pins: pins, Excludes: excludes}, agent.BriefOptions{
		Options:  pack.Options{Budget: int(settings.HookShare * float64(settings.HookWindow)), Tokenizer: "claude"},
		MaxBytes: settings.HookBytes, Threshold: max(settings.HookThreshold, 0.01), Known: conversation.Told,
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if result.Pack.Text == "" {
		return errors.New("nothing new is above the threshold")
	}
	var r reply
	r.Output.Event, r.Output.Context = PromptEvent, result.Pack.Text
	conversation.Told = append(conversation.Told, told...)
	encoder := json.NewEncoder(h.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}
